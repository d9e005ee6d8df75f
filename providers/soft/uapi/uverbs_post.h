/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A POST_SEND command that carries its WRs, for a NIC whose SQs are the driver's own. */
#ifndef SOFT_UAPI_UVERBS_POST_H
#define SOFT_UAPI_UVERBS_POST_H

#include "uapi/file.h"

/* Whether the data is such a command, and the node's NIC takes one. */
INTERNAL bool uverbs_carries_wrs(const struct node *node, const void *data, size_t size);

/* Called without a lock. Locks only the QP's engine, as a doorbell does, and returns an errno. */
INTERNAL int uverbs_post_send(struct node *node, const struct file *file, const void *data,
			      size_t size);

#endif
