/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The write() commands of libibverbs. Each function is called without a lock, and returns an errno. */
#ifndef SOFT_UAPI_UVERBS_H
#define SOFT_UAPI_UVERBS_H

#include "uapi/file.h"

/* Whether it is a POST_SEND with no WRs, which nothing else that a program writes looks like. */
INTERNAL bool uverbs_is_doorbell(const void *data, size_t size, uint32_t *qp_handle);
INTERNAL int uverbs_ring_doorbell(struct node *node, const struct file *file, uint32_t qp_handle);

/* Whether it arms a CQ. As a doorbell does, that locks only its own engines. */
INTERNAL bool uverbs_arms_cq(const void *data, size_t size);

/* For any command but a doorbell. Unless it arms a CQ, interruptions are disabled. */
INTERNAL int uverbs_write(struct uapi *uapi, const struct file *file, const void *data, size_t size,
			  bool is_mapped);

/* The slow part of a REG_MR or REREG_MR, which comes first: whether its pages exist. Else true. */
INTERNAL bool uverbs_check_pages(struct node *node, const void *data, size_t size);

/* The kernel's form of an event. Returns its size, which the second function gives beforehand. */
INTERNAL size_t uverbs_write_event(enum file_kind kind, const struct verbs_event *event, void *to);
INTERNAL size_t uverbs_event_size(enum file_kind kind);

#endif
