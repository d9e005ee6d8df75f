// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/environment.h"

#include <string.h>
#include <unistd.h>

#include "interpose/next.h"

enum { MAX_KEPT = 128 };

/* Written only before main(). The text is a copy, as setproctitle() overwrites the original. */
static struct {
	char *entries[MAX_KEPT + 1];
	char text[16384];
	bool is_guest, is_ready;
} kept;

static bool is_setting(const char *name)
{
	return !strncmp(name, SETTINGS_PREFIX, sizeof(SETTINGS_PREFIX) - 1);
}

struct carrier vshim_soft_carrier(char *const envp[])
{
	return (struct carrier){ .envp = envp, .kept = kept.entries, .is_guest = kept.is_guest };
}

/*
 * The device and libibverbs still find their settings in a process that has cleaned its own environment.
 * An allocator may ask while it starts, and dlsym() would then call the allocator.
 */
INTERPOSE(char *, getenv, const char *name)
{
	const char *value = kept.is_ready ? NEXT(getenv)(name) : vshim_soft_lookup(environ, name);

	if (!value && is_setting(name) && vshim_soft_is_cleaned(environ))
		value = vshim_soft_lookup(kept.entries, name);
	else if (!value && !strcmp(name, "RDMAV_DRIVERS") && vshim_soft_is_cleaned(environ))
		value = vshim_soft_lookup(kept.entries, PROVIDER_SETTING);
	return (char *)value;
}

/*
 * Returns whether qemu-user has preloaded this library. The shell of a system() is this machine's, and its
 * loader would complain of the library. unsetenv() would move the end of envp, by which programs find auxv.
 */
static bool forget_guest_library(void)
{
	static char empty[] = "LD_PRELOAD=";
	const char *library = vshim_soft_lookup(environ, GUEST_PRELOAD_SETTING);
	const char *list = vshim_soft_lookup(environ, "LD_PRELOAD");

	if (!library || !list ||
	    !vshim_soft_find_entries((struct slice){ list, strlen(list) }, library))
		return false;
	for (char **entry = environ; *entry && !strcmp(list, library); entry++)
		if (*entry == list - strlen(empty))
			*entry = empty;
	return true;
}

__attribute__((constructor)) static void keep_settings(void)
{
	size_t count = 0, length = 0;

	(void)NEXT(getenv);
	kept.is_ready = true;
	if (!vshim_soft_stays_in_run(&(struct carrier){ .envp = environ }))
		return;
	for (char **entry = environ; *entry && count < MAX_KEPT; entry++) {
		size_t size = is_setting(*entry) ? strlen(*entry) + 1 : 0;
		bool fits = size <= sizeof(kept.text) - length;

		if (!size)
			continue;
		kept.entries[count++] = fits ? memcpy(kept.text + length, *entry, size) : *entry;
		length += fits ? size : 0;
	}
	kept.is_guest = forget_guest_library();
}
