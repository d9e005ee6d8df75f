/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* iWARP's connections, as Linux's iwcm.c makes them over Soft-iWARP's TCP sockets. */
#ifndef SOFT_CORE_CM_IWARP_H
#define SOFT_CORE_CM_IWARP_H

#include "core/cm/message.h"

/* As their namesakes in connection.h. */
INTERNAL int iwarp_connect(struct cm_id *id, const struct conn_param *param);
INTERNAL int iwarp_accept(struct cm_id *id, uint64_t user_handle, const struct conn_param *param);
INTERNAL int iwarp_reject(struct cm_id *id, const struct conn_param *param);
INTERNAL void iwarp_disconnect(struct cm_id *id);
INTERNAL void iwarp_abandon(struct cm_id *id);
INTERNAL void iwarp_receive(struct cm *cm, struct link *link, const struct packet *packet,
			    const struct cm_message *message);

/* The peer has closed the connection, or its process has gone. */
INTERNAL void iwarp_lose_peer(struct cm_id *id);

/* Ends the connections whose QPs have left them: see core/stream.h. */
INTERNAL void iwarp_close_broken_streams(struct node *node);

#endif
