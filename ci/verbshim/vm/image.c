// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "vm/image.h"

#include "fetch/download.h"
#include "sys/files.h"
#include "sys/key.h"
#include "sys/libarchive.h"
#include "sys/places.h"
#include "sys/proc.h"
#include "sys/scratch.h"
#include "sys/step.h"

#define GUEST_DIR "ci/vm"
#define KERNEL_RECIPE GUEST_DIR "/kernel.sh"

/* Debian upgrades this file's package with each release of its default kernel. */
#define KERNEL_STAMP "/usr/include/linux/version.h"

static bool fetch_kernel(const char *out, const char *log, const void *flavour, GError **error)
{
	auto_scratch char *scratch = scratch_new(error);
	g_autofree char *recipe = path_join(data_root(), KERNEL_RECIPE);
	struct proc proc = { .argv = (char *[]){ recipe, (char *)flavour, (char *)out, NULL },
			     .env = (char *[]){ "LC_ALL=C", NULL },
			     .whole_env = true,
			     .dir = scratch,
			     .log = log,
			     .deadline = g_get_monotonic_time() + DOWNLOAD_LIMIT };

	say("downloading Debian's linux-image-%s", (const char *)flavour);
	return scratch && proc_succeed(&proc, error);
}

static char *kernel_dir(const struct machine *machine, const char *series, GError **error)
{
	g_autofree char *flavour =
		series ? g_strjoin("-", series, machine->kernel, NULL) : g_strdup(machine->kernel);
	g_autoptr(GChecksum) key = key_new();

	key_add(key, flavour, NULL);
	key_add_installed(key, KERNEL_STAMP);
	if (!key_add_data(key, error, KERNEL_RECIPE, NULL))
		return NULL;
	return step_run("kernel", key, fetch_kernel, flavour, error);
}

static bool compile_init(const char *out, const char *log, const void *toolchain, GError **error)
{
	g_autofree char *cc = path_join(toolchain, "cc");
	g_autofree char *sources = path_join(data_root(), GUEST_DIR);
	g_autofree char *init = path_join(out, "init");
	char *argv[] = { cc,	   "-O2",     "-static", "-D_GNU_SOURCE", "-D_FILE_OFFSET_BITS=64",
			 "init.c", "files.c", "host.c",	 "network.c",	  "program.c",
			 "-o",	   init,      NULL };

	return proc_succeed(&(struct proc){ .argv = argv, .dir = sources, .log = log }, error);
}

static char *init_dir(const char *toolchain, GError **error)
{
	g_autoptr(GChecksum) key = key_new();

	key_add(key, toolchain, NULL);
	if (!key_add_data(key, error, GUEST_DIR, NULL))
		return NULL;
	return step_run("init", key, compile_init, toolchain, error);
}

static bool add_bytes(struct archive *cpio, const char *name, const char *bytes, size_t size,
		      GError **error)
{
	struct archive_entry *entry = libarchive()->entry_new();
	bool added;

	libarchive()->entry_set_pathname(entry, name);
	libarchive()->entry_set_mode(entry, AE_IFREG | 0755);
	libarchive()->entry_set_size(entry, (la_int64_t)size);
	added = !libarchive()->write_header(cpio, entry) &&
		libarchive()->write_data(cpio, bytes, size) == (la_ssize_t)size;
	libarchive()->entry_free(entry);
	return added ||
	       fail(error, "can't write an initramfs: %s", libarchive()->error_string(cpio));
}

static bool add_file(struct archive *cpio, const char *dir, const char *name, GError **error)
{
	g_autofree char *path = path_join(dir, name);
	g_autofree char *bytes = NULL;
	gsize size;

	return g_file_get_contents(path, &bytes, &size, error) &&
	       add_bytes(cpio, name, bytes, size, error);
}

static bool write_initramfs(const char *path, const char *kernel, const char *init,
			    const struct job *job, GError **error)
{
	g_autofree char *modules = path_join(kernel, "modules");
	g_autoptr(string_list) names = dir_list(modules, error);
	g_autoptr(GString) items = g_string_new(NULL);
	g_autoptr(archive) cpio = libarchive()->write_new();

	if (!names)
		return false;
	if (libarchive()->write_set_format_cpio_newc(cpio) ||
	    libarchive()->write_open_filename(cpio, path))
		return fail(error, "can't write %s: %s", path, libarchive()->error_string(cpio));
	for (char **name = list_strings(names); *name; name++) {
		if (!add_file(cpio, modules, *name, error))
			return false;
		job_add(items, JOB_MODULE, *name);
	}
	job_describe(job, items);
	return add_file(cpio, init, "init", error) &&
	       add_bytes(cpio, JOB_FILE, items->str, items->len, error) &&
	       (!libarchive()->write_close(cpio) ||
		fail(error, "can't write %s: %s", path, libarchive()->error_string(cpio)));
}

bool image_make(const struct machine *machine, const char *series, const struct job *job,
		const char *dir, GError **error)
{
	g_autofree char *kernel = kernel_dir(machine, series, error);
	g_autofree char *init = kernel ? init_dir(job->toolchain, error) : NULL;
	g_autofree char *vmlinuz = kernel ? path_join(kernel, "vmlinuz") : NULL;
	g_autofree char *initramfs = path_join(dir, "initramfs");

	return init && make_link(vmlinuz, dir, "vmlinuz", error) &&
	       write_initramfs(initramfs, kernel, init, job, error);
}
