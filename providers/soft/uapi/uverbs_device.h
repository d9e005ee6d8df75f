/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The commands on the device itself, and on its PDs, MRs and MWs. */
#ifndef SOFT_UAPI_UVERBS_DEVICE_H
#define SOFT_UAPI_UVERBS_DEVICE_H

#include "uapi/command.h"

/* The last has no function. */
INTERNAL const struct method *uverbs_device_methods(void);

/* The access, iova and memory that a REREG_MR would give the MR. */
INTERNAL struct mr uverbs_mr_after_rereg(const struct mr *mr, const struct ib_uverbs_rereg_mr *in);

#endif
