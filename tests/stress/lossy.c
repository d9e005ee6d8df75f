// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * lossy SEED COUNT: two processes each post COUNT random WRs to the other, over one RC connection. Whatever the
 * network does, each WR must take effect exactly once and in order, with the right bytes.
 */
#include <arpa/inet.h>
#include <rdma/rdma_cma.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "chance.h"
#include "check.h"

enum { MAX_COUNT = 4000, DEPTH = 16, RD_ATOMIC = 4, LONGEST_ORDER = 17, POISON = 0xa5 };

/* The ACK timeout is 1 ms, and the RNR timer 0.01 ms. */
enum { TIMEOUT = 8, RNR_TIMER = 1 };

/* A step's bytes are at one offset in its requester's outbox and in its responder's inbox. */
struct step {
	enum ibv_wr_opcode opcode;
	uint32_t length;
	size_t offset;
	uint64_t before, operand; /* of an atomic */
};

struct plan {
	struct step steps[MAX_COUNT];
	size_t size;
	uint64_t counter; /* at the end */
};

struct invitation {
	uint64_t inbox;
	uint32_t rkey;
};

static struct plan plans[2], *ours, *theirs;
static uint32_t count, most_inline;
static struct invitation peer;
static struct rdma_cm_id *id;
static struct ibv_mr *mr;
static struct ibv_cq *cq;
static uint8_t *inbox, *outbox; /* an inbox starts with the atomics' counter */
static bool is_iwarp;
static int line; /* to the other process */

static void meet(void *ours_then_theirs, size_t size)
{
	CHECK(write(line, ours_then_theirs, size) == (ssize_t)size);
	CHECK(read(line, ours_then_theirs, size) == (ssize_t)size);
}

static uint8_t byte_at(size_t offset)
{
	return (uint8_t)((uint32_t)offset * 2654435761U >> 24);
}

static void fill(uint8_t *box, const struct step *step)
{
	for (size_t at = step->offset; at < step->offset + step->length; at++)
		box[at] = byte_at(at);
}

static void check_filled(const uint8_t *box, const struct step *step)
{
	for (size_t at = step->offset; at < step->offset + step->length; at++)
		CHECK(box[at] == byte_at(at));
}

static bool is_atomic(const struct step *step)
{
	return step->opcode == IBV_WR_ATOMIC_FETCH_AND_ADD ||
	       step->opcode == IBV_WR_ATOMIC_CMP_AND_SWP;
}

static bool takes_receive(const struct step *step)
{
	return step->opcode == IBV_WR_SEND || step->opcode == IBV_WR_RDMA_WRITE_WITH_IMM;
}

/* The last step is a send, which tells the responder that all is done. */
static void make_plan(struct plan *plan, uint32_t kinds)
{
	static const enum ibv_wr_opcode opcodes[] = { IBV_WR_SEND,
						      IBV_WR_RDMA_WRITE,
						      IBV_WR_RDMA_READ,
						      IBV_WR_RDMA_WRITE_WITH_IMM,
						      IBV_WR_ATOMIC_CMP_AND_SWP,
						      IBV_WR_ATOMIC_FETCH_AND_ADD };

	plan->size = sizeof(uint64_t);
	for (struct step *step = plan->steps; step < plan->steps + count; step++) {
		step->opcode = opcodes[step + 1 == plan->steps + count ? 0 : below(kinds)];
		step->length = is_atomic(step) ? sizeof(uint64_t) : 1 + up_to_order(LONGEST_ORDER);
		step->offset = plan->size;
		plan->size += (step->length + 7) & ~7U;
		if (!is_atomic(step))
			continue;
		step->before = plan->counter;
		step->operand = draw(&chance);
		plan->counter = step->operand +
				(step->opcode == IBV_WR_ATOMIC_FETCH_AND_ADD ? step->before : 0);
	}
}

static void post_step(uint32_t index)
{
	const struct step *step = &ours->steps[index];
	struct ibv_sge sge = { (uintptr_t)outbox + step->offset, step->length, mr->lkey };
	struct ibv_send_wr *bad,
		wr = { index, NULL, &sge, 1, step->opcode, IBV_SEND_SIGNALED, .imm_data = index };

	if (is_atomic(step)) {
		wr.wr.atomic.remote_addr = peer.inbox;
		wr.wr.atomic.rkey = peer.rkey;
		wr.wr.atomic.compare_add =
			step->opcode == IBV_WR_ATOMIC_FETCH_AND_ADD ? step->operand : step->before;
		wr.wr.atomic.swap = step->operand;
	} else {
		wr.wr.rdma.remote_addr = peer.inbox + step->offset;
		wr.wr.rdma.rkey = peer.rkey;
		if (step->opcode != IBV_WR_RDMA_READ && step->length <= most_inline)
			wr.send_flags |= IBV_SEND_INLINE;
	}
	CHECK(!ibv_post_send(id->qp, &wr, &bad));
}

static void check_completion(const struct step *step)
{
	if (is_atomic(step))
		CHECK(!memcmp(outbox + step->offset, &step->before, sizeof(step->before)));
	else
		check_filled(outbox, step);
}

/* Returns the index of the peer's first step from there on that needs a receive; or count. */
static uint32_t next_receive(uint32_t index)
{
	while (index < count && !takes_receive(&theirs->steps[index]))
		index++;
	return index;
}

/* The one past the last step is for a duplicate that is wrongly delivered. */
static void post_receive(uint32_t index)
{
	const struct step *step = &theirs->steps[index < count ? index : count - 1];
	struct ibv_sge sge = { (uintptr_t)inbox + step->offset, step->length, mr->lkey };
	struct ibv_recv_wr *bad;

	CHECK(!ibv_post_recv(id->qp, &(struct ibv_recv_wr){ MAX_COUNT + index, NULL, &sge, 1 },
			     &bad));
}

static bool lands_in_inbox(const struct step *step)
{
	return takes_receive(step) || step->opcode == IBV_WR_RDMA_WRITE;
}

/* Every write before the message has landed too. Each is then spoilt, so that a second landing shows. */
static void check_arrival(uint32_t first, uint32_t index, const struct ibv_wc *wc)
{
	CHECK(index == next_receive(first) && index < count &&
	      wc->byte_len == theirs->steps[index].length);
	CHECK(theirs->steps[index].opcode == IBV_WR_SEND || wc->imm_data == index);
	for (const struct step *step = &theirs->steps[first]; step <= &theirs->steps[index];
	     step++) {
		if (!lands_in_inbox(step))
			continue;
		check_filled(inbox, step);
		memset(inbox + step->offset, POISON, step->length);
	}
}

/* There is one receive at a time, so that RNR NAKs mix with the losses; but iWARP has no RNR NAK. */
static void exchange(void)
{
	uint32_t posted = 0, completed = 0, arrived = 0;
	struct ibv_wc wc;

	while (completed < count || arrived < count) {
		for (uint32_t burst = below(DEPTH);
		     burst && posted < count && posted - completed < DEPTH; burst--)
			post_step(posted++);
		if (!ibv_poll_cq(cq, 1, &wc))
			continue;
		if (wc.status)
			fprintf(stderr, "WR %u: %s\n", (uint32_t)wc.wr_id,
				ibv_wc_status_str(wc.status));
		CHECK(!wc.status);
		if (wc.wr_id < MAX_COUNT) {
			CHECK(wc.wr_id == completed);
			check_completion(&ours->steps[completed++]);
			continue;
		}
		check_arrival(arrived, (uint32_t)wc.wr_id - MAX_COUNT, &wc);
		arrived = (uint32_t)wc.wr_id - MAX_COUNT + 1;
		if (!is_iwarp)
			post_receive(next_receive(arrived));
	}
}

static void check_at_rest(void)
{
	CHECK(!ibv_poll_cq(cq, 1, &(struct ibv_wc){ 0 }));
	CHECK(!memcmp(inbox, &theirs->counter, sizeof(theirs->counter)));
	for (const struct step *step = theirs->steps; step < theirs->steps + count; step++)
		for (size_t i = 0; lands_in_inbox(step) && i < step->length; i++)
			CHECK(inbox[step->offset + i] == POISON);
}

static void make_memory(struct ibv_pd *pd, bool has_atomics)
{
	unsigned int access =
		IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ;

	CHECK(inbox = calloc(1, theirs->size + ours->size));
	outbox = inbox + theirs->size;
	CHECK(mr = ibv_reg_mr(pd, inbox, theirs->size + ours->size,
			      access | (has_atomics ? IBV_ACCESS_REMOTE_ATOMIC : 0)));
	for (uint32_t i = 0; i < count; i++) {
		if (lands_in_inbox(&ours->steps[i]))
			fill(outbox, &ours->steps[i]);
		if (theirs->steps[i].opcode == IBV_WR_RDMA_READ)
			fill(inbox, &theirs->steps[i]);
	}
}

/* Inline data may be longer than the MTU. It stays within what was asked, as mlx4's provider grants too much. */
static void make_qp(void)
{
	struct ibv_qp_init_attr init = { .cap = { DEPTH, is_iwarp ? count : 1, 1, 1, 0 },
					 .qp_type = IBV_QPT_RC };

	CHECK(init.send_cq = init.recv_cq = cq =
		      ibv_create_cq(id->verbs, (int)(DEPTH + count), NULL, NULL, 0));
	for (most_inline = 512;; most_inline /= 2) {
		init.cap.max_inline_data = most_inline;
		if (!rdma_create_qp(id, mr->pd, &init))
			break;
		CHECK(most_inline);
	}
	if (most_inline > init.cap.max_inline_data)
		most_inline = init.cap.max_inline_data;
	for (uint32_t i = next_receive(0); i < count; i = is_iwarp ? next_receive(i + 1) : count)
		post_receive(i);
}

/* How many of make_plan()'s opcodes work. Before release 47, bnxt_re's provider loses a fetch-and-add's addend. */
static uint32_t count_kinds(const struct ibv_device_attr *device)
{
	if (is_iwarp)
		return 3;
	if (!device->atomic_cap)
		return 4;
	return strstr(ibv_get_device_name(id->verbs->device), "bnxt_re") ? 5 : 6;
}

static void prepare(void)
{
	struct ibv_pd *pd = ibv_alloc_pd(id->verbs);
	struct ibv_device_attr device;

	CHECK(pd && !ibv_query_device(id->verbs, &device));
	is_iwarp = id->verbs->device->transport_type == IBV_TRANSPORT_IWARP;
	make_plan(&plans[0], count_kinds(&device));
	make_plan(&plans[1], count_kinds(&device));
	make_memory(pd, device.atomic_cap);
	make_qp();
	CHECK(!rdma_set_option(id, RDMA_OPTION_ID, RDMA_OPTION_ID_ACK_TIMEOUT,
			       &(uint8_t){ TIMEOUT }, 1));
}

static void connect_ends(bool listens)
{
	struct sockaddr_in address = { AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
	struct rdma_conn_param param = { .responder_resources = RD_ATOMIC,
					 .initiator_depth = RD_ATOMIC,
					 .retry_count = 7,
					 .rnr_retry_count = 7 };

	CHECK(!rdma_create_id(NULL, &id, NULL, RDMA_PS_TCP));
	if (listens) {
		CHECK(!rdma_bind_addr(id, (struct sockaddr *)&address) && !rdma_listen(id, 1));
		address.sin_port = rdma_get_src_port(id);
	}
	meet(&address.sin_port, sizeof(address.sin_port));
	if (listens)
		CHECK(!rdma_get_request(id, &id));
	else
		CHECK(!rdma_resolve_addr(id, NULL, (struct sockaddr *)&address, 1000) &&
		      !rdma_resolve_route(id, 1000));
	prepare();
	CHECK(!(listens ? rdma_accept : rdma_connect)(id, &param));
	CHECK(!ibv_modify_qp(id->qp, &(struct ibv_qp_attr){ .min_rnr_timer = RNR_TIMER },
			     IBV_QP_MIN_RNR_TIMER));
	peer.inbox = (uintptr_t)inbox;
	peer.rkey = mr->rkey;
	meet(&peer, sizeof(peer));
}

int main(int argc, char **argv)
{
	int ends[2], status;
	bool is_child;

	CHECK(argc == 3 && !socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends));
	chance = strtoull(argv[1], NULL, 10);
	count = (uint32_t)strtoul(argv[2], NULL, 10);
	CHECK(count && count <= MAX_COUNT);
	is_child = !fork();
	line = ends[is_child];
	close(ends[!is_child]);
	ours = &plans[is_child];
	theirs = &plans[!is_child];
	connect_ends(is_child);
	exchange();
	meet(&(uint8_t){ 0 }, 1);
	check_at_rest();
	meet(&(uint8_t){ 0 }, 1);
	CHECK(is_child || (wait(&status) > 0 && !status));
	return 0;
}
