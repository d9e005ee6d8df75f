// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Some RoCE providers have libibverbs find a peer's MAC for each AH. It would ask the machine's own network,
 * which lacks the fabric's addresses, and would send datagrams there to whichever peer the program named.
 */
#include "uapi/neighbour.h"

#include "interpose/next.h"
#include "interpose/state.h"

enum { NO_VLAN = 0xffff };

/* The starts of struct ibv_context and struct ibv_ah_attr. */
struct user_context_start {
	void *device, *ops[32];
	int cmd_fd;
};

struct user_ah_attr {
	uint8_t dgid[16];
	uint32_t flow_label;
	uint8_t sgid_index, hop_limit, traffic_class, end_of_grh;
	uint16_t dlid;
	uint8_t sl, src_path_bits, static_rate, is_global, port_num;
};

INTERPOSE(int, ibv_resolve_eth_l2_from_gid, struct user_context_start *context,
	  struct user_ah_attr *attr, uint8_t *mac, uint16_t *vlan)
{
	struct neighbour_query query = { attr->dgid, attr->port_num, attr->sgid_index };
	int error;

	if (!vshim_soft_find_mac(&vshim_soft_process, context->cmd_fd, &query, mac, &error))
		return NEXT(ibv_resolve_eth_l2_from_gid)(context, attr, mac, vlan);
	if (vlan)
		*vlan = NO_VLAN;
	if (error)
		errno = error;
	return -error;
}
