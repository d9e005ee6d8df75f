// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Only libc's own record of its configuration can tell without running. */
#include <stdio.h>

#if defined(__UCLIBC__) && !defined(__UCLIBC_HAS_FOPEN_CLOSEEXEC_MODE__)
#error "fopen ignores the e mode"
#endif
