// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/preload.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "interpose/carry.h"
#include "interpose/executable.h"
#include "run/die.h"

/* What ends an entry of the loader's list, or of the emulator's. */
#define SEPARATORS " :,"

static const char *absolute(const char *library)
{
	const char *path = realpath(library, NULL);

	if (!path)
		die("can't find %s: %s", library, strerror(errno));
	return path;
}

static const char *link_to(const char *library, const char *fabric, const char *name)
{
	const char *link = text_of("%s/device-%d-%s", fabric, (int)getpid(), name);

	unlink(link);
	if (strpbrk(link, SEPARATORS) || symlink(library, link))
		die("can't preload %s; set TMPDIR to a path with no space, colon or comma",
		    library);
	return link;
}

/* Only glibc's loader replaces ${PLATFORM}: with the machine's name, or on x86 with its CPU's. */
static const char *entry_for(const char *fabric, const char *name, const char *library,
			     const char *for_glibc)
{
	struct utsname system = { 0 };
	const char *const platforms[] = { system.machine, "haswell", "xeon_phi" };

	library = absolute(library);
	if (!for_glibc)
		return strpbrk(library, SEPARATORS) ? link_to(library, fabric, name) : library;
	uname(&system);
	for (size_t i = 0; i < ARRAY_SIZE(platforms); i++)
		link_to(absolute(for_glibc), fabric, platforms[i]);
	return link_to(library, fabric, "${PLATFORM}");
}

static void set(const char *name, const char *value)
{
	if (value && *value ? setenv(name, value, 1) : unsetenv(name))
		die("out of memory");
}

static const char *text_of_slice(struct slice slice)
{
	return slice.start ? text_of("%.*s", (int)slice.length, slice.start) : NULL;
}

/* Returns the list without that entry. Either may be NULL. */
static const char *without(const char *list, const char *entry)
{
	const char *found = NULL, *rest;

	if (list && entry)
		found = vshim_soft_find_entries((struct slice){ list, strlen(list) }, entry);
	if (!found)
		return list;
	rest = found + strlen(entry);
	return joined(text_of("%.*s", (int)(found - list) - (found > list), list), ":",
		      rest + !!*rest);
}

/* Returns NULL for a library that is NULL, or is not ELF. */
static const char *abi_of(const char *library)
{
	int fd = library ? open(library, O_RDONLY | O_CLOEXEC) : -1;
	struct executable executable;
	bool is_elf = fd >= 0 && vshim_soft_read_executable(fd, &executable);

	if (fd >= 0)
		close(fd);
	return is_elf ? text_of("%" PRIu32, executable.abi) : NULL;
}

static void preload_natively(const char *entry)
{
	set("LD_PRELOAD", without(getenv("LD_PRELOAD"), getenv(PRELOAD_SETTING)));
	set(PRELOAD_SETTING, entry);
}

/* The guests' root and library path are whatever qemu-user's variables give them now. */
static void preload_in_guests(const char *entry)
{
	const char *items = getenv("QEMU_SET_ENV");
	const char *list = text_of_slice(vshim_soft_guest_value(items, "LD_PRELOAD"));

	list = joined(without(list, getenv(GUEST_PRELOAD_SETTING)), ":", entry);
	set(GUEST_PRELOAD_SETTING, entry);
	set(GUEST_ROOT_SETTING, getenv("QEMU_LD_PREFIX"));
	set(GUEST_LIBRARIES_SETTING,
	    text_of_slice(vshim_soft_guest_value(items, "LD_LIBRARY_PATH")));
	set("QEMU_SET_ENV", joined(items, ",", text_of("LD_PRELOAD=%s", list)));
}

void preload_device(const char *fabric, const char *library, const char *for_glibc,
		    bool is_emulated)
{
	if (!is_emulated) {
		preload_natively(entry_for(fabric, "plain", library, for_glibc));
	} else {
		preload_in_guests(entry_for(fabric, "guest", library, NULL));
		if (for_glibc)
			preload_natively(entry_for(fabric, "plain", for_glibc, NULL));
	}
	set(ABIS_SETTING, joined(abi_of(library), ",", abi_of(for_glibc)));
}

void preload_libraries(const char *directories)
{
	set("LD_LIBRARY_PATH", joined(directories, ":", getenv("LD_LIBRARY_PATH")));
	set(LIBRARIES_SETTING, joined(directories, ":", getenv(LIBRARIES_SETTING)));
}
