/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Making and ending connections, by the rules of the node's link: InfiniBand's CM, or iWARP's. */
#ifndef SOFT_CORE_CM_CONNECTION_H
#define SOFT_CORE_CM_CONNECTION_H

#include "core/cm/id.h"

INTERNAL int cm_connect(struct cm_id *id, const struct conn_param *param);
INTERNAL int cm_accept(struct cm_id *id, uint64_t user_handle, const struct conn_param *param);
INTERNAL int cm_establish(struct cm_id *id);
INTERNAL int cm_notify_established(struct cm_id *id);
INTERNAL int cm_reject(struct cm_id *id, uint8_t reason, const struct conn_param *param);
INTERNAL int cm_disconnect(struct cm_id *id);

/* Tells the peer, if there is one, that the cm_id is going. */
INTERNAL void cm_abandon(struct cm_id *id);

INTERNAL bool cm_is_disconnect(const struct packet *packet);
INTERNAL void cm_receive(struct cm *cm, struct link *link, const struct packet *packet,
			 const uint8_t *payload);

/* The process at the link's other end has gone. */
INTERNAL void cm_lose_link(struct link *link);

#endif
