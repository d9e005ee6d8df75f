/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Our functions around the provider's polls. They move data, and tell the device which CQEs have been taken. */
#ifndef SOFT_INTERPOSE_POLLS_H
#define SOFT_INTERPOSE_POLLS_H

#include <stdbool.h>

#include "interpose/libibverbs.h"

poll_cq_function vshim_soft_poll_cq;

/* Every context must be of one provider. cqes_are_spoilt: the model gives a failed CQE an undefined opcode. */
void vshim_soft_wrap_plain_polls(struct user_context *context, bool cqes_are_spoilt);

/* With checks_next_poll, the provider's next_poll is called only if the device has another CQE. */
void vshim_soft_wrap_extended_polls(struct user_cq_ex *cq, bool checks_next_poll);

#endif
