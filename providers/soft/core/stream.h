/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What ties an iWARP QP to the cm_id of its connection. Either may end it. The CM's lock comes before an
 * engine's, so a QP that leaves puts the stream among its engine's broken ones, and has the CM run.
 */
#ifndef SOFT_CORE_STREAM_H
#define SOFT_CORE_STREAM_H

#include "core/node.h"

struct stream {
	struct engine *
		engine; /* the QP's, or NULL; the CM's lock guards this, and the engine's the rest */
	struct qp *qp; /* NULL once it has left */
	struct list_item broken;
};

/* For a QP's pointer to its stream, which may be NULL. */
static inline void stream_leave(struct stream **of_qp)
{
	struct stream *stream = *of_qp;

	if (!stream)
		return;
	*of_qp = NULL;
	stream->qp = NULL;
	list_move_tail(&stream->engine->broken_streams, &stream->broken);
	STORE(stream->engine->node->has_broken_streams, true, SEQ_CST);
	stream->engine->endpoint.local_work |= 1U << CM_ENDPOINT;
}

#endif
