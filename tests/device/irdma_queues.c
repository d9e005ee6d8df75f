// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What only irdma's queues do: padding, CQEs of two sizes, several rings to a CQ, and flushing by one CQE. */
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>

#include "irdma_qp.h"

enum { SOURCE = 0, TARGET = 1024, PIECE = 7, SQ_QUANTA = 512 };

static struct ibv_pd *pd;
static struct ibv_mr *mr;
static struct ibv_qp *qp;
static uint64_t posted, completed;

static void start(int send_cqes, int recv_cqes)
{
	qp = new_wide_qp(pd, new_cq(pd, send_cqes, NULL), new_cq(pd, recv_cqes, NULL));
	connect_qp(qp, qp->qp_num, 1);
	posted = completed = 0;
}

static struct ibv_wc next_wc(struct ibv_cq *cq)
{
	struct ibv_wc wc;

	while (!ibv_poll_cq(cq, 1, &wc))
		;
	return wc;
}

static void completes(enum ibv_wc_status status)
{
	struct ibv_wc wc = next_wc(qp->send_cq);

	CHECK(wc.wr_id == completed++ && wc.status == status);
}

static void is_empty(struct ibv_cq *cq)
{
	CHECK(!ibv_poll_cq(cq, 1, &(struct ibv_wc){ 0 }));
}

static void post(enum ibv_wr_opcode opcode, struct ibv_sge *list, int sges, unsigned int flags)
{
	struct ibv_send_wr *bad, wr = { .wr_id = posted,
					.sg_list = list,
					.num_sge = sges,
					.opcode = opcode,
					.send_flags = flags,
					.imm_data = (uint32_t)posted,
					.wr.rdma = { (uintptr_t)mr->addr + TARGET, mr->rkey } };

	CHECK(!ibv_post_send(qp, &wr, &bad));
	posted++;
}

static void post_writes(int count, uint32_t lkey)
{
	struct ibv_sge sge = { (uintptr_t)mr->addr, 1, lkey };

	while (count--)
		post(IBV_WR_RDMA_WRITE, &sge, 1, 0);
}

static void cut(struct ibv_sge *list, size_t start, uint32_t length, int sges)
{
	for (uint32_t i = 0, count = (uint32_t)sges; i < count; i++)
		list[i] = sge_of(mr, start + i * length / count,
				 (i + 1) * length / count - i * length / count);
}

static void send_once(uint32_t length, int sges, int recv_sges, bool has_imm, unsigned int flags)
{
	struct ibv_sge from[SGES], to[SGES];
	struct ibv_recv_wr *bad, receive = { posted, NULL, to, recv_sges };
	uint8_t *bytes = mr->addr;
	struct ibv_wc wc;

	for (uint32_t i = 0; i < length; i++)
		bytes[SOURCE + i] = (uint8_t)(posted * 3 + i);
	cut(from, SOURCE, length, sges);
	cut(to, TARGET, length, recv_sges);
	CHECK(!ibv_post_recv(qp, &receive, &bad));
	post(has_imm ? IBV_WR_SEND_WITH_IMM : IBV_WR_SEND, from, sges, flags);
	wc = await_success(qp->recv_cq);
	CHECK(wc.wr_id == completed && wc.byte_len == length);
	CHECK(has_imm ? wc.wc_flags == IBV_WC_WITH_IMM && wc.imm_data == completed : !wc.wc_flags);
	CHECK(!memcmp(bytes + SOURCE, bytes + TARGET, length));
	completes(IBV_WC_SUCCESS);
}

/* Each ring goes round many times, with WQEs of every size. Padding must raise no CQE. */
static void test_every_size(void)
{
	start(2, 2);
	for (int i = 0; i < SQ_QUANTA; i++) {
		int sges = 1 + i % SGES, recv_sges = 1 + i / 2 % SGES;

		send_once((uint32_t)sges * PIECE, sges, recv_sges, i % 3 == 0, 0);
		send_once((uint32_t)i % (INLINE + 1), sges, recv_sges, i % 5 == 0, IBV_SEND_INLINE);
	}
	is_empty(qp->send_cq);
}

/* A command makes the device finish what was posted to a QP that is connected to itself. */
static void settle(void)
{
	CHECK(!ibv_query_qp(qp, &(struct ibv_qp_attr){ 0 }, IBV_QP_STATE,
			    &(struct ibv_qp_init_attr){ 0 }));
}

static bool has_overrun(void)
{
	struct ibv_async_event event;

	settle();
	if (ibv_get_async_event(pd->context, &event))
		return false;
	CHECK(event.event_type == IBV_EVENT_CQ_ERR && event.element.cq == qp->send_cq);
	ibv_ack_async_event(&event);
	return true;
}

/* A CQ for n has 2n + 1 quanta to fill. The consumer index of an old ring says nothing of the newest. */
static void test_resizing(void)
{
	start(7, 1);
	post_writes(6, mr->lkey);
	settle();
	CHECK(!ibv_resize_cq(qp->send_cq, 3));
	post_writes(2, mr->lkey);
	settle();
	CHECK(!ibv_resize_cq(qp->send_cq, 2));
	for (int i = 0; i < 3; i++)
		completes(IBV_WC_SUCCESS);
	for (int lap = 0; lap < 3; lap++) {
		post_writes(5, mr->lkey);
		CHECK(!has_overrun());
		while (completed < posted)
			completes(IBV_WC_SUCCESS);
	}
	post_writes(6, mr->lkey);
	CHECK(has_overrun());
}

static void receives_are_flushed(uint64_t count)
{
	for (uint64_t i = 0; i < count; i++) {
		struct ibv_wc wc = next_wc(qp->recv_cq);

		CHECK(wc.wr_id == i && wc.status == IBV_WC_WR_FLUSH_ERR);
	}
	is_empty(qp->recv_cq);
}

/* More WRs are flushed than either CQ holds. */
static void test_flushing(void)
{
	qp = new_wide_qp(pd, new_cq(pd, 1, NULL), new_cq(pd, 1, NULL));
	posted = completed = 0;
	for (uint64_t i = 0; i < 10; i++)
		post_recv(qp, sge_of(mr, TARGET, 1), i);
	post_writes(1, mr->lkey);
	post_writes(10, ~mr->lkey);
	connect_qp(qp, qp->qp_num, 1);
	completes(IBV_WC_SUCCESS);
	completes(IBV_WC_LOC_PROT_ERR);
	while (completed < posted)
		completes(IBV_WC_WR_FLUSH_ERR);
	receives_are_flushed(10);

	/* The provider asks for another flush only once it has been told of the QP's state. */
	settle();
	for (int i = 0; i < SQ_QUANTA; i++) {
		post_writes(3, mr->lkey);
		while (completed < posted)
			completes(IBV_WC_WR_FLUSH_ERR);
		post_recv(qp, sge_of(mr, TARGET, 1), 0);
		receives_are_flushed(1);
	}
	is_empty(qp->send_cq);
	CHECK(!has_overrun());
}

/* The provider passes the size of a CQ's ring, and before release 48 of a QP's, which is over the limit. */
static void test_longest_queues(void)
{
	struct ibv_qp_init_attr init = { .qp_type = IBV_QPT_RC };
	struct ibv_device_attr device;
	uint32_t most;

	CHECK(!ibv_query_device(pd->context, &device));
	init.send_cq = init.recv_cq = new_cq(pd, device.max_cqe, NULL);
	most = (uint32_t)device.max_qp_wr;
	init.cap = (struct ibv_qp_cap){ most, most, SGES, SGES, INLINE };
	qp = ibv_create_qp(pd, &init);
	CHECK(qp && init.cap.max_send_wr == most && !ibv_destroy_qp(qp));
}

int main(void)
{
	setenv("VERBSHIM_INTENDED", "cq-overrun", 1);
	pd = open_pd();
	mr = new_mr(pd, (size_t)2 * TARGET);
	CHECK(!fcntl(pd->context->async_fd, F_SETFL, O_NONBLOCK));
	test_every_size();
	test_resizing();
	test_flushing();
	test_longest_queues();
	return 0;
}
