// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* XRC's domains, SRQs and QPs, in one process. */
#include <unistd.h>

#include "xrc/xrc.h"

CASE("xrc/domain/by_inode", "ibv_open_xrcd(3): descriptors of one inode give one domain")
{
	int fd = xrc_file();
	struct ibv_qp *target = new_target(MADE(try_xrcd(fd, O_CREAT)));

	MADE(try_open_target(MADE(try_xrcd(dup(fd), 0)), target->qp_num));
}

CASE("xrc/domain/other_file", "ibv_open_xrcd(3): another inode gives another domain")
{
	struct ibv_qp *target = new_target(MADE(try_xrcd(xrc_file(), O_CREAT)));

	CHECK(!try_open_target(MADE(try_xrcd(xrc_file(), O_CREAT)), target->qp_num));
}

CASE("xrc/domain/no_file", "ibv_open_xrcd(3): with an fd of -1, each domain is a new one")
{
	struct ibv_qp *target = new_target(new_xrcd());

	CHECK(!try_open_target(new_xrcd(), target->qp_num));
}

CASE("xrc/domain/not_created", "Linux: a file that has no domain gives EAGAIN without O_CREAT")
{
	CHECK(!try_xrcd(xrc_file(), 0));
	SAME(errno, EAGAIN);
}

CASE("xrc/domain/exclusive",
     "ibv_open_xrcd(3): O_EXCL fails until the last user has closed the file's domain")
{
	int fd = xrc_file();
	struct ibv_xrcd *first = MADE(try_xrcd(fd, O_CREAT | O_EXCL));
	struct ibv_xrcd *second = MADE(try_xrcd(fd, O_CREAT));

	DONE(ibv_close_xrcd(first));
	CHECK(!try_xrcd(fd, O_CREAT | O_EXCL));
	DONE(ibv_close_xrcd(second));
	MADE(try_xrcd(fd, O_CREAT | O_EXCL));
}

CASE("xrc/domain/outlives_file",
     "Linux: a domain keeps its inode, so a later file is never taken for the domain's")
{
	int fd = xrc_file();

	MADE(try_xrcd(fd, O_CREAT));
	DONE(close(fd));
	MADE(try_xrcd(xrc_file(), O_CREAT | O_EXCL));
}

CASE("xrc/domain/closed_fd", "Linux: a descriptor that is not open gives EBADF")
{
	int fd;

	new_xrcd();
	fd = xrc_file();
	DONE(close(fd));
	CHECK(!try_xrcd(fd, O_CREAT));
	SAME(errno, EBADF);
}

CASE("xrc/in_use/domain_by_srq", "ibv_open_xrcd(3): a domain can't be closed while it has an SRQ")
{
	struct ibv_xrcd *xrcd = new_xrcd();

	make_xrc_srq(&b, xrcd);
	SAME(ibv_close_xrcd(xrcd), EBUSY);
	DONE(ibv_destroy_srq(b.init.srq));
	DONE(ibv_close_xrcd(xrcd));
}

CASE("xrc/in_use/domain_by_qp", "ibv_open_xrcd(3): a domain can't be closed while it has a QP")
{
	struct ibv_xrcd *xrcd = new_xrcd();
	struct ibv_qp *target = new_target(xrcd);

	SAME(ibv_close_xrcd(xrcd), EBUSY);
	DONE(ibv_destroy_qp(target));
	DONE(ibv_close_xrcd(xrcd));
}

CASE("xrc/in_use/pd_by_srq", "Linux: an XRC SRQ keeps its PD and its CQ in use")
{
	make_xrc_srq(&b, new_xrcd());
	DONE(ibv_dereg_mr(b.mr));
	SAME(ibv_dealloc_pd(domain()), EBUSY);
	SAME(ibv_destroy_cq(b.recv_cq), EBUSY);
	DONE(ibv_destroy_srq(b.init.srq));
	DONE(ibv_destroy_cq(b.recv_cq));
	DONE(ibv_dealloc_pd(domain()));
}

CASE("xrc/srq/not_for_rc", "Linux: an RC QP can't take its receives from an XRC SRQ")
{
	make_xrc_srq(&b, new_xrcd());
	CHECK(!ibv_create_qp_ex(context(), &b.init));
}

CASE("xrc/srq/limit", "ibv_modify_srq(3): an XRC SRQ that falls below its limit raises an event")
{
	xrc_pair();
	DONE(try_move(&b, IBV_QPS_RTS, attributes_for(IBV_QPS_RTS)));
	DONE(ibv_modify_srq(b.init.srq, &(struct ibv_srq_attr){ .srq_limit = 1 }, IBV_SRQ_LIMIT));
	xrc_send_works(&b);
	CHECK(next_event_is(IBV_EVENT_SRQ_LIMIT_REACHED).element.srq == b.init.srq);
}

CASE("xrc/qp/own_attributes",
     "Linux: an initiator needs none of a responder's attributes, and a target none of a requester's")
{
	struct ibv_xrcd *xrcd = new_xrcd();

	make_xrc_srq(&b, xrcd);
	b.qp = new_target(xrcd);
	make_initiator();
	aim(&a, &b);
	aim(&b, &a);
	move(&a, IBV_QPS_INIT);
	DONE(try_move(&a, IBV_QPS_RTR,
		      attributes_for(IBV_QPS_RTR) &
			      ~(IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER)));
	move(&a, IBV_QPS_RTS);
	move(&b, IBV_QPS_INIT);
	CHECK(try_move(&b, IBV_QPS_RTR, attributes_for(IBV_QPS_RTR) & ~IBV_QP_MIN_RNR_TIMER));
	move(&b, IBV_QPS_RTR);
	DONE(try_move(&b, IBV_QPS_RTS, IBV_QP_STATE | IBV_QP_SQ_PSN | IBV_QP_TIMEOUT));
	xrc_send_works(&b);
}

CASE("xrc/open/same_qp", "ibv_open_qp(3): each handle shows and changes the one QP")
{
	struct ibv_xrcd *xrcd = xrc_pair();
	struct end opened = { .qp = MADE(try_open_target(xrcd, b.qp->qp_num)) };
	struct ibv_qp_attr attr = query(&opened);

	SAME(attr.qp_state, IBV_QPS_RTR);
	SAME(attr.dest_qp_num, a.qp->qp_num);
	SAME(attr.rq_psn, b.link.rq_psn);
	SAME(attr.path_mtu, b.link.path_mtu);
	DONE(try_move(&opened, IBV_QPS_ERR, IBV_QP_STATE));
	SAME(query(&b).qp_state, IBV_QPS_ERR);
}

CASE("xrc/open/initiator", "ibv_open_qp(3): only a target QP can be opened")
{
	struct ibv_xrcd *xrcd = xrc_pair();

	CHECK(!try_open_target(xrcd, a.qp->qp_num));
}

CASE("xrc/open/last_handle", "ibv_open_qp(3): a target lasts until its last handle is destroyed")
{
	struct ibv_xrcd *xrcd = xrc_pair();
	uint32_t qp_num = b.qp->qp_num;
	struct ibv_qp *opened = MADE(try_open_target(xrcd, qp_num));

	DONE(ibv_destroy_qp(b.qp));
	b.qp = opened;
	xrc_send_works(&b);
	DONE(ibv_destroy_qp(opened));
	CHECK(!try_open_target(xrcd, qp_num));
}
