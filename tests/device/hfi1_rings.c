// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * hfi1_rings [FIELD]: moves data through rdmavt's rings as they wrap and are resized. With an argument it
 * spoils that field of a ring or of a POST_SEND command, and prints what comes of that.
 */
#include <errno.h>
#include <rdma/ib_user_verbs.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "rc.h"

enum { SIZE = 5000, ROUNDS = 100, LIST = 13 };

struct ring {
	uint32_t head, tail;
	uint64_t wr_id;
	uint8_t num_sge;
};

/* The provider keeps its mapping right after the structure of libibverbs. */
#define RING_OF(object) (*(struct ring **)((object) + 1))

static const char *spoilt = "";
static struct ibv_pd *pd;
static struct ibv_cq *cq;
static struct ibv_mr *mr;

static bool spoils(const char *field)
{
	return !strcmp(spoilt, field);
}

static void post_shared(struct ibv_srq *srq, uint64_t wr_id)
{
	struct ibv_sge sge = sge_of(mr, SIZE, SIZE);
	struct ibv_recv_wr *bad;

	CHECK(!ibv_post_srq_recv(srq, &(struct ibv_recv_wr){ wr_id, NULL, &sge, 1 }, &bad));
}

/* Each ring is resized while it has entries, which start at each place in it. */
static void move_data(void)
{
	struct ibv_srq *srq =
		ibv_create_srq(pd, &(struct ibv_srq_init_attr){ .attr = { 3, 1, 0 } });
	struct ibv_cq *recv_cq = new_cq(pd, 3, NULL);
	struct ibv_qp *qp = new_qp(pd, cq, recv_cq, srq);
	uint64_t posted = 0, polled = 0;
	uint8_t *bytes = mr->addr;

	connect_qp(qp, qp->qp_num, 0);
	post_shared(srq, posted++);
	for (int round = 0; round < ROUNDS; round++) {
		struct ibv_srq_attr attr = { .max_wr = 2 + (uint32_t)round % 4 };

		for (int i = 0; i < SIZE; i++)
			bytes[i] = (uint8_t)(round + i % 251);
		post_shared(srq, posted++);
		CHECK(round % 7 || !ibv_modify_srq(srq, &attr, IBV_SRQ_MAX_WR));
		post_send(qp, sge_of(mr, 0, SIZE), SEND);
		await_success(cq);
		CHECK(!memcmp(bytes, bytes + SIZE, SIZE));
		CHECK(round % 5 || !ibv_resize_cq(recv_cq, 2 + round % 3));
		CHECK(!round || await_success(recv_cq).wr_id == polled++);
	}
}

/* The provider splits a long list among commands. Those before the WR that finds the SQ full are posted. */
static void fill_sq(void)
{
	struct ibv_qp_init_attr init = {
		NULL, cq, cq, NULL, { LIST - 1, 1, 1, 1, 0 }, IBV_QPT_RC, 1
	};
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp(pd, &init);
	struct ibv_send_wr wrs[LIST], *bad;

	CHECK(qp &&
	      !ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	connect_qp(qp, qp->qp_num, 0);
	CHECK(!ibv_modify_qp(qp, &(struct ibv_qp_attr){ .qp_state = IBV_QPS_SQD }, IBV_QP_STATE));
	for (uint32_t i = 0; i < LIST; i++)
		wrs[i] = (struct ibv_send_wr){ .wr_id = i,
					       .next = i + 1 < LIST ? &wrs[i + 1] : NULL,
					       .opcode = IBV_WR_RDMA_WRITE };
	CHECK(ibv_post_send(qp, wrs, &bad) == ENOMEM && bad == &wrs[LIST - 1]);
	CHECK(!ibv_modify_qp(qp, &(struct ibv_qp_attr){ .qp_state = IBV_QPS_RTS }, IBV_QP_STATE));
	for (uint32_t i = 0; i + 1 < LIST; i++)
		CHECK(await_success(cq).wr_id == i);
}

/* Of two writes. Prints the errno, the response's bad_wr, and how many of the writes complete. */
static void post_spoilt_command(struct ibv_qp *qp)
{
	struct ib_uverbs_post_send_resp response = { 0 };
	struct ib_uverbs_post_send post = { (uintptr_t)&response, qp->handle, 2, 2,
					    sizeof(struct ib_uverbs_send_wr) };
	struct {
		struct ib_uverbs_cmd_hdr header;
		uint8_t post[sizeof(post)];
		struct ib_uverbs_send_wr wrs[2];
		struct ibv_sge sges[2];
	} command = { .header = { IB_USER_VERBS_CMD_POST_SEND, sizeof(command) / 4, 1 } };
	int completed = 0;

	for (int i = 0; i < 2; i++) {
		command.wrs[i] =
			(struct ib_uverbs_send_wr){ .num_sge = 1,
						    .opcode = IBV_WR_RDMA_WRITE,
						    .wr.rdma = { (uintptr_t)mr->addr + SIZE,
								 mr->rkey, 0 } };
		command.sges[i] = sge_of(mr, 0, 1);
	}
	post.wqe_size -= spoils("wqe_size");
	post.wr_count += spoils("wr_count");
	post.sge_count += spoils("sge_count");
	command.wrs[1].num_sge += spoils("num_sge");
	command.wrs[1].opcode = spoils("opcode") ? IBV_WR_SEND << 24 : IBV_WR_RDMA_WRITE;
	command.sges[1].lkey += spoils("lkey");
	memcpy(command.post, &post, sizeof(post));
	errno = 0;
	CHECK(write(qp->context->cmd_fd, &command, sizeof(command)) == sizeof(command) || errno);
	printf("%d %u ", errno, response.bad_wr);
	post_send(qp, sge_of(mr, 0, 0),
		  (struct ibv_send_wr){ .wr_id = 1, .opcode = IBV_WR_RDMA_WRITE });
	while (!await_success(cq).wr_id)
		completed++;
	printf("%d\n", completed);
}

/* Prints the status of the first CQE, or "event" for a CQ that has failed. */
static void send_to_spoilt_ring(struct ibv_qp *qp)
{
	struct ibv_qp_attr attr = { IBV_QPS_SQD, .rnr_retry = 0 };
	struct ibv_async_event event;
	struct ibv_wc wc;

	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE));
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_RNR_RETRY));
	attr.qp_state = IBV_QPS_RTS;
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE));
	post_recv(qp, sge_of(mr, SIZE, SIZE), 0);
	if (spoils("rq_head"))
		RING_OF(qp)->head = __builtin_bswap32(RING_OF(qp)->head);
	else if (spoils("rq_num_sge"))
		RING_OF(qp)->num_sge = 2;
	else
		RING_OF(cq)->tail = (uint32_t)cq->cqe + 1;
	post_send(qp, sge_of(mr, 0, SIZE), SEND);
	if (spoils("cq_tail")) {
		CHECK(!ibv_get_async_event(qp->context, &event));
		CHECK(event.event_type == IBV_EVENT_CQ_ERR);
		puts("event");
		return;
	}
	while (!ibv_poll_cq(cq, 1, &wc))
		;
	printf("%d\n", wc.status);
}

int main(int argc, char **argv)
{
	struct ibv_qp *qp;

	pd = open_pd();
	cq = new_cq(pd, LIST, NULL);
	mr = new_mr(pd, (size_t)2 * SIZE);
	if (argc == 1) {
		move_data();
		fill_sq();
		return 0;
	}
	spoilt = argv[1];
	qp = new_qp(pd, cq, cq, NULL);
	connect_qp(qp, qp->qp_num, 1);
	if (spoils("rq_head") || spoils("rq_num_sge") || spoils("cq_tail"))
		send_to_spoilt_ring(qp);
	else
		post_spoilt_command(qp);
	return 0;
}
