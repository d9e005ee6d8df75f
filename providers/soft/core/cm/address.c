// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/cm/address.h"

enum { FIRST_EPHEMERAL_PORT = 32768, EPHEMERAL_PORTS = 28232, ROUTE_QUERY_MS = 10 };

/* Linux gives a neighbour up after three probes, a second apart. */
enum { ADDR_QUERY_MS = 10, MAX_ADDR_WAIT_MS = 3000 };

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

static bool cm_shares_port(const struct cm_id *id, const struct cm_id *other)
{
	return other != id && other->port_space == id->port_space;
}

/* Returns Linux's errno if another of our cm_ids has the port at one of those addresses, and won't share it. */
static int cm_clash(const struct cm_id *id, uint16_t port, const struct binding *binding,
		    bool would_share)
{
	list_for_each(struct cm_id, other, &id->cm->bound[port], index_item)
		if (cm_shares_port(id, other) && bindings_overlap(&other->binding, binding) &&
		    !(would_share && other->reuseaddr && other->state != CM_LISTEN))
			return binding->is_wildcard || other->binding.is_wildcard ? EADDRNOTAVAIL :
										    EADDRINUSE;
	return 0;
}

/* cm_ids that share a port and an address share one claim in the fabric. */
static bool cm_other_has_claim(const struct cm_id *id, uint16_t port, const struct binding *binding)
{
	list_for_each(struct cm_id, other, &id->cm->bound[port], index_item)
		if (cm_shares_port(id, other) &&
		    !memcmp(&other->binding, binding, sizeof(*binding)))
			return true;
	return false;
}

static int cm_claim(struct cm_id *id, uint16_t port, const struct binding *binding,
		    bool is_ephemeral)
{
	int error = cm_clash(id, port, binding, id->reuseaddr && !is_ephemeral);

	if (!error && !cm_other_has_claim(id, port, binding))
		error = claim_port(cm_claims(id), cm_fabric_port(id, port), binding, is_ephemeral);
	if (error)
		return error;
	id->src.port = port;
	id->binding = *binding;
	list_move_tail(&id->cm->bound[port], &id->index_item);
	return 0;
}

/* Each process starts its search somewhere else. */
static int cm_claim_ephemeral(struct cm_id *id, const struct binding *binding)
{
	for (uint32_t tries = 0; tries < EPHEMERAL_PORTS; tries++) {
		uint32_t nth = cm_claims(id)->node * 1009 + id->cm->ephemeral_ports++;
		int error = cm_claim(id, (uint16_t)(FIRST_EPHEMERAL_PORT + nth % EPHEMERAL_PORTS),
				     binding, true);

		if (error != EADDRINUSE && error != EADDRNOTAVAIL)
			return error;
	}
	return EADDRNOTAVAIL;
}

/* An address of 127.0.0.0/8 that no device has stands for 127.0.0.1. */
static const struct gid *cm_ip_of(const struct cm *cm, uint16_t address)
{
	return &address_slot(cm_fabric(cm), address)->address.ip;
}

static struct binding cm_binding(const struct cm_id *id, uint16_t address, uint8_t family)
{
	if (address != NO_ADDRESS)
		return binding_of(cm_ip_of(id->cm, address));
	return (struct binding){ .families = family == CM_IPV4 ? BINDS_IPV4 :
					     id->afonly	       ? BINDS_IPV6 :
								 BINDS_IPV4 | BINDS_IPV6,
				 .is_wildcard = true };
}

/*
 * On Linux a bind to localhost chooses no device. libfabric binds a free port there, and keeps only the
 * chosen device if there is one. So where there are several devices, such a bind reports none.
 */
static bool cm_bind_hides_device(const struct cm_id *id, const struct cm_addr *src)
{
	struct gid ipv4 = gid_of_ipv4((const uint8_t[]){ 127, 0, 0, 1 }), ipv6 = { { [15] = 1 } };

	return !src->port && id->cm->node->fabric.description.device_count > 1 &&
	       (gid_equals(&src->ip, &ipv4) || gid_equals(&src->ip, &ipv6));
}

int cm_bind(struct cm_id *id, const struct cm_addr *src)
{
	const struct node *node = id->cm->node;
	struct binding binding;
	uint16_t address;
	int error;

	if (id->state != CM_IDLE || !src->family)
		return EINVAL;
	addresses_update(cm_fabric(id->cm));
	address = address_find_own(cm_fabric(id->cm), &src->ip);
	if (!cm_addr_is_any(src) && address == NO_ADDRESS)
		return refuse(node, EADDRNOTAVAIL, "CM: this host does not have that address");
	if (LOAD(node->is_removed, RELAXED) || (address != NO_ADDRESS && !cm_has_devices(id->cm)))
		return refuse(node, ENODEV, "CM: no device has that address");
	binding = cm_binding(id, address, src->family);
	error = src->port ? cm_claim(id, src->port, &binding, false) :
			    cm_claim_ephemeral(id, &binding);
	if (error)
		return refuse(
			node, error, "CM: can't bind port %u: %s", src->port,
			src->port && error == EADDRNOTAVAIL ?
				"another cm_id has it, and one of the two has the wildcard address" :
				strerror(error));
	id->src.ip = src->ip;
	id->src.family = src->family;
	id->address = address;
	id->hides_device = cm_bind_hides_device(id, src);
	id->state = CM_ADDR_BOUND;
	return 0;
}

void cm_unbind(struct cm_id *id)
{
	list_del(&id->index_item);
	if (id->binding.families && !cm_other_has_claim(id, id->src.port, &id->binding))
		release_port(cm_claims(id), cm_fabric_port(id, id->src.port), &id->binding);
}

int cm_listen(struct cm_id *id, uint32_t backlog)
{
	struct cm_addr anywhere = { gid_of_ipv4(&(uint32_t){ 0 }), 0, CM_IPV4, 0 };
	int error = id->state == CM_IDLE ? cm_bind(id, &anywhere) : 0;

	if (error || id->state != CM_ADDR_BOUND)
		return error ? error : EINVAL;
	error = cm_clash(id, id->src.port, &id->binding, false);
	if (error)
		return refuse(id->cm->node, error, "CM: a listener can't share port %u",
			      id->src.port);
	id->state = CM_LISTEN;
	id->backlog = backlog && backlog < MAX_LISTEN_BACKLOG ? backlog : MAX_LISTEN_BACKLOG;
	return 0;
}

static bool subnet_has(const struct interface_address *address, const struct gid *ip)
{
	uint8_t bits = LOAD(address->prefix_length, RELAXED), whole = bits / 8;

	return !memcmp(&address->ip, ip, whole) &&
	       (bits % 8 == 0 ||
		!((address->ip.bytes[whole] ^ ip->bytes[whole]) >> (8 - bits % 8)));
}

/* Returns how well an address of ours suits as the source for another machine or a group, or 0 if not at all. */
static int cm_source_merit(const struct interface_address *source, const struct gid *dst)
{
	if (gid_is_ipv4(&source->ip) != gid_is_ipv4(dst) ||
	    gid_is_link_local(&source->ip) != gid_is_link_local(dst))
		return 0;
	if (gid_is_loopback(&source->ip))
		return gid_is_multicast(dst);
	return subnet_has(source, dst) ? 3 : 2;
}

/* Returns the address from which dst is reached, or NO_ADDRESS. A peer on this machine is reached from its own. */
static uint16_t cm_find_source(const struct fabric *fabric, const struct gid *dst)
{
	const struct machine *own = &fabric->addresses->own;
	uint16_t source = address_find_own(fabric, dst);
	int best = 0;

	if (source != NO_ADDRESS)
		return source;
	if (fabric->description.link == LINK_ROCE && gid_is_link_local(dst))
		source = address_at(fabric, 0, 0);
	for (uint8_t slot = MAX_DEVICES; slot < LOAD(own->slot_count, ACQUIRE); slot++) {
		int merit = LOAD(own->slots[slot].state, ACQUIRE) == SLOT_PRESENT ?
				    cm_source_merit(&own->slots[slot].address, dst) :
				    0;

		if (merit > best)
			source = address_of(own->number, slot);
		best = max(best, merit);
	}
	return source;
}

static int cm_fail_to_resolve(struct cm_id *id, int error, const char *reason)
{
	explain(id->cm->node, "CM: %s", reason);
	cm_raise(id, &(struct cm_event){ .type = CM_EVENT_ADDR_ERROR, .status = -error });
	return 0;
}

static bool cm_finds_host(const struct cm *cm, const struct gid *ip)
{
	addresses_update_for(cm_fabric(cm), ip);
	return gid_is_multicast(ip) || address_find(cm_fabric(cm), ip) != NO_ADDRESS;
}

static int cm_bind_source(struct cm_id *id, const struct cm_addr *src, uint8_t family)
{
	int error = id->state == CM_IDLE ? cm_bind(id, src) : 0;

	return error || id->src.family == family ? error : EINVAL;
}

/* For a destination that some host has. */
static int cm_resolve_found(struct cm_id *id, struct cm_addr src, struct cm_addr dst)
{
	bool is_local = address_find_own(cm_fabric(id->cm), &dst.ip) != NO_ADDRESS;
	uint16_t source = cm_find_source(cm_fabric(id->cm), &dst.ip);
	struct gid source_ip;
	int error;

	if (source == NO_ADDRESS)
		return cm_fail_to_resolve(id, ENETUNREACH,
					  "this host has no address from which to reach that one");
	if (!is_local && !gid_is_multicast(&dst.ip) &&
	    gid_is_loopback(id->state == CM_IDLE ? &src.ip : &id->src.ip))
		return cm_fail_to_resolve(id, ENETUNREACH,
					  "a loopback address does not reach another host");
	source_ip = is_local ? dst.ip : *cm_ip_of(id->cm, source);
	if (cm_addr_is_any(&src))
		src.ip = source_ip;
	error = cm_bind_source(id, &src, dst.family);
	if (error)
		return error;
	if (id->address == NO_ADDRESS) {
		id->src.ip = source_ip;
		id->address = source;
	}
	id->dst = dst;
	id->state = CM_ADDR_RESOLVED;
	cm_raise(id, &(struct cm_event){ .type = CM_EVENT_ADDR_RESOLVED });
	return 0;
}

/* Another host tells of a new address a moment after it gets it. So the query is repeated, as ARP's is. */
static void cm_query_addr(struct timer *addr_query)
{
	struct cm_id *id = container_of(addr_query, struct cm_id, addr_query);
	bool is_found = cm_finds_host(id->cm, &id->dst.ip);

	if (!is_found && clock_now() < id->addr_deadline) {
		engine_start_timer(cm_engine(id->cm->node), addr_query, ADDR_QUERY_MS * NS_PER_MS,
				   cm_query_addr);
		return;
	}
	id->state = CM_ADDR_BOUND;
	if (is_found)
		cm_resolve_found(id, id->src, id->dst);
	else
		cm_fail_to_resolve(id, ETIMEDOUT, "no host of the fabric has that address");
}

int cm_resolve_addr(struct cm_id *id, const struct cm_addr *given_src,
		    const struct cm_addr *given_dst, uint32_t timeout_ms)
{
	struct cm_addr dst = *given_dst;
	struct cm_addr src =
		given_src->family ? *given_src : (struct cm_addr){ .family = dst.family };
	int error;

	if (cm_addr_is_any(&dst))
		dst.ip = dst.family == CM_IPV4 ? loopback_of_device(0) :
						 (struct gid){ { [15] = 1 } };
	if (!dst.family || id->state > CM_ADDR_BOUND)
		return EINVAL;
	if (!cm_has_devices(id->cm))
		return cm_fail_to_resolve(id, ENODEV, "EFA has no connection manager");
	if (cm_finds_host(id->cm, &dst.ip))
		return cm_resolve_found(id, src, dst);
	if (!fabric_may_have_other_hosts(cm_fabric(id->cm)))
		return cm_fail_to_resolve(id, ENODEV,
					  "only this machine's own addresses can be reached");
	error = cm_bind_source(id, &src, dst.family);
	if (error)
		return error;
	narrate(id->cm->node, "CM: waiting for a host to get that address");
	id->dst = dst;
	id->state = CM_ADDR_QUERY;
	id->addr_deadline = clock_now() + min(timeout_ms, (uint32_t)MAX_ADDR_WAIT_MS) * NS_PER_MS;
	cm_query_addr(&id->addr_query);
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
	uint16_t address = address_find_own(cm_fabric(cm), &addr->ip);
	struct binding wanted = binding_of(cm_ip_of(cm, address));

	list_for_each(struct cm_id, id, &cm->bound[addr->port], index_item)
		if (address != NO_ADDRESS && id->state == CM_LISTEN &&
		    id->port_space == port_space && bindings_overlap(&id->binding, &wanted))
			return id;
	return NULL;
}

struct cm_id *cm_find_listener_for(struct cm *cm, const struct link *link, uint32_t port_space,
				   const struct cm_addr *src, const struct cm_addr *dst)
{
	bool is_local = link->machine == cm_fabric(cm)->claims.machine;

	addresses_update_for(cm_fabric(cm), &src->ip);
	return is_local || (!gid_is_loopback(&src->ip) && !gid_is_loopback(&dst->ip)) ?
		       cm_find_listener(cm, port_space, dst) :
		       NULL;
}

uint32_t cm_find_peer_node(const struct cm_id *id)
{
	uint16_t address = address_find(cm_fabric(id->cm), &id->dst.ip);

	return address == NO_ADDRESS ?
		       0 :
		       port_holder(cm_claims(id), cm_fabric_port(id, id->dst.port),
				   address_machine(address), cm_ip_of(id->cm, address));
}
