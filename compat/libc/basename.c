// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <string.h>

/* GNU's, not POSIX's: it never writes to the path, and gives "" after a final slash. */
char *vshim_basename(const char *path)
{
	char *slash = strrchr(path, '/');

	return slash ? slash + 1 : (char *)path;
}
