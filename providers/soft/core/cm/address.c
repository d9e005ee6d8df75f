// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/cm/address.h"

enum { FIRST_EPHEMERAL_PORT = 32768, EPHEMERAL_PORTS = 28232, ROUTE_QUERY_MS = 10 };

/* Linux's CM ignores an EFA device, so there it has no address. */
static bool cm_has_devices(const struct cm *cm)
{
	return node_link(cm->node) != LINK_EFA;
}

static const struct claims *cm_claims(const struct cm_id *id)
{
	return &id->cm->node->fabric.claims;
}

static uint32_t cm_fabric_port(const struct cm_id *id, uint16_t port)
{
	return (uint32_t)id->port_space * CM_PORTS + port;
}

/* The addresses at which our other cm_ids have that port: all, or only those that won't share it. */
static uint64_t cm_held_by_others(const struct cm_id *id, uint16_t port, bool would_share)
{
	uint64_t held = 0;

	list_for_each(struct cm_id, other, &id->cm->bound[port], index_item)
		if (other != id && other->port_space == id->port_space &&
		    !(would_share && other->reuseaddr && other->state != CM_LISTEN))
			held |= other->claimed;
	return held;
}

/* Linux's errno for a port that another of our cm_ids has at one of those addresses. */
static int cm_clash(const struct cm_id *id, uint16_t port, uint64_t addresses, bool is_wildcard)
{
	list_for_each(struct cm_id, other, &id->cm->bound[port], index_item)
		is_wildcard |= other != id && other->port_space == id->port_space &&
			       other->claimed & addresses && cm_addr_is_any(&other->src);
	return is_wildcard ? EADDRNOTAVAIL : EADDRINUSE;
}

static int cm_claim(struct cm_id *id, uint16_t port, uint64_t addresses, bool is_wildcard,
		    bool is_ephemeral)
{
	bool would_share = id->reuseaddr && !is_ephemeral;
	int error = addresses & cm_held_by_others(id, port, would_share) ?
			    cm_clash(id, port, addresses, is_wildcard) :
			    claim_port(cm_claims(id), cm_fabric_port(id, port),
				       addresses & ~cm_held_by_others(id, port, false), is_wildcard,
				       is_ephemeral);

	if (error)
		return error;
	id->src.port = port;
	id->claimed = addresses;
	list_move_tail(&id->cm->bound[port], &id->index_item);
	return 0;
}

/* Each process starts its search somewhere else. */
static int cm_claim_ephemeral(struct cm_id *id, uint64_t addresses, bool is_wildcard)
{
	for (uint32_t tries = 0; tries < EPHEMERAL_PORTS; tries++) {
		uint32_t nth = cm_claims(id)->node * 1009 + id->cm->ephemeral_ports++;
		int error = cm_claim(id, (uint16_t)(FIRST_EPHEMERAL_PORT + nth % EPHEMERAL_PORTS),
				     addresses, is_wildcard, true);

		if (error != EADDRINUSE && error != EADDRNOTAVAIL)
			return error;
	}
	return EADDRNOTAVAIL;
}

static uint64_t cm_wildcard_addresses(const struct cm_id *id, uint8_t family)
{
	const struct description *fabric = cm_addresses(id->cm);
	uint64_t addresses = 0;

	for (uint8_t address = 0; address < fabric->address_count; address++)
		if (gid_is_ipv4(&fabric->addresses[address]) ? family == CM_IPV4 || !id->afonly :
							       family == CM_IPV6)
			addresses |= ADDRESS_BIT(address);
	return addresses;
}

/* All of 127.0.0.0/8 is the machine's. */
static bool cm_is_machines(const struct cm *cm, const struct gid *ip)
{
	return address_find(cm_addresses(cm), ip) != NO_ADDRESS ||
	       (gid_is_ipv4(ip) && ip->bytes[12] == 127);
}

int cm_bind(struct cm_id *id, const struct cm_addr *src)
{
	uint8_t address =
		cm_has_devices(id->cm) ? address_find(cm_addresses(id->cm), &src->ip) : NO_ADDRESS;
	const struct node *node = id->cm->node;
	uint64_t addresses;
	int error;

	if (id->state != CM_IDLE || !src->family)
		return EINVAL;
	if (!cm_addr_is_any(src) && !cm_is_machines(id->cm, &src->ip))
		return refuse(node, EADDRNOTAVAIL, "CM: this machine does not have that address");
	if (LOAD(node->is_removed, RELAXED) || (address == NO_ADDRESS && !cm_addr_is_any(src)))
		return refuse(node, ENODEV, "CM: no device has that address");
	addresses = address == NO_ADDRESS ? cm_wildcard_addresses(id, src->family) :
					    ADDRESS_BIT(address);
	error = src->port ? cm_claim(id, src->port, addresses, address == NO_ADDRESS, false) :
			    cm_claim_ephemeral(id, addresses, address == NO_ADDRESS);
	if (error)
		return refuse(
			node, error, "CM: can't bind port %u: %s", src->port,
			src->port && error == EADDRNOTAVAIL ?
				"another cm_id has it, and one of the two has the wildcard address" :
				strerror(error));
	id->src.ip = src->ip;
	id->src.family = src->family;
	id->address = address;
	id->state = CM_ADDR_BOUND;
	return 0;
}

void cm_unbind(struct cm_id *id)
{
	list_del(&id->index_item);
	release_port(cm_claims(id), cm_fabric_port(id, id->src.port),
		     id->claimed & ~cm_held_by_others(id, id->src.port, false));
}

int cm_listen(struct cm_id *id, uint32_t backlog)
{
	struct cm_addr anywhere = { gid_of_ipv4(&(uint32_t){ 0 }), 0, CM_IPV4, 0 };
	int error = id->state == CM_IDLE ? cm_bind(id, &anywhere) : 0;

	if (error || id->state != CM_ADDR_BOUND)
		return error ? error : EINVAL;
	if (id->claimed & cm_held_by_others(id, id->src.port, false))
		return refuse(id->cm->node,
			      cm_clash(id, id->src.port, id->claimed, id->address == NO_ADDRESS),
			      "CM: a listener can't share port %u", id->src.port);
	id->state = CM_LISTEN;
	id->backlog = backlog && backlog < MAX_LISTEN_BACKLOG ? backlog : MAX_LISTEN_BACKLOG;
	return 0;
}

/* The peer is on this machine, so its address is ours too. A group is reached from the first routable one of its family. */
static struct gid cm_source_for(const struct description *fabric, const struct cm_addr *dst)
{
	for (uint8_t address = 0; gid_is_multicast(&dst->ip) && address < fabric->address_count;
	     address++)
		if (gid_is_ipv4(&fabric->addresses[address]) == gid_is_ipv4(&dst->ip) &&
		    !gid_is_link_local(&fabric->addresses[address]))
			return fabric->addresses[address];
	return dst->ip;
}

static int cm_fail_to_resolve(struct cm_id *id, const char *reason)
{
	explain(id->cm->node, "CM: %s", reason);
	cm_raise(id, &(struct cm_event){ .type = CM_EVENT_ADDR_ERROR, .status = -ENODEV });
	return 0;
}

int cm_resolve_addr(struct cm_id *id, const struct cm_addr *given_src,
		    const struct cm_addr *given_dst)
{
	const struct description *fabric = cm_addresses(id->cm);
	struct cm_addr dst = *given_dst;
	struct cm_addr src =
		given_src->family ? *given_src : (struct cm_addr){ .family = dst.family };
	int error = 0;

	if (cm_addr_is_any(&dst))
		dst.ip = dst.family == CM_IPV4 ? gid_of_ipv4((const uint8_t[]){ 127, 0, 0, 1 }) :
						 (struct gid){ { [15] = 1 } };
	if (!dst.family || id->state > CM_ADDR_BOUND)
		return EINVAL;
	if (!cm_has_devices(id->cm))
		return cm_fail_to_resolve(id, "EFA has no connection manager");
	if (address_find(fabric, &dst.ip) == NO_ADDRESS && !gid_is_multicast(&dst.ip))
		return cm_fail_to_resolve(id, "only this machine's own addresses can be reached");
	if (cm_addr_is_any(&src))
		src.ip = cm_source_for(fabric, &dst);
	if (id->state == CM_IDLE)
		error = cm_bind(id, &src);
	if (error || id->src.family != dst.family)
		return error ? error : EINVAL;
	if (id->address == NO_ADDRESS) {
		id->src.ip = cm_source_for(fabric, &dst);
		id->address = address_find(fabric, &id->src.ip);
	}
	if (id->address == NO_ADDRESS)
		return ENODEV;
	id->dst = dst;
	id->state = CM_ADDR_RESOLVED;
	cm_raise(id, &(struct cm_event){ .type = CM_EVENT_ADDR_RESOLVED });
	return 0;
}

static void cm_route_resolved(struct timer *route_query)
{
	struct cm_id *id = container_of(route_query, struct cm_id, route_query);

	id->state = CM_ROUTE_RESOLVED;
	cm_raise(id, &(struct cm_event){ .type = CM_EVENT_ROUTE_RESOLVED });
}

/*
 * On hardware, resolving and making a QP take milliseconds, while the server runs on another machine.
 * perftest's clients count on that, as their servers listen only after the two have met. So a route takes
 * a fixed time, which is skipped where it can change nothing: when the port is bound already.
 */
int cm_resolve_route(struct cm_id *id)
{
	if (id->state != CM_ADDR_RESOLVED)
		return EINVAL;
	id->state = CM_ROUTE_QUERY;
	if (!id->dst.port || cm_find_peer_node(id))
		cm_route_resolved(&id->route_query);
	else
		engine_start_timer(cm_engine(id->cm->node), &id->route_query,
				   ROUTE_QUERY_MS * NS_PER_MS, cm_route_resolved);
	return 0;
}

struct cm_id *cm_find_listener(struct cm *cm, uint32_t port_space, const struct cm_addr *addr)
{
	uint8_t address = address_find(cm_addresses(cm), &addr->ip);

	list_for_each(struct cm_id, id, &cm->bound[addr->port], index_item)
		if (address != NO_ADDRESS && id->state == CM_LISTEN &&
		    id->port_space == port_space && id->claimed & ADDRESS_BIT(address))
			return id;
	return NULL;
}

uint32_t cm_find_peer_node(const struct cm_id *id)
{
	uint8_t address = address_find(cm_addresses(id->cm), &id->dst.ip);

	return address == NO_ADDRESS ?
		       0 :
		       port_holder(cm_claims(id), cm_fabric_port(id, id->dst.port), address);
}
