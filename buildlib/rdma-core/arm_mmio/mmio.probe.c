// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* With NEON the header compiles, and this AArch64 intrinsic is missed only by the linker. */
#pragma GCC poison vst4q_u64

#include <util/mmio.h>
