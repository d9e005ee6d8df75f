// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "compare/changes.h"

#include <string.h>

#include "compare/pairing.h"
#include "matrix/checks/check.h"
#include "report/changes.h"

#define PRIVATE "@IBVERBS_PRIVATE_"

static void free_change(void *data)
{
	struct change *change = data;

	g_free(change->name);
	g_free(change->detail);
	g_free(change->commit);
	g_free(change);
}

static struct change *add(GPtrArray *changes, const char *kind, const char *what, bool is_bad,
			  const char *name, const char *detail)
{
	struct change *change = g_new(struct change, 1);

	*change =
		(struct change){ kind, what, is_bad, g_strdup(name), g_strdup(detail), .step = 0 };
	g_ptr_array_add(changes, change);
	return change;
}

static void add_remarks(GPtrArray *changes, GPtrArray *remarks, bool errors, const char *what)
{
	for (unsigned int i = 0; i < remarks->len; i++) {
		const struct remark *remark = remarks->pdata[i];

		if (remark->is_error == errors)
			add(changes, errors ? "error" : "warning", what, g_str_equal(what, "new"),
			    "", "")
				->remark = remark;
	}
}

/* A build that failed may not have come to warn of a line that was there all along. */
static void take_uncovered(GPtrArray *changes, GPtrArray *added, struct listing *sources_before)
{
	g_autoptr(GPtrArray) all = g_ptr_array_copy(added, NULL, NULL);

	g_ptr_array_set_size(added, 0);
	for (unsigned int i = 0; i < all->len; i++) {
		struct remark *remark = all->pdata[i];

		if (!remark->is_error &&
		    (!remark->source || listing_has_code(sources_before, remark->file,
							 remark->function, remark->code)))
			add(changes, "warning", "uncovered", false, "", "")->remark = remark;
		else
			g_ptr_array_add(added, remark);
	}
}

static void compare_remarks(GPtrArray *changes, const struct observation *before,
			    const struct observation *after)
{
	g_autoptr(GPtrArray) gone = g_ptr_array_new();
	g_autoptr(GPtrArray) added = g_ptr_array_new();

	remarks_pair(before->remarks, after->remarks, after->sources, gone, added);
	add_remarks(changes, added, true, "new");
	if (after->failure && !before->failure && !changes->len)
		add(changes, "build", "new", true, "failure", after->failure);
	if (before->failure)
		take_uncovered(changes, added, before->sources);
	add_remarks(changes, added, false, "new");

	/* A build that fails may not have come to them. */
	if (after->failure)
		return;
	if (before->failure)
		add(changes, "build", "fixed", false, "failure", before->failure);
	add_remarks(changes, gone, true, "fixed");
	add_remarks(changes, gone, false, "fixed");
}

/* Those of some that all lacks. */
static void add_missing(GPtrArray *changes, string_list *some, string_list *all, const char *kind,
			const char *what, bool is_bad)
{
	g_autoptr(string_list) missing = list_missing(some, all);

	for (char **name = list_strings(missing); *name; name++)
		add(changes, kind, what, is_bad, *name, "");
}

/* Those that only the first has. They go by identifier, as a description may count the providers. */
static void add_fixes(GPtrArray *changes, const struct observation *some,
		      const struct observation *other, const char *what, bool is_bad)
{
	for (unsigned int i = 0; i < some->fixes->len; i++)
		if (!list_has(other->fixes, list_strings(some->fixes)[i]))
			add(changes, "shim", what, is_bad, list_strings(some->supplied)[i], "");
}

/* By name: the version that a new program would get, which may be "". Each version is a key too. */
static GHashTable *index_exports(string_list *exports)
{
	GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (char **symbol = list_strings(exports); *symbol; symbol++) {
		const char *at = strchrnul(*symbol, '@'),
			   *version = g_str_has_prefix(at, "@@") ? at + 1 : at;
		g_autofree char *name = g_strndup(*symbol, (gsize)(at - *symbol));

		if (version != at || !g_hash_table_contains(index, name))
			g_hash_table_insert(index, g_strdup(name), (char *)version);
		if (*at) {
			g_hash_table_insert(index, g_strconcat(name, version, NULL),
					    (char *)version);
			g_hash_table_insert(index, g_strdup(version), (char *)version);
		}
	}
	return index;
}

/* An old program needs its own version still. Providers don't: they are built with libibverbs. */
static void compare_export(GPtrArray *changes, const char *file, const char *symbol,
			   GHashTable *after)
{
	const char *at = strchrnul(symbol, '@'),
		   *version = g_str_has_prefix(at, "@@") ? at + 1 : at;
	g_autofree char *name = g_strndup(symbol, (gsize)(at - symbol));
	g_autofree char *versioned = g_strconcat(name, version, NULL);
	const char *now = g_hash_table_lookup(after, name);
	g_autofree char *detail = NULL;
	bool stays = g_hash_table_contains(after, versioned);

	if (g_str_has_prefix(version, PRIVATE) && !g_hash_table_contains(after, version))
		return;
	if (!now || (!stays && version == at)) {
		add(changes, "symbol", "lost", true, versioned, file);
	} else if (!stays || (version != at && !g_str_equal(now, version))) {
		detail =
			g_strdup_printf("%s, now %s%s%s", file, name, now, stays ? " as well" : "");
		add(changes, "symbol", "re-versioned", !stays, versioned, detail);
	}
}

static const char *private_version(string_list *exports)
{
	for (char **symbol = list_strings(exports); *symbol; symbol++)
		if (strstr(*symbol, PRIVATE))
			return strstr(*symbol, PRIVATE) + 1;
	return "";
}

static void compare_exports(GPtrArray *changes, const char *file, string_list *before,
			    string_list *after)
{
	g_autoptr(GHashTable) old = index_exports(before);
	g_autoptr(GHashTable) new = index_exports(after);
	const char *was = private_version(before), *is = private_version(after);
	g_autofree char *detail = g_strdup_printf("%s, now %s", file, *is ? is : "gone");

	for (char **symbol = list_strings(before); *symbol; symbol++)
		compare_export(changes, file, *symbol, new);
	if (*was && !g_str_equal(was, is))
		add(changes, "symbol", "re-versioned", !*is, was, detail);
	for (char **symbol = list_strings(after); *symbol; symbol++) {
		g_autofree char *name = g_strndup(*symbol, strcspn(*symbol, "@"));

		if (!g_hash_table_contains(old, name) && !strstr(*symbol, PRIVATE))
			add(changes, "symbol", "added", false, *symbol, file);
	}
}

static void compare_products(GPtrArray *changes, GHashTable *before, GHashTable *after)
{
	g_autoptr(string_list) old_names = products_names(before);
	g_autoptr(string_list) new_names = products_names(after);

	add_missing(changes, old_names, new_names, "file", "lost", true);
	add_missing(changes, new_names, old_names, "file", "added", false);
	for (char **name = list_strings(old_names); *name; name++) {
		const struct product *old = g_hash_table_lookup(before, *name);
		const struct product *new = g_hash_table_lookup(after, *name);

		if (!new || g_str_equal(old->digest, new->digest))
			continue;
		add(changes, "file", "changed", false, *name, "");
		if (old->soname && *old->soname && g_strcmp0(old->soname, new->soname))
			add(changes, "file", "lost", true, old->soname, "as a soname");
		if (old->exports && new->exports)
			compare_exports(changes, *name, old->exports, new->exports);
	}
}

static void compare_cases(GPtrArray *changes, const struct observation *before,
			  const struct observation *after)
{
	const char *name;
	json_t *value;

	if (before->cases && after->why_no_cases)
		add(changes, "case", "lost", true, "the whole suite", after->why_no_cases);
	if (!after->cases)
		return;
	json_object_foreach(before->cases, name, value) {
		const char *was = json_string_value(value), *is = report_get(after->cases, name);
		g_autofree char *detail = g_strdup_printf("%s, now %s", was, *is ? is : "not run");
		bool is_worse = g_str_equal(was, "pass") || g_str_equal(is, "fail");

		if (!g_str_equal(was, is))
			add(changes, "case", is_worse ? "broken" : "changed", is_worse, name,
			    detail);
	}
}

/* A provider with no verdict afterwards is lost, or has failed an earlier check, and is reported as such. */
static void compare_verdicts(GPtrArray *changes, const char *kind, json_t *before,
			     const json_t *after)
{
	const char *provider;
	json_t *value;

	json_object_foreach(before, provider, value) {
		const char *was = json_string_value(value), *is = report_get(after, provider);

		if (!*is || g_str_equal(was, PROVIDER_PASSES) == g_str_equal(is, PROVIDER_PASSES))
			continue;
		if (g_str_equal(is, PROVIDER_PASSES))
			add(changes, kind, "fixed", false, provider, was);
		else
			add(changes, kind, "broken", true, provider, is);
	}
}

bool change_shows_at_run_time(const struct change *change)
{
	return g_str_equal(change->kind, "case") || g_str_equal(change->what, "broken");
}

GPtrArray *changes_between(const struct observation *before, const struct observation *after)
{
	GPtrArray *changes = g_ptr_array_new_with_free_func(free_change);

	compare_remarks(changes, before, after);
	if (before->failure || after->failure)
		return changes;
	add_missing(changes, before->providers, after->providers, "provider", "lost", true);
	add_missing(changes, after->providers, before->providers, "provider", "added", false);

	/* The shim would hide a break that those without it meet. */
	add_fixes(changes, after, before, "needed", true);
	add_fixes(changes, before, after, "unneeded", false);
	compare_products(changes, before->products, after->products);
	compare_cases(changes, before, after);
	compare_verdicts(changes, "provider", before->traffic, after->traffic);
	compare_verdicts(changes, "barrier", before->barriers, after->barriers);
	return changes;
}

char *changes_summary(GPtrArray *changes)
{
	json_auto_t *counts = json_object();
	g_autoptr(string_list) parts = list_new();
	const char *label;
	json_t *count;

	for (unsigned int i = 0; i < changes->len; i++) {
		const struct change *change = changes->pdata[i];
		g_autofree char *key = change_label(change->kind, change->what);

		if (change->is_bad)
			json_object_set_new(counts, key,
					    json_integer(report_get_number(counts, key) + 1));
	}
	json_object_foreach(counts, label, count)
		list_addf(parts, "%lld %s%s", json_integer_value(count), label,
			  text_plural(json_integer_value(count)));
	return parts->len ? list_summary(parts, parts->len) : NULL;
}

json_t *change_as_json(const struct change *change)
{
	json_t *entry = json_pack("{sssssb}", "kind", change->kind, "change", change->what, "bad",
				  change->is_bad);

	if (change->step)
		json_object_set_new(entry, "step", json_integer(change->step));
	if (change->commit)
		report_set(entry, "commit", change->commit);
	if (change->remark)
		json_object_update_new(entry, remark_as_json(change->remark, change->is_bad));
	if (*change->name)
		report_set(entry, "name", change->name);
	if (*change->detail)
		report_set(entry, "detail", change->detail);
	return entry;
}
