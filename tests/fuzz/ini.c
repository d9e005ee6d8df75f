// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "sys/ini.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	static const char *const keys[] = { "a", "flags", NULL };
	g_autofree char *text = g_utf8_make_valid(data, (gssize)size);
	g_autoptr(GKeyFile) ini = g_key_file_new();
	g_autoptr(GError) error = NULL;
	bool read;

	g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
	read = ini_add_text(ini, text, keys, &error);
	g_assert_true(read == !error);
	return 0;
}
