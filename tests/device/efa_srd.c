// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* efa_srd CASE: SRD through the provider's verbs, with every byte checked. */
#include <endian.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "efa_fixture.h"

enum { PEERS = 3, SLOT = 128 };

/* Every address in an MR at this iova needs 64 bits. */
#define HIGH_IOVA (UINT64_C(0x123) << 32)

static struct end a, b;

static void pair(void)
{
	make(&a);
	make(&b);
}

/* Tells its QP's number, and sends each message back. */
static void echo(int pipe_end)
{
	make(&b);
	for (size_t i = 0; i < DEPTH; i++)
		offer(&b, i * MTU, MTU);
	CHECK(write(pipe_end, &b.qp->qp_num, sizeof(uint32_t)) == sizeof(uint32_t));
	for (int completions = 0; completions < 2 * (DEPTH / PEERS); completions++) {
		struct ibv_wc wc = next_wc(&b);

		CHECK(!wc.status);
		if (wc.opcode == IBV_WC_RECV)
			post_send(&b, wc.src_qp, (size_t)wc.wr_id, wc.byte_len);
	}
	exit(0);
}

/* One QP sends to three processes in turn, and they all send to that QP at once. */
static void peers(void)
{
	const uint32_t count = DEPTH / PEERS * PEERS;
	uint32_t qpns[PEERS];
	uint64_t echoed = 0;
	int ends[2], status;

	CHECK(!pipe(ends));
	for (size_t i = 0; i < PEERS; i++) {
		if (!fork())
			echo(ends[1]);
		CHECK(read(ends[0], &qpns[i], sizeof(*qpns)) == sizeof(*qpns));
	}
	make(&a);
	for (size_t i = 1; i <= count; i++)
		offer(&a, i * MTU, MTU);
	fill(a.memory, MTU, 0);
	for (uint32_t i = 0; i < count; i++)
		post_send(&a, qpns[i % PEERS], 0, MTU - i);
	for (uint32_t completions = 0; completions < 2 * count; completions++) {
		struct ibv_wc wc = next_wc(&a);

		CHECK(!wc.status);
		if (wc.opcode != IBV_WC_RECV)
			continue;
		CHECK(wc.src_qp == qpns[(MTU - wc.byte_len) % PEERS]);
		CHECK(is_filled(a.memory + wc.wr_id, wc.byte_len, 0));
		echoed |= UINT64_C(1) << (MTU - wc.byte_len);
	}
	CHECK(echoed == (UINT64_C(1) << count) - 1);
	for (size_t i = 0; i < PEERS; i++)
		CHECK(wait(&status) > 0 && !status);

	/* The card of a process that has gone answers for its QP. */
	post_send(&a, qpns[0], 0, 1);
	completes(&a, 0, REMOTE_BAD_DEST_QPN);
}

static size_t slot_of(uint32_t serial)
{
	return (size_t)(serial % DEPTH) * SLOT;
}

static uint32_t length_of(uint32_t serial)
{
	return 2 + serial % 5 * 15;
}

/* From one to three SGEs, so that the RQ's end falls at each place within a WQE. */
static void offer_scattered(uint32_t serial)
{
	int count = 1 + (int)(serial % 3);
	struct ibv_sge sges[3];

	for (int i = 0; i < count; i++)
		sges[i] = sge_at(&b, slot_of(serial) + (size_t)i, i + 1 < count ? 1 : SLOT / 2);
	post_recv(&b, serial, sges, count);
}

static void send_list(uint32_t first, uint32_t count)
{
	struct ibv_send_wr wrs[DEPTH], *bad;
	struct ibv_sge sges[DEPTH][2];

	for (uint32_t i = 0, serial = first; i < count; i++, serial++) {
		sges[i][0] = sge_at(&a, slot_of(serial), 1);
		sges[i][1] = sge_at(&a, slot_of(serial) + 1, length_of(serial) - 1);
		wrs[i] = (struct ibv_send_wr){
			.wr_id = serial,
			.next = i + 1 < count ? &wrs[i + 1] : NULL,
			.sg_list = sges[i],
			.num_sge = 2,
			.opcode = IBV_WR_SEND_WITH_IMM,
			.send_flags = length_of(serial) <= INLINE ? IBV_SEND_INLINE : 0,
			.imm_data = htobe32(serial),
			.wr.ud = { a.ah, b.qp->qp_num, QKEY },
		};
	}
	CHECK(!ibv_post_send(a.qp, wrs, &bad));
}

static void send_built(uint32_t first, uint32_t count)
{
	ibv_wr_start(a.wr);
	for (uint32_t serial = first; serial < first + count; serial++) {
		uint8_t *bytes = a.memory + slot_of(serial);

		a.wr->wr_id = serial;
		ibv_wr_send_imm(a.wr, htobe32(serial));
		ibv_wr_set_ud_addr(a.wr, a.ah, b.qp->qp_num, QKEY);
		if (length_of(serial) <= INLINE)
			ibv_wr_set_inline_data(a.wr, bytes, length_of(serial));
		else
			ibv_wr_set_sge(a.wr, a.mr->lkey, (uintptr_t)bytes, length_of(serial));
	}
	CHECK(!ibv_wr_complete(a.wr));
}

/* In two posts, so that only the provider's own barrier stands between a doorbell and the next WQE. */
static void send_batch(uint32_t first, uint32_t count, void (*send)(uint32_t, uint32_t))
{
	for (uint32_t serial = first; serial < first + count; serial++) {
		fill(a.memory + slot_of(serial), SLOT, serial);
		offer_scattered(serial);
	}
	send(first, 1);
	send(first + 1, count - 1);
	for (uint32_t serial = first; serial < first + count; serial++) {
		struct ibv_wc wc;

		completes(&a, serial, OK);
		wc = completes(&b, serial, OK);
		CHECK(wc.wc_flags == IBV_WC_WITH_IMM && wc.imm_data == htobe32(serial));
		CHECK(wc.byte_len == length_of(serial));
		CHECK(is_filled(b.memory + slot_of(serial), wc.byte_len, serial));
	}
}

/* The largest batches fill the SQ, and take several doorbells. */
static void send_batches(uint32_t total)
{
	for (uint32_t sent = 0, round = 0; sent < total; round++) {
		uint32_t count = DEPTH - round / 2 * 7 % (DEPTH - 1);

		send_batch(sent, count, round % 2 ? send_built : send_list);
		sent += count;
	}
}

static void batches(void)
{
	pair();
	send_batches(10 * DEPTH);
}

/* A doorbell has 16 bits. */
static void wrap(void)
{
	pair();
	send_batches(UINT16_MAX + 2 * DEPTH);
}

/* From release 59 the provider takes no lock in a thread domain, and has other barriers there. */
static void thread_domain(void)
{
	struct ibv_parent_domain_init_attr parent = {
		ibv_alloc_pd(context()), ibv_alloc_td(context(), &(struct ibv_td_init_attr){ 0 })
	};
	struct ibv_cq_init_attr_ex cq = { DEPTH, .comp_mask = IBV_CQ_INIT_ATTR_MASK_PD };

	CHECK(parent.pd && parent.td);
	CHECK(a.pd = cq.parent_domain = ibv_alloc_parent_domain(context(), &parent));
	CHECK(a.cq = ibv_cq_ex_to_cq(ibv_create_cq_ex(context(), &cq)));
	batches();
}

/* The provider keeps its phase through a reset, and so must the card. */
static void reset(void)
{
	pair();
	for (int lap = 0; lap < 3; lap++) {
		send_batch(0, DEPTH, send_list);
		round_trip(&a, &b);
		move(&a, IBV_QPS_RESET, 0);
		move(&b, IBV_QPS_RESET, 0);
		start(&a);
		start(&b);
	}
}

/* A new CQ takes the memory of an old one of its size, and must hold none of its CQEs. */
static void reuse(void)
{
	make(&a);
	for (int turn = 0; turn < 2; turn++) {
		CHECK(b.cq = ibv_create_cq(context(), 16 * DEPTH, NULL, NULL, 0));
		make(&b);
		CHECK(!ibv_poll_cq(b.cq, 1, &(struct ibv_wc){ 0 }));
		round_trip(&a, &b);
		round_trip(&b, &a);
		CHECK(!ibv_destroy_qp(b.qp) && !ibv_destroy_cq(b.cq));
	}
}

static void rnr(void)
{
	struct end patient = { 0 };

	a.gives_up_on_rnr = true;
	pair();
	post_send(&a, b.qp->qp_num, 1, 8);
	CHECK(completes(&a, 1, REMOTE_RNR).status == IBV_WC_RNR_RETRY_EXC_ERR);
	round_trip(&a, &b);

	/* The second RNR NAK shows that the patient QP's send has had its first. */
	make(&patient);
	fill(patient.memory, 8, 7);
	post_send(&patient, b.qp->qp_num, 0, 8);
	post_send(&a, b.qp->qp_num, 1, 8);
	completes(&a, 1, REMOTE_RNR);
	offer(&b, 0, 8);
	completes(&patient, 0, OK);
	CHECK(completes(&b, 0, OK).src_qp == patient.qp->qp_num && is_filled(b.memory, 8, 7));
}

/* The WR fails alone: the sends before and after it arrive, once each. */
static void fails_between_sends(struct ibv_send_wr wr, struct ibv_sge sge, uint32_t vendor_err)
{
	struct ibv_send_wr *bad;

	wr.wr_id = 2;
	wr.sg_list = &sge;
	offer(&b, SLOT, SLOT);
	offer(&b, 2 * SLOT, SLOT);
	post_send(&a, b.qp->qp_num, 1, 1);
	CHECK(!ibv_post_send(a.qp, &wr, &bad));
	post_send(&a, b.qp->qp_num, 3, 3);
	completes(&a, 1, OK);
	completes(&a, 2, vendor_err);
	completes(&a, 3, OK);
	CHECK(completes(&b, SLOT, OK).byte_len == 1 && completes(&b, 2 * SLOT, OK).byte_len == 3);
	round_trip(&a, &b);
}

static struct ibv_send_wr send_to(struct ibv_ah *ah, uint32_t qpn, uint32_t qkey)
{
	return (struct ibv_send_wr){ .num_sge = 1,
				     .opcode = IBV_WR_SEND,
				     .wr.ud = { ah, qpn, qkey } };
}

static void bad_sends(void)
{
	struct end stopped = { 0 };
	struct ibv_sge sge, unkeyed;
	uint32_t qpn;

	pair();
	make(&stopped);
	move(&stopped, IBV_QPS_ERR, 0);
	qpn = b.qp->qp_num;
	sge = unkeyed = sge_at(&a, 0, 8);
	unkeyed.lkey = b.mr->lkey;
	fails_between_sends(send_to(a.ah, qpn + 1, QKEY), sge, REMOTE_BAD_DEST_QPN);
	fails_between_sends(send_to(a.ah, 0x7fff, QKEY), sge, REMOTE_BAD_DEST_QPN);
	fails_between_sends(send_to(a.ah, stopped.qp->qp_num, QKEY), sge, REMOTE_BAD_DEST_QPN);
	fails_between_sends(send_to(a.ah, qpn, QKEY + 1), sge, REMOTE_BAD_DEST_QPN);
	fails_between_sends(send_to(new_ah(a.pd, (union ibv_gid){ { 0xfe, 0x80 } }), qpn, QKEY),
			    sge, UNRESPONSIVE_REMOTE);
	fails_between_sends(send_to(b.ah, qpn, QKEY), sge, INVALID_AH);
	fails_between_sends(send_to(a.ah, qpn, QKEY), unkeyed, INVALID_LKEY);
	fails_between_sends(send_to(a.ah, qpn, QKEY), sge_at(&a, 0, MTU + 1), BAD_LENGTH);

	offer(&b, 0, 7);
	post_send(&a, qpn, 0, 8);
	completes(&a, 0, REMOTE_BAD_LENGTH);
	completes(&b, 0, BAD_LENGTH);
	round_trip(&a, &b);
}

static int next_source_gid(struct ibv_cq_ex *cq, union ibv_gid *gid)
{
	int result;

	offer(&b, 0, 8);
	post_send(&a, b.qp->qp_num, 0, 8);
	completes(&a, 0, OK);
	while ((result = ibv_start_poll(cq, &(struct ibv_poll_cq_attr){ 0 })))
		CHECK(result == ENOENT);
	result = efadv_wc_read_sgid(efadv_cq_from_ibv_cq_ex(cq), gid);
	ibv_end_poll(cq);
	return result;
}

/* A receive names its sender by the AH that the PD has for that GID; or, with no such AH, by the GID. */
static void sources(void)
{
	struct efadv_cq_init_attr with_gid = { .wc_flags = EFADV_WC_EX_WITH_SGID };
	struct ibv_cq_ex *cq =
		efadv_create_cq(context(), &(struct ibv_cq_init_attr_ex){ .cqe = DEPTH }, &with_gid,
				sizeof(with_gid));
	union ibv_gid gid, own = own_gid();
	struct ibv_ah *second;

	CHECK(b.cq = ibv_cq_ex_to_cq(cq));
	pair();
	second = new_ah(b.pd, own);
	CHECK(ah_number(second) == ah_number(b.ah) && ah_number(a.ah) != ah_number(b.ah));
	CHECK(!ibv_destroy_ah(b.ah) && round_trip(&a, &b).slid == ah_number(second));
	CHECK(next_source_gid(cq, &gid) == -ENOENT);
	CHECK(!ibv_destroy_ah(second) && round_trip(&a, &b).slid == UINT16_MAX);
	CHECK(!next_source_gid(cq, &gid) && !memcmp(&gid, &own, sizeof(gid)));
}

/* Between all of a's memory and all of b's. */
static struct ibv_wc rdma(enum ibv_wr_opcode opcode, uint32_t rkey, uint64_t at,
			  uint32_t vendor_err)
{
	struct ibv_mr *local = ibv_reg_mr_iova(a.pd, a.memory, SIZE, 2 * HIGH_IOVA, ACCESS);

	CHECK(local);
	ibv_wr_start(a.wr);
	a.wr->wr_id = opcode;
	if (opcode == IBV_WR_RDMA_READ)
		ibv_wr_rdma_read(a.wr, rkey, at);
	else if (opcode == IBV_WR_RDMA_WRITE)
		ibv_wr_rdma_write(a.wr, rkey, at);
	else
		ibv_wr_rdma_write_imm(a.wr, rkey, at, htobe32(QKEY));
	ibv_wr_set_ud_addr(a.wr, a.ah, b.qp->qp_num, QKEY);
	ibv_wr_set_sge(a.wr, local->lkey, 2 * HIGH_IOVA, SIZE);
	CHECK(!ibv_wr_complete(a.wr));
	return completes(&a, opcode, vendor_err);
}

/* Returns the rkey. The target's memory changes only with the last try. */
static uint32_t rdma_works_at_last(enum ibv_wr_opcode opcode, const struct end *source,
				   const struct end *target)
{
	struct ibv_mr *mr = ibv_reg_mr_iova(b.pd, b.memory, SIZE, HIGH_IOVA, ACCESS);
	struct ibv_mr *local =
		ibv_reg_mr_iova(b.pd, b.memory, SIZE, HIGH_IOVA, IBV_ACCESS_LOCAL_WRITE);

	CHECK(mr && local);
	fill(source->memory, SIZE, 1);
	fill(target->memory, SIZE, 2);
	rdma(opcode, mr->rkey, HIGH_IOVA + 1, REMOTE_BAD_ADDRESS);
	rdma(opcode, mr->rkey, 0, REMOTE_BAD_ADDRESS);
	rdma(opcode, local->rkey, HIGH_IOVA, REMOTE_BAD_ADDRESS);
	CHECK(!ibv_destroy_ah(b.ah));
	rdma(opcode, mr->rkey, HIGH_IOVA, REMOTE_UNKNOWN_PEER);
	CHECK(is_filled(target->memory, SIZE, 2));
	b.ah = new_ah(b.pd, own_gid());
	rdma(opcode, mr->rkey, HIGH_IOVA, OK);
	CHECK(is_filled(target->memory, SIZE, 1));
	return mr->rkey;
}

static void reads(void)
{
	pair();
	rdma_works_at_last(IBV_WR_RDMA_READ, &b, &a);
	round_trip(&a, &b);
}

/* The provider has writes from release 46. */
static void writes(void)
{
	struct ibv_wc wc;
	uint32_t rkey;

	a.more_ops = IBV_QP_EX_WITH_RDMA_WRITE | IBV_QP_EX_WITH_RDMA_WRITE_WITH_IMM;
	pair();
	rkey = rdma_works_at_last(IBV_WR_RDMA_WRITE, &a, &b);
	fill(a.memory, SIZE, 3);
	offer(&b, 5, 0);
	CHECK(rdma(IBV_WR_RDMA_WRITE_WITH_IMM, rkey, HIGH_IOVA, OK).opcode == IBV_WC_RDMA_WRITE);
	wc = completes(&b, 5, OK);
	CHECK(wc.opcode == IBV_WC_RECV_RDMA_WITH_IMM && wc.imm_data == htobe32(QKEY));
	CHECK(wc.byte_len == SIZE && wc.slid == ah_number(b.ah) && is_filled(b.memory, SIZE, 3));
}

/* On a 32-bit CPU the provider cuts the receive's address short. */
static void high_receive(void)
{
	struct ibv_mr *mr;

	pair();
	CHECK(mr = ibv_reg_mr_iova(b.pd, b.memory, SIZE, HIGH_IOVA, ACCESS));
	fill(a.memory, MTU, 1);
	post_recv(&b, 0, &(struct ibv_sge){ HIGH_IOVA, MTU, mr->lkey }, 1);
	post_send(&a, b.qp->qp_num, 0, MTU);
	completes(&b, 0, OK);
	CHECK(is_filled(b.memory, MTU, 1));
}

static bool is_readable(int fd)
{
	return poll(&(struct pollfd){ fd, POLLIN, 0 }, 1, 0) == 1;
}

static void take_event(struct ibv_comp_channel *channel)
{
	struct ibv_cq *cq;
	void *cookie;

	CHECK(!ibv_get_cq_event(channel, &cq, &cookie) && cq == b.cq);
	CHECK(!is_readable(channel->fd));
}

static void send_unpolled(void)
{
	offer(&b, 0, 8);
	post_send(&a, b.qp->qp_num, 0, 8);
	completes(&a, 0, OK);
}

static void events(void)
{
	struct ibv_comp_channel *channel = ibv_create_comp_channel(context());
	struct ibv_async_event event;

	CHECK(channel && (b.cq = ibv_create_cq(context(), 4, NULL, channel, 0)));
	pair();
	for (int i = 0; i < 10; i++) {
		round_trip(&a, &b);
		CHECK(!ibv_req_notify_cq(b.cq, 0) && !is_readable(channel->fd));
		round_trip(&a, &b);
		take_event(channel);
	}

	/* An arming raises the event for a CQE that has yet to be polled. */
	send_unpolled();
	CHECK(!is_readable(channel->fd) && !ibv_req_notify_cq(b.cq, 0));
	take_event(channel);

	for (int held = 1; held < b.cq->cqe; held++)
		send_unpolled();
	CHECK(!is_readable(context()->async_fd));
	send_unpolled();
	CHECK(!ibv_get_async_event(context(), &event) && event.event_type == IBV_EVENT_CQ_ERR);
}

/* The provider finds a CQE's QP by the low bits of its number. */
static void most_qps(void)
{
	struct ibv_qp_init_attr init = { .cap = { 1, 1, 1, 1, 0 }, .qp_type = IBV_QPT_DRIVER };
	struct ibv_device_attr attr;

	CHECK(!ibv_query_device(context(), &attr));
	make(&a);
	for (int made = 1; made < attr.max_qp; made++) {
		b = (struct end){ .pd = b.pd, .cq = b.cq };
		make(&b);
		round_trip(&a, &b);
		CHECK(b.qp->qp_num <= UINT16_MAX && !ibv_dereg_mr(b.mr));
		free(b.memory);
	}
	init.send_cq = init.recv_cq = a.cq;
	CHECK(!efadv_create_driver_qp(a.pd, &init, EFADV_QP_DRIVER_TYPE_SRD) && errno == ENOMEM);
}

int main(int argc, char **argv)
{
#define ROW(name)                                                                                  \
	{                                                                                          \
#name, name                                                                        \
	}
	static const struct {
		const char *name;
		void (*body)(void);
	} cases[] = { ROW(peers),  ROW(batches), ROW(wrap),	 ROW(thread_domain), ROW(reset),
		      ROW(reuse),  ROW(rnr),	 ROW(bad_sends), ROW(sources),	     ROW(reads),
		      ROW(writes), ROW(events),	 ROW(most_qps),	 ROW(high_receive) };

	/* That case overruns a CQ on purpose. */
	if (argc > 1 && !strcmp(argv[1], "events"))
		setenv("VERBSHIM_INTENDED", "cq-overrun", 1);
	for (size_t i = 0; argc == 2 && i < sizeof(cases) / sizeof(*cases); i++) {
		if (!strcmp(argv[1], cases[i].name)) {
			cases[i].body();
			return 0;
		}
	}
	fputs("usage: efa_srd CASE\n", stderr);
	return 2;
}
