/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Keeps in the tally what --trace would have said of the first failures, for a run that then fails. */
#ifndef SOFT_CHECK_REASONS_H
#define SOFT_CHECK_REASONS_H

#include <pthread.h>
#include <stdarg.h>

#include "check/tally.h"
#include "core/wqe.h"

struct reasons {
	pthread_mutex_t lock;
	struct tally *tally;
	uint32_t serial; /* of the latest complaint; read without the lock */

	/* For each of the tally's complaints. */
	struct complainant {
		const char *format;
		pthread_t thread;
		uint32_t serial;
	} complainants[MAX_COMPLAINTS];
};

/* Each keeps errno. */
__attribute__((format(printf, 2, 0))) INTERNAL void
reasons_complain(struct reasons *reasons, const char *format, va_list arguments);

/* serial is what the reasons had when the verb began. */
INTERNAL void reasons_fail_verb(struct reasons *reasons, uint32_t serial, int error);
INTERNAL void reasons_fail_wr(struct reasons *reasons, const struct cqe *cqe);

#endif
