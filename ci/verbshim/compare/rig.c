// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "compare/rig.h"

#include <string.h>

#include "diag/summary.h"
#include "matrix/checks/suite.h"
#include "report/report.h"
#include "sys/files.h"
#include "sys/proc.h"
#include "target/toolchain.h"

static void free_observation(void *data)
{
	struct observation *seen = data;

	g_free(seen->tree);
	g_free(seen->log);
	g_free(seen->failure);
	g_clear_pointer(&seen->remarks, g_ptr_array_unref);
	g_clear_pointer(&seen->sources, listing_free);
	g_clear_pointer(&seen->fixes, g_array_unref);
	g_clear_pointer(&seen->supplied, g_array_unref);
	g_clear_pointer(&seen->products, g_hash_table_unref);
	g_array_unref(seen->providers);
	g_clear_pointer(&seen->installed, installation_free);
	json_decref(seen->cases);
	json_decref(seen->traffic);
	json_decref(seen->barriers);
	g_free(seen->why_no_cases);
	g_free(seen);
}

/* The first line of the compiler's --version. */
static char *compiler_version(const char *toolchain, GError **error)
{
	g_autofree char *compiler = path_join(toolchain, "cc");
	char *text = proc_capture(
		&(struct proc){ .argv = (char *[]){ compiler, "--version", NULL } }, error);

	if (text)
		*strchrnul(text, '\n') = '\0';
	return text;
}

struct rig *rig_new(const struct cell_settings *settings, const struct target *target,
		    bool with_shim, struct own_build own, GError **error)
{
	char *toolchain = toolchain_ready(target, error) ? toolchain_dir(target, error) : NULL;
	struct rig *rig;

	if (!toolchain)
		return NULL;
	rig = g_new(struct rig, 1);
	*rig = (struct rig){
		.cell = { settings, target, .with_shim = with_shim },
		.own = own,
		.options = build_options_for(target, &settings->options),
		.toolchain = toolchain,
		.compiler = compiler_version(toolchain, error),
		.observations =
			g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_observation),
	};
	if (rig->compiler && own.command)
		rig->own_builder = own_builder_new(&rig->own, &rig->cell, toolchain, error);
	if (!rig->compiler || (own.command && !rig->own_builder))
		g_clear_pointer(&rig, rig_free);
	return rig;
}

void rig_free(void *data)
{
	struct rig *rig = data;

	build_options_free(rig->options);
	g_free(rig->toolchain);
	g_free(rig->compiler);
	g_clear_pointer(&rig->own_builder, own_builder_free);
	g_hash_table_unref(rig->observations);
	g_free(rig);
}

static struct builder builder_for(const struct rig *rig)
{
	const struct cell_settings *settings = rig->cell.settings;

	return (struct builder){ rig->toolchain, settings->jobs, cell_deadline(settings) };
}

static bool build_as_rdma_core(struct rig *rig, struct observation *seen, const char *what,
			       const char *log, GError **error)
{
	g_autoptr(GError) cause = NULL;
	g_autoptr(source) opened = source_of_tree(what, seen->tree, error);
	struct builder builder = builder_for(rig);
	g_autofree char *build = NULL, *kept_log = NULL;

	if (!opened) {
		g_prefix_error(error, "without --build, ");
		return false;
	}
	build = build_rdma_core(&builder, opened, rig->options, rig->cell.with_shim, &kept_log,
				&cause);
	seen->installed = build ? installation_open(build, &cause) : NULL;

	/* Without a log, it is libnl that failed, and that says nothing of the tree. */
	if (cause && (cause->domain != VERDICT_ERROR || !kept_log))
		return fail(error, "%s", cause->message);
	if (!copy_file(kept_log, log, error))
		return false;
	if (!seen->installed) {
		seen->failure = g_strdup(cause ? cause->message : "");
		return true;
	}
	list_add_all(seen->providers, list_strings(seen->installed->providers));
	seen->products = products_read(seen->installed->root, seen->installed->files, error);
	return seen->products;
}

static bool build_with_command(struct rig *rig, struct observation *seen, const char *log,
			       GError **error)
{
	struct own_outcome outcome = { 0 };
	bool ran = own_build_run(rig->own_builder, seen->tree, log, &outcome, error);

	seen->failure = outcome.failure;
	seen->products = outcome.products;
	seen->has_installed_nothing = outcome.has_installed_nothing;
	return ran;
}

static bool read_log(struct observation *seen, const char *log, GError **error)
{
	g_autoptr(log_summary) summary = log_summarize(log);

	seen->supplied = g_array_ref(summary->supplied);
	seen->fixes = g_array_ref(summary->fixes);
	seen->sources = listing_new(seen->tree, error);
	seen->remarks = seen->sources ? remarks_read(log, seen->sources, error) : NULL;
	return seen->remarks;
}

struct observation *rig_observe(struct rig *rig, const char *tree, const char *what, GError **error)
{
	struct observation *seen = g_hash_table_lookup(rig->observations, tree);
	const struct cell *cell = &rig->cell;
	g_autofree char *log = NULL;

	if (seen)
		return seen;
	say("%s %s: building %s", cell->target->name, cell_variant(cell), what);
	seen = g_new0(struct observation, 1);
	seen->tree = g_strdup(tree);
	seen->providers = list_new();
	seen->log = g_strdup_printf("logs/%s_%s_%08x.log", cell->target->name, cell_variant(cell),
				    g_str_hash(tree) ^ g_str_hash(rig->options->cflags));
	log = path_join(cell->settings->out, seen->log);
	if (!(rig->own.command ? build_with_command(rig, seen, log, error) :
				 build_as_rdma_core(rig, seen, what, log, error)) ||
	    !read_log(seen, log, error)) {
		free_observation(seen);
		return NULL;
	}
	g_hash_table_insert(rig->observations, seen->tree, seen);
	return seen;
}

/* A verdict is no error here: the subject has each provider's. */
static bool run_models(struct subject *subject, GError **error)
{
	g_autofree char *obstacle = NULL;
	GError *cause = NULL;

	if (!check_models(subject, &cause) && !absorb_verdict(g_steal_pointer(&cause), error))
		return false;
	obstacle = without_barriers(subject);
	return obstacle || check_barriers(subject, &cause) || absorb_verdict(cause, error);
}

bool rig_run_cases(struct rig *rig, struct observation *seen, GError **error)
{
	g_autoptr(source) tree = NULL;
	struct cell cell = rig->cell;
	struct builder builder = builder_for(rig);
	g_autofree char *log = path_join(cell.settings->out, seen->log);
	struct subject subject = { &cell, &builder, rig->options, seen->installed, .log = log };
	g_autoptr(GError) cause = NULL;
	bool ran;

	if (!seen->installed || seen->cases || seen->why_no_cases)
		return true;
	cell.source = tree = source_of_tree(seen->tree, seen->tree, error);
	if (!tree)
		return false;
	seen->why_no_cases = without_conformance(&subject);
	if (seen->why_no_cases)
		return true;
	say("%s %s: running the conformance suite", cell.target->name, cell_variant(&cell));
	check_conformance(&subject, &cause);
	if (json_object_size(subject.cases))
		seen->cases = json_incref(subject.cases);
	else if (cause)
		seen->why_no_cases = g_strdup(cause->message);
	ran = (!cause || absorb_verdict(g_steal_pointer(&cause), error)) &&
	      run_models(&subject, error);
	seen->traffic = json_incref(subject.traffic);
	seen->barriers = json_incref(subject.barriers);
	subject_clear(&subject);
	return ran;
}

void observation_describe(const struct observation *seen, json_t *cell)
{
	g_autoptr(string_list) exercised = models_exercised(seen->traffic);
	struct tap_counts counts = { 0 };

	suite_count(seen->cases, &counts);
	report_set(cell, "log", seen->log);
	report_set_list(cell, "providers", seen->providers);
	report_set_list(cell, "exercised", exercised);
	report_set_tests(cell, counts.passed, counts.failed, counts.skipped);
	if (!seen->failure)
		report_set(cell, "reached",
			   counts.passed && !counts.failed ? "conformed" : "linked");
	if (seen->installed)
		report_set(cell, "libdir", seen->installed->libdir);
}
