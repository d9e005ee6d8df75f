// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Requests of the wrong length, or for the wrong transport. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

CASE_ON(ALL, "receive/too_short",
	"IBA 9, responder errors: a message that is longer than its receive is a local length error")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 99));
	post(request(IBV_WR_SEND, 100));
	receive_fails(&b, into, IBV_WC_LOC_LEN_ERR);
	memory_excuse(b.memory + REMOTE, into->sg_list->length);
}

CASE_ON(RC, "send/longer_than_receive",
	"IBA 9, responder errors: its sender is told that the request was invalid")
{
	pair();
	offer(&b, inbox(&b, REMOTE, 99));
	fails_with(request(IBV_WR_SEND, 100), IBV_WC_REM_INV_REQ_ERR);
	memory_excuse(b.memory + REMOTE, 99);
}

CASE_ON(ALL, "receive/never_overflows",
	"IBA 9, responder errors: no byte goes past a receive that is too short")
{
	pair();
	offer(&b, inbox(&b, REMOTE, 99));
	post(request(IBV_WR_SEND, 100));
	pause_ms(QUIET_MS);
	memory_excuse(b.memory + REMOTE, 99 + header_size());
}

/* The requester's own, which may be above a peer's. */
static uint32_t own_mtu(void)
{
	struct ibv_port_attr port;

	DONE(ibv_query_port(context(), chosen.port, &port));
	return mtu_bytes(port.active_mtu);
}

CASE_ON(UD, "send/longer_than_mtu", "IBA 9, UD: a datagram is one packet, so a longer one fails")
{
	pair();
	offer(&b, inbox(&b, REMOTE, 2 * PAGE));
	is_refused(request(IBV_WR_SEND, (uint32_t)AT(&a, own_mtu()) + 1));
	stays_empty(b.recv_cq);
}

CASE_ON(RC, "send/too_much_inline", "ibv_create_qp(3): inline data is limited to max_inline_data")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_SEND, a.init.cap.max_inline_data + 1);
	wr->send_flags |= IBV_SEND_INLINE;
	CHECK(try_post(&a, wr));
	round_trip();
}

CASE_ON(RC, "send/unknown_opcode", "ibv_post_send(3): the opcode must be a defined one")
{
	pair();
	is_refused(request((enum ibv_wr_opcode)13, 8));
}

CASE_ON(RC, "fetch_add/misaligned", "IBA 9, atomics: the remote address must be a multiple of 8")
{
	struct ibv_send_wr *wr;

	pair();
	wr = fetch_add(1, 1);
	wr->wr.atomic.remote_addr += 4;
	if (!try_post(&a, wr))
		completes(wr, IBV_WC_REM_INV_REQ_ERR);
}

CASE_ON(RC, "fetch_add/short_result", "IBA 11, post send: an atomic's result takes 8 bytes")
{
	struct ibv_send_wr *wr;

	pair();
	wr = fetch_add(1, 0);
	wr->sg_list->length = 4;
	is_refused(wr);
	memory_excuse(a.memory + LOCAL, 4);
}

CASE_ON(RC, "read/no_responder_resources",
	"IBA 9, responder errors: a QP with no read resources refuses a read")
{
	b.link.max_dest_rd_atomic = 0;
	pair();
	is_refused(request(IBV_WR_RDMA_READ, 8));
}

static void not_of_this_transport(void)
{
	enum ibv_wr_opcode opcode = (enum ibv_wr_opcode)this_case->parameter[0];
	struct ibv_send_wr *wr;

	pair();
	wr = request(opcode, 8);
	if (!a.ah && opcode == IBV_WR_ATOMIC_FETCH_AND_ADD)
		wr = fetch_add(1, 1);
	offer(&b, inbox(&b, 0, 8));
	is_refused(wr);
	stays_empty(b.recv_cq);
}

FAMILY()
{
	struct test_case pattern = {
		.rule = "ibv_post_send(3): this transport has no such operation",
		.body = not_of_this_transport,
		.transport = UC | UD
	};

	pattern.parameter[0] = IBV_WR_RDMA_READ;
	case_add(pattern, "read/unsupported");
	pattern.parameter[0] = IBV_WR_ATOMIC_FETCH_AND_ADD;
	case_add(pattern, "fetch_add/unsupported");
	pattern.transport = UD;
	pattern.parameter[0] = IBV_WR_RDMA_WRITE;
	case_add(pattern, "write/unsupported");
}
