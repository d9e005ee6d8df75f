// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/unfenced.h"

static bool ranges_overlap(uint64_t start, uint32_t length, uint64_t other, uint32_t other_length)
{
	return length && other_length && (start - other < other_length || other - start < length);
}

static void reads_add(struct recent_reads *reads, const struct sq_progress *sq,
		      const struct send_wqe *wqe, bool is_signaled)
{
	uint64_t remote_addr = wqe->rdma.remote_addr;

	for (uint32_t i = 0; i < wqe->sg_list.count; i++) {
		reads->extents[reads->count++ % ARRAY_SIZE(reads->extents)] =
			(struct read_extent){ wqe->sg_list.sges[i], remote_addr,
					      wqe->rdma.rkey,	    sq->rd_atomics_sent + 1,
					      (uint8_t)wqe->opcode, is_signaled };
		remote_addr += wqe->sg_list.sges[i].length;
	}
}

static bool wqe_sends_from(const struct send_wqe *wqe, const struct sge *buffer)
{
	for (uint32_t i = 0; i < wqe->sg_list.count; i++) {
		const struct sge *sge = &wqe->sg_list.sges[i];

		if (sge->lkey == buffer->lkey &&
		    ranges_overlap(sge->addr, sge->length, buffer->addr, buffer->length))
			return true;
	}
	return false;
}

/* A responder executes an atomic as it arrives, so only a read's data can be overtaken. */
static bool wqe_overwrites(const struct send_wqe *wqe, const struct read_extent *read)
{
	return wr_is_write(wqe->opcode) && read->opcode == IB_WR_RDMA_READ &&
	       wqe->rdma.rkey == read->rkey &&
	       ranges_overlap(wqe->rdma.remote_addr, wqe->length, read->remote_addr,
			      read->local.length);
}

static void check_against(const struct read_extent *read, const struct sq_progress *sq,
			  const struct send_wqe *wqe)
{
	if (wqe_sends_from(wqe, &read->local))
		misuse(sq->qp, FINDING_UNFENCED, NULL,
		       "QP %#x: a %s has no fence, and its buffer overlaps the %u bytes at %#llx that an outstanding %s is to fill",
		       sq->qpn, wr_name(wqe->opcode), read->local.length,
		       (unsigned long long)read->local.addr, wr_name(read->opcode));
	else if (sq->has_one_peer && wqe_overwrites(wqe, read))
		misuse(sq->qp, FINDING_UNFENCED, NULL,
		       "QP %#x: a %s has no fence, and changes the peer's %u bytes at %#llx that an outstanding read is to fetch",
		       sq->qpn, wr_name(wqe->opcode), read->local.length,
		       (unsigned long long)read->remote_addr);
}

/* A program that asks for no CQE may have watched its memory for the response. */
static bool read_is_outstanding(const struct recent_reads *reads, const struct read_extent *read,
				const struct sq_progress *sq)
{
	return count_is_after(read->serial, sq->rd_atomics_polled) &&
	       (read->is_signaled || count_is_after(read->serial, reads->landed));
}

SLOW_PATH void recent_reads_check(struct recent_reads *reads, const struct sq_progress *sq,
				  const struct send_wqe *wqe, bool is_signaled)
{
	if (sq->rd_atomics_sent == sq->rd_atomics_polled)
		reads->count = 0;
	if (wr_is_rd_atomic(wqe->opcode)) {
		reads_add(reads, sq, wqe, is_signaled);
		return;
	}
	if (wr_is_local(wqe->opcode))
		return;
	for (size_t i = 0; i < min(reads->count, ARRAY_SIZE(reads->extents)); i++)
		if (read_is_outstanding(reads, &reads->extents[i], sq))
			check_against(&reads->extents[i], sq, wqe);
}
