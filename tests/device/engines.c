// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Threads with their own QPs and CQs don't wait for each other, and those that share them lose nothing. */
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "fixtures/traffic.h"

static sem_t is_held, may_go_on;
static bool holds_madvise;

static void hold_this_thread(void)
{
	sem_post(&is_held);
	sem_wait(&may_go_on);
}

/* Traffic between a and b goes on while another thread is held inside the device. */
static void works_beside(void *(*held)(void *), void *argument)
{
	pthread_t thread;

	DONE(sem_init(&is_held, 0, 0) || sem_init(&may_go_on, 0, 0));
	DONE(pthread_create(&thread, NULL, held, argument) || sem_wait(&is_held));
	for (int i = 0; i < 100; i++)
		works(request(IBV_WR_SEND, 100));
	DONE(sem_post(&may_go_on) || pthread_join(thread, NULL));
}

int madvise(void *start, size_t size, int advice)
{
	if (__atomic_exchange_n(&holds_madvise, false, __ATOMIC_RELAXED))
		hold_this_thread();
	return ((__typeof__(&madvise))dlsym(RTLD_NEXT, "madvise"))(start, size, advice);
}

static void *register_memory(void *memory)
{
	holds_madvise = true;
	return MADE(ibv_reg_mr(domain(), memory, 16 * PAGE, IBV_ACCESS_LOCAL_WRITE));
}

CASE("thread/reg_mr", "verbshim: traffic goes on while ibv_reg_mr faults its pages in")
{
	pair();
	works_beside(register_memory, memory_new(16 * PAGE));
}

static void *reregister_memory(void *mr)
{
	int error;

	holds_madvise = true;
	error = ibv_rereg_mr(mr, IBV_REREG_MR_CHANGE_ACCESS, NULL, NULL, 0, IBV_ACCESS_LOCAL_WRITE);
	CHECK(!error);
	return NULL;
}

CASE("mlx5/rereg_mr", "verbshim: traffic goes on while ibv_rereg_mr faults its pages in")
{
	struct ibv_mr *mr;

	pair();
	mr = MADE(ibv_reg_mr(domain(), memory_new(16 * PAGE), 16 * PAGE, 0));
	need(!ibv_rereg_mr(mr, IBV_REREG_MR_CHANGE_ACCESS, NULL, NULL, 0, 0),
	     "the card can't change an MR");
	works_beside(reregister_memory, mr);
}

static struct end other;
static void *guarded;

static void hold_at_fault(__attribute__((unused)) int number)
{
	hold_this_thread();
	mprotect(guarded, PAGE, PROT_READ | PROT_WRITE);
}

static void *post_on_other(void *wr)
{
	DONE(try_post(&other, wr));
	return NULL;
}

static void connect_to_itself(struct end *end)
{
	*end = end_defaults();
	make(end);
	aim(end, end);
	end->link.rq_psn = end->link.sq_psn;
	move(end, IBV_QPS_RTS);
}

CASE("thread/own_qps", "verbshim: traffic goes on while another thread is in the midst of a post")
{
	struct ibv_send_wr *wr;

	/* The background thread looks at one engine after another, so a and b must need nothing of it. */
	a.send_cq = b.send_cq = new_cq(QUEUE_DEPTH);
	pair();
	connect_to_itself(&other);
	wr = request_between(&other, &other, IBV_WR_RDMA_WRITE, 100);
	guarded = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	*wr->sg_list = (struct ibv_sge){ (uintptr_t)guarded, 100, region(guarded, PAGE, 0)->lkey };
	memory_store(other.memory + REMOTE, guarded, 100);
	DONE(sigaction(SIGSEGV, &(struct sigaction){ .sa_handler = hold_at_fault }, NULL));
	/* The device would get past a protection that it was told of. */
	DONE((int)syscall(SYS_mprotect, guarded, PAGE, PROT_NONE));
	works_beside(post_on_other, wr);
	completes_on(&other, wr, IBV_WC_SUCCESS);
}

CASE("thread/joined_cqs", "verbshim: a QP may join two CQs that other QPs have been using apart")
{
	struct end first, second;
	struct ibv_cq *cq;

	connect_to_itself(&second);
	first = end_defaults();
	first.channel = MADE(ibv_create_comp_channel(context()));
	make(&first);
	a.send_cq = first.send_cq;
	a.recv_cq = second.recv_cq;
	b.send_cq = second.send_cq;
	b.recv_cq = first.recv_cq;
	pair();
	for (int i = 0; i < 100; i++) {
		DONE(ibv_req_notify_cq(a.send_cq, 0));
		works(request(IBV_WR_SEND, 100));
		DONE(ibv_get_cq_event(first.channel, &cq, &(void *){ NULL }));
		CHECK(cq == a.send_cq);
	}
}
