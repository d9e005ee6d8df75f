/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_CORE_CQ_H
#define SOFT_CORE_CQ_H

#include "core/cq_watch.h"
#include "core/object.h"
#include "core/sharing.h"
#include "memory/dma.h"

enum cq_notify { CQ_NOT_ARMED, CQ_SOLICITED, CQ_NEXT_COMPLETION };

/* How far an SQ had got at one of its CQEs. */
struct sq_mark {
	uint32_t index; /* after the CQE's WQE */
	uint32_t wqes, rd_atomics; /* that had completed */
};

/* A successful send CQE that the program has yet to poll: see core/polls.h. */
struct unpolled_send {
	struct qp *qp;
	struct sq_mark mark;
};

struct cq {
	struct object object;
	struct sharing sharing;
	uint32_t cqe; /* how many it holds */
	enum cq_notify notify;
	bool has_timestamps, ignores_overrun, has_overrun;
	bool is_wrapped, has_been_polled; /* the verbs that poll it tell the core; and one has */
	bool takes_datagrams; /* it is, or was, a UD QP's receive CQ */
	uint32_t receive_epoch; /* of its newest receive CQE: see core/news.h */
	struct {
		struct unpolled_send *ring;
		uint32_t size, first, count;
	} unpolled;
	struct event_queue *channel; /* or NULL */
	struct event_source channel_events;
	uint32_t events_raised;
	struct cq_watch watch;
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

/* As cq_post(), and lists the CQE as unpolled. Returns false if it could not list it. */
INTERNAL bool cq_post_listed(struct cq *cq, struct engine *engine, const struct cqe *cqe,
			     const struct unpolled_send *send);
INTERNAL void cq_unlist_qp(struct cq *cq, const struct qp *qp);

/* With the locks of all the CQ's engines. Returns the oldest, which lasts while they are held; or NULL. */
INTERNAL const struct unpolled_send *cq_take_unpolled(struct cq *cq);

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
