/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The program's threads that wait for descriptors, once the process has a completion channel. A thread
 * writes only its own record and takes no lock, as it may be in a signal handler. It may also never return
 * from its wait, so a record is a hint, which /proc confirms.
 */
#ifndef SOFT_CHECK_WAITERS_H
#define SOFT_CHECK_WAITERS_H

#include <sys/types.h>

#include "base/host.h"
#include "check/stack.h"

enum { MAX_WAITERS = 64, MAX_AWAITED_FDS = 8 };

/* A spell is a series of waits for the same descriptors, with less than this between them. */
enum { SPELL_GAP_MS = 50, IS_WAITING = 0 };

struct awaited {
	size_t count;
	int fds[MAX_AWAITED_FDS];
};

struct fd_wait {
	uint32_t serial; /* differs for each wait of the thread */
	pid_t tid;
	struct awaited awaited;
	int64_t spell_began;
	uint32_t idle_ms; /* of a copy: since the wait ended, or IS_WAITING */
	struct stack stack;
};

struct waiter {
	_Alignas(CACHE_PAIR) uint32_t is_busy; /* while a thread writes or copies the rest */
	uintptr_t thread; /* a pthread_t; read without is_busy */
	uint32_t ended_ms; /* the same */
	int64_t stacks_paid_until;
	struct fd_wait wait;
};

struct waiters {
	int are_wanted;
	struct waiter each[MAX_WAITERS];
};

/* caller stands in for the stack where none is taken. Returns NULL if the wait is not recorded. */
INTERNAL struct waiter *waiter_start(struct waiters *waiters, const struct awaited *awaited,
				     const void *caller);

/* Accepts NULL, and keeps errno. */
INTERNAL void waiter_end(struct waiter *waiter);

/* For the background thread. Returns false if there is no wait to copy. */
INTERNAL bool waiter_copy(struct waiter *waiter, struct fd_wait *wait);

#endif
