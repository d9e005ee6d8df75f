// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/die.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static void (*before_dying)(void);

void die_set_cleanup(void (*cleanup)(void))
{
	before_dying = cleanup;
}

void die(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fputs("verbshim: ", stderr);
	vfprintf(stderr, format, arguments);
	fputc('\n', stderr);
	va_end(arguments);
	if (before_dying)
		before_dying();
	_exit(2);
}

char *text_of(const char *format, ...)
{
	va_list arguments;
	char *text;
	int length;

	va_start(arguments, format);
	length = vasprintf(&text, format, arguments);
	va_end(arguments);
	if (length < 0)
		die("out of memory");
	return text;
}

const char *joined(const char *first, const char *separator, const char *second)
{
	return !first || !*first   ? second :
	       !second || !*second ? first :
				     text_of("%s%s%s", first, separator, second);
}
