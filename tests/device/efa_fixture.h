/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* SRD QPs on the model of an EFA, each with its own PD, CQ and memory. */
#ifndef TESTS_DEVICE_EFA_FIXTURE_H
#define TESTS_DEVICE_EFA_FIXTURE_H

#include <infiniband/efadv.h>
#include <stdbool.h>
#include <string.h>

#include "check.h"

enum { QKEY = 0x1234, DEPTH = 64, INLINE = 32, MTU = 8928, SIZE = 1 << 20 };
enum { ACCESS = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_WRITE };

/* The card's own status, which a completion has as vendor_err. */
enum {
	OK = 0,
	QP_INTERNAL_ERROR = 2,
	UNSUPPORTED_OP = 3,
	INVALID_AH = 4,
	INVALID_LKEY = 5,
	BAD_LENGTH = 6,
	REMOTE_BAD_ADDRESS = 7,
	REMOTE_BAD_DEST_QPN = 9,
	REMOTE_RNR = 10,
	REMOTE_BAD_LENGTH = 11,
	UNRESPONSIVE_REMOTE = 13,
	REMOTE_UNKNOWN_PEER = 14,
};

struct end {
	/* A case may set these before make(). */
	uint64_t more_ops;
	bool gives_up_on_rnr;
	struct ibv_pd *pd;
	struct ibv_cq *cq;

	struct ibv_qp *qp;
	struct ibv_qp_ex *wr;
	struct ibv_ah *ah; /* for the port's own GID, which every process has */
	struct ibv_mr *mr;
	uint8_t *memory;
};

static inline struct ibv_context *context(void)
{
	static struct ibv_context *opened;
	struct ibv_device **devices = opened ? NULL : ibv_get_device_list(NULL);

	CHECK(opened || (devices && *devices && (opened = ibv_open_device(*devices))));
	return opened;
}

static inline union ibv_gid own_gid(void)
{
	union ibv_gid gid;

	CHECK(!ibv_query_gid(context(), 1, 0, &gid));
	return gid;
}

static inline struct ibv_ah *new_ah(struct ibv_pd *pd, union ibv_gid gid)
{
	struct ibv_ah_attr attr = { .grh.dgid = gid, .is_global = 1, .port_num = 1 };
	struct ibv_ah *ah = ibv_create_ah(pd, &attr);

	CHECK(ah);
	return ah;
}

static inline uint16_t ah_number(struct ibv_ah *ah)
{
	struct efadv_ah_attr attr;

	CHECK(!efadv_query_ah(ah, &attr, sizeof(attr)));
	return attr.ahn;
}

static inline void move(const struct end *end, enum ibv_qp_state state, int mask)
{
	struct ibv_qp_attr attr = { state, .qkey = QKEY, .port_num = 1 };

	CHECK(!ibv_modify_qp(end->qp, &attr, IBV_QP_STATE | mask));
}

static inline void start(const struct end *end)
{
	move(end, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY);
	move(end, IBV_QPS_RTR, 0);
	move(end, IBV_QPS_RTS, IBV_QP_SQ_PSN | (end->gives_up_on_rnr ? IBV_QP_RNR_RETRY : 0));
}

/* Leaves the QP in RTS. */
static inline void make(struct end *end)
{
	struct efadv_qp_init_attr srd = { .driver_qp_type = EFADV_QP_DRIVER_TYPE_SRD };
	struct ibv_qp_init_attr_ex init = {
		.cap = { DEPTH, DEPTH, 2, 3, INLINE },
		.qp_type = IBV_QPT_DRIVER,
		.sq_sig_all = 1,
		.comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
		.send_ops_flags = IBV_QP_EX_WITH_SEND | IBV_QP_EX_WITH_SEND_WITH_IMM |
				  IBV_QP_EX_WITH_RDMA_READ | end->more_ops,
	};

	CHECK(end->pd || (end->pd = ibv_alloc_pd(context())));
	CHECK(end->cq || (end->cq = ibv_create_cq(context(), 2 * DEPTH, NULL, NULL, 0)));
	CHECK(end->memory = aligned_alloc(SIZE, SIZE));
	CHECK(end->mr = ibv_reg_mr(end->pd, memset(end->memory, 0, SIZE), SIZE, ACCESS));
	init.pd = end->pd;
	init.send_cq = init.recv_cq = end->cq;
	CHECK(end->qp = efadv_create_qp_ex(context(), &init, &srd, sizeof(srd)));
	end->wr = ibv_qp_to_qp_ex(end->qp);
	end->ah = new_ah(end->pd, own_gid());
	start(end);
}

static inline struct ibv_sge sge_at(const struct end *end, size_t offset, uint32_t length)
{
	return (struct ibv_sge){ (uintptr_t)end->memory + offset, length, end->mr->lkey };
}

static inline void post_recv(const struct end *end, uint64_t wr_id, struct ibv_sge *sges, int count)
{
	struct ibv_recv_wr *bad;

	CHECK(!ibv_post_recv(end->qp, &(struct ibv_recv_wr){ wr_id, NULL, sges, count }, &bad));
}

static inline void offer(const struct end *end, size_t offset, uint32_t length)
{
	struct ibv_sge sge = sge_at(end, offset, length);

	post_recv(end, offset, &sge, 1);
}

/* A send whose wr_id is its offset. */
static inline void post_send(const struct end *end, uint32_t qpn, size_t offset, uint32_t length)
{
	struct ibv_sge sge = sge_at(end, offset, length);
	struct ibv_send_wr *bad,
		wr = { offset, NULL, &sge, 1, IBV_WR_SEND, .wr.ud = { end->ah, qpn, QKEY } };

	CHECK(!ibv_post_send(end->qp, &wr, &bad));
}

static inline struct ibv_wc next_wc(const struct end *end)
{
	struct ibv_wc wc;
	int count;

	while (!(count = ibv_poll_cq(end->cq, 1, &wc)))
		;
	CHECK(count == 1 && wc.qp_num == end->qp->qp_num);
	return wc;
}

static inline struct ibv_wc completes(const struct end *end, uint64_t wr_id, uint32_t vendor_err)
{
	struct ibv_wc wc = next_wc(end);

	if (wc.vendor_err != vendor_err)
		fprintf(stderr, "vendor_err is %u, not %u\n", wc.vendor_err, vendor_err);
	CHECK(wc.wr_id == wr_id && wc.vendor_err == vendor_err && !wc.status == !vendor_err);
	return wc;
}

static inline void fill(uint8_t *bytes, size_t size, uint32_t seed)
{
	for (size_t i = 0; i < size; i++)
		bytes[i] = (uint8_t)(seed + i % 251);
}

static inline bool is_filled(const uint8_t *bytes, size_t size, uint32_t seed)
{
	for (size_t i = 0; i < size; i++)
		if (bytes[i] != (uint8_t)(seed + i % 251))
			return false;
	return true;
}

/* Returns the receive's completion. */
static inline struct ibv_wc round_trip(const struct end *from, const struct end *to)
{
	static uint32_t seed;
	struct ibv_wc wc;

	fill(from->memory, MTU, ++seed);
	offer(to, 0, MTU);
	post_send(from, to->qp->qp_num, 0, MTU);
	completes(from, 0, OK);
	wc = completes(to, 0, OK);
	CHECK(wc.byte_len == MTU && wc.src_qp == from->qp->qp_num);
	CHECK(is_filled(to->memory, MTU, seed));
	return wc;
}

#endif
