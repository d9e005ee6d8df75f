// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "sys/libarchive.h"

#include <dlfcn.h>
#include <unistd.h>

#include "sys/error.h"

/* Only a major release changes it. */
#define SONAME "libarchive.so.13"
G_STATIC_ASSERT(ARCHIVE_VERSION_NUMBER / 1000000 == 3);

/* The command ends as the loader would have ended it. A later run removes what it leaves. */
static void *found(void *address)
{
	if (address)
		return address;
	say("can't load libarchive: %s", dlerror());
	_exit(2);
}

static void *load(void *unused G_GNUC_UNUSED)
{
	static struct libarchive functions;
	void *library = found(dlopen(SONAME, RTLD_NOW));

#define FUNCTION(name)                                                                             \
	functions.name = G_GNUC_EXTENSION(__typeof__(functions.name))                              \
		found(dlsym(library, "archive_" #name));
#include "sys/libarchive.def"
#undef FUNCTION
	return &functions;
}

const struct libarchive *libarchive(void)
{
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, load, NULL);
}
