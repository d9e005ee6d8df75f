/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The events that the core declares to check/. A NULL function is not called. */
#ifndef SOFT_CORE_OBSERVER_H
#define SOFT_CORE_OBSERVER_H

#include <stdarg.h>

#include "core/finding.h"
#include "core/wqe.h"
#include "fabric/packet.h"

struct object;
struct qp;

/* What is to befall a WQE. All zeros lets it go on. */
struct injection {
	enum ib_wc_status status;
	uint32_t delay_ms;
};

struct observer {
	/* Why a verb fails, a packet is dropped or a state changes, in words. */
	__attribute__((format(printf, 1, 0))) void (*explain)(const char *format,
							      va_list arguments);

	/* See misuse(). */
	__attribute__((format(printf, 5, 0))) void (*finds)(struct observer *observer,
							    const struct object *object,
							    enum finding finding,
							    const void *culprit, const char *format,
							    va_list arguments);

	/* Once for each send WQE, before anything of it is sent. */
	struct injection (*wqe_starts)(struct observer *observer, struct qp *qp);

	/* For each send WQE, signalled or not; each receive; and each request that needs no receive. */
	void (*send_completes)(const struct send_wqe *wqe, const struct cqe *cqe);
	void (*recv_completes)(const struct cqe *cqe);
	void (*request_executes)(const struct packet *request);

	/* Returns whether a connect request is to be rejected unsent. */
	bool (*connect_starts)(struct observer *observer);

	/* Before a QP's queues are read; and before and after a command, with the node locked. */
	void (*reads_queues)(struct observer *observer, const struct qp *qp);
	void (*takes_command)(struct observer *observer);

	/* Is called in place of dma_write_entry(), for a CQE. */
	void (*writes_cqe)(struct observer *observer, uint8_t *slot, const uint8_t *cqe,
			   size_t size, size_t owner);

	/* When a message first goes between two QPs. Several threads may each call it once. */
	void (*traffic_starts)(struct observer *observer);
};

#endif
