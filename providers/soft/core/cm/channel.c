// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/cm/channel.h"

#include "core/cm/address.h"
#include "core/cm/connection.h"

static void cm_set_channel(struct cm_id *id, struct cm_channel *channel)
{
	id->channel = channel;
	list_move_tail(&channel->ids, &id->owner_item);
}

int cm_create_id(struct cm_channel *channel, enum cm_port_space port_space, bool is_ud,
		 struct cm_id **id)
{
	*id = cm_id_new(channel->cm, port_space, is_ud);
	if (!*id)
		return ENOMEM;
	cm_set_channel(*id, channel);
	return 0;
}

void cm_migrate_id(struct cm_id *id, struct cm_channel *channel)
{
	event_queue_move(id->channel->events, &id->events, channel->events);
	list_for_each(struct cm_group, group, &id->groups, item)
		event_queue_move(id->channel->events, &group->events, channel->events);
	cm_set_channel(id, channel);
}

/*
 * An IP group's MGID is IPoIB's (RFC 4391), with the CM's own signature in the UDP port space. The wildcard
 * address asks the SA for a new group, and an address with the SA's signature is such a group's MGID.
 */
static struct gid cm_ib_mgid(const struct cm_id *id, const struct cm_addr *addr)
{
	const uint8_t *ip = addr->ip.bytes;
	struct gid mgid = { { 0xff, 0x12, 0x60, id->port_space == CM_PS_UDP ? 0x01 : 0x1b, 0xff,
			      0xff } };

	if (cm_addr_is_any(addr)) {
		uint32_t owner[] = { htobe32(id->cm->node->fabric.claims.node),
				     htobe32(cm_engine(id->cm->node)->serial++) };

		mgid = (struct gid){ { 0xff, 0x12, 0xa0, 0x1b, 0xfe, 0x80 } };
		memcpy(mgid.bytes + 8, owner, sizeof(owner));
	} else if (gid_is_ipv4(&addr->ip)) {
		mgid.bytes[2] = 0x40;
		memcpy(mgid.bytes + 12, ip + 12, 4);
		mgid.bytes[12] &= 0x0f;
	} else if (ip[1] >> 4 == 1 && ip[2] == 0xa0 && ip[3] == 0x1b) {
		mgid = addr->ip;
	} else {
		memcpy(mgid.bytes + 6, ip + 6, 10);
	}
	return mgid;
}

/* With no SA to ask, each process derives the MLID from the MGID. Groups may share an MLID. */
static uint16_t cm_ib_mlid(const struct gid *mgid)
{
	uint32_t hash = 0;

	for (size_t i = 0; i < sizeof(mgid->bytes); i++)
		hash = hash * 31 + mgid->bytes[i];
	return (uint16_t)(FIRST_MULTICAST_LID + hash % (PERMISSIVE_LID - FIRST_MULTICAST_LID));
}

static struct ah_attr cm_group_ah_attr(const struct cm_id *id, const struct cm_addr *addr)
{
	struct ah_attr attr = cm_ah_attr(id, &addr->ip);

	if (node_link(id->cm->node) == LINK_INFINIBAND) {
		attr.is_global = true;
		attr.dgid = cm_ib_mgid(id, addr);
		attr.dlid = cm_ib_mlid(&attr.dgid);
	}
	return attr;
}

static bool cm_is_group(const struct cm *cm, const struct cm_addr *addr)
{
	return gid_is_multicast(&addr->ip) ||
	       (node_link(cm->node) == LINK_INFINIBAND && addr->family && cm_addr_is_any(addr));
}

int cm_join_multicast(struct cm_id *id, const struct cm_addr *addr, uint64_t user_handle,
		      uint32_t *handle)
{
	struct cm_event event = { .user_handle = user_handle,
				  .type = CM_EVENT_MULTICAST_JOIN,
				  .is_ud = true,
				  .param = { .qp_num = IB_MULTICAST_QPN, .qkey = id->qkey } };
	struct cm_group *group;

	if (!id->is_ud || id->address == NO_ADDRESS || !cm_is_group(id->cm, addr) ||
	    (id->state != CM_ADDR_BOUND && id->state != CM_ADDR_RESOLVED))
		return EINVAL;
	if (node_link(id->cm->node) == LINK_IWARP)
		return refuse(id->cm->node, ENOSYS, "CM: iWARP has no multicast");
	group = calloc(1, sizeof(*group));
	if (!group || !(group->handle = table_add(&id->cm->groups, group, MAX_OBJECTS))) {
		free(group);
		return ENOMEM;
	}
	group->id = id;
	list_move_tail(&id->groups, &group->item);
	*handle = event.handle = group->handle;
	event.ah_attr = cm_group_ah_attr(id, addr);
	if (user_handle)
		event_queue_post(id->channel->events, &group->events, &event);
	return 0;
}

uint32_t cm_leave_multicast(struct cm_group *group)
{
	uint32_t events_read = group->events.delivered;

	event_queue_move(group->id->channel->events, &group->events, NULL);
	list_del(&group->item);
	table_remove(&group->id->cm->groups, group->handle);
	free(group);
	return events_read;
}

static uint32_t cm_destroy_one_id(struct cm_id *id)
{
	uint32_t events_read = cm_events_read(id);

	cm_abandon(id);
	cm_unbind(id);
	timer_stop(&id->addr_query);
	timer_stop(&id->route_query);
	timer_stop(&id->response_timeout);
	timer_stop(&id->timewait);
	list_for_each(struct cm_group, group, &id->groups, item)
		cm_leave_multicast(group);
	if (id->channel)
		event_queue_move(id->channel->events, &id->events, NULL);
	list_del(&id->owner_item);
	ledger_remove(&id->cm->node->ledger, &id->entry);
	table_remove(&id->cm->ids, id->handle);
	free(id);
	return events_read;
}

uint32_t cm_destroy_id(struct cm_id *id)
{
	list_for_each(struct cm_id, request, &id->requests, owner_item)
		cm_destroy_one_id(request);
	return cm_destroy_one_id(id);
}

bool cm_take_event(struct cm_channel *channel, struct cm_event *event, bool has_read)
{
	if (!event_queue_take(channel->events, event, has_read))
		return false;
	if (event->type == CM_EVENT_CONNECT_REQUEST)
		cm_set_channel(table_get(&channel->cm->ids, event->handle), channel);
	else if (event->type == CM_EVENT_MULTICAST_JOIN)
		((struct cm_group *)table_get(&channel->cm->groups, event->handle))
			->id->group_events++;
	return true;
}

void cm_empty_channel(struct cm_channel *channel)
{
	list_for_each(struct cm_id, id, &channel->ids, owner_item)
		cm_destroy_id(id);
}

void cm_remove_devices(struct cm *cm)
{
	table_for_each(struct cm_id, id, &cm->ids) {
		if (id->address == NO_ADDRESS)
			continue;
		cm_abandon(id);
		cm_raise(id, &(struct cm_event){ .type = CM_EVENT_DEVICE_REMOVAL });
	}
}
