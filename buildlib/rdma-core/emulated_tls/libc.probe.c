// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Linking can't tell: on x86 a program with native TLS links, and only the loader refuses it. */
#include <limits.h>

#if defined(__UCLIBC__) && !defined(__UCLIBC_HAS_TLS__)
#error "no thread-local storage"
#endif
