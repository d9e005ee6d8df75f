// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Addressing on an InfiniBand link, with two devices. The conformance suite's paths all have a GRH. */
#include <arpa/inet.h>
#include <unistd.h>

#include "fixtures/cm.h"

enum { SL = 5, MLID = 0xc123, MULTICAST_QPN = 0xffffff };

static union ibv_gid mgid = { .raw = { 0xff, 0x12 } };

static struct ibv_ah_attr by_lid(unsigned int lid)
{
	return (struct ibv_ah_attr){ .dlid = (uint16_t)lid, .sl = SL, .port_num = chosen.port };
}

static void pair_with_paths(struct ibv_ah_attr of_a, struct ibv_ah_attr of_b)
{
	a.link.timeout = 10;
	a.link.retry_cnt = 1;
	make(&a);
	make(&b);
	if (this_case->transport == UD) {
		a.ah = MADE(ibv_create_ah(a.init.pd, &of_a));
		b.ah = MADE(ibv_create_ah(b.init.pd, &of_b));
	}
	aim(&a, &b);
	aim(&b, &a);
	a.link.ah_attr = of_a;
	b.link.ah_attr = of_b;
	move(&a, IBV_QPS_RTS);
	move(&b, IBV_QPS_RTS);
}

static struct ibv_wc send_one(void)
{
	struct ibv_recv_wr *into = offer(&b, inbox(&b, REMOTE, 8));

	return arrives(post(request(IBV_WR_SEND, 8)), into);
}

static void reaches_nobody(struct ibv_send_wr *wr)
{
	offer(&b, inbox(&b, REMOTE, 8));
	completes(post(wr), this_case->transport == RC ? IBV_WC_RETRY_EXC_ERR : IBV_WC_SUCCESS);
	stays_empty(b.recv_cq);
}

/* Puts b on the second device, and returns that device's LID. */
static uint16_t put_b_elsewhere(void)
{
	struct ibv_device **devices = MADE(ibv_get_device_list(NULL));
	struct ibv_port_attr port = { 0 };

	CHECK(devices[0] && devices[1]);
	b.init.pd = MADE(ibv_alloc_pd(
		MADE(ibv_open_device(devices[!strcmp(devices[0]->name, chosen.name)]))));
	DONE(ibv_query_port(b.init.pd->context, 1, &port));
	CHECK(port.lid != chosen.link.lid);
	return port.lid;
}

CASE("ib/port", "verbshim: a port has a LID, an SM, and a GID of the default prefix and its GUID")
{
	SAME(chosen.link.link_layer, IBV_LINK_LAYER_INFINIBAND);
	CHECK(chosen.link.lid && chosen.link.sm_lid && !(chosen.link.flags & IBV_QPF_GRH_REQUIRED));
	SAME(be64toh(chosen.gid.global.subnet_prefix), UINT64_C(0xfe80) << 48);
	SAME(chosen.gid.global.interface_id, chosen.device.node_guid);
}

CASE_ON(CONNECTED | UD, "ib/lid/completion",
	"ibv_poll_cq(3): a receive from another port has its LID and the SL, and no GRH")
{
	struct ibv_wc wc;

	pair_with_paths(by_lid(put_b_elsewhere()), by_lid(chosen.link.lid));
	wc = send_one();
	SAME(wc.slid, chosen.link.lid);
	SAME(wc.sl, SL);
	SAME(wc.wc_flags & IBV_WC_GRH, 0);
}

CASE_ON(CONNECTED, "ib/lid/queried", "ibv_query_qp(3): the address vector has its DLID and SL")
{
	struct ibv_ah_attr path;

	pair_with_paths(by_lid(chosen.link.lid), by_lid(chosen.link.lid));
	path = query(&a).ah_attr;
	CHECK(path.dlid == chosen.link.lid && path.sl == SL && !path.is_global);
}

CASE_ON(CONNECTED | UD, "ib/lid/unassigned", "IBA 7: a packet for a LID that no port has is lost")
{
	pair_with_paths(by_lid(chosen.link.lid & UINT8_MAX), by_lid(chosen.link.lid));
	reaches_nobody(request(IBV_WR_SEND, 8));
}

CASE_ON(CONNECTED | UD, "ib/lid/other_port", "IBA 7: a QP is reached only by its own port's LID")
{
	put_b_elsewhere();
	pair_with_paths(by_lid(chosen.link.lid), by_lid(chosen.link.lid));
	reaches_nobody(request(IBV_WR_SEND, 8));
}

CASE_ON(CONNECTED, "ib/lid/no_way_back", "IBA 9: a connected QP takes packets only from its DLID")
{
	uint16_t lid = put_b_elsewhere();

	pair_with_paths(by_lid(lid), by_lid(lid));
	reaches_nobody(request(IBV_WR_SEND, 8));
}

CASE_ON(CONNECTED | UD, "ib/grh/without_lid", "IBA 7: within a subnet a GID finds no port")
{
	struct ibv_ah_attr path = path_to_self();

	path.dlid = 0;
	pair_with_paths(path, path_to_self());
	reaches_nobody(request(IBV_WR_SEND, 8));
}

CASE_ON(CONNECTED | UD, "ib/grh/wrong_gid", "IBA 9: a port drops a packet for another GID")
{
	struct ibv_ah_attr path = path_to_self();

	path.grh.dgid.raw[8] ^= 0x10;
	pair_with_paths(path, path_to_self());
	reaches_nobody(request(IBV_WR_SEND, 8));
}

CASE_ON(UD, "ib/grh/fields", "IBA 8: a GRH has the path's fields, and a BTH follows it")
{
	struct ibv_ah_attr path = path_to_self();
	const struct ibv_grh *grh;

	path.grh.flow_label = 0x12345;
	path.grh.traffic_class = 0xa8;
	path.grh.hop_limit = 9;
	pair_with_paths(path, path);
	CHECK(send_one().wc_flags & IBV_WC_GRH);
	grh = (const void *)(b.memory + REMOTE);
	SAME(ntohl(grh->version_tclass_flow), 0x6a812345);
	SAME(ntohs(grh->paylen), 12 + 8 + 8 + 4);
	CHECK(grh->next_hdr == 0x1b && grh->hop_limit == 9);
	CHECK(!memcmp(grh->sgid.raw, chosen.gid.raw, sizeof(chosen.gid.raw)));
}

CASE_ON(UD, "ib/lid/reply", "ibv_create_ah_from_wc(3): a completion with no GRH leads back too")
{
	struct ibv_recv_wr *into;
	struct ibv_send_wr *reply;
	struct ibv_wc wc;

	pair_with_paths(by_lid(put_b_elsewhere()), by_lid(0));
	wc = send_one();
	into = offer(&a, inbox(&a, PAGE, 8));
	reply = request_between(&b, &a, IBV_WR_SEND, 8);
	reply->wr.ud.ah =
		MADE(ibv_create_ah_from_wc(b.init.pd, &wc, (void *)(b.memory + REMOTE), 1));
	reply->wr.ud.remote_qpn = wc.src_qp;
	DONE(try_post(&b, reply));
	arrives_on(&a, reply, into);
}

static struct ibv_send_wr *send_along(struct ibv_ah_attr path)
{
	struct ibv_send_wr *wr = request(IBV_WR_SEND, 8);

	wr->wr.ud.ah = MADE(ibv_create_ah(a.init.pd, &path));
	wr->wr.ud.remote_qpn = MULTICAST_QPN;
	return wr;
}

/* The process ID keeps the group from those of the cases that run at the same time. */
static struct ibv_ah_attr attach_to_group(void)
{
	mgid.global.interface_id = htobe64((uint64_t)getpid());
	pair();
	DONE(ibv_attach_mcast(b.qp, &mgid, MLID));
	return (struct ibv_ah_attr){
		.grh.dgid = mgid, .dlid = MLID, .is_global = 1, .port_num = chosen.port
	};
}

CASE_ON(UD, "ib/multicast/delivered", "IBA 10, multicast: a group is an MGID and an MLID")
{
	works(send_along(attach_to_group()));
}

CASE_ON(UD, "ib/multicast/other_mlid", "IBA 10, multicast: the MGID alone reaches no member")
{
	struct ibv_ah_attr path = attach_to_group();

	path.dlid++;
	reaches_nobody(send_along(path));
}

CASE_ON(UD, "ib/multicast/without_grh", "IBA 10, multicast: a group's packet needs a GRH")
{
	struct ibv_ah_attr path = attach_to_group();

	path.is_global = 0;
	reaches_nobody(send_along(path));
}

CASE_ON(UD, "ib/multicast/lids", "ibv_attach_mcast(3): the LID is a multicast one, and the group's")
{
	attach_to_group();
	SAME(ibv_attach_mcast(a.qp, &mgid, chosen.link.lid), EINVAL);
	SAME(ibv_attach_mcast(a.qp, &mgid, 0xffff), EINVAL);
	SAME(ibv_detach_mcast(b.qp, &mgid, MLID + 1), EINVAL);
	DONE(ibv_detach_mcast(b.qp, &mgid, MLID));
}

CASE_ON(RC, "ib/cm/path", "rdma_resolve_route(3): a path within a subnet has LIDs, and no GRH")
{
	const struct ibv_sa_path_rec *path;

	cm_accept(NULL, 0);
	path = cm.caller->route.path_rec;
	CHECK(ntohs(path->slid) == chosen.link.lid && path->dlid == path->slid && !path->hop_limit);
	CHECK(!memcmp(path->dgid.raw, chosen.gid.raw, sizeof(chosen.gid.raw)));
	CHECK(query(&b).ah_attr.dlid == chosen.link.lid && !query(&b).ah_attr.is_global);
	round_trip();
}

/* Returns the path to the group. */
static struct ibv_ah_attr join_group(const char *text)
{
	struct sockaddr_in ipv4 = { .sin_family = AF_INET };
	struct sockaddr_in6 ipv6 = { .sin6_family = AF_INET6 };
	struct rdma_cm_id *id = new_id(new_channel());
	bool is_ipv4 = inet_pton(AF_INET, text, &ipv4.sin_addr) == 1;

	CHECK(is_ipv4 || inet_pton(AF_INET6, text, &ipv6.sin6_addr) == 1);
	DONE(rdma_bind_addr(id, own_address(0)));
	DONE(rdma_join_multicast(id, is_ipv4 ? (void *)&ipv4 : (void *)&ipv6, NULL));
	return notice_of(id->channel, RDMA_CM_EVENT_MULTICAST_JOIN)->event.param.ud.ah_attr;
}

static void maps_to(const char *group, const char *wanted)
{
	struct ibv_ah_attr path = join_group(group);
	char text[INET6_ADDRSTRLEN];

	CHECK(path.is_global && path.dlid >= 0xc000 && path.dlid != 0xffff);
	if (strcmp(inet_ntop(AF_INET6, path.grh.dgid.raw, text, sizeof(text)), wanted) != 0)
		FAIL("the MGID of %s is %s, not %s", group, text, wanted);
}

CASE_ON(UD, "ib/cm/mgids",
	"RFC 4391: an IP group's MGID is IPoIB's, with the CM's signature on UDP")
{
	maps_to("239.1.2.3", "ff12:4001:ffff::f01:203");
	maps_to("ff05::1:3", "ff12:6001:ffff::1:3");
	cm.space = RDMA_PS_IPOIB;
	maps_to("239.1.2.3", "ff12:401b:ffff::f01:203");
}

CASE_ON(UD, "ib/cm/new_group", "mckey(1): the wildcard address makes a group, which its MGID joins")
{
	struct ibv_ah_attr first = join_group("::"), other = join_group("::");
	char text[INET6_ADDRSTRLEN];

	CHECK(memcmp(first.grh.dgid.raw, other.grh.dgid.raw, sizeof(first.grh.dgid.raw)) != 0);
	inet_ntop(AF_INET6, first.grh.dgid.raw, text, sizeof(text));
	maps_to(text, text);
	SAME(join_group(text).dlid, first.dlid);
}
