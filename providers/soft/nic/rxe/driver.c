// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What Linux's rdma_rxe does for its provider. The doorbell is a POST_SEND command with no WRs. */
#include "base/undefined.h"
#include "core/qp.h"
#include "nic/nics.h"
#include "nic/rxe/queue.h"

struct rxe_cq {
	struct cq cq;
	struct rxe_queue queue;
};

struct rxe_qp {
	struct qp qp;
	struct rxe_queue sq, rq;
};

struct rxe_srq {
	struct srq srq;
	struct rxe_queue queue;
};

enum { RXE_SPARE_SLOTS = 2 }; /* of an SQ, at least: see rxe_free_sq_slots() */

enum { RXE_WR_ATOMIC_WRITE = 15 }; /* Linux's IB_WR_ATOMIC_WRITE, which headers before 6.2 lack */

#define to_rxe(object) ((struct rxe_##object *)(object))

static struct arena *rxe_arena(const struct object *object)
{
	return &object->context->arena;
}

/* A provider from release 39 on puts this number in its WQEs, in place of the address. */
static int rxe_create_ah(const struct ah *ah, struct udata *udata)
{
	rxe_create_ah_resp response = { .ah_num = ah->object.handle };

	udata_write(udata, &response, sizeof(response));
	return 0;
}

/* Creating and resizing have the same response. */
static int rxe_describe_cq(struct cq *cq, int error, struct udata *udata)
{
	struct rxe_create_cq_resp response = { rxe_queue_mminfo(&to_rxe(cq)->queue) };

	cq->cqe = to_rxe(cq)->queue.mask;
	if (!error)
		udata_write(udata, &response, sizeof(response));
	return error;
}

static int rxe_create_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	return rxe_describe_cq(cq,
			       rxe_queue_create(&to_rxe(cq)->queue, rxe_arena(&cq->object), cqe,
						sizeof(struct ib_uverbs_wc)),
			       udata);
}

static int rxe_resize_cq(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	return rxe_describe_cq(
		cq, rxe_queue_resize(&to_rxe(cq)->queue, rxe_arena(&cq->object), cqe), udata);
}

static void rxe_destroy_cq(struct cq *cq)
{
	arena_free(rxe_arena(&cq->object), to_rxe(cq)->queue.block);
}

/* RoCE has no SL. mlx5 puts a datagram's IP version there, and UCX 1.13 expects that of every card. */
enum { RXE_SL_OF_IPV4 = 2 };

static bool rxe_post_cqe(struct cq *cq, const struct cqe *cqe)
{
	struct rxe_queue *queue = &to_rxe(cq)->queue;
	uint32_t producer = rxe_queue_producer(queue);

	if (((producer + 1) & queue->mask) == rxe_queue_consumer(queue))
		return false;
	*(struct ib_uverbs_wc *)rxe_queue_slot(queue, producer) = (struct ib_uverbs_wc){
		.wr_id = cqe->wr_id,
		.status = cqe->status,
		.opcode = cqe->status ? wc_undefined_opcode(cqe->opcode) : cqe->opcode,
		.byte_len = cqe->byte_len,
		.ex.invalidate_rkey = cqe->flags & IB_WC_WITH_IMM ? htobe32(cqe->imm) : cqe->imm,
		.qp_num = cqe->qp_num,
		.src_qp = cqe->src_qp,
		.wc_flags = cqe->status ? WC_UNDEFINED : cqe->flags,
		.sl = cqe->is_ipv4 ? RXE_SL_OF_IPV4 : 0,
		.port_num = PORT_NUM,
	};
	rxe_queue_set_producer(queue, producer + 1);
	return true;
}

static uint32_t rxe_unpolled_cqes(struct cq *cq)
{
	return rxe_queue_count(&to_rxe(cq)->queue);
}

/* The provider moves its consumer index at the end of a batch. */
static uint32_t rxe_count_cqes(const struct cq *cq)
{
	return rxe_queue_count(&to_rxe(cq)->queue);
}

static int rxe_create_rq(struct rxe_queue *queue, const struct object *owner, uint32_t *max_wr,
			 uint32_t max_sge)
{
	int error =
		rxe_queue_create(queue, rxe_arena(owner), *max_wr,
				 sizeof(struct rxe_recv_wqe) + max_sge * sizeof(struct rxe_sge));

	*max_wr = max(*max_wr, 1);
	if (!error)
		rxe_queue_limit(queue, *max_wr);
	return error;
}

/*
 * The provider only uses the consumer index to see whether the SQ is full. So that index lags by the ring's
 * spare slots, and the SQ holds just max_send_wr. The builders of releases 34 to 38 find it full too soon at an
 * index of 0 or 1, which a QP that has them skips.
 */
static void rxe_free_sq_slots(struct qp *qp)
{
	struct rxe_queue *sq = &to_rxe(qp)->sq;
	uint32_t consumer = (qp->polled.index + qp->cap.max_send_wr + 1) & sq->mask;

	rxe_queue_set_consumer(sq,
			       qp->has_wrapped_setters ? max(consumer, RXE_SPARE_SLOTS) : consumer);
}

/*
 * The SQ gets the depth, the SGEs and the inline size that were asked for. SGEs and inline data share a slot's
 * room, and ibv_wr_set_sge() writes one SGE without asking.
 */
static int rxe_create_qp(struct qp *qp, struct udata *udata)
{
	struct rxe_qp *rxe = to_rxe(qp);
	struct rxe_create_qp_resp response;
	struct qp_cap *cap = &qp->cap;
	size_t sge_bytes = max(cap->max_send_sge, 1) * sizeof(struct rxe_sge);
	int error;

	cap->max_send_wr = max(cap->max_send_wr, 1);
	error = rxe_queue_create(
		&rxe->sq, rxe_arena(&qp->object), cap->max_send_wr + RXE_SPARE_SLOTS,
		sizeof(struct rxe_send_wqe) + max(cap->max_inline_data, sge_bytes));
	if (!error && !qp->srq)
		error = rxe_create_rq(&rxe->rq, &qp->object, &cap->max_recv_wr, cap->max_recv_sge);
	if (error)
		return error;

	/* The SQ starts as far as it can from the indexes that are skipped. */
	rxe_queue_set_producer(&rxe->sq, RXE_SPARE_SLOTS - cap->max_send_wr - 1);
	sq_discard(qp);
	response = (struct rxe_create_qp_resp){ .rq_mi = rxe_queue_mminfo(&rxe->rq),
						.sq_mi = rxe_queue_mminfo(&rxe->sq) };
	udata_write(udata, &response, sizeof(response));
	return 0;
}

static void rxe_destroy_qp(struct qp *qp)
{
	arena_free(rxe_arena(&qp->object), to_rxe(qp)->sq.block);
	arena_free(rxe_arena(&qp->object), to_rxe(qp)->rq.block);
}

static uint32_t rxe_sq_tail(const struct qp *qp)
{
	return rxe_queue_producer(&to_rxe(qp)->sq);
}

static void rxe_read_sges(const struct rxe_dma_info *dma, uint32_t limit, struct sg_list *list)
{
	const struct rxe_sge *sges = dma->sge;
	uint32_t count = LOAD(dma->num_sge, RELAXED);

	list->count = min(count, limit);
	for (uint32_t i = 0; i < list->count; i++)
		list->sges[i] = (struct sge){ sges[i].addr, sges[i].length, sges[i].lkey };
}

/*
 * No release's ibv_wr_set_inline_data() flags its WQE as inline, and before release 64 ibv_wr_set_sge_list()
 * takes each SGE to be as long as the first.
 */
static void rxe_correct_setters(const struct qp *qp, struct send_wqe *wqe)
{
	uint64_t length = 0;

	for (uint32_t i = 0; i < wqe->sg_list.count; i++)
		length += wqe->sg_list.sges[i].length;
	if (wqe->sg_list.count) {
		wqe->length = (uint32_t)min(length, UINT32_MAX);
	} else if (wqe->length) {
		wqe->flags |= IB_SEND_INLINE;
		wqe->inline_length = min(wqe->length, qp->cap.max_inline_data);
	}
}

/*
 * ibv_wr_atomic_write() puts its bytes where inline data goes, whatever max_inline_data is. The same opcode
 * from ibv_post_send() has SGEs there, and stays unknown.
 */
static SLOW_PATH void rxe_read_atomic_write(const struct rxe_send_wqe *slot, struct send_wqe *wqe)
{
	if (slot->wr.opcode != RXE_WR_ATOMIC_WRITE || wqe->sg_list.count ||
	    wqe->length != IB_ATOMIC_BYTES)
		return;
	wqe->opcode = WR_ATOMIC_WRITE;
	wqe->flags |= IB_SEND_INLINE;
	wqe->inline_length = IB_ATOMIC_BYTES;
}

static void rxe_read_ud_wr(const rxe_ud_wr *ud, struct send_wqe *wqe)
{
	wqe->ud.remote_qpn = ud->remote_qpn;
	wqe->ud.remote_qkey = ud->remote_qkey;
	wqe->ud.ah_handle = ud->ah_num;
	wqe->ud.ah_attr = (struct ah_attr){ .flow_label = ud->av.grh.flow_label,
					    .sgid_index = ud->av.grh.sgid_index,
					    .hop_limit = ud->av.grh.hop_limit,
					    .traffic_class = ud->av.grh.traffic_class,
					    .port_num = ud->av.port_num,
					    .is_global = true };
	memcpy(&wqe->ud.ah_attr.dgid, &ud->av.grh.dgid, sizeof(wqe->ud.ah_attr.dgid));
}

static void rxe_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	const struct rxe_queue *sq = &to_rxe(qp)->sq;
	const struct rxe_send_wqe *slot = rxe_queue_slot(sq, index);
	const struct rxe_send_wr *wr = &slot->wr;
	const rxe_mw_wr *mw = (const void *)&wr->wr;

	wqe->wr_id = wr->wr_id;
	wqe->next = (index + 1) & sq->mask;
	wqe->opcode = min(LOAD(wr->opcode, RELAXED), WR_UNKNOWN);
	wqe->flags = wr->send_flags;
	wqe->length = slot->dma.length;
	wqe->imm = wqe->opcode == IB_WR_LOCAL_INV || wqe->opcode == IB_WR_SEND_WITH_INV ?
			   wr->ex.invalidate_rkey :
			   be32toh(wr->ex.imm_data);
	wqe->inline_data = slot->dma.inline_data;
	wqe->inline_length =
		wqe->flags & IB_SEND_INLINE ? min(wqe->length, qp->cap.max_inline_data) : 0;
	rxe_read_sges(&slot->dma, wqe->flags & IB_SEND_INLINE ? 0 : max(qp->cap.max_send_sge, 1),
		      &wqe->sg_list);
	if (qp->has_wrapped_setters)
		rxe_correct_setters(qp, wqe);
	if (wqe->opcode == WR_UNKNOWN)
		rxe_read_atomic_write(slot, wqe);
	if (qp->type == IB_QPT_UD) {
		rxe_read_ud_wr((const void *)&wr->wr, wqe);
	} else if (wqe->opcode == IB_WR_BIND_MW) {
		wqe->bind = (struct mw_bind){ mw->addr,	   mw->length, mw->mr_lkey,
					      mw->mw_rkey, mw->rkey,   mw->access };
	} else {
		wqe->rdma.remote_addr = wr->wr.atomic.remote_addr;
		wqe->rdma.compare_add = wr->wr.atomic.compare_add;
		wqe->rdma.swap = wr->wr.atomic.swap;
		wqe->rdma.rkey = wr_is_atomic(wqe->opcode) ? wr->wr.atomic.rkey : wr->wr.rdma.rkey;
	}
}

static uint32_t rxe_take_from_rq(struct rxe_queue *rq, uint32_t max_sge, struct recv_wqe *wqe)
{
	uint32_t count = rxe_queue_count(rq), consumer = rxe_queue_consumer(rq);
	const struct rxe_recv_wqe *slot = rxe_queue_slot(rq, consumer);

	if (!count)
		return 0;
	wqe->wr_id = slot->wr_id;
	rxe_read_sges(&slot->dma, max_sge, &wqe->sg_list);
	rxe_queue_set_consumer(rq, consumer + 1);
	return count;
}

static bool rxe_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	return rxe_take_from_rq(&to_rxe(qp)->rq, qp->cap.max_recv_sge, wqe);
}

static uint32_t rxe_reset_qp(struct qp *qp)
{
	struct rxe_qp *rxe = to_rxe(qp);

	if (rxe->rq.block)
		rxe_queue_set_consumer(&rxe->rq, rxe_queue_producer(&rxe->rq));
	return rxe_sq_tail(qp);
}

static int rxe_create_srq(struct srq *srq, struct udata *udata)
{
	int error = rxe_create_rq(&to_rxe(srq)->queue, &srq->object, &srq->max_wr, srq->max_sge);
	struct rxe_create_srq_resp response = { .mi = rxe_queue_mminfo(&to_rxe(srq)->queue),
						.srq_num = srq->object.handle };

	if (!error)
		udata_write(udata, &response, sizeof(response));
	return error;
}

/* The command has no response, so the provider says where it wants the new mapping. */
static int rxe_resize_srq(struct srq *srq, uint32_t max_wr, struct udata *udata)
{
	struct rxe_queue *queue = &to_rxe(srq)->queue;
	struct rxe_modify_srq_cmd command;
	struct mminfo mapping;
	int error;

	udata_read(udata, &command, sizeof(command));
	error = command.mmap_info_addr ? rxe_queue_resize(queue, rxe_arena(&srq->object), max_wr) :
					 EINVAL;
	if (error)
		return error;
	srq->max_wr = max_wr;
	rxe_queue_limit(queue, max_wr);
	mapping = rxe_queue_mminfo(queue);
	memcpy(u64_to_ptr(command.mmap_info_addr), &mapping, sizeof(mapping));
	return 0;
}

static void rxe_destroy_srq(struct srq *srq)
{
	arena_free(rxe_arena(&srq->object), to_rxe(srq)->queue.block);
}

static uint32_t rxe_take_srq_wqe(struct srq *srq, struct recv_wqe *wqe)
{
	return rxe_take_from_rq(&to_rxe(srq)->queue, srq->max_sge, wqe);
}

const struct nic vshim_rxe_nic = {
	.card = &vshim_rxe_card,
	.has_extended_queues = true,
	.context_size = sizeof(struct context),
	.cq_size = sizeof(struct rxe_cq),
	.qp_size = sizeof(struct rxe_qp),
	.srq_size = sizeof(struct rxe_srq),
	.create_ah = rxe_create_ah,
	.create_cq = rxe_create_cq,
	.resize_cq = rxe_resize_cq,
	.destroy_cq = rxe_destroy_cq,
	.post_cqe = rxe_post_cqe,
	.count_cqes = rxe_count_cqes,
	.unpolled_cqes = rxe_unpolled_cqes,
	.keeps_stale_cqes = true,
	.create_qp = rxe_create_qp,
	.destroy_qp = rxe_destroy_qp,
	.reset_qp = rxe_reset_qp,
	.sq_tail = rxe_sq_tail,
	.read_send_wqe = rxe_read_send_wqe,
	.free_sq_slots = rxe_free_sq_slots,
	.take_recv_wqe = rxe_take_recv_wqe,
	.create_srq = rxe_create_srq,
	.resize_srq = rxe_resize_srq,
	.destroy_srq = rxe_destroy_srq,
	.take_srq_wqe = rxe_take_srq_wqe,
};
