/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What the fields of a completion hold where ibv_poll_cq(3) leaves them undefined. */
#ifndef SOFT_BASE_UNDEFINED_H
#define SOFT_BASE_UNDEFINED_H

#include <stdint.h>

/* Longer than any message, and easy to know in a log. As flags it claims immediate data and a GRH. */
#define WC_UNDEFINED UINT32_C(0xdeadbeef)

/* Returns a value that is no opcode, and whose IBV_WC_RECV bit is the opposite of the real one's. */
static inline uint32_t wc_undefined_opcode(uint32_t real)
{
	return (~real & 0x80) | 0x6f;
}

#endif
