// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/toolchain.h"

#include <sys/utsname.h>

#include "matrix/pinned.h"
#include "sys/files.h"
#include "sys/key.h"
#include "sys/places.h"
#include "sys/proc.h"
#include "sys/step.h"
#include "sys/text.h"

#define RECIPES "ci/toolchains/"

static bool has_debian_libc(const struct target *target)
{
	return g_str_equal(target->libc, "glibc");
}

bool toolchain_is_native(const struct target *target)
{
	struct utsname machine;

	return !uname(&machine) && g_str_equal(machine.machine, target->arch);
}

/* Even a libc that we build takes its kernel headers from here. */
static char *debian_libc_archive(const struct target *target)
{
	return g_strdup_printf(toolchain_is_native(target) ? "/usr/lib/%s/libc.a" :
							     "/usr/%s/lib/libc.a",
			       target->triplet);
}

static void need(string_list *missing, const char *program_or_path, const char *package)
{
	g_autofree char *found = g_find_program_in_path(program_or_path);

	if (!found && !(program_or_path[0] == '/' && path_exists("/", program_or_path)) &&
	    !list_has(missing, package))
		list_add(missing, package, NULL);
}

void toolchain_missing_packages(const struct target *target, string_list *missing)
{
	static const char *const tools[][2] = {
		{ "cmake", "cmake" },
		{ "ninja", "ninja-build" },
		{ "make", "make" },
		{ "ccache", "ccache" },
		{ "pkg-config", "pkg-config" },
		{ "patch", "patch" },
		{ "python3", "python3" },
		{ "flex", "flex" },
		{ "bison", "bison" },
	};
	g_autofree char *gcc = g_strconcat(target->triplet, "-gcc", NULL);
	g_autofree char *cross_gcc =
		g_strdelimit(g_strconcat("gcc-", target->triplet, NULL), "_", '-');
	g_autofree char *libc = debian_libc_archive(target);
	bool native = toolchain_is_native(target);

	for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
		need(missing, tools[i][0], tools[i][1]);
	need(missing, gcc, native ? "gcc" : cross_gcc);
	need(missing, libc, native ? "libc6-dev" : target->libc_package);
	if (g_str_equal(target->compiler, "clang"))
		need(missing, "clang", "clang");
	if (!native && *target->emulator)
		need(missing, target->emulator, "qemu-user");
}

static void key_add_debian_tools(GChecksum *key, const struct target *target)
{
	g_autofree char *gcc = g_strconcat(target->triplet, "-gcc", NULL);
	g_autofree char *linker = g_strconcat(target->triplet, "-ld", NULL);

	key_add_installed(key, gcc);
	key_add_installed(key, linker);
}

static GChecksum *libc_key(const struct target *target, GError **error)
{
	g_autofree char *sha256 = pinned_sha256(target->libc, error);
	g_autofree char *recipe = g_strconcat(RECIPES, target->libc, NULL);
	g_autoptr(GChecksum) key = key_new();

	key_add(key, target->libc_options, sha256, NULL);
	key_add_debian_tools(key, target);
	if (!sha256 || !key_add_data(key, error, recipe, RECIPES "kernel-headers.sh", NULL))
		return NULL;
	return g_steal_pointer(&key);
}

/* Where the libc that we build is, or would be; "" for Debian's. */
static char *sysroot_path(const struct target *target, GError **error)
{
	g_autoptr(GChecksum) key = NULL;

	if (has_debian_libc(target))
		return g_strdup("");
	key = libc_key(target, error);
	return key ? step_path("libc", key, error) : NULL;
}

bool toolchain_ready(const struct target *target, GError **error)
{
	g_autoptr(string_list) missing = list_new();
	g_autofree char *sysroot = NULL;

	toolchain_missing_packages(target, missing);
	if (missing->len) {
		g_autofree char *packages = list_summary(missing, missing->len);

		return reject(error, "needs %s: run `verbshim setup %s`", packages, target->name);
	}
	sysroot = sysroot_path(target, error);
	if (!sysroot)
		return false;
	return !*sysroot || g_file_test(sysroot, G_FILE_TEST_IS_DIR) ||
	       reject(error, "its libc is not built: run `verbshim setup %s`", target->name);
}

static bool run_recipe(const struct target *target, char *const *argv, const char *log,
		       GError **error)
{
	g_autofree char *sysroot = sysroot_path(target, error);
	auto_scratch char *scratch = sysroot ? scratch_new(error) : NULL;
	g_autoptr(string_list) env = list_new();

	if (!scratch)
		return false;
	list_addf(env, "TRIPLET=%s", target->triplet);
	list_addf(env, "LIBC=%s", target->libc);
	list_addf(env, "LIBC_OPTIONS=%s", target->libc_options);
	list_addf(env, "COMPILER=%s", target->compiler);
	list_addf(env, "FLAGS=%s", target->flags);
	list_addf(env, "SYSROOT=%s", sysroot);
	list_addf(env, "JOBS=%u", g_get_num_processors());
	return proc_succeed(
		&(struct proc){
			.argv = argv, .env = list_strings(env), .dir = scratch, .log = log },
		error);
}

static bool make_libc(const char *out, const char *log, const void *context, GError **error)
{
	const struct target *target = context;
	g_autofree char *recipe = path_join(data_root(), RECIPES, target->libc, "build.sh");
	g_autofree char *tree = pinned_tree(target->libc, error);

	if (!tree)
		return false;
	say("building the libc of %s, which takes a minute or two", target->name);
	return run_recipe(target, (char *[]){ recipe, tree, (char *)out, NULL }, log, error);
}

bool toolchain_build_libc(const struct target *target, GError **error)
{
	g_autoptr(GChecksum) key = NULL;
	g_autofree char *dir = NULL;

	if (has_debian_libc(target))
		return true;
	key = libc_key(target, error);
	dir = key ? step_run("libc", key, make_libc, target, error) : NULL;
	return dir;
}

static bool make_compiler(const char *out, const char *log, const void *target, GError **error)
{
	g_autofree char *recipe = path_join(data_root(), RECIPES "compiler.sh");

	return run_recipe(target, (char *[]){ recipe, (char *)out, NULL }, log, error);
}

char *toolchain_dir(const struct target *target, GError **error)
{
	g_autofree char *sysroot = sysroot_path(target, error);
	g_autofree char *libc = debian_libc_archive(target);
	g_autoptr(GChecksum) key = key_new();

	if (!sysroot || !key_add_data(key, error, RECIPES "compiler.sh", NULL))
		return NULL;
	key_add(key, sysroot, target->compiler, target->flags, NULL);
	key_add_debian_tools(key, target);
	if (g_str_equal(target->compiler, "clang"))
		key_add_installed(key, "clang");
	if (has_debian_libc(target))
		key_add_installed(key, libc);
	return step_run("toolchain", key, make_compiler, target, error);
}
