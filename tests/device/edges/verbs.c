// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What a program can ask through libibverbs. */
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "edges.h"

enum {
	INIT_MASK = IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT,
	UC_RTR_MASK = IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN,
	RC_RTR_MASK = UC_RTR_MASK | IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER,
	RC_RTS_MASK = IBV_QP_STATE | IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT |
		      IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC,
};

static const union ibv_gid group = { { 0xff, 0x0e, [15] = 1 } };
static char *pages; /* two that are writable, and one without access */
static size_t page;

static struct ibv_ah_attr path(void)
{
	return (struct ibv_ah_attr){
		.grh = { .dgid = ipv4_gid, .sgid_index = (uint8_t)ipv4_gid_index, .hop_limit = 64 },
		.is_global = 1,
		.port_num = 1
	};
}

static struct ibv_qp *try_qp(enum ibv_qp_type type, struct ibv_srq *srq)
{
	return ibv_create_qp(pd, &(struct ibv_qp_init_attr){ .send_cq = cq,
							     .recv_cq = cq,
							     .srq = srq,
							     .cap = { 4, 4, 1, 1, 0 },
							     .qp_type = type });
}

static struct ibv_qp_attr attr_for(const struct ibv_qp *qp, enum ibv_qp_state state)
{
	return (struct ibv_qp_attr){ .qp_state = state,
				     .path_mtu = IBV_MTU_1024,
				     .dest_qp_num = qp->qp_num,
				     .ah_attr = path(),
				     .port_num = 1,
				     .timeout = 14 };
}

static int move(struct ibv_qp *qp, enum ibv_qp_state state, int mask)
{
	struct ibv_qp_attr attr = attr_for(qp, state);

	return ibv_modify_qp(qp, &attr, mask);
}

/* The QP is connected to itself. */
static struct ibv_qp *qp_in(enum ibv_qp_type type, enum ibv_qp_state state)
{
	static const int masks[][IBV_QPS_SQD + 1] = {
		[IBV_QPT_RC] = { 0, INIT_MASK | IBV_QP_ACCESS_FLAGS, RC_RTR_MASK, RC_RTS_MASK },
		[IBV_QPT_UC] = { 0, INIT_MASK | IBV_QP_ACCESS_FLAGS, UC_RTR_MASK, IBV_QP_SQ_PSN },
		[IBV_QPT_UD] = { 0, INIT_MASK | IBV_QP_QKEY, 0, IBV_QP_SQ_PSN },
	};
	struct ibv_qp *qp = try_qp(type, NULL);

	NEED(qp);
	for (enum ibv_qp_state next = IBV_QPS_INIT; next <= state; next++)
		NEED(!move(qp, next, masks[type][next] | IBV_QP_STATE));
	return qp;
}

static struct ibv_srq *try_srq(uint32_t max_wr, uint32_t max_sge, uint32_t limit)
{
	return ibv_create_srq(pd,
			      &(struct ibv_srq_init_attr){ .attr = { max_wr, max_sge, limit } });
}

static void show_mr(const char *name, void *start, size_t length, unsigned int access)
{
	struct ibv_mr *mr = ibv_reg_mr(pd, start, length, access);

	show_made(name, mr);
	NEED(!mr || !ibv_dereg_mr(mr));
}

void empty_mr_edges(void)
{
	page = (size_t)getpagesize();
	pages = mmap(NULL, 3 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	NEED(pages != MAP_FAILED && !mprotect(pages + 2 * page, page, PROT_NONE));
	show_mr("mr/empty/aligned", pages, 0, IBV_ACCESS_LOCAL_WRITE);
	show_mr("mr/empty/unaligned", pages + 1, 0, IBV_ACCESS_LOCAL_WRITE);
	show_mr("mr/empty/no_access", pages + 2 * page + 1, 0, IBV_ACCESS_LOCAL_WRITE);
	show_mr("mr/empty/null", NULL, 0, 0);
}

static void mr_edges(void)
{
	char *top = (char *)-page; /* NOLINT(performance-no-int-to-ptr) */

	show_mr("mr/null", NULL, 1, 0);
	show_mr("mr/last_page", top, 1, 0);
	show_mr("mr/wraps", pages, SIZE_MAX, 0);
	show_mr("mr/ends_without_access", pages, 2 * page + 1, IBV_ACCESS_LOCAL_WRITE);
	show_mr("mr/access/remote_write_alone", pages, 1, IBV_ACCESS_REMOTE_WRITE);
	show_mr("mr/access/mw_bind_alone", pages, 1, IBV_ACCESS_MW_BIND);
	show_mr("mr/access/on_demand", pages, 1, IBV_ACCESS_ON_DEMAND);
	show_mr("mr/access/on_demand_and_bad", pages, 1,
		IBV_ACCESS_ON_DEMAND | IBV_ACCESS_REMOTE_WRITE);
	show_mr("mr/access/hugetlb", pages, 1, 1 << 7);
	show_mr("mr/access/flush", pages, 1, 1 << 8);
	show_mr("mr/access/unknown", pages, 1, 1 << 15);
	show_mr("mr/access/optional", pages, 1, 1 << 25);
	show_made("mr/iova/other_offset", ibv_reg_mr_iova2(pd, pages, 1, 1, 0));
	NEED(!mprotect(pages, page, PROT_READ));
	show_mr("mr/read_only/remote_read", pages, 1, IBV_ACCESS_REMOTE_READ);
	show_mr("mr/read_only/local_write", pages, 1, IBV_ACCESS_LOCAL_WRITE);
	show_mr("mr/read_only/mw_bind", pages, 1, IBV_ACCESS_MW_BIND);
	NEED(!mprotect(pages, page, PROT_READ | PROT_WRITE));
}

static void memlock_edges(void)
{
	struct rlimit limit;
	struct ibv_mr *empty;

	NEED(!getrlimit(RLIMIT_MEMLOCK, &limit));
	NEED(!setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){ page, limit.rlim_max }));
	show_mr("memlock/before_fault", pages, 3 * page, IBV_ACCESS_LOCAL_WRITE);
	empty = ibv_reg_mr(pd, pages + 1, 0, 0);
	show_mr("memlock/beside_empty_mr", pages, 1, 0);
	NEED(!empty || !ibv_dereg_mr(empty));
	show_mr("memlock/after_empty_mr", pages, 1, 0);
	NEED(!setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){ 0, limit.rlim_max }));
	show_mr("memlock/zero/empty", pages, 0, 0);
	show_mr("memlock/zero/wraps", pages, SIZE_MAX, 0);
	show_made("memlock/zero/cq", ibv_create_cq(context, 1, NULL, NULL, 0));
	NEED(!setrlimit(RLIMIT_MEMLOCK, &limit));
}

static void mw_edges(void)
{
	struct ibv_mr *mr = ibv_reg_mr(pd, pages, page, IBV_ACCESS_MW_BIND);
	struct ibv_mw *mw = ibv_alloc_mw(pd, IBV_MW_TYPE_1);
	struct ibv_mw_bind bind = { .send_flags = IBV_SEND_SIGNALED,
				    .bind_info = { mr, (uintptr_t)pages, 1,
						   IBV_ACCESS_REMOTE_READ } };
	struct ibv_wc wc;

	NEED(mr && mw && !ibv_bind_mw(qp_in(IBV_QPT_RC, IBV_QPS_RTS), mw, &bind));
	while (!ibv_poll_cq(cq, 1, &wc))
		;
	NEED(!wc.status);
	show_error("mw/dereg_its_mr", ibv_dereg_mr(mr));
	show_made("mw/unknown_type", ibv_alloc_mw(pd, 3));
}

static void cq_edges(void)
{
	struct ibv_context *other = ibv_open_device(context->device);
	struct ibv_comp_channel *foreign = other ? ibv_create_comp_channel(other) : NULL;
	struct ibv_comp_channel forged = { .context = context, .fd = context->async_fd };

	NEED(foreign);
	show_made("cq/empty", ibv_create_cq(context, 0, NULL, NULL, 0));
	show_made("cq/negative", ibv_create_cq(context, -1, NULL, NULL, 0));
	show_made("cq/vector", ibv_create_cq(context, 1, NULL, NULL, context->num_comp_vectors));
	show_made("cq/channel/of_other_context", ibv_create_cq(context, 1, NULL, foreign, 0));
	show_made("cq/channel/other_file", ibv_create_cq(context, 1, NULL, &forged, 0));
	forged.fd = 200;
	show_made("cq/channel/closed", ibv_create_cq(context, 1, NULL, &forged, 0));
	show_error("cq/resize/empty", ibv_resize_cq(cq, 0));
}

static int modify_srq(struct ibv_srq *srq, int mask, uint32_t max_wr, uint32_t limit)
{
	return ibv_modify_srq(srq, &(struct ibv_srq_attr){ max_wr, 1, limit }, mask);
}

static void srq_edges(void)
{
	struct ibv_srq *srq = try_srq(15, 1, 0), *armed = try_srq(15, 1, 5);
	struct ibv_srq_attr attr;

	NEED(srq && armed && !ibv_query_srq(armed, &attr));
	show_number("srq/first_limit", attr.srq_limit);
	show_made("srq/empty", try_srq(0, 1, 0));
	show_made("srq/no_sge", try_srq(1, 0, 0));
	show_made("srq/high_limit", try_srq(1, 1, 100));
	show_error("srq/modify/nothing", modify_srq(srq, 0, 0, 0));
	show_error("srq/modify/unknown", modify_srq(srq, 4, 0, 0));
	show_error("srq/modify/high_limit", modify_srq(srq, IBV_SRQ_LIMIT, 0, 16));
	show_error("srq/modify/full_limit", modify_srq(srq, IBV_SRQ_LIMIT, 0, 15));
	show_error("srq/modify/below_limit", modify_srq(srq, IBV_SRQ_MAX_WR, 3, 0));
	show_error("srq/modify/empty", modify_srq(srq, IBV_SRQ_MAX_WR, 0, 0));
	show_error("srq/modify/limit_above_old_size",
		   modify_srq(srq, IBV_SRQ_MAX_WR | IBV_SRQ_LIMIT, 100, 50));
}

#define SHOW_MOVE(name, type, from, to, mask, ...)                                                 \
	do {                                                                                       \
		struct ibv_qp *qp = qp_in(IBV_QPT_##type, IBV_QPS_##from);                         \
		struct ibv_qp_attr attr = attr_for(qp, IBV_QPS_##to);                              \
                                                                                                   \
		__VA_ARGS__;                                                                       \
		show_error("qp/modify/" name, ibv_modify_qp(qp, &attr, mask));                     \
	} while (0)

static void qp_edges(void)
{
	SHOW_MOVE("nothing", RC, RESET, RESET, 0);
	SHOW_MOVE("nothing_in_rtr", RC, RTR, RTR, 0);
	SHOW_MOVE("reset_to_error", RC, RESET, ERR, IBV_QP_STATE);
	SHOW_MOVE("unknown_state", RC, INIT, UNKNOWN, IBV_QP_STATE);
	SHOW_MOVE("unknown_bit", RC, INIT, INIT, 1 << 22);
	SHOW_MOVE("rate_limit", RC, RTS, RTS, IBV_QP_RATE_LIMIT);
	SHOW_MOVE("cap", RC, INIT, INIT, IBV_QP_CAP);
	SHOW_MOVE("port_0", RC, INIT, INIT, IBV_QP_PORT, attr.port_num = 0);
	SHOW_MOVE("path_port_0", RC, INIT, RTR, RC_RTR_MASK, attr.ah_attr.port_num = 0);
	SHOW_MOVE("no_grh", RC, INIT, RTR, RC_RTR_MASK, attr.ah_attr.is_global = 0);
	SHOW_MOVE("alt_path", RC, INIT, RTR, RC_RTR_MASK | IBV_QP_ALT_PATH,
		  attr.alt_ah_attr = path(), attr.alt_port_num = 1);
	SHOW_MOVE("mtu_6", RC, INIT, RTR, RC_RTR_MASK, attr.path_mtu = 6);
	SHOW_MOVE("wide_psn", RC, INIT, RTR, RC_RTR_MASK, attr.rq_psn = UINT32_MAX);
	SHOW_MOVE("timeout_32", RC, RTR, RTS, RC_RTS_MASK, attr.timeout = 32);
	SHOW_MOVE("retry_8", RC, RTR, RTS, RC_RTS_MASK, attr.retry_cnt = attr.rnr_retry = 8);
	SHOW_MOVE("rd_atomic_255", RC, RTR, RTS, RC_RTS_MASK, attr.max_rd_atomic = 255);
	SHOW_MOVE("controlled_qkey", UD, INIT, INIT, IBV_QP_QKEY, attr.qkey = 0x80010000);
	SHOW_MOVE("sqd/rc_port", RC, SQD, SQD, IBV_QP_PORT);
	SHOW_MOVE("sqd/rc_path", RC, SQD, SQD, IBV_QP_AV);
	SHOW_MOVE("sqd/uc_port", UC, SQD, SQD, IBV_QP_PORT);
	SHOW_MOVE("sqd/uc_path", UC, SQD, SQD, IBV_QP_AV);
	SHOW_MOVE("sqd/ud_port", UD, SQD, SQD, IBV_QP_PORT);
}

static void multicast_edges(void)
{
	struct ibv_qp *qp = qp_in(IBV_QPT_UD, IBV_QPS_RESET);

	show_error("multicast/rc", ibv_attach_mcast(qp_in(IBV_QPT_RC, IBV_QPS_INIT), &group, 0));
	show_error("multicast/unicast", ibv_attach_mcast(qp, &ipv4_gid, 0));
	show_error("multicast/detach_stranger", ibv_detach_mcast(qp, &group, 0));
	show_error("multicast/in_reset", ibv_attach_mcast(qp, &group, 1));
	show_error("multicast/detach_other_lid", ibv_detach_mcast(qp, &group, 2));
	show_error("multicast/detach", ibv_detach_mcast(qp, &group, 1));
}

#define WITHOUT(object, ...)                                                                       \
	do {                                                                                       \
		uint32_t handle = (object)->handle;                                                \
                                                                                                   \
		(object)->handle = NO_HANDLE;                                                      \
		__VA_ARGS__;                                                                       \
		(object)->handle = handle;                                                         \
	} while (0)

static void handle_edges(void)
{
	struct ibv_ah_attr to_self = path();
	struct ibv_qp *qp = qp_in(IBV_QPT_UD, IBV_QPS_RTS);
	struct ibv_mr *mr = ibv_reg_mr(pd, pages, 1, 0);
	struct ibv_mw *mw = ibv_alloc_mw(pd, IBV_MW_TYPE_1);
	struct ibv_ah *ah = ibv_create_ah(pd, &to_self);
	struct ibv_srq *srq = try_srq(1, 1, 0);
	struct ibv_qp_init_attr init;
	struct ibv_srq_attr srq_attr;
	struct ibv_qp_attr attr;

	NEED(mr && mw && ah && srq);
	WITHOUT(pd, show_error("handle/pd/dealloc", ibv_dealloc_pd(pd)));
	WITHOUT(pd, show_mr("handle/pd/reg_mr", pages, 1, 0));
	WITHOUT(pd, show_made("handle/pd/alloc_mw", ibv_alloc_mw(pd, IBV_MW_TYPE_1)));
	WITHOUT(pd, show_made("handle/pd/create_ah", ibv_create_ah(pd, &to_self)));
	WITHOUT(pd, show_made("handle/pd/create_qp", try_qp(IBV_QPT_RC, NULL)));
	WITHOUT(pd, show_made("handle/pd/create_srq", try_srq(1, 1, 0)));
	WITHOUT(mr, show_error("handle/mr/dereg", ibv_dereg_mr(mr)));
	WITHOUT(mw, show_error("handle/mw/dealloc", ibv_dealloc_mw(mw)));
	WITHOUT(ah, show_error("handle/ah/destroy", ibv_destroy_ah(ah)));
	WITHOUT(cq, show_error("handle/cq/destroy", ibv_destroy_cq(cq)));
	WITHOUT(cq, show_error("handle/cq/resize", ibv_resize_cq(cq, 32)));
	WITHOUT(cq, show_error("handle/cq/arm", ibv_req_notify_cq(cq, 0)));
	WITHOUT(cq, show_made("handle/cq/create_qp", try_qp(IBV_QPT_RC, NULL)));
	WITHOUT(srq, show_error("handle/srq/destroy", ibv_destroy_srq(srq)));
	WITHOUT(srq, show_error("handle/srq/query", ibv_query_srq(srq, &srq_attr)));
	WITHOUT(srq, show_error("handle/srq/modify", modify_srq(srq, IBV_SRQ_LIMIT, 0, 1)));
	WITHOUT(srq, show_made("handle/srq/create_qp", try_qp(IBV_QPT_RC, srq)));
	WITHOUT(qp, show_error("handle/qp/destroy", ibv_destroy_qp(qp)));
	WITHOUT(qp, show_error("handle/qp/query", ibv_query_qp(qp, &attr, IBV_QP_STATE, &init)));
	WITHOUT(qp, show_error("handle/qp/modify", move(qp, IBV_QPS_ERR, IBV_QP_STATE)));
	WITHOUT(qp, show_error("handle/qp/attach", ibv_attach_mcast(qp, &group, 0)));
	WITHOUT(qp, show_error("handle/qp/detach", ibv_detach_mcast(qp, &group, 0)));
	mr->handle = mw->handle;
	show_error("handle/mr/of_mw", ibv_dereg_mr(mr));
}

void verbs_edges(void)
{
	mr_edges();
	memlock_edges();
	mw_edges();
	cq_edges();
	srq_edges();
	qp_edges();
	multicast_edges();
	handle_edges();
}
