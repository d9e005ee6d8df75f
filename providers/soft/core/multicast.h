/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_CORE_MULTICAST_H
#define SOFT_CORE_MULTICAST_H

#include "core/qp.h"

struct mcast_attachment {
	struct list_item in_engine, in_qp;
	struct gid mgid;
	uint16_t mlid; /* 0 unless the link is InfiniBand */
	uint16_t given_lid; /* which a detach must repeat, on any link */
	struct qp *qp;
};

/* A sender reaches the endpoints that have any group of the same hash. */
static inline uint8_t mgid_hash(const struct gid *mgid)
{
	uint8_t hash = 0;

	for (size_t i = 0; i < sizeof(mgid->bytes); i++)
		hash = (uint8_t)(hash * 31 + mgid->bytes[i]);
	return hash;
}

INTERNAL int mcast_attach(struct qp *qp, const struct gid *mgid, uint16_t lid);
INTERNAL int mcast_detach(struct qp *qp, const struct gid *mgid, uint16_t lid);
INTERNAL void mcast_detach_all(struct qp *qp);

#endif
