/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_CORE_AH_H
#define SOFT_CORE_AH_H

#include "core/object.h"
#include "fabric/addresses.h"

enum { IB_SL_MASK = 0xf, IB_FLOW_LABEL_MASK = 0xfffff };

/* What a datagram's receiver finds in the 40 bytes before the data. */
enum network_header { HEADER_IP, HEADER_GRH, HEADER_NONE };

/*
 * An address vector, with its ends as the fabric's addresses. dest is NO_ADDRESS for a group, and if packets
 * reach nobody. attr is as the peer receives it, with zeros for what the link does not carry.
 */
struct av {
	struct ah_attr attr;
	uint16_t source, dest;
	uint8_t header; /* an enum network_header */
};

struct ah {
	struct object object;
	struct av av;
};

/* For an AV that a WQE carries. What the AV sends is lost if nobody is there. */
INTERNAL int av_resolve(const struct context *context, const struct ah_attr *attr, struct av *av);

/* For an AH or a QP. On RoCE, Linux first finds the neighbour's MAC, and fails if nobody answers. */
INTERNAL int av_resolve_neighbour(const struct context *context, const struct ah_attr *attr,
				  struct av *av);

INTERNAL int ah_create(struct object *pd, const struct ah_attr *attr, struct udata *udata,
		       struct ah **ah);

#endif
