// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Runs the user's own command in a copy of each tree. docs/compare.md lists what it is given. */
#include "compare/own_build.h"

#include <string.h>

#include "build/compile.h"
#include "compare/products.h"
#include "compare/working_copy.h"
#include "diag/summary.h"
#include "elf/image.h"
#include "sys/cache.h"
#include "sys/files.h"
#include "sys/host.h"
#include "sys/proc.h"
#include "sys/scratch.h"

/* Files beside $CC. */
#define CC_HAS_RUN "cc-has-run"
#define HEADERS_DIGEST "headers"

struct own_builder {
	const struct own_build *own;
	const struct cell *cell;
	const char *toolchain;
	char *scratch;
};

static const char *kernel_arch(const char *triplet)
{
	static const char *const names[][2] = {
		{ "aarch64", "arm64" },	  { "arm", "arm" },
		{ "arc", "arc" },	  { "i686", "i386" },
		{ "x86_64", "x86_64" },	  { "mips", "mips" },
		{ "powerpc", "powerpc" }, { "riscv", "riscv" },
		{ "s390", "s390" },	  { "hppa", "parisc" },
		{ "sh4", "sh" },	  { "sparc", "sparc" },
		{ "alpha", "alpha" },	  { "m68k", "m68k" },
		{ "xtensa", "xtensa" },	  { "microblaze", "microblaze" },
		{ "or1k", "openrisc" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
		if (g_str_has_prefix(triplet, names[i][0]))
			return names[i][1];
	return NULL;
}

/* The command that `verbshim cc` would run, as a script's, with the script's arguments in it. */
static char *compiler_line(const struct own_builder *builder, bool links, GError **error)
{
	static char hole[] = "@ARGUMENTS@";
	g_autoptr(string_list) arguments = list_new();
	g_autoptr(string_list) argv = NULL;
	g_autofree char *line = NULL;
	g_auto(GStrv) cflags = NULL;
	GString *script;

	if (g_shell_parse_argv(builder->cell->settings->options.cflags, NULL, &cflags, NULL))
		list_add_all(arguments, cflags);
	list_add(arguments, hole, links ? NULL : "-c", NULL);
	argv = compile_command(&(struct compilation){ builder->cell->target,
						      builder->own->rdma_core,
						      builder->cell->with_shim,
						      .arguments = list_strings(arguments) },
			       error);
	if (!argv)
		return NULL;
	line = text_shell_line(list_strings(argv));
	script = g_string_new(line);
	g_string_replace(script, links ? "@ARGUMENTS@" : "@ARGUMENTS@ -c", "\"$@\"", 1);
	return g_string_free(script, FALSE);
}

static bool write_compiler(struct own_builder *builder, GError **error)
{
	g_autofree char *compiling = compiler_line(builder, false, error);
	g_autofree char *linking = compiling ? compiler_line(builder, true, error) : NULL;
	g_autofree char *script = NULL, *path = NULL;

	builder->scratch = linking ? scratch_new(error) : NULL;
	if (!builder->scratch)
		return false;
	script = g_strdup_printf(
		"#!/bin/sh\n"
		": >\"${0%%/*}/" CC_HAS_RUN "\"\n"
		"for word; do\n"
		"\tcase $word in *.c) CCACHE_EXTRAFILES=$CCACHE_EXTRAFILES:$word; esac\n"
		"done\n"
		"for word; do\n"
		"\tcase $word in -c | -S | -E | -M | -MM | -fsyntax-only | --version | -v)\n"
		"\t\texec ccache %s\n"
		"\tesac\n"
		"done\n"
		"exec %s\n",
		compiling, linking);
	path = path_join(builder->scratch, "cc");
	return g_file_set_contents_full(path, script, -1, G_FILE_SET_CONTENTS_NONE, 0777, error);
}

struct own_builder *own_builder_new(const struct own_build *own, const struct cell *cell,
				    const char *toolchain, GError **error)
{
	struct own_builder *builder = g_new(struct own_builder, 1);

	*builder = (struct own_builder){ own, cell, toolchain, NULL };
	if (!write_compiler(builder, error))
		g_clear_pointer(&builder, own_builder_free);
	return builder;
}

void own_builder_free(struct own_builder *builder)
{
	scratch_free(&builder->scratch);
	g_free(builder);
}

static void add_tools(string_list *env, const struct own_builder *builder)
{
	const struct target *target = builder->cell->target;

	list_addf(env, "CC=%s/cc", builder->scratch);
	list_addf(env, "AR=%s/ar", builder->toolchain);
	list_addf(env, "NM=%s/nm", builder->toolchain);
	list_addf(env, "RANLIB=%s/ranlib", builder->toolchain);
	list_addf(env, "CXX=%s/c++", builder->toolchain);
	list_addf(env, "VERBSHIM_TARGET=%s", target->name);
	if (*target->triplet) {
		list_addf(env, "VERBSHIM_TRIPLET=%s", target->triplet);
		list_addf(env, "CROSS_COMPILE=%s-", target->triplet);
	}
	if (kernel_arch(target->triplet))
		list_addf(env, "ARCH=%s", kernel_arch(target->triplet));
}

static string_list *environment(const struct own_builder *builder)
{
	string_list *env = list_new();

	add_tools(env, builder);
	list_addf(env, "DESTDIR=%s/root", builder->scratch);
	list_addf(env, "PWD=%s/tree", builder->scratch);
	list_addf(env, "JOBS=%u", builder->cell->settings->jobs);
	cache_add_ccache_settings(env);
	list_addf(env, "CCACHE_BASEDIR=%s", builder->scratch);
	list_addf(env, "CCACHE_COMPILERCHECK=string:%s", builder->toolchain);

	/*
	 * ccache preprocesses each time, so it sees a header that has come to shadow another. Warnings
	 * depend on comments and macros too, so the key also has the headers and the source as they are.
	 */
	list_addf(env, "CCACHE_EXTRAFILES=%s/" HEADERS_DIGEST, builder->scratch);
	list_add(env, "CCACHE_NODIRECT=1", "CCACHE_COMMENTS=1", "CCACHE_NOHASHDIR=1", NULL);

	/* Kbuild drops LC_ALL. With -k the log has every error, and with -O none is torn apart. */
	list_add(env, "LC_ALL=C", "LANG=C", "LANGUAGE=C", "LC_MESSAGES=C", "LC_CTYPE=C",
		 "MAKEFLAGS=-k -Otarget", NULL);
	return env;
}

/* What it installed; or else the programs, libraries and modules that it left in its tree. */
static GHashTable *read_products(struct own_outcome *outcome, const char *root, const char *tree,
				 GError **error)
{
	g_autoptr(string_list) installed = tree_list_all(root, NULL);
	g_autoptr(string_list) files = NULL;
	g_autoptr(string_list) made = list_new();

	if (installed && installed->len)
		return products_read(root, installed, error);
	outcome->has_installed_nothing = true;
	files = tree_list_all(tree, error);
	for (unsigned int i = 0; files && i < files->len; i++) {
		const char *file = list_strings(files)[i];
		g_autofree char *path = path_join(tree, file);
		g_autoptr(elf_image) program =
			strstr(file, "CMakeFiles/") ? NULL : image_open(path, NULL);

		if (program || g_str_has_suffix(file, ".a") || g_str_has_suffix(file, ".ko"))
			list_add(made, file, NULL);
	}
	return files ? products_read(tree, made, error) : NULL;
}

/* Of any kind of ELF file. Both classes have these fields at the same offsets. */
static bool is_for_other_cpu(const char *path, const GElf_Ehdr *ours)
{
	g_autoptr(GMappedFile) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ?
					      g_mapped_file_new(path, FALSE, NULL) :
					      NULL;
	const Elf32_Ehdr *header = file && g_mapped_file_get_length(file) >= sizeof(*header) ?
					   (void *)g_mapped_file_get_contents(file) :
					   NULL;

	return header && !memcmp(header->e_ident, ELFMAG, SELFMAG) &&
	       (header->e_machine != ours->e_machine ||
		header->e_ident[EI_CLASS] != ours->e_ident[EI_CLASS]);
}

/* A Makefile's own "CC = gcc" wins over ours, and its verdict would be passed off as the target's. */
static bool check_compiler(const struct own_builder *builder, const char *tree, GError **error)
{
	const struct target *target = builder->cell->target;
	g_autoptr(string_list) files = NULL;
	g_autoptr(elf_image) self = NULL;

	if (path_exists(builder->scratch, CC_HAS_RUN) ||
	    (target_is_native(target) && g_str_equal(target->libc, "glibc")))
		return true;

	/* It may have used $CXX or $CROSS_COMPILE. */
	self = image_open("/proc/self/exe", error);
	files = self ? tree_list_all(tree, error) : NULL;
	for (unsigned int i = 0; files && i < files->len; i++) {
		g_autofree char *path = path_join(tree, list_strings(files)[i]);

		if (is_for_other_cpu(path, &self->header))
			return true;
	}
	return files &&
	       fail(error,
		    "--build's command built nothing for %s; give it the compiler, as in 'make CC=$CC'",
		    target->name);
}

bool own_build_run(const struct own_builder *builder, const char *original, const char *log,
		   struct own_outcome *outcome, GError **error)
{
	g_autofree char *tree = path_join(builder->scratch, "tree"),
			*root = path_join(builder->scratch, "root");
	g_autoptr(string_list) env = environment(builder);
	g_autoptr(GError) cause = NULL;
	g_autofree char *digest = NULL;
	struct proc proc = {
		.argv = (char *[]){ "sh", "-c", (char *)builder->own->command, NULL },
		.env = list_strings(env),
		.whole_env = true,
		.dir = tree,
		.log = log,
		.deadline = cell_deadline(builder->cell->settings),
	};
	int status = 0;

	tree_remove(root);
	digest = copy_for_building(original, builder->own->unpatched, tree, error);
	if (!digest || !write_text(builder->scratch, HEADERS_DIGEST, digest, error) ||
	    !g_file_set_contents(log, "", 0, error))
		return false;
	if (!proc_run(&proc, &status, &cause) && cause->domain != VERDICT_ERROR)
		return fail(error, "%s", cause->message);

	/* The log is not on the cache's disk, where ccache writes. */
	if (!host_check(builder->toolchain, error) || !scratch_forget(tree, NULL, log, error))
		return false;
	if (!cause && status) {
		g_autofree char *complaint =
			g_strdup_printf("the command fails with status %d", status);

		log_blame(log, complaint, &cause);
		if (cause->domain != VERDICT_ERROR)
			return fail(error, "%s", cause->message);
	}
	if (cause)
		outcome->failure = g_strdup(cause->message);
	else if (check_compiler(builder, tree, error))
		outcome->products = read_products(outcome, root, tree, error);
	return cause || outcome->products;
}
