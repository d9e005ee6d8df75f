// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "launch/reach.h"

#include <stdlib.h>
#include <string.h>

#include "elf/linkage.h"
#include "sys/files.h"

static bool is_same_cpu(const GElf_Ehdr *one, const GElf_Ehdr *other)
{
	return one->e_machine == other->e_machine &&
	       one->e_ident[EI_CLASS] == other->e_ident[EI_CLASS] &&
	       one->e_ident[EI_DATA] == other->e_ident[EI_DATA];
}

/* The soname of the C library that it needs, or "". */
static char *libc_of(const struct elf_image *image)
{
	g_autoptr(elf_linkage) linkage = linkage_read(image, NULL);

	for (guint i = 0; linkage && i < linkage->needed->len; i++)
		if (g_str_has_prefix(linkage->needed->pdata[i], "libc."))
			return g_strdup(linkage->needed->pdata[i]);
	return g_strdup("");
}

static bool has_other_libc(const struct elf_image *image, const struct elf_image *library)
{
	g_autofree char *its = libc_of(image);
	g_autofree char *ours = libc_of(library);

	return *its && !g_str_equal(its, ours);
}

bool reach_suits(const char *program, const char *device)
{
	g_autoptr(elf_image) image = image_open(program, NULL);
	g_autoptr(elf_image) library = image ? image_open(device, NULL) : NULL;

	return !library ||
	       (is_same_cpu(&image->header, &library->header) && !has_other_libc(image, library));
}

static char *expand_origin(const char *entry, const char *program)
{
	g_autofree char *real = realpath(program, NULL);
	g_autofree char *origin = g_path_get_dirname(real ? real : program);
	g_autoptr(GString) dir = g_string_new(entry);

	g_string_replace(dir, "${ORIGIN}", origin, 0);
	g_string_replace(dir, "$ORIGIN", origin, 0);
	return realpath(dir->str, NULL);
}

static char *other_libibverbs(const char *program, const char *libdir)
{
	g_autoptr(elf_image) image = image_open(program, NULL);
	g_autoptr(elf_linkage) linkage = image ? linkage_read(image, NULL) : NULL;
	g_autofree char *libc = linkage ? libc_of(image) : NULL;
	g_autofree char *wanted = realpath(libdir, NULL);
	g_auto(GStrv) entries = NULL;

	/* musl, whose soname has no number, searches LD_LIBRARY_PATH first in any case. */
	if (!linkage || !linkage->rpath || g_str_equal(libc, "libc.so"))
		return NULL;
	entries = g_strsplit(linkage->rpath, ":", -1);
	for (char **entry = entries; *entry; entry++) {
		g_autofree char *dir = expand_origin(*entry, program);

		if (dir && path_exists(dir, "libibverbs.so.1"))
			return g_strcmp0(dir, wanted) ? g_steal_pointer(&dir) : NULL;
	}
	return NULL;
}

bool reach_check_source(const char *program, const char *source, const char *libdir, GError **error)
{
	g_autofree char *path = g_find_program_in_path(program);
	g_autofree char *other = path ? other_libibverbs(path, libdir) : NULL;

	return !other ||
	       fail(error,
		    "%s would load the libibverbs in %s, which its DT_RPATH names, and not that of %s; link it again with `verbshim cc`, or with -Wl,--enable-new-dtags",
		    program, other, source);
}
