/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The provider announces the memory of each queue by a REG_MR, and then names it in the queue's command. */
#ifndef SOFT_NIC_IRDMA_REGION_H
#define SOFT_NIC_IRDMA_REGION_H

#include "nic/irdma/abi.h"
#include "nic/irdma/queues.h"

struct irdma_region {
	uint8_t *start;
	size_t length;
	struct irdma_reg_command command;
};

/* The functions of struct nic with these names. */
INTERNAL int irdma_reg_mr(const struct mr *mr, struct udata *udata);
INTERNAL void irdma_dereg_mr(const struct mr *mr);
INTERNAL bool irdma_registers_queue(const struct udata *udata);

/* Gives the region at that address to one queue. Returns false, and explains, if there is none. */
INTERNAL bool irdma_take_region(const struct object *queue, enum irdma_reg_type type,
				uint64_t address, struct irdma_region *region);

#endif
