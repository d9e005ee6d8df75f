/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * libarchive, loaded on first use. With libxml2, ICU and libstdc++ behind it, it takes longer to load than all
 * the rest of `verbshim run`, which seldom needs it.
 */
#ifndef SYS_LIBARCHIVE_H
#define SYS_LIBARCHIVE_H

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

/* Each without its prefix. */
struct libarchive {
#define FUNCTION(name) __typeof__(archive_##name) *name;
#include "sys/libarchive.def"
#undef FUNCTION
};

/* If it can't be loaded, says why and ends the process with status 2. */
const struct libarchive *libarchive(void);

typedef struct archive archive;

static inline void archive_release(archive *handle)
{
	libarchive()->free(handle);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(archive, archive_release)

#endif
