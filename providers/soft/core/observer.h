/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The events that the core declares to check/. A NULL function is not called. */
#ifndef SOFT_CORE_OBSERVER_H
#define SOFT_CORE_OBSERVER_H

#include <stdarg.h>

#include "core/finding.h"
#include "core/wqe.h"
#include "fabric/packet.h"

struct accessor;
struct cq;
struct engine;
struct injector;
struct object;
struct qp;
struct stack;

enum role { AS_REQUESTER, AS_RESPONDER };

enum fallible_verb { VERB_REG_MR, VERB_CREATE_QP, VERB_MODIFY_QP, FALLIBLE_VERBS };

/* How often a WQE's first packet and its first response are lost, and how late that packet is. */
struct wqe_mishaps {
	uint32_t lost_requests, lost_responses, late_ms;
};

/* What is to befall a WQE. All zeros lets it go on. */
struct injection {
	enum ib_wc_status status;
	uint32_t delay_ms;
	struct wqe_mishaps mishaps;
};

struct observer {
	/* See explain() and narrate(). */
	__attribute__((format(printf, 2, 0))) void (*explain)(struct observer *observer,
							      const char *format,
							      va_list arguments);
	__attribute__((format(printf, 1, 0))) void (*narrate)(const char *format,
							      va_list arguments);

	/* See misuse(). */
	__attribute__((format(printf, 5, 0))) void (*finds)(struct observer *observer,
							    const struct object *object,
							    enum finding finding,
							    const void *culprit, const char *format,
							    va_list arguments);

	/* The stack of the verb that is running, for whatever that verb makes; or NULL. */
	const struct stack *(*origin)(struct observer *observer);

	/* With the node locked: for a new CQ, once a QP has its CQs, and before any object is freed. */
	void (*cq_is_made)(struct observer *observer);
	void (*qp_is_made)(struct observer *observer, const struct qp *qp);
	void (*object_ends)(struct observer *observer, const struct object *object);

	/* For each CQE that its CQ has taken, after any event that the CQE raises. */
	void (*cqe_is_posted)(struct observer *observer, struct cq *cq, struct engine *engine,
			      const struct cqe *cqe);

	/* For an SGE whose lkey is no MR's. */
	void (*lkey_is_unknown)(struct observer *observer, const struct accessor *who,
				uint32_t lkey, uint64_t address);

	/* What the next four are given. */
	struct injector *injector;

	/* Once for each send WQE, before anything of it is sent. */
	struct injection (*wqe_starts)(struct injector *injector, struct qp *qp,
				       const struct send_wqe *wqe);

	/* Returns whether a connect request is to be rejected unsent. */
	bool (*connect_starts)(struct injector *injector);

	/* Returns how often a CM message is to be lost. */
	uint32_t (*cm_message_starts)(struct injector *injector);

	/* With the node locked. Returns the errno with which the verb is to fail, or 0. */
	int (*verb_starts)(struct injector *injector, enum fallible_verb verb);

	/* For each send WQE, signalled or not; each receive; and each request that needs no receive. */
	void (*send_completes)(const struct send_wqe *wqe, const struct cqe *cqe);
	void (*recv_completes)(const struct cqe *cqe);
	void (*request_executes)(const struct packet *request);

	/* For a CM message whose private data the program will get with zeros after it. */
	void (*pads_private_data)(struct observer *observer);

	/* Before a QP's queues are read; and before and after a command, with the node locked. */
	void (*reads_queues)(struct observer *observer, const struct qp *qp);
	void (*takes_command)(struct observer *observer);

	/* Is called in place of dma_write_entry(), for a CQE. */
	void (*writes_cqe)(struct observer *observer, uint8_t *slot, const uint8_t *cqe,
			   size_t size, size_t owner);

	/* As payload goes between two QPs. Returns whether it need be called no more. */
	bool (*payload_moves)(struct observer *observer, enum role role, uint32_t bytes);
};

#endif
