/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Binding, listening and resolving. Each machine of a fabric has its own ports. */
#ifndef SOFT_CORE_CM_ADDRESS_H
#define SOFT_CORE_CM_ADDRESS_H

#include "core/cm/id.h"

INTERNAL int cm_bind(struct cm_id *id, const struct cm_addr *src);
INTERNAL void cm_unbind(struct cm_id *id);
INTERNAL int cm_listen(struct cm_id *id, uint32_t backlog);
INTERNAL int cm_resolve_addr(struct cm_id *id, const struct cm_addr *src, const struct cm_addr *dst,
			     uint32_t timeout_ms);
INTERNAL int cm_resolve_route(struct cm_id *id);

/* Returns this process's listener at that address, or NULL. */
INTERNAL struct cm_id *cm_find_listener(struct cm *cm, uint32_t port_space,
					const struct cm_addr *addr);

/* The same, for a connect request that has come by that link. Another machine does not reach a loopback address. */
INTERNAL struct cm_id *cm_find_listener_for(struct cm *cm, const struct link *link,
					    uint32_t port_space, const struct cm_addr *src,
					    const struct cm_addr *dst);

/* Returns the node that has the port which the cm_id is to connect to, or 0. */
INTERNAL uint32_t cm_find_peer_node(const struct cm_id *id);

#endif
