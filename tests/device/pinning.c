// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * An MR keeps its pages, whatever the program does to their addresses. The cases of stale/ then use it, and so
 * each has a finding. Those of pin/ are correct programs.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixtures/traffic.h"

/* glibc maps a block of this size by itself, whatever has been freed before. */
enum { SIZE = 16 * PAGE, HUGE_BLOCK = 40 << 20, OLD = 'o', NEW = 'n', SENT = 's' };

/* More than one of the 64 MiB mappings of a thread's arena holds. */
enum { ARENA_BLOCKS = (80 << 20) / SIZE };

#define ALL_ACCESS                                                                                 \
	(IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ |               \
	 IBV_ACCESS_REMOTE_ATOMIC)

static struct ibv_mr *own, *theirs;

static char *map(void *at, size_t size, int flags)
{
	char *pages = mmap(at, size, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);

	CHECK(pages != MAP_FAILED && (!at || pages == at));
	return pages;
}

static char *expose(void *memory, size_t size)
{
	pair();
	own = MADE(ibv_reg_mr(domain(), map(NULL, SIZE, MAP_PRIVATE), SIZE, ALL_ACCESS));
	theirs = MADE(ibv_reg_mr(domain(), memset(memory, OLD, size), size, ALL_ACCESS));
	return memory;
}

static void transfer(enum ibv_wr_opcode opcode, size_t offset, uint32_t length)
{
	struct ibv_sge sge = { (uintptr_t)own->addr, length, own->lkey };
	struct ibv_send_wr wr = {
		.sg_list = &sge, .num_sge = 1, .opcode = opcode, .send_flags = IBV_SEND_SIGNALED
	};
	struct ibv_wc wc;

	wr.wr.rdma.remote_addr = (uintptr_t)theirs->addr + offset;
	wr.wr.rdma.rkey = theirs->rkey;
	if (opcode == IBV_WR_ATOMIC_FETCH_AND_ADD) {
		wr.wr.atomic.compare_add = 1;
		wr.wr.atomic.rkey = theirs->rkey;
	}
	DONE(try_post(&a, &wr));
	while (!ibv_poll_cq(a.send_cq, 1, &wc))
		;
	CHECK(wc.status == IBV_WC_SUCCESS);
}

static bool is_all(const void *bytes, int value, size_t size)
{
	return *(const char *)bytes == value && !memcmp(bytes, (const char *)bytes + 1, size - 1);
}

static void peer_writes(size_t offset, uint32_t length)
{
	memset(own->addr, SENT, length);
	transfer(IBV_WR_RDMA_WRITE, offset, length);
}

static bool peer_reads(size_t offset, uint32_t length, int value)
{
	memset(own->addr, 0, length);
	transfer(IBV_WR_RDMA_READ, offset, length);
	return is_all(own->addr, value, length);
}

/* now is what has taken the MR's addresses, if anything has. */
static void has_old_pages(char *now)
{
	if (now)
		memset(now, NEW, SIZE);
	CHECK(peer_reads(0, SIZE, OLD));
	peer_writes(0, SIZE);
	CHECK(peer_reads(0, SIZE, SENT) && (!now || is_all(now, NEW, SIZE)));
	DONE(ibv_dereg_mr(theirs));
}

CASE("stale/munmap", "verbshim: an MR keeps its pages after munmap()")
{
	DONE(munmap(expose(map(NULL, SIZE, MAP_PRIVATE), SIZE), SIZE));
	has_old_pages(NULL);
}

CASE("stale/mapped_again", "verbshim: a new mapping at an MR's address is untouched")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	DONE(munmap(pages, SIZE));
	has_old_pages(map(pages, SIZE, MAP_PRIVATE | MAP_FIXED));
}

CASE("stale/mapped_over", "verbshim: so is one that replaces the old with MAP_FIXED")
{
	has_old_pages(
		map(expose(map(NULL, SIZE, MAP_PRIVATE), SIZE), SIZE, MAP_PRIVATE | MAP_FIXED));
}

CASE("stale/raw_munmap", "verbshim: so is one that follows a munmap() which libc did not see")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	DONE((int)syscall(SYS_munmap, pages, SIZE));
	memset(map(pages, SIZE, MAP_PRIVATE), NEW, SIZE);
	peer_writes(0, SIZE);
	CHECK(is_all(pages, NEW, SIZE));
}

CASE("stale/raw_holes", "verbshim: a transfer to pages that were unmapped unseen does not crash")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	DONE((int)(syscall(SYS_munmap, pages + PAGE, 2 * PAGE) ||
		   syscall(SYS_munmap, pages + SIZE - PAGE, PAGE)));
	peer_writes(0, SIZE);
	CHECK(peer_reads(0, SIZE, SENT) && is_all(pages + 3 * PAGE, SENT, SIZE - 4 * PAGE));
	memset(map(pages + PAGE, PAGE, MAP_PRIVATE), NEW, PAGE);
	CHECK(peer_reads(0, SIZE, SENT));
}

CASE("stale/raw_source", "verbshim: nor does a write from such pages")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	DONE((int)syscall(SYS_munmap, own->addr, SIZE));
	transfer(IBV_WR_RDMA_WRITE, 0, SIZE);
	CHECK(is_all(pages, 0, SIZE));
}

CASE("stale/raw_atomic", "verbshim: an atomic on such a page takes effect once")
{
	DONE((int)syscall(SYS_munmap, expose(map(NULL, SIZE, MAP_PRIVATE), SIZE), SIZE));
	for (uint64_t i = 0; i < 2; i++) {
		transfer(IBV_WR_ATOMIC_FETCH_AND_ADD, PAGE, sizeof(i));
		CHECK(*(uint64_t *)own->addr == i);
	}
}

static int signal_that_ends(void (*crash)(void))
{
	pid_t child = fork();
	int status;

	if (!child) {
		setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
		crash();
		_exit(0);
	}
	CHECK(waitpid(child, &status, 0) == child);
	return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void touch_unmapped_mr(void)
{
	munmap(theirs->addr, SIZE);
	*(volatile char *)theirs->addr = 0;
}

static void send_segv(void)
{
	raise(SIGSEGV);
}

CASE("pin/own_faults", "verbshim: the program's own SIGSEGV still ends it")
{
	expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	CHECK(signal_that_ends(touch_unmapped_mr) == SIGSEGV);
	CHECK(signal_that_ends(send_segv) == SIGSEGV);
}

/* Deep enough that glibc discards these pages, though it keeps the stack for the next thread. */
static void *expose_stack(__attribute__((unused)) void *unused)
{
	char deep[4 * SIZE];

	theirs = MADE(ibv_reg_mr(domain(), memset(deep, OLD, SIZE), SIZE, ALL_ACCESS));
	return NULL;
}

static void *write_beside_stack(__attribute__((unused)) void *unused)
{
	char deep[4 * SIZE];

	memset(deep, NEW, sizeof(deep));
	peer_writes(0, SIZE);
	CHECK(is_all(deep, NEW, sizeof(deep)));
	return NULL;
}

CASE("stale/stack", "verbshim: the next thread's stack is untouched by an MR of a finished one's")
{
	pthread_t thread;

	expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	DONE(pthread_create(&thread, NULL, expose_stack, NULL) || pthread_join(thread, NULL));
	DONE(pthread_create(&thread, NULL, write_beside_stack, NULL) || pthread_join(thread, NULL));
}

CASE("stale/dlclose", "verbshim: a library that is loaded again is untouched by an MR of its data")
{
	void *library = MADE(dlopen(LOADED_BUFFER, RTLD_NOW));
	char *buffer;

	expose(MADE(dlsym(library, "loaded_buffer")), SIZE);
	DONE(dlclose(library));
	library = MADE(dlopen(LOADED_BUFFER, RTLD_NOW));
	buffer = MADE(dlsym(library, "loaded_buffer"));
	peer_writes(0, SIZE);
	CHECK(is_all(buffer + PAGE, 0, SIZE - 2 * PAGE));
}

CASE("stale/hole", "verbshim: only the pages that were unmapped leave the program")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	memset(map(pages + PAGE, PAGE, MAP_PRIVATE | MAP_FIXED), NEW, PAGE);
	peer_writes(1, SIZE - 1);
	CHECK(peer_reads(1, SIZE - 1, SENT) && *pages == OLD && is_all(pages + 1, SENT, PAGE - 1));
	CHECK(is_all(pages + PAGE, NEW, PAGE) && is_all(pages + 2 * PAGE, SENT, SIZE - 2 * PAGE));
}

CASE("stale/atomic", "verbshim: an atomic goes to the old pages too")
{
	uint64_t first;

	DONE(munmap(expose(map(NULL, SIZE, MAP_PRIVATE), SIZE), SIZE));
	transfer(IBV_WR_ATOMIC_FETCH_AND_ADD, PAGE, sizeof(first));
	first = *(uint64_t *)own->addr;
	transfer(IBV_WR_ATOMIC_FETCH_AND_ADD, PAGE, sizeof(first));
	CHECK(is_all(&first, OLD, sizeof(first)) && *(uint64_t *)own->addr == first + 1);
}

CASE("stale/dontneed", "verbshim: MADV_DONTNEED gives a private mapping new pages")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	DONE(madvise(pages, SIZE, MADV_DONTNEED));
	has_old_pages(pages);
}

CASE("stale/mremap", "verbshim: an MR's pages move with mremap(), and can be unmapped there")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE),
	     *to = map(NULL, SIZE, MAP_PRIVATE);

	CHECK(mremap(pages, SIZE, SIZE / 2, MREMAP_MAYMOVE | MREMAP_FIXED, to) == to);
	memset(map(pages, SIZE, MAP_PRIVATE | MAP_FIXED), NEW, SIZE);
	CHECK(peer_reads(0, SIZE, OLD));
	peer_writes(0, SIZE);
	CHECK(is_all(to, SENT, SIZE / 2) && is_all(to + SIZE / 2, 0, SIZE / 2) &&
	      is_all(pages, NEW, SIZE));
	DONE(munmap(to, SIZE));
	CHECK(peer_reads(0, SIZE, SENT));
}

CASE("pin/shmdt", "verbshim: an MR keeps a System V segment that is detached")
{
	int id = shmget(IPC_PRIVATE, SIZE, 0600);
	char *pages = shmat(id, NULL, 0);

	DONE(shmctl(id, IPC_RMID, NULL) || shmdt(expose(pages, SIZE)));
	has_old_pages(NULL);
}

CASE("stale/sbrk", "verbshim: an MR keeps the pages that sbrk() gives back")
{
	char *start;

	/* The heap must not grow between the two calls. */
	expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	start = sbrk(SIZE + PAGE);
	start += -(uintptr_t)start % PAGE;
	theirs = MADE(ibv_reg_mr(domain(), memset(start, OLD, SIZE), SIZE, ALL_ACCESS));
	sbrk(-(intptr_t)(SIZE + PAGE));
	has_old_pages(NULL);
}

CASE("stale/free", "verbshim: an MR keeps the pages that free() unmaps")
{
	char *block = MADE(malloc(HUGE_BLOCK)), *next;
	uintptr_t address = (uintptr_t)block;

	/* A cache registers whole pages, and expects the address to come back. */
	expose(block, SIZE);
	MADE(ibv_reg_mr(domain(), block - address % PAGE, SIZE, 0));
	free(block);
	next = MADE(malloc(HUGE_BLOCK));
	CHECK((uintptr_t)next == address);
	has_old_pages(next);
	free(next);
}

CASE("stale/realloc", "verbshim: and those that realloc() gives back")
{
	char *block = MADE(malloc(HUGE_BLOCK));

	expose(block + HUGE_BLOCK / 2, SIZE);
	block = MADE(realloc(block, PAGE));
	has_old_pages(NULL);
	free(block);
}

CASE("pin/mprotect", "verbshim: a peer writes and reads pages that the program has protected")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	int zeros = open("/dev/zero", O_RDONLY);

	DONE(mprotect(pages + PAGE, PAGE, PROT_NONE) ||
	     mprotect(pages + 2 * PAGE, PAGE, PROT_READ));
	CHECK(peer_reads(0, SIZE, OLD));
	peer_writes(0, SIZE);
	CHECK(read(zeros, pages + PAGE, 1) == -1 && read(zeros, pages + 2 * PAGE, 1) == -1 &&
	      errno == EFAULT);
	DONE(mprotect(pages, SIZE, PROT_READ | PROT_WRITE));
	CHECK(is_all(pages, SENT, SIZE) && peer_reads(0, SIZE, SENT));
}

CASE("pin/pages_stay", "verbshim: a call that takes no pages leaves the MR as it was")
{
	char *pages = expose(map(NULL, SIZE, MAP_SHARED), SIZE);

	CHECK(munmap(pages + 1, PAGE) == -1 && errno == EINVAL);
	CHECK(mremap(pages, SIZE, SIZE, 0) == pages && !madvise(pages, SIZE, MADV_DONTNEED));
	peer_writes(0, SIZE);
	CHECK(is_all(pages, SENT, SIZE));
}

CASE("pin/cached", "verbshim: a freed block that stays in the heap keeps its MR, as caches expect")
{
	char *block = expose(MADE(malloc(SIZE)), SIZE), *guard = MADE(malloc(SIZE));
	uintptr_t address = (uintptr_t)block;

	free(block);
	block = MADE(malloc(SIZE));
	need((uintptr_t)block == address, "this allocator does not use the block again");
	peer_writes(0, SIZE);
	CHECK(is_all(block, SENT, SIZE));
	free(guard);
	free(block);
}

static char *blocks[ARENA_BLOCKS];
static size_t block_count;

static void *allocate_blocks(__attribute__((unused)) void *unused)
{
	for (size_t i = 0; i < block_count; i++)
		blocks[i] = MADE(malloc(SIZE));
	return NULL;
}

/* The MR's own block is freed first, while its pages must stay. */
static void register_and_free_blocks(void)
{
	size_t registered = block_count - 2;

	theirs = MADE(ibv_reg_mr(domain(), blocks[registered], SIZE, ALL_ACCESS));
	free(blocks[registered]);
	for (size_t i = 0; i < block_count; i++)
		if (i != registered)
			free(blocks[i]);
}

static void *new_blocks_are_untouched(__attribute__((unused)) void *unused)
{
	allocate_blocks(NULL);
	for (size_t i = 0; i < block_count; i++)
		memset(blocks[i], NEW, SIZE);
	peer_writes(0, SIZE);
	for (size_t i = 0; i < block_count; i++)
		CHECK(is_all(blocks[i], NEW, SIZE));
	return NULL;
}

CASE("stale/trimmed", "verbshim: a later free() that trims the heap takes a freed block's pages")
{
	void *volatile room_for_mr;

	expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	room_for_mr = MADE(malloc(SIZE));
	block_count = 64;
	allocate_blocks(NULL);
	free(room_for_mr);
	register_and_free_blocks();
	new_blocks_are_untouched(NULL);
}

static void *trim_and_allocate(__attribute__((unused)) void *unused)
{
	void *volatile room_for_mr = MADE(malloc(SIZE));

	allocate_blocks(NULL);
	free(room_for_mr);
	register_and_free_blocks();
	return new_blocks_are_untouched(NULL);
}

CASE("stale/arena_trimmed", "verbshim: so does one that discards the top of a thread's arena")
{
	pthread_t thread;

	expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	block_count = 64;
	DONE(pthread_create(&thread, NULL, trim_and_allocate, NULL) || pthread_join(thread, NULL));
}

CASE("stale/malloc_trim", "verbshim: so does malloc_trim(), in the middle of the heap")
{
	expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	block_count = 3;
	allocate_blocks(NULL);
	theirs = MADE(ibv_reg_mr(domain(), blocks[1] + 2 * PAGE, SIZE / 2, ALL_ACCESS));
	free(blocks[1]);
	malloc_trim(0);
	allocate_blocks(NULL);
	memset(blocks[0], NEW, SIZE);
	peer_writes(0, SIZE / 2);
	CHECK(is_all(blocks[0], NEW, SIZE));
}

CASE("stale/arena", "verbshim: so does one that unmaps a part of a thread's arena")
{
	pthread_t thread;

	expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	block_count = ARENA_BLOCKS;
	DONE(pthread_create(&thread, NULL, allocate_blocks, NULL) || pthread_join(thread, NULL));
	register_and_free_blocks();
	DONE(pthread_create(&thread, NULL, new_blocks_are_untouched, NULL) ||
	     pthread_join(thread, NULL));
	CHECK(peer_reads(0, SIZE, SENT));
}

CASE("pin/shared",
     "verbshim: an MR of shared pages outlasts its mapping, and the other views see its writes")
{
	char *pages = expose(map(NULL, SIZE, MAP_SHARED), SIZE),
	     *view = mremap(pages, 0, SIZE, MREMAP_MAYMOVE);

	CHECK(view != MAP_FAILED && !munmap(pages, SIZE));
	peer_writes(0, SIZE);
	CHECK(is_all(view, SENT, SIZE));
}

static void *pretend_to_unmap(void *pages)
{
	for (int i = 0; i < 2000; i++)
		CHECK(mremap(pages, SIZE, SIZE, 0) == pages);
	return NULL;
}

CASE("pin/during_calls",
     "verbshim: a write is in memory by its completion, while a call may be taking its pages")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	pthread_t thread;

	DONE(pthread_create(&thread, NULL, pretend_to_unmap, pages));
	do {
		*pages = OLD;
		peer_writes(0, 1);
		CHECK(*pages == SENT);
	} while (pthread_tryjoin_np(thread, NULL));
}

CASE("pin/fork", "verbshim: a child has its own copy of registered pages, and may unmap it")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);
	pid_t child = fork();
	int status;

	if (!child)
		_exit(!is_all(pages, OLD, SIZE) || munmap(memset(pages, NEW, SIZE), SIZE));
	CHECK(waitpid(child, &status, 0) == child && !status && peer_reads(0, SIZE, OLD));
	peer_writes(0, SIZE);
	CHECK(is_all(pages, SENT, SIZE));
}

static void *replace_pages(void *pages)
{
	for (size_t at = 0; at < SIZE; at += PAGE) {
		DONE(mprotect((char *)pages + at, PAGE, PROT_NONE));
		memset(map((char *)pages + at, PAGE, MAP_PRIVATE | MAP_FIXED), NEW, PAGE);
	}
	return NULL;
}

CASE("stale/during_traffic", "verbshim: no write is lost or misplaced while another thread unmaps")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	for (int round = 0; round < 50; round++) {
		pthread_t thread;

		DONE(pthread_create(&thread, NULL, replace_pages, pages));
		do
			peer_writes(0, SIZE);
		while (pthread_tryjoin_np(thread, NULL));
		peer_writes(0, 1);
		CHECK(is_all(pages, NEW, SIZE) && peer_reads(0, SIZE, SENT));
		DONE(ibv_dereg_mr(theirs));
		theirs = MADE(ibv_reg_mr(domain(), memset(pages, OLD, SIZE), SIZE, ALL_ACCESS));
	}
}

enum { PAGES = SIZE / PAGE, MRS = 24, STEPS = 3000 };

/* A page of the mapping is a new frame each time that it is replaced. An MR keeps the frames that it began with. */
static struct model {
	struct ibv_mr *mr;
	uint32_t first, count, frames[PAGES];
} models[MRS];

static uint32_t frames[PAGES], frame_count = PAGES;
static uint8_t frame_values[STEPS * PAGES];

static void model_register(struct model *model, char *pages, uint32_t first, uint32_t count)
{
	if (model->mr)
		DONE(ibv_dereg_mr(model->mr));
	DONE(mprotect(pages + first * PAGE, count * PAGE, PROT_READ | PROT_WRITE));
	*model = (struct model){ .first = first, .count = count };
	memcpy(model->frames, frames, sizeof(frames));
	model->mr = MADE(ibv_reg_mr(domain(), pages + first * PAGE, count * PAGE, ALL_ACCESS));
}

static void model_replace(char *pages, uint32_t first, uint32_t count)
{
	for (uint32_t page = first; page < first + count; page++)
		frames[page] = frame_count++;
	map(pages + first * PAGE, count * PAGE, MAP_PRIVATE | MAP_FIXED);
}

CASE("stale/random", "verbshim: overlapping MRs agree with a model, through random calls")
{
	char *pages = expose(map(NULL, SIZE, MAP_PRIVATE), SIZE);

	memset(frame_values, OLD, PAGES);
	for (uint32_t page = 0; page < PAGES; page++)
		frames[page] = page;
	for (int step = 0; step < STEPS; step++) {
		uint32_t first = (uint32_t)random_number() % PAGES,
			 kind = (uint32_t)random_number() % 8;
		uint32_t count = 1 + (uint32_t)random_number() % (PAGES - first);
		struct model *model = &models[random_number() % MRS];

		if (!model->mr || kind == 0) {
			model_register(model, pages, first, count);
		} else if (kind == 1) {
			model_replace(pages, first, count % 3 ? 1 : count);
		} else if (kind == 2) {
			DONE(mprotect(pages + first * PAGE, count * PAGE,
				      step % 2 ? PROT_READ : PROT_NONE));
		} else {
			theirs = model->mr;
			first %= model->count;
			CHECK(peer_reads(first * PAGE, PAGE,
					 frame_values[model->frames[model->first + first]]));
			memset(own->addr, step % 128, PAGE);
			transfer(IBV_WR_RDMA_WRITE, first * PAGE, PAGE);
			frame_values[model->frames[model->first + first]] = (uint8_t)(step % 128);
		}
	}
}

static void give_up_ipc_lock(void)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { 0 };

	DONE((int)syscall(SYS_capset, &header, none));
}

CASE("pin/memlock", "verbshim: there is no limit on locked memory until the program sets one")
{
	char *pages = map(NULL, HUGE_BLOCK, MAP_PRIVATE);
	struct rlimit limit;
	struct ibv_mr *mr;

	give_up_ipc_lock();
	CHECK(!getrlimit(RLIMIT_MEMLOCK, &limit) && limit.rlim_cur == RLIM_INFINITY);
	DONE(ibv_dereg_mr(MADE(ibv_reg_mr(domain(), pages, HUGE_BLOCK, 0))));

	/* Each MR counts every page that it touches, shared or not. */
	DONE(setrlimit(RLIMIT_MEMLOCK,
		       &(struct rlimit){ 3 * (rlim_t)getpagesize(), limit.rlim_max }));
	mr = MADE(ibv_reg_mr(domain(), pages + getpagesize() - 1, 2, 0));
	MADE(ibv_reg_mr(domain(), pages, 1, 0));
	CHECK(!ibv_reg_mr(domain(), pages, 1, 0) && errno == ENOMEM);
	DONE(ibv_dereg_mr(mr));
	MADE(ibv_reg_mr(domain(), pages, 1, 0));
	DONE(setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){ 0, limit.rlim_max }));
	CHECK(!ibv_reg_mr(domain(), pages, 1, 0) && errno == EPERM);
	DONE(setrlimit(RLIMIT_MEMLOCK, &limit));
	MADE(ibv_reg_mr(domain(), pages, HUGE_BLOCK, 0));
}
