// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What is particular to UD: address handles, Q_Keys, the routing header, and multicast. */
#define PAIRED_CASES
#include <netinet/in.h>
#include <unistd.h>

#include "fixtures/traffic.h"

/* InfiniBand's multicast LIDs start at 0xc000. */
#define GROUP_LID 0xc001

/* In ff0e::, or over IPv4 in 239/8 as a mapped address. The process ID keeps it from other cases'. */
static union ibv_gid group_gid(uint8_t number)
{
	long long pid = AT(&a, getpid());
	uint8_t high = (uint8_t)(pid >> 8), low = (uint8_t)pid;
	struct in6_addr source;

	memcpy(&source, chosen.gid.raw, sizeof(source));
	if (IN6_IS_ADDR_V4MAPPED(&source))
		return (union ibv_gid){ .raw = { [10] = 0xff, 0xff, 239, high, low, number } };
	return (union ibv_gid){ .raw = { 0xff, 0x0e, [13] = high, low, number } };
}

static struct ibv_wc receive_one(void)
{
	struct ibv_recv_wr *into;

	pair();
	into = offer(&b, inbox(&b, REMOTE, 8));
	return arrives(post(request(IBV_WR_SEND, 8)), into);
}

static struct ibv_grh *header(void)
{
	return (struct ibv_grh *)(void *)(b.memory + REMOTE);
}

/* The datagram is lost without a word, and b's receive is still there for the next. */
static void is_dropped(struct ibv_send_wr *wr)
{
	struct ibv_recv_wr *into = offer(&b, inbox(&b, REMOTE, 8));

	completes(post(wr), IBV_WC_SUCCESS);
	stays_empty(b.recv_cq);
	arrives(post(request(IBV_WR_SEND, 4)), into);
}

CASE_ALONE(0, "ah/create", "ibv_create_ah(3): a handle belongs to its PD")
{
	struct ibv_ah_attr path = path_to_self();
	struct ibv_ah *ah = MADE(ibv_create_ah(domain(), &path));

	CHECK(ah->pd == domain() && ah->context == context());
	DONE(ibv_destroy_ah(ah));
}

CASE_ALONE(0, "ah/bad_port", "ibv_create_ah(3): the port must exist")
{
	struct ibv_ah_attr path = path_to_self();

	path.port_num = (uint8_t)(chosen.device.phys_port_cnt + 1);
	CHECK(!ibv_create_ah(domain(), &path));
}

CASE_ALONE(0, "ah/empty_source_gid", "ibv_create_ah(3): the source GID must be in the table")
{
	struct ibv_ah_attr path = path_to_self();

	path.grh.sgid_index = UINT8_MAX;
	CHECK(!ibv_create_ah(domain(), &path));
}

CASE_ALONE(0, "ah/without_grh", "ibv_create_ah(3): a handle needs a GRH just if the port says so")
{
	struct ibv_ah_attr path = path_to_self();

	path.is_global = 0;
	SAME(!ibv_create_ah(domain(), &path), !!(chosen.link.flags & IBV_QPF_GRH_REQUIRED));
}

CASE_ON(UD, "ah/several", "ibv_create_ah(3): a handle outlives another with the same path")
{
	pair();
	ON(&b)
		DONE(ibv_destroy_ah(b.ah));
	round_trip();
}

CASE_ON(UD, "ah/attributes_from_completion",
	"ibv_create_ah_from_wc(3): the attributes lead back to the sender")
{
	struct ibv_wc wc = receive_one();
	struct ibv_ah_attr path, wanted = path_to(REQUESTER);

	ON(&b) {
		DONE(ibv_init_ah_from_wc(context(), chosen.port, &wc, header(), &path));
		CHECK(path.is_global && path.port_num == chosen.port);
		CHECK(!memcmp(&path.grh.dgid, &wanted.grh.dgid, sizeof(path.grh.dgid)));
	}
}

CASE_ON(UD, "ah/reply",
	"ibv_create_ah_from_wc(3): a handle that is made from a completion carries the reply")
{
	struct ibv_wc wc = receive_one();
	struct ibv_recv_wr *into = offer(&a, inbox(&a, PAGE, 8));
	struct ibv_send_wr *reply = request_between(&b, &a, IBV_WR_SEND, 8);

	ON(&b)
		reply->wr.ud.ah = MADE(ibv_create_ah_from_wc(domain(), &wc, header(), chosen.port));
	reply->wr.ud.remote_qpn = wc.src_qp;
	DONE(try_post(&b, reply));
	arrives_on(&a, reply, into);
}

CASE_ON(UD, "completion/source", "ibv_poll_cq(3): a datagram's completion has its sender's QP")
{
	uint32_t source = receive_one().src_qp;

	ON(&b)
		SAME(source, a.qp->qp_num);
}

CASE_ON(UD, "completion/grh",
	"ibv_post_recv(3): the first 40 bytes hold the routing header, as a flag says")
{
	static const uint8_t mapped[12] = { [10] = 0xff, 0xff };
	struct ibv_wc wc = receive_one();
	size_t address_size = memcmp(chosen.gid.raw, mapped, sizeof(mapped)) ? 16 : 4;

	/* An IPv4 header is in the last 20 of them, and so also ends with the destination. */
	ON(&b) {
		CHECK(wc.wc_flags & IBV_WC_GRH);
		CHECK(!memcmp(b.memory + REMOTE + 40 - address_size,
			      chosen.gid.raw + 16 - address_size, address_size));
	}
}

CASE_ON(UD, "qkey/wrong", "IBA 9, UD: a datagram with another Q_Key is dropped")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_SEND, 8);
	wr->wr.ud.remote_qkey ^= 1;
	is_dropped(wr);
}

CASE_ON(UD, "qkey/of_receiver", "IBA 9, UD: the request's Q_Key counts, not the sending QP's")
{
	a.link.qkey = QKEY + 1;
	pair();
	round_trip();
}

CASE_ON(UD, "qkey/controlled",
	"IBA 10, Q_Keys: a request's Q_Key with the top bit set stands for the QP's own")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_SEND, 8);
	wr->wr.ud.remote_qkey = 1U << 31;
	works(wr);
}

CASE_ON(UD, "send/to_nobody", "IBA 9, UD: a datagram to no QP still completes")
{
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_SEND, 8);
	wr->wr.ud.remote_qpn = 0xfedcba;
	is_dropped(wr);
}

CASE_ON(UD, "send/two_destinations", "IBA 9, UD: each request names its own destination")
{
	pair();
	round_trip();
	b = end_defaults();
	make(&b);
	aim(&b, &a);
	move(&b, IBV_QPS_RTS);
	round_trip();
}

static int try_attach(const struct end *end, uint8_t number)
{
	union ibv_gid gid = group_gid(number);

	NEED_SOME(max_mcast_grp);
	return (int)AT(end, ibv_attach_mcast(end->qp, &gid, GROUP_LID));
}

static int try_detach(const struct end *end, uint8_t number)
{
	union ibv_gid gid = group_gid(number);

	return (int)AT(end, ibv_detach_mcast(end->qp, &gid, GROUP_LID));
}

static struct ibv_send_wr *to_group(uint8_t number)
{
	struct ibv_send_wr *wr = request(IBV_WR_SEND, 8);
	struct ibv_ah_attr path = path_to_self();

	need(!has_peer() || chosen.link.link_layer != IBV_LINK_LAYER_INFINIBAND,
	     "an InfiniBand switch forwards only groups that were joined through the SA");
	path.grh.dgid = group_gid(number);
	path.dlid = GROUP_LID;
	wr->wr.ud.ah = ah_for(&a, &path);
	wr->wr.ud.remote_qpn = 0xffffff;
	return wr;
}

static void attached_pair(void)
{
	pair();
	DONE(try_attach(&b, 1));
}

CASE_ON(UD, "multicast/attach",
	"ibv_attach_mcast(3): a QP can join a group and leave it, and still takes unicast")
{
	attached_pair();
	round_trip();
	DONE(try_detach(&b, 1));
}

CASE_ON(UD, "multicast/delivered",
	"ibv_attach_mcast(3): an attached QP receives what is sent to the group")
{
	attached_pair();
	works(to_group(1));
}

CASE_ON(UD, "multicast/each_member", "IBA 10, multicast: every attached QP gets a copy")
{
	struct ibv_recv_wr *into_a, *into_b;
	struct ibv_send_wr *wr;

	attached_pair();
	DONE(try_attach(&a, 1));
	into_a = offer(&a, inbox(&a, PAGE, 8));
	into_b = offer(&b, inbox(&b, REMOTE, 8));
	wr = post(to_group(1));
	arrives_on(&b, wr, into_b);
	arrives_on(&a, wr, into_a);
}

CASE_ON(UD, "multicast/attached_twice", "ibv_attach_mcast(3): attaching again gives no second copy")
{
	struct ibv_recv_wr *into;

	attached_pair();
	DONE(try_attach(&b, 1));
	into = offer(&b, inbox(&b, REMOTE, 8));
	offer(&b, inbox(&b, 0, 8));
	arrives(post(to_group(1)), into);
	stays_empty(b.recv_cq);
}

CASE_ON(UD, "multicast/other_group",
	"IBA 10, multicast: a QP gets nothing of a group that it has not joined")
{
	attached_pair();
	is_dropped(to_group(2));
}

CASE_ON(UD, "multicast/detached", "ibv_attach_mcast(3): a QP that has left gets no more")
{
	attached_pair();
	DONE(try_detach(&b, 1));
	is_dropped(to_group(1));
}

CASE_ON(UD, "multicast/detach_stranger",
	"IBA 11, detach QP: a QP can't leave a group that it is not in")
{
	attached_pair();
	CHECK(try_detach(&a, 1));
}

CASE_ALONE(UD, "multicast/unicast_gid", "IBA 11, attach QP: the GID must be a multicast one")
{
	NEED_SOME(max_mcast_grp);
	pair();
	CHECK(ibv_attach_mcast(b.qp, &chosen.gid, GROUP_LID));
}

CASE_ON(CONNECTED, "multicast/attach", "ibv_attach_mcast(3): only a UD QP can join a group")
{
	pair();
	CHECK(try_attach(&b, 1));
}

CASE_ON(UD, "multicast/holds_qp",
	"ibv_create_qp(3): a QP can't be destroyed while it is in a group")
{
	attached_pair();
	ON(&b)
		SAME(ibv_destroy_qp(b.qp), EBUSY);
	DONE(try_detach(&b, 1));
	ON(&b)
		DONE(ibv_destroy_qp(b.qp));
}
