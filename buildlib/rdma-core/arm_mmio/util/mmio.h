/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Has rdma-core's header take its portable branch. libc's headers must see the real CPU first. */
#pragma GCC system_header

#include <endian.h>
#include <linux/types.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#pragma push_macro("__arm__")
#undef __arm__
#include_next <util/mmio.h>
#pragma pop_macro("__arm__")
