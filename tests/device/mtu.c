// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Path MTUs that the link or the peer can't carry. The link has 1500 bytes, and each case raises a finding. */
#include "fixtures/traffic.h"

enum { ACTIVE_MTU = 1024 };

static void pair_with(enum ibv_mtu of_a, enum ibv_mtu of_b)
{
	SAME(mtu_bytes(chosen.link.active_mtu), ACTIVE_MTU);
	a.link.timeout = 10;
	a.link.retry_cnt = 1;
	a.link.path_mtu = of_a;
	b.link.path_mtu = of_b;
	pair();
}

static void above_link(void)
{
	enum ibv_wr_opcode opcode = (enum ibv_wr_opcode)this_case->parameter[0];

	pair_with(IBV_MTU_4096, IBV_MTU_4096);
	works(request(opcode, ACTIVE_MTU));
	fails_with(request(opcode, ACTIVE_MTU + 1), IBV_WC_RETRY_EXC_ERR);
	SAME(query(&b).qp_state, IBV_QPS_RTS);
}

FAMILY()
{
	struct test_case pattern = { .rule = "IBA 7: a link drops a packet above its MTU",
				     .body = above_link,
				     .transport = RC };

	pattern.parameter[0] = IBV_WR_SEND;
	case_add(pattern, "mtu/above_link/send");
	pattern.parameter[0] = IBV_WR_RDMA_WRITE;
	case_add(pattern, "mtu/above_link/write");
	pattern.parameter[0] = IBV_WR_RDMA_READ;
	case_add(pattern, "mtu/above_link/read");
}

CASE_ON(UC, "mtu/above_link/send", "IBA 7: on UC such a message is lost, and the QP goes on")
{
	struct ibv_recv_wr *into;

	pair_with(IBV_MTU_4096, IBV_MTU_4096);
	into = offer(&b, inbox(&b, REMOTE, 2 * ACTIVE_MTU));
	completes(post(request(IBV_WR_SEND, ACTIVE_MTU + 1)), IBV_WC_SUCCESS);
	stays_empty(b.recv_cq);
	arrives(post(request(IBV_WR_SEND, ACTIVE_MTU)), into);
}

CASE_ON(RC, "mtu/mismatch", "IBA 9, responder errors: a first packet has just the path MTU")
{
	pair_with(IBV_MTU_1024, IBV_MTU_256);
	works(request(IBV_WR_RDMA_WRITE, 256));
	fails_with(request(IBV_WR_RDMA_WRITE, 257), IBV_WC_REM_INV_REQ_ERR);
}
