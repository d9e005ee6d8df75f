/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A set of ranges of addresses, which may overlap. It allocates nothing. */
#ifndef SOFT_BASE_INTERVAL_H
#define SOFT_BASE_INTERVAL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/util.h"

struct interval {
	uintptr_t start, end; /* which must not change while it is in a tree */
	uintptr_t highest_end;
	struct interval *children[2];
	struct interval *next_found;
};

struct interval_tree {
	struct interval *root;
};

INTERNAL void interval_insert(struct interval_tree *tree, struct interval *interval);
INTERNAL void interval_remove(struct interval_tree *tree, struct interval *interval);

/* Returns those that overlap the range, as a list that lasts until the next search. */
INTERNAL struct interval *interval_find_all(const struct interval_tree *tree, uintptr_t start,
					    uintptr_t end);

#endif
