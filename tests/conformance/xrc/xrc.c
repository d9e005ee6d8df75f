// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "xrc/xrc.h"

#include <stdio.h>

int xrc_file(void)
{
	NEED_CAPABILITY(IBV_DEVICE_XRC);
	return fileno(MADE(tmpfile()));
}

struct ibv_xrcd *try_xrcd(int fd, int flags)
{
	struct ibv_xrcd_init_attr init = { IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS, fd,
					   flags };

	NEED_CAPABILITY(IBV_DEVICE_XRC);
	return ibv_open_xrcd(context(), &init);
}

struct ibv_xrcd *new_xrcd(void)
{
	return MADE(try_xrcd(-1, O_CREAT));
}

struct ibv_qp *new_target(struct ibv_xrcd *xrcd)
{
	struct ibv_qp_init_attr_ex init = { .qp_type = IBV_QPT_XRC_RECV,
					    .comp_mask = IBV_QP_INIT_ATTR_XRCD,
					    .xrcd = xrcd };

	return MADE(ibv_create_qp_ex(context(), &init));
}

struct ibv_qp *try_open_target(struct ibv_xrcd *xrcd, uint32_t qp_num)
{
	struct ibv_qp_open_attr attr = { .comp_mask = IBV_QP_OPEN_ATTR_NUM | IBV_QP_OPEN_ATTR_XRCD |
						      IBV_QP_OPEN_ATTR_TYPE,
					 .qp_num = qp_num,
					 .xrcd = xrcd,
					 .qp_type = IBV_QPT_XRC_RECV };

	return ibv_open_qp(context(), &attr);
}

uint32_t srq_num_of(const struct end *end)
{
	uint32_t number = 0;

	DONE(ibv_get_srq_num(end->init.srq, &number));
	return number;
}

void make_xrc_srq(struct end *end, struct ibv_xrcd *xrcd)
{
	struct ibv_srq_init_attr_ex init = {
		.attr = { QUEUE_DEPTH, 1, 0 },
		.comp_mask = IBV_SRQ_INIT_ATTR_TYPE | IBV_SRQ_INIT_ATTR_PD |
			     IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_CQ,
		.srq_type = IBV_SRQT_XRC,
		.xrcd = xrcd,
	};

	prepare(end);
	init.pd = end->init.pd;
	init.cq = end->recv_cq;
	end->init.srq = MADE(ibv_create_srq_ex(context(), &init));
}

void make_initiator(void)
{
	NEED_CAPABILITY(IBV_DEVICE_XRC);
	prepare(&a);
	a.init.qp_type = IBV_QPT_XRC_SEND;
	a.init.recv_cq = NULL;
	a.init.cap.max_recv_wr = a.init.cap.max_recv_sge = 0;
	a.qp = MADE(ibv_create_qp_ex(context(), &a.init));
}

void xrc_join(void)
{
	make_initiator();
	aim(&a, &b);
	aim(&b, &a);
	move(&a, IBV_QPS_RTS);
	DONE(try_move(&b, IBV_QPS_INIT, attributes_for(IBV_QPS_INIT)));
	DONE(try_move(&b, IBV_QPS_RTR, attributes_for(IBV_QPS_RTR)));
}

struct ibv_xrcd *xrc_pair(void)
{
	struct ibv_xrcd *xrcd = new_xrcd();

	make_xrc_srq(&b, xrcd);
	b.qp = new_target(xrcd);
	xrc_join();
	return xrcd;
}

struct ibv_send_wr *for_srq(uint32_t srq_num, struct ibv_send_wr *wr)
{
	wr->qp_type.xrc.remote_srqn = srq_num;
	return wr;
}

struct ibv_send_wr *for_end(const struct end *end, struct ibv_send_wr *wr)
{
	return for_srq(srq_num_of(end), wr);
}

void xrc_send_works(const struct end *end)
{
	struct ibv_recv_wr *into = offer(end, inbox(end, REMOTE, 100));
	struct ibv_send_wr *wr = for_end(end, request_between(&a, end, IBV_WR_SEND, 100));

	completes(post(wr), IBV_WC_SUCCESS);
	arrives_on(end, wr, into);
	memory_verify();
}

void target_refuses(struct ibv_send_wr *wr)
{
	struct ibv_wc wc;

	post(wr);
	wc = next_completion(a.send_cq);
	if (wc.status != IBV_WC_REM_INV_REQ_ERR && wc.status != IBV_WC_REM_INV_RD_REQ_ERR &&
	    wc.status != IBV_WC_REM_ACCESS_ERR)
		FAIL("the request completed with \"%s\"", ibv_wc_status_str(wc.status));
	CHECK(wc.wr_id == wr->wr_id);
}
