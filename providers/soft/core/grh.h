/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* How a datagram's packet carries its route, in packet->grh, and the header that a receiver makes of that. */
#ifndef SOFT_CORE_GRH_H
#define SOFT_CORE_GRH_H

#include "core/ah.h"
#include "fabric/packet.h"

/* The hop limit is the lowest byte. */
enum {
	ROUTE_FLOW_LABEL_SHIFT = 8,
	ROUTE_SL_SHIFT = 28,
	ROUTE_HEADER_SHIFT = 32,
	ROUTE_TRAFFIC_CLASS_SHIFT = 40,
	ROUTE_DLID_SHIFT = 48,
};

static inline uint64_t route_of(const struct av *av)
{
	const struct ah_attr *attr = &av->attr;

	return (uint64_t)attr->dlid << ROUTE_DLID_SHIFT |
	       (uint64_t)attr->traffic_class << ROUTE_TRAFFIC_CLASS_SHIFT |
	       (uint64_t)av->header << ROUTE_HEADER_SHIFT | (uint64_t)attr->sl << ROUTE_SL_SHIFT |
	       (uint64_t)attr->flow_label << ROUTE_FLOW_LABEL_SHIFT | attr->hop_limit;
}

static inline enum network_header route_header(uint64_t route)
{
	return (enum network_header)(uint8_t)(route >> ROUTE_HEADER_SHIFT);
}

static inline uint8_t route_sl(uint64_t route)
{
	return (route >> ROUTE_SL_SHIFT) & IB_SL_MASK;
}

static inline uint16_t route_dlid(uint64_t route)
{
	return (uint16_t)(route >> ROUTE_DLID_SHIFT);
}

/*
 * What precedes a datagram's data: InfiniBand's GRH; on RoCE v2 an IPv6 header, or an IPv4 one in the last
 * 20 bytes; or zeros, if none was sent.
 */
INTERNAL void grh_write(uint8_t header[IB_GRH_BYTES], const struct packet *packet,
			const struct gid *from, const struct gid *to);

#endif
