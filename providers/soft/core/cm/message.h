/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The messages between two CMs. A link loses nothing, so a message is sent again only if it is known to be lost. */
#ifndef SOFT_CORE_CM_MESSAGE_H
#define SOFT_CORE_CM_MESSAGE_H

#include "core/cm/id.h"
#include "core/stats.h"

enum cm_message_type {
	CM_REQ,
	CM_REP,
	CM_RTU,
	CM_REJ,
	CM_DREQ,
	CM_DREP,
	CM_TIMEOUT, /* stands for the silence of a port that is down, or with REJ_TIMEOUT for lost retries */
	CM_DROPPED, /* and this for that of a full backlog, or with REJ_TIMEOUT for one lost message */
	CM_MESSAGES
};

enum {
	REJ_NO_RESOURCES = 3,
	REJ_TIMEOUT = 4,
	REJ_INVALID_SERVICE_ID = 8,
	REJ_CONSUMER_DEFINED = 28,
	REJ_VENDOR_OPTION_NOT_SUPPORTED = 35,
};

/* The payload. In the packet, opcode is the type, and attempt is the comm_id. */
struct cm_message {
	struct cm_addr src, dst;
	struct conn_param param;
	uint8_t port_space, is_ud, unused[2];
};

_Static_assert(sizeof(struct cm_message) == 316, "a message is the same on every CPU");

/* Returns false if the message is malformed. */
INTERNAL bool cm_read_message(struct cm_message *message, const struct packet *packet,
			      const uint8_t *payload);

/* Counts a message at the port that has that address. */
INTERNAL void cm_count(const struct cm *cm, enum direction way, uint16_t address,
		       enum cm_message_type type, bool is_ud);

/* link is NULL for none. */
INTERNAL void cm_set_link(struct cm_id *id, struct link *link);

/* param may be NULL. A cm_id that has no link sends nothing. */
INTERNAL void cm_send(const struct cm_id *id, enum cm_message_type type, uint8_t reject_reason,
		      const struct conn_param *param);

/* Sends id->agreed as a REQ. Returns false if no process has the destination's port. */
INTERNAL bool cm_send_req(struct cm_id *id);

/* For a message that no cm_id here will take. */
INTERNAL void cm_answer(struct cm *cm, struct link *link, const struct packet *packet,
			const struct cm_message *message, enum cm_message_type type,
			uint8_t reject_reason);

/* Refuses the REQ, or gives its listener a new cm_id, with an event that has the parameters shown. */
INTERNAL void cm_receive_req(struct cm *cm, struct link *link, const struct packet *packet,
			     const struct cm_message *message, struct conn_param shown);

/* For any other message. Returns NULL if its cm_id is gone. */
INTERNAL struct cm_id *cm_find_addressee(const struct cm *cm, const struct link *link,
					 const struct packet *packet);

/* Leaves the cm_id in that state, with no link, and raises the event. */
INTERNAL void cm_close_with(struct cm_id *id, enum cm_state state, struct cm_event *event);

INTERNAL uint32_t cm_new_psn(struct node *node);

/* The peer's parameters, as this side's QP must have them. */
INTERNAL struct conn_param conn_param_mirror(const struct conn_param *theirs);

#endif
