// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/thread.h"

#include "base/linuxthreads.h"

#if HAS_LINUXTHREADS
#include <sched.h>
#include <sys/mman.h>

#include "libc/futex.h"

/*
 * LinuxThreads finds the calling thread's descriptor from the stack pointer. From a few slots below the first
 * thread's stack upwards, it answers with the first thread's. Further down, it takes the top of the aligned slot.
 */
enum { STACK_SLOT = 2 << 20, FIRST_THREAD_SLOTS = 3, MAX_SLOTS_TRIED = 1024 };
enum { CLONED_STACK_SIZE = 1 << 20, MAX_DESCRIPTOR_SIZE = 4096 };

enum { THREAD_ENDED, THREAD_STARTING, THREAD_RUNNING };

/* The start of LinuxThreads's descriptor. Zeros are right for all that adopt_descriptor() does not set. */
struct thread_descriptor {
	void *links[4];
	pthread_t id;
	int pid, priority;
	void *lock;
	int signal;
	void *jump_buffers[2];
	char exit_flags[3];
	void *result;
	int result_code;
	void *joiner, *cleanup;
	char cancel_flags[3];
	int *errno_location;
	int own_errno;
};

/* On the creator's stack, until the state leaves THREAD_STARTING. */
struct thread_launch {
	struct thread *thread;
	pthread_key_t key;
	void *(*body)(void *);
	void *argument;
	int error;
};

/* libc shows a descriptor only as the owner of a mutex. Of the calls that lock one, this is still libc's. */
static struct thread_descriptor *own_descriptor(void)
{
	pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

	pthread_mutex_timedlock(&mutex, &(struct timespec){ 0 });
	return (struct thread_descriptor *)mutex.__m_owner;
}

static bool descriptor_layout_is_known(void)
{
	return own_descriptor()->errno_location == &errno;
}

/* Fails on a CPU where libc keeps the descriptor's address in a register. Returns an errno. */
static int adopt_descriptor(const struct thread_launch *launch, int tid)
{
	struct thread_descriptor *descriptor = own_descriptor();

	if ((uintptr_t)launch->thread->stack_top - (uintptr_t)descriptor > MAX_DESCRIPTOR_SIZE)
		return EOPNOTSUPP;
	descriptor->errno_location = &descriptor->own_errno;
	descriptor->pid = tid;

	/* A key's first use calls libc's calloc(), whose lock is free while the creator waits. */
	return pthread_setspecific(launch->key, NULL);
}

/* The kernel's wake-up at a thread's end is not a private one. */
static void wait_while_state_is(struct thread *thread, uint32_t state)
{
	while (LOAD(thread->state, ACQUIRE) == state)
		vshim_futex(&thread->state, FUTEX_WAIT, state, NULL, 0);
}

static int cloned_thread_main(void *argument)
{
	struct thread_launch *creators = argument, launch = *creators;
	struct thread *thread = launch.thread;
	int error = adopt_descriptor(&launch, (int)syscall(SYS_set_tid_address, &thread->state));

	STORE(creators->error, error, RELEASE);
	if (!error) {
		STORE(thread->state, THREAD_RUNNING, RELEASE);
		vshim_futex(&thread->state, FUTEX_WAKE, 1, NULL, 0);
		launch.body(launch.argument);
	}

	/* If this function returned, libc's clone() would call _exit(), which ends the process. */
	return (int)syscall(SYS_exit, 0);
}

/* Takes the highest free slot that libc would not count as the first thread's. Returns its top, or NULL. */
static char *map_stack(void)
{
	uintptr_t slot = (uintptr_t)__builtin_frame_address(0) / STACK_SLOT;

	for (uintptr_t down = FIRST_THREAD_SLOTS; down < min(slot, MAX_SLOTS_TRIED); down++) {
		char *wanted = u64_to_ptr((slot - down) * STACK_SLOT - CLONED_STACK_SIZE);
		char *stack = mmap(wanted, CLONED_STACK_SIZE, PROT_READ | PROT_WRITE,
				   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

		if (stack == MAP_FAILED)
			break;
		if (stack == wanted && !mprotect(stack, (size_t)getpagesize(), PROT_NONE))
			return stack + CLONED_STACK_SIZE;
		munmap(stack, CLONED_STACK_SIZE);
	}
	return NULL;
}

static int clone_thread(struct thread_launch *launch)
{
	int flags =
		CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM;
	struct thread *thread = launch->thread;

	if (!descriptor_layout_is_known())
		return EOPNOTSUPP;
	if (!thread->stack_top)
		STORE(thread->stack_top, map_stack(), RELAXED);
	if (!thread->stack_top)
		return EAGAIN;
	STORE(thread->state, THREAD_STARTING, RELAXED);
	if (clone(cloned_thread_main, thread->stack_top - MAX_DESCRIPTOR_SIZE, flags, launch) < 0)
		return errno;
	wait_while_state_is(thread, THREAD_STARTING);
	return LOAD(launch->error, ACQUIRE);
}

/* pthread_create() returns EAGAIN for any failure, but leaves clone()'s own cause in errno. */
int thread_start(struct thread *thread, pthread_key_t key, void *(*body)(void *), void *argument)
{
	if (!thread_is_cloned(thread)) {
		int error;

		errno = 0;
		error = pthread_create(&thread->id, NULL, body, argument);
		if (error != EAGAIN || errno != EINVAL)
			return error;
	}
	return clone_thread(&(struct thread_launch){ thread, key, body, argument, 0 });
}

void thread_join(struct thread *thread)
{
	if (thread_is_cloned(thread))
		wait_while_state_is(thread, THREAD_RUNNING);
	else
		pthread_join(thread->id, NULL);
}
#else
int thread_start(struct thread *thread, __attribute__((unused)) pthread_key_t key,
		 void *(*body)(void *), void *argument)
{
	return pthread_create(&thread->id, NULL, body, argument);
}

void thread_join(struct thread *thread)
{
	pthread_join(thread->id, NULL);
}
#endif
