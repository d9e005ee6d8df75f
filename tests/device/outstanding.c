// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What a QP is given, how long its WRs stay outstanding, and what its completions leave undefined. */
#include <pthread.h>
#include <stdlib.h>

#include "fixtures/traffic.h"

static struct ibv_poll_cq_attr no_options;

static struct ibv_send_wr *empty_write(unsigned int flags)
{
	struct ibv_send_wr *wr = request(IBV_WR_RDMA_WRITE, 0);

	wr->send_flags = flags;
	return wr;
}

static void takes_just(uint32_t count, unsigned int flags)
{
	for (uint32_t i = 0; i < count; i++)
		post(empty_write(flags));

	/* siw returns its errno negated. */
	SAME(abs(try_post(&a, empty_write(flags))), ENOMEM);
}

CASE("sq/depth", "verbshim: an SQ holds just what was asked, and each polled CQE frees one slot")
{
	a.init.cap.max_send_wr = 5;
	pair();
	SAME(a.init.cap.max_send_wr, 5);
	takes_just(5, IBV_SEND_SIGNALED);
	for (int i = 0; i < 40; i++) {
		SAME(next_completion(a.send_cq).status, IBV_WC_SUCCESS);
		takes_just(1, IBV_SEND_SIGNALED);
	}
}

CASE("rxe/receive_depths", "verbshim: an RQ and an SRQ hold just what was asked")
{
	struct ibv_srq_init_attr init = { .attr = { .max_wr = 5, .max_sge = 1 } };
	struct ibv_srq *srq = MADE(ibv_create_srq(domain(), &init));
	struct ibv_recv_wr wr = { 0 }, *bad;

	b.init.cap.max_recv_wr = 4;
	pair();
	SAME(b.init.cap.max_recv_wr, 4);
	for (int i = 0; i < 20; i++) {
		for (int room = i ? 1 : 4; room; room--)
			DONE(ibv_post_recv(b.qp, &wr, &bad));
		CHECK(ibv_post_recv(b.qp, &wr, &bad));
		completes(post(request(IBV_WR_SEND, 0)), IBV_WC_SUCCESS);
		SAME(next_completion(b.recv_cq).status, IBV_WC_SUCCESS);
	}
	for (uint32_t posted = 0; init.attr.max_wr < 20; init.attr.max_wr += 4) {
		DONE(ibv_modify_srq(srq, &init.attr, IBV_SRQ_MAX_WR));
		for (; posted < init.attr.max_wr; posted++)
			DONE(ibv_post_srq_recv(srq, &wr, &bad));
		CHECK(ibv_post_srq_recv(srq, &wr, &bad));
	}
}

CASE("sq/unsignalled", "verbshim: a CQE frees the slots before it, and none after it")
{
	struct ibv_send_wr *third;

	pair();
	post(empty_write(0));
	post(empty_write(0));
	third = post(empty_write(IBV_SEND_SIGNALED));
	takes_just(QUEUE_DEPTH - 3, 0);
	completes(third, IBV_WC_SUCCESS);
	takes_just(3, 0);
}

CASE("sq/shared_cq", "verbshim: a CQE frees slots of its own QP, even after another has gone")
{
	struct end gone = end_defaults(), its_peer = end_defaults();
	struct ibv_send_wr *first;

	a.send_cq = b.send_cq = gone.send_cq = new_cq(4 * QUEUE_DEPTH);
	pair();
	make(&gone);
	make(&its_peer);
	join(&gone, &its_peer);
	DONE(try_post(&b, request_between(&b, &a, IBV_WR_RDMA_WRITE, 0)));
	SAME(next_completion(a.send_cq).qp_num, b.qp->qp_num);
	DONE(try_post(&gone, request_between(&gone, &its_peer, IBV_WR_RDMA_WRITE, 0)));
	first = post(empty_write(IBV_SEND_SIGNALED));
	takes_just(QUEUE_DEPTH - 1, 0);
	SAME(next_completion(a.send_cq).qp_num, gone.qp->qp_num);
	takes_just(0, 0);
	DONE(try_post(&gone, request_between(&gone, &its_peer, IBV_WR_RDMA_WRITE, 0)));
	DONE(ibv_destroy_qp(gone.qp));
	completes(first, IBV_WC_SUCCESS);
	takes_just(1, 0);
}

static bool stops_polling;

static void *poll_and_post(void *unused)
{
	struct ibv_send_wr wr = { .opcode = IBV_WR_RDMA_WRITE, .send_flags = IBV_SEND_SIGNALED };
	struct ibv_wc wc;

	for (int posts = 0; !__atomic_load_n(&stops_polling, __ATOMIC_RELAXED);) {
		if (!ibv_poll_cq(a.send_cq, 1, &wc))
			continue;
		DONE((int)wc.status || try_post(&a, &wr));
		if (++posts == 20000)
			__atomic_store_n(&stops_polling, true, __ATOMIC_RELAXED);
	}
	return unused;
}

CASE("sq/two_pollers", "verbshim: whichever thread polls a CQE finds its slot free")
{
	pthread_t thread;

	pair();
	takes_just(QUEUE_DEPTH, IBV_SEND_SIGNALED);
	DONE(pthread_create(&thread, NULL, poll_and_post, NULL));
	poll_and_post(NULL);
	DONE(pthread_join(thread, NULL));
}

static struct ibv_cq_ex *pair_with_extended_cq(void)
{
	struct ibv_cq_init_attr_ex attr = { .cqe = 4 * QUEUE_DEPTH,
					    .wc_flags = IBV_WC_EX_WITH_BYTE_LEN };
	struct ibv_cq_ex *cq = MADE(ibv_create_cq_ex(context(), &attr));

	a.send_cq = ibv_cq_ex_to_cq(cq);
	pair();
	return cq;
}

static void start_batch(struct ibv_cq_ex *cq)
{
	int error;

	while ((error = ibv_start_poll(cq, &no_options)) == ENOENT)
		;
	DONE(error);
}

CASE("rxe/batch_frees", "verbshim: each CQE of a batch frees its slot at once")
{
	struct ibv_cq_ex *cq = pair_with_extended_cq();

	takes_just(QUEUE_DEPTH, IBV_SEND_SIGNALED);
	start_batch(cq);
	takes_just(1, 0);
	DONE(ibv_next_poll(cq));
	takes_just(1, 0);
	ibv_end_poll(cq);
	takes_just(0, 0);
}

CASE("rxe/batch_to_end", "verbshim: a batch that ends in ENOENT takes no CQE too many")
{
	struct ibv_cq_ex *cq = pair_with_extended_cq();

	for (int round = 0; round < 3 * QUEUE_DEPTH; round++) {
		uint64_t first = post(empty_write(IBV_SEND_SIGNALED))->wr_id,
			 second = post(empty_write(IBV_SEND_SIGNALED))->wr_id;

		pause_ms(1);
		start_batch(cq);
		CHECK(cq->wr_id == first);
		while (ibv_next_poll(cq) == ENOENT)
			;
		CHECK(cq->wr_id == second);
		SAME(ibv_next_poll(cq), ENOENT);
		ibv_end_poll(cq);
		SAME(ibv_start_poll(cq, &no_options), ENOENT);
	}
}

CASE("rxe/batch_undefined", "verbshim: an extended CQ's failed completion has no opcode or length")
{
	struct ibv_cq_ex *cq = pair_with_extended_cq();
	struct ibv_send_wr *wr = request(IBV_WR_RDMA_READ, 8);

	wr->wr.rdma.rkey ^= 1;
	post(wr);
	start_batch(cq);
	CHECK(cq->status && ibv_wc_read_opcode(cq) & IBV_WC_RECV && ibv_wc_read_byte_len(cq) != 8);
}

CASE("rxe/send_length", "verbshim: a send's completion has no byte_len")
{
	pair();
	expect_effect(post(request(IBV_WR_RDMA_WRITE, 8)), NULL);
	CHECK(next_completion(a.send_cq).byte_len > chosen.link.max_msg_sz);
}

CASE("rxe/inline_size", "verbshim: a QP has just the inline size and the SGEs that it asked for")
{
	struct ibv_send_wr *wr;

	a.init.cap.max_inline_data = 5;
	b.init.cap.max_send_sge = 1;
	b.init.cap.max_inline_data = INLINE_SIZE;
	pair();
	CHECK(a.init.cap.max_inline_data == 5 && b.init.cap.max_send_sge == 1);
	wr = request(IBV_WR_RDMA_WRITE, 6);
	wr->send_flags |= IBV_SEND_INLINE;
	SAME(try_post(&a, wr), EINVAL);
	wr->sg_list->length = 5;
	works(wr);
}

static struct ibv_qp_ex *start_send(struct ibv_send_wr **wr, struct ibv_recv_wr **into)
{
	struct ibv_qp_ex *qp;

	a.init.comp_mask = IBV_QP_INIT_ATTR_SEND_OPS_FLAGS;
	a.init.send_ops_flags = IBV_QP_EX_WITH_SEND;
	a.init.cap.max_inline_data = INLINE_SIZE;
	pair();
	qp = MADE(ibv_qp_to_qp_ex(a.qp));
	*into = offer(&b, inbox(&b, REMOTE, 2 * INLINE_SIZE));
	*wr = request(IBV_WR_SEND, 20);
	ibv_wr_start(qp);
	qp->wr_id = (*wr)->wr_id;
	qp->wr_flags = IBV_SEND_SIGNALED;
	ibv_wr_send(qp);
	return qp;
}

enum setter { SGE_LIST, INLINE_DATA, INLINE_LIST };

static void set_and_send(void)
{
	uint32_t second = (uint32_t)this_case->parameter[1];
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;
	struct ibv_qp_ex *qp = start_send(&wr, &into);

	wr->sg_list[wr->num_sge++] = piece(&a, 7, second);
	if (this_case->parameter[0] == SGE_LIST)
		ibv_wr_set_sge_list(qp, 2, wr->sg_list);
	else if (this_case->parameter[0] == INLINE_DATA)
		ibv_wr_set_inline_data(qp, a.memory + LOCAL, 20);
	else
		ibv_wr_set_inline_data_list(qp, 2,
					    (struct ibv_data_buf[]){ { a.memory + LOCAL, 20 },
								     { a.memory + 7, second } });
	if (20 + second > INLINE_SIZE) {
		CHECK(ibv_wr_complete(qp));
		return;
	}
	DONE(ibv_wr_complete(qp));
	completes(wr, IBV_WC_SUCCESS);
	arrives(wr, into);
}

FAMILY()
{
	static const struct {
		const char *name;
		enum setter setter;
		int second;
	} cases[] = {
		{ "longer_sge", SGE_LIST, 40 },
		{ "shorter_sge", SGE_LIST, 3 },
		{ "inline", INLINE_DATA, 0 },
		{ "inline_list", INLINE_LIST, INLINE_SIZE - 20 },
		{ "long_inline_list", INLINE_LIST, INLINE_SIZE - 19 },
	};

	for (size_t i = 0; i < COUNT(cases); i++)
		case_add((struct test_case){ .rule = "verbshim: no ibv_wr_set_*() loses data",
					     .body = set_and_send,
					     .parameter = { (int)cases[i].setter,
							    cases[i].second } },
			 "rxe/set/%s", cases[i].name);
}

CASE("wr/undefined", "verbshim: a failed completion has no opcode, length or flags")
{
	struct ibv_send_wr *wr;
	struct ibv_wc read = { 0 }, receive = { .opcode = IBV_WC_RECV };

	pair();
	offer(&a, inbox(&a, 0, 8));
	wr = request(IBV_WR_RDMA_READ, 8);
	wr->wr.rdma.rkey ^= 1;
	post(wr);
	while (!ibv_poll_cq(a.send_cq, 1, &read))
		;
	while (!ibv_poll_cq(a.recv_cq, 1, &receive))
		;
	CHECK(read.status && read.opcode & IBV_WC_RECV && read.wc_flags);
	CHECK(receive.status && !(receive.opcode & IBV_WC_RECV) && receive.opcode != IBV_WC_SEND);
	CHECK(read.byte_len > chosen.link.max_msg_sz && receive.byte_len > chosen.link.max_msg_sz);
}

static void pair_with_depths(uint8_t requester, uint8_t responder)
{
	a.link.max_rd_atomic = requester;
	b.link.max_dest_rd_atomic = responder;
	pair();
}

static struct ibv_send_wr *post_read(unsigned int flags)
{
	struct ibv_send_wr *wr = request(IBV_WR_RDMA_READ, 8);

	wr->send_flags |= flags;
	expect_effect(wr, NULL);
	return post(wr);
}

CASE("wr/reads_unpolled",
     "verbshim: a read counts until it is polled, however soon it was answered")
{
	struct ibv_send_wr *reads[3];

	pair_with_depths(8, 2);
	for (size_t i = 0; i < COUNT(reads); i++) {
		reads[i] = post_read(0);
		pause_ms(1);
	}
	completes(reads[0], IBV_WC_SUCCESS);
	completes(reads[1], IBV_WC_SUCCESS);
	completes(reads[2], IBV_WC_REM_INV_REQ_ERR);
}

CASE("wr/reads_paced", "verbshim: a program may keep to its peer's depth by polls or by fences")
{
	struct ibv_send_wr *fenced[4];

	pair_with_depths(8, 1);
	for (int i = 0; i < 4; i++)
		completes(post_read(0), IBV_WC_SUCCESS);
	for (size_t i = 0; i < COUNT(fenced); i++)
		fenced[i] = post_read(IBV_SEND_FENCE);
	for (size_t i = 0; i < COUNT(fenced); i++)
		completes(fenced[i], IBV_WC_SUCCESS);
	completes(post_read(0), IBV_WC_SUCCESS);
}

CASE("rxe/reads_held", "verbshim: a read beyond max_rd_atomic waits, as do the WRs behind it")
{
	struct ibv_send_wr *first, *second, *write;

	pair_with_depths(1, 1);
	first = request(IBV_WR_RDMA_READ, 8);
	first->sg_list->lkey ^= 1;
	first->next = second = request(IBV_WR_RDMA_READ, 8);
	second->next = write = request(IBV_WR_RDMA_WRITE, 8);
	fails_with(first, IBV_WC_LOC_PROT_ERR);
	completes(second, IBV_WC_WR_FLUSH_ERR);
	completes(write, IBV_WC_WR_FLUSH_ERR);
}

CASE("rxe/atomic_bad_lkey", "verbshim: the responder executes an atomic whose lkey is wrong")
{
	struct ibv_send_wr *wr;

	pair();
	wr = fetch_add(40, 2);
	wr->sg_list->lkey ^= 1;
	fails_with(wr, IBV_WC_LOC_PROT_ERR);
	memory_expect(b.memory + REMOTE, &(uint64_t){ 42 }, sizeof(uint64_t));
}

CASE("rxe/both_keys_bad", "verbshim: the responder's error of a read comes before the requester's")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_RDMA_READ, 8);
	wr->sg_list->lkey ^= 1;
	wr->wr.rdma.rkey ^= 1;
	fails_with(wr, IBV_WC_REM_ACCESS_ERR);
}

CASE("wr/qp_number", "verbshim: a new QP gets the number of the one that was last destroyed")
{
	uint32_t number;

	pair();
	number = a.qp->qp_num;
	DONE(ibv_destroy_qp(a.qp));
	SAME(MADE(ibv_create_qp_ex(context(), &a.init))->qp_num, number);
}

/* e2e/device_queues.sh reads the reason that each of these leaves. */
CASE("refused/sq", "verbshim: a post to a full SQ")
{
	int posts = 0;

	pair();
	while (!try_post(&a, empty_write(0)))
		CHECK(++posts < 100 * QUEUE_DEPTH);
}

CASE("refused/rq", "verbshim: a post to a full RQ")
{
	struct ibv_recv_wr wr = { 0 }, *bad;
	struct ibv_sge sge;
	int posts = 0;

	pair();
	sge = piece(&a, 0, 8);
	wr.sg_list = &sge;
	wr.num_sge = 1;
	while (!ibv_post_recv(a.qp, &wr, &bad))
		CHECK(++posts < 100 * QUEUE_DEPTH);
}

CASE("refused/inline", "verbshim: a list whose second WR has too much inline data")
{
	struct ibv_send_wr *first;

	pair();
	first = empty_write(0);
	first->next = request(IBV_WR_RDMA_WRITE, 2000);
	first->next->send_flags |= IBV_SEND_INLINE;
	CHECK(try_post(&a, first));
}

CASE("refused/sges", "verbshim: a WR with too many SGEs")
{
	struct ibv_send_wr wr = { .opcode = IBV_WR_RDMA_WRITE, .num_sge = 100 }, *bad;
	struct ibv_sge sges[100];

	pair();
	for (size_t i = 0; i < COUNT(sges); i++)
		sges[i] = piece(&a, i, 1);
	wr.sg_list = sges;
	CHECK(ibv_post_send(a.qp, &wr, &bad));
}

CASE("refused/atomic", "verbshim: an atomic whose remote address is unaligned")
{
	struct ibv_send_wr *wr;

	pair();
	wr = fetch_add(40, 2);
	wr->wr.atomic.remote_addr += 4;
	CHECK(try_post(&a, wr));
}

CASE("refused/batch", "verbshim: a batch of ibv_wr_*() with too much inline data")
{
	struct ibv_send_wr *wr;
	struct ibv_recv_wr *into;
	struct ibv_qp_ex *qp = start_send(&wr, &into);

	ibv_wr_set_inline_data(qp, a.memory + LOCAL, 2000);
	CHECK(ibv_wr_complete(qp));
}
