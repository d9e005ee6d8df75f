/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_CORE_CQ_H
#define SOFT_CORE_CQ_H

#include "core/object.h"
#include "core/sharing.h"
#include "memory/dma.h"

enum cq_notify { CQ_NOT_ARMED, CQ_SOLICITED, CQ_NEXT_COMPLETION };

struct cq {
	struct object object;
	struct sharing sharing;
	uint32_t cqe; /* how many it holds */
	enum cq_notify notify;
	bool has_timestamps, ignores_overrun, has_overrun;
	struct event_queue *channel; /* or NULL */
	struct event_source channel_events;
};

INTERNAL int cq_create(struct context *context, uint32_t cqe, struct event_queue *channel,
		       struct udata *udata, struct cq **cq);
INTERNAL int cq_resize(struct cq *cq, uint32_t cqe, struct udata *udata);

/* As object_destroy(). *comp_events is how many completion events the program has read. */
INTERNAL uint32_t cq_destroy(struct cq *cq, uint32_t *comp_events);

/* For each work queue that completes on the CQ. */
INTERNAL void cq_attach(struct cq *cq, const struct engine *engine);
INTERNAL void cq_detach(struct cq *cq);

/* With the lock of one of the CQ's engines; or of any, if it has none. */
INTERNAL void cq_arm(struct cq *cq, bool solicited_only);
INTERNAL void cq_poll_arming(struct cq *cq); /* of a polled NIC */
INTERNAL void cq_post(struct cq *cq, struct engine *engine, const struct cqe *cqe);

/* For a model whose card writes CQEs by DMA. owner is the offset of the byte that makes one valid. */
static inline void dma_publish(const struct cq *cq, void *slot, const void *cqe, size_t size,
			       size_t owner)
{
	struct observer *observer = object_node(&cq->object)->observer;

	if (observer->writes_cqe)
		observer->writes_cqe(observer, slot, cqe, size, owner);
	else
		dma_write_entry(slot, cqe, size, owner);
}

#endif
