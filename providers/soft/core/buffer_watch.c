// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/buffer_watch.h"

#include "core/mr.h"
#include "memory/digest.h"

static struct watch *watch_at(struct watches *watches, uint32_t position)
{
	return &watches->ring[position % MAX_WATCHES];
}

static bool watch_applies(const struct send_wqe *wqe)
{
	return (wr_is_send(wqe->opcode) || wr_is_write(wqe->opcode)) &&
	       wqe->length > wqe->inline_length;
}

static int64_t watch_cost(const struct send_wqe *wqe)
{
	return watch_applies(wqe) ? (int64_t)WATCH_OVERHEAD + wqe->length : WATCH_GLANCE;
}

static bool sge_digest(const struct engine *engine, const struct mr *mr, const struct sge *sge,
		       uintptr_t *digest)
{
	return mr && umem_digest(engine->umem_port, &mr->umem, (size_t)(sge->addr - mr->iova),
				 sge->length, digest);
}

/* Also while another engine is at a write, of which we may have seen the bytes but not yet the news. */
static bool watch_is_excused(struct node *node, const struct watch *watch, bool has_changed)
{
	__atomic_thread_fence(__ATOMIC_ACQUIRE);
	for_each_bit(index, has_changed ? data_engines(node) : 0)
		if (LOAD(node->news.engines[index].is_landing, ACQUIRE))
			return true;
	return !count_is_after(watch->epoch, LOAD(node->news.latest, ACQUIRE));
}

/* After news the buffer is the program's again, and so is not even read. */
static SLOW_PATH void watch_compare(const struct engine *engine, const struct watch *watch)
{
	struct node *node = engine->node;
	uintptr_t digest;

	if (watch_is_excused(node, watch, false) ||
	    !sge_digest(engine, mr_of_sge(node, &watch->sge), &watch->sge, &digest) ||
	    digest == watch->digest || watch_is_excused(node, watch, true))
		return;
	misuse(watch->sq->qp, FINDING_BUFFER_CHANGED, watch->call,
	       "QP %#x: the %u bytes at %#llx in MR %#x have changed since their %s was posted, and no completion at or after it had been polled",
	       watch->sq->qpn, watch->sge.length, (unsigned long long)watch->sge.addr,
	       watch->sge.lkey, wr_name(watch->opcode));
}

static void watch_end(const struct engine *engine, struct watch *watch, bool compares)
{
	if (compares)
		watch_compare(engine, watch);
	watch->sq->count--;
	watch->sq = NULL;
}

/* Leaves the ring empty, or with a watch at its head that has not ended. */
static void watches_trim(const struct engine *engine)
{
	struct watches *watches = engine_watches(engine);

	while (watches->head != watches->tail && !watch_at(watches, watches->head)->sq)
		watches->head++;
	if (watches->head != watches->tail)
		return;

	/* No SQ has a cursor now, so the ring starts again where the cache has it. */
	watches->head = watches->tail = 0;
	__atomic_fetch_and(&engine->node->news.watching, ~(1U << engine->endpoint.index),
			   __ATOMIC_RELAXED);
}

/* An engine that writes to the buffer either sees these bounds, or has written before the digest is taken. */
static void watches_cover(const struct engine *engine, const uint8_t *buffer, size_t size)
{
	struct watches *watches = engine_watches(engine);
	uintptr_t start = (uintptr_t)buffer, end = start + size;
	bool is_first = watches->head == watches->tail;

	STORE(watches->start, is_first ? start : min(watches->start, start), RELAXED);
	STORE(watches->end, is_first ? end : max(watches->end, end), RELAXED);
	if (is_first)
		__atomic_fetch_or(&engine->node->news.watching, 1U << engine->endpoint.index,
				  __ATOMIC_RELAXED);
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
}

/* A full ring loses its oldest watch. */
static void watch_begin(const struct engine *engine, const struct watch *wanted)
{
	const struct mr *mr = mr_of_sge(engine->node, &wanted->sge);
	struct watches *watches = engine_watches(engine);
	struct watch *watch;

	if (!mr || !wanted->sge.length)
		return;
	if (watches->tail - watches->head == MAX_WATCHES) {
		watch_end(engine, watch_at(watches, watches->head), false);
		watches_trim(engine);
	}
	watches_cover(engine, mr->umem.start + (wanted->sge.addr - mr->iova), wanted->sge.length);
	watch = watch_at(watches, watches->tail);
	*watch = *wanted;
	if (!watch->sq->count++)
		watch->sq->cursor = watches->tail;
	watches->tail++;
	if (sge_digest(engine, mr, &watch->sge, &watch->digest))
		return;
	watch_end(engine, watch, false);
	watches_trim(engine);
}

static bool wqe_writes_word(const struct send_wqe *wqe)
{
	return wqe->opcode == IB_WR_RDMA_WRITE && wqe->sg_list.count == 1 &&
	       (wqe->length == sizeof(uint32_t) || wqe->length == sizeof(uint64_t)) &&
	       !(wqe->sg_list.sges->addr & (wqe->length - 1));
}

/*
 * A program may keep a copy of a counter at its peer by writing the same word to the same place, as perftest
 * does with its credits on iWARP. Whichever value a write carries, the copy ends with the last.
 */
static bool wqe_updates_counter(const struct engine *engine, struct watched_sq *sq,
				const struct send_wqe *wqe)
{
	struct watches *watches = engine_watches(engine);
	uint64_t addr = wqe->sg_list.sges->addr;

	if (sq->word.addr != addr || sq->word.remote_addr != wqe->rdma.remote_addr) {
		sq->word.addr = addr;
		sq->word.remote_addr = wqe->rdma.remote_addr;
		return false;
	}
	for (uint32_t at = watches->tail; sq->count && at != watches->head;) {
		struct watch *watch = watch_at(watches, --at);

		if (watch->sq == sq && watch->opcode == wqe->opcode && watch->sge.addr == addr &&
		    watch->sge.length == wqe->length) {
			watch_end(engine, watch, false);
			watches_trim(engine);
			break;
		}
	}
	return true;
}

void watch_posted_wqe(struct engine *engine, struct watched_sq *sq, const struct send_wqe *wqe,
		      bool is_signaled)
{
	struct watches *watches = engine_watches(engine);
	struct watch watch = { .sq = sq, .wqe_next = wqe->next, .opcode = (uint8_t)wqe->opcode };
	bool is_counter = wqe_writes_word(wqe) && wqe_updates_counter(engine, sq, wqe);

	if (watches->spent >= WATCH_BUDGET)
		return;
	watches->spent += watch_cost(wqe);
	if (is_counter || !watch_applies(wqe))
		return;
	STORE(watches->poster, (uintptr_t)pthread_self(), RELAXED);
	STORE(watches->lacks_call, true, RELAXED);
	watch.is_signaled = is_signaled;
	watch.ah_handle = sq->names_ahs ? wqe->ud.ah_handle : 0;
	watch.epoch = ADD(engine->node->news.epoch, 1);
	for (uint32_t i = 0; i < wqe->sg_list.count; i++) {
		watch.sge = wqe->sg_list.sges[i];
		watch_begin(engine, &watch);
	}
}

SLOW_PATH void watches_name_post(struct engine *engine, uint32_t qpn, const void *call)
{
	struct watches *watches = engine_watches(engine);

	STORE(watches->lacks_call, false, RELAXED);
	for (uint32_t at = watches->tail; at != watches->head;) {
		struct watch *watch = watch_at(watches, --at);

		if (!watch->sq || watch->sq->qpn != qpn || watch->call)
			return;
		watch->call = call;
	}
}

static SLOW_PATH void watches_note_completion(struct watches *watches, struct watched_sq *sq,
					      uint32_t wqe_next)
{
	if (count_is_after(watches->head, sq->cursor))
		sq->cursor = watches->head;
	for (; sq->cursor != watches->tail; sq->cursor++) {
		struct watch *watch = watch_at(watches, sq->cursor);

		if (watch->sq != sq)
			continue;
		if (watch->wqe_next != wqe_next)
			return;
		watch->is_complete = true;
		watch->completion = sq->completed;
	}
}

void watch_completed_wqe(struct engine *engine, struct watched_sq *sq, const struct send_wqe *wqe)
{
	struct watches *watches = engine_watches(engine);

	watches->spent = max(watches->spent - watch_cost(wqe) / WATCH_SHARE, 0);
	sq->completed++;
	if (sq->count)
		watches_note_completion(watches, sq, wqe->next);
}

SLOW_PATH void watches_end(struct engine *engine, struct watched_sq *sq, uint32_t completed,
			   bool compares)
{
	struct watches *watches = engine_watches(engine);

	for (uint32_t at = watches->head; sq->count && at != watches->tail; at++) {
		struct watch *watch = watch_at(watches, at);

		if (watch->sq != sq)
			continue;
		if (!watch->is_complete || count_is_after(watch->completion, completed))
			break;
		watch_end(engine, watch, compares);
	}
	watches_trim(engine);
}

void watches_drop(struct engine *engine, struct watched_sq *sq)
{
	struct watches *watches = engine_watches(engine);

	if (!sq->count)
		return;
	for (uint32_t at = watches->head; at != watches->tail; at++)
		if (watch_at(watches, at)->sq == sq)
			watch_end(engine, watch_at(watches, at), false);
	watches_trim(engine);
}

static void watches_end_up_to(const struct engine *engine, uint32_t epoch)
{
	struct watches *watches = engine_watches(engine);

	while (watches->head != watches->tail) {
		struct watch *oldest = watch_at(watches, watches->head);

		if (count_is_after(oldest->epoch, epoch))
			return;
		watch_end(engine, oldest, !oldest->sq->may_poll_unseen);
		watches_trim(engine);
	}
}

void watches_end_before_response(struct engine *engine)
{
	const struct watches *watches = engine_watches(engine);

	if (watches->head != watches->tail)
		watches_end_up_to(engine, news_epoch(&engine->node->news));
}

/* A QP that has left RTS may be flushing, which needs no MR and no AH. */
static bool watch_is_outstanding(struct node *node, const struct watch *watch)
{
	return watch->sq && !watch->sq->may_poll_unseen && *watch->sq->qp_state == IB_QPS_RTS &&
	       !watch_is_excused(node, watch, false);
}

/* A program that signals no datagram can only wait for them to go, as mckey does. */
static void watch_check_destruction(const struct watch *watch, struct object *object)
{
	if (object->type == OBJECT_AH && watch->ah_handle == object->handle &&
	    (watch->is_signaled || !watch->is_complete))
		misuse(object, FINDING_DESTROYED_AH, NULL,
		       "QP %#x: AH %u is destroyed while a %s names it, and no completion at or after that WR has been polled",
		       watch->sq->qpn, object->handle, wr_name(watch->opcode));
	if (object->type == OBJECT_MR &&
	    watch->sge.lkey == container_of(object, struct mr, object)->key)
		misuse(object, FINDING_DEREGISTERED_MR, NULL,
		       "QP %#x: MR %#x is deregistered while a %s names it, and no completion at or after that WR has been polled",
		       watch->sq->qpn, watch->sge.lkey, wr_name(watch->opcode));
}

SLOW_PATH void watches_check_destruction(struct object *object)
{
	struct node *node = object_node(object);

	for_each_bit(index, LOAD(node->news.watching, RELAXED)) {
		struct watches *watches = &node->news.engines[index];

		for (uint32_t at = watches->head; at != watches->tail; at++)
			if (watch_is_outstanding(node, watch_at(watches, at)))
				watch_check_destruction(watch_at(watches, at), object);
	}
}

/* A thread does not wait for an engine that another thread posts on. */
SLOW_PATH void watches_end_before_news(struct node *node, uint32_t epoch)
{
	for_each_bit(index, LOAD(node->news.watching, ACQUIRE)) {
		struct engine *engine = &node->engines[index];

		if (LOAD(engine_watches(engine)->poster, RELAXED) == (uintptr_t)pthread_self()) {
			lock_acquire(&engine->lock);
		} else if (!lock_try(&engine->lock)) {
			note_news(&node->news);
			continue;
		}
		watches_end_up_to(engine, epoch);
		lock_release(&engine->lock);
	}
}
