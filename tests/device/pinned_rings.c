// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What a card's queues take of RLIMIT_MEMLOCK. e2e/device_memlock.sh runs each case on its cards. */
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "fixtures/traffic.h"

/* A CQ of LARGE_CQ entries needs more than the limit. */
enum { LIMIT = 256 * 1024, LARGE_CQ = 30000, SMALL_CQ = 16, MANY_CQS = 8 };

static void set_limit(rlim_t bytes)
{
	struct rlimit limit;

	domain();
	DONE(getrlimit(RLIMIT_MEMLOCK, &limit));
	limit.rlim_cur = bytes;
	DONE(setrlimit(RLIMIT_MEMLOCK, &limit));
}

/* Returns the largest MR that the limit has room for, which leaves room for nothing. */
static struct ibv_mr *fill_limit(void)
{
	static char *memory;

	if (!memory)
		memory = mmap(NULL, LIMIT, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
			      0);
	for (size_t size = LIMIT; size; size -= (size_t)getpagesize()) {
		struct ibv_mr *mr = ibv_reg_mr(domain(), memory, size, IBV_ACCESS_LOCAL_WRITE);

		if (mr)
			return mr;
		SAME(errno, ENOMEM);
	}
	FAIL("no page is left");
}

static size_t free_pages(void)
{
	struct ibv_mr *mr = fill_limit();
	size_t pages = mr->length / (size_t)getpagesize();

	DONE(ibv_dereg_mr(mr));
	return pages;
}

static struct ibv_cq *try_cq(int entries)
{
	return ibv_create_cq(context(), entries, NULL, NULL, 0);
}

static struct ibv_qp *try_qp(struct ibv_cq *cq)
{
	return ibv_create_qp(domain(), &(struct ibv_qp_init_attr){ .send_cq = cq,
								   .recv_cq = cq,
								   .cap = { 16, 16, 1, 1, 0 },
								   .qp_type = IBV_QPT_RC });
}

static struct ibv_srq *try_srq(void)
{
	return ibv_create_srq(domain(), &(struct ibv_srq_init_attr){ .attr = { 16, 1, 0 } });
}

CASE("rings/counted", "verbshim: the rings of CQs, QPs and SRQs count against RLIMIT_MEMLOCK")
{
	struct ibv_srq *srq = NULL;
	struct ibv_cq *cq;
	struct ibv_qp *qp;
	struct ibv_mr *mr;
	size_t at_first;

	set_limit(LIMIT);
	at_first = free_pages();
	CHECK(!try_cq(LARGE_CQ) && errno == ENOMEM);
	cq = MADE(try_cq(SMALL_CQ));
	mr = fill_limit();
	CHECK(!try_cq(SMALL_CQ) && errno == ENOMEM);
	CHECK(!try_qp(cq) && errno == ENOMEM);
	CHECK(!chosen.device.max_srq || (!try_srq() && errno == ENOMEM));
	DONE(ibv_dereg_mr(mr));
	qp = MADE(try_qp(cq));
	if (chosen.device.max_srq)
		srq = MADE(try_srq());
	CHECK(free_pages() < at_first);
	DONE(ibv_destroy_qp(qp) || (srq && ibv_destroy_srq(srq)) || ibv_destroy_cq(cq));
	SAME(free_pages(), at_first);
}

CASE("rings/resized", "verbshim: a resized CQ counts at its new size alone")
{
	struct ibv_cq *cq;
	size_t when_small;

	set_limit(LIMIT);
	cq = MADE(try_cq(SMALL_CQ));
	when_small = free_pages();
	SAME(ibv_resize_cq(cq, LARGE_CQ), ENOMEM);
	SAME(free_pages(), when_small);
	DONE(ibv_resize_cq(cq, 1000));
	CHECK(free_pages() < when_small);
	DONE(ibv_resize_cq(cq, SMALL_CQ));
	SAME(free_pages(), when_small);
}

CASE("rings/records", "verbshim: a page of doorbell records counts once")
{
	size_t at_first;

	set_limit(LIMIT);
	at_first = free_pages();
	for (int i = 0; i < MANY_CQS; i++)
		MADE(try_cq(SMALL_CQ));
	SAME(free_pages(), at_first - MANY_CQS - 1);
}

CASE("rings/free", "verbshim: queues in the driver's memory need no locked memory")
{
	set_limit(0);
	MADE(try_qp(MADE(try_cq(SMALL_CQ))));
}
