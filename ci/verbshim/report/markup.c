// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "report/markup.h"

#include <string.h>

#include "sys/text.h"

void markup_append(GString *page, const char *markup, ...)
{
	va_list args;

	va_start(args, markup);
	for (const char *hole; (hole = strstr(markup, "%s")); markup = hole + strlen("%s")) {
		g_autofree char *text = text_printable(va_arg(args, const char *));
		g_autofree char *escaped = g_markup_escape_text(text, -1);

		g_string_append_len(page, markup, hole - markup);
		g_string_append(page, escaped);
	}
	va_end(args);
	g_string_append(page, markup);
}
