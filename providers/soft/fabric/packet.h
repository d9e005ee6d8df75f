/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What processes send each other, with the specification's headers folded into one. */
#ifndef SOFT_FABRIC_PACKET_H
#define SOFT_FABRIC_PACKET_H

#include <endian.h>
#include <stdbool.h>

#include "base/util.h"

enum { MAX_PAYLOAD = 32 * 1024 };

/* A request's kind is its transport, with the number that the verbs give to it. */
enum packet_kind {
	PACKET_RC = 2,
	PACKET_UC,
	PACKET_UD,
	PACKET_SRD,
	PACKET_DC,
	PACKET_RESPONSE,
	PACKET_CM
};

/*
 * A link loses nothing, so a responder says AETH_DROPPED where hardware would stay silent. AETH_LOST is
 * the same for a request that is on the far side of a partition or a gap.
 */
enum aeth_syndrome {
	AETH_ACK,
	AETH_RNR_NAK,
	AETH_NAK_INVALID_REQUEST,
	AETH_NAK_REMOTE_ACCESS,
	AETH_NAK_REMOTE_OPERATION,
	AETH_DROPPED,
	AETH_LOST,
	AETH_NAK_PSN_SEQUENCE, /* has the PSN and offset that the responder expects */
	AETH_COALESCED, /* an ACK for each send and write up to its PSN; it may come twice */
};

/* A request's flags. The first two are the BTH's. */
enum {
	PACKET_SOLICITED = 1,
	PACKET_ACK_REQUEST = 2, /* its requester awaits the ACK */
	PACKET_IN_STREAM = 4, /* it is short, and many before it have had no ACK yet */
};

/*
 * In a request's attempt: its requester is on an impaired network. Only then may a request be a duplicate, and
 * a segment start or end at any multiple of the path MTU.
 */
enum { ATTEMPT_RECOVERS = 1 << 15 };

/*
 * A message goes in segments of MAX_PAYLOAD, whatever the path MTU, and an RDMA read asks for each
 * segment. A response echoes its request. In shared memory every number is little-endian.
 */
struct packet {
	uint8_t kind, opcode, flags;
	union {
		uint8_t mtu; /* of a request */
		uint8_t syndrome; /* of a response */
		uint8_t reject_reason; /* of a CM message */
	};
	uint32_t size; /* of the payload that follows */
	uint32_t dest, source; /* QP numbers, or cm_ids */
	uint32_t psn; /* the message's first */
	uint32_t length, offset; /* of the message, and of this segment in it */
	union {
		uint32_t rkey, qkey, rnr_timer;
	};
	union {
		uint32_t imm; /* immediate data, or the rkey to invalidate */
		uint32_t
			rd_atomic_depth; /* of a read or atomic: how many are outstanding, with this one */
	};
	uint16_t attempt; /* responses to an earlier one are stale */
	uint8_t dest_address, source_address; /* slots of the two machines: see addresses.h */
	union {
		uint64_t va;
		uint64_t key; /* of a connect packet: the DC key or the Q_Key */
		uint64_t grh; /* a datagram's route: see core/grh.h */
	};
};

_Static_assert(sizeof(struct packet) == 48, "a packet is the same on every CPU");

/*
 * Copies between the CPU's byte order and the link's, either way. It goes field by field, as a wider load
 * of fields that were just stored stalls the CPU.
 */
static inline void packet_convert(struct packet *to, const struct packet *from)
{
	to->kind = from->kind;
	to->opcode = from->opcode;
	to->flags = from->flags;
	to->mtu = from->mtu;
	to->size = htole32(from->size);
	to->dest = htole32(from->dest);
	to->source = htole32(from->source);
	to->psn = htole32(from->psn);
	to->length = htole32(from->length);
	to->offset = htole32(from->offset);
	to->rkey = htole32(from->rkey);
	to->imm = htole32(from->imm);
	to->attempt = htole16(from->attempt);
	to->dest_address = from->dest_address;
	to->source_address = from->source_address;
	to->va = htole64(from->va);
}

/* How many bytes of a message the segment at that offset covers. */
static inline uint32_t segment_size(uint32_t length, uint32_t offset)
{
	return offset < length ? min(length - offset, (uint32_t)MAX_PAYLOAD) : 0;
}

#endif
