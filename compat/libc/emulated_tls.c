// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The run-time half of emulated TLS. libgcc's takes any libc that defines __GLIBC__ to be without
 * threads unless it has __pthread_key_create, which LinuxThreads does not; every thread then gets
 * the same copy of each __thread variable. Defining that name would reach neither libgcc_s.so nor
 * rdma-core's static archives, which rename it. So this replaces libgcc's function.
 *
 * Each variable has a key of its own and nothing else is kept, so that all the copies of this file
 * in a process agree, and a library can be unloaded while threads live on.
 */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What gcc and clang emit for each variable. */
struct variable {
	size_t size;
	size_t alignment;
	uintptr_t key_plus_one; /* ours to use; starts as 0 */
	const void *initial_value; /* NULL for zeros */
};

void *vshim_tls_address(struct variable *variable) __asm__("__emutls_get_address");

/* The compiler's caller has no way to hear of a failure. */
static _Noreturn void give_up(const char *resource)
{
	fprintf(stderr, "verbshim: no %s left for a __thread variable\n", resource);
	abort();
}

static pthread_key_t key_of(struct variable *variable)
{
	uintptr_t stored = __atomic_load_n(&variable->key_plus_one, __ATOMIC_ACQUIRE);
	pthread_key_t key;

	if (stored)
		return (pthread_key_t)(stored - 1);
	if (pthread_key_create(&key, free))
		give_up("thread-specific key");
	if (__atomic_compare_exchange_n(&variable->key_plus_one, &stored, (uintptr_t)key + 1, 0,
					__ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
		return key;
	pthread_key_delete(key);
	return (pthread_key_t)(stored - 1);
}

void *vshim_tls_address(struct variable *variable)
{
	size_t alignment = variable->alignment;
	pthread_key_t key = key_of(variable);
	void *copy = pthread_getspecific(key);

	if (copy)
		return copy;
	if (alignment < sizeof(void *))
		alignment = sizeof(void *);
	if (posix_memalign(&copy, alignment, variable->size ? variable->size : 1) ||
	    pthread_setspecific(key, copy))
		give_up("memory");
	if (variable->initial_value)
		return memcpy(copy, variable->initial_value, variable->size);
	return memset(copy, 0, variable->size);
}
