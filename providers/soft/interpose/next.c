// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "next.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

any_function *soft_next(const char *name)
{
	any_function *function = (any_function *)dlsym(RTLD_NEXT, name);

	if (!function) {
		fprintf(stderr, "verbshim: libc has no %s\n", name);
		abort();
	}
	return function;
}
