/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Tells Helgrind and DRD about a lock. Both understand these requests. */
#ifndef VSHIM_ANNOTATE_H
#define VSHIM_ANNOTATE_H

#include <verbshim/config.h>
#include <verbshim/spinlock.h>

#if VSHIM_HAVE_VALGRIND
#include <stdbool.h>
#include <valgrind/helgrind.h>

/* Included second, it replaces macros of the same name with requests of the same number. */
#include <valgrind/drd.h>

/* Keeps the requests, a dozen instructions each, out of an ordinary run. */
static bool under_valgrind;

__attribute__((constructor(101))) static void look_for_valgrind(void)
{
	under_valgrind = RUNNING_ON_VALGRIND;
}

/* The lock word itself is raced on by design. A static lock has had no chance to say so. */
static inline void annotate_word(vshim_spinlock_t *lock)
{
	if (under_valgrind) {
		VALGRIND_HG_DISABLE_CHECKING(lock, sizeof(*lock));
		DRD_IGNORE_VAR(*lock);
	}
}

#define ANNOTATE(request)                                                                          \
	do {                                                                                       \
		if (under_valgrind) {                                                              \
			request;                                                                   \
		}                                                                                  \
	} while (0)
#else
#define annotate_word(lock) ((void)0)
#define ANNOTATE(request) ((void)0)
#endif

#endif
