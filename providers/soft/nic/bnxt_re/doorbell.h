/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A bnxt_re context's doorbell register: the function of struct nic with this name. */
#ifndef SOFT_NIC_BNXT_RE_DOORBELL_H
#define SOFT_NIC_BNXT_RE_DOORBELL_H

#include "nic/bnxt_re/queues.h"

INTERNAL bool bnxt_re_read_doorbell(struct object *queue, uint32_t posted);

#endif
