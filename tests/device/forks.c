// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* fork(), from wherever a program may call it on Linux. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "remote.h"

/* The harness opens the device before any case runs, so handlers that are to be older come from here. */
static void (*before_fork)(void), (*after_fork)(void), (*in_child)(void);

static void call(void (*handler)(void))
{
	if (handler)
		handler();
}

static void call_before_fork(void)
{
	call(before_fork);
}

static void call_after_fork(void)
{
	call(after_fork);
}

static void call_in_child(void)
{
	call(in_child);
}

__attribute__((constructor)) static void register_handlers(void)
{
	pthread_atfork(call_before_fork, call_after_fork, call_in_child);
}

static void child_succeeds(pid_t child)
{
	int status = -1;

	CHECK(child > 0 && waitpid(child, &status, 0) == child);
	SAME(status, 0);
}

static void fork_and_wait(void)
{
	pid_t child = fork();

	if (!child)
		_exit(0);
	child_succeeds(child);
}

CASE("fork/child_polls", "verbshim: a child that polls its parent's CQ writes to no descriptor")
{
	int ends[2];
	pid_t child;

	DONE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	SAME(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
	pair();
	child = fork();
	if (!child) {
		for (int i = 0; i < 1000; i++)
			ibv_poll_cq(a.send_cq, 1, &(struct ibv_wc){ 0 });
		_exit(0);
	}
	child_succeeds(child);
	CHECK(!readable_within(ends[1], 0));
	works(request(IBV_WR_SEND, 100));
}

static pthread_barrier_t all_started;

static void *allocate_pd(void *inherited)
{
	pthread_barrier_wait(&all_started);
	return ibv_alloc_pd(inherited);
}

/* The parent's objects are the first of their types, as the child's would be. */
static void use_inherited_context(void)
{
	struct ibv_pd *parents = domain();
	struct end old = a;
	pthread_t threads[4];
	void *pd = NULL;

	DONE(pthread_barrier_init(&all_started, NULL, COUNT(threads)));
	for (size_t i = 0; i < COUNT(threads); i++)
		DONE(pthread_create(&threads[i], NULL, allocate_pd, context()));
	for (size_t i = 0; i < COUNT(threads); i++)
		CHECK(!pthread_join(threads[i], &pd) && pd);
	a = b = end_defaults();
	a.init.pd = b.init.pd = pd;
	pair();
	CHECK(ibv_dereg_mr(old.mr) && ibv_destroy_qp(old.qp) && ibv_dealloc_pd(parents));
	CHECK(!readable_within(context()->async_fd, 0));
	works(request(IBV_WR_SEND, 100));
}

CASE("fork/child_has_own_objects",
     "verbshim: a child makes its own objects in its parent's context, and reaches none of the parent's")
{
	pid_t child;

	pair();
	child = fork();
	if (!child) {
		use_inherited_context();
		_exit(0);
	}
	child_succeeds(child);
	works(request(IBV_WR_SEND, 100));
}

static struct ibv_mr *cached;
static bool works_in_child = true;

static void flush_cache(void)
{
	DONE(ibv_dereg_mr(cached));
}

CASE("fork/verb_before", "verbshim: an atfork handler that is older than the device may call verbs")
{
	before_fork = flush_cache;
	cached = region(memory_new(PAGE), PAGE, 0);
	fork_and_wait();
}

static void flush_cache_in_child(void)
{
	works_in_child =
		!ibv_dereg_mr(cached) || !ibv_post_send(a.qp, request(IBV_WR_RDMA_WRITE, 0),
							&(struct ibv_send_wr *){ NULL });
}

CASE("fork/verb_in_child",
     "verbshim: such a handler fails in the child, as on Linux, and harms nothing")
{
	pid_t child;

	in_child = flush_cache_in_child;
	pair();
	cached = b.mr;
	child = fork();
	if (!child)
		_exit(works_in_child);
	child_succeeds(child);
	stays_empty(a.send_cq);
	DONE(ibv_dereg_mr(cached));
}

static pthread_mutex_t programs_lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t has_lock, is_forking;

static void take_lock(void)
{
	sem_post(&is_forking);
	pthread_mutex_lock(&programs_lock);
}

static void drop_lock(void)
{
	pthread_mutex_unlock(&programs_lock);
}

static void *call_verb_with_lock(void *unused)
{
	pthread_mutex_lock(&programs_lock);
	DONE(sem_post(&has_lock) || sem_wait(&is_forking));
	MADE(ibv_create_comp_channel(context()));
	drop_lock();
	return unused;
}

CASE("fork/lock_around_verb", "verbshim: an atfork handler may wait for a thread that calls a verb")
{
	pthread_t thread;

	DONE(sem_init(&has_lock, 0, 0) || sem_init(&is_forking, 0, 0));
	before_fork = take_lock;
	after_fork = in_child = drop_lock;
	context();
	DONE(pthread_create(&thread, NULL, call_verb_with_lock, NULL) || sem_wait(&has_lock));
	fork_and_wait();
	DONE(pthread_join(thread, NULL));
}

static volatile pid_t forked = -1;

/* As a crash reporter, or a checkpoint. Both processes then go on with what was interrupted. */
static void fork_at_fault(__attribute__((unused)) int number)
{
	mprotect(a.memory, PAGE, PROT_READ | PROT_WRITE);
	forked = fork();
}

CASE("fork/in_handler",
     "verbshim: a signal handler may fork in the midst of a post, which is done once")
{
	struct remote remote = remote_start(SLEEPS);
	struct ibv_send_wr *write;

	remote_connect(&remote);
	write = request(IBV_WR_RDMA_WRITE, 100);
	DONE(sigaction(SIGSEGV, &(struct sigaction){ .sa_handler = fork_at_fault }, NULL));
	/* The device would get past a protection that it was told of. */
	DONE((int)syscall(SYS_mprotect, a.memory, PAGE, PROT_NONE));
	post(write);
	if (!forked)
		_exit(0);
	child_succeeds(forked);
	completes(write, IBV_WC_SUCCESS);
	stays_empty(a.send_cq);
	remote_echoes(100);
}

CASE("fork/holds_copies",
     "verbshim: peers see a process close the device, whoever has copies of its descriptors")
{
	struct remote remote = remote_start(LEAVES_COPIES);

	remote_connect(&remote);
	DONE(kill(remote.process, SIGUSR1));
	SAME(waitpid(remote.process, NULL, WUNTRACED), remote.process);
	completes(post(request(IBV_WR_RDMA_WRITE, 100)), IBV_WC_RETRY_EXC_ERR);
}
