// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Identifiers, binding, listening and resolving. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>

#include "fixtures/cm.h"

static struct rdma_cm_id *bound_id(struct sockaddr *address)
{
	struct rdma_cm_id *id = new_id(new_channel());

	DONE(rdma_bind_addr(id, address));
	return id;
}

static struct sockaddr *wildcard(void)
{
	static struct sockaddr_in any = { .sin_family = AF_INET };

	return (struct sockaddr *)&any;
}

static bool is_own_address(const struct sockaddr *address)
{
	struct sockaddr_in ipv4;

	memcpy(&ipv4, address, sizeof(ipv4));
	return ipv4.sin_family == AF_INET && ipv4.sin_addr.s_addr == chosen.ipv4.sin_addr.s_addr;
}

/* iWARP leaves the route to TCP. */
static bool has_path(const struct rdma_cm_id *id)
{
	return chosen.is_iwarp || id->route.num_paths >= 1;
}

CASE("cm/devices", "rdma_get_devices(3): it lists the device, opened")
{
	struct ibv_context **devices, **each;
	int count = 0;

	need_cm();
	devices = MADE(rdma_get_devices(&count));
	for (each = devices; *each && strcmp((*each)->device->name, chosen.name) != 0;)
		each++;
	CHECK(*each && !devices[count]);
	rdma_free_devices(devices);
}

CASE("cm/id/create",
     "rdma_create_id(3): an identifier has its channel, context pointer and port space, and no device")
{
	struct rdma_event_channel *channel = new_channel();
	struct rdma_cm_id *id = new_id(channel);

	CHECK(id->channel == channel && id->context == &cm && id->ps == RDMA_PS_TCP && !id->verbs);
	DONE(rdma_destroy_id(id));
	rdma_destroy_event_channel(channel);
}

CASE("cm/channel/nonblocking", "rdma_get_cm_event(3): a channel can be made not to block")
{
	struct rdma_event_channel *channel = new_channel();
	struct rdma_cm_event *event;

	DONE(fcntl(channel->fd, F_SETFL, O_NONBLOCK));
	CHECK(rdma_get_cm_event(channel, &event) == -1 && errno == EAGAIN);
}

CASE("cm/event_names", "rdma_event_str(3): an event has a name")
{
	need_cm();
	CHECK(strstr(rdma_event_str(RDMA_CM_EVENT_DISCONNECTED), "DISCONNECTED"));
}

CASE("cm/bind/device", "rdma_bind_addr(3): a device's address binds the identifier to that device")
{
	struct rdma_cm_id *id = bound_id(own_address(0));

	CHECK(id->verbs && !strcmp(id->verbs->device->name, chosen.name) &&
	      id->port_num == chosen.port);
	CHECK(is_own_address(rdma_get_local_addr(id)));
}

CASE("cm/bind/any_port", "rdma_bind_addr(3): port 0 stands for one that is free")
{
	__be16 first = rdma_get_src_port(bound_id(own_address(0)));

	CHECK(first && first != rdma_get_src_port(bound_id(own_address(0))));
}

CASE("cm/bind/wildcard", "rdma_bind_addr(3): the wildcard address binds to no device")
{
	CHECK(!bound_id(wildcard())->verbs);
}

CASE("cm/bind/port_in_use", "rdma_bind_addr(3): a port has one identifier at a time")
{
	struct rdma_cm_id *first = bound_id(own_address(0));
	__be16 port = rdma_get_src_port(first);

	CHECK(rdma_bind_addr(new_id(new_channel()), own_address(port)) == -1);
	DONE(rdma_destroy_id(first));
	SAME(rdma_get_src_port(bound_id(own_address(port))), port);
}

CASE("cm/bind/port_spaces", "rdma_create_id(3): each port space has its own ports")
{
	__be16 port = rdma_get_src_port(bound_id(own_address(0)));

	cm.space = RDMA_PS_UDP;
	bound_id(own_address(port));
}

CASE("cm/bind/twice", "rdma_bind_addr(3): an identifier is bound once")
{
	CHECK(rdma_bind_addr(bound_id(own_address(0)), own_address(0)) == -1);
}

CASE("cm/bind/foreign_address", "rdma_bind_addr(3): the address must be this machine's")
{
	struct sockaddr_in foreign = { .sin_family = AF_INET,
				       .sin_addr = { inet_addr("203.0.113.77") } };

	CHECK(rdma_bind_addr(new_id(new_channel()), (struct sockaddr *)&foreign) == -1);
}

CASE("cm/option/reuse_address", "rdma_set_option(3): identifiers that ask to may share a port")
{
	__be16 port = 0;

	for (int i = 0; i < 2; i++) {
		struct rdma_cm_id *id = new_id(new_channel());

		DONE(rdma_set_option(id, RDMA_OPTION_ID, RDMA_OPTION_ID_REUSEADDR, &(int){ 1 },
				     sizeof(int)));
		DONE(rdma_bind_addr(id, own_address(port)));
		port = rdma_get_src_port(id);
	}
}

CASE("cm/option/unknown", "rdma_set_option(3): an option that is not defined fails")
{
	CHECK(rdma_set_option(new_id(new_channel()), RDMA_OPTION_ID, 999, &(int){ 1 },
			      sizeof(int)) == -1);
}

CASE("cm/option/ack_timeout", "rdma_set_option(3): the QP gets the timeout that was set")
{
	NOT_ON_IWARP("ACK timeout or retry count");
	cm_resolve_route();
	DONE(rdma_set_option(cm.caller, RDMA_OPTION_ID, RDMA_OPTION_ID_ACK_TIMEOUT,
			     &(uint8_t){ 21 }, 1));
	cm_accept(NULL, 0);
	SAME(query(&a).timeout, 21);
}

CASE("cm/listen/wildcard",
     "rdma_listen(3): a wildcard listener takes a request from any device, and the new identifier has it")
{
	cm.listener = bound_id(wildcard());
	cm.listener_channel = cm.listener->channel;
	DONE(rdma_listen(cm.listener, 1));
	cm_accept(NULL, 0);
	CHECK(!strcmp(cm.callee->verbs->device->name, chosen.name) &&
	      is_own_address(rdma_get_local_addr(cm.callee)));
	round_trip();
}

CASE("cm/resolve/address",
     "rdma_resolve_addr(3): it binds the identifier to a device and a source address")
{
	cm_resolve_address(htons(7));
	CHECK(cm.caller->verbs && !strcmp(cm.caller->verbs->device->name, chosen.name));
	CHECK(is_own_address(rdma_get_local_addr(cm.caller)) &&
	      is_own_address(rdma_get_peer_addr(cm.caller)));
	SAME(rdma_get_dst_port(cm.caller), htons(7));
}

CASE("cm/resolve/bound_source", "rdma_resolve_addr(3): an identifier that is bound keeps its port")
{
	__be16 port;

	cm.caller = bound_id(own_address(0));
	cm.caller_channel = cm.caller->channel;
	port = rdma_get_src_port(cm.caller);
	cm_call(NULL, 0);
	SAME(rdma_get_dst_port(cm.callee), port);
}

CASE("cm/resolve/route", "rdma_resolve_route(3): the route has a path between the port's GIDs")
{
	NOT_ON_IWARP("path records");
	cm_resolve_route();
	CHECK(cm.caller->route.num_paths >= 1);
	CHECK(!memcmp(cm.caller->route.path_rec->sgid.raw, cm.caller->route.path_rec->dgid.raw,
		      sizeof(union ibv_gid)));
}

CASE("cm/resolve/route_too_early", "rdma_resolve_route(3): the address is resolved first")
{
	CHECK(rdma_resolve_route(bound_id(own_address(0)), patience_ms()) == -1);
}

CASE("cm/resolve/synchronous", "rdma_create_id(3): with no channel, each call waits for its result")
{
	struct rdma_cm_id *id = new_id(NULL);

	DONE(rdma_resolve_addr(id, NULL, own_address(htons(7)), patience_ms()));
	SAME(id->event->event, RDMA_CM_EVENT_ADDR_RESOLVED);
	DONE(rdma_resolve_route(id, patience_ms()));
	SAME(id->event->event, RDMA_CM_EVENT_ROUTE_RESOLVED);
	CHECK(has_path(id));
}

static struct rdma_addrinfo *look_up(int flags, __be16 port)
{
	struct rdma_addrinfo hints = { .ai_flags = flags | RAI_NUMERICHOST,
				       .ai_port_space = RDMA_PS_TCP },
			     *found = NULL;
	char service[8];

	need_cm();
	own_address(0);
	snprintf(service, sizeof(service), "%u", ntohs(port));
	DONE(rdma_getaddrinfo(inet_ntoa(chosen.ipv4.sin_addr), service, &hints, &found));
	return MADE(found);
}

CASE("cm/addrinfo/active", "rdma_getaddrinfo(3): the address is the destination")
{
	struct rdma_addrinfo *found = look_up(0, htons(7));

	CHECK(is_own_address(found->ai_dst_addr) && found->ai_qp_type == IBV_QPT_RC);
	rdma_freeaddrinfo(found);
}

CASE("cm/addrinfo/passive", "rdma_getaddrinfo(3): with RAI_PASSIVE the address is the source")
{
	struct rdma_addrinfo *found = look_up(RAI_PASSIVE, htons(7));

	CHECK(found->ai_src_addr && is_own_address(found->ai_src_addr) && !found->ai_dst_len);
}

CASE("cm/endpoint/active",
     "rdma_create_ep(3): an active endpoint is resolved, and has a QP and CQs")
{
	struct ibv_qp_init_attr attr = { .cap = { 1, 1, 1, 1, 0 } };
	struct rdma_cm_id *id;

	DONE(rdma_create_ep(&id, look_up(0, htons(7)), NULL, &attr));
	CHECK(id->qp && id->pd && id->send_cq && id->recv_cq && has_path(id));
	rdma_destroy_ep(id);
}

CASE("cm/endpoint/passive", "rdma_get_request(3): a passive endpoint gives each request a QP")
{
	struct ibv_qp_init_attr attr = { .cap = { 1, 1, 1, 1, 0 } };
	struct rdma_cm_id *id;

	DONE(rdma_create_ep(&cm.listener, look_up(RAI_PASSIVE, 0), NULL, &attr));
	DONE(rdma_listen(cm.listener, 1));
	DONE(cm_try_call(NULL, 0));
	DONE(rdma_get_request(cm.listener, &id));
	CHECK(id->qp && id->event->event == RDMA_CM_EVENT_CONNECT_REQUEST);
}
