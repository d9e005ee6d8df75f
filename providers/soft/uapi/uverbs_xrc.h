/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The commands on XRC domains, and what the commands on QPs do for a target QP. */
#ifndef SOFT_UAPI_UVERBS_XRC_H
#define SOFT_UAPI_UVERBS_XRC_H

#include "core/xrc/target.h"
#include "uapi/command.h"

INTERNAL const struct method *uverbs_xrc_methods(void);

/* Each returns NULL if the context has no such object. */
INTERNAL struct xrcd *command_xrcd(const struct command *command, uint32_t handle);
INTERNAL struct xrc_handle *command_xrc_target(const struct command *command, uint32_t qp_handle);

INTERNAL int uverbs_create_xrc_target(struct command *command,
				      const struct ib_uverbs_ex_create_qp *in);

#endif
