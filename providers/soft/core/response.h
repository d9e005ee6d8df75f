/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* How a responder answers the request that it has in hand. */
#ifndef SOFT_CORE_RESPONSE_H
#define SOFT_CORE_RESPONSE_H

#include "core/capture.h"

struct request {
	struct engine *engine;
	struct link *link;
	const struct packet *packet;
	const uint8_t *payload;
	struct qp *qp;
	struct responder *responder; /* this and the next are the QP's, or a dynamic connection's */
	uint32_t *psn;
};

/* Returns NULL if the requester has gone. */
INTERNAL struct flow *response_flow(const struct request *request);

INTERNAL void response_init(struct packet *response, const struct request *request,
			    enum aeth_syndrome syndrome, uint32_t size);

/* An ACK or a NAK. UC and UD have none. */
INTERNAL void acknowledge(const struct request *request, enum aeth_syndrome syndrome);

/* Before each response goes. */
static inline void response_capture(const struct request *request, const struct packet *response,
				    const void *payload)
{
	if (is_captured(request->engine->node))
		capture_response(request->qp, request->link, request->packet, response, payload);
}

#endif
