// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The siw model as a reader of its provider's rings. Each case in malformed/ has the device name a field. */
#include <rdma/ib_user_verbs.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fixtures/iwarp.h"
#include "fixtures/traffic.h"
#include "nic/siw/abi.h"

/* Finds the slot of the WQE with that wr_id, in the rings that the provider has mapped. */
static void *slot_of(uint64_t wr_id)
{
	FILE *maps = MADE(fopen("/proc/self/maps", "re"));
	char line[512];

	while (fgets(line, sizeof(line), maps)) {
		char *rest;
		uint64_t start = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);

		/* A ring here fills one page at most. */
		if (!strncmp(rest, " rw-s", 5) && end - start == (uint64_t)getpagesize() &&
		    *(uint64_t *)pointer_to(start) == wr_id)
			return pointer_to(start);
	}
	FAIL("no ring starts with that WQE");
}

/* The provider has no way to post without ringing, so this posts a first WQE, and writes the second. */
static void post_spoilt(void (*spoil)(struct siw_sqe *sqe))
{
	struct ibv_send_wr *first;
	struct siw_sqe *ring;
	struct ib_uverbs_post_send_resp response;
	struct {
		struct ib_uverbs_cmd_hdr header;
		struct ib_uverbs_post_send post;
	} doorbell = { { IB_USER_VERBS_CMD_POST_SEND, sizeof(doorbell) / 4, sizeof(response) / 4 },
		       { .response = (uintptr_t)&response,
			 .wqe_size = sizeof(struct ibv_send_wr) } };

	pair();
	works(first = request(IBV_WR_RDMA_READ, 8));
	ring = slot_of(first->wr_id);
	ring[1] = ring[0];
	ring[1].flags = SIW_VALID | SIW_SIGNALED;
	spoil(&ring[1]);
	doorbell.post.qp_handle = a.qp->handle;
	CHECK(write(context()->cmd_fd, &doorbell, sizeof(doorbell)) == sizeof(doorbell));
}

static int said[2], case_stderr;

static void listen_to_device(void)
{
	CHECK(!pipe(said) && (case_stderr = dup(STDERR_FILENO)) >= 0 &&
	      dup2(said[1], STDERR_FILENO) >= 0);
}

static void device_has_named(const char *field)
{
	char text[256] = "";

	CHECK(dup2(case_stderr, STDERR_FILENO) >= 0);
	CHECK(readable_within(said[0], 0) && read(said[0], text, sizeof(text) - 1) > 0);
	if (!strstr(text, " is malformed: ") || !strstr(text, field))
		FAIL("the device said: %s", text);
}

static void is_malformed(const char *field, void (*spoil)(struct siw_sqe *sqe))
{
	listen_to_device();
	post_spoilt(spoil);
	device_has_named(field);
	SAME(next_completion(a.send_cq).status, IBV_WC_LOC_QP_OP_ERR);
	iwarp_connection_ends(&a);
}

static void leave_alone(__attribute__((unused)) struct siw_sqe *sqe)
{
}

CASE("ring/written_by_hand", "verbshim: a sound WQE needs no provider")
{
	post_spoilt(leave_alone);
	SAME(next_completion(a.send_cq).status, IBV_WC_SUCCESS);
}

#define MALFORMED(field, name, ...)                                                                \
	static void spoil_##name(struct siw_sqe *sqe)                                              \
	{                                                                                          \
		__VA_ARGS__;                                                                       \
	}                                                                                          \
	CASE("malformed/" #field "/" #name, "verbshim: such a WQE fails, and ends the connection") \
	{                                                                                          \
		is_malformed(#field, spoil_##name);                                                \
	}

MALFORMED(opcode, receive, sqe->opcode = SIW_RECEIVE)
MALFORMED(opcode, invalidate, sqe->opcode = SIW_SEND_WITH_INV)
MALFORMED(flags, unknown, sqe->flags |= SIW_VALID << 8)
MALFORMED(flags, fenced_read, sqe->flags |= SIW_FENCE)
MALFORMED(flags, inline_read, sqe->flags |= SIW_INLINE)
MALFORMED(num_sge, of_read, sqe->num_sge = 2)
MALFORMED(num_sge, of_write, sqe->opcode = SIW_WRITE, sqe->num_sge = SIW_SGES + 1)
MALFORMED(length, too_long, sqe->opcode = SIW_WRITE, sqe->flags |= SIW_INLINE,
	  sqe->sge->length = SIW_INLINE_BYTES + 1)

CASE("malformed/num_sge/of_receive", "verbshim: such a receive fails, and nothing is written")
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 8));
	((struct siw_rqe *)slot_of(into->wr_id))->num_sge = SIW_SGES + 1;
	listen_to_device();
	post(request(IBV_WR_SEND, 8));
	receive_fails(&b, into, IBV_WC_LOC_LEN_ERR);
	device_has_named("num_sge");
}

CASE("ring/post_without_doorbell",
     "siw: a WQE that follows one in use has no doorbell, and is still sent")
{
	enum { BYTES = 1 << 20 };
	struct ibv_send_wr *posted[QUEUE_DEPTH];

	a.size = b.size = BYTES + PAGE;
	pair();
	for (size_t i = 0; i < COUNT(posted); i++)
		expect_effect(posted[i] = post(request(IBV_WR_RDMA_READ, BYTES)), NULL);
	for (size_t i = 0; i < COUNT(posted); i++)
		completes(posted[i], IBV_WC_SUCCESS);
}
