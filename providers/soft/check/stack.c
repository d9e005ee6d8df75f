// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/stack.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct kept_stack {
	struct kept_stack *next;
	struct stack stack;
};

#if HAVE_UNWIND
#include <sys/auxv.h>
#include <unwind.h>

enum { MAIN_STACK_REACH = 8 << 20, THREAD_STACK_REACH = 1 << 20 };

/*
 * A coroutine's outermost return address may be any value, and the unwinder would read there. The kernel
 * puts AT_RANDOM's bytes above the main thread's stack, and libc puts a pthread above any other's.
 */
static bool is_on_own_stack(void)
{
	uintptr_t here = (uintptr_t)__builtin_frame_address(0);

	return (uintptr_t)pthread_self() - here < THREAD_STACK_REACH ||
	       getauxval(AT_RANDOM) - here < MAIN_STACK_REACH;
}

/* The unwinder aborts if the code that calls it has no tables. */
static SLOW_PATH bool caller_has_unwind_tables(void)
{
	return _Unwind_FindEnclosingFunction(__builtin_return_address(0));
}

static _Unwind_Reason_Code stack_add_call(struct _Unwind_Context *frame, void *argument)
{
	struct stack *stack = argument;

	if (!_Unwind_GetIP(frame) || stack->count == MAX_CALLS)
		return _URC_END_OF_STACK;
	stack->calls[stack->count++] = u64_to_ptr(_Unwind_GetIP(frame));
	return _URC_NO_REASON;
}

SLOW_PATH void stack_capture(struct stack *stack)
{
	int cause = errno;

	stack->count = 0;
	if (is_on_own_stack() && caller_has_unwind_tables())
		_Unwind_Backtrace(stack_add_call, stack);
	errno = cause;
}
#else
void stack_capture(struct stack *stack)
{
	stack->count = 0;
}
#endif

uint32_t stack_hash(const struct stack *stack)
{
	uint32_t hash = 0;

	for (size_t i = 0; stack && i < stack->count; i++)
		hash = (hash ^ (uint32_t)(uintptr_t)stack->calls[i]) * UINT32_C(0x9e3779b1);
	return hash;
}

static bool stacks_are_equal(const struct stack *one, const struct stack *other)
{
	return one->count == other->count &&
	       !memcmp(one->calls, other->calls, one->count * sizeof(*one->calls));
}

const struct stack *stack_keep(struct stack_depot *depot)
{
	struct kept_stack **bucket, *kept;
	struct stack stack = { 0 };

	stack_capture(&stack);
	if (!stack.count)
		return NULL;
	bucket = &depot->buckets[stack_hash(&stack) % ARRAY_SIZE(depot->buckets)];
	pthread_mutex_lock(&depot->lock);
	for (kept = *bucket; kept && !stacks_are_equal(&kept->stack, &stack);)
		kept = kept->next;
	if (!kept && (kept = malloc(sizeof(*kept)))) {
		*kept = (struct kept_stack){ *bucket, stack };
		*bucket = kept;
	}
	pthread_mutex_unlock(&depot->lock);
	return kept ? &kept->stack : NULL;
}
