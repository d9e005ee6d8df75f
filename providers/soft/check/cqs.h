/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What rests on the CQEs that nobody has polled: the finding unarmed-cq, and stale completions. */
#ifndef SOFT_CHECK_CQS_H
#define SOFT_CHECK_CQS_H

#include "check/report.h"
#include "check/waiters.h"
#include "core/qp.h"

struct cqs {
	struct node *node;
	struct reporter *reporter;
	uint32_t cq_to_pause,
		pauses; /* for cqs_widen_arming_race(); each empty poll reads the first */
	uint32_t suspects; /* CQs that are CQ_SUSPECTED; each poll that takes a CQE reads this */
	struct waiters waiters;
};

/* As the observer's functions. */
INTERNAL void cqs_note_cqe(struct cqs *cqs, struct cq *cq, struct engine *engine,
			   const struct cqe *cqe);
INTERNAL void cqs_note_new_qp(struct cqs *cqs, const struct qp *qp);
INTERNAL void cqs_note_destroyed_qp(struct cqs *cqs, const struct qp *qp);
INTERNAL void cqs_note_destroyed_cq(struct cqs *cqs, const struct cq *cq);

/*
 * Without a lock, after a poll has found the CQ empty. A program that now arms the CQ and waits, without
 * polling again, loses a completion that comes in between. A few times, this pauses to let one come.
 */
INTERNAL void cqs_widen_arming_race(struct cqs *cqs, uint32_t cq_handle);

/* Without a lock, after a poll has taken CQEs while there are suspects. The process may end right after. */
INTERNAL void cqs_note_poll(struct cqs *cqs, uint32_t cq_handle);

#endif
