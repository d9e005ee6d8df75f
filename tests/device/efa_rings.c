// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * efa_rings [send FIELD | receive FIELD | arming]: writes an SRD QP's rings itself, as libfabric does, and makes no system call to post.
 * Given a field, it spoils that field of one WQE, and prints the status of its CQE.
 */
#include <dlfcn.h>
#include <endian.h>
#include <poll.h>
#include <sys/mman.h>

#include "efa_fixture.h"

enum { SEND_WQE = 64, RECV_DESC = 16, RECV_DESCS = 4 * DEPTH, CQE = 32, LENGTH = 5000 };
enum { META_DESC = 0x80, INLINE_MSG = 0x20, HAS_IMM = 0x10, READ = 1, WRITE = 2 };
enum { PHASE = 1, FIRST = 4, LAST = 8, COMP_REQ = 0x10, RECV_FIRST = 0x40, RECV_LAST = 0x80 };

/* In the order that the provider maps them. */
enum { CQ, CQ_DOORBELL, RQ_DOORBELL, RQ, SQ_DOORBELL, SQ, MAPPINGS };

static uint8_t *mapped[MAPPINGS];
static size_t mapped_count;
static struct end self;
static uint16_t sent, offered;

/* Before release 59 no verb tells where the rings are. Only the provider maps a file just to read or write. */
void *mmap(void *at, size_t size, int protection, int flags, int fd, off_t offset)
{
	__typeof__(mmap) *next = (__typeof__(mmap) *)dlsym(RTLD_NEXT, "mmap");
	void *start = next(at, size, protection, flags, fd, offset);

	if (flags == MAP_SHARED && protection != (PROT_READ | PROT_WRITE) && self.pd &&
	    mapped_count < MAPPINGS)
		mapped[mapped_count++] = start;
	return start;
}

static void put(uint8_t *at, size_t size, uint64_t number)
{
	for (size_t i = 0; i < size; i++)
		at[i] = (uint8_t)(number >> 8 * i);
}

static void ring(size_t doorbell, uint16_t count)
{
	__atomic_store_n((uint32_t *)(void *)mapped[doorbell], htole32(count), __ATOMIC_RELEASE);
}

static void put_buffer(uint8_t *at, size_t offset)
{
	put(at, 4, LENGTH);
	put(at + 4, 4, self.mr->lkey);
	put(at + 8, 8, (uintptr_t)self.memory + offset);
}

/* Moves LENGTH bytes from the MR's start to what follows them. */
static uint8_t *write_wqe(uint8_t ctrl1)
{
	uint8_t *wqe = memset(mapped[SQ] + (size_t)(sent % DEPTH) * SEND_WQE, 0, SEND_WQE);

	wqe[2] = META_DESC | ctrl1;
	wqe[3] = FIRST | LAST | COMP_REQ | (sent++ & DEPTH ? PHASE : 0);
	put(wqe + 4, 2, self.qp->qp_num);
	put(wqe + 6, 2, 1);
	put(wqe + 8, 4, sent);
	put(wqe + 12, 2, ah_number(self.ah));
	put(wqe + 16, 4, QKEY);
	put_buffer(wqe + 32, ctrl1 & WRITE ? LENGTH : 0);
	put_buffer(wqe + 48, ctrl1 & WRITE ? 0 : LENGTH);
	return wqe;
}

static uint8_t *write_recv_desc(void)
{
	uint8_t *desc = mapped[RQ] + (size_t)(offered++ % RECV_DESCS) * RECV_DESC;

	put(desc, 8, (uintptr_t)self.memory + LENGTH);
	put(desc + 8, 2, 0);
	put(desc + 10, 2, LENGTH);
	put(desc + 12, 3, self.mr->lkey);
	desc[15] = RECV_FIRST | RECV_LAST;
	return desc;
}

/* Returns the next CQE's status. The provider never saw the WQEs, so it can't poll for them. */
static uint8_t next_status(void)
{
	static uint32_t polled;
	const uint8_t *cqe = mapped[CQ] + (size_t)(polled % DEPTH) * CQE;

	while ((__atomic_load_n(cqe + 3, __ATOMIC_ACQUIRE) & 1) == polled / DEPTH % 2)
		;
	ring(CQ_DOORBELL, (uint16_t)++polled);
	return cqe[2];
}

static void move_data(uint8_t ctrl1)
{
	bool needs_receive = !ctrl1 || ctrl1 & HAS_IMM;

	fill(self.memory, LENGTH, sent);
	if (needs_receive)
		write_recv_desc();
	write_wqe(ctrl1);
	ring(RQ_DOORBELL, offered);
	ring(SQ_DOORBELL, sent);
	CHECK(next_status() == OK && (!needs_receive || next_status() == OK));
	CHECK(is_filled(self.memory + LENGTH, LENGTH, sent - 1U));
}

static void spoil_send(const char *field)
{
	static const struct {
		const char *field;
		uint8_t op_type, offset, flipped;
	} defects[] = {
		{ "op_type", 0, 2, 7 },
		{ "has_imm", READ, 2, HAS_IMM },
		{ "meta_desc", 0, 2, META_DESC },
		{ "inline_msg", WRITE, 2, INLINE_MSG },
		{ "phase", 0, 3, PHASE },
		{ "last", 0, 3, LAST },
		{ "ctrl3", 0, 14, 4 },
		{ "length", 0, 7, 1 },
		{ "SGE", READ, 6, 2 },
		{ "lkey", 0, 39, 1 },
		{ "remote_mem", READ, 32, 1 },
		{ "ah", 0, 13, 1 },
		{ "dest_qp_num", 0, 5, 0x40 },
		{ "local_addr", READ, 60, 1 },
		{ "remote_addr", READ, 44, 1 },
	};

	if (!strcmp(field, "inline"))
		write_wqe(INLINE_MSG)[6] = INLINE + 1;
	else if (!strcmp(field, "doorbell"))
		sent += DEPTH + 1;
	for (size_t i = 0; i < sizeof(defects) / sizeof(*defects); i++)
		if (!strcmp(field, defects[i].field))
			write_wqe(defects[i].op_type)[defects[i].offset] ^= defects[i].flipped;
	CHECK(sent);
	ring(SQ_DOORBELL, sent);
	printf("%u\n", next_status());
}

/* The receive completes before the send that finds it. */
static void spoil_recv(const char *field)
{
	uint8_t *desc = write_recv_desc();

	if (!strcmp(field, "first"))
		desc[15] ^= RECV_FIRST;
	else if (!strcmp(field, "last"))
		desc[15] ^= RECV_LAST;
	else if (!strcmp(field, "lkey_ctrl"))
		desc[15] ^= 1;
	else if (!strcmp(field, "addr"))
		desc[4] ^= 1;
	else if (!strcmp(field, "doorbell"))
		offered += RECV_DESCS;
	write_wqe(0);
	ring(RQ_DOORBELL, offered);
	ring(SQ_DOORBELL, sent);
	printf("%u\n", next_status());
	CHECK(next_status() != OK);
}

/* The card misses the arm bit, as if another thread's poll had overwritten the doorbell at once. */
static void arm_unseen(struct ibv_comp_channel *channel)
{
	CHECK(mmap(mapped[CQ_DOORBELL], 1, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
		   0) != MAP_FAILED);
	CHECK(!ibv_req_notify_cq(self.cq, 0));
	move_data(0);
	CHECK(poll(&(struct pollfd){ channel->fd, POLLIN, 0 }, 1, 0) == 1);
}

int main(int argc, char **argv)
{
	static const uint8_t operations[] = { 0, HAS_IMM, READ, WRITE, WRITE | HAS_IMM };
	struct ibv_comp_channel *channel = ibv_create_comp_channel(context());
	struct efadv_cq_init_attr long_cqes = { .wc_flags = EFADV_WC_EX_WITH_SGID };
	struct ibv_cq_init_attr_ex cq = { DEPTH, .channel = channel };

	CHECK(channel && (self.pd = ibv_alloc_pd(context())));
	CHECK(self.cq = ibv_cq_ex_to_cq(
		      efadv_create_cq(context(), &cq, &long_cqes, sizeof(long_cqes))));
	make(&self);
	CHECK(mapped_count == MAPPINGS);
	if (argc == 1) {
		for (size_t i = 0; i < 2 * DEPTH + 1; i++)
			move_data(operations[i % sizeof(operations)]);
		return 0;
	}
	if (!strcmp(argv[1], "arming"))
		arm_unseen(channel);
	else if (argc == 3 && !strcmp(argv[1], "send"))
		spoil_send(argv[2]);
	else if (argc == 3 && !strcmp(argv[1], "receive"))
		spoil_recv(argv[2]);
	else
		return 2;

	/* On SRD an error ends only its own WQE. */
	move_data(0);
	return 0;
}
