// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* No feature macro, as in rdma-core's own probe: uClibc-ng hides the function without one. */
#include <sys/random.h>

void (*volatile probe)(void) = (void (*)(void))getrandom;
