// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The extended CQ. */
#include "fixtures/traffic.h"

static struct ibv_poll_cq_attr no_options;

static struct ibv_cq_ex *extended_cq(struct ibv_cq **plain, struct ibv_comp_channel *channel)
{
	struct ibv_cq_init_attr_ex attr = { .cqe = 16,
					    .cq_context = plain,
					    .channel = channel,
					    .wc_flags = IBV_WC_EX_WITH_BYTE_LEN |
							IBV_WC_EX_WITH_IMM | IBV_WC_EX_WITH_QP_NUM |
							IBV_WC_EX_WITH_SRC_QP };
	struct ibv_cq_ex *cq =
		MADE_IF_OFFERED(ibv_create_cq_ex(context(), &attr), "ibv_create_cq_ex");

	*plain = ibv_cq_ex_to_cq(cq);
	return cq;
}

static void start_at(struct ibv_cq_ex *cq, uint64_t id, enum ibv_wc_status status)
{
	int64_t deadline = now_ms() + patience_ms();
	int result;

	while ((result = ibv_start_poll(cq, &no_options)) == ENOENT && now_ms() < deadline)
		pause_ms(1);
	DONE(result);
	SAME(cq->wr_id, id);
	SAME(cq->status, status);
}

/* Gives b's CQ, at the completion of that message. */
static struct ibv_cq_ex *receive(enum ibv_wr_opcode opcode, struct ibv_send_wr **wr)
{
	struct ibv_cq_ex *cq = extended_cq(&b.recv_cq, NULL);
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 100));
	*wr = post(request(opcode, 60));
	start_at(cq, into->wr_id, IBV_WC_SUCCESS);
	expect_effect(*wr, into);
	return cq;
}

CASE("cq_ex/create", "ibv_create_cq_ex(3): it is also a plain CQ, of at least that size")
{
	struct ibv_cq *plain;

	extended_cq(&plain, NULL);
	CHECK(plain->cqe >= 16 && plain->cq_context == &plain);
	DONE(ibv_destroy_cq(plain));
}

CASE("cq_ex/unknown_mask", "ibv_create_cq_ex(3): an unknown bit of comp_mask is refused")
{
	extended_cq(&a.send_cq, NULL);
	CHECK(!ibv_create_cq_ex(context(),
				&(struct ibv_cq_init_attr_ex){ .cqe = 1, .comp_mask = 1U << 31 }));
}

CASE("cq_ex/empty", "ibv_create_cq_ex(3): an empty CQ is ENOENT, which needs no ibv_end_poll")
{
	struct ibv_cq_ex *cq = extended_cq(&a.send_cq, NULL);

	SAME(ibv_start_poll(cq, &no_options), ENOENT);
	SAME(ibv_start_poll(cq, &no_options), ENOENT);
}

CASE_RC_OR_UD("cq_ex/polled_plainly", "ibv_create_cq_ex(3): ibv_poll_cq works on an extended CQ")
{
	extended_cq(&b.recv_cq, NULL);
	pair();
	works(request(IBV_WR_SEND_WITH_IMM, 60));
}

CASE("cq_ex/receive_fields", "ibv_create_cq_ex(3): a receive has its opcode, length and QP")
{
	struct ibv_send_wr *wr;
	struct ibv_cq_ex *cq = receive(IBV_WR_SEND, &wr);

	SAME(ibv_wc_read_opcode(cq), IBV_WC_RECV);
	SAME(ibv_wc_read_byte_len(cq), 60);
	SAME(ibv_wc_read_qp_num(cq), b.qp->qp_num);
	CHECK(!(ibv_wc_read_wc_flags(cq) & IBV_WC_WITH_IMM));
}

CASE_RC_OR_UD("cq_ex/immediate", "ibv_create_cq_ex(3): immediate data can be read, and is flagged")
{
	struct ibv_send_wr *wr;
	struct ibv_cq_ex *cq = receive(IBV_WR_SEND_WITH_IMM, &wr);

	CHECK(ibv_wc_read_wc_flags(cq) & IBV_WC_WITH_IMM);
	SAME(ibv_wc_read_imm_data(cq), wr->imm_data);
}

CASE_ON(UD, "cq_ex/source", "ibv_create_cq_ex(3): a datagram's source QP can be read")
{
	struct ibv_send_wr *wr;
	struct ibv_cq_ex *cq = receive(IBV_WR_SEND, &wr);

	SAME(ibv_wc_read_src_qp(cq), a.qp->qp_num);
}

CASE("cq_ex/error", "ibv_create_cq_ex(3): a failed request has its status and wr_id")
{
	struct ibv_cq_ex *cq = extended_cq(&a.send_cq, NULL);
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_RDMA_READ, 8);
	wr->wr.rdma.remote_addr += b.size;
	start_at(cq, post(wr)->wr_id, IBV_WC_REM_ACCESS_ERR);
}

/* Gives a's CQ, with the completions of those writes in it. */
static struct ibv_cq_ex *three_writes(struct ibv_send_wr **posted)
{
	struct ibv_cq_ex *cq = extended_cq(&a.send_cq, NULL);

	pair();
	for (int i = 0; i < 3; i++)
		expect_effect(posted[i] = post(request(IBV_WR_RDMA_WRITE, 8)), NULL);
	pause_ms(QUIET_MS);
	start_at(cq, posted[0]->wr_id, IBV_WC_SUCCESS);
	return cq;
}

CASE("cq_ex/next",
     "ibv_create_cq_ex(3): ibv_next_poll goes through the completions, and then is ENOENT")
{
	struct ibv_send_wr *posted[3];
	struct ibv_cq_ex *cq = three_writes(posted);

	for (int i = 1; i < 3; i++) {
		if (!ibv_next_poll(cq)) {
			SAME(cq->wr_id, posted[i]->wr_id);
			continue;
		}
		ibv_end_poll(cq);
		start_at(cq, posted[i]->wr_id, IBV_WC_SUCCESS);
	}
	SAME(ibv_next_poll(cq), ENOENT);
	ibv_end_poll(cq);
	SAME(ibv_start_poll(cq, &no_options), ENOENT);
}

CASE("cq_ex/end_early",
     "ibv_create_cq_ex(3): ibv_end_poll takes only the completions that were seen")
{
	struct ibv_send_wr *posted[3];
	struct ibv_cq_ex *cq = three_writes(posted);

	for (int i = 1; i < 3; i++) {
		ibv_end_poll(cq);
		start_at(cq, posted[i]->wr_id, IBV_WC_SUCCESS);
	}
	ibv_end_poll(cq);
}

CASE_RC_OR_UD("cq_ex/notifies", "ibv_create_cq_ex(3): an extended CQ can have a channel")
{
	struct ibv_comp_channel *channel = MADE(ibv_create_comp_channel(context()));

	extended_cq(&b.recv_cq, channel);
	pair();
	DONE(ibv_req_notify_cq(b.recv_cq, 0));
	round_trip();
	CHECK(readable_within(channel->fd, patience_ms()));
}
