// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <sys/auxv.h>

unsigned long (*volatile probe)(unsigned long) = getauxval;
