/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_MACHINE_H
#define SOFT_RUN_MACHINE_H

#include "fabric/description.h"

struct machine {
	struct description description;
	char interface_of[MAX_ADDRESSES][16];
};

void machine_describe(struct machine *machine, uint8_t devices, enum link_type link);

#endif
