/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The state of core/buffer_watch.h, and what ends a watch without a CQE. News is whatever may tell the program
 * that its sends so far have arrived, as a peer's write does. No function here needs a lock.
 */
#ifndef SOFT_CORE_NEWS_H
#define SOFT_CORE_NEWS_H

#include "base/race.h"
#include "core/wqe.h"
#include "fabric/endpoint.h"

struct watched_sq;

/* One SGE of an outstanding send or write. */
struct watch {
	struct watched_sq *sq; /* NULL once the watch has ended */
	struct sge sge;
	uintptr_t digest;
	const void *call; /* the return address of its post, or NULL */
	uint32_t epoch;
	uint32_t ah_handle; /* or 0 */
	uint32_t wqe_next; /* the SQ index after the WQE */
	uint32_t completion; /* the SQ's count of completed WQEs, once this WQE is among them */
	uint8_t opcode;
	bool is_signaled, is_complete;
};

enum { MAX_WATCHES = 1024 };

/* An engine's watches, oldest first. Its lock guards all that other engines do not read. */
struct watches {
	_Alignas(CACHE_PAIR)
		uintptr_t start; /* with end, bounds their buffers; read by any engine */
	uintptr_t end;
	_Alignas(CACHE_PAIR) bool is_landing; /* the engine is writing to the program's memory */
	bool lacks_call; /* a watch has begun since the last post returned; read with no lock */
	int64_t spent; /* of the budget for watches */
	uintptr_t poster; /* the pthread_t that posted the newest */
	uint32_t head, tail;
	struct watch ring[MAX_WATCHES];
};

struct news {
	_Alignas(CACHE_PAIR) uint32_t epoch; /* counts the posts that have begun a watch */
	uint32_t latest; /* the epoch of the latest news; watches up to that one prove nothing */
	uint32_t watching; /* a bit for each engine that has a watch */
	struct watches engines[DATA_ENDPOINTS];
};

/* For counts that wrap. */
static inline bool count_is_after(uint32_t count, uint32_t other)
{
	return (int32_t)(count - other) > 0;
}

static inline uint32_t news_epoch(const struct news *news)
{
	return LOAD(news->epoch, ACQUIRE);
}

/* Before the program can see the news. */
static inline void note_news(struct news *news)
{
	uint32_t latest = LOAD(news->latest, ACQUIRE), epoch;

	while (latest != (epoch = news_epoch(news)) &&
	       !__atomic_compare_exchange_n(&news->latest, &latest, epoch, true, __ATOMIC_SEQ_CST,
					    __ATOMIC_ACQUIRE))
		;
}

/*
 * These go round each write of an engine's to the program's memory. A write to a watched buffer counts as news,
 * so that the program is not blamed for it. The second's fence pairs with that of a new watch.
 */
static inline void landing_begin(struct news *news, uint32_t engine)
{
	STORE(news->engines[engine].is_landing, true, RELAXED);
	__atomic_thread_fence(__ATOMIC_RELEASE);
}

static inline void landing_end(struct news *news, uint32_t engine, bool has_other_engines,
			       const void *start, size_t size)
{
	if (has_other_engines)
		__atomic_thread_fence(__ATOMIC_SEQ_CST);
	for_each_bit(index, LOAD(news->watching, RELAXED))
		if ((uintptr_t)start < LOAD(news->engines[index].end, RELAXED) &&
		    (uintptr_t)start + size > LOAD(news->engines[index].start, RELAXED))
			note_news(news);
	STORE(news->engines[engine].is_landing, false, RELEASE);
}

#endif
