// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Atomic operations, where all is well. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

#define WIDE 0x0102030405060708ULL

CASE_ON(RC, "fetch_add/basic", "IBA 9, atomics: it adds, and gives the value from before")
{
	pair();
	works(fetch_add(WIDE, 0x1111111111111111ULL));
}

CASE_ON(RC, "fetch_add/carries", "IBA 9, atomics: the sum is of all 64 bits")
{
	pair();
	works(fetch_add(0x00ffffffffffffffULL, 1));
}

CASE_ON(RC, "fetch_add/wraps", "IBA 9, atomics: a carry out of the top is lost")
{
	pair();
	works(fetch_add(5, UINT64_MAX));
}

CASE_ON(RC, "fetch_add/zero", "IBA 9, atomics: adding 0 reads the value")
{
	pair();
	works(fetch_add(WIDE, 0));
}

CASE_ON(RC, "fetch_add/result_unaligned", "IBA 9, atomics: only the remote address need be aligned")
{
	struct ibv_send_wr *wr;

	pair();
	wr = fetch_add(WIDE, 1);
	wr->sg_list->addr += 3;
	works(wr);
}

CASE_ON(RC, "fetch_add/last_word", "IBA 10, memory regions: a region's last 8 bytes are in it")
{
	struct ibv_send_wr *wr;

	pair();
	wr = fetch_add(0, 1);
	wr->wr.atomic.remote_addr = memory_address(b.memory) + b.size - sizeof(uint64_t);
	works(wr);
}

CASE_ON(RC, "fetch_add/in_order",
	"IBA 9, atomics: each of several in flight happens once, in order")
{
	struct ibv_send_wr *posted[12];

	pair();
	for (size_t i = 0; i < COUNT(posted); i++) {
		posted[i] = fetch_add(100, i + 1);
		posted[i]->sg_list->addr += 8 * i;
	}
	for (size_t i = 0; i < COUNT(posted); i++)
		expect_effect(post(posted[i]), NULL);
	for (size_t i = 0; i < COUNT(posted); i++)
		completes(posted[i], IBV_WC_SUCCESS);
}

CASE_ON(RC, "compare_swap/equal", "IBA 9, atomics: it swaps if the value is the one compared")
{
	pair();
	works(compare_swap(WIDE, WIDE, ~WIDE));
}

CASE_ON(RC, "compare_swap/unequal",
	"IBA 9, atomics: it otherwise changes nothing, and gives the value")
{
	pair();
	works(compare_swap(WIDE, WIDE + 1, 7));
}

CASE_ON(RC, "compare_swap/high_half", "IBA 9, atomics: all 64 bits are compared")
{
	pair();
	works(compare_swap(WIDE, WIDE ^ 1ULL << 63, 7));
}
