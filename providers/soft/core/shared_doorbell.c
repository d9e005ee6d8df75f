// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/shared_doorbell.h"

#include "core/progress.h"
#include "core/qp.h"

bool holds_shared_doorbell(const struct node *node)
{
	for (size_t i = 0; i < ARRAY_SIZE(node->shared_doorbells); i++)
		if (LOAD(node->shared_doorbells[i].holder, RELAXED) == (uintptr_t)pthread_self())
			return true;
	return false;
}

/* A thread that polls would otherwise take the lock back before a thread that posts has woken. */
bool shared_doorbell_lock(struct node *node, struct shared_doorbell *doorbell, bool is_poll)
{
	if (!lock_try(&doorbell->lock)) {
		if (holds_shared_doorbell(node))
			return false;
		if (is_poll)
			lock_acquire_last(&doorbell->lock);
		else
			lock_acquire(&doorbell->lock);
	}
	STORE(doorbell->holder, (uintptr_t)pthread_self(), RELAXED);
	return true;
}

static void read_qp_doorbell(struct node *node, uint32_t qpn)
{
	struct engine *engine = &node->engines[qpn_engine(qpn)];
	struct qp *qp;

	lock_acquire(&engine->lock);
	qp = qp_find(engine, qpn);
	if (qp)
		qp->nic->read_doorbell(&qp->object, 0);
	lock_release(&engine->lock);
}

static struct sharing *sharing_of(struct object *queue)
{
	return queue->type == OBJECT_CQ ? &((struct cq *)queue)->sharing :
					  &((struct srq *)queue)->sharing;
}

/* Locks an engine of the CQ or SRQ. Which those are may change until some engine is locked. */
static struct engine *lock_engine_of(struct node *node, enum object_type type, uint32_t handle,
				     struct object **queue)
{
	uint32_t engines = type == OBJECT_CQ ? engines_of_cq(node, handle) : 1;

	for (;;) {
		uint32_t index = (uint32_t)__builtin_ctz(engines);
		struct engine *engine = &node->engines[index];

		lock_acquire(&engine->lock);
		*queue = table_get(&node->tables[type], handle);
		engines = *queue ? sharing_of(*queue)->engines : 0;
		if (!engines || engines & 1U << index)
			return engine;
		lock_release(&engine->lock);
	}
}

static bool read_shared_queue_doorbell(struct node *node, enum object_type type, uint32_t handle,
				       uint32_t posted)
{
	struct object *queue;
	struct engine *engine = lock_engine_of(node, type, handle, &queue);
	bool has_armed = false;

	if (queue) {
		sharing_lock(sharing_of(queue));
		has_armed = node->nic->read_doorbell(queue, posted);
		sharing_unlock(sharing_of(queue));
	}
	if (has_armed)
		cq_poll_arming((struct cq *)queue);
	lock_release(&engine->lock);
	return has_armed;
}

bool shared_doorbell_unlock(struct node *node, struct shared_doorbell *doorbell,
			    enum object_type type, uint32_t handle, uint32_t posted)
{
	bool has_armed = false;

	if (type == OBJECT_QP)
		read_qp_doorbell(node, handle);
	else
		has_armed = read_shared_queue_doorbell(node, type, handle, posted);
	STORE(doorbell->holder, 0, RELAXED);
	lock_release(&doorbell->lock);
	return has_armed;
}
