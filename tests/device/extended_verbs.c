// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * ibv_wr_complete and ibv_start_poll do the device's work themselves on mlx5, however the queues were
 * created. The device's thread never runs here, so the program hangs if either leaves the work to that.
 */
#include <errno.h>
#include <infiniband/mlx5dv.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "rc.h"

/* The longer is more than one post moves. */
enum { SHORT = 8, LONG = 32 << 20 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int epoll_wait(int epoll, struct epoll_event *events, int count, int ms)
{
	(void)epoll, (void)events, (void)count, (void)ms;
	for (;;)
		pause();
}

static struct ibv_qp_ex *new_extended_qp(struct ibv_pd *pd, struct ibv_cq *cq, bool is_direct)
{
	struct ibv_qp_init_attr_ex init = { .send_cq = cq,
					    .recv_cq = cq,
					    .cap = { 1, 1, 1, 1, 0 },
					    .qp_type = IBV_QPT_RC,
					    .sq_sig_all = 1,
					    .comp_mask = IBV_QP_INIT_ATTR_PD |
							 IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
					    .pd = pd,
					    .send_ops_flags = IBV_QP_EX_WITH_RDMA_WRITE };
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };
	struct ibv_qp *qp = is_direct ? mlx5dv_create_qp(pd->context, &init, NULL) :
					ibv_create_qp_ex(pd->context, &init);

	CHECK(qp &&
	      !ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	connect_qp(qp, qp->qp_num, 0);
	return ibv_qp_to_qp_ex(qp);
}

static void post_write(struct ibv_qp_ex *qp, const struct ibv_mr *mr, uint32_t length)
{
	memset(mr->addr, 1, length);
	memset((uint8_t *)mr->addr + LONG, 0, length);
	ibv_wr_start(qp);
	qp->wr_id = length;
	ibv_wr_rdma_write(qp, mr->rkey, (uintptr_t)mr->addr + LONG);
	ibv_wr_set_sge(qp, mr->lkey, (uintptr_t)mr->addr, length);
	CHECK(!ibv_wr_complete(qp));
}

static bool has_arrived(const struct ibv_mr *mr, uint32_t length)
{
	return !memcmp(mr->addr, (uint8_t *)mr->addr + LONG, length);
}

static void await_write(struct ibv_cq_ex *cq, uint32_t length)
{
	int error;

	while ((error = ibv_start_poll(cq, &(struct ibv_poll_cq_attr){ 0 })) == ENOENT)
		;
	CHECK(!error && cq->status == IBV_WC_SUCCESS && cq->wr_id == length);
	ibv_end_poll(cq);
}

int main(void)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_mr *mr = new_mr(pd, (size_t)2 * LONG);

	/* The provider has another start_poll for a CQ that needs no lock. */
	struct ibv_cq_init_attr_ex locked = { .cqe = 1 };
	struct ibv_cq_init_attr_ex unlocked = { .cqe = 1,
						.comp_mask = IBV_CQ_INIT_ATTR_MASK_FLAGS,
						.flags = IBV_CREATE_CQ_ATTR_SINGLE_THREADED };
	struct ibv_cq_ex *cqs[] = { ibv_create_cq_ex(pd->context, &locked),
				    mlx5dv_create_cq(pd->context, &unlocked, NULL) };
	struct ibv_qp_ex *qps[2];

	for (int i = 0; i < 2; i++) {
		CHECK(cqs[i]);
		qps[i] = new_extended_qp(pd, ibv_cq_ex_to_cq(cqs[i]), i);
	}
	for (int i = 0; i < 2; i++) {
		post_write(qps[i], mr, SHORT);
		CHECK(has_arrived(mr, SHORT));
		await_write(cqs[i], SHORT);
		post_write(qps[i], mr, LONG);
		CHECK(!has_arrived(mr, LONG));
		await_write(cqs[i], LONG);
		CHECK(has_arrived(mr, LONG));
	}
	return 0;
}
