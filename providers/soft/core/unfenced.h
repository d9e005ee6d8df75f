/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Finds a WQE that depends on an earlier read or atomic of its SQ with no fence between. A card starts the later
 * WQE without waiting for the response, and its peer may execute a write before it has read the data.
 */
#ifndef SOFT_CORE_UNFENCED_H
#define SOFT_CORE_UNFENCED_H

#include "core/object.h"

/* One SGE of a read or atomic. */
struct read_extent {
	struct sge local;
	uint64_t remote_addr;
	uint32_t rkey;
	uint32_t serial; /* counts the SQ's reads and atomics, from 1 */
	uint8_t opcode;
	bool is_signaled;
};

/* An SQ's latest, since its last fence. Starts as zeros. */
struct recent_reads {
	struct read_extent extents[4];
	uint32_t count; /* of all that have been added */
	uint32_t landed; /* the serial of the last that was complete at the latest post */
	bool follows_write;
};

struct sq_progress {
	struct object *qp;
	uint32_t qpn;
	uint32_t rd_atomics_sent, rd_atomics_polled;
	bool has_one_peer;
};

INTERNAL void recent_reads_check(struct recent_reads *reads, const struct sq_progress *sq,
				 const struct send_wqe *wqe, bool is_signaled);

/* Call for each WQE as it starts, and then recent_reads_check() if this returns true. */
static inline bool recent_reads_concern(struct recent_reads *reads, const struct send_wqe *wqe)
{
	bool follows_write = reads->follows_write;

	/* A program reads a word to flush its write, and has no use for the data. */
	reads->follows_write = wr_is_write(wqe->opcode);
	if (wqe->flags & IB_SEND_FENCE)
		reads->count = 0;
	if (wqe->opcode == IB_WR_RDMA_READ && follows_write && wqe->length <= sizeof(uint64_t))
		return false;
	return reads->count || wr_is_rd_atomic(wqe->opcode);
}

#endif
