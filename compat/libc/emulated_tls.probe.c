// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A libc without TLS makes compilers emulate it. libgcc then looks for this name. */
#include <pthread.h>

#if defined(__UCLIBC__) && !defined(__UCLIBC_HAS_TLS__)
extern char key_create[] __asm__("__pthread_key_create");
char *volatile probe = key_create;
#endif
