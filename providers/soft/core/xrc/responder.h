/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * An engine executes a target QP's requests for its own SRQs, whichever processes hold the QP. It reads the QP
 * from the table, has core/responder.c take the packet as RC's, and writes back what has changed.
 */
#ifndef SOFT_CORE_XRC_RESPONDER_H
#define SOFT_CORE_XRC_RESPONDER_H

#include "core/xrc/table.h"

/* For each packet but a response whose dest is a target QP's number. */
INTERNAL void xrc_receive(struct engine *engine, struct link *link, const struct packet *packet,
			  const uint8_t *payload);

/* With the node locked, before an XRC SRQ is destroyed. */
INTERNAL void xrc_responders_lose_srq(const struct srq *srq);

#endif
