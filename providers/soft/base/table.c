// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/table.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_TABLE_SIZE = 256 };

static bool table_grow(struct table *table, uint32_t limit)
{
	uint32_t size = min(table->size ? 2 * table->size : FIRST_TABLE_SIZE, limit);
	void **slots = realloc(table->slots, size * sizeof(*slots));

	if (!slots)
		return false;
	memset(slots + table->size, 0, (size - table->size) * sizeof(*slots));
	table->slots = slots;
	table->size = size;
	return true;
}

uint32_t table_add(struct table *table, void *pointer, uint32_t limit)
{
	uint32_t taken = table->used + table->reserved;

	while (taken >= table->size / 2 && table->size < limit && table_grow(table, limit))
		;
	if (taken >= table->size)
		return 0;
	do
		table->last = max(table->last % table->size, table->reserved) + 1;
	while (table->slots[table->last - 1]);
	table->slots[table->last - 1] = pointer;
	table->used++;
	table->highest = max(table->highest, table->last);
	return table->last;
}

void table_remove(struct table *table, uint32_t number)
{
	table->slots[number - 1] = NULL;
	table->used--;
}

void table_release(struct table *table)
{
	free(table->slots);
	*table = (struct table){ 0 };
}
