/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The finding unacked-event. After a destroy command, the library waits until the program has acknowledged
 * as many events as the response counts. The object is freed as soon as that wait ends, so the only safe
 * place to watch the count is the destroying thread, before write() returns. Neither function needs a lock.
 */
#ifndef SOFT_UAPI_TEARDOWN_H
#define SOFT_UAPI_TEARDOWN_H

#include "uapi/acks.h"
#include "uapi/file.h"

struct teardown {
	enum acked_type type;
	uint32_t handle, number; /* the second is what a report shows */
	void *object; /* the user handle; NULL unless the command is a destroy */
	const void *response;
	const struct stack *origin;
};

/* Before any command. */
INTERNAL struct teardown teardown_of(struct uapi *uapi, const struct file *file, const void *data,
				     size_t size);

/* After one that has succeeded. */
INTERNAL void teardown_await_acks(struct uapi *uapi, const struct teardown *teardown,
				  ack_counter *count_acks);

#endif
