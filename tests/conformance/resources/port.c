// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A port's attributes, GIDs and P_Keys. */
#include <arpa/inet.h>
#include <net/if.h>

#include "fixtures/device.h"

static uint8_t past_last_port(void)
{
	return (uint8_t)(chosen.device.phys_port_cnt + 1);
}

CASE("port/query/every_port", "ibv_query_port(3): ports are numbered from 1 to phys_port_cnt")
{
	struct ibv_port_attr attr = { 0 };

	for (uint8_t port = 1; port < past_last_port(); port++) {
		DONE(ibv_query_port(context(), port, &attr));
		CHECK(attr.state >= IBV_PORT_DOWN && attr.state <= IBV_PORT_ACTIVE_DEFER);
	}
}

CASE("port/query/zero", "ibv_query_port(3): a channel adapter has no port 0")
{
	CHECK(ibv_query_port(context(), 0, &(struct ibv_port_attr){ 0 }));
}

CASE("port/query/past_last", "ibv_query_port(3): there is no port past phys_port_cnt")
{
	CHECK(ibv_query_port(context(), past_last_port(), &(struct ibv_port_attr){ 0 }));
}

CASE("port/query/mtu", "ibv_query_port(3): the active MTU is a valid one, within the greatest")
{
	CHECK(chosen.link.active_mtu >= IBV_MTU_256 && chosen.link.max_mtu <= IBV_MTU_4096);
	CHECK(chosen.link.active_mtu <= chosen.link.max_mtu);
}

CASE("port/query/link_up",
     "IBA 14, PortInfo: an active port's physical state is LinkUp, with a width and speed")
{
	SAME(chosen.link.phys_state, 5);
	CHECK(chosen.link.active_width && vshim_port_active_speed(&chosen.link));
}

CASE("port/query/addressing",
     "ibv_query_port(3): an InfiniBand port has a LID, and an Ethernet one needs a GRH")
{
	NOT_ON_IWARP("address vectors");
	need(chosen.link.link_layer != IBV_LINK_LAYER_UNSPECIFIED,
	     "the port has another link layer");
	if (chosen.link.link_layer == IBV_LINK_LAYER_ETHERNET)
		CHECK(chosen.link.flags & IBV_QPF_GRH_REQUIRED);
	else
		CHECK(chosen.link.lid);
}

CASE("port/query/message_size",
     "IBA 9: a message may be longer than a packet, and is at most 2 GiB")
{
	CHECK(chosen.link.max_msg_sz >= mtu_bytes(chosen.link.max_mtu));
	CHECK(chosen.link.max_msg_sz <= 1U << 31 || chosen.is_iwarp);
}

CASE("gid/query/agrees", "ibv_query_gid(3): it gives the GID that ibv_query_gid_ex does")
{
	union ibv_gid gid;

	DONE(ibv_query_gid(context(), chosen.port, chosen.gid_index, &gid));
	CHECK(!memcmp(gid.raw, chosen.gid.raw, sizeof(gid.raw)));
}

CASE("gid/query/past_table", "ibv_query_gid(3): an index past gid_tbl_len fails")
{
	SAME(ibv_query_gid(context(), chosen.port, chosen.link.gid_tbl_len, &(union ibv_gid){ 0 }),
	     -1);
}

CASE("gid/query/bad_port", "ibv_query_gid(3): a port that is not there fails")
{
	SAME(ibv_query_gid(context(), past_last_port(), 0, &(union ibv_gid){ 0 }), -1);
}

static int query_entry(uint32_t port, uint32_t index, uint32_t flags, struct ibv_gid_entry *entry)
{
	return ibv_query_gid_ex(context(), port, index,
				entry ? entry : &(struct ibv_gid_entry){ 0 }, flags);
}

CASE("gid/entry/place", "ibv_query_gid_ex(3): an entry has its own port and index")
{
	struct ibv_gid_entry entry;

	DONE(query_entry(chosen.port, chosen.gid_index, 0, &entry));
	CHECK(entry.port_num == chosen.port && entry.gid_index == chosen.gid_index);
}

CASE("gid/entry/type",
     "ibv_query_gid_ex(3): a GID on Ethernet is RoCE's, and has a network interface")
{
	bool ethernet = chosen.link.link_layer == IBV_LINK_LAYER_ETHERNET;
	struct ibv_gid_entry entry;
	char name[IF_NAMESIZE];

	NOT_ON_IWARP("GID types");
	DONE(query_entry(chosen.port, chosen.gid_index, 0, &entry));
	SAME(entry.gid_type != IBV_GID_TYPE_IB, ethernet);
	CHECK(!ethernet || if_indextoname(entry.ndev_ifindex, name));
}

CASE("gid/entry/empty", "ibv_query_gid_ex(3): an entry with no GID is ENODATA")
{
	static const union ibv_gid zero;
	int last = chosen.link.gid_tbl_len - 1;
	union ibv_gid gid;

	DONE(ibv_query_gid(context(), chosen.port, last, &gid));
	SAME(query_entry(chosen.port, (uint32_t)last, 0, NULL),
	     memcmp(gid.raw, zero.raw, sizeof(gid.raw)) ? 0 : ENODATA);
}

CASE("gid/entry/past_table",
     "ibv_query_gid_ex(3): an index past the table is an error, and no empty entry")
{
	SAME(query_entry(chosen.port, (uint32_t)chosen.link.gid_tbl_len, 0, NULL), EINVAL);
}

CASE("gid/entry/flags", "ibv_query_gid_ex(3): flags must be 0")
{
	CHECK(query_entry(chosen.port, chosen.gid_index, 1U << 31, NULL));
}

static struct ibv_gid_entry table[1024];

CASE("gid/table/entries",
     "ibv_query_gid_table(3): it has the valid entries, as they are one by one")
{
	ssize_t count = ibv_query_gid_table(context(), table, COUNT(table), 0);
	struct ibv_gid_entry entry;

	CHECK(count >= 1);
	for (ssize_t i = 0; i < count; i++) {
		DONE(query_entry(table[i].port_num, table[i].gid_index, 0, &entry));
		CHECK(!memcmp(entry.gid.raw, table[i].gid.raw, sizeof(entry.gid.raw)));
		CHECK(entry.gid_type == table[i].gid_type &&
		      entry.ndev_ifindex == table[i].ndev_ifindex);
	}
}

CASE("gid/table/too_short", "ibv_query_gid_table(3): room for fewer than all is an error")
{
	ssize_t count = ibv_query_gid_table(context(), table, COUNT(table), 0);

	CHECK(count >= 1 && ibv_query_gid_table(context(), table, (size_t)count - 1, 0) < 0);
}

static __be16 first_pkey(void)
{
	__be16 pkey = 0;

	NOT_ON_IWARP("P_Keys");
	DONE(ibv_query_pkey(context(), chosen.port, 0, &pkey));
	return pkey;
}

CASE("pkey/query/first", "IBA 10, partitioning: a valid P_Key has one of its low 15 bits set")
{
	CHECK(ntohs(first_pkey()) & 0x7fff);
}

CASE("pkey/query/past_table", "ibv_query_pkey(3): an index past pkey_tbl_len fails")
{
	SAME(ibv_query_pkey(context(), chosen.port, chosen.link.pkey_tbl_len, &(__be16){ 0 }), -1);
}

CASE("pkey/query/bad_port", "ibv_query_pkey(3): a port that is not there fails")
{
	SAME(ibv_query_pkey(context(), past_last_port(), 0, &(__be16){ 0 }), -1);
}

CASE("pkey/index/found", "ibv_get_pkey_index(3): it finds a P_Key's place in the table")
{
	SAME(ibv_get_pkey_index(context(), chosen.port, first_pkey()), 0);
}

CASE("pkey/index/absent", "ibv_get_pkey_index(3): a P_Key that is not in the table is -1")
{
	SAME(ibv_get_pkey_index(context(), chosen.port, htons(0x5a5b)), -1);
}
