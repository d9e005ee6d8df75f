/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What Linux says of a port on each type of link, alike in sysfs and to QUERY_PORT. */
#ifndef SOFT_FABRIC_PORT_H
#define SOFT_FABRIC_PORT_H

#include "fabric/description.h"

enum ib_node_type { IB_NODE_CA = 1, IB_NODE_RNIC = 4, IB_NODE_UNSPECIFIED = 7 };
enum ib_link_layer { LINK_LAYER_UNSPECIFIED, LINK_LAYER_INFINIBAND, LINK_LAYER_ETHERNET };
enum { PORT_CM_SUP = 1 << 16, PORT_IP_BASED_GIDS = 1 << 26 };
enum { IB_DEFAULT_PKEY = 0xffff };

/* Linux allows for RoCE's longest headers: IPv6, UDP, the BTH, the XRCETH, the AtomicETH and the ICRC. */
enum { ETHERNET_MTU = 1500, MAX_ETHERNET_MTU = 65536, ROCE_HEADERS = 40 + 8 + 12 + 4 + 28 + 4 };

struct port_traits {
	const char *link_name;
	enum ib_node_type node_type;
	uint32_t port_cap_flags;
	uint32_t default_mtu, max_mtu; /* of the link, in bytes; max_mtu is 0 if that is fixed */
	uint16_t sm_lid;
	uint8_t mtu_overhead; /* the part of the link's MTU that active_mtu can't use */
	uint8_t link_layer; /* an enum ib_link_layer */
	uint8_t lmc, subnet_timeout, pkey_tbl_len;
	uint8_t min_gid_tbl_len; /* on RoCE the table grows, if the machine has more addresses */
	bool requires_grh;
};

static inline const struct port_traits *port_traits_of(enum link_type link)
{
	static const struct port_traits traits[LINK_TYPES] = {
		[LINK_ROCE] = { .link_name = "RoCE",
				.node_type = IB_NODE_CA,
				.link_layer = LINK_LAYER_ETHERNET,
				.port_cap_flags = PORT_CM_SUP | PORT_IP_BASED_GIDS,
				.default_mtu = ETHERNET_MTU,
				.max_mtu = MAX_ETHERNET_MTU,
				.mtu_overhead = ROCE_HEADERS,
				.pkey_tbl_len = 1,
				.min_gid_tbl_len = 16,
				.requires_grh = true },
		[LINK_INFINIBAND] = { .link_name = "InfiniBand",
				      .node_type = IB_NODE_CA,
				      .link_layer = LINK_LAYER_INFINIBAND,
				      .port_cap_flags = PORT_CM_SUP,
				      .default_mtu = 4096,
				      .max_mtu = 4096,
				      .sm_lid = SM_LID,
				      .subnet_timeout = 18,
				      .pkey_tbl_len = 1,
				      .min_gid_tbl_len = 2 },
		[LINK_IWARP] = { .link_name = "iWARP",
				 .node_type = IB_NODE_RNIC,
				 .link_layer = LINK_LAYER_ETHERNET,
				 .port_cap_flags = PORT_CM_SUP,
				 .default_mtu = ETHERNET_MTU,
				 .max_mtu = MAX_ETHERNET_MTU,
				 .min_gid_tbl_len = 1 },
		[LINK_EFA] = { .link_name = "EFA",
			       .node_type = IB_NODE_UNSPECIFIED,
			       .link_layer = LINK_LAYER_UNSPECIFIED,
			       .default_mtu = 4096,
			       .lmc = 1,
			       .pkey_tbl_len = 1,
			       .min_gid_tbl_len = 1 },
	};

	return &traits[link];
}

/* Returns the active_mtu of a link whose MTU is that many bytes, or 0 if even the least does not fit. */
static inline uint8_t port_active_mtu(enum link_type link, uint32_t link_mtu)
{
	uint8_t mtu = IB_MTU_4096;

	while (mtu && mtu_bytes(mtu) + port_traits_of(link)->mtu_overhead > link_mtu)
		mtu--;
	return mtu;
}

#endif
