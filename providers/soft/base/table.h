/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Numbers for pointers. Numbers start at 1, and a freed one is not soon used again unless it is offered. */
#ifndef SOFT_BASE_TABLE_H
#define SOFT_BASE_TABLE_H

#include "base/util.h"

struct table {
	void **slots;
	uint32_t size, used, last;
	uint32_t reserved; /* no number of up to this is given out */
	uint32_t highest; /* that has been given out */
};

/* Returns a number of up to limit, or 0 if none is left. */
INTERNAL uint32_t table_add(struct table *table, void *pointer, uint32_t limit);
INTERNAL void table_remove(struct table *table, uint32_t number);

/* Has table_add() try that number next. */
static inline void table_offer(struct table *table, uint32_t number)
{
	table->last = number - 1;
}

/* Frees the memory of an empty table. */
INTERNAL void table_release(struct table *table);

static inline void *table_get(const struct table *table, uint32_t number)
{
	return number - 1 < table->size ? table->slots[number - 1] : NULL;
}

/* The body may remove any entry. */
#define table_for_each(type, each, table)                                                          \
	for (uint32_t each##_number = 1; each##_number <= (table)->size; each##_number++)          \
		for (type *each = table_get(table, each##_number); each; each = NULL)

#endif
