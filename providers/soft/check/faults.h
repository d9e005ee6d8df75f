/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Failures that were asked for with --fault. */
#ifndef SOFT_CHECK_FAULTS_H
#define SOFT_CHECK_FAULTS_H

#include <stdbool.h>

#include "base/util.h"

enum fault_kind {
	FAULT_ERROR,
	FAULT_DELAY,
	FAULT_PORT_DOWN,
	FAULT_REMOVE,
	FAULT_REFUSE,
	FAULT_LOSS,
	FAULT_RESPONSE_LOSS,
	FAULT_CM_LOSS,
	FAULT_REORDER,
	FAULT_PARTITION,
	FAULT_REG_MR,
	FAULT_CREATE_QP,
	FAULT_MODIFY_QP,
	FAULT_KINDS
};

enum { MAX_FAULTS = 16 };

struct fault {
	enum fault_kind kind;
	uint32_t when; /* a count, or parts per million */
	bool is_percentage;
	uint32_t value; /* a status, milliseconds, a count of losses or an errno */
};

struct faults {
	struct fault each[MAX_FAULTS];
	uint32_t count, seed;
};

/* Adds those in text, which spaces part. Returns NULL, or what is wrong. */
INTERNAL const char *faults_parse(struct faults *faults, const char *text);

/* The fault of that kind that strikes the Nth time, from 1; or NULL. */
INTERNAL const struct fault *faults_strike(const struct faults *faults, enum fault_kind kind,
					   uint64_t nth);

/* The same, but for percentages. */
INTERNAL const struct fault *faults_find_nth(const struct faults *faults, enum fault_kind kind,
					     uint64_t nth);

#endif
