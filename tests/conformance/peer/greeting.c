// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/greeting.h"

#include <string.h>

#include "fixtures/device.h"
#include "harness/tap.h"

/* Raise this when a message's layout or the steps of a case change. */
#define PROTOCOL_REVISION 1

/* A peer may ask for more time than this machine's limit, but for no more seconds than these. */
#define MAX_PEER_TIME_LIMIT 600

static uint32_t digest_of(const struct test_case *cases, size_t count)
{
	uint32_t digest = PROTOCOL_REVISION;

	for (const struct test_case *test = cases; test < cases + count; test++)
		if (test->is_paired)
			digest = hash_text(digest, test->name);
	return digest;
}

static uint32_t limit_of(int attribute)
{
	return attribute > 0 ? (uint32_t)attribute : 0;
}

void greeting_make(struct greeting *own, const struct test_case *cases, size_t count)
{
	const struct ibv_device_attr *device = &chosen.device;

	*own = (struct greeting){
		.version = VERSION,
		.digest = digest_of(cases, count),
		.abilities = {
			.transports = chosen.transports,
			.flags = device->device_cap_flags,
			.active_mtu = chosen.link.active_mtu,
			.atomic_cap = device->atomic_cap,
			.max_sge = limit_of(device->max_sge),
			.max_qp_rd_atom = limit_of(device->max_qp_rd_atom),
			.max_qp_init_rd_atom = limit_of(device->max_qp_init_rd_atom),
			.max_srq = limit_of(device->max_srq),
			.max_srq_sge = limit_of(device->max_srq_sge),
			.max_mcast_grp = limit_of(device->max_mcast_grp),
		},
		.time_limit = options.time_limit,
		.is_big_endian = IS_BIG_ENDIAN,
		.is_iwarp = chosen.is_iwarp,
		.has_ipv4 = chosen.ipv4.sin_family,
		.has_ipv6 = chosen.ipv6.sin6_family,
		.link_layer = chosen.link.link_layer,
		.lid = chosen.link.lid,
		.ipv4 = chosen.ipv4.sin_addr,
		.ipv6 = chosen.ipv6.sin6_addr,
	};
	memcpy(own->gid, chosen.gid.raw, sizeof(own->gid));
	facts_gather(&own->facts);
}

const char *greeting_compare_programs(const struct greeting *own, const struct greeting *peer)
{
	if (!strcmp(own->version, peer->version) && own->digest == peer->digest)
		return NULL;
	return sentence("The peer's suite is %s (build %08x), and this one is %s (build %08x). "
			"Use the same verbshim on both machines.",
			peer->version, peer->digest, own->version, own->digest);
}

static const char *network_of(const struct greeting *end)
{
	struct in6_addr gid;

	memcpy(&gid, end->gid, sizeof(gid));
	if (end->is_iwarp)
		return "iWARP";
	if (end->link_layer == IBV_LINK_LAYER_INFINIBAND)
		return "InfiniBand";
	if (end->link_layer != IBV_LINK_LAYER_ETHERNET)
		return "an unspecified link";
	return IN6_IS_ADDR_V4MAPPED(&gid) ? "RoCE with an IPv4 GID" : "RoCE with an IPv6 GID";
}

const char *greeting_compare_devices(const struct greeting *own, const struct greeting *peer)
{
	if (strcmp(network_of(own), network_of(peer)) != 0)
		return sentence("The peer's device is on %s, and this one is on %s. "
				"Choose others with --device, --port or --gid-index.",
				network_of(peer), network_of(own));
	if (own->time_limit != peer->time_limit &&
	    (own->time_limit > MAX_PEER_TIME_LIMIT || peer->time_limit > MAX_PEER_TIME_LIMIT))
		return sentence("A --time-limit above %d must be given on both machines.",
				MAX_PEER_TIME_LIMIT);
	return NULL;
}

#define LOWER(attribute, limit)                                                                    \
	((attribute) =                                                                             \
		 (int)(attribute) > (int)(limit) ? (__typeof__(attribute))(limit) : (attribute))

void greeting_adopt(const struct greeting *peer)
{
	const struct abilities *theirs = &peer->abilities;
	struct ibv_device_attr *device = &chosen.device;

	chosen.transports &= theirs->transports;
	device->device_cap_flags &= theirs->flags;
	LOWER(chosen.link.active_mtu, theirs->active_mtu);
	LOWER(device->atomic_cap, theirs->atomic_cap);
	LOWER(device->max_sge, theirs->max_sge);
	LOWER(device->max_qp_rd_atom, theirs->max_qp_rd_atom);
	LOWER(device->max_qp_init_rd_atom, theirs->max_qp_init_rd_atom);
	LOWER(device->max_srq, theirs->max_srq);
	LOWER(device->max_srq_sge, theirs->max_srq_sge);
	LOWER(device->max_mcast_grp, theirs->max_mcast_grp);
	if (peer->time_limit > options.time_limit)
		options.time_limit = peer->time_limit;
	peer_port = (struct peer_port){
		.lid = peer->lid,
		.ipv4 = { .sin_family = peer->has_ipv4 ? AF_INET : 0, .sin_addr = peer->ipv4 },
		.ipv6 = { .sin6_family = peer->has_ipv6 ? AF_INET6 : 0, .sin6_addr = peer->ipv6 },
		.is_big_endian = peer->is_big_endian,
	};
	memcpy(peer_port.gid.raw, peer->gid, sizeof(peer_port.gid.raw));
}
