/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Executes the requests that arrive for a QP, and acknowledges them. */
#ifndef SOFT_CORE_RESPONDER_H
#define SOFT_CORE_RESPONDER_H

#include "core/node.h"

INTERNAL void responder_receive(struct engine *engine, struct link *link,
				const struct packet *packet, const uint8_t *payload);

/* The same, for a QP that the caller has found. qp may be NULL. */
INTERNAL void responder_receive_at(struct qp *qp, struct engine *engine, struct link *link,
				   const struct packet *packet, const uint8_t *payload);

#endif
