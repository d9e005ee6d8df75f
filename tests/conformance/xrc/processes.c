// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What XRC is for: several processes share a domain and its target QPs. */
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "xrc/xrc.h"

enum { ROUNDS = QUEUE_DEPTH / 2, ADDEND = 5 };

/* What the child has made, or the number of the QP that it is to open. */
struct offer {
	uint64_t address;
	uint32_t rkey, srq_num, qp_num;
};

static int to_other;
static pid_t child;
static struct ibv_xrcd *own_xrcd;

static void tell(struct offer offer)
{
	CHECK(write(to_other, &offer, sizeof(offer)) == sizeof(offer));
}

static struct offer hear(void)
{
	struct offer offer;

	CHECK(readable_within(to_other, patience_ms()));
	if (read(to_other, &offer, sizeof(offer)) != sizeof(offer))
		FAIL("the other process has failed");
	return offer;
}

/*
 * Forks before the device is open. The child creates the file's domain, runs that function, says that it is
 * done, and sleeps. Returns the parent's handle of the domain.
 */
static struct ibv_xrcd *start_child(int fd, void (*run)(struct ibv_xrcd *xrcd))
{
	int ends[2];

	DONE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends));
	child = fork();
	CHECK(child >= 0);
	to_other = ends[!child];
	close(ends[!!child]);
	if (!child) {
		struct ibv_xrcd *xrcd = MADE(try_xrcd(fd, O_CREAT | O_EXCL));

		tell((struct offer){ 0 });
		run(xrcd);
		memory_verify();
		tell((struct offer){ 0 });
		for (;;)
			pause();
	}
	hear();
	return MADE(try_xrcd(fd, 0));
}

static void kill_child(void)
{
	DONE(kill(child, SIGKILL));
	CHECK(waitpid(child, NULL, 0) == child);
}

static void do_nothing(__attribute__((unused)) struct ibv_xrcd *xrcd)
{
}

CASE("xrc/process/domain",
     "ibv_open_xrcd(3): a domain lasts while any process has it, and not past that one's death")
{
	int fd = xrc_file();

	DONE(ibv_close_xrcd(start_child(fd, do_nothing)));
	CHECK(!try_xrcd(fd, O_CREAT | O_EXCL));
	kill_child();
	MADE(try_xrcd(fd, O_CREAT | O_EXCL));
}

static struct offer own_offer(void)
{
	return (struct offer){ (uintptr_t)b.memory + REMOTE, b.mr->rkey, srq_num_of(&b), 0 };
}

static void offer_srq(struct ibv_xrcd *xrcd)
{
	make_xrc_srq(&b, xrcd);
	tell(own_offer());
}

/* Each message is its own number. The child never opens the target. */
static void take_odd_messages(struct ibv_xrcd *xrcd)
{
	struct ibv_recv_wr *intos[ROUNDS];
	uint32_t qp_num;

	offer_srq(xrcd);
	qp_num = hear().qp_num;
	for (size_t i = 0; i < ROUNDS; i++)
		intos[i] = offer(&b, inbox(&b, i, 1));
	for (size_t i = 0; i < ROUNDS; i++) {
		struct ibv_wc wc = next_completion(b.recv_cq);

		CHECK(!wc.status && wc.wr_id == intos[i]->wr_id && wc.byte_len == 1);
		SAME(wc.qp_num, qp_num);
		memory_expect(b.memory + i, &(uint8_t){ (uint8_t)(2 * i + 1) }, 1);
	}
}

/* The parent has the initiator, the target and an SRQ. Returns what the child offers. */
static struct offer join_beside_child(void (*run)(struct ibv_xrcd *xrcd))
{
	own_xrcd = start_child(xrc_file(), run);
	make_xrc_srq(&b, own_xrcd);
	b.qp = new_target(own_xrcd);
	xrc_join();
	return hear();
}

CASE("xrc/process/send", "IBA A14: one target delivers to the SRQs of several processes")
{
	struct offer theirs = join_beside_child(take_odd_messages);
	struct ibv_send_wr *wrs[2 * ROUNDS];
	struct ibv_recv_wr *intos[ROUNDS];

	tell((struct offer){ .qp_num = b.qp->qp_num });
	for (size_t i = 0; i < ROUNDS; i++)
		intos[i] = offer(&b, inbox(&b, i, 1));
	for (size_t i = 0; i < COUNT(wrs); i++) {
		memory_store(a.memory + i, &(uint8_t){ (uint8_t)i }, 1);
		wrs[i] = request(IBV_WR_SEND, 1);
		*wrs[i]->sg_list = piece(&a, i, 1);
		post(i % 2 ? for_srq(theirs.srq_num, wrs[i]) : for_end(&b, wrs[i]));
	}
	for (size_t i = 0; i < COUNT(wrs); i++)
		completes(wrs[i], IBV_WC_SUCCESS);
	for (size_t i = 0; i < ROUNDS; i++)
		arrives(wrs[2 * i], intos[i]);
	hear();
}

static struct ibv_send_wr *to_owner(struct offer theirs, enum ibv_wr_opcode opcode, size_t local)
{
	struct ibv_send_wr *wr = for_srq(theirs.srq_num, request(opcode, sizeof(uint64_t)));

	*wr->sg_list = piece(&a, local, sizeof(uint64_t));
	if (opcode == IBV_WR_ATOMIC_FETCH_AND_ADD) {
		wr->wr.atomic.remote_addr = theirs.address;
		wr->wr.atomic.rkey = theirs.rkey;
		wr->wr.atomic.compare_add = ADDEND;
	} else {
		wr->wr.rdma.remote_addr = theirs.address;
		wr->wr.rdma.rkey = theirs.rkey;
	}
	return wr;
}

CASE("xrc/process/one_sided",
     "IBA A14: a write, an atomic and a read reach the memory of the SRQ's process, which sleeps")
{
	struct offer theirs = join_beside_child(offer_srq);

	need_atomics();
	hear();
	memory_store(a.memory, &(uint64_t){ 37 }, 8);
	completes(post(to_owner(theirs, IBV_WR_RDMA_WRITE, 0)), IBV_WC_SUCCESS);
	completes(post(to_owner(theirs, IBV_WR_ATOMIC_FETCH_AND_ADD, 8)), IBV_WC_SUCCESS);
	completes(post(to_owner(theirs, IBV_WR_RDMA_READ, 16)), IBV_WC_SUCCESS);
	memory_expect(a.memory + 8, (const uint64_t[]){ 37, 37 + ADDEND }, 16);
}

/* In a's memory: what is written, the atomics' results, and what is read back. */
enum { LONGEST = 40000, TURNS = 40, FOUND = LONGEST + 8 * TURNS, READ_BACK = FOUND + 16 };

/* Each SRQ's memory has a counter, and then room for a write. */
static void take_turn(const struct offer offers[2], uint64_t counters[2], size_t turn)
{
	struct offer room = offers[turn % 2];
	uint32_t length = 1 + random_number() % LONGEST;
	struct ibv_send_wr *wrs[4];

	room.address += sizeof(*counters);
	wrs[0] = to_owner(room, IBV_WR_RDMA_WRITE, 8 * turn);
	wrs[1] = to_owner(offers[1], IBV_WR_ATOMIC_FETCH_AND_ADD, FOUND + 8);
	wrs[2] = to_owner(offers[0], IBV_WR_ATOMIC_FETCH_AND_ADD, FOUND);
	wrs[3] = to_owner(room, IBV_WR_RDMA_READ, READ_BACK);
	wrs[0]->sg_list->length = wrs[3]->sg_list->length = length;
	for (size_t i = 0; i < COUNT(wrs); i++)
		post(wrs[i]);
	for (size_t i = 0; i < COUNT(wrs); i++)
		completes(wrs[i], IBV_WC_SUCCESS);
	memory_expect(a.memory + FOUND, counters, 2 * sizeof(*counters));
	memory_expect(a.memory + READ_BACK, memory_expected(a.memory + 8 * turn), length);
	if (turn % 2 == 0)
		memory_expect(b.memory + REMOTE + 8, memory_expected(a.memory + 8 * turn), length);
	counters[0] += ADDEND;
	counters[1] += ADDEND;
	memory_expect(b.memory + REMOTE, counters, sizeof(*counters));
	memory_verify();
}

CASE("xrc/process/in_turn",
     "IBA A14: requests that go to two processes in turn are each executed once, and in order")
{
	uint64_t counters[2] = { 0, 37 };
	struct offer offers[2];

	a.size = b.size = READ_BACK + LONGEST;
	a.link.timeout = 12;
	offers[1] = join_beside_child(offer_srq);
	offers[0] = own_offer();
	need_atomics();
	hear();
	memory_store(b.memory + REMOTE, &counters[0], sizeof(*counters));
	memory_store(a.memory, &counters[1], sizeof(*counters));
	completes(post(to_owner(offers[1], IBV_WR_RDMA_WRITE, 0)), IBV_WC_SUCCESS);
	for (size_t turn = 0; turn < TURNS; turn++)
		take_turn(offers, counters, turn);
}

enum { IOVA = 16 * PAGE + REMOTE };

static struct offer offer_at_iova(void)
{
	struct ibv_mr *mr = MADE(ibv_reg_mr_iova2(domain(), b.memory + REMOTE, 100, IOVA,
						  IBV_ACCESS_LOCAL_WRITE | REMOTE_ACCESS));

	return (struct offer){ IOVA, mr->rkey, srq_num_of(&b), 0 };
}

/* The child makes as many regions as its parent, so a device that numbers keys by process gives both one rkey. */
static void offer_srq_at_iova(struct ibv_xrcd *xrcd)
{
	prepare(&a);
	make_xrc_srq(&b, xrcd);
	tell(offer_at_iova());
}

CASE("xrc/process/same_address",
     "IBA A14: a write to one process needs no fence after a read of that address in another")
{
	struct offer theirs = join_beside_child(offer_srq_at_iova);
	struct ibv_send_wr *read = to_owner(offer_at_iova(), IBV_WR_RDMA_READ, 0);
	struct ibv_send_wr *write = to_owner(theirs, IBV_WR_RDMA_WRITE, 8);

	hear();
	read->next = write;
	post(read);
	completes(read, IBV_WC_SUCCESS);
	completes(write, IBV_WC_SUCCESS);
	memory_expect(a.memory, memory_expected(b.memory + REMOTE), 8);
}

CASE("xrc/process/srq_killed", "IBA A14: the SRQ of a process that has died is no SRQ")
{
	struct offer theirs = join_beside_child(offer_srq);

	hear();
	completes(post(to_owner(theirs, IBV_WR_RDMA_WRITE, 0)), IBV_WC_SUCCESS);
	kill_child();
	target_refuses(to_owner(theirs, IBV_WR_RDMA_WRITE, 0));
}

static void create_target(struct ibv_xrcd *xrcd)
{
	tell((struct offer){ .qp_num = new_target(xrcd)->qp_num });
}

CASE("xrc/process/creator_killed", "ibv_open_qp(3): a target outlives the process that created it")
{
	struct ibv_xrcd *xrcd = start_child(xrc_file(), create_target);

	make_xrc_srq(&b, xrcd);
	b.qp = MADE(try_open_target(xrcd, hear().qp_num));
	xrc_join();
	xrc_send_works(&b);
	kill_child();
	xrc_send_works(&b);
}

static void open_target(struct ibv_xrcd *xrcd)
{
	tell((struct offer){ 0 });
	b.qp = MADE(try_open_target(xrcd, hear().qp_num));
}

CASE("xrc/process/last_holder_killed",
     "ibv_open_qp(3): a target goes with the last process that has a handle")
{
	static struct ibv_qp number_only;

	a.link.timeout = 14;
	join_beside_child(open_target);
	number_only.qp_num = b.qp->qp_num;
	tell((struct offer){ .qp_num = b.qp->qp_num });
	hear();
	DONE(ibv_destroy_qp(b.qp));
	b.qp = &number_only;
	xrc_send_works(&b);
	kill_child();
	offer(&b, inbox(&b, REMOTE, 100));
	fails_with(for_end(&b, request(IBV_WR_SEND, 100)), IBV_WC_RETRY_EXC_ERR);
	CHECK(!try_open_target(own_xrcd, number_only.qp_num));
}

static void await_access_error(struct ibv_xrcd *xrcd)
{
	open_target(xrcd);
	tell((struct offer){ 0 });
	CHECK(next_event_is(IBV_EVENT_QP_ACCESS_ERR).element.qp == b.qp);
	reaches(&b, IBV_QPS_ERR);
}

CASE("xrc/process/events", "Linux: a target's events go to each process that has a handle")
{
	struct ibv_send_wr *wr;

	join_beside_child(await_access_error);
	DONE(try_move(&b, IBV_QPS_RTS, attributes_for(IBV_QPS_RTS)));
	tell((struct offer){ .qp_num = b.qp->qp_num });
	hear();
	wr = for_end(&b, request(IBV_WR_RDMA_WRITE, 100));
	wr->wr.rdma.remote_addr += b.size;
	fails_with(wr, IBV_WC_REM_ACCESS_ERR);
	CHECK(next_event_is(IBV_EVENT_QP_ACCESS_ERR).element.qp == b.qp);
	hear();
}
