/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_INTERPOSE_ACKS_H
#define SOFT_INTERPOSE_ACKS_H

#include "uapi/acks.h"

ack_counter vshim_soft_count_acks;

#endif
