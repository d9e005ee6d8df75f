// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>

#include "support.h"

static bool fills_just_the_buffer(void)
{
	unsigned char first[34] = { 0 }, second[34] = { 0 };

	return getrandom(first + 1, 32, 0) == 32 &&
	       getrandom(second + 1, 32, GRND_NONBLOCK) == 32 &&
	       memcmp(first, second, sizeof(first)) != 0 && !first[0] && !first[33];
}

static bool refuses_unknown_flags(void)
{
	char byte;

	errno = 0;
	return getrandom(&byte, 1, 0x4000) == -1 && errno == EINVAL;
}

TEST(gives_random_bytes)
{
	assert_true(fills_just_the_buffer());
}

TEST(failure_sets_errno)
{
	assert_true(refuses_unknown_flags());
}

#if VSHIM_SUPPLIES_GETRANDOM && defined(SYS_getrandom)
static void *run_as_on_an_old_kernel(void *filtered)
{
	struct sock_filter rules[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_getrandom, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = { sizeof(rules) / sizeof(rules[0]), rules };

	*(bool *)filtered = !prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) &&
			    !prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &program, 0UL, 0UL);
	return fills_just_the_buffer() && refuses_unknown_flags() ? NULL : WRONG;
}

/* qemu-user has no seccomp. */
TEST(works_without_the_system_call)
{
	bool *filtered = shared_memory(sizeof(*filtered));

	run_processes(1, run_as_on_an_old_kernel, filtered);
	if (!*filtered)
		skip();
}
#define SHIM_TESTS cmocka_unit_test(works_without_the_system_call)
#else
#define SHIM_TESTS
#endif

RUN_TESTS(cmocka_unit_test(gives_random_bytes), cmocka_unit_test(failure_sets_errno), SHIM_TESTS)
