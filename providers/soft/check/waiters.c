// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/waiters.h"

#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"

/* A stack takes microseconds, so a thread that waits often gets one each millisecond, after a first burst. */
enum { STACK_PRICE_MS = 1, STACK_BURST = 64 };

/* A record's holder may be the thread that a signal handler has interrupted, so nobody waits long for one. */
enum { HOLD_TRIES = 16 };

static bool waiter_try_hold(struct waiter *waiter)
{
	allow_races(waiter, sizeof(*waiter));
	return !__atomic_exchange_n(&waiter->is_busy, 1, __ATOMIC_ACQUIRE);
}

static void waiter_release(struct waiter *waiter)
{
	STORE(waiter->is_busy, 0, RELEASE);
}

/* Wraps, and is never IS_WAITING. A 32-bit CPU can't store more than 32 bits at once. */
static uint32_t waiter_ms(int64_t time)
{
	return (uint32_t)(time / NS_PER_MS) | 1;
}

static uint32_t waiter_idle_ms(const struct waiter *waiter)
{
	uint32_t ended = LOAD(waiter->ended_ms, RELAXED);

	return ended ? max(waiter_ms(clock_now()) - ended, 1U) : IS_WAITING;
}

/* The thread's own record; or else an unused one, or the one that the thread's address picks. */
static struct waiter *waiter_of(struct waiters *waiters, uintptr_t thread)
{
	for (size_t i = 0; i < MAX_WAITERS; i++) {
		uintptr_t owner = LOAD(waiters->each[i].thread, RELAXED);

		if (!owner)
			allow_races(&waiters->each[i], sizeof(waiters->each[i]));
		if (owner == thread ||
		    (!owner &&
		     __atomic_compare_exchange_n(&waiters->each[i].thread, &owner, thread, false,
						 __ATOMIC_RELAXED, __ATOMIC_RELAXED)))
			return &waiters->each[i];
	}
	return &waiters->each[thread % 251 % MAX_WAITERS];
}

static void waiter_take_stack(struct waiter *waiter, int64_t now, const void *caller)
{
	int64_t paid_until = max(waiter->stacks_paid_until, now);
	struct stack *stack = &waiter->wait.stack;
	struct interruptions saved;

	stack->count = 0;
	if (paid_until - now < STACK_BURST * (STACK_PRICE_MS * NS_PER_MS)) {
		waiter->stacks_paid_until = paid_until + STACK_PRICE_MS * NS_PER_MS;
		interruptions_disable(&saved);
		stack_capture(stack);
		interruptions_restore(&saved);
		waiter->wait.tid = (pid_t)syscall(SYS_gettid);
	}
	if (!stack->count && caller)
		stack->calls[stack->count++] = caller;
}

/* A program's ThreadSanitizer would see a memcmp(), but not what orders it. */
static bool awaited_is_same(const struct awaited *one, const struct awaited *other)
{
	bool is_same = one->count == other->count;

	for (size_t i = 0; i < one->count; i++)
		is_same &= one->fds[i] == other->fds[i];
	return is_same;
}

struct waiter *waiter_start(struct waiters *waiters, const struct awaited *awaited,
			    const void *caller)
{
	uintptr_t thread = (uintptr_t)pthread_self();
	struct waiter *waiter = waiter_of(waiters, thread);
	struct fd_wait *wait = &waiter->wait;
	uint32_t idle_ms = waiter_idle_ms(waiter);
	int64_t now = clock_now();

	for (int tries = 0; !waiter_try_hold(waiter); sched_yield())
		if (++tries == HOLD_TRIES)
			return NULL;
	if (LOAD(waiter->thread, RELAXED) != thread) {
		STORE(waiter->thread, thread, RELAXED);
		waiter->stacks_paid_until = 0;
		wait->awaited.count = 0;
	}
	if (idle_ms == IS_WAITING || idle_ms > SPELL_GAP_MS ||
	    !awaited_is_same(awaited, &wait->awaited))
		wait->spell_began = now;
	wait->serial++;
	wait->awaited = *awaited;
	STORE(waiter->ended_ms, IS_WAITING, RELAXED);
	waiter_take_stack(waiter, now, caller);
	waiter_release(waiter);
	return waiter;
}

/* The end must not be lost, so it is stored without holding the record, where a copy may be under way. */
void waiter_end(struct waiter *waiter)
{
	if (waiter)
		STORE(waiter->ended_ms, waiter_ms(clock_now()), RELAXED);
}

bool waiter_copy(struct waiter *waiter, struct fd_wait *wait)
{
	if (!LOAD(waiter->thread, RELAXED) || !waiter_try_hold(waiter))
		return false;
	*wait = waiter->wait;
	wait->idle_ms = waiter_idle_ms(waiter);
	waiter_release(waiter);
	return wait->serial;
}
