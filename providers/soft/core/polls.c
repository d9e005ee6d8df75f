// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/polls.h"

#include "core/progress.h"
#include "core/qp.h"

void engines_unlock(struct node *node, uint32_t engines)
{
	for_each_bit(index, engines)
		lock_release(&node->engines[index].lock);
}

/* Returns the engines, which may change until one of them is locked. */
uint32_t cq_lock_engines(struct node *node, uint32_t cq_handle)
{
	for (;;) {
		uint32_t engines = engines_of_cq(node, cq_handle);

		for_each_bit(index, engines)
			lock_acquire(&node->engines[index].lock);
		if (engines == engines_of_cq(node, cq_handle))
			return engines;
		engines_unlock(node, engines);
	}
}

static void cq_take_sends(struct cq *cq, uint32_t count)
{
	bool is_exact = count != UINT32_MAX;

	cq->has_been_polled = true;
	for (const struct unpolled_send *send; count && (send = cq_take_unpolled(cq)); count--)
		sq_note_polled(send, is_exact);
}

void cq_was_polled(struct node *node, uint32_t cq_handle, uint32_t sends, bool has_receives)
{
	uint32_t engines = cq_lock_engines(node, cq_handle), epoch = 0;
	struct cq *cq = table_get(&node->tables[OBJECT_CQ], cq_handle);

	if (cq) {
		cq_take_sends(cq, sends);

		/* A datagram that crossed one of the program's may make that one needless, as in UCX's handshake. */
		epoch = cq->takes_datagrams ? news_epoch(&node->news) : cq->receive_epoch;
	}
	engines_unlock(node, engines);
	if (cq && has_receives && LOAD(node->news.watching, RELAXED))
		watches_end_before_news(node, epoch);
}

uint32_t cq_count_cqes(struct node *node, uint32_t cq_handle)
{
	uint32_t engines = cq_lock_engines(node, cq_handle);
	const struct cq *cq = table_get(&node->tables[OBJECT_CQ], cq_handle);
	uint32_t count = cq && node->nic->count_cqes ? node->nic->count_cqes(cq) : UINT32_MAX;

	engines_unlock(node, engines);
	return count;
}
