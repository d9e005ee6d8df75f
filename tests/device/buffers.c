// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Each case of changed/ changes a buffer too soon, and has a finding. Those of reused/ are correct programs. */
#include <sys/socket.h>
#include <unistd.h>

#include "fixtures/traffic.h"
#include "remote.h"

enum { LENGTH = 1000 };

static struct ibv_send_wr *with_flags(struct ibv_send_wr *wr, unsigned int flags)
{
	wr->send_flags = flags;
	return wr;
}

static void change(size_t offset)
{
	memory_store(a.memory + offset, &(uint8_t){ (uint8_t)~a.memory[offset] }, 1);
}

static void succeeds(struct ibv_cq *cq)
{
	SAME(next_completion(cq).status, IBV_WC_SUCCESS);
}

/* What the peer gets is not the point here. */
static void finish(void)
{
	pause_ms(QUIET_MS);
	memory_excuse(a.memory, a.size);
	memory_excuse(b.memory, b.size);
}

static void send_from_a(unsigned int flags)
{
	offer(&b, inbox(&b, REMOTE, LENGTH));
	post(with_flags(request(IBV_WR_SEND, LENGTH), flags));
}

CASE_RC_OR_UD("changed/send", "verbshim: one byte of a send changes before its CQE is polled")
{
	pair();
	send_from_a(IBV_SEND_SIGNALED);
	pause_ms(QUIET_MS);
	change(LOCAL + LENGTH / 2);
	succeeds(a.send_cq);
	finish();
}

CASE_RC_OR_UD("changed/before_receive", "verbshim: or before the poll of its receive")
{
	pair();
	send_from_a(IBV_SEND_SIGNALED);
	succeeds(a.send_cq);
	succeeds(b.recv_cq);
	send_from_a(IBV_SEND_SIGNALED);
	change(LOCAL + LENGTH - 1);
	succeeds(b.recv_cq);
	finish();
}

CASE("changed/unsignalled", "verbshim: an earlier CQE does not free a later WR's second SGE")
{
	struct ibv_send_wr *wr;

	pair();
	post(request(IBV_WR_RDMA_WRITE, 8));
	wr = with_flags(request(IBV_WR_RDMA_WRITE, 8), 0);
	wr->sg_list[wr->num_sge++] = piece(&a, PAGE, 3);
	post(wr);
	succeeds(a.send_cq);
	change(PAGE + 2);
	post(request(IBV_WR_RDMA_WRITE, 0));
	succeeds(a.send_cq);
	finish();
}

CASE("changed/long", "verbshim: a message that is longer than the budget is compared whole")
{
	a.size = b.size = 10 << 20;
	pair();
	post(request(IBV_WR_RDMA_WRITE, 9 << 20));
	change(5 << 20);
	succeeds(a.send_cq);
	finish();
}

CASE("changed/late", "verbshim: a share of the WRs is still watched once the budget is spent")
{
	pair();
	for (int i = 0; i < 6000; i++) {
		struct ibv_wc wc;

		post(request(IBV_WR_RDMA_WRITE, 16));
		if (i >= 5900)
			change(LOCAL);
		while (!ibv_poll_cq(a.send_cq, 1, &wc))
			;
	}
	finish();
}

CASE("changed/old_receive", "verbshim: a message that came before the post is no reply")
{
	pair();
	offer(&a, inbox(&a, 2 * PAGE, 8));
	DONE(try_post(&b, request_between(&b, &a, IBV_WR_SEND, 8)));
	succeeds(b.send_cq);
	pause_ms(QUIET_MS);
	post(request(IBV_WR_RDMA_WRITE, LENGTH));
	succeeds(a.recv_cq);
	change(LOCAL);
	succeeds(a.send_cq);
	finish();
}

CASE_ON(UD, "reused/crossed", "verbshim: but a datagram may make needless the one that it crossed")
{
	pair();
	offer(&a, inbox(&a, 2 * PAGE, 8));
	DONE(try_post(&b, request_between(&b, &a, IBV_WR_SEND, 8)));
	succeeds(b.send_cq);
	pause_ms(QUIET_MS);
	send_from_a(IBV_SEND_SIGNALED);
	succeeds(a.recv_cq);
	change(LOCAL);
	succeeds(a.send_cq);
	finish();
}

static void write_word_twice(uint32_t distance)
{
	pair();
	for (uint32_t i = 0; i < 2; i++) {
		struct ibv_send_wr *wr = request(IBV_WR_RDMA_WRITE, sizeof(i));

		memory_store(a.memory + LOCAL, &i, sizeof(i));
		wr->wr.rdma.remote_addr += (uint64_t)i * distance;
		post(wr);
	}
	succeeds(a.send_cq);
	succeeds(a.send_cq);
	finish();
}

CASE("changed/word", "verbshim: one word is the source of writes to two places")
{
	write_word_twice(sizeof(uint32_t));
}

CASE("reused/counter", "verbshim: a word that is written to the same place again may run ahead")
{
	write_word_twice(0);
}

static int socket_with_byte(void)
{
	int ends[2];

	DONE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	SAME(write(ends[1], "", 1), 1);
	return ends[0];
}

CASE("changed/before_socket", "verbshim: a change is found before a socket could bring a reply")
{
	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, LENGTH), 0));
	change(LOCAL);
	SAME(read(socket_with_byte(), &(char){ 0 }, 1), 1);
	finish();
}

static void read_elsewhere(void)
{
	struct ibv_send_wr *wr = request(IBV_WR_RDMA_READ, 8);

	*wr->sg_list = piece(&a, 2 * PAGE, 8);
	post(wr);
	succeeds(a.send_cq);
}

CASE("changed/before_read", "verbshim: a read's response excuses no change before its post")
{
	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, LENGTH), 0));
	change(LOCAL);
	read_elsewhere();
	finish();
}

CASE("changed/remote", "verbshim: the peer may be another process")
{
	struct remote remote = remote_start(SLEEPS);

	remote_connect(&remote);
	post(request(IBV_WR_RDMA_WRITE, LENGTH));
	change(LOCAL);
	succeeds(a.send_cq);
	remote_kill(&remote);
}

CASE_RC_OR_UD("reused/polled", "verbshim: a buffer is free once its CQE is polled")
{
	pair();
	for (int i = 0; i < 100; i++) {
		send_from_a(IBV_SEND_SIGNALED);
		succeeds(a.send_cq);
		change(LOCAL);
		succeeds(b.recv_cq);
	}
	finish();
}

CASE("reused/later_cqe", "verbshim: or a later CQE of its SQ; and its neighbours always are")
{
	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, LENGTH), 0));
	change(LOCAL - 1);
	change(LOCAL + LENGTH);
	post(request(IBV_WR_RDMA_WRITE, 0));
	succeeds(a.send_cq);
	change(LOCAL);
	round_trip();
	finish();
}

CASE("reused/inline", "verbshim: an inline WR's buffer is free at once")
{
	a.init.cap.max_inline_data = INLINE_SIZE;
	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, 8), IBV_SEND_INLINE | IBV_SEND_SIGNALED));
	change(LOCAL);
	succeeds(a.send_cq);
	finish();
}

CASE_RC_OR_UD("reused/received", "verbshim: a program that polls the receive knows of the delivery")
{
	pair();
	send_from_a(IBV_SEND_SIGNALED);
	succeeds(b.recv_cq);
	change(LOCAL);
	succeeds(a.send_cq);
	finish();
}

static void await_byte(const uint8_t *at, uint8_t value)
{
	while (__atomic_load_n(at, __ATOMIC_ACQUIRE) != value)
		pause_ms(1);
}

CASE("reused/flag_reply", "verbshim: so does one that sees the peer's write")
{
	pair();
	a.memory[REMOTE] = b.memory[REMOTE] = 0;
	a.memory[LOCAL] = b.memory[LOCAL] = 1;
	post(request(IBV_WR_RDMA_WRITE, 1));
	await_byte(b.memory + REMOTE, 1);
	DONE(try_post(&b, request_between(&b, &a, IBV_WR_RDMA_WRITE, 1)));
	await_byte(a.memory + REMOTE, 1);
	change(LOCAL);
	succeeds(a.send_cq);
	finish();
}

CASE("reused/socket_reply", "verbshim: so may one that reads a socket")
{
	pair();
	post(request(IBV_WR_RDMA_WRITE, LENGTH));
	SAME(recv(socket_with_byte(), &(char){ 0 }, 1, 0), 1);
	change(LOCAL);
	succeeds(a.send_cq);
	finish();
}

CASE("reused/by_receive", "verbshim: the program is not blamed for a receive into the buffer")
{
	pair();
	offer(&a, inbox(&a, LOCAL + 8, 8));
	post(request(IBV_WR_RDMA_WRITE, LENGTH));
	DONE(try_post(&b, request_between(&b, &a, IBV_WR_SEND, 8)));
	pause_ms(QUIET_MS);
	succeeds(a.send_cq);
	finish();
}

CASE("reused/by_other_qp", "verbshim: or for a write into it through another QP")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_RDMA_WRITE, LENGTH);
	wr->wr.rdma.remote_addr = (uintptr_t)a.memory + LOCAL + LENGTH - 8;
	wr->wr.rdma.rkey = a.mr->rkey;
	completes(post(wr), IBV_WC_SUCCESS);
	finish();
}

CASE("reused/read_reply", "verbshim: a read's response tells of the writes before it")
{
	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, LENGTH), 0));
	read_elsewhere();
	change(LOCAL);
	read_elsewhere();
	finish();
}

CASE("reused/mr_after_error", "verbshim: an MR may go once its WR's QP is in error")
{
	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, LENGTH), 0));
	pause_ms(QUIET_MS);
	DONE(ibv_modify_qp(a.qp, &(struct ibv_qp_attr){ .qp_state = IBV_QPS_ERR }, IBV_QP_STATE));
	DONE(ibv_dereg_mr(a.mr));
	finish();
}

CASE("reused/mr_after_reply", "verbshim: or after news of the delivery")
{
	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, LENGTH), 0));
	pause_ms(QUIET_MS);
	SAME(recv(socket_with_byte(), &(char){ 0 }, 1, 0), 1);
	DONE(ibv_dereg_mr(a.mr));
	finish();
}

CASE("deregistered/outstanding", "verbshim: an MR goes too soon, and its buffer is then not read")
{
	struct ibv_send_wr *wr;

	pair();
	completes(post(request(IBV_WR_RDMA_WRITE, 0)), IBV_WC_SUCCESS);
	wr = post(request(IBV_WR_RDMA_WRITE, LENGTH));
	pause_ms(QUIET_MS);
	DONE(ibv_dereg_mr(a.mr));
	change(LOCAL);
	completes(wr, IBV_WC_SUCCESS);
	finish();
}

/* The first send shows the device that the program polls through libibverbs. */
static void send_and_destroy_ah(bool polls_first)
{
	struct ibv_send_wr *wr;

	pair();
	offer(&b, inbox(&b, REMOTE, LENGTH));
	completes(post(request(IBV_WR_SEND, LENGTH)), IBV_WC_SUCCESS);
	offer(&b, inbox(&b, REMOTE, LENGTH));
	wr = post(request(IBV_WR_SEND, LENGTH));
	if (polls_first)
		succeeds(a.send_cq);
	DONE(ibv_destroy_ah(wr->wr.ud.ah));
	finish();
}

CASE_ON(UD, "destroyed/ah", "verbshim: an AH goes before its send's CQE is polled")
{
	send_and_destroy_ah(false);
}

CASE_ON(UD, "reused/ah", "verbshim: an AH may go after that")
{
	send_and_destroy_ah(true);
}

CASE_ON(UD, "reused/ah_unsignalled", "verbshim: or once a send that has no CQE has gone")
{
	struct ibv_send_wr *wr;

	pair();
	offer(&b, inbox(&b, REMOTE, LENGTH));
	wr = post(with_flags(request(IBV_WR_SEND, LENGTH), 0));
	pause_ms(QUIET_MS);
	DONE(ibv_destroy_ah(wr->wr.ud.ah));
	finish();
}

enum overlap { OVERLAP_NONE, OVERLAP_LOCAL, OVERLAP_REMOTE };

/* Its first byte is the read's last, or the one after that. */
static struct ibv_send_wr *later_write(enum overlap overlap, unsigned int flags)
{
	struct ibv_send_wr *wr = request(IBV_WR_RDMA_WRITE, 8);

	wr->sg_list->addr += overlap == OVERLAP_LOCAL ? LENGTH - 1 : LENGTH;
	wr->wr.rdma.remote_addr += overlap == OVERLAP_REMOTE ? LENGTH - 1 : LENGTH;
	return with_flags(wr, flags | IBV_SEND_SIGNALED);
}

static void post_read(unsigned int flags, struct ibv_send_wr *next)
{
	struct ibv_send_wr *wr = with_flags(request(IBV_WR_RDMA_READ, LENGTH), flags);

	wr->next = next;
	post(wr);
}

CASE("unfenced/forward", "verbshim: a write forwards what a read has yet to bring")
{
	pair();
	post_read(0, later_write(OVERLAP_LOCAL, 0));
	succeeds(a.send_cq);
	finish();
}

CASE("unfenced/overwrite", "verbshim: a write changes what a read has yet to fetch")
{
	pair();
	post_read(IBV_SEND_SIGNALED, NULL);
	post(later_write(OVERLAP_REMOTE, 0));
	succeeds(a.send_cq);
	succeeds(a.send_cq);
	finish();
}

CASE("reused/after_read",
     "verbshim: a write may follow a read after a fence or a poll, or beside it")
{
	pair();
	for (enum overlap overlap = OVERLAP_LOCAL; overlap <= OVERLAP_REMOTE; overlap++) {
		post_read(0, later_write(overlap, IBV_SEND_FENCE));
		succeeds(a.send_cq);
		post_read(IBV_SEND_SIGNALED, NULL);
		succeeds(a.send_cq);
		completes(post(later_write(overlap, 0)), IBV_WC_SUCCESS);
	}
	post_read(0, later_write(OVERLAP_NONE, 0));
	succeeds(a.send_cq);
	finish();
}

CASE("reused/after_landing", "verbshim: or once an unsignalled read's data is there")
{
	pair();
	change(LOCAL);
	post_read(0, NULL);
	while (*(volatile uint8_t *)&a.memory[LOCAL] != b.memory[REMOTE])
		;
	completes(post(later_write(OVERLAP_REMOTE, 0)), IBV_WC_SUCCESS);
	finish();
}

CASE("reused/flushing_read",
     "verbshim: or a read of one word that only flushes the write before it")
{
	struct ibv_send_wr *flush;

	pair();
	post(with_flags(request(IBV_WR_RDMA_WRITE, LENGTH), 0));
	flush = request(IBV_WR_RDMA_READ, 8);
	*flush->sg_list = piece(&a, 2 * PAGE, 8);
	post(with_flags(flush, 0));
	completes(post(request(IBV_WR_RDMA_WRITE, LENGTH)), IBV_WC_SUCCESS);
	finish();
}
