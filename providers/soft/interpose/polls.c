// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/polls.h"

#include "base/undefined.h"
#include "interpose/state.h"
#include "uapi/io.h"

struct wrapped_cq {
	start_poll_function
		*start_poll; /* a provider may have different ones for each kind of CQ */
	next_poll_function *next_poll;
	uintptr_t owner; /* the pthread_t that polled first, which needs no atomic operation */
	uint32_t guests; /* other threads that are in a poll */
	uint32_t batch; /* CQEs since start_poll; the provider's lock guards this */
	bool owner_polls, checks_next_poll, has_lost_count;
};

enum { WRAPPED_ROWS = 8, WRAPPED_COLUMNS = MAX_WRAPPED_CQ_HANDLE / WRAPPED_ROWS + 1 };

static poll_cq_function *provider_poll_cq;
static bool spoils_opcodes;

/* Neighbouring handles are in different rows, so that two threads' CQs share no cache line. */
static struct wrapped_cq wrapped_cqs[WRAPPED_ROWS][WRAPPED_COLUMNS];

static struct wrapped_cq *wrapped_cq_of(const struct user_cq *cq)
{
	uint32_t handle = min(cq->handle, (uint32_t)MAX_WRAPPED_CQ_HANDLE);

	return &wrapped_cqs[handle % WRAPPED_ROWS][handle / WRAPPED_ROWS];
}

/*
 * A poll lasts until it has told the device of its CQEs. The provider's lock shows these stores to whoever takes
 * a later CQE. Returns whether the caller polls as the owner.
 */
static bool poll_begin(struct wrapped_cq *wrapped)
{
	uintptr_t self = (uintptr_t)pthread_self(), owner = LOAD(wrapped->owner, RELAXED);

	if (!owner) {
		allow_races(wrapped, sizeof(*wrapped));
		if (__atomic_compare_exchange_n(&wrapped->owner, &owner, self, false,
						__ATOMIC_RELAXED, __ATOMIC_RELAXED))
			owner = self;
	}
	if (owner != self || LOAD(wrapped->owner_polls, RELAXED)) {
		__atomic_fetch_add(&wrapped->guests, 1, __ATOMIC_RELAXED);
		return false;
	}
	__atomic_store_n(&wrapped->owner_polls, true, __ATOMIC_RELAXED);
	return true;
}

static void poll_end(struct wrapped_cq *wrapped, bool is_owner)
{
	if (is_owner)
		__atomic_store_n(&wrapped->owner_polls, false, __ATOMIC_RELEASE);
	else
		__atomic_fetch_sub(&wrapped->guests, 1, __ATOMIC_RELEASE);
}

static uint32_t count_pollers(const struct wrapped_cq *wrapped)
{
	return LOAD(wrapped->owner_polls, ACQUIRE) + LOAD(wrapped->guests, ACQUIRE);
}

/* Another poller may hold older CQEs, and then a count does not say which ours are. */
static void report_cqes(struct user_cq *cq, struct wrapped_cq *wrapped, uint32_t sends,
			bool has_receives)
{
	bool has_lost_count = LOAD(wrapped->has_lost_count, RELAXED), is_told;

	if (has_lost_count || (sends && count_pollers(wrapped) > 1))
		sends = UINT32_MAX;
	is_told = vshim_soft_polled(&vshim_soft_process, cq->handle, sends, has_receives);
	if (sends && has_lost_count == is_told)
		STORE(wrapped->has_lost_count, !is_told, RELAXED);
	happens_after(cq);
}

/* Some providers fill these from their own records, and others leave what the caller had there. */
static void spoil_failed_wc(struct user_wc *wc)
{
	if (spoils_opcodes)
		wc->opcode = wc_undefined_opcode(wc->opcode);
	wc->byte_len = wc->wc_flags = WC_UNDEFINED;
}

static void report_wcs(struct user_cq *cq, struct wrapped_cq *wrapped, struct user_wc *wcs,
		       int count)
{
	bool has_receives = false;
	uint32_t sends = 0;

	for (struct user_wc *wc = wcs; wc < wcs + count; wc++) {
		if (wc->status)
			spoil_failed_wc(wc);
		else if (wc->opcode & USER_WC_RECV)
			has_receives = true;
		else
			sends++;
	}
	report_cqes(cq, wrapped, sends, has_receives);
}

/* What is complete already is returned first. */
int vshim_soft_poll_cq(struct user_cq *cq, int entries, void *wc)
{
	struct wrapped_cq *wrapped = wrapped_cq_of(cq);
	bool is_owner;
	int count;

	is_owner = poll_begin(wrapped);
	count = provider_poll_cq(cq, entries, wc);
	if (!count) {
		vshim_soft_poll(&vshim_soft_process, cq->handle);
		count = provider_poll_cq(cq, entries, wc);
	}
	if (count > 0)
		report_wcs(cq, wrapped, wc, count);
	poll_end(wrapped, is_owner);
	if (!count)
		vshim_soft_poll_was_empty(&vshim_soft_process, cq->handle);
	return count;
}

static void report_current(struct user_cq *cq, struct wrapped_cq *wrapped)
{
	const struct user_cq_ex *extended = (struct user_cq_ex *)cq;
	bool is_receive = !extended->status && extended->read_opcode(cq) & USER_WC_RECV;

	report_cqes(cq, wrapped, !extended->status && !is_receive, is_receive);
}

/* The provider holds no lock after ENOENT. */
static int start_poll(struct user_cq *cq, void *attr)
{
	struct wrapped_cq *wrapped = wrapped_cq_of(cq);
	start_poll_function *provider_start_poll = LOAD(wrapped->start_poll, ACQUIRE);
	bool is_owner;
	int error;

	is_owner = poll_begin(wrapped);
	error = provider_start_poll(cq, attr);
	if (error == ENOENT) {
		vshim_soft_poll(&vshim_soft_process, cq->handle);
		error = provider_start_poll(cq, attr);
	}
	if (!error) {
		STORE(wrapped->batch, 1, RELAXED);
		report_current(cq, wrapped);
	}
	poll_end(wrapped, is_owner);
	if (error == ENOENT)
		vshim_soft_poll_was_empty(&vshim_soft_process, cq->handle);
	return error;
}

/* Before release 59 rxe's own ENOENT ends the batch, and end_poll then unlocks twice, or takes a CQE too many. */
static int next_poll(struct user_cq *cq)
{
	struct wrapped_cq *wrapped = wrapped_cq_of(cq);
	uint32_t batch = LOAD(wrapped->batch, RELAXED);
	bool is_owner;
	int error;

	if (wrapped->checks_next_poll &&
	    vshim_soft_count_cqes(&vshim_soft_process, cq->handle) <= batch)
		return errno = ENOENT;
	is_owner = poll_begin(wrapped);
	error = wrapped->next_poll(cq);
	if (!error) {
		STORE(wrapped->batch, batch + 1, RELAXED);
		report_current(cq, wrapped);
	}
	poll_end(wrapped, is_owner);
	return error;
}

void vshim_soft_wrap_plain_polls(struct user_context *context, bool cqes_are_spoilt)
{
	if (!provider_poll_cq) {
		provider_poll_cq = context->poll_cq;
		spoils_opcodes = !cqes_are_spoilt;
	}
	context->poll_cq = vshim_soft_poll_cq;
}

/* Another thread may be polling the CQ, which is still empty. */
void vshim_soft_wrap_extended_polls(struct user_cq_ex *cq, bool checks_next_poll)
{
	struct wrapped_cq *wrapped = wrapped_cq_of(&cq->cq);

	if (cq->start_poll == start_poll)
		return;
	wrapped->next_poll = cq->next_poll;
	wrapped->checks_next_poll = checks_next_poll;
	STORE(wrapped->start_poll, cq->start_poll, RELEASE);
	STORE(cq->next_poll, &next_poll, RELEASE);
	STORE(cq->start_poll, &start_poll, RELEASE);
}
