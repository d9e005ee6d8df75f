/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A message goes in long segments, whatever the path MTU. These tell what would have become of its packets.
 * On iWARP, TCP fits them to the link.
 */
#ifndef SOFT_CORE_MTU_H
#define SOFT_CORE_MTU_H

#include "core/qp.h"

/* Raises the finding if the QP's new path MTU is above its port's. */
INTERNAL void mtu_check_path(struct qp *qp);

/* Each raises the finding for a request that the responder can't take, and is for the slow path. */
INTERNAL void mtu_report_too_long(struct qp *qp, const struct packet *packet);
INTERNAL void mtu_report_mismatch(struct qp *qp, const struct packet *packet);

static inline uint32_t port_max_datagram(const struct node *node)
{
	return max(node->nic->card->max_datagram, mtu_bytes(node_active_mtu(node)));
}

/* Whether a message of that length, at that path MTU, has a packet that the node's link drops. */
static inline bool link_drops(const struct node *node, uint8_t path_mtu, uint32_t length)
{
	return path_mtu > node_active_mtu(node) && length > mtu_bytes(node_active_mtu(node)) &&
	       node_link(node) != LINK_IWARP;
}

#endif
