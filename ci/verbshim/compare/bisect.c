// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "compare/bisect.h"

#include "report/report.h"

enum { MAX_UNTESTABLE = 16 };

enum presence { ABSENT, PRESENT, UNTESTABLE, NOT_SEEN };

/* How one step differs from the first. */
struct sample {
	unsigned int step;
	struct observation *seen;
	bool has_cases;
	GHashTable *counts; /* of its bad changes, by each of their keys */
	GHashTable *broken_files; /* those with a new error; "" if one could hide any file's */
	bool keeps_going; /* as our builds do, and the user's command may not */
};

struct bisection {
	const struct history *history;
	struct rig *rig;
	GArray *suspects;
	GPtrArray *samples;
};

struct observation *observe_step(const struct history *history, struct rig *rig, unsigned int step,
				 GError **error)
{
	g_autofree char *tree = history_tree(history, step, error);
	g_autofree char *numbered = g_strdup_printf("step %u of %u", step, history->length);
	const char *what = step == history->length ? history->after : numbered;

	return tree ? rig_observe(rig, tree, step ? what : history->before, error) : NULL;
}

static void free_sample(void *data)
{
	struct sample *sample = data;

	g_hash_table_unref(sample->counts);
	g_hash_table_unref(sample->broken_files);
	g_free(sample);
}

struct bisection *bisection_new(const struct history *history, struct rig *rig, GArray *suspects)
{
	struct bisection *search = g_new(struct bisection, 1);

	*search = (struct bisection){ history, rig, suspects,
				      g_ptr_array_new_with_free_func(free_sample) };
	return search;
}

void bisection_free(struct bisection *search)
{
	g_ptr_array_unref(search->samples);
	g_free(search);
}

/* A later step may have moved a remark's code to another function, or edited its line. */
enum key { EXACT, IN_ANY_FUNCTION, OF_ANY_CODE, KEYS };

static char *key_of(const struct change *change, enum key key)
{
	const struct remark *remark = change->remark;

	return g_strdup_printf("%d\n%s\n%s\n%s\n%s\n%s", key, change->kind, change->name,
			       remark ? remark->gist : "",
			       remark && key != OF_ANY_CODE ? remark->code : "",
			       remark && key != IN_ANY_FUNCTION ? remark->function : "");
}

static unsigned int count_of(const struct sample *sample, const struct change *change, enum key key)
{
	g_autofree char *text = key_of(change, key);
	const unsigned int *count = g_hash_table_lookup(sample->counts, text);

	return count ? *count : 0;
}

static void count_change(struct sample *sample, const struct change *change)
{
	const struct remark *remark = change->remark;

	for (enum key key = 0; key < KEYS; key++) {
		unsigned int count = count_of(sample, change, key) + 1;

		g_hash_table_insert(sample->counts, key_of(change, key),
				    g_memdup2(&count, sizeof(count)));
	}
	if (g_str_equal(change->kind, "build") || (remark && remark->is_error))
		g_hash_table_add(sample->broken_files,
				 remark && sample->keeps_going &&
						 g_str_has_suffix(remark->file, ".c") ?
					 remark->file :
					 "");
}

static struct sample *find_sample(const struct bisection *search, unsigned int step,
				  bool with_cases)
{
	for (unsigned int i = 0; i < search->samples->len; i++) {
		struct sample *sample = search->samples->pdata[i];

		if (sample->step == step && sample->has_cases >= with_cases)
			return sample;
	}
	return NULL;
}

static struct sample *take_sample(struct bisection *search, unsigned int step, bool with_cases,
				  GError **error)
{
	struct sample *sample = find_sample(search, step, with_cases);
	struct observation *first, *seen;
	g_autoptr(GPtrArray) changes = NULL;

	if (sample)
		return sample;
	first = observe_step(search->history, search->rig, search->history->first, error);
	seen = first ? observe_step(search->history, search->rig, step, error) : NULL;
	if (!seen || (with_cases && !(rig_run_cases(search->rig, first, error) &&
				      rig_run_cases(search->rig, seen, error))))
		return NULL;
	sample = g_new(struct sample, 1);
	*sample = (struct sample){ step,
				   seen,
				   with_cases,
				   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
				   g_hash_table_new(g_str_hash, g_str_equal),
				   !search->rig->own.command };
	changes = changes_between(first, seen);
	for (unsigned int i = 0; i < changes->len; i++)
		if (((struct change *)changes->pdata[i])->is_bad)
			count_change(sample, changes->pdata[i]);
	g_ptr_array_add(search->samples, sample);
	return sample;
}

/* A build goes on after an error, so it still compiles every other file; but it may link nothing. */
static bool may_be_hidden(const struct sample *failed, const struct change *change)
{
	const struct remark *remark = change->remark;

	if (!remark)
		return true;
	if (!g_hash_table_size(failed->broken_files) ||
	    (remark->source &&
	     !listing_has_code(failed->seen->sources, remark->file, NULL, remark->code)))
		return false;
	return !remark->column || g_hash_table_contains(failed->broken_files, "") ||
	       g_hash_table_contains(failed->broken_files, remark->file);
}

static enum presence presence_in(const struct sample *sample, const struct sample *last,
				 const struct change *change)
{
	if (!sample)
		return NOT_SEEN;
	for (enum key key = 0; key < KEYS; key++)
		if (count_of(sample, change, key) >= MAX(count_of(last, change, key), 1))
			return PRESENT;
	return sample->seen->failure && may_be_hidden(sample, change) ? UNTESTABLE : ABSENT;
}

struct question {
	const struct change *change;
	const struct sample *last;
	bool with_cases;
	unsigned int good, bad;
};

static bool is_worth_asking(const struct bisection *search, const struct question *question,
			    unsigned int step)
{
	return step > question->good && step < question->bad &&
	       presence_in(find_sample(search, step, question->with_cases), question->last,
			   question->change) != UNTESTABLE;
}

/* One that is built already, or that another target blamed, or else the middle one. 0 if none is left. */
static unsigned int choose_step(const struct bisection *search, const struct question *question)
{
	unsigned int middle = question->good + (question->bad - question->good) / 2;

	for (unsigned int i = 0; i < search->samples->len; i++) {
		const struct sample *sample = search->samples->pdata[i];

		if (is_worth_asking(search, question, sample->step))
			return sample->step;
	}
	for (unsigned int i = 0; i < search->suspects->len; i++)
		if (is_worth_asking(search, question,
				    g_array_index(search->suspects, unsigned int, i)))
			return g_array_index(search->suspects, unsigned int, i);
	for (unsigned int distance = 0; distance <= MAX_UNTESTABLE / 2; distance++) {
		if (is_worth_asking(search, question, middle + distance))
			return middle + distance;
		if (is_worth_asking(search, question, middle - distance))
			return middle - distance;
	}
	return 0;
}

static void suspect(GArray *suspects, unsigned int step)
{
	for (unsigned int i = 0; i < suspects->len; i++)
		if (g_array_index(suspects, unsigned int, i) == step)
			return;
	g_array_append_val(suspects, step);
}

static bool has_change(const struct sample *sample, const struct change *change)
{
	for (enum key key = 0; key < KEYS; key++)
		if (count_of(sample, change, key))
			return true;
	return false;
}

bool bisect(struct bisection *search, const struct change *change, unsigned int last,
	    struct bracket *found, GError **error)
{
	struct question question = { change, NULL, change_shows_at_run_time(change),
				     search->history->first, last };

	question.last = take_sample(search, last, question.with_cases, error);
	*found = (struct bracket){ 0 };
	if (!question.last || !has_change(question.last, change))
		return question.last;
	for (unsigned int step; (step = choose_step(search, &question));) {
		struct sample *sample = take_sample(search, step, question.with_cases, error);
		enum presence presence = presence_in(sample, question.last, change);

		if (!sample)
			return false;
		if (presence != UNTESTABLE)
			*(presence == PRESENT ? &question.bad : &question.good) = step;
	}
	*found = (struct bracket){ question.good, question.bad };
	suspect(search->suspects, question.bad);
	suspect(search->suspects, question.good);
	return true;
}
