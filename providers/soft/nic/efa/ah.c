// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/efa/ah.h"

#include <stdlib.h>

#include "nic/efa/abi.h"

static struct list *efa_peers_at(const struct object *pd, uint16_t address)
{
	const struct context *context = pd->context;

	return &to_efa(context)->peers_at[address % EFA_PEER_BUCKETS];
}

static struct efa_peer *efa_find_peer(const struct object *pd, uint16_t address,
				      const struct gid *gid)
{
	list_for_each(struct efa_peer, peer, efa_peers_at(pd, address), item)
		if (peer->pd == pd && gid_equals(&peer->attr.dgid, gid))
			return peer;
	return NULL;
}

static struct efa_peer *efa_peer_of(const struct ah *ah)
{
	return efa_find_peer(ah->object.pd, ah->av.dest, &ah->av.attr.dgid);
}

static struct efa_peer *efa_add_peer(const struct ah *ah)
{
	struct context *context = ah->object.context;
	struct efa_peer *peer = malloc(sizeof(*peer));
	uint32_t number = peer ? table_add(&to_efa(context)->peers, peer, EFA_UNKNOWN_AH - 1) : 0;

	if (!number) {
		free(peer);
		return NULL;
	}
	*peer = (struct efa_peer){ .pd = ah->object.pd,
				   .attr = ah->av.attr,
				   .number = (uint16_t)number };
	list_move_tail(efa_peers_at(peer->pd, ah->av.dest), &peer->item);
	return peer;
}

int efa_create_ah(const struct ah *ah, struct udata *udata)
{
	struct efa_peer *peer = efa_peer_of(ah);

	if (!peer && !(peer = efa_add_peer(ah)))
		return ENOMEM;
	peer->ah_count++;
	udata_write(udata, &(struct efa_ah_response){ .efa_address_handle = peer->number },
		    sizeof(struct efa_ah_response));
	return 0;
}

void efa_destroy_ah(const struct ah *ah)
{
	struct context *context = ah->object.context;
	struct efa_peer *peer = efa_peer_of(ah);

	if (!peer || --peer->ah_count)
		return;
	table_remove(&to_efa(context)->peers, peer->number);
	list_del(&peer->item);
	free(peer);
}

const struct efa_peer *efa_peer_by_number(const struct qp *qp, uint16_t number)
{
	const struct context *context = qp->object.context;
	const struct efa_peer *peer = table_get(&to_efa(context)->peers, number);

	return peer && peer->pd == qp->object.pd ? peer : NULL;
}

const struct efa_peer *efa_peer_by_address(const struct qp *qp, uint16_t address)
{
	struct gid gid = address_gid(&qp_node(qp)->fabric, address);

	return efa_find_peer(qp->object.pd, address, &gid);
}

bool efa_knows_peer(const struct qp *qp, uint16_t address)
{
	return efa_peer_by_address(qp, address);
}
