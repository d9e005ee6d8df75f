// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* How long a WR keeps its slot in the SQ, and how many reads each end allows. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

/* One of irdma's longest WQEs is as long as eight of these, and bnxt_re has 128 slots beyond max_send_wr. */
static uint32_t most_writes(void)
{
	return 8 * (a.init.cap.max_send_wr + 1) + 128;
}

/* Returns how many the SQ took. Each has time to complete before the next. */
static uint32_t fill_with_writes(unsigned int flags)
{
	uint32_t taken = 0;

	for (; taken <= most_writes(); taken++) {
		struct ibv_send_wr *wr = request(IBV_WR_RDMA_WRITE, 0);

		wr->send_flags = flags;
		if (try_post(&a, wr))
			break;
		pause_ms(1);
	}
	return taken;
}

CASE_ON(RC, "unsignalled/keeps_slot",
	"IBA 10, completions: an unsignalled WR is outstanding until a later completion is polled")
{
	uint32_t taken;

	a.init.cap.max_send_wr = 4;
	pair();
	taken = fill_with_writes(0);
	CHECK(taken >= a.init.cap.max_send_wr && taken <= most_writes());
}

CASE_ON(RC, "full/until_polled",
	"IBA 10, completions: a signalled WR is outstanding until its completion is polled")
{
	a.init.cap.max_send_wr = 4;
	a.send_cq = new_cq(1024);
	pair();
	CHECK(most_writes() < 1024 && fill_with_writes(IBV_SEND_SIGNALED) <= most_writes());
	for (uint32_t i = 0; i < a.init.cap.max_send_wr; i++)
		SAME(next_completion(a.send_cq).status, IBV_WC_SUCCESS);
	post(request(IBV_WR_RDMA_WRITE, 0));
}

CASE_ON(RC, "read/beyond_responder",
	"IBA 9, responder errors: more reads at once than max_dest_rd_atomic are an invalid request")
{
	enum { READS = 16, LENGTH = 1 << 18 };
	enum ibv_wc_status status = IBV_WC_SUCCESS;
	struct ibv_send_wr *list = NULL;

	NOT_ON_IWARP("remote errors in its completions");
	a.size = b.size = 2 * LENGTH;
	a.link.max_rd_atomic = READS;
	b.link.max_dest_rd_atomic = 1;
	pair();
	need(a.link.max_rd_atomic > 1, "the device's max_qp_init_rd_atom is 1");
	for (int i = 0; i < READS; i++) {
		struct ibv_send_wr *wr = request(IBV_WR_RDMA_READ, LENGTH);

		wr->next = list;
		list = wr;
	}
	post(list);
	for (int i = 0; i < READS && !status; i++)
		status = next_completion(a.send_cq).status;
	memory_excuse(a.memory + LOCAL, LENGTH);
	SAME(status, IBV_WC_REM_INV_REQ_ERR);
}
