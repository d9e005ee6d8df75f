/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Before release 64, rxe's ibv_wr_set_inline_data_list() leaves the length out of its WQE, and checks only each
 * buffer against max_inline_data. The model can't see that length, but corrects the other setters' WQEs itself.
 */
#ifndef SOFT_INTERPOSE_SETTERS_H
#define SOFT_INTERPOSE_SETTERS_H

#include "interpose/libibverbs.h"

void vshim_soft_wrap_setters(struct user_qp_ex *qp);

#endif
