// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/cq.h"

#include "core/stats.h"

/* A longer list would cost more memory than it is worth: the slots of further WQEs are freed as they complete. */
enum { MAX_UNPOLLED = 1 << 16 };

static struct unpolled_send *cq_unpolled_at(const struct cq *cq, uint32_t nth)
{
	uint32_t at = cq->unpolled.first + nth;

	return &cq->unpolled.ring[at < cq->unpolled.size ? at : at - cq->unpolled.size];
}

/* Makes room to list that many CQEs, so that the data path need not allocate. */
static int cq_reserve_unpolled(struct cq *cq, uint32_t cqe)
{
	uint32_t size = min(cqe + 1, (uint32_t)MAX_UNPOLLED);
	struct unpolled_send *ring;

	if (size <= cq->unpolled.size)
		return 0;
	ring = malloc(size * sizeof(*ring));
	if (!ring)
		return ENOMEM;
	for (uint32_t i = 0; i < cq->unpolled.count; i++)
		ring[i] = *cq_unpolled_at(cq, i);
	free(cq->unpolled.ring);
	cq->unpolled.ring = ring;
	cq->unpolled.size = size;
	cq->unpolled.first = 0;
	return 0;
}

static int cq_check_size(const struct node *node, uint32_t cqe, uint32_t ring)
{
	if (cqe && cqe <= max(node->nic->card->max_cqe, ring))
		return 0;
	return refuse(node, EINVAL, "CQ: it may have from 1 to %u CQEs", node->nic->card->max_cqe);
}

int cq_create(struct context *context, uint32_t cqe, struct event_queue *channel,
	      struct udata *udata, struct cq **cq)
{
	struct observer *observer = context->node->observer;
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
	if (!error)
		error = cq_reserve_unpolled(*cq, (*cq)->cqe);
	if (error)
		cq_destroy(*cq, &(uint32_t){ 0 });
	else if (observer->cq_is_made)
		observer->cq_is_made(observer);
	return error;
}

int cq_resize(struct cq *cq, uint32_t cqe, struct udata *udata)
{
	const struct node *node = object_node(&cq->object);

	if (!node->nic->resize_cq)
		return refuse(node, EOPNOTSUPP, "CQ: the card can't resize one");
	if (node->nic->rings_in_memory)
		cq_poll_arming(cq);
	if (cq_check_size(node, cqe, 0))
		return EINVAL;
	return cq_reserve_unpolled(cq, cqe) ? ENOMEM : node->nic->resize_cq(cq, cqe, udata);
}

uint32_t cq_destroy(struct cq *cq, uint32_t *comp_events)
{
	const struct nic *nic = object_node(&cq->object)->nic;

	event_queue_move(cq->channel, &cq->channel_events, NULL);
	*comp_events = cq->channel_events.delivered;
	event_queue_release(cq->channel);
	if (nic->destroy_cq)
		nic->destroy_cq(cq);
	free(cq->unpolled.ring);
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
	cq->events_raised++;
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

static SLOW_PATH void cq_overrun(struct cq *cq, const struct cqe *cqe)
{
	narrate(object_node(&cq->object), "QP %#x: its CQ of %u CQEs overruns", cqe->qp_num,
		cq->cqe);
	misuse(&cq->object, FINDING_CQ_OVERRUN, NULL,
	       "CQ %u is full with %u CQEs, and loses a %s completion of QP %#x", cq->object.handle,
	       cq->cqe, cqe->is_send ? "send" : "receive", cqe->qp_num);
	cq->has_overrun = true;
	object_raise(&cq->object, IB_EVENT_CQ_ERR);
}

static void cq_post_locked(struct cq *cq, struct engine *engine, const struct cqe *cqe)
{
	const struct node *node = engine->node;

	happens_before(u64_to_ptr(cq->object.user_handle));
	if (!node->nic->post_cqe(cq, cqe)) {
		count_one(engine_counters(engine, cq->object.context->device), COUNT_CQ_OVERRUNS);
		cq_overrun(cq, cqe);
		return;
	}
	if (cq_event_is_due(cq, node->nic, cqe))
		cq_raise_event(cq);
	if (node->observer->cqe_is_posted)
		node->observer->cqe_is_posted(node->observer, cq, engine, cqe);
}

bool cq_post_listed(struct cq *cq, struct engine *engine, const struct cqe *cqe,
		    const struct unpolled_send *send)
{
	bool is_listed;

	sharing_lock(&cq->sharing);
	if (!cqe->is_send)
		cq->receive_epoch = news_epoch(&engine->node->news);
	if (!cq->has_overrun)
		cq_post_locked(cq, engine, cqe);
	is_listed = send && !cq->has_overrun && cq->unpolled.count < cq->unpolled.size;
	if (is_listed)
		*cq_unpolled_at(cq, cq->unpolled.count++) = *send;
	sharing_unlock(&cq->sharing);
	STORE(engine->polling.empty_polls, 0, RELAXED);
	STORE(engine->cqes, engine->cqes + 1, RELAXED);
	return is_listed;
}

void cq_post(struct cq *cq, struct engine *engine, const struct cqe *cqe)
{
	cq_post_listed(cq, engine, cqe, NULL);
}

void cq_unlist_qp(struct cq *cq, const struct qp *qp)
{
	uint32_t kept = 0;

	sharing_lock(&cq->sharing);
	for (uint32_t i = 0; i < cq->unpolled.count; i++)
		if (cq_unpolled_at(cq, i)->qp != qp)
			*cq_unpolled_at(cq, kept++) = *cq_unpolled_at(cq, i);
	cq->unpolled.count = kept;
	sharing_unlock(&cq->sharing);
}

/* An empty list starts again at its first entry, so most of a long one is never touched. */
const struct unpolled_send *cq_take_unpolled(struct cq *cq)
{
	const struct unpolled_send *oldest = cq_unpolled_at(cq, 0);

	if (!cq->unpolled.count)
		return NULL;
	if (!--cq->unpolled.count || ++cq->unpolled.first == cq->unpolled.size)
		cq->unpolled.first = 0;
	return oldest;
}
