/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SYS_INI_H
#define SYS_INI_H

#include "sys/error.h"

/*
 * Adds a file's sections to ini. An indented line continues the value above it, after a space.
 * It is an error for a section to be there already, or to have a key that is not in known_keys.
 */
bool ini_add_file(GKeyFile *ini, const char *path, const char *const *known_keys, GError **error);
bool ini_add_text(GKeyFile *ini, const char *text, const char *const *known_keys, GError **error);

/* A copy of the value, or of fallback. */
char *ini_get(GKeyFile *ini, const char *section, const char *key, const char *fallback);

#endif
