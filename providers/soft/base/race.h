/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Tells Helgrind and DRD what they can't see: the order that a queue or an atomic word gives. */
#ifndef SOFT_BASE_RACE_H
#define SOFT_BASE_RACE_H

#include <stdbool.h>
#include <stddef.h>
#include <verbshim/config.h>
#include <verbshim/spinlock.h>

#if VSHIM_HAVE_VALGRIND
#include <valgrind/helgrind.h>
#else
#define ANNOTATE_HAPPENS_BEFORE(queue) ((void)(queue))
#define ANNOTATE_HAPPENS_AFTER(queue) ((void)(queue))
#define VALGRIND_HG_DISABLE_CHECKING(start, size) ((void)(start), (void)(size))
#endif

static inline void happens_before(const void *queue)
{
	if (__builtin_expect(vshim_spin_is_watched, false))
		ANNOTATE_HAPPENS_BEFORE(queue);
}

static inline void happens_after(const void *queue)
{
	if (__builtin_expect(vshim_spin_is_watched, false))
		ANNOTATE_HAPPENS_AFTER(queue);
}

static inline void allow_races(const void *start, size_t size)
{
	if (__builtin_expect(vshim_spin_is_watched, false))
		VALGRIND_HG_DISABLE_CHECKING(start, size);
}

/* Every access to a word that some thread reads without the writer's lock. */
#define LOAD(word, order) __atomic_load_n(&(word), __ATOMIC_##order)
#define STORE(word, value, order)                                                                  \
	(allow_races(&(word), sizeof(__typeof__(word))),                                           \
	 __atomic_store_n(&(word), value, __ATOMIC_##order))
#define ADD(word, value)                                                                           \
	(allow_races(&(word), sizeof(word)), __atomic_add_fetch(&(word), value, __ATOMIC_RELAXED))

#endif
