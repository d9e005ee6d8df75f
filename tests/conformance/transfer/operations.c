// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Each operation, where all is well. */
#define PAIRED_CASES
#include <arpa/inet.h>

#include "fixtures/traffic.h"

static enum ibv_wr_opcode opcode(void)
{
	return (enum ibv_wr_opcode)this_case->parameter[0];
}

static uint32_t mtu(void)
{
	return mtu_bytes(chosen.link.active_mtu);
}

static void small(void)
{
	pair();
	for (uint32_t length = 1; length <= 9; length++) {
		struct ibv_send_wr *wr = request(opcode(), length);

		wr->sg_list->addr += length * 17;
		works(wr);
	}
}

static void empty(void)
{
	pair();
	works(request(opcode(), 0));
}

static void whole_packet(void)
{
	pair();
	works(request(opcode(), mtu()));
}

static void many_packets(void)
{
	static const uint32_t lengths[] = { 257, 511, 512, 513, 768, 9001 };

	a.link.path_mtu = b.link.path_mtu = IBV_MTU_256;
	pair();
	for (size_t i = 0; i < COUNT(lengths); i++) {
		struct ibv_send_wr *wr = request(opcode(), lengths[i]);

		wr->sg_list->addr += i;
		works(wr);
	}
}

static void large(void)
{
	a.size = b.size = (1 << 20) + PAGE;
	pair();
	works(request(opcode(), (1 << 20) + 1));
}

static void pieces(void)
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(opcode(), 1);
	wr->sg_list[1] = piece(&a, PAGE - 3, 100);
	wr->sg_list[2] = piece(&a, 2000, 7);
	wr->sg_list[3] = piece(&a, 5, 61);
	wr->num_sge = (int)most_sges();
	works(wr);
}

static void pieces_of_two_regions(void)
{
	uint8_t *other = memory_new(PAGE);
	struct ibv_send_wr *wr;

	pair();
	wr = request(opcode(), 50);
	wr->sg_list[wr->num_sge++] =
		(struct ibv_sge){ (uintptr_t)other, 70, region(other, PAGE, full_access())->lkey };
	works(wr);
}

static void pieces_across_packets(void)
{
	struct ibv_send_wr *wr;

	a.link.path_mtu = b.link.path_mtu = IBV_MTU_256;
	pair();
	wr = request(opcode(), 255);
	wr->sg_list[wr->num_sge++] = piece(&a, 3 * PAGE - 100, 513);
	wr->sg_list[wr->num_sge++] = piece(&a, 1000, 300);
	works(wr);
}

static void inline_data(void)
{
	struct ibv_send_wr *wr;

	a.init.cap.max_inline_data = INLINE_SIZE;
	pair();
	wr = request(opcode(), INLINE_SIZE - 9);
	wr->sg_list[wr->num_sge++] = piece(&a, 3, 9);
	wr->sg_list[0].lkey = wr->sg_list[1].lkey = ~a.mr->lkey;
	wr->send_flags |= IBV_SEND_INLINE;
	works(wr);
}

static void to_the_edges(void)
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(opcode(), (uint32_t)a.size);
	wr->sg_list->addr = (uintptr_t)a.memory;
	wr->wr.rdma.remote_addr = memory_address(b.memory);
	works(wr);
}

static void empty_with_no_key(void)
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(opcode(), 0);
	wr->wr.rdma.remote_addr = wr->wr.rdma.rkey = 0;
	works(wr);
}

enum kind {
	SENDING = 1 << 0,
	WRITING = 1 << 1,
	READING = 1 << 2,
	ANY_KIND = SENDING | WRITING | READING
};

FAMILY()
{
	static const struct {
		const char *name;
		enum ibv_wr_opcode opcode;
		enum kind kind;
		enum transport transports;
	} operations[] = {
		{ "send", IBV_WR_SEND, SENDING, ALL },
		{ "send_imm", IBV_WR_SEND_WITH_IMM, SENDING, ALL },
		{ "write", IBV_WR_RDMA_WRITE, WRITING, CONNECTED },
		{ "write_imm", IBV_WR_RDMA_WRITE_WITH_IMM, WRITING, CONNECTED },
		{ "read", IBV_WR_RDMA_READ, READING, RC },
	};
	static const struct {
		const char *name, *rule;
		void (*body)(void);
		enum kind kinds;
		enum transport transports;
	} shapes[] = {
		{ "small",
		  "ibv_post_send(3): a few bytes arrive, from any alignment, and no padding does",
		  small, ANY_KIND, ALL },
		{ "empty", "IBA 9: a message may have no bytes", empty, ANY_KIND, ALL },
		{ "whole_packet", "IBA 9: a packet holds as many bytes as the MTU", whole_packet,
		  ANY_KIND, ALL },
		{ "many_packets", "IBA 9: a message longer than the MTU is cut up and put together",
		  many_packets, ANY_KIND, CONNECTED },
		{ "large", "ibv_query_port(3): a message may be as long as max_msg_sz", large,
		  ANY_KIND, RC },
		{ "pieces", "ibv_post_send(3): the list's pieces make one message, in its order",
		  pieces, ANY_KIND, ALL },
		{ "two_regions", "ibv_post_send(3): each piece has its own key",
		  pieces_of_two_regions, ANY_KIND, RC },
		{ "pieces_across_packets", "IBA 9: pieces and packets need not line up",
		  pieces_across_packets, ANY_KIND, RC },
		{ "inline", "ibv_post_send(3): inline data is sent with no check of its key",
		  inline_data, SENDING | WRITING, ALL },
		{ "whole_region",
		  "IBA 10, memory regions: a region's first and last bytes are in it", to_the_edges,
		  WRITING | READING, RC },
		{ "empty_without_key",
		  "IBA 9: the key of an RDMA request with no bytes is not checked",
		  empty_with_no_key, WRITING | READING, RC },
	};

	for (size_t i = 0; i < COUNT(operations); i++)
		for (size_t j = 0; j < COUNT(shapes); j++)
			if (shapes[j].kinds & operations[i].kind)
				case_add(
					(struct test_case){
						.rule = shapes[j].rule,
						.body = shapes[j].body,
						.transport = operations[i].transports &
							     shapes[j].transports,
						.parameter = { (int)operations[i].opcode } },
					"%s/%s", operations[i].name, shapes[j].name);
}

CASE_ON(ALL, "receive/pieces",
	"ibv_post_recv(3): a message fills the list's pieces in order, and no more than it needs")
{
	struct ibv_recv_wr *into;

	pair();
	into = inbox(&b, 3000, 1);
	into->sg_list[1] = piece(&b, PAGE - 7, 50);
	into->sg_list[2] = piece(&b, 9, 100);
	into->sg_list[3] = piece(&b, 2000, 100);
	into->num_sge = (int)most_sges();
	offer(&b, into);
	arrives(post(request(IBV_WR_SEND, into->num_sge > 2 ? 120 : 30)), into);
}

CASE_ON(ALL, "receive/longer_than_message",
	"ibv_poll_cq(3): byte_len is the message's length, not the buffer's")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 1000));
	arrives(post(request(IBV_WR_SEND, 33)), into);
}

CASE_ON(CONNECTED, "write_imm/leaves_buffer",
	"IBA 10, work requests: a write uses up a receive, but not its buffer")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, 0, 200));
	arrives(post(request(IBV_WR_RDMA_WRITE_WITH_IMM, 100)), into);
}

CASE_ON(CONNECTED, "write/uses_no_receive",
	"IBA 10, work requests: a plain write leaves the receive queue alone")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, 0, 8));
	expect_effect(post(request(IBV_WR_RDMA_WRITE, 100)), NULL);
	stays_empty(b.recv_cq);
	arrives(post(request(IBV_WR_SEND, 8)), into);
}

CASE_ON(RC, "send/both_ways", "IBA 9: each end of a connection can send while it receives")
{
	struct ibv_recv_wr *into_a, *into_b;
	struct ibv_send_wr *from_a, *from_b;

	pair();
	into_a = offer(&a, inbox(&a, 2 * PAGE, 5000));
	into_b = offer(&b, inbox(&b, 2 * PAGE, 5000));
	from_a = post(request(IBV_WR_SEND, 5000));
	DONE(try_post(&b, from_b = request_between(&b, &a, IBV_WR_SEND, 5000)));
	arrives(from_a, into_b);
	arrives_on(&a, from_b, into_a);
}

CASE_ALONE(ALL, "send/to_itself", "IBA 10, QPs: a QP may be its own peer")
{
	struct ibv_recv_wr *into;

	make(&a);
	aim(&a, &a);
	move(&a, IBV_QPS_RTS);
	into = offer(&a, inbox(&a, PAGE, 100));
	arrives_on(&a, post(request_between(&a, &a, IBV_WR_SEND, 100)), into);
}

CASE_ALONE(RC, "send/between_contexts",
	   "ibv_open_device(3): QPs of different contexts can be connected")
{
	b.init.pd = MADE(ibv_alloc_pd(open_device()));
	pair();
	works(request(IBV_WR_SEND, 100));
}

CASE_ON(RC, "send/inline_buffer_reused",
	"ibv_post_send(3): an inline request's buffer may be changed as soon as it is posted")
{
	struct ibv_recv_wr *into;
	struct ibv_send_wr *wr;
	uint8_t passing[INLINE_SIZE];

	NOT_ON_IWARP("RNR retry");
	a.init.cap.max_inline_data = INLINE_SIZE;
	pair();
	wr = request(IBV_WR_SEND, INLINE_SIZE);
	wr->send_flags |= IBV_SEND_INLINE;
	wr->sg_list->addr = (uintptr_t)memcpy(passing, a.memory + LOCAL, INLINE_SIZE);
	post(wr);
	memset(passing, 0, sizeof(passing));
	*wr->sg_list = piece(&a, LOCAL, INLINE_SIZE);
	into = offer(&b, inbox(&b, REMOTE, INLINE_SIZE));
	arrives(wr, into);
}

CASE_ON(CONNECTED, "send/sequence_wraps", "IBA 9: packet sequence numbers wrap at 24 bits")
{
	a.link.path_mtu = b.link.path_mtu = IBV_MTU_256;
	a.link.sq_psn = 0xfffffd;
	pair();
	works(request(IBV_WR_SEND, 2000));
	round_trip();
}

CASE_ON(RC, "read/sequence_wraps",
	"IBA 9: a read's responses take sequence numbers, which wrap at 24 bits")
{
	a.link.path_mtu = b.link.path_mtu = IBV_MTU_256;
	a.link.sq_psn = 0xfffffd;
	pair();
	works(request(IBV_WR_RDMA_READ, 2000));
	round_trip();
}

CASE_ON(RC, "send/each_mtu", "ibv_modify_qp(3): any path MTU up to the port's will do")
{
	NOT_ON_IWARP("path MTU");
	for (enum ibv_mtu size = IBV_MTU_256; size <= chosen.link.active_mtu; size++) {
		a = b = end_defaults();
		a.link.path_mtu = b.link.path_mtu = size;
		pair();
		works(request(IBV_WR_SEND, 2 * mtu_bytes(size) + 1));
	}
}
