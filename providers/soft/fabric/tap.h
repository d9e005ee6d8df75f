/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * How packets reach `run --pcap`. Each capture has a number, and a datagram socket in the fabric's directory.
 * A sender writes a record there before its peer can see the packet, so one queue has every process's packets,
 * each after its cause, and a process that is killed loses none.
 *
 * A process of a captured run names its captures in a symbolic link. Its peers read that link, and so write
 * what they send to the process, whichever run they belong to.
 */
#ifndef SOFT_FABRIC_TAP_H
#define SOFT_FABRIC_TAP_H

#include <endian.h>
#include <stdlib.h>

#include "base/fd.h"
#include "fabric/description.h"

#define CAPTURE_SETTING "VERBSHIM_CAPTURES" /* their numbers, in hex, with a space after each */
#define CAPTURE_SOCKET "capture-%08x"
#define CAPTURES_OF_NODE "captures-of-%u"

enum { MAX_NESTED_CAPTURES = 4, CAPTURE_LIST_SIZE = MAX_NESTED_CAPTURES * 9 + 1 };

/* The top three bits of a BTH's opcode. */
enum bth_transport {
	BTH_RC = 0x00,
	BTH_UC = 0x20,
	BTH_UD = 0x60,
	BTH_XRC = 0xa0,
	BTH_VENDOR = 0xc0,
	BTH_TRANSPORT_MASK = 0xe0,
};

enum bth_operation {
	BTH_SEND_FIRST,
	BTH_SEND_MIDDLE,
	BTH_SEND_LAST,
	BTH_SEND_LAST_IMM,
	BTH_SEND_ONLY,
	BTH_SEND_ONLY_IMM,
	BTH_WRITE_FIRST,
	BTH_WRITE_MIDDLE,
	BTH_WRITE_LAST,
	BTH_WRITE_LAST_IMM,
	BTH_WRITE_ONLY,
	BTH_WRITE_ONLY_IMM,
	BTH_READ_REQUEST,
	BTH_READ_RESPONSE_FIRST,
	BTH_READ_RESPONSE_MIDDLE,
	BTH_READ_RESPONSE_LAST,
	BTH_READ_RESPONSE_ONLY,
	BTH_ACKNOWLEDGE,
	BTH_ATOMIC_ACKNOWLEDGE,
	BTH_COMPARE_SWAP,
	BTH_FETCH_ADD,
	BTH_SEND_LAST_INV = 0x16,
	BTH_SEND_ONLY_INV,
	BTH_ATOMIC_WRITE = 0x1d,
	BTH_OPERATIONS = 0x20
};

enum { GSI_QPN = 1 };

struct tap_port {
	struct gid gid;
	uint8_t mac[MAC_BYTES];
	uint16_t lid;
};

/*
 * One segment of a message, whose payload follows. The opcode is the one that the message would have as a
 * single packet, and the capture cuts the payload at the MTU. In the socket every number is little-endian.
 */
struct tap_record {
	uint64_t time; /* CLOCK_REALTIME, in ns */
	uint64_t va;
	uint64_t swap_add; /* or what an atomic has found */
	uint64_t compare;
	uint32_t source_qp, dest_qp;
	uint32_t psn; /* the message's first; the capture numbers QP 1's packets itself */
	uint32_t length, offset; /* of the message, and of this segment in it */
	uint32_t key; /* the rkey or the Q_Key */
	uint32_t imm; /* or the rkey to invalidate */
	uint32_t msn, srq, flow_label;
	struct tap_port from, to;
	uint8_t opcode, mtu, syndrome, solicited;
	uint8_t has_grh, hop_limit, traffic_class, sl;
};

_Static_assert(sizeof(struct tap_record) == 128, "a record is the same on every CPU");

/* Capture numbers, in no order. 0 is none. */
struct captures {
	uint32_t numbers[MAX_NESTED_CAPTURES];
};

/* The captures that have been given one datagram, which a multicast sends to each member. */
struct captures_told {
	uint32_t count, numbers[2 * MAX_NESTED_CAPTURES];
};

struct tap {
	struct private_fd *dir; /* the fabric's */
	struct private_fd
		*socket; /* NULL until this process or a peer is captured; read without a lock */
	struct captures own;
	uint32_t node;
	bool is_shared; /* so another user may put anything in the directory */
	int has_complained;
};

/* Once the process has its node, and before it leaves the fabric. The first returns an errno. */
INTERNAL int tap_open(struct tap *tap, struct private_fd *dir, uint32_t node, bool is_shared);
INTERNAL void tap_close(struct tap *tap);

/* With the host locked to open, before anything is sent to that node: learns its captures. */
INTERNAL void tap_meet(struct tap *tap, uint32_t peer, struct captures *captures);

/*
 * Gives the record to this process's captures and to the peer's, and waits while one is behind.
 * peers and told may be NULL.
 */
INTERNAL void tap_send(struct tap *tap, const struct captures *peers, struct captures_told *told,
		       struct tap_record record, const void *payload, uint32_t size);

/* Between the CPU's byte order and the socket's, either way. */
static inline void tap_record_convert(struct tap_record *record)
{
	uint64_t *const longs[] = { &record->time, &record->va, &record->swap_add,
				    &record->compare };
	uint32_t *const words[] = { &record->source_qp, &record->dest_qp, &record->psn,
				    &record->length,	&record->offset,  &record->key,
				    &record->imm,	&record->msn,	  &record->srq,
				    &record->flow_label };

	for (size_t i = 0; i < ARRAY_SIZE(longs); i++)
		*longs[i] = htole64(*longs[i]);
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		*words[i] = htole32(*words[i]);
	record->from.lid = htole16(record->from.lid);
	record->to.lid = htole16(record->to.lid);
}

/* The list may be NULL. */
static inline struct captures captures_named(const char *list)
{
	struct captures captures = { 0 };
	char *rest;

	for (size_t i = 0; list && i < MAX_NESTED_CAPTURES; i++, list = rest)
		captures.numbers[i] = (uint32_t)strtoul(list, &rest, 16);
	return captures;
}

#endif
