// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/schedule.h"

#include "report/report.h"

struct schedule {
	const struct cell *cells;
	unsigned int count;

	GMutex lock; /* for all below */
	unsigned int next, finished;
	json_t *entries;
	GError *error;
};

/* Claims cells from *first up to the result, which is *first when none are left. */
static unsigned int claim(struct schedule *schedule, unsigned int *first)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&schedule->lock);
	const struct cell *cells = schedule->cells;

	*first = schedule->next;
	while (!schedule->error && schedule->next < schedule->count &&
	       cells[schedule->next].target == cells[*first].target &&
	       cells[schedule->next].source == cells[*first].source)
		schedule->next++;
	return schedule->next;
}

static bool run_one(struct schedule *schedule, unsigned int index)
{
	gint64 start = g_get_monotonic_time();
	g_autoptr(GError) error = NULL;
	json_t *entry = cell_run(&schedule->cells[index], &error);
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&schedule->lock);

	if (entry) {
		json_array_set_new(schedule->entries, index, entry);
		say("[%u/%u] %s %s %s: %s (%d s)", ++schedule->finished, schedule->count,
		    report_get(entry, "target"), report_get(entry, "source"),
		    report_get(entry, "variant"), report_get(entry, "status"),
		    (int)((g_get_monotonic_time() - start) / G_TIME_SPAN_SECOND));
	} else if (!schedule->error) {
		schedule->error = g_steal_pointer(&error);
	}
	return !schedule->error;
}

static void *work(void *schedule)
{
	unsigned int index, end;

	while ((end = claim(schedule, &index)) > index)
		while (index < end && run_one(schedule, index))
			index++;
	return NULL;
}

json_t *schedule_run(GArray *cells, unsigned int workers, GError **error)
{
	struct schedule schedule = { .cells = (void *)cells->data, .count = cells->len };
	g_autoptr(GPtrArray) threads = g_ptr_array_new();

	schedule.entries = json_array();
	for (unsigned int i = 0; i < cells->len; i++)
		json_array_append_new(schedule.entries, json_null());
	g_mutex_init(&schedule.lock);
	while (threads->len < workers)
		g_ptr_array_add(threads, g_thread_new("cell", work, &schedule));
	for (unsigned int i = 0; i < threads->len; i++)
		g_thread_join(threads->pdata[i]);
	g_mutex_clear(&schedule.lock);

	if (!schedule.error)
		return schedule.entries;
	json_decref(schedule.entries);
	g_propagate_error(error, schedule.error);
	return NULL;
}
