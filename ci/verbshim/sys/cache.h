/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Keeps the cache within its bound. An entry is KIND/NAME, with NAME.lock, NAME.log and NAME.new beside it. */
#ifndef SYS_CACHE_H
#define SYS_CACHE_H

#include "sys/error.h"
#include "sys/text.h"

#define CCACHE_KIND "ccache"

enum { ENTRY_NAME_DIGITS = 24 }; /* hexadecimal */

struct cache_entry {
	char *kind, *path;
	guint64 bytes; /* on disk */
	gint64 used; /* when it last was, in microseconds since 1970 */
};

/* VERBSHIM_CACHE_SIZE, in bytes. */
bool cache_bound(guint64 *bytes, GError **error);

/* Adds the settings that give ccache its directory and its share of the bound, once the bound has been accepted. */
void cache_add_ccache_settings(string_list *env);

/*
 * Comes before any look at the entry, which need not exist. The entry counts as used now, and no process
 * removes it while this one lives.
 */
bool cache_use(const char *path, GError **error);

/* Before an entry is made, with its NAME.lock. cache_settle() will then measure it, and trim. Sets errno. */
bool cache_will_make(int lock);

/* At the end of a command. */
void cache_settle(void);

/*
 * Before an exec(): settles, and returns an inheritable descriptor that keeps this process's entries while it
 * is open. Returns -1 if there are none.
 */
int cache_hand_over(void);

/* An array of struct cache_entry, in the order of their paths. */
GArray *cache_list(const char *root);

/* Removes entries until they fit their share of that bound, or until all that are left are in use. */
bool cache_trim(const char *root, guint64 bound, GError **error);

static inline double in_mebibytes(guint64 bytes)
{
	return (double)bytes / (1024 * 1024);
}

#endif
