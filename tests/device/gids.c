// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* RoCE's GIDs, on one Ethernet segment and, for "routed/", with --set routers=2. */
#include <arpa/inet.h>

#include "fixtures/cm.h"

enum { LINK_LOCAL, FIRST_IPV4, ROUTERS = 2, TTL_IN_GRH = 28 };

static struct ibv_global_route route_between(uint8_t source, uint8_t dest)
{
	struct ibv_global_route grh = { .sgid_index = source, .hop_limit = 64 };

	DONE(ibv_query_gid(context(), chosen.port, dest, &grh.dgid));
	return grh;
}

/* Returns the index of the GID of that address. */
static uint8_t index_of(const char *address)
{
	union ibv_gid wanted;

	SAME(inet_pton(AF_INET6, address, &wanted), 1);
	for (uint8_t index = 0;; index++) {
		struct ibv_global_route grh = route_between(index, index);

		if (!memcmp(&grh.dgid, &wanted, sizeof(wanted)))
			return index;
	}
}

static void pair_on(struct ibv_global_route of_a, struct ibv_global_route of_b)
{
	a.link.timeout = 10;
	a.link.retry_cnt = 1;
	pair_in_reset();
	a.link.ah_attr.grh = of_a;
	b.link.ah_attr.grh = of_b;
	if (this_case->transport == UD)
		a.ah = MADE(ibv_create_ah(domain(), &a.link.ah_attr));
	move(&a, IBV_QPS_RTS);
	move(&b, IBV_QPS_RTS);
}

static void is_refused_with(struct ibv_global_route grh, int cause)
{
	pair_in_reset();
	a.link.ah_attr.grh = grh;
	CHECK(!ibv_create_ah(domain(), &a.link.ah_attr));
	move(&a, IBV_QPS_INIT);
	SAME(try_move(&a, IBV_QPS_RTR, attributes_for(IBV_QPS_RTR)), cause);
	SAME(query(&a).qp_state, IBV_QPS_INIT);
}

static void nothing_arrives(void)
{
	offer(&b, inbox(&b, REMOTE, 8));
	completes(post(request(IBV_WR_SEND, 8)),
		  this_case->transport == RC ? IBV_WC_RETRY_EXC_ERR : IBV_WC_SUCCESS);
	stays_empty(b.recv_cq);
}

CASE_ON(RC | UD, "gid/link_local", "verbshim: two ends that both use GID 0 reach each other")
{
	pair_on(route_between(LINK_LOCAL, LINK_LOCAL), route_between(LINK_LOCAL, LINK_LOCAL));
	round_trip();
}

CASE_ON(RC, "gid/loopback", "verbshim: 127.0.0.1 is a GID that works")
{
	uint8_t loopback = index_of("::ffff:127.0.0.1");

	pair_on(route_between(loopback, loopback), route_between(loopback, loopback));
	round_trip();
}

CASE_ON(RC, "gid/source_is_ipv6", "Linux: GIDs of different IP families are EINVAL")
{
	is_refused_with(route_between(LINK_LOCAL, FIRST_IPV4), EINVAL);
}

CASE_ON(RC, "gid/source_is_ipv4", "Linux: GIDs of different IP families are EINVAL")
{
	is_refused_with(route_between(FIRST_IPV4, LINK_LOCAL), EINVAL);
}

CASE_ON(RC, "gid/nobody", "Linux: a GID that nobody has is ETIMEDOUT")
{
	struct ibv_global_route grh = route_between(LINK_LOCAL, LINK_LOCAL);

	grh.dgid.raw[12] ^= 1;
	is_refused_with(grh, ETIMEDOUT);
}

CASE_ON(RC, "gid/not_the_peers", "Soft-RoCE: a QP ignores a source GID that its AV does not name")
{
	pair_on(route_between(index_of("::1"), LINK_LOCAL), route_between(LINK_LOCAL, LINK_LOCAL));
	nothing_arrives();
}

CASE_ON(RC, "gid/not_its_own", "Soft-RoCE: a QP ignores what is sent to another of its port's GIDs")
{
	pair_on(route_between(LINK_LOCAL, index_of("::1")), route_between(LINK_LOCAL, LINK_LOCAL));
	nothing_arrives();
}

CASE_ON(UD, "sl/ipv4", "UCX 1.13: a datagram's SL is 2 if it came by IPv4")
{
	struct ibv_recv_wr *into;
	struct ibv_send_wr *wr;

	pair_on(route_between(FIRST_IPV4, FIRST_IPV4), route_between(FIRST_IPV4, FIRST_IPV4));
	into = offer(&b, inbox(&b, REMOTE, 8));
	wr = request(IBV_WR_SEND, 8);
	completes(post(wr), IBV_WC_SUCCESS);
	SAME(arrives(wr, into).sl, 2);
}

static struct ibv_global_route route_of_hops(uint8_t hop_limit)
{
	struct ibv_global_route grh = route_between(FIRST_IPV4, FIRST_IPV4);

	grh.hop_limit = hop_limit;
	return grh;
}

CASE_ON(RC, "routed/link_local", "Linux: no neighbour answers for a link-local GID beyond a router")
{
	is_refused_with(route_between(LINK_LOCAL, LINK_LOCAL), ETIMEDOUT);
}

CASE_ON(RC | UD, "routed/link_local_source", "RFC 4291: a router drops a link-local source")
{
	pair_on(route_between(LINK_LOCAL, index_of("::1")),
		route_between(index_of("::1"), index_of("::1")));
	nothing_arrives();
}

CASE_ON(RC | UD, "routed/too_few_hops", "ibv_modify_qp(3): a packet is dropped at its hop limit")
{
	pair_on(route_of_hops(ROUTERS), route_of_hops(ROUTERS + 1));
	nothing_arrives();
}

CASE_ON(RC, "routed/too_few_hops_back", "ibv_modify_qp(3): so is an ACK")
{
	pair_on(route_of_hops(ROUTERS + 1), route_of_hops(ROUTERS));
	fails_with(request(IBV_WR_RDMA_READ, 8), IBV_WC_RETRY_EXC_ERR);
}

CASE_ON(RC | UD, "routed/enough_hops", "RFC 791: each router takes one from the TTL")
{
	pair_on(route_of_hops(ROUTERS + 1), route_of_hops(ROUTERS + 1));
	works(request(IBV_WR_SEND, 8));
	if (this_case->transport == UD)
		SAME(b.memory[REMOTE + TTL_IN_GRH], 1);
}

CASE_ON(RC | UD, "routed/cm", "Linux: the CM's paths cross routers")
{
	cm_accept(NULL, 0);
	round_trip();
}
