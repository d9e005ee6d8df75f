/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * For `run --pcap`: describes a packet as the wire would carry it. Each function is called before the peer can
 * see the packet, whether or not the packet will arrive, and only if is_captured().
 */
#ifndef SOFT_CORE_CAPTURE_H
#define SOFT_CORE_CAPTURE_H

#include "core/qp.h"

/* link is NULL if no process is at the destination. payload is the message's own, without an MGID. */
INTERNAL void capture_request(struct qp *qp, const struct link *link, const struct av *av,
			      const struct packet *packet, const uint8_t *payload);

/* The QP is the responder, and may be NULL if the response stands for silence. */
INTERNAL void capture_response(struct qp *qp, const struct link *link, const struct packet *request,
			       const struct packet *response, const void *payload);

/* As tap_send(), with the captures of the link's peer. */
INTERNAL void capture_send(struct node *node, const struct link *link, struct captures_told *told,
			   struct tap_record record, const void *payload, uint32_t size);

INTERNAL struct tap_port capture_port(struct node *node, uint16_t address);

static inline bool is_captured(const struct node *node)
{
	return __builtin_expect(!!LOAD(node->fabric.tap.socket, RELAXED), 0);
}

#endif
