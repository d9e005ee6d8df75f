/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What a process shows to the administrator's tools: its counters, and a record of each of its resources.
 * They are in a mapped file of the private directory, so they can be read while the process is stopped, and no
 * other user can cut them short. Each holder of
 * a node's number counts on where the last one stopped, so counts outlive their process.
 *
 * The file has a header, a row of counters for each device and engine, and from LEDGER_RECORDS_AT the
 * records. Numbers are little-endian. Only the holder writes, and census.c reads.
 */
#ifndef SOFT_FABRIC_LEDGER_H
#define SOFT_FABRIC_LEDGER_H

#include "base/shm.h"
#include "fabric/claims.h"
#include "fabric/counters.h"

#define LEDGER_FILE "ledger-%u-%u" /* with the machine's number and the node's */

/* The records are mapped in chunks, each twice as long as the last. A slot's number is below 2^22. */
enum { LEDGER_FIRST_CHUNK = 1 << 16, LEDGER_CHUNKS = 12, LEDGER_SLOT_BITS = 22 };
enum { LEDGER_RECORDS_AT = 4 * LEDGER_FIRST_CHUNK, EVERY_DEVICE = 0xff };

enum resource_type {
	RESOURCE_NONE,
	RESOURCE_PD,
	RESOURCE_AH,
	RESOURCE_MR,
	RESOURCE_MW,
	RESOURCE_CQ,
	RESOURCE_SRQ,
	RESOURCE_QP,
	RESOURCE_CM_ID,
	RESOURCE_CONTEXT,
	RESOURCE_TYPES
};

/* family is 4, 6, or 0 for no address. */
struct resource_address {
	struct gid ip;
	uint16_t port;
	uint8_t family, unused;
};

/* A record names another by its slot, or by 0 for none. */
struct resource {
	uint8_t type, device;
	uint8_t qp_type, state; /* of a QP, an SRQ or a cm_id, as Linux numbers them */
	uint32_t context, pd;
	uint32_t users; /* 0 in the file: a reader counts them */
	union {
		uint32_t next_free;
		uint32_t cqe;
		uint32_t srq_cq;
		struct {
			uint64_t iova, length;
			uint32_t lkey, rkey;
		} mr;
		struct {
			uint32_t qpn, dest_qpn, sq_psn, rq_psn, send_cq, recv_cq, srq;
			uint8_t path_mig_state, has_port;
		} qp;
		struct {
			struct resource_address src, dst;
			uint32_t qpn, port_space;
		} cm_id;
	};
};

struct ledger_header {
	_Alignas(CACHE_PAIR) uint32_t incarnation; /* of the holder whose records these are */
	uint32_t pid, pid_namespace;
	uint32_t slots; /* that have been used, with the unused slot 0 */
};

struct ledger_counters {
	struct ledger_header header;
	struct counter_row rows[MAX_DEVICES][ENDPOINTS];
};

_Static_assert(sizeof(struct resource) == CACHE_LINE, "a record is the same on every CPU");
_Static_assert(sizeof(struct ledger_counters) <= LEDGER_RECORDS_AT, "the records come last");

/* All zeros if the resource has no record. */
struct ledger_entry {
	struct resource *record;
	uint32_t slot;
};

/* The lock of the CM's engine guards this. */
struct ledger {
	struct counter_row spare_rows[ENDPOINTS]; /* which nobody reads, in place of a file's */
	struct host *host;
	struct private_fd *dir;
	uint32_t machine, node, slots, chunk_count;
	uint32_t first_free[2]; /* a single slot, and a pair */
	bool is_full;
	struct mapping counters, chunks[LEDGER_CHUNKS];
};

/* For a node that has its number. If the file can't be had, that is logged and the device works without. */
INTERNAL void ledger_open(struct ledger *ledger, struct private_fd *dir,
			  const struct claims *claims, uint8_t devices);
INTERNAL void ledger_close(struct ledger *ledger);

/* Gives the entry a record of zeros, if there is room. A QP's shares no pair of cache lines with another. */
INTERNAL void ledger_add(struct ledger *ledger, struct ledger_entry *entry, bool is_qp);
INTERNAL void ledger_remove(struct ledger *ledger, struct ledger_entry *entry);

/* Tells this process's PID namespace from others. */
INTERNAL uint32_t pid_namespace(void);

static inline struct counter_row *ledger_row(struct ledger *ledger, uint8_t device, uint8_t engine)
{
	struct ledger_counters *counters = ledger->counters.start;

	return counters ? &counters->rows[device][engine] : &ledger->spare_rows[engine];
}

/* A reader sees no new record before it is whole. */
static inline void ledger_write(const struct ledger_entry *entry, struct resource resource)
{
	uint8_t type = resource.type;

	resource.type = entry->record->type;
	*entry->record = resource;
	STORE(entry->record->type, type, RELEASE);
}

#endif
