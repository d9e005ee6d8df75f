// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A treap, ordered by start, in which a hash of a node's address is its priority. */
#include "base/interval.h"

/* NOLINTBEGIN(misc-no-recursion): the depth is the logarithm of the size */

static uint32_t interval_priority(const struct interval *interval)
{
	uint64_t hash = (uintptr_t)interval * UINT64_C(0x9e3779b97f4a7c15);

	return (uint32_t)((hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static bool interval_follows(const struct interval *one, const struct interval *other)
{
	return one->start != other->start ? one->start > other->start :
					    (uintptr_t)one > (uintptr_t)other;
}

static struct interval *interval_update(struct interval *node)
{
	node->highest_end = node->end;
	for (int side = 0; side < 2; side++)
		if (node->children[side])
			node->highest_end =
				max(node->highest_end, node->children[side]->highest_end);
	return node;
}

static struct interval *interval_insert_below(struct interval *node, struct interval *new)
{
	struct interval *child;
	bool side;

	if (!node)
		return interval_update(new);
	side = interval_follows(new, node);
	child = node->children[side] = interval_insert_below(node->children[side], new);
	if (interval_priority(child) <= interval_priority(node))
		return interval_update(node);
	node->children[side] = child->children[!side];
	child->children[!side] = interval_update(node);
	return interval_update(child);
}

void interval_insert(struct interval_tree *tree, struct interval *interval)
{
	interval->children[0] = interval->children[1] = NULL;
	tree->root = interval_insert_below(tree->root, interval);
}

static struct interval *interval_join(struct interval *low, struct interval *high)
{
	if (!low || !high)
		return low ? low : high;
	if (interval_priority(low) > interval_priority(high)) {
		low->children[1] = interval_join(low->children[1], high);
		return interval_update(low);
	}
	high->children[0] = interval_join(low, high->children[0]);
	return interval_update(high);
}

static struct interval *interval_remove_below(struct interval *node, const struct interval *old)
{
	bool side = interval_follows(old, node);

	if (node == old)
		return interval_join(node->children[0], node->children[1]);
	node->children[side] = interval_remove_below(node->children[side], old);
	return interval_update(node);
}

void interval_remove(struct interval_tree *tree, struct interval *interval)
{
	tree->root = interval_remove_below(tree->root, interval);
}

static struct interval *interval_collect(struct interval *node, uintptr_t start, uintptr_t end,
					 struct interval *found)
{
	for (; node && node->highest_end > start; node = node->children[0]) {
		if (node->start >= end)
			continue;
		found = interval_collect(node->children[1], start, end, found);
		if (node->end > start) {
			node->next_found = found;
			found = node;
		}
	}
	return found;
}

/* NOLINTEND(misc-no-recursion) */

struct interval *interval_find_all(const struct interval_tree *tree, uintptr_t start, uintptr_t end)
{
	return start < end ? interval_collect(tree->root, start, end, NULL) : NULL;
}
