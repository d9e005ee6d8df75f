/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_MEMORY_PAGES_H
#define SOFT_MEMORY_PAGES_H

#include <stdbool.h>

#include "base/util.h"

/* uClibc defines __GLIBC__ too. */
#if defined(__GLIBC__) && !defined(__UCLIBC__)
#define HAS_GLIBC_MALLOC true
#else
#define HAS_GLIBC_MALLOC false
#endif

INTERNAL size_t page_size(void);
INTERNAL uintptr_t page_start(uintptr_t address);
INTERNAL size_t pages_spanned(const void *start, size_t size);

/* Faults the pages in, as pinning would. Changes no byte, raises no signal, and needs no lock. */
INTERNAL bool pages_exist(void *start, size_t size, bool writable);

/* Returns a second mapping of the shared pages that start there, or NULL if they are private or it can't be had. */
INTERNAL void *pages_alias(void *start, size_t size);

/* These two touch no page, and keep errno. */
INTERNAL bool pages_are_mapped(void *start, size_t size);
INTERNAL bool pages_are_resident(void *start, size_t size);

/* Whether a mapped page that once was resident has since been thrown away. It is resident afterwards. */
INTERNAL bool page_is_discarded(void *page);

#endif
