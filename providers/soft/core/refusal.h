/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A provider refuses a post without the device, and gives only an errno. This finds the reason. */
#ifndef SOFT_CORE_REFUSAL_H
#define SOFT_CORE_REFUSAL_H

#include "core/wqe.h"

enum post_verb { POST_SEND, POST_RECV, POST_WR_COMPLETE };

struct refusal {
	enum post_verb verb;
	int error; /* positive */
	bool has_wr; /* whether the provider has named the WR that the rest describes */
	uint32_t opcode, num_sge;
	uint64_t length, remote_addr;
	bool is_inline;
};

/* With the engine's lock. Says nothing if the device itself has refused the post, and so has given a reason. */
INTERNAL void qp_explain_refusal(const struct qp *qp, const struct refusal *refusal);

#endif
