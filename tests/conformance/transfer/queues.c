// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Lists of requests, order, signalling, and queues that are full. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

static struct ibv_send_wr *unsignalled(enum ibv_wr_opcode opcode, uint32_t length)
{
	struct ibv_send_wr *wr = request(opcode, length);

	wr->send_flags = 0;
	return wr;
}

CASE_ON(ALL, "order/list", "ibv_post_send(3): a list's requests arrive and complete in its order")
{
	struct ibv_send_wr *sends[8];
	struct ibv_recv_wr *receives[8];

	pair();
	for (uint32_t i = COUNT(sends); i-- > 0;) {
		sends[i] = request(IBV_WR_SEND, 10 + i);
		receives[i] = inbox(&b, 100 * i, 20);
		sends[i]->next = i + 1 < COUNT(sends) ? sends[i + 1] : NULL;
		receives[i]->next = i + 1 < COUNT(sends) ? receives[i + 1] : NULL;
	}
	offer(&b, receives[0]);
	post(sends[0]);
	for (size_t i = 0; i < COUNT(sends); i++) {
		completes(sends[i], IBV_WC_SUCCESS);
		arrives(sends[i], receives[i]);
	}
}

CASE_ON(ALL, "order/queues_wrap", "IBA 10, work queues: a completion frees its place in the queue")
{
	a.init.cap.max_send_wr = b.init.cap.max_recv_wr = 2;
	pair();
	for (uint32_t i = 0; i < 2 * a.init.cap.max_send_wr + 5 && i < 300; i++)
		works(request(IBV_WR_SEND, 1 + i % 64));
}

CASE_ON(RC, "order/mixed",
	"IBA 10, ordering: requests of different kinds complete as they were posted")
{
	static const enum ibv_wr_opcode opcodes[] = { IBV_WR_RDMA_READ, IBV_WR_RDMA_WRITE,
						      IBV_WR_RDMA_READ, IBV_WR_RDMA_WRITE };
	struct ibv_send_wr *posted[COUNT(opcodes)];

	pair();
	for (size_t i = 0; i < COUNT(opcodes); i++) {
		posted[i] = request(opcodes[i], opcodes[i] == IBV_WR_RDMA_READ ? 3000 : 4);
		posted[i]->sg_list->addr += i * PAGE;
		posted[i]->wr.rdma.remote_addr += i * PAGE;
		expect_effect(post(posted[i]), NULL);
	}
	for (size_t i = 0; i < COUNT(opcodes); i++)
		completes(posted[i], IBV_WC_SUCCESS);
	round_trip(); /* as on iWARP the last write may complete before it is placed */
}

/* Posts the two as one list. The second works on the bytes that the first does. */
static void in_turn(struct ibv_send_wr *first, struct ibv_send_wr *second)
{
	first->next = second;
	expect_effect(first, NULL);
	expect_effect(second, NULL);
	completes(post(first), IBV_WC_SUCCESS);
	completes(second, IBV_WC_SUCCESS);
	round_trip();
}

static struct ibv_send_wr *from_elsewhere(struct ibv_send_wr *wr)
{
	wr->sg_list->addr += 2 * PAGE;
	return wr;
}

CASE_ON(CONNECTED, "order/write_after_write",
	"IBA 10, ordering: a later write is not overtaken by an earlier one")
{
	pair();
	in_turn(request(IBV_WR_RDMA_WRITE, 5000), from_elsewhere(request(IBV_WR_RDMA_WRITE, 100)));
}

CASE_ON(RC, "order/read_after_write", "IBA 10, ordering: a read sees an earlier write")
{
	pair();
	in_turn(request(IBV_WR_RDMA_WRITE, 5000), from_elsewhere(request(IBV_WR_RDMA_READ, 5000)));
}

CASE_ON(RC, "order/atomic_after_write", "IBA 10, ordering: an atomic sees an earlier write")
{
	pair();
	in_turn(request(IBV_WR_RDMA_WRITE, 8), from_elsewhere(fetch_add(0, 3)));
}

CASE_ON(CONNECTED, "order/send_after_write",
	"IBA 10, ordering: a write has landed when a later send arrives")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, 0, 8));
	expect_effect(post(request(IBV_WR_RDMA_WRITE, 9000)), NULL);
	arrives(post(request(IBV_WR_SEND, 8)), into);
}

static struct ibv_send_wr *fenced_write(uint32_t length)
{
	struct ibv_send_wr *wr = request(IBV_WR_RDMA_WRITE, length);

	wr->send_flags |= IBV_SEND_FENCE;
	wr->wr.rdma.remote_addr += 2 * PAGE;
	return wr;
}

CASE_ON(RC, "fence/after_read",
	"IBA 10, ordering: a fenced request sends what an earlier read brought")
{
	pair();
	in_turn(request(IBV_WR_RDMA_READ, 7000), fenced_write(7000));
}

CASE_ON(RC, "fence/after_atomic",
	"IBA 10, ordering: a fenced request sends what an earlier atomic brought")
{
	pair();
	in_turn(fetch_add(0x1234, 1), fenced_write(8));
}

CASE_ON(RC, "fence/alone", "ibv_post_send(3): a fence with nothing before it does not wait")
{
	pair();
	works(fenced_write(100));
}

CASE_ON(RC, "read/beyond_depth",
	"IBA 10, work requests: reads beyond max_rd_atomic wait their turn")
{
	struct ibv_send_wr *posted[10];

	a.link.max_rd_atomic = b.link.max_dest_rd_atomic = 1;
	pair();
	for (size_t i = 0; i < COUNT(posted); i++) {
		posted[i] = request(IBV_WR_RDMA_READ, 1100);
		posted[i]->sg_list->addr += i * 1100;
		expect_effect(post(posted[i]), NULL);
	}
	for (size_t i = 0; i < COUNT(posted); i++)
		completes(posted[i], IBV_WC_SUCCESS);
}

CASE_ON(ALL, "unsignalled/send",
	"ibv_post_send(3): an unsignalled request arrives, and has no completion")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 50));
	arrives(post(unsignalled(IBV_WR_SEND, 50)), into);
	round_trip();
	stays_empty(a.send_cq);
}

CASE_ON(RC, "unsignalled/read",
	"IBA 10, completions: a later completion shows that an unsignalled read is done")
{
	pair();
	expect_effect(post(unsignalled(IBV_WR_RDMA_READ, 5000)), NULL);
	round_trip();
}

CASE_ON(RC, "unsignalled/frees_places",
	"IBA 10, completions: one completion frees the places of the unsignalled requests before it")
{
	pair();
	for (int round = 0; round < 6; round++) {
		for (int i = 0; i < QUEUE_DEPTH - 1; i++)
			expect_effect(post(unsignalled(IBV_WR_RDMA_WRITE, 8)), NULL);
		round_trip();
	}
}

CASE_ON(RC, "unsignalled/error",
	"IBA 10, completions: a request that fails has a completion, signalled or not")
{
	struct ibv_send_wr *wr;

	NOT_ON_IWARP("remote errors in its completions");
	pair();
	wr = unsignalled(IBV_WR_RDMA_WRITE, 8);
	wr->wr.rdma.remote_addr += b.size;
	fails_with(wr, IBV_WC_REM_ACCESS_ERR);
}

CASE_ON(ALL, "unsignalled/signal_all",
	"ibv_create_qp(3): with sq_sig_all, every request has a completion")
{
	a.init.sq_sig_all = 1;
	pair();
	works(unsignalled(IBV_WR_SEND, 8));
}

CASE_ON(ALL, "full/receive_queue",
	"ibv_post_recv(3): a queue takes max_recv_wr receives, and then refuses")
{
	uint32_t taken = 0;

	pair();
	while (taken <= 4 * b.init.cap.max_recv_wr && !try_offer(&b, inbox(&b, 0, 8)))
		taken++;
	CHECK(taken >= b.init.cap.max_recv_wr && taken <= 4 * b.init.cap.max_recv_wr);
}

CASE_ON(RC, "full/send_queue",
	"ibv_post_send(3): a queue takes max_send_wr requests, and then refuses")
{
	uint32_t taken = 0, most;

	b.link.min_rnr_timer = 31;
	pair();

	/* max_send_wr counts the QP's longest WQEs, and one of irdma's is as long as eight of these. */
	most = 8 * (a.init.cap.max_send_wr + 1);
	while (taken <= most && !try_post(&a, request(IBV_WR_SEND, 8)))
		taken++;
	CHECK(taken >= a.init.cap.max_send_wr && taken <= most);
}

static struct ibv_sge *too_many(const struct end *end, uint32_t most, int *count)
{
	static struct ibv_sge list[1024];

	CHECK(most < COUNT(list));
	for (*count = 0; *count <= (int)most; ++*count)
		list[*count] = piece(end, 0, 1);
	return list;
}

CASE_ON(RC, "list/bad_request",
	"ibv_post_send(3): posting stops at the first bad request, which bad_wr names")
{
	struct ibv_send_wr *good, *bad, *refused = NULL;

	pair();
	good = request(IBV_WR_RDMA_READ, 8);
	good->next = bad = request(IBV_WR_RDMA_WRITE, 8);
	bad->send_flags |= IBV_SEND_FENCE; /* for a provider that posts it all the same */
	bad->next = request(IBV_WR_RDMA_WRITE, 100);
	bad->sg_list = too_many(&a, a.init.cap.max_send_sge, &bad->num_sge);
	ON(&a)
		CHECK(ibv_post_send(a.qp, good, &refused) && refused == bad);
	completes(good, IBV_WC_SUCCESS);
	expect_effect(good, NULL);
	round_trip();
}

CASE_ON(RC, "list/bad_receive",
	"ibv_post_recv(3): posting stops at the first bad receive, which bad_wr names")
{
	struct ibv_recv_wr *good, *bad, *refused = NULL;
	struct ibv_send_wr *wr;

	pair();
	good = inbox(&b, REMOTE, 8);
	good->next = bad = inbox(&b, 0, 8);
	bad->next = inbox(&b, 0, 8);
	bad->sg_list = too_many(&b, b.init.cap.max_recv_sge, &bad->num_sge);
	ON(&b)
		CHECK(ibv_post_recv(b.qp, good, &refused) && refused == bad);
	completes(wr = post(request(IBV_WR_SEND, 8)), IBV_WC_SUCCESS);
	arrives(wr, good);
	round_trip();
}

CASE_ON(RC, "list/error_is_errno", "ibv_post_recv(3): a refusal is the value of an errno")
{
	struct ibv_recv_wr *bad;

	pair();
	bad = inbox(&b, 0, 8);
	bad->sg_list = too_many(&b, b.init.cap.max_recv_sge, &bad->num_sge);
	CHECK(try_offer(&b, bad) > 0);
}

CASE_ON(RC, "list/reused_at_once",
	"IBA 11, post send: the request itself may be changed once it is posted")
{
	struct ibv_send_wr *wr, copy;
	struct ibv_sge sge;

	NOT_ON_IWARP("RNR retry");
	pair();
	wr = request(IBV_WR_SEND, 100);
	copy = *wr;
	sge = *wr->sg_list;
	copy.sg_list = &sge;
	post(&copy);
	memset(&copy, 0xff, sizeof(copy));
	memset(&sge, 0xff, sizeof(sge));
	arrives(wr, offer(&b, inbox(&b, REMOTE, 100)));
	completes(wr, IBV_WC_SUCCESS);
}
