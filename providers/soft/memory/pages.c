// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/pages.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#include <verbshim/config.h>

#include "libc/futex.h"

/* memcheck would take a probe for a use of what is in the word. */
#if VSHIM_HAVE_VALGRIND
#include <valgrind/valgrind.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_DISABLE_ERROR_REPORTING
#define VALGRIND_ENABLE_ERROR_REPORTING
#endif

/* MADV_POPULATE_READ and MADV_POPULATE_WRITE, of Linux 5.14. */
enum { POPULATE_READ = 22, POPULATE_WRITE = 23 };

/* The kernel holds off other threads' mmap() during each call. */
enum { POPULATE_STEP = 2 * 1024 * 1024, MIN_POPULATED_PAGES = 4 };

size_t page_size(void)
{
	return (size_t)sysconf(_SC_PAGESIZE);
}

uintptr_t page_start(uintptr_t address)
{
	return address - address % page_size();
}

size_t pages_spanned(const void *start, size_t size)
{
	size_t page = page_size();

	return size ? ((uintptr_t)start % page + size - 1) / page + 1 : 0;
}

/*
 * A futex call is the one probe that works on every kernel, under qemu-user, and beside other threads.
 * The kernel adds 0 to the word, or compares it, and moves no waiter.
 */
static bool word_exists(char *word, bool writable)
{
	uint32_t nobody_waits = 0;
	long result = writable ?
			      vshim_futex(&nobody_waits, FUTEX_WAKE_OP | FUTEX_PRIVATE_FLAG, 0,
					  word, FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0x7ab)) :
			      vshim_futex(word, FUTEX_CMP_REQUEUE | FUTEX_PRIVATE_FLAG, 0,
					  &nobody_waits, 0);

	return result >= 0 || errno != EFAULT;
}

static bool pages_probe(char *start, size_t size, bool writable)
{
	size_t page = page_size(), slack = (uintptr_t)start % sizeof(uint32_t);
	char *first = start - slack;

	for (size_t at = 0; at < size + slack; at += page - (uintptr_t)(first + at) % page)
		if (!word_exists(first + at, writable))
			return false;
	return true;
}

/* qemu-user ignores the advice and reports success, even for the page at 0. */
static bool kernel_populates(void)
{
	return madvise(NULL, page_size(), POPULATE_READ) && errno == ENOMEM;
}

/* qemu-user and valgrind do not follow an mremap() of 0 bytes, which fails on a private mapping. */
void *pages_alias(void *start, size_t size)
{
	void *alias = !RUNNING_ON_VALGRIND && kernel_populates() ?
			      mremap(start, 0, size, MREMAP_MAYMOVE) :
			      MAP_FAILED;

	if (alias == MAP_FAILED)
		return NULL;
	if (mprotect(alias, size, PROT_READ | PROT_WRITE))
		mprotect(alias, size, PROT_READ);
	return alias;
}

/* Where mincore() is forbidden, every page passes. */
static bool pages_check(void *start, size_t size, bool must_be_resident)
{
	uintptr_t at = page_start((uintptr_t)start);
	unsigned char states[256] = { 0 };
	bool pass = true;
	int cause = errno;

	VALGRIND_DISABLE_ERROR_REPORTING;
	for (size_t left = pages_spanned(start, size), step; pass && left; left -= step) {
		step = min(left, sizeof(states));
		if (mincore(u64_to_ptr(at), step * page_size(), states)) {
			pass = errno != ENOMEM;
			break;
		}
		for (size_t i = 0; must_be_resident && i < step; i++)
			pass &= states[i] & 1;
		at += step * page_size();
	}
	VALGRIND_ENABLE_ERROR_REPORTING;
	errno = cause;
	return pass;
}

bool pages_are_mapped(void *start, size_t size)
{
	return pages_check(start, size, false);
}

bool pages_are_resident(void *start, size_t size)
{
	return pages_check(start, size, true);
}

static long major_faults(void)
{
	struct rusage usage = { 0 };

	getrusage(RUSAGE_SELF, &usage);
	return usage.ru_majflt;
}

/* A page that is only in swap comes back with a major fault. */
bool page_is_discarded(void *page)
{
	long before;

	if (pages_are_resident(page, 1))
		return false;
	before = major_faults();
	return !pages_exist(page, 1, false) || major_faults() == before;
}

bool pages_exist(void *start, size_t size, bool writable)
{
	size_t page = page_size(), step;
	bool exist = true, populates;

	VALGRIND_DISABLE_ERROR_REPORTING;
	populates = size >= MIN_POPULATED_PAGES * page && kernel_populates();
	for (char *at = start; exist && size; at += step, size -= step) {
		size_t slack = (uintptr_t)at % page;

		step = min(size, POPULATE_STEP - (uintptr_t)at % POPULATE_STEP);
		exist = (populates && !madvise(at - slack, step + slack,
					       writable ? POPULATE_WRITE : POPULATE_READ)) ||
			pages_probe(at, step, writable);
	}
	VALGRIND_ENABLE_ERROR_REPORTING;
	return exist;
}
