// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/refusals.h"

#include <stdlib.h>

#include "interpose/state.h"
#include "uapi/io.h"

enum { MAX_LISTED_WRS = 1 << 16 }; /* a list may be a ring by mistake */

/* A provider does not set bad_wr for every failure, so only a WR of the list is believed. */
static const struct user_wr *find_bad_wr(const struct user_wr *wr, struct user_wr *const *bad_wr)
{
	for (size_t i = 0; bad_wr && wr && i < MAX_LISTED_WRS; i++, wr = wr->next)
		if (wr == *bad_wr)
			return wr;
	return NULL;
}

static void describe_send_wr(const struct user_send_wr *wr, struct refusal *refusal)
{
	refusal->opcode = wr->opcode;
	refusal->num_sge = wr->num_sge;
	refusal->is_inline = wr->send_flags & IB_SEND_INLINE;
	refusal->remote_addr = wr->remote_addr;
	if (!wr->sg_list || wr->num_sge > MAX_SGE || wr_is_local(wr->opcode))
		return;
	for (uint32_t i = 0; i < wr->num_sge; i++)
		refusal->length += wr->sg_list[i].length;
}

/* Some providers negate the errno, and some return -1 and set errno. */
void vshim_soft_explain_post(const struct user_qp *qp, enum post_verb verb, int error,
			     const struct user_wr *first, struct user_wr *const *bad_wr)
{
	const struct user_wr *wr = find_bad_wr(first, bad_wr);
	int cause = errno;
	struct refusal refusal = { .verb = verb,
				   .error = error == -1 ? cause : abs(error),
				   .has_wr = wr != NULL };

	if (wr && verb == POST_RECV)
		refusal.num_sge = ((const struct user_recv_wr *)wr)->num_sge;
	else if (wr)
		describe_send_wr((const struct user_send_wr *)wr, &refusal);
	vshim_soft_refused_post(&vshim_soft_process, qp->qp_num, &refusal);
	errno = cause;
}
