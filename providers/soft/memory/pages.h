/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_MEMORY_PAGES_H
#define SOFT_MEMORY_PAGES_H

#include <stdbool.h>

#include "base/util.h"

INTERNAL size_t page_size(void);
INTERNAL size_t pages_spanned(const void *start, size_t size);

/* Faults the pages in, as pinning would. Changes no byte, raises no signal, and needs no lock. */
INTERNAL bool pages_exist(void *start, size_t size, bool writable);

/* Returns a second mapping of the shared pages that start there, or NULL if they are private or it can't be had. */
INTERNAL void *pages_alias(void *start, size_t size);
INTERNAL bool page_is_resident(void *page);

#endif
