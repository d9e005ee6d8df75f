// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The driver sees each WR before the post returns, so it refuses much that a card would complete in error. */
#include "nic/hfi1/sq.h"

static size_t hfi1_wqe_size(uint32_t sges)
{
	return offsetof(struct send_wqe, sg_list.sges) + sges * sizeof(struct sge);
}

static struct send_wqe *hfi1_sq_slot(const struct hfi1_sq *sq, uint32_t index)
{
	return (void *)(sq->start + (size_t)index * sq->slot_size);
}

int hfi1_create_sq(struct qp *qp)
{
	struct hfi1_sq *sq = &to_hfi1(qp)->sq;

	sq->slots = qp->cap.max_send_wr + 1;
	sq->slot_size = (uint32_t)hfi1_wqe_size(qp->cap.max_send_sge);
	sq->start = calloc(sq->slots, sq->slot_size);
	return sq->start ? 0 : ENOMEM;
}

void hfi1_destroy_sq(struct qp *qp)
{
	free(to_hfi1(qp)->sq.start);
}

/* Returns what is wrong with the WR, or NULL. */
static const char *hfi1_wr_defect(const struct qp *qp, const struct send_wqe *wqe,
				  const struct ah *ah)
{
	const struct sg_list *list = &wqe->sg_list;

	if (list->count > qp->cap.max_send_sge)
		return "num_sge is above max_send_sge";
	if (!qp_type_has(qp->type, wqe->opcode) || wqe->opcode == IB_WR_SEND_WITH_INV)
		return "opcode is none that the QP has";
	if (wr_is_atomic(wqe->opcode) && (!list->count || list->sges->length < IB_ATOMIC_BYTES ||
					  list->sges->addr % IB_ATOMIC_BYTES))
		return "sg_list does not start with 8 aligned bytes";
	if (wr_is_rd_atomic(wqe->opcode) && !qp->attr.max_rd_atomic)
		return "max_rd_atomic is 0";
	if (ah && ah->object.pd != qp->object.pd)
		return "ah is of another PD";
	if (wqe->length > (ah ? mtu_bytes(IB_MTU_4096) : MAX_MESSAGE))
		return "length is more than a message may have";
	return NULL;
}

/* IBV_SEND_INLINE means nothing to the driver, so the SGEs of such a WR need their lkeys too. */
int hfi1_post_send(struct qp *qp, const struct send_wqe *wqe)
{
	struct hfi1_sq *sq = &to_hfi1(qp)->sq;
	const struct ah *ah = qp->type == IB_QPT_UD ? object_find(qp->object.context, OBJECT_AH,
								  wqe->ud.ah_handle) :
						      NULL;
	const char *defect = hfi1_wr_defect(qp, wqe, ah);
	uint32_t next = sq->tail + 1 < sq->slots ? sq->tail + 1 : 0;
	struct accessor who = sq_accessor(qp, wqe);
	struct send_wqe *slot = hfi1_sq_slot(sq, sq->tail);

	if (defect)
		return refuse(qp_node(qp), EINVAL, "QP %#x: can't take a %s: %s", qp->qpn,
			      who.operation, defect);
	if (next == qp->polled.index)
		return refuse(qp_node(qp), ENOMEM, "QP %#x: its SQ is full", qp->qpn);
	if (sg_check(&who, &wqe->sg_list, wqe->length))
		return EINVAL;
	memcpy(slot, wqe, hfi1_wqe_size(wqe->sg_list.count));
	slot->next = next;
	slot->flags &= ~(uint32_t)IB_SEND_INLINE;

	/* The WQE keeps the address, so the program may destroy the AH at once. */
	if (ah) {
		slot->ud.ah_handle = 0;
		slot->ud.ah_attr = ah->av.attr;
	}
	sq->tail = next;
	return 0;
}

uint32_t hfi1_sq_tail(const struct qp *qp)
{
	return to_hfi1(qp)->sq.tail;
}

void hfi1_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	const struct send_wqe *slot = hfi1_sq_slot(&to_hfi1(qp)->sq, index);

	memcpy(wqe, slot, hfi1_wqe_size(slot->sg_list.count));
}
