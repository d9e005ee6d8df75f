/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What Linux says of a port on each type of link, alike in sysfs and to QUERY_PORT. */
#ifndef SOFT_FABRIC_PORT_H
#define SOFT_FABRIC_PORT_H

#include "fabric/description.h"

enum ib_node_type { IB_NODE_CA = 1, IB_NODE_RNIC = 4, IB_NODE_UNSPECIFIED = 7 };
enum ib_link_layer { LINK_LAYER_UNSPECIFIED, LINK_LAYER_INFINIBAND, LINK_LAYER_ETHERNET };
enum { PORT_CM_SUP = 1 << 16, PORT_IP_BASED_GIDS = 1 << 26 };
enum { IB_DEFAULT_PKEY = 0xffff };

struct port_traits {
	const char *link_name;
	enum ib_node_type node_type;
	uint32_t port_cap_flags;
	uint16_t sm_lid;
	uint8_t link_layer; /* an enum ib_link_layer */
	uint8_t lmc, subnet_timeout, pkey_tbl_len;
	uint8_t spare_gids; /* the empty entries that end its GID table */
	bool requires_grh;
};

static inline const struct port_traits *port_traits_of(enum link_type link)
{
	static const struct port_traits traits[LINK_TYPES] = {
		[LINK_ROCE] = { .link_name = "RoCE",
				.node_type = IB_NODE_CA,
				.link_layer = LINK_LAYER_ETHERNET,
				.port_cap_flags = PORT_CM_SUP | PORT_IP_BASED_GIDS,
				.pkey_tbl_len = 1,
				.spare_gids = 1,
				.requires_grh = true },
		[LINK_INFINIBAND] = { .link_name = "InfiniBand",
				      .node_type = IB_NODE_CA,
				      .link_layer = LINK_LAYER_INFINIBAND,
				      .port_cap_flags = PORT_CM_SUP,
				      .sm_lid = SM_LID,
				      .subnet_timeout = 18,
				      .pkey_tbl_len = 1,
				      .spare_gids = 1 },
		[LINK_IWARP] = { .link_name = "iWARP",
				 .node_type = IB_NODE_RNIC,
				 .link_layer = LINK_LAYER_ETHERNET,
				 .port_cap_flags = PORT_CM_SUP },
		[LINK_EFA] = { .link_name = "EFA",
			       .node_type = IB_NODE_UNSPECIFIED,
			       .link_layer = LINK_LAYER_UNSPECIFIED,
			       .lmc = 1,
			       .pkey_tbl_len = 1 },
	};

	return &traits[link];
}

static inline uint32_t port_gid_tbl_len(const struct description *description, uint8_t device)
{
	return (uint32_t)address_gid_index(description, device, NO_ADDRESS) +
	       port_traits_of(description->link)->spare_gids;
}

#endif
