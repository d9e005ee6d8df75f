/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_INTERPOSE_REFUSALS_H
#define SOFT_INTERPOSE_REFUSALS_H

#include "interpose/libibverbs.h"
#include "uapi/io.h"

/* Has the device give a reason for a post that failed. first and bad_wr are the verb's, or NULL. Keeps errno. */
void vshim_soft_explain_post(const struct user_qp *qp, enum post_verb verb, int error,
			     const struct user_wr *first, struct user_wr *const *bad_wr);

#endif
