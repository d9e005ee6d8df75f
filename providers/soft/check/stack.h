/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Call stacks, from the compiler's own unwinder. A stack ends where its code has no unwind tables. */
#ifndef SOFT_CHECK_STACK_H
#define SOFT_CHECK_STACK_H

#include <pthread.h>

#include "base/util.h"

enum { MAX_CALLS = 32 };

struct stack {
	size_t count;
	const void *calls[MAX_CALLS]; /* return addresses, innermost first */
};

/* Keeps one copy of each stack, however many objects were made there. Starts as zeros. */
struct stack_depot {
	pthread_mutex_t lock;
	struct kept_stack *buckets[251];
};

/* The calling thread's. It is empty on a coroutine's or a signal handler's own stack. */
INTERNAL void stack_capture(struct stack *stack);

/* The same, kept for ever; or NULL. It may call malloc(). */
INTERNAL const struct stack *stack_keep(struct stack_depot *depot);

/* Accepts NULL. */
INTERNAL uint32_t stack_hash(const struct stack *stack);

#endif
