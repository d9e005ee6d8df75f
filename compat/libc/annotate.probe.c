// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <valgrind/helgrind.h>

#include <valgrind/drd.h>

/* valgrind.h defines this itself on CPUs that valgrind does not run on. */
#ifdef NVALGRIND
#error "the requests would do nothing"
#endif
