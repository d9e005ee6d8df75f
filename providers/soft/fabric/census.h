/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Reads the ledgers of the user's processes on the caller's machine, and trusts nothing in them. A reader needs no node. */
#ifndef SOFT_FABRIC_CENSUS_H
#define SOFT_FABRIC_CENSUS_H

#include "fabric/ledger.h"

struct census {
	struct description description;
	int dir, locks;
	uint8_t machine;
};

/* A living process's records, by slot, with the users of each counted. Their numbers stay little-endian. */
struct census_process {
	uint32_t node, slots;
	uint32_t pid; /* 0 if it is in another PID namespace */
	struct resource *records;
};

typedef void resource_visitor(void *argument, const struct census_process *process,
			      const struct resource *resource);

/* view is the directory of a run's view. Returns an errno. */
INTERNAL int census_open(struct census *census, const char *view);
INTERNAL void census_close(const struct census *census);

/* Visits each resource on that device. Returns an errno. */
INTERNAL int census_resources(const struct census *census, uint8_t device, resource_visitor *visit,
			      void *argument);

/* Counts those resources by type. Returns an errno. */
INTERNAL int census_summary(const struct census *census, uint8_t device,
			    uint64_t counts[RESOURCE_TYPES]);

/* Of every process that the fabric has had. The COUNT_ACTIVE_ ones are 0 unless they are asked for. Returns an errno. */
INTERNAL int census_counters(const struct census *census, uint8_t device, bool counts_active,
			     uint64_t totals[COUNTERS]);

/* The number of the resource in that slot, which no other in the fabric has while it lives. */
static inline uint32_t resource_id(const struct census_process *process, uint32_t slot)
{
	return process->node << LEDGER_SLOT_BITS | slot;
}

#endif
