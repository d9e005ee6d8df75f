// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "build/cmake_job.h"

#include <string.h>

#include "build/cmake_cache.h"
#include "build/inputs.h"
#include "build/libnl.h"
#include "diag/summary.h"
#include "sys/cache.h"
#include "sys/files.h"
#include "sys/host.h"
#include "sys/key.h"
#include "sys/places.h"
#include "sys/scratch.h"
#include "sys/step.h"
#include "sys/text.h"
#include "target/watch.h"

/* Change it when the same inputs come to give another result or log. */
#define JOB_FORMAT "3"

struct attempt {
	const struct cmake_job *job;
	const char *own_digest, *part_digest; /* of their own files, when it started */
};

/* rdma-core can't link under a path with a space in it, so builds see only these links. */
static bool link_inputs(const struct cmake_job *job, const char *scratch, GError **error)
{
	g_autofree char *build = path_join(scratch, "build");

	return make_link(job->source ? job->source : data_root(), scratch, "source", error) &&
	       make_link(data_root(), scratch, "verbshim", error) && make_dirs(build, error) &&
	       (!job->library || make_link(job->library, scratch, JOB_LIBRARY, error));
}

static void add_arguments(string_list *argv, const char *const *arguments, const char *scratch)
{
	for (const char *const *argument = arguments; argument && *argument; argument++) {
		GString *word = g_string_new(*argument);

		g_string_replace(word, JOB_DIR, scratch, 0);
		list_take(argv, g_string_free(word, FALSE));
	}
}

static string_list *configure_command(const struct cmake_job *job, const char *scratch)
{
	string_list *argv = list_new();

	list_add(argv, "cmake", "-S", "source", "-B", "build", "-G", "Ninja",
		 "-DCMAKE_C_COMPILER_LAUNCHER=ccache", "-DCMAKE_BUILD_TYPE=None",
		 "-DCMAKE_BUILD_RPATH_USE_ORIGIN=ON", "-DCMAKE_INSTALL_PREFIX=" BUILD_PREFIX,
		 "-DCMAKE_INSTALL_LIBDIR=lib", NULL);
	list_addf(argv, "-DCMAKE_TOOLCHAIN_FILE=%s/toolchain.cmake", job->builder->toolchain);
	list_addf(argv, "-DCMAKE_C_FLAGS=%s", job->options->cflags);
	add_arguments(argv, job->arguments, scratch);
	for (char *const *define = job->options->defines; define && *define; define++)
		list_addf(argv, "-D%s", *define);
	return argv;
}

static void key_add_header_names(GChecksum *key, const char *root)
{
	g_autoptr(string_list) files = tree_list(root, NULL);

	for (unsigned int i = 0; files && i < files->len; i++)
		if (g_str_has_suffix(list_strings(files)[i], ".h"))
			key_add(key, list_strings(files)[i], NULL);
}

/*
 * ccache checks the headers that a file used last time, and would miss a new one that now comes
 * first in the search. So whatever can make a header appear counts as another compiler.
 */
static char *compiler_identity(const struct cmake_job *job)
{
	g_autofree char *overlay = path_join(data_root(), "compat");
	g_autofree char *fixes = path_join(data_root(), "buildlib");
	g_autoptr(GChecksum) key = key_new();

	key_add(key, JOB_FORMAT, job->builder->toolchain, NULL);
	key_add_all(key, job->options->defines);
	inputs_add_flags_for_ccache(key, job->options->cflags);
	key_add_header_names(key, overlay);
	key_add_header_names(key, fixes);
	if (job->source)
		key_add_header_names(key, job->source);
	return g_strdup(g_checksum_get_string(key));
}

static string_list *build_environment(const struct cmake_job *job, const char *scratch,
				      const char *out)
{
	g_autofree char *compiler = compiler_identity(job);
	string_list *env = list_new();

	list_addf(env, "DESTDIR=%s/root", out);
	list_addf(env, "PKG_CONFIG_PATH=%s/" JOB_LIBRARY "/lib/pkgconfig", scratch);
	cache_add_ccache_settings(env);
	list_addf(env, "CCACHE_BASEDIR=%s", scratch);
	list_addf(env, "CCACHE_COMPILERCHECK=string:%s", compiler);

	/* Without this, CMake 4 refuses releases up to 34 before the injection is read. */
	list_add(env, "CMAKE_POLICY_VERSION_MINIMUM=3.5", NULL);

	/* A miss then costs no extra run of the preprocessor. */
	list_add(env, "CCACHE_DEPEND=1", NULL);

	/* With -g, objects name the directory that they were built in, which is gone anyway. */
	list_add(env, "CCACHE_NOHASHDIR=1", NULL);

	/* Generated headers are always new, and no input changes during a build. */
	list_add(env, "CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime", NULL);
	return env;
}

static char *digest_own_files(const char *const *own_files, GError **error)
{
	g_autoptr(GChecksum) key = key_new();

	for (const char *const *name = own_files; name && *name; name++)
		if (!key_add_data(key, error, *name, NULL))
			return NULL;
	return g_strdup(g_checksum_get_string(key));
}

/* As they were when a job first asked: every cell has several jobs, most of them in the cache. */
static char *recall_own_digest(const char *const *own_files, GError **error)
{
	static GMutex lock;
	static GHashTable *digests;
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
	g_autofree char *names = own_files ? g_strjoinv(" ", (char **)own_files) : g_strdup("");
	char *digest;

	if (!digests)
		digests = g_hash_table_new(g_str_hash, g_str_equal);
	digest = g_hash_table_lookup(digests, names);
	if (!digest && (digest = digest_own_files(own_files, error)))
		g_hash_table_insert(digests, g_steal_pointer(&names), digest);
	return g_strdup(digest);
}

/* Unlike rdma-core's, they are used in place, where someone may be editing them. */
static bool check_unchanged(const char *const *own_files, const char *before, GError **error)
{
	g_autofree char *digest = digest_own_files(own_files, error);

	return digest && (g_str_equal(digest, before) ||
			  fail(error, "%s changed during a build", data_root()));
}

static bool check_own_files(const struct attempt *attempt, GError **error)
{
	const struct cmake_job *job = attempt->job;

	return check_unchanged(job->own_files, attempt->own_digest, error) &&
	       (!job->part || check_unchanged(job->part->own_files, attempt->part_digest, error));
}

static bool judge_failure(const char *log, GError **error)
{
	g_autoptr(log_summary) summary = log_summarize(log);

	if (summary->machine_fault)
		return host_fault(error, "%s", summary->machine_fault);
	if (summary->first_kind == DIAGNOSTIC_ERROR || summary->first_kind == DIAGNOSTIC_UNDEFINED)
		return true;
	return reject(error, "%s",
		      summary->first_error ? summary->first_error :
					     "it failed, and its log does not say why");
}

/* Of all that the result depends on, but for the source and the part. */
static GChecksum *job_key(const struct cmake_job *job, const char *own_digest)
{
	/* What CMake keeps of a configuration has the paths of these. */
	static const char *const tools[] = { "cmake", "ninja", "pkg-config", "python3", "python" };
	g_autoptr(string_list) configure = configure_command(job, JOB_DIR);
	GChecksum *key = key_new();

	/* A path in the cache stands for its content. */
	key_add(key, JOB_FORMAT, own_digest, job->library ? job->library : "", NULL);
	key_add_all(key, list_strings(configure));
	for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
		key_add_installed(key, tools[i]);
	inputs_add_flags(key, job->options->cflags);
	inputs_add_defines(key, job->options->defines);
	inputs_add_system_headers(key, job->builder->toolchain);
	inputs_add_umask(key);
	return key;
}

/* With this flag, which gcc has from 8 on, __FILE__ lacks the job's directory, and builds repeat. */
static bool add_path_map(string_list *argv, const struct builder *builder, const char *scratch,
			 GError **error)
{
	g_autofree char *compiler = path_join(builder->toolchain, "cc");
	char *probe[] = { compiler, "-ffile-prefix-map=a=b", "-E", "-xc", "/dev/null", NULL };
	bool accepts;

	if (!watch_probe(probe, &accepts, error))
		return false;
	if (accepts)
		list_addf(argv, "-DCMAKE_C_FLAGS_NONE=-ffile-prefix-map=%s/=", scratch);
	return true;
}

/*
 * Runs proc. If that fails, so must again: CMake and Ninja don't tell a helper that was killed from
 * one that found an error.
 */
static bool run_and_confirm(struct proc proc, enum watch level, char *const *again, int *status,
			    GError **error)
{
	g_autofree char *second_log = path_join(proc.dir, "again.log");
	const char *log = proc.log;
	int second_status = 0;

	if (!watch_run(&proc, level, status, error))
		return false;
	if (!*status)
		return true;
	proc.argv = again;
	proc.log = second_log;
	if (!watch_run(&proc, WATCH_KILLS, &second_status, error))
		return false;
	return second_status ||
	       host_fault(error,
			  "%s failed and then succeeded, as when a part of it is killed; see %s",
			  again[0], log);
}

static bool configure(const struct attempt *attempt, struct proc proc, int *status, GError **error)
{
	const struct cmake_job *job = attempt->job;
	g_autoptr(string_list) argv = configure_command(job, proc.dir);
	g_autoptr(string_list) afresh = list_new();
	g_autoptr(GChecksum) key = job_key(job, attempt->own_digest);

	if (!add_path_map(argv, job->builder, proc.dir, error))
		return false;
	if (job->part)
		add_arguments(argv, job->part->arguments, proc.dir);
	proc.argv = list_strings(argv);
	list_add_all(afresh, proc.argv);
	list_add(afresh, "-B", "again", NULL);
	if (job->source && (!cmake_cache_add_inputs(key, job->source, error) ||
			    !cmake_cache_restore(key, proc.dir, error)))
		return false;
	if (!run_and_confirm(proc, WATCH_FAILURES, list_strings(afresh), status, error))
		return false;

	/* A part starts from the whole project's configuration, and must not add its own arguments to that. */
	return *status || !job->source || job->part ||
	       (check_own_files(attempt, error) && cmake_cache_keep(key, proc.dir, error));
}

static bool build_and_install(const struct cmake_job *job, struct proc proc, int *status,
			      GError **error)
{
	g_autofree char *jobs = g_strdup_printf("-j%u", job->builder->jobs);
	char *part = job->part ? (char *)job->part->name : NULL;
	char *to_first_error[] = { "ninja", "-C", "build", "-k1", jobs, part, NULL };
	char *past_errors[] = { "ninja", "-C", "build", "-k0", jobs, part, NULL };
	char *install[] = {
		"cmake", "--install", "build", part ? "--component" : NULL, part, NULL
	};

	/* The log must have every error, and not just the first. */
	proc.argv = past_errors;
	if (!run_and_confirm(proc, WATCH_KILLS, to_first_error, status, error))
		return false;
	proc.argv = install;
	return *status || run_and_confirm(proc, WATCH_KILLS, install, status, error);
}

static bool run_job(const char *out, const char *log, const void *context, GError **error)
{
	const struct cmake_job *job = ((const struct attempt *)context)->job;
	auto_scratch char *scratch = scratch_new(error);
	g_autofree char *root = path_join(out, "root");
	g_autoptr(string_list) env = NULL;
	struct proc proc = { .dir = scratch, .log = log, .deadline = job->builder->deadline };
	int status = 0;

	if (!scratch || !link_inputs(job, scratch, error))
		return false;
	env = build_environment(job, scratch, out);
	proc.env = list_strings(env);
	if (!configure(context, proc, &status, error) ||
	    (!status && !build_and_install(job, proc, &status, error)))
		return false;

	/* A newer ccache makes paths relative to build/. The log says source/FILE with any ccache. */
	if (!scratch_forget(scratch, (const char *[]){ "source", "verbshim", NULL }, log, error) ||
	    !check_own_files(context, error))
		return false;
	if (!status)
		return make_dirs(root, error) &&
		       (!job->source || !job->library || libnl_bundle(job->library, root, error));
	tree_remove(root);
	return judge_failure(log, error);
}

char *cmake_job_run(const char *kind, const struct cmake_job *job, char **log, GError **error)
{
	g_autofree char *digest = recall_own_digest(job->own_files, error);
	g_autofree char *part_digest = NULL;
	g_autoptr(GChecksum) key = digest ? job_key(job, digest) : NULL;
	char *dir;

	if (!key || (job->source && !inputs_add_link_targets(key, job->source, error)))
		return NULL;
	key_add(key, job->source, NULL);
	if (job->part) {
		part_digest = recall_own_digest(job->part->own_files, error);
		if (!part_digest)
			return NULL;
		key_add(key, job->part->name, part_digest, NULL);
		key_add_all(key, (char *const *)job->part->arguments);
	}
	dir = step_run(kind, key, run_job, &(struct attempt){ job, digest, part_digest }, error);
	if (log)
		*log = step_log_path(kind, key);
	return dir;
}
