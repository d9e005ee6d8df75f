// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* efa_faults CASE: SRD out of order, and on an impaired network. */
#include "efa_fixture.h"

enum { SLOT = 16384, ROUNDS = 8 };

static struct end a, b, c;

/* Enough rounds for the WQEs to move across the end of the SQ, where the phase changes. */
static void blocked_peer(void)
{
	for (int round = 0; round < DEPTH; round++) {
		for (size_t i = 0; i < 5; i++)
			post_send(&a, (i % 2 ? c : b).qp->qp_num, i, 1 + (uint32_t)i);
		for (size_t i = 1; i < 5; i += 2) {
			offer(&c, 0, 8);
			completes(&a, i, OK);
			CHECK(completes(&c, 0, OK).byte_len == 1 + i);
		}
		for (size_t i = 0; i < 5; i += 2) {
			offer(&b, 0, 8);
			completes(&a, i, OK);
			CHECK(completes(&b, 0, OK).byte_len == 1 + i);
		}
	}
}

/* With reorder:1. The second buffer is the program's again while the first WR is outstanding. */
static void overtaken(void)
{
	struct ibv_sge sges[] = { sge_at(&a, 0, 100), sge_at(&a, SLOT, 200) };
	struct ibv_send_wr *bad, first, second = { 2, NULL, &sges[1], 1, .opcode = IBV_WR_SEND };

	second.wr.ud.ah = a.ah;
	second.wr.ud.remote_qpn = b.qp->qp_num;
	second.wr.ud.remote_qkey = QKEY;
	first = second;
	first.wr_id = 1;
	first.next = &second;
	first.sg_list = sges;
	offer(&b, 0, SLOT);
	CHECK(!ibv_post_send(a.qp, &first, &bad));
	completes(&a, 2, OK);
	fill(a.memory + SLOT, 200, 1);
	CHECK(completes(&b, 0, OK).byte_len == 200);
	offer(&b, 0, SLOT);
	completes(&a, 1, OK);
	CHECK(completes(&b, 0, OK).byte_len == 100);
}

static void mark(uint64_t *seen, uint64_t index)
{
	CHECK(index < DEPTH && !(*seen & UINT64_C(1) << index));
	*seen |= UINT64_C(1) << index;
}

/* A message's length tells which it is. Each arrives once, at its own peer, in whatever order. */
static void exactly_once(void)
{
	for (uint32_t round = 0; round < ROUNDS; round++) {
		uint64_t completed = 0, arrived = 0;

		for (uint32_t i = 0; i < DEPTH; i++) {
			const struct end *to = i & 4 ? &c : &b;

			fill(a.memory + i * SLOT, MTU, round + i);
			offer(to, i * SLOT, MTU);
			post_send(&a, to->qp->qp_num, i * SLOT, MTU - i * 100);
		}
		for (uint32_t i = 0; i < DEPTH; i++) {
			const struct end *to = i & 4 ? &c : &b;
			struct ibv_wc sent = next_wc(&a), got = next_wc(to);
			uint32_t index = (MTU - got.byte_len) / 100;

			CHECK(!sent.status && !got.status && (index & 4) == (i & 4));
			CHECK(is_filled(to->memory + got.wr_id, got.byte_len, round + index));
			mark(&completed, sent.wr_id / SLOT);
			mark(&arrived, index);
		}
	}
}

/* With partition:1. */
static void unresponsive(void)
{
	offer(&b, 0, 8);
	post_send(&a, b.qp->qp_num, 0, 8);
	completes(&a, 0, UNRESPONSIVE_REMOTE);
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*body)(void);
	} cases[] = { { "blocked_peer", blocked_peer },
		      { "overtaken", overtaken },
		      { "exactly_once", exactly_once },
		      { "unresponsive", unresponsive } };

	for (size_t i = 0; argc == 2 && i < sizeof(cases) / sizeof(*cases); i++) {
		if (strcmp(argv[1], cases[i].name) != 0)
			continue;
		make(&a);
		make(&b);
		make(&c);
		cases[i].body();
		return 0;
	}
	fputs("usage: efa_faults CASE\n", stderr);
	return 2;
}
