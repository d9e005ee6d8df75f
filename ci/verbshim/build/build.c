// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "build/build.h"

#include <string.h>

#include "build/cmake_job.h"
#include "build/libnl.h"
#include "diag/summary.h"
#include "sys/files.h"
#include "sys/key.h"
#include "sys/places.h"

#define STRINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define LIBRARY_FILES "CMakeLists.txt", "compat", "buildlib/cmake"
#define CHECKING_RECIPE "providers/soft/check/checking_build.cmake"
#define CHECKING_HEADERS "providers/soft/check/include"

struct build_options *build_options_for(const struct target *target,
					const struct build_options *options)
{
	struct build_options *whole = g_new(struct build_options, 1);
	string_list *defines = list_new();
	const char *cflags = options->cflags;

	if (target_is_static(target))
		list_add(defines, "ENABLE_STATIC=1", NULL);

	/* That define would replace the target's flags too, and the checks would not see it. */
	for (char *const *define = options->defines; define && *define; define++) {
		if (g_regex_match_simple("^CMAKE_C_FLAGS(:[A-Z]+)?=", *define, 0, 0))
			cflags = strchr(*define, '=') + 1;
		else
			list_add(defines, *define, NULL);
	}
	whole->cflags = g_strjoin(" ", cflags, *target->cflags ? target->cflags : NULL, NULL);
	whole->defines = g_strdupv(list_strings(defines));
	g_array_unref(defines);
	return whole;
}

void build_options_free(struct build_options *options)
{
	g_free((char *)options->cflags);
	g_strfreev((char **)options->defines);
	g_free(options);
}

const char *build_libnl_tree(const struct source *tree, const struct build_options *options)
{
	const char *libnl = tree->libnl_tree;

	for (char *const *define = options->defines; define && *define; define++)
		if (g_regex_match_simple("^ENABLE_RESOLVE_NEIGH[:=]", *define, 0, 0))
			libnl = g_regex_match_simple("=(0|OFF|NO|FALSE)$", *define,
						     G_REGEX_CASELESS, 0) ?
					NULL :
					tree->libnl_tree;
	return libnl;
}

static char *build_rdma_core_part(const struct builder *builder, const struct source *tree,
				  const struct build_options *options, bool with_shim,
				  const struct cmake_part *part, char **log, GError **error)
{
	static const char providers[] = "-DVERBS_PROVIDER_DIR=" BUILD_PREFIX "/lib";

	/* libibverbs then finds libnl and its providers for a program that has only DT_RUNPATH. */
	static const char run_path[] = "-DCMAKE_INSTALL_RPATH=$ORIGIN";
	static const char injection[] =
		"-DCMAKE_PROJECT_INCLUDE=" JOB_DIR "/verbshim/buildlib/inject.cmake";
	const char *libnl_tree = build_libnl_tree(tree, options);
	g_autofree char *libnl = libnl_tree ? libnl_build(builder, libnl_tree, error) : NULL;
	struct cmake_job job = {
		.builder = builder,
		.source = tree->tree,
		.library = libnl,
		.options = options,
		.arguments = STRINGS(providers, run_path, "-DNO_MAN_PAGES=1", "-DNO_PYVERBS=1",
				     with_shim ? injection : NULL),
		.own_files = with_shim ? STRINGS("buildlib", "compat", "providers/guard") : NULL,
		.part = part,
	};

	return libnl_tree && !libnl ? NULL : cmake_job_run("rdma-core", &job, log, error);
}

char *build_rdma_core(const struct builder *builder, const struct source *tree,
		      const struct build_options *options, bool with_shim, char **log,
		      GError **error)
{
	return build_rdma_core_part(builder, tree, options, with_shim, NULL, log, error);
}

char *build_checking_providers(const struct builder *builder, const struct source *tree,
			       const struct build_options *options, bool with_shim,
			       char *const *providers, GError **error)
{
	static const char recipe[] =
		"-DCMAKE_PROJECT_rdma-core_INCLUDE=" JOB_DIR "/verbshim/" CHECKING_RECIPE;
	g_autofree char *names = g_strjoinv(",", (char **)providers);
	g_autofree char *choice = g_strconcat("-DVERBSHIM_CHECKED_PROVIDERS=", names, NULL);
	struct cmake_part part = {
		.name = "verbshim-checking",
		.arguments = STRINGS(recipe, choice),
		.own_files = STRINGS(CHECKING_RECIPE, CHECKING_HEADERS),
	};
	g_autofree char *build =
		build_rdma_core_part(builder, tree, options, with_shim, &part, NULL, error);
	g_autofree char *root = build ? build_root(build, error) : NULL;

	if (root)
		return path_join(root, "checking");
	g_prefix_error(error, "the checking build of %s fails: ", names);
	return NULL;
}

char *build_shim(const struct builder *builder, GError **error)
{
	struct cmake_job job = {
		.builder = builder,
		.options = &(struct build_options){ .cflags = BUILD_DEFAULT_CFLAGS },
		.arguments = STRINGS("-DVERBSHIM_ADAPTERS=OFF"),
		.own_files = STRINGS(LIBRARY_FILES),
	};

	return cmake_job_run("shim", &job, NULL, error);
}

static void add_installed(GChecksum *key, const char *dir, const char *const *names, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		g_autofree char *path = path_join(dir, names[i]);

		key_add_installed_tree(key, path);
	}
}

char *build_shim_with_adapters(const struct builder *builder, const char *includedir,
			       const char *libibverbs, GError **error)
{
	static const char *const headers[] = { "infiniband", "rdma/rdma_cma.h" };
	static const char *const libraries[] = { "libibverbs.so", "librdmacm.so", "libmlx5.so",
						 "libefa.so" };
	g_autofree char *libdir = g_path_get_dirname(libibverbs);
	g_autoptr(string_list) arguments = list_new();
	g_autoptr(GChecksum) installed = key_new();
	struct cmake_job job = {
		.builder = builder,
		.options = &(struct build_options){ .cflags = BUILD_DEFAULT_CFLAGS },
		.own_files = STRINGS(LIBRARY_FILES),
	};

	/* Outside the cache, a path does not stand for its content. CMake ignores the last one. */
	add_installed(installed, includedir, headers, G_N_ELEMENTS(headers));
	add_installed(installed, libdir, libraries, G_N_ELEMENTS(libraries));
	list_addf(arguments, "-DVERBSHIM_RDMA_INCLUDE_DIR=%s", includedir);
	list_addf(arguments, "-DVERBSHIM_IBVERBS=%s", libibverbs);
	list_addf(arguments, "-DINSTALLED=%s", g_checksum_get_string(installed));
	job.arguments = (const char *const *)list_strings(arguments);
	return cmake_job_run("shim", &job, NULL, error);
}

/* Returns that path below the prefix that the job installs. */
static char *build_part(const struct cmake_job *job, const char *name, const char *path,
			GError **error)
{
	g_autofree char *build = cmake_job_run("shim", job, NULL, error);
	g_autofree char *root = build ? build_root(build, error) : NULL;

	if (root)
		return path_join(root, BUILD_PREFIX, path);
	g_prefix_error(error, "%s does not build: ", name);
	return NULL;
}

char *build_test_kit(const struct builder *builder, const char *cmocka_tree, const char *cflags,
		     GError **error)
{
	struct cmake_job job = {
		.builder = builder,
		.library = cmocka_tree,
		.options = &(struct build_options){ .cflags = cflags },
		.arguments = STRINGS("-DVERBSHIM_TEST_KIT=" JOB_DIR "/" JOB_LIBRARY,
				     "-DVERBSHIM_ADAPTERS=OFF"),
		.own_files =
			STRINGS(LIBRARY_FILES, "tests/cmocka.cmake", "tests/kit", "tests/unit"),
	};

	return build_part(&job, "the test kit", "libexec/verbshim/tests", error);
}

/* Only those that can change the ABI, so that cells share a device, and it is always optimised. */
static char *device_cflags(const char *cflags)
{
	GString *kept = g_string_new(BUILD_DEFAULT_CFLAGS);
	g_auto(GStrv) flags = g_strsplit(cflags, " ", -1);

	for (char **flag = flags; *flag; flag++)
		if (g_regex_match_simple("^-(m(?!llvm)[\\w=.+,-]+|E[BL])$", *flag, 0, 0))
			g_string_append_printf(kept, " %s", *flag);
	return g_string_free(kept, FALSE);
}

char *build_device(const struct builder *builder, const char *cflags, GError **error)
{
	g_autofree char *own_cflags = device_cflags(cflags);
	struct cmake_job job = {
		.builder = builder,
		.options = &(struct build_options){ .cflags = own_cflags },
		.arguments = STRINGS("-DVERBSHIM_DEVICE=ON", "-DVERBSHIM_ADAPTERS=OFF"),
		.own_files = STRINGS(LIBRARY_FILES, "providers/soft"),
	};

	return build_part(&job, "the software device", "lib/verbshim", error);
}

char *build_suite(const struct builder *builder, const char *cmocka_tree, const char *cflags,
		  const char *includedir, const char *libibverbs, GError **error)
{
	static const char cmocka[] = "-DVERBSHIM_CMOCKA_SOURCE=" JOB_DIR "/" JOB_LIBRARY;
	g_autofree char *headers = g_strconcat("-DVERBSHIM_RDMA_INCLUDE_DIR=", includedir, NULL);
	g_autofree char *library = g_strconcat("-DVERBSHIM_IBVERBS=", libibverbs, NULL);
	struct cmake_job job = {
		.builder = builder,
		.library = cmocka_tree,
		.options = &(struct build_options){ .cflags = cflags },
		.arguments = STRINGS("-DVERBSHIM_BOARD_PROGRAMS=ON", "-DVERBSHIM_LIBNL=OFF", cmocka,
				     headers, library),
		.own_files = STRINGS(LIBRARY_FILES, "ci/doctor", "tests/cmocka.cmake",
				     "tests/conformance"),
	};

	return build_part(&job, "the conformance suite", "bin/verbshim-conformance", error);
}

char *build_root(const char *build, GError **error)
{
	g_autofree char *log = path_join(build, "log");
	g_autoptr(log_summary) summary = NULL;
	g_autofree char *reason = NULL;

	if (path_exists(build, "root"))
		return path_join(build, "root");
	summary = log_summarize(log);
	reason = log_summary_reason(summary);
	reject(error, "%s", reason ? reason : "its log is gone");
	return NULL;
}
