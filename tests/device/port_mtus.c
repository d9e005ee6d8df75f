// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * port_mtus rc|ud send|take: one of two processes, each of which takes its own port's active_mtu for the path's.
 * They meet on their standard streams. The sender's is the higher, so only its short message arrives.
 */
#include <infiniband/verbs.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#include "check.h"

enum { LESSER_MTU = 1024, QKEY = 1 };

static char buffer[4 * LESSER_MTU];

static uint32_t swap(uint32_t number)
{
	CHECK(write(STDOUT_FILENO, &number, sizeof(number)) == sizeof(number));
	CHECK(read(STDIN_FILENO, &number, sizeof(number)) == sizeof(number));
	return number;
}

static void move(struct ibv_qp *qp, struct ibv_qp_attr *attr, enum ibv_qp_state state, int on_rc,
		 int on_ud)
{
	attr->qp_state = state;
	CHECK(!ibv_modify_qp(qp, attr, IBV_QP_STATE | (qp->qp_type == IBV_QPT_RC ? on_rc : on_ud)));
}

static void connect_qp(struct ibv_qp *qp, struct ibv_qp_attr *attr)
{
	const int place = IBV_QP_PKEY_INDEX | IBV_QP_PORT;
	struct ibv_port_attr port;

	CHECK(!ibv_query_port(qp->context, 1, &port));
	CHECK(!ibv_query_gid(qp->context, 1, 0, &attr->ah_attr.grh.dgid));
	attr->path_mtu = port.active_mtu;
	attr->dest_qp_num = swap(qp->qp_num);
	move(qp, attr, IBV_QPS_INIT, place | IBV_QP_ACCESS_FLAGS, place | IBV_QP_QKEY);
	move(qp, attr, IBV_QPS_RTR,
	     IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
		     IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER,
	     0);
	move(qp, attr, IBV_QPS_RTS,
	     IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
		     IBV_QP_MAX_QP_RD_ATOMIC,
	     IBV_QP_SQ_PSN);
}

static struct ibv_wc next_completion(struct ibv_cq *cq)
{
	struct ibv_wc wc;

	while (!ibv_poll_cq(cq, 1, &wc))
		usleep(1000);
	return wc;
}

static enum ibv_wc_status send_one(struct ibv_qp *qp, struct ibv_qp_attr *attr, struct ibv_sge sge,
				   uint32_t length)
{
	struct ibv_send_wr *bad, wr = {
		.sg_list = &sge,
		.num_sge = 1,
		.opcode = IBV_WR_SEND,
		.send_flags = IBV_SEND_SIGNALED,
		.wr.ud = { ibv_create_ah(qp->pd, &attr->ah_attr), attr->dest_qp_num, QKEY },
	};

	sge.length = length;
	CHECK(wr.wr.ud.ah && !ibv_post_send(qp, &wr, &bad));
	return next_completion(qp->send_cq).status;
}

int main(int argc, char **argv)
{
	struct ibv_qp_attr attr = { .port_num = 1,
				    .qkey = QKEY,
				    .timeout = 10,
				    .ah_attr = { .is_global = 1, .port_num = 1 } };
	struct ibv_qp_init_attr init = { .cap = { 2, 2, 1, 1, 0 } };
	struct ibv_device **devices = ibv_get_device_list(NULL);
	struct ibv_sge sge = { (uintptr_t)buffer, sizeof(buffer), 0 };
	struct ibv_recv_wr *bad, receive = { .sg_list = &sge, .num_sge = 1 };
	struct ibv_context *context;
	struct ibv_pd *pd;
	struct ibv_mr *mr;
	struct ibv_qp *qp;
	bool is_rc;

	CHECK(argc == 3 && devices && (context = ibv_open_device(*devices)));
	is_rc = !strcmp(argv[1], "rc");
	init.qp_type = is_rc ? IBV_QPT_RC : IBV_QPT_UD;
	CHECK(pd = ibv_alloc_pd(context));
	CHECK(mr = ibv_reg_mr(pd, buffer, sizeof(buffer), IBV_ACCESS_LOCAL_WRITE));
	CHECK(init.send_cq = init.recv_cq = ibv_create_cq(context, 4, NULL, NULL, 0));
	CHECK(qp = ibv_create_qp(pd, &init));
	sge.lkey = mr->lkey;
	connect_qp(qp, &attr);
	CHECK(!ibv_post_recv(qp, &receive, &bad));
	swap(0);
	if (!strcmp(argv[2], "take")) {
		struct ibv_wc wc = next_completion(qp->recv_cq);

		CHECK(!wc.status &&
		      wc.byte_len == LESSER_MTU + (is_rc ? 0 : sizeof(struct ibv_grh)));
	} else if (is_rc) {
		CHECK(send_one(qp, &attr, sge, LESSER_MTU) == IBV_WC_SUCCESS);
		CHECK(send_one(qp, &attr, sge, LESSER_MTU + 1) == IBV_WC_RETRY_EXC_ERR);
	} else {
		CHECK(send_one(qp, &attr, sge, LESSER_MTU + 1) == IBV_WC_SUCCESS);
		CHECK(send_one(qp, &attr, sge, LESSER_MTU) == IBV_WC_SUCCESS);
	}
	swap(0);
	return 0;
}
