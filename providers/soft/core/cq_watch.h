/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What check/cqs.c remembers of a CQ. It is guarded as the CQ is. */
#ifndef SOFT_CORE_CQ_WATCH_H
#define SOFT_CORE_CQ_WATCH_H

#include "base/timer.h"

struct cqs;
struct engine;
struct qp;

struct cq_watch {
	uint32_t posted; /* CQEs */
	uint32_t events_at_pause;
	bool has_had_receive;
	const struct qp *newest_qp; /* of the newest CQE; NULL once destroyed */

	/* The latest successful CQE that was not an SRQ's: its QP, and what posted then became. */
	uint32_t last_qpn, last_position;
	bool last_qp_is_destroyed;

	/* The timer runs while a CQ with a channel holds CQEs. */
	struct timer timer;
	struct cqs *cqs;
	struct engine *engine; /* whose timer it is; NULL unless it is running or firing */
	uint32_t polled, events, notify; /* as they have been since the next */
	int64_t unchanged_since;

	/* Of an arming that came too late, while another thread may yet poll: the waiter's index plus one, and its wait. */
	uint32_t accused, accused_serial;

	/* A CQ that is not armed is suspected at most once, and cleared by any later poll or arming. */
	enum { CQ_UNSUSPECTED, CQ_SUSPECTED, CQ_CLEARED } suspicion;
};

#endif
