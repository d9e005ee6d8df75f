/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The finding deregistered-mr, from the MRs that were deregistered last. The node's locks guard these. */
#ifndef SOFT_CHECK_DEAD_MRS_H
#define SOFT_CHECK_DEAD_MRS_H

#include "check/report.h"
#include "core/mr.h"

struct dead_mrs {
	uint32_t count; /* ever */
	struct dead_mr {
		const struct object *pd;
		uint32_t key;
		uint64_t iova, length;
		const struct stack *origin, *end;
	} latest[256];
};

INTERNAL void dead_mrs_add(struct dead_mrs *mrs, struct reporter *reporter, const struct mr *mr);

/* For an lkey that is no MR's. */
INTERNAL void dead_mrs_check(const struct dead_mrs *mrs, struct reporter *reporter,
			     const struct accessor *who, uint32_t lkey, uint64_t address);

#endif
