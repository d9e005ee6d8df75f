/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Listens to the core, for findings and for what the options of `verbshim run` ask. Each process counts for itself. */
#ifndef SOFT_CHECK_CHECKER_H
#define SOFT_CHECK_CHECKER_H

#include "check/barriers.h"
#include "check/cqs.h"
#include "check/dead_mrs.h"
#include "check/injector.h"
#include "check/reasons.h"
#include "check/report.h"
#include "core/node.h"

struct checker {
	struct observer observer;
	struct node *node;
	struct reporter reporter;
	struct injector injector;
	struct barriers barriers;
	struct reasons reasons;
	struct dead_mrs dead_mrs;
	pthread_mutex_t payload_lock;
	uint64_t required_payload;
	struct cqs cqs;
};

/* Reads the settings in the environment. Returns an errno. */
INTERNAL int checker_init(struct checker *checker, struct node *node);

#endif
