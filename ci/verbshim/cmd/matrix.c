// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "cmd/builds.h"
#include "fetch/pinned.h"
#include "launch/models.h"
#include "matrix/schedule.h"
#include "report/shard.h"
#include "report/store.h"
#include "report/totals.h"
#include "sys/key.h"
#include "sys/text.h"

#define DEFAULT_VARIANT "both"

struct request {
	struct builds builds;
	char **sources, **patches, **nics;
	char *shard_text, *required_text;
	struct shard shard;
	enum level required;
	gboolean only_builds;
};

static void request_clear(struct request *request)
{
	builds_clear(&request->builds);
	g_strfreev(request->sources);
	g_strfreev(request->patches);
	g_strfreev(request->nics);
	g_free(request->shard_text);
	g_free(request->required_text);
}

/* Leaves each once and in the models' order, without the default, which always gets the whole suite. */
static bool settle_nics(struct request *request, GError **error)
{
	g_autoptr(string_list) names = list_new();

	if (!request->nics)
		return true;
	for (char **name = request->nics; *name; name++)
		if (!model_find(*name, error))
			return false;
	for (const struct model *model = models_all() + 1; model->name; model++)
		if (g_strv_contains((const char *const *)request->nics, model->name))
			list_add(names, model->name, NULL);
	g_strfreev(request->nics);
	request->nics = g_strdupv(list_strings(names));
	return true;
}

static bool parse(const struct command *self, char **argv, struct request *request, GError **error)
{
	g_autofree char *nic_help = models_help("Run the whole suite on this model too; repeats");
	const GOptionEntry options[] = {
		{ "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->sources,
		  "A pinned release, a directory or a tarball of rdma-core; repeats", "S" },
		{ "patch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->patches,
		  "Apply this, with -p1, to a copy of each source; repeats", "FILE" },
		{ "nic", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->nics, nic_help, "NIC" },
		{ "shard", 0, 0, G_OPTION_ARG_FILENAME, &request->shard_text,
		  "Run only part I, from 1, of N", "I/N" },
		{ "build-only", 0, 0, G_OPTION_ARG_NONE, &request->only_builds,
		  "Check no more than that it builds, with every provider", NULL },
		{ "require", 0, 0, G_OPTION_ARG_FILENAME, &request->required_text,
		  "Fail each cell that does not reach linked, loaded or conformed", "LEVEL" },
		{ 0 },
	};
	g_auto(GStrv) operands = builds_parse(&request->builds, self, options, argv, error);
	const char *complaint = NULL;

	if (!operands)
		return false;
	if (request->required_text)
		request->required = level_named(request->required_text);
	if (*operands)
		complaint = "matrix takes no operand";
	else if (!request->sources)
		complaint = "--source is required";
	else if (!shard_parse(request->shard_text ? request->shard_text : "1/1", &request->shard))
		complaint = "--shard is I/N, with I from 1 to N";
	else if (request->required_text && !request->required)
		complaint = "--require is linked, loaded or conformed";
	else if (request->only_builds && request->required > LEVEL_LINKED)
		complaint = "with --build-only, no cell gets further than linked";
	else if (request->only_builds && request->nics)
		complaint = "with --build-only, nothing runs on a model";
	if (complaint)
		command_misused(self, complaint, error);
	return !complaint && settle_nics(request, error);
}

static void free_source(void *opened)
{
	source_free(opened);
}

static GPtrArray *open_sources(const struct request *request, GError **error)
{
	g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(free_source);
	g_autoptr(string_list) seen = list_new();

	for (char **name = request->sources; *name; name++) {
		struct source *opened;

		if (list_has(seen, *name))
			continue;
		opened = source_open(*name, request->patches, error);
		if (!opened)
			return NULL;
		g_ptr_array_add(sources, opened);
		list_add(seen, *name, NULL);
	}
	return g_steal_pointer(&sources);
}

/* By content, so that machines with different caches agree. */
static string_list *digest_sources(GPtrArray *sources, GError **error)
{
	g_autoptr(string_list) digests = list_new();

	for (unsigned int i = 0; i < sources->len; i++) {
		const struct source *opened = sources->pdata[i];
		g_autoptr(GChecksum) key = key_new();

		if (!key_add_tree(key, opened->tree, error))
			return NULL;
		list_add(digests, g_checksum_get_string(key), NULL);
	}
	return g_steal_pointer(&digests);
}

/* All that chooses a shard's cells or judges them. --jobs and --time-limit may suit each machine. */
static json_t *describe_plan(const struct request *request, string_list *digests, GError **error)
{
	const struct builds *builds = &request->builds;
	g_autoptr(string_list) targets = list_new();
	g_autoptr(string_list) defines = list_new();
	g_autoptr(string_list) nics = list_new();
	g_autoptr(GChecksum) ours = key_new();
	json_t *plan;

	if (!key_add_data(ours, error, "CMakeLists.txt", "buildlib", "compat", "providers",
			  "ci/targets", NULL))
		return NULL;
	for (unsigned int i = 0; i < builds->targets->len; i++)
		list_add(targets, ((const struct target *)builds->targets->pdata[i])->name, NULL);
	list_add_all(defines, builds->defines);
	list_add_all(nics, request->nics);

	plan = json_object();
	report_set(plan, "verbshim", g_checksum_get_string(ours));
	report_set_list(plan, "sources", digests);
	report_set_list(plan, "targets", targets);
	report_set(plan, "variant", builds->variant ? builds->variant : DEFAULT_VARIANT);
	report_set(plan, "cflags", builds->settings.options.cflags);
	report_set_list(plan, "defines", defines);
	report_set_list(plan, "nics", nics);
	json_object_set_new(plan, "build_only", json_boolean(request->only_builds));
	report_set(plan, "require", level_name(request->required));
	return plan;
}

/* A target's stock and shim cells stay in one shard. */
static void plan_cells(GArray *cells, struct request *request, GPtrArray *sources,
		       string_list *digests)
{
	struct builds *builds = &request->builds;
	GPtrArray *targets = builds->targets;

	for (guint64 i = request->shard.index - 1; i < (guint64)targets->len * sources->len;
	     i += request->shard.count) {
		struct cell cell = { &builds->settings, targets->pdata[i / sources->len],
				     sources->pdata[i % sources->len],
				     list_strings(digests)[i % sources->len], .with_shim = false };

		builds->settings.has_reference |= cell.target == builds->settings.reference;
		if (builds->stock)
			g_array_append_val(cells, cell);
		cell.with_shim = true;
		cell.follows_stock = builds->stock;
		if (builds->shim)
			g_array_append_val(cells, cell);
	}
}

static json_t *run_request(struct request *request, GError **error)
{
	struct cell_settings *settings = &request->builds.settings;
	g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(struct cell));
	g_autoptr(GPtrArray) sources = NULL;
	g_autoptr(string_list) digests = NULL;
	json_auto_t *plan = NULL;
	json_t *entries, *report;
	unsigned int workers;

	if (!builds_open(&request->builds, DEFAULT_VARIANT, error) ||
	    !(sources = open_sources(request, error)) ||
	    !(digests = digest_sources(sources, error)) ||
	    (request->shard.count > 1 && !(plan = describe_plan(request, digests, error))) ||
	    (!request->only_builds && !(settings->cmocka_tree = pinned_tree("cmocka", error))) ||
	    !report_prepare_dir(settings->out, REPORT_OF_CELLS, error))
		return NULL;
	settings->patches = request->patches;
	settings->nics = request->nics;
	settings->only_builds = request->only_builds;
	settings->required = request->required;

	/* Configuring keeps one CPU busy, and checking and waiting less, so more is started than there are CPUs. */
	plan_cells(cells, request, sources, digests);
	workers = CLAMP(cells->len, 1,
			settings->jobs * (request->builds.stock && request->builds.shim ? 2 : 1));
	settings->jobs = CLAMP(4 * settings->jobs / workers, 1, settings->jobs);

	say("running %u cells; a build that is not in the cache takes about a minute", cells->len);
	entries = schedule_run(cells, workers, error);
	if (!entries)
		return NULL;
	report = report_new(entries);
	report_add_up(report);
	if (plan)
		report_set_shard(report, request->shard, plan);
	return report;
}

static enum exit_status run(const struct command *self, char **argv, GError **error)
{
	__attribute__((cleanup(request_clear))) struct request request = { 0 };
	json_auto_t *report =
		parse(self, argv, &request, error) ? run_request(&request, error) : NULL;

	return command_deliver(report, request.builds.out, error);
}

static const struct example examples[] = {
	{ "A release on every ARM target that is ready",
	  "--source 65.0 --target 'arm*' --out report" },
	{ "Your working tree, only with the shim",
	  "--source . --target mips-glibc --variant shim --out report" },
	{ "A patch, with archives too",
	  "--source 65.0 --patch fix.patch --target x86_64-musl -DENABLE_STATIC=1 --out report" },
	{ "Pass only what ran the conformance suite",
	  "--source 65.0 --target x86_64-musl --require conformed --out report" },
	{ "The whole suite through the mlx5 provider too",
	  "--source 65.0 --target armhf-glibc --nic mlx5 --out report" },
	{ "Your own toolchain", "--source 65.0 --toolchain board.cmake --out report" },
	{ 0 },
};

const struct command cmd_matrix = {
	.name = "matrix",
	.summary = "Build rdma-core for targets, with the shim and without, then check and run it",
	.examples = examples,
	.run = run,
};
