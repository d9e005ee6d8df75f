/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef VSHIM_ERROR_NUMBER_H
#define VSHIM_ERROR_NUMBER_H

#include <errno.h>

/* Turns a system call's result into a pthread function's, and puts errno back. */
static inline int error_number(int result, int saved_errno)
{
	int error = result < 0 ? errno : 0;

	errno = saved_errno;
	return error;
}

#endif
