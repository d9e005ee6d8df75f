// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What a provider must get right in its rings: WQEs of many sizes that pass the end, and 64-bit addresses. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

#define IOVA 0x7700000000ULL

/* In a queue made for two, WQEs of random sizes then start at each slot, the last included. */
enum { DEPTH = 2, MESSAGES = 96 };

static void shallow_pair(void)
{
	a.init.cap.max_send_wr = b.init.cap.max_recv_wr = DEPTH;
	pair();
}

static void share_receives(uint32_t max_sge)
{
	struct ibv_srq_init_attr init = { .attr = { .max_wr = DEPTH, .max_sge = max_sge } };

	NEED_SOME(max_srq);
	b.init.srq = MADE(ibv_create_srq(domain(), &init));
}

static void add_pieces(const struct end *end, struct ibv_sge *list, int *count, uint32_t most)
{
	for (uint32_t more = random_number() % most; more; more--, ++*count)
		list[*count] = piece(end, PAGE + 100 * more, 1 + random_number() % 16);
}

static void send_pieces(uint32_t most_to_receive)
{
	for (int i = 0; i < MESSAGES; i++) {
		struct ibv_send_wr *wr = request(IBV_WR_SEND, 1 + random_number() % 16);
		struct ibv_recv_wr *into;
		uint32_t rest = 0;

		add_pieces(&a, wr->sg_list, &wr->num_sge, most_sges());
		for (int sge = 0; sge < wr->num_sge; sge++)
			rest += wr->sg_list[sge].length;

		/* The first SGE has what the others leave, so that the message needs them all. */
		into = inbox(&b, REMOTE, 1);
		add_pieces(&b, into->sg_list, &into->num_sge, most_to_receive);
		for (int sge = 1; sge < into->num_sge; sge++)
			rest -= rest > into->sg_list[sge].length ? into->sg_list[sge].length : 0;
		into->sg_list->length = header_size() + rest;

		offer(&b, into);
		completes(post(wr), IBV_WC_SUCCESS);
		arrives(wr, into);
		memory_verify();
	}
}

CASE_ON(RC | UD, "wrap/pieces",
	"IBA 10, work queues: a WR may have any number of SGEs, wherever it is in its queue")
{
	shallow_pair();
	send_pieces(most_sges());
}

CASE_ON(RC, "wrap/srq", "ibv_post_srq_recv(3): a completion frees its slot in the SRQ")
{
	uint32_t max_sge = chosen.device.max_srq_sge > 1 ? 2 : 1;

	share_receives(max_sge);
	shallow_pair();
	send_pieces(max_sge);
}

CASE_ON(RC, "wrap/inline",
	"ibv_post_send(3): inline data may have any length, wherever its WR is in the queue")
{
	a.init.cap.max_inline_data = INLINE_SIZE;
	shallow_pair();
	for (int i = 0; i < MESSAGES; i++) {
		struct ibv_send_wr *wr = request(IBV_WR_SEND, 1 + random_number() % INLINE_SIZE);

		wr->sg_list->addr += (uint32_t)i;
		wr->send_flags |= IBV_SEND_INLINE;
		works(wr);
	}
}

static uint32_t lkey_at_iova(void)
{
	return MADE(ibv_reg_mr_iova2(domain(), b.memory, PAGE, IOVA, IBV_ACCESS_LOCAL_WRITE))->lkey;
}

static void receive_at_iova(void)
{
	struct ibv_recv_wr *into, posted;
	struct ibv_send_wr *wr;
	uint32_t lkey;

	pair();
	lkey = (uint32_t)AT(&b, lkey_at_iova());
	into = inbox(&b, REMOTE, 100);
	posted = *into;
	posted.sg_list = &(struct ibv_sge){ IOVA + REMOTE, into->sg_list->length, lkey };
	offer(&b, &posted);
	completes(wr = post(request(IBV_WR_SEND, 100)), IBV_WC_SUCCESS);
	arrives(wr, into);
}

CASE_ON(RC | UD, "receive/at_iova", "ibv_post_recv(3): an SGE's address has 64 bits, on any CPU")
{
	receive_at_iova();
}

CASE_ON(RC, "srq/at_iova", "ibv_post_srq_recv(3): an SGE's address has 64 bits, on any CPU")
{
	share_receives(1);
	receive_at_iova();
}
