// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/build.h"

#include <string.h>

#include "diag/diagnostic.h"
#include "matrix/libnl.h"
#include "sys/files.h"
#include "sys/key.h"
#include "sys/places.h"
#include "sys/proc.h"
#include "sys/step.h"
#include "sys/text.h"

/* In the build directory, where an rpath to it is relative and so the same each time. */
#define LIBRARY "build/library"

/* In an argument, the scratch directory: it is in no key, as nothing built depends on it. */
#define SCRATCH "@SCRATCH@"

struct job {
	const struct builder *builder;
	const char *source; /* NULL for verbshim itself */
	const char *library; /* libnl for rdma-core, or cmocka for the kit; or NULL */
	string_list *arguments; /* for CMake */
	const char *const *own_files; /* those of verbshim's that the build reads */
	const char *own_digest;
};

/* rdma-core can't link under a path with a space in it, so builds see only these links. */
static bool link_inputs(const struct job *job, const char *scratch, GError **error)
{
	g_autofree char *build = path_join(scratch, "build");

	if (strpbrk(scratch, " ,;"))
		return fail(error, "builds can't run in %s: set TMPDIR to a simpler path", scratch);
	return make_link(job->source ? job->source : data_root(), scratch, "source", error) &&
	       make_link(data_root(), scratch, "verbshim", error) && make_dirs(build, error) &&
	       (!job->library || make_link(job->library, scratch, LIBRARY, error));
}

static string_list *configure_command(const struct job *job, const char *scratch)
{
	string_list *argv = list_new();

	list_add(argv, "cmake", "-S", "source", "-B", "build", "-G", "Ninja",
		 "-DCMAKE_C_COMPILER_LAUNCHER=ccache", NULL);
	list_addf(argv, "-DCMAKE_TOOLCHAIN_FILE=%s/toolchain.cmake", job->builder->toolchain);
	for (char **argument = list_strings(job->arguments); *argument; argument++) {
		GString *word = g_string_new(*argument);

		g_string_replace(word, SCRATCH, scratch, 0);
		list_take(argv, g_string_free(word, FALSE));
	}
	return argv;
}

static string_list *build_environment(const struct job *job, const char *scratch, const char *out)
{
	string_list *env = list_new();

	list_addf(env, "DESTDIR=%s/root", out);
	list_addf(env, "PKG_CONFIG_PATH=%s/" LIBRARY "/lib/pkgconfig", scratch);
	list_addf(env, "CCACHE_DIR=%s/ccache", cache_root(NULL));
	list_addf(env, "CCACHE_BASEDIR=%s", scratch);
	list_addf(env, "CCACHE_COMPILERCHECK=string:%s", job->builder->toolchain);

	/* A miss then costs no extra run of the preprocessor. */
	list_add(env, "CCACHE_DEPEND=1", NULL);

	/* Generated headers are always new, and no input changes during a build. */
	list_add(env, "CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime", NULL);
	return env;
}

static char *digest_own_files(const struct job *job, GError **error)
{
	g_autoptr(GChecksum) key = key_new();

	for (const char *const *name = job->own_files; *name; name++)
		if (!key_add_data(key, error, *name, NULL))
			return NULL;
	return g_strdup(g_checksum_get_string(key));
}

/* Unlike rdma-core's, they are used in place, where someone may be editing them. */
static bool check_own_files(const struct job *job, GError **error)
{
	g_autofree char *digest = digest_own_files(job, error);

	return digest && (g_str_equal(digest, job->own_digest) ||
			  fail(error, "%s changed during a build", data_root()));
}

/* That directory will be gone, and its name would make the same error differ from run to run. */
static bool forget_scratch(const char *log, const char *scratch, GError **error)
{
	g_autofree char *prefix = g_strconcat(scratch, "/", NULL);
	g_autofree char *text = NULL;
	g_autofree char *cleaned = NULL;
	g_auto(GStrv) pieces = NULL;
	gsize size;

	if (!g_file_get_contents(log, &text, &size, error))
		return false;
	if (strlen(text) < size) /* better the name than losing what follows a NUL */
		return true;
	pieces = g_strsplit(text, prefix, -1);
	cleaned = g_strjoinv("", pieces);
	return g_file_set_contents(log, cleaned, -1, error);
}

static bool judge_failure(const char *log, GError **error)
{
	g_autoptr(log_summary) summary = log_summarize_file(log);

	if (summary->machine_fault)
		return fail(error, "this machine failed a build: %s", summary->machine_fault);
	if (summary->first_kind == DIAGNOSTIC_ERROR || summary->first_kind == DIAGNOSTIC_UNDEFINED)
		return true;
	return reject(error, "%s",
		      summary->first_error ? summary->first_error :
					     "it failed, and its log does not say why");
}

static bool run_job(const char *out, const char *log, const void *context, GError **error)
{
	const struct job *job = context;
	auto_scratch char *scratch = scratch_new(error);
	g_autofree char *jobs = g_strdup_printf("-j%u", job->builder->jobs);
	g_autofree char *root = path_join(out, "root");
	g_autoptr(string_list) configure = NULL;
	g_autoptr(string_list) env = NULL;
	struct proc proc = { .dir = scratch, .log = log, .deadline = job->builder->deadline };
	int status = 0;

	if (!scratch || !link_inputs(job, scratch, error))
		return false;
	configure = configure_command(job, scratch);
	env = build_environment(job, scratch, out);
	proc.env = list_strings(env);

	/* It keeps going, so that the log has every error and not just the first. */
	char *const *commands[] = { list_strings(configure),
				    (char *[]){ "ninja", "-C", "build", "-k0", jobs, NULL },
				    (char *[]){ "cmake", "--install", "build", NULL } };

	for (size_t i = 0; i < G_N_ELEMENTS(commands) && !status; i++) {
		proc.argv = commands[i];
		if (!proc_run(&proc, &status, error))
			return false;
	}
	if (!forget_scratch(log, scratch, error) || !check_own_files(job, error))
		return false;
	if (!status)
		return make_dirs(root, error) &&
		       (!job->source || !job->library || libnl_bundle(job->library, root, error));
	tree_remove(root);
	return judge_failure(log, error);
}

static string_list *common_arguments(const char *cflags)
{
	string_list *arguments = list_new();

	list_add(arguments, "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON",
		 "-DCMAKE_INSTALL_PREFIX=" BUILD_PREFIX, "-DCMAKE_INSTALL_LIBDIR=lib", NULL);
	list_addf(arguments, "-DCMAKE_C_FLAGS=%s", cflags);
	return arguments;
}

static char *run_step(const char *kind, struct job job, char **log, GError **error)
{
	g_autofree char *digest = digest_own_files(&job, error);
	g_autoptr(GChecksum) key = key_new();
	char *dir;

	if (!digest)
		return NULL;
	job.own_digest = digest;

	/* A path in the cache stands for its content. */
	key_add(key, digest, job.builder->toolchain, job.source ? job.source : "", job.library,
		NULL);
	key_add_all(key, list_strings(job.arguments));
	key_add_installed(key, "cmake");
	dir = step_run(kind, key, run_job, &job, error);
	if (log)
		*log = step_log_path(kind, key);
	return dir;
}

char *build_rdma_core(const struct builder *builder, const struct source *tree,
		      const struct build_options *options, bool with_shim, char **log,
		      GError **error)
{
	static const char *const injection[] = { "buildlib", "compat", "providers/guard", NULL };
	static const char *const none[] = { NULL };
	g_autoptr(string_list) arguments = common_arguments(options->cflags);
	g_autofree char *libnl =
		tree->libnl_tree ? libnl_build(builder, tree->libnl_tree, error) : NULL;
	struct job job = { .builder = builder,
			   .library = libnl,
			   .source = tree->tree,
			   .arguments = arguments,
			   .own_files = with_shim ? injection : none };

	if (tree->libnl_tree && !libnl)
		return NULL;
	list_add(arguments, "-DVERBS_PROVIDER_DIR=" BUILD_PREFIX "/lib", "-DNO_MAN_PAGES=1",
		 "-DNO_PYVERBS=1", NULL);
	for (char *const *define = options->defines; define && *define; define++)
		list_addf(arguments, "-D%s", *define);
	if (with_shim)
		list_add(arguments,
			 "-DCMAKE_PROJECT_INCLUDE=" SCRATCH "/verbshim/buildlib/inject.cmake",
			 NULL);
	return run_step("rdma-core", job, log, error);
}

#define LIBRARY_FILES "CMakeLists.txt", "compat", "buildlib/cmake"

char *build_shim(const struct builder *builder, GError **error)
{
	static const char *const files[] = { LIBRARY_FILES, NULL };
	g_autoptr(string_list) arguments = common_arguments(BUILD_DEFAULT_CFLAGS);
	struct job job = { .builder = builder, .arguments = arguments, .own_files = files };

	return run_step("shim", job, NULL, error);
}

char *build_test_kit(const struct builder *builder, const char *cmocka_tree, const char *cflags,
		     GError **error)
{
	static const char *const files[] = { LIBRARY_FILES, "providers/soft", "tests/kit",
					     "tests/unit", NULL };
	g_autoptr(string_list) arguments = common_arguments(cflags);
	struct job job = { .builder = builder,
			   .library = cmocka_tree,
			   .arguments = arguments,
			   .own_files = files };

	list_add(arguments, "-DVERBSHIM_TEST_KIT=" SCRATCH "/" LIBRARY, NULL);
	return run_step("shim", job, NULL, error);
}

char *build_root(const char *build, GError **error)
{
	g_autofree char *log = path_join(build, "log");
	g_autoptr(log_summary) summary = NULL;
	g_autofree char *reason = NULL;

	if (path_exists(build, "root"))
		return path_join(build, "root");
	summary = log_summarize_file(log);
	reason = log_summary_reason(summary);
	reject(error, "%s", reason ? reason : "its log is gone");
	return NULL;
}
