// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A port's first GID, and the paths that a QP can be given. */
#include "fixtures/cm.h"

static bool is_roce(void)
{
	return chosen.link.link_layer == IBV_LINK_LAYER_ETHERNET && !chosen.is_iwarp;
}

static bool is_ipv4(const union ibv_gid *gid)
{
	return !memcmp(gid->raw, (const uint8_t[12]){ [10] = 0xff, 0xff }, 12);
}

CASE("gid/first", "Linux: GID 0 is made from the port's GUID or MAC, and on RoCE is link-local")
{
	union ibv_gid gid;

	DONE(ibv_query_gid(context(), chosen.port, 0, &gid));
	CHECK(!is_ipv4(&gid));
	CHECK(!is_roce() || (gid.raw[0] == 0xfe && gid.raw[1] == 0x80));
}

static void refuses_source(uint8_t sgid_index)
{
	a.link.ah_attr.grh.sgid_index = sgid_index;
	CHECK(try_move(&a, IBV_QPS_RTR, attributes_for(IBV_QPS_RTR)));
	SAME(query(&a).qp_state, IBV_QPS_INIT);
}

CASE_ON(RC, "path/bad_source_gid",
	"Linux: the move to RTR needs a source GID, which on RoCE is of the destination's IP family")
{
	pair_in_reset();
	move(&a, IBV_QPS_INIT);
	refuses_source(UINT8_MAX);
	if (is_roce() && is_ipv4(&chosen.gid))
		refuses_source(0);
}

CASE("cm/connect/path_mtu", "IBA 12: the CM gives a connection no higher path MTU than its port's")
{
	NOT_ON_IWARP("path MTU");
	cm_accept(NULL, 0);
	CHECK(query(&a).path_mtu <= chosen.link.active_mtu);
	SAME(query(&a).path_mtu, cm.caller->route.path_rec->mtu);
	SAME(query(&b).path_mtu, query(&a).path_mtu);
}
