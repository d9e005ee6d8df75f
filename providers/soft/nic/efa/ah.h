/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The card has one AH number for each GID in a PD, however many AHs the program makes for that GID. A send
 * WQE names its destination by that number, and a receive's CQE names its source so.
 */
#ifndef SOFT_NIC_EFA_AH_H
#define SOFT_NIC_EFA_AH_H

#include "nic/efa/queues.h"

enum { EFA_PEER_BUCKETS = 251 };

struct efa_peer {
	struct list_item item;
	const struct object *pd;
	struct ah_attr attr;
	uint32_t ah_count;
	uint16_t number;
};

struct efa_context {
	struct context context;
	struct table peers; /* by number */
	struct list peers_at[EFA_PEER_BUCKETS]; /* by address */
};

INTERNAL int efa_create_ah(const struct ah *ah, struct udata *udata);
INTERNAL void efa_destroy_ah(const struct ah *ah);
INTERNAL bool efa_knows_peer(const struct qp *qp, uint16_t address);

/* Each returns NULL if the QP's PD has no such AH. */
INTERNAL const struct efa_peer *efa_peer_by_number(const struct qp *qp, uint16_t number);
INTERNAL const struct efa_peer *efa_peer_by_address(const struct qp *qp, uint16_t address);

#endif
