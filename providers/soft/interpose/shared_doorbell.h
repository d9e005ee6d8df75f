/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Has the device lock and read a context's one doorbell register around each function of the provider's
 * that can ring. These go on first, beneath the functions of provider.c. The node is locked.
 */
#ifndef SOFT_INTERPOSE_SHARED_DOORBELL_H
#define SOFT_INTERPOSE_SHARED_DOORBELL_H

#include "interpose/libibverbs.h"

void vshim_soft_watch_context(struct user_context *context);
void vshim_soft_watch_qp(struct user_qp_ex *qp);

#endif
