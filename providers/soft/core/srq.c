// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/srq.h"

static int srq_check_attr(const struct node *node, uint32_t max_wr, uint32_t max_sge,
			  uint32_t limit)
{
	const struct card *card = node->nic->card;

	if (!card->max_srq_wr)
		return refuse(node, EOPNOTSUPP, "SRQ: the card has none");
	if ((max_wr || card->takes_empty_srq) && max_wr <= card->max_srq_wr &&
	    max_sge <= card->max_srq_sge && limit <= max_wr)
		return 0;
	return refuse(node, EINVAL,
		      "SRQ: it may have from 1 to %u WRs of up to %u SGEs, and no higher limit",
		      card->max_srq_wr, card->max_srq_sge);
}

int srq_new(struct object *pd, uint32_t max_wr, uint32_t max_sge, struct srq **srq)
{
	const struct node *node = object_node(pd);
	int error = srq_check_attr(node, max_wr, max_sge, 0);

	if (error)
		return error;
	*srq = object_create(OBJECT_SRQ, node->nic->srq_size, pd->context, pd);
	if (!*srq)
		return ENOMEM;
	vshim_spin_init(&(*srq)->sharing.lock, PTHREAD_PROCESS_PRIVATE);
	(*srq)->max_wr = max_wr;
	(*srq)->max_sge = max(max_sge, 1);
	(*srq)->number = (*srq)->object.handle;
	return 0;
}

int srq_create(struct object *pd, uint32_t max_wr, uint32_t max_sge, struct udata *udata,
	       struct srq **srq)
{
	int error = srq_new(pd, max_wr, max_sge, srq);

	if (error)
		return error;
	error = object_node(pd)->nic->create_srq(*srq, udata);
	if (error)
		srq_destroy(*srq);
	return error;
}

int srq_modify(struct srq *srq, const uint32_t *max_wr, const uint32_t *limit, struct udata *udata)
{
	const struct node *node = object_node(&srq->object);
	int error = srq_check_attr(node, max_wr ? *max_wr : srq->max_wr, 0, limit ? *limit : 0);

	if (!error && limit && *limit > srq->max_wr)
		return refuse(node, EINVAL, "SRQ: its limit can't pass the %u WRs that it has now",
			      srq->max_wr);
	if (!error && max_wr && *max_wr < srq->limit)
		return refuse(node, EINVAL, "SRQ: it can't shrink below its limit of %u",
			      srq->limit);
	if (!error && max_wr)
		error = node->nic->resize_srq ?
				node->nic->resize_srq(srq, *max_wr, udata) :
				refuse(node, EINVAL, "SRQ: the card can't resize one");
	if (!error && limit)
		srq->limit = *limit;
	return error;
}

uint32_t srq_destroy(struct srq *srq)
{
	const struct nic *nic = object_node(&srq->object)->nic;

	if (nic->destroy_srq)
		nic->destroy_srq(srq);
	vshim_spin_destroy(&srq->sharing.lock);
	return object_destroy(&srq->object);
}

bool srq_take_wqe(struct srq *srq, struct recv_wqe *wqe)
{
	uint32_t count;

	sharing_lock(&srq->sharing);
	count = object_node(&srq->object)->nic->take_srq_wqe(srq, wqe);
	if (count && count <= srq->limit) {
		srq->limit = 0;
		object_raise(&srq->object, IB_EVENT_SRQ_LIMIT_REACHED);
	}
	sharing_unlock(&srq->sharing);
	return count;
}
