/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The fabric's part in place of the kernel's table of neighbours. */
#ifndef SOFT_UAPI_NEIGHBOUR_H
#define SOFT_UAPI_NEIGHBOUR_H

#include "uapi/process.h"

struct neighbour_query {
	const uint8_t *dgid;
	uint8_t port_num, sgid_index;
};

/*
 * Checks the address as creating an AH would, and writes the 6 bytes of the peer's MAC: zeros for a group or for
 * a peer outside the fabric. False means that fd is no context of ours. Otherwise *error is an errno.
 */
bool vshim_soft_find_mac(struct process *process, int fd, const struct neighbour_query *query,
			 uint8_t *mac, int *error);

#endif
