// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What `run --set` gives a card can be used to the full, and no further. Each case is named for a setting,
 * and $SETTING has its value.
 */
#include <stdlib.h>

#include "fixtures/traffic.h"

#define SET(name) CASE_RC_OR_UD("set/" #name, "verbshim: --set " #name " is advertised, and holds")

static uint32_t setting(void)
{
	return (uint32_t)strtoul(MADE(getenv("SETTING")), NULL, 10);
}

static uint32_t advertised(int limit)
{
	SAME(limit, setting());
	return setting();
}

/* Returns NULL too if the queues are shorter than was asked, which is how bnxt_re's provider refuses. */
static void *new_qp(struct ibv_qp_cap cap)
{
	static struct ibv_cq *cq;
	struct ibv_qp_init_attr init = { .cap = cap, .qp_type = qp_type() };
	struct ibv_qp *qp;

	init.send_cq = init.recv_cq = cq = cq ? cq : new_cq(1);
	qp = ibv_create_qp(domain(), &init);
	return init.cap.max_send_wr < cap.max_send_wr || init.cap.max_recv_wr < cap.max_recv_wr ?
		       NULL :
		       qp;
}

static void *new_srq(uint32_t max_wr, uint32_t max_sge)
{
	return ibv_create_srq(domain(),
			      &(struct ibv_srq_init_attr){ .attr = { max_wr, max_sge, 0 } });
}

/* The expression makes an object whose size is n. */
#define IS_LARGEST(limit, expression)                                                              \
	for (uint32_t most = (limit), n = most; n <= most + 1; n++)                                \
	SAME(!!(expression), n == most)

/* The expression makes one more object. */
#define IS_MOST(limit, expression)                                                                 \
	for (uint32_t most = (limit), n = 1; n <= most + 1; n++)                                   \
	SAME(!!(expression), n <= most)

SET(max_qp_wr)
{
	IS_LARGEST(advertised(chosen.device.max_qp_wr),
		   new_qp((struct ibv_qp_cap){ n, 1, 1, 1, 0 }));
	IS_LARGEST(setting(), new_qp((struct ibv_qp_cap){ 1, n, 1, 1, 0 }));
}

SET(max_sge)
{
	IS_LARGEST(advertised(chosen.device.max_sge), new_qp((struct ibv_qp_cap){ 1, 1, n, 1, 0 }));
	IS_LARGEST(setting(), new_qp((struct ibv_qp_cap){ 1, 1, 1, n, 0 }));
	CHECK(chosen.device.max_sge_rd <= chosen.device.max_sge);
}

SET(max_inline_data)
{
	IS_LARGEST(setting(), new_qp((struct ibv_qp_cap){ 1, 1, 1, 1, n }));
	MADE(new_qp((struct ibv_qp_cap){ 1, 1, (uint32_t)chosen.device.max_sge, 1, 0 }));
}

SET(max_cqe)
{
	IS_LARGEST(advertised(chosen.device.max_cqe),
		   ibv_create_cq(context(), (int)n, NULL, NULL, 0));
}

SET(max_srq_wr)
{
	IS_LARGEST(advertised(chosen.device.max_srq_wr), new_srq(n, 1));
}

SET(max_srq_sge)
{
	IS_LARGEST(advertised(chosen.device.max_srq_sge), new_srq(1, n));
}

SET(max_qp)
{
	IS_MOST(advertised(chosen.device.max_qp), new_qp((struct ibv_qp_cap){ 1, 1, 1, 1, 0 }));
}

SET(max_cq)
{
	IS_MOST(advertised(chosen.device.max_cq), ibv_create_cq(context(), 1, NULL, NULL, 0));
}

SET(max_pd)
{
	IS_MOST(advertised(chosen.device.max_pd), ibv_alloc_pd(context()));
}

SET(max_mr)
{
	uint8_t *memory = memory_new(PAGE);

	IS_MOST(advertised(chosen.device.max_mr), ibv_reg_mr(domain(), memory, PAGE, 0));
}

SET(max_ah)
{
	struct ibv_ah_attr path = path_to_self();

	IS_MOST(advertised(chosen.device.max_ah), ibv_create_ah(domain(), &path));
}

SET(max_srq)
{
	IS_MOST(advertised(chosen.device.max_srq), new_srq(1, 1));
}

SET(max_qp_rd_atom)
{
	uint8_t most = (uint8_t)advertised(chosen.device.max_qp_rd_atom);

	SAME(chosen.device.max_qp_init_rd_atom, most);
	pair_in_reset();
	b.link.max_dest_rd_atomic = a.link.max_rd_atomic = most + 1;
	move(&a, IBV_QPS_RTR);
	move(&b, IBV_QPS_INIT);
	SAME(try_move(&a, IBV_QPS_RTS, attributes_for(IBV_QPS_RTS)), EINVAL);
	SAME(try_move(&b, IBV_QPS_RTR, attributes_for(IBV_QPS_RTR)), EINVAL);
	b.link.max_dest_rd_atomic = a.link.max_rd_atomic = most;
	move(&a, IBV_QPS_RTS);
	move(&b, IBV_QPS_RTS);
}

SET(max_sge_rd)
{
	struct ibv_send_wr *read;

	SAME(advertised(chosen.device.max_sge_rd), 2);
	pair();
	read = request(IBV_WR_RDMA_READ, 8);
	read->sg_list[read->num_sge++] = piece(&a, 0, 8);
	works(read);
	read->sg_list[read->num_sge++] = piece(&a, 8, 8);
	is_refused(read);
}

SET(max_msg_sz)
{
	a.size = b.size = setting() + PAGE;
	pair();
	works(request(IBV_WR_RDMA_WRITE, advertised((int)chosen.link.max_msg_sz)));
	is_refused(request(IBV_WR_RDMA_WRITE, setting() + 1));
}

SET(resize_cq)
{
	CHECK(means_unsupported(ibv_resize_cq(new_cq(1), 1000)));
}

SET(rereg_mr)
{
	make(&a);
	CHECK(ibv_rereg_mr(a.mr, IBV_REREG_MR_CHANGE_ACCESS, NULL, NULL, 0,
			   IBV_ACCESS_LOCAL_WRITE));
}

SET(srq)
{
	CHECK(!chosen.device.max_srq && !chosen.device.max_srq_wr && !new_srq(1, 1));
}

SET(resize_srq)
{
	CHECK(!(chosen.device.device_cap_flags & IBV_DEVICE_SRQ_RESIZE));
	CHECK(ibv_modify_srq(MADE(new_srq(1, 1)), &(struct ibv_srq_attr){ .max_wr = 100 },
			     IBV_SRQ_MAX_WR));
}

SET(atomics)
{
	struct ibv_send_wr *add;

	SAME(chosen.device.atomic_cap, IBV_ATOMIC_NONE);
	pair();
	add = request(IBV_WR_RDMA_READ, 8);
	add->opcode = IBV_WR_ATOMIC_FETCH_AND_ADD;
	add->wr.atomic.rkey = b.mr->rkey;
	add->wr.atomic.compare_add = 1;
	is_refused(add);
}

SET(mw)
{
	CHECK(!chosen.device.max_mw && !(chosen.device.device_cap_flags & IBV_DEVICE_MEM_WINDOW));
	CHECK(!ibv_alloc_mw(domain(), IBV_MW_TYPE_1) && means_unsupported(errno));
}

CASE_ON(UD, "set/multicast", "verbshim: --set multicast is advertised, and holds")
{
	make(&a);
	SAME(chosen.device.max_mcast_grp, 0);
	CHECK(means_unsupported(
		ibv_attach_mcast(a.qp, &(union ibv_gid){ .raw = { 0xff, 0x0e, 1 } }, 0xc001)));
}

SET(uc)
{
	SAME(chosen.transports & UC, 0);
}

SET(ud)
{
	SAME(chosen.transports & UD, 0);
}
