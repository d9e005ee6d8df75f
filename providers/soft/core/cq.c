// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/cq.h"

static int cq_check_size(const struct node *node, uint32_t cqe, uint32_t ring)
{
	if (cqe && cqe <= max(node->nic->card->max_cqe, ring))
		return 0;
	return refuse(node, EINVAL, "CQ: it may have from 1 to %u CQEs", node->nic->card->max_cqe);
}

int cq_create(struct context *context, uint32_t cqe, struct event_queue *channel,
	      struct udata *udata, struct cq **cq)
{
	const struct nic *nic = context->node->nic;
	int error = cq_check_size(context->node, cqe, nic->card->max_cq_ring);

	if (error)
		return error;
	*cq = object_create(OBJECT_CQ, nic->cq_size, context, NULL);
	if (!*cq)
		return ENOMEM;
	vshim_spin_init(&(*cq)->sharing.lock, PTHREAD_PROCESS_PRIVATE);
	(*cq)->channel = event_queue_hold(channel);
	error = nic->create_cq(*cq, cqe, udata);
	if (error)
		cq_destroy(*cq, &(uint32_t){ 0 });
	return error;
}

int cq_resize(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	const struct node *node = object_node(&cq->object);

	if (!node->nic->resize_cq)
		return refuse(node, EOPNOTSUPP, "CQ: the card can't resize one");
	if (node->nic->rings_in_memory)
		cq_poll_arming(cq);
	return cq_check_size(node, cqe, 0) ? EINVAL : node->nic->resize_cq(cq, cqe, udata);
}

uint32_t cq_destroy(struct cq *cq, uint32_t *comp_events)
{
	const struct nic *nic = object_node(&cq->object)->nic;

	event_queue_move(cq->channel, &cq->channel_events, NULL);
	*comp_events = cq->channel_events.delivered;
	event_queue_release(cq->channel);
	if (nic->destroy_cq)
		nic->destroy_cq(cq);
	vshim_spin_destroy(&cq->sharing.lock);
	return object_destroy(&cq->object);
}

static void cq_set_engines(struct cq *cq, uint32_t engines)
{
	cq->sharing.engines = engines;
	STORE(object_node(&cq->object)->cq_engines[cq->object.handle], (uint16_t)engines, RELEASE);
}

void cq_attach(struct cq *cq, const struct engine *engine)
{
	cq->object.users++;
	cq_set_engines(cq, cq->sharing.engines | 1U << engine->endpoint.index);
}

void cq_detach(struct cq *cq)
{
	if (!--cq->object.users)
		cq_set_engines(cq, 0);
}

void cq_arm(struct cq *cq, bool solicited_only)
{
	sharing_lock(&cq->sharing);
	cq->notify = max(cq->notify, solicited_only ? CQ_SOLICITED : CQ_NEXT_COMPLETION);
	sharing_unlock(&cq->sharing);
}

static void cq_raise_event(struct cq *cq)
{
	cq->notify = CQ_NOT_ARMED;
	event_queue_post(cq->channel, &cq->channel_events,
			 &(struct verbs_event){ .element = cq->object.user_handle });
}

void cq_poll_arming(struct cq *cq)
{
	sharing_lock(&cq->sharing);
	if (object_node(&cq->object)->nic->take_cq_event(cq))
		cq_raise_event(cq);
	sharing_unlock(&cq->sharing);
}

static bool cq_event_is_due(struct cq *cq, const struct nic *nic, const struct cqe *cqe)
{
	if (nic->take_cq_event)
		return nic->take_cq_event(cq);
	return cq->notify == CQ_NEXT_COMPLETION ||
	       (cq->notify && (cqe->is_solicited || cqe->status));
}

static void cq_post_locked(struct cq *cq, const struct node *node, const struct cqe *cqe)
{
	happens_before(u64_to_ptr(cq->object.user_handle));
	if (!node->nic->post_cqe(cq, cqe)) {
		explain(node, "QP %#x: its CQ of %u CQEs overruns", cqe->qp_num, cq->cqe);
		cq->has_overrun = true;
		object_raise(&cq->object, IB_EVENT_CQ_ERR);
	} else if (cq_event_is_due(cq, node->nic, cqe)) {
		cq_raise_event(cq);
	}
}

void cq_post(struct cq *cq, struct engine *engine, const struct cqe *cqe)
{
	sharing_lock(&cq->sharing);
	if (!cq->has_overrun)
		cq_post_locked(cq, engine->node, cqe);
	sharing_unlock(&cq->sharing);
	STORE(engine->polling.empty_polls, 0, RELAXED);
	STORE(engine->cqes, engine->cqes + 1, RELAXED);
}
