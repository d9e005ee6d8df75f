// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * irdma_rings FIELD: has the provider write a WQE or an arming, spoils that field before the card looks, and
 * prints what came of it. Link with -rdynamic.
 */
#include <endian.h>
#include <fcntl.h>
#include <string.h>

#include "irdma_qp.h"

enum { QUANTUM_WORDS = 4, HEADER = 3, SQ_WORDS = 512 * QUANTUM_WORDS };

#define BIT(number) (UINT64_C(1) << (number))

static void *last_shared;
static uint32_t *doorbells, *shadow;
static uint64_t *sq;
static struct ibv_cq *cq;
static struct ibv_qp *qp;
static struct ibv_mr *mr;

/* The provider has no direct verbs, but passes here all that it shares with the card. */
int ibv_dontfork_range(void *start, size_t size);
int ibv_dontfork_range(void *start, size_t size)
{
	(void)size;
	last_shared = start;
	return 0;
}

static void set_up(void)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_comp_channel *channel = ibv_create_comp_channel(pd->context);

	CHECK(channel && !fcntl(channel->fd, F_SETFL, O_NONBLOCK));
	doorbells = last_shared;
	cq = new_cq(pd, 8, channel);
	shadow = last_shared;
	qp = new_wide_qp(pd, cq, cq);
	sq = last_shared;
	mr = ibv_reg_mr(pd, calloc(1, INLINE), INLINE, RC_ACCESS | IBV_ACCESS_MW_BIND);
	CHECK(mr);
}

/* In INIT the card fetches nothing. */
static void post(enum ibv_wr_opcode opcode, int sges, uint32_t length, unsigned int flags)
{
	struct ibv_sge list[SGES];
	struct ibv_send_wr *bad, wr = { .sg_list = list,
					.num_sge = sges,
					.opcode = opcode,
					.send_flags = flags,
					.wr.rdma = { (uintptr_t)mr->addr, mr->rkey } };

	for (int i = 0; i < sges; i++)
		list[i] = sge_of(mr, 0, length);
	CHECK(!ibv_post_send(qp, &wr, &bad));
}

static void post_bind(void)
{
	struct ibv_mw *mw = ibv_alloc_mw(qp->pd, IBV_MW_TYPE_1);
	struct ibv_mw_bind bind = { .bind_info = { mr, (uintptr_t)mr->addr, 8,
						   IBV_ACCESS_REMOTE_READ } };

	CHECK(mw && !ibv_bind_mw(qp, mw, &bind));
}

static void post_send_and_receive(void)
{
	post(IBV_WR_SEND, 1, 8, 0);
	post_recv(qp, sge_of(mr, 0, 8), 0);
}

static void post_write(void)
{
	post(IBV_WR_RDMA_WRITE, 3, 8, 0);
}

static void post_read(void)
{
	post(IBV_WR_RDMA_READ, 1, 8, 0);
}

static void post_inline(void)
{
	post(IBV_WR_RDMA_WRITE, 1, INLINE, IBV_SEND_INLINE);
}

/* Each flips those bits of that word. The RQ follows the SQ. */
static const struct {
	const char *field;
	void (*post)(void);
	size_t word;
	uint64_t bits;
} faults[] = {
	{ "nothing", post_write, 0, 0 },
	{ "opcode", post_write, HEADER, UINT64_C(0x11) << 32 },
	{ "odd_count", post_write, HEADER, BIT(38) },
	{ "long_count", post_write, HEADER, UINT64_C(0xd) << 38 },
	{ "first_fragment", post_write, 1, BIT(63) },
	{ "last_fragment", post_write, 7, BIT(63) },
	{ "address", post_write, 4, BIT(32) },
	{ "immediate", post_read, HEADER, BIT(47) },
	{ "inline_length", post_inline, HEADER, UINT64_C(3) << 48 },
	{ "inline_count", post_inline, HEADER, BIT(39) },
	{ "inline_valid", post_inline, 15, BIT(63) },
	{ "mw_type", post_bind, HEADER, BIT(54) },
	{ "receive_header", post_send_and_receive, SQ_WORDS + HEADER, BIT(57) },
	{ "receive_count", post_send_and_receive, SQ_WORDS + HEADER, UINT64_C(0xf) << 38 },
	{ "receive_fragment", post_send_and_receive, SQ_WORDS + 1, BIT(63) },
};

static void print_completion(void)
{
	struct ibv_wc wc;

	while (!ibv_poll_cq(cq, 1, &wc))
		;
	puts(ibv_wc_status_str(wc.status));
}

/* The card reads an arming when its sequence number changes. */
static void arm(uint32_t kind, uint32_t doorbell)
{
	struct ibv_cq *event_cq;
	void *cq_context;

	shadow[8] = htole32(1 << 16 | kind << 14);
	__atomic_store_n(&doorbells[16], htole32(doorbell), __ATOMIC_RELEASE);
	post_write();
	connect_qp(qp, qp->qp_num, 0);
	await_success(cq);

	/* A command waits for the device, which may be between the CQE and its event. */
	CHECK(!ibv_query_port(qp->context, 1, &(struct ibv_port_attr){ 0 }));
	puts(ibv_get_cq_event(cq->channel, &event_cq, &cq_context) ? "no event" : "event");
}

static void spoil_consumer(void)
{
	struct ibv_async_event event;

	shadow[0] = htobe32(1);
	post_write();
	connect_qp(qp, qp->qp_num, 0);
	CHECK(!ibv_get_async_event(qp->context, &event));
	puts(ibv_event_type_str(event.event_type));
}

static void move_to(enum ibv_qp_state state)
{
	CHECK(!ibv_modify_qp(qp, &(struct ibv_qp_attr){ .qp_state = state }, IBV_QP_STATE));
}

/* In SQD the card sees a WQE, and does not start it. */
static void withdraw_wqe(void)
{
	connect_qp(qp, qp->qp_num, 0);
	move_to(IBV_QPS_SQD);
	post_write();
	sq[HEADER] ^= htole64(BIT(63));
	move_to(IBV_QPS_RTS);
	print_completion();
}

static void spoil_wqe(const char *field)
{
	size_t row = 0;

	while (strcmp(faults[row].field, field) != 0)
		CHECK(++row < sizeof(faults) / sizeof(*faults));
	faults[row].post();
	sq[faults[row].word] ^= htole64(faults[row].bits);
	connect_qp(qp, qp->qp_num, 0);
	print_completion();
}

int main(int argc, char **argv)
{
	CHECK(argc == 2);
	set_up();
	if (!strcmp(argv[1], "doorbell")) {
		post_write();
		doorbells[0] = htobe32(qp->qp_num);
		connect_qp(qp, qp->qp_num, 0);
		print_completion();
	} else if (!strcmp(argv[1], "arming")) {
		arm(3, cq->handle);
	} else if (!strcmp(argv[1], "arming_kind")) {
		arm(0, cq->handle);
	} else if (!strcmp(argv[1], "arming_doorbell")) {
		arm(3, __builtin_bswap32(cq->handle));
	} else if (!strcmp(argv[1], "consumer")) {
		spoil_consumer();
	} else if (!strcmp(argv[1], "withdrawn")) {
		withdraw_wqe();
	} else {
		spoil_wqe(argv[1]);
	}
	return 0;
}
