// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Every move from one state to another, and the attributes that each needs. */
#include "fixtures/traffic.h"

static const char *const state_names[] = { "reset", "init", "rtr", "rts", "sqd", "sqe", "error" };

static enum ibv_qp_state first_state(void)
{
	return (enum ibv_qp_state)this_case->parameter[0];
}

static void start_in(enum ibv_qp_state state)
{
	pair_in_reset();
	if (state == IBV_QPS_ERR)
		move(&a, IBV_QPS_INIT);
	move(&a, state);
	reaches(&a, state);
	for (int64_t deadline = now_ms() + patience_ms();
	     query(&a).sq_draining && now_ms() < deadline;)
		pause_ms(1);
}

static bool is_allowed(enum ibv_qp_state from, enum ibv_qp_state to)
{
	switch (to) {
	case IBV_QPS_RESET:
		return true;
	case IBV_QPS_INIT:
		return from == IBV_QPS_RESET || from == IBV_QPS_INIT;
	case IBV_QPS_RTR:
		return from == IBV_QPS_INIT;
	case IBV_QPS_RTS:
		return from == IBV_QPS_RTR || from == IBV_QPS_RTS || from == IBV_QPS_SQD;
	case IBV_QPS_SQD:
		return from == IBV_QPS_RTS || from == IBV_QPS_SQD;
	default:
		return to == IBV_QPS_ERR && from != IBV_QPS_RESET;
	}
}

static void allowed_move(void)
{
	enum ibv_qp_state from = first_state(), to = (enum ibv_qp_state)this_case->parameter[1];

	start_in(from);
	DONE(try_move(&a, to, to == from + 1 ? attributes_for(to) : IBV_QP_STATE));
	reaches(&a, to);
}

static void forbidden_move(void)
{
	enum ibv_qp_state from = first_state(), to = (enum ibv_qp_state)this_case->parameter[1];

	start_in(from);
	CHECK(try_move(&a, to, attributes_for(to)));
	CHECK(try_move(&a, to, IBV_QP_STATE));
	SAME(query(&a).qp_state, from);
}

FAMILY()
{
	for (enum ibv_qp_state from = IBV_QPS_RESET; from <= IBV_QPS_ERR; from++) {
		for (enum ibv_qp_state to = IBV_QPS_RESET; to <= IBV_QPS_ERR; to++) {
			bool allowed = is_allowed(from, to);

			/* Only an error leads to SQE: see errors/flush.c. */
			if (from == IBV_QPS_SQE)
				continue;
			case_add(
				(struct test_case){
					.rule = allowed ?
							"IBA 10, QP states: this move is allowed" :
							"IBA 10, QP states: there is no such move, and trying changes nothing",
					.body = allowed ? allowed_move : forbidden_move,
					.transport = ALL,
					.parameter = { (int)from, (int)to } },
				"state/%s_to_%s", state_names[from], state_names[to]);
		}
	}
}

static void without_attribute(void)
{
	enum ibv_qp_state to = first_state();

	start_in(to - 1);
	CHECK(try_move(&a, to, attributes_for(to) & ~this_case->parameter[1]));
	SAME(query(&a).qp_state, to - 1);
	move(&a, to);
}

static void with_attribute(void)
{
	enum ibv_qp_state to = first_state();

	start_in(to - 1);
	CHECK(try_move(&a, to, attributes_for(to) | this_case->parameter[1]));
	SAME(query(&a).qp_state, to - 1);
}

/* Each is required of those transports, and has no meaning for the others. */
static const struct {
	const char *name;
	enum ibv_qp_state state;
	enum ibv_qp_attr_mask bit;
	enum transport required_of;
} attributes[] = {
	{ "pkey_index", IBV_QPS_INIT, IBV_QP_PKEY_INDEX, ALL },
	{ "port", IBV_QPS_INIT, IBV_QP_PORT, ALL },
	{ "access_flags", IBV_QPS_INIT, IBV_QP_ACCESS_FLAGS, CONNECTED },
	{ "qkey", IBV_QPS_INIT, IBV_QP_QKEY, UD },
	{ "address", IBV_QPS_RTR, IBV_QP_AV, CONNECTED },
	{ "path_mtu", IBV_QPS_RTR, IBV_QP_PATH_MTU, CONNECTED },
	{ "dest_qpn", IBV_QPS_RTR, IBV_QP_DEST_QPN, CONNECTED },
	{ "rq_psn", IBV_QPS_RTR, IBV_QP_RQ_PSN, CONNECTED },
	{ "max_dest_rd_atomic", IBV_QPS_RTR, IBV_QP_MAX_DEST_RD_ATOMIC, RC },
	{ "min_rnr_timer", IBV_QPS_RTR, IBV_QP_MIN_RNR_TIMER, RC },
	{ "sq_psn", IBV_QPS_RTS, IBV_QP_SQ_PSN, ALL },
	{ "timeout", IBV_QPS_RTS, IBV_QP_TIMEOUT, RC },
	{ "retry_cnt", IBV_QPS_RTS, IBV_QP_RETRY_CNT, RC },
	{ "rnr_retry", IBV_QPS_RTS, IBV_QP_RNR_RETRY, RC },
	{ "max_rd_atomic", IBV_QPS_RTS, IBV_QP_MAX_QP_RD_ATOMIC, RC },
};

FAMILY()
{
	for (size_t i = 0; i < COUNT(attributes); i++) {
		struct test_case pattern = {
			.rule = "ibv_modify_qp(3): this move needs that attribute",
			.body = without_attribute,
			.transport = attributes[i].required_of,
			.parameter = { (int)attributes[i].state, (int)attributes[i].bit },
		};

		case_add(pattern, "modify/%s_without_%s", state_names[attributes[i].state],
			 attributes[i].name);
		pattern.rule = "IBA 11, modify QP: that attribute is not this transport's";
		pattern.body = with_attribute;
		pattern.transport ^= ALL;
		if (pattern.transport)
			case_add(pattern, "modify/%s_with_%s", state_names[attributes[i].state],
				 attributes[i].name);
	}
}

/* The case has spoilt an attribute of a's since start_in(). */
static void is_invalid_for(enum ibv_qp_state to)
{
	CHECK(try_move(&a, to, attributes_for(to)));
	SAME(query(&a).qp_state, to - 1);
}

CASE("qp/modify/bad_port", "ibv_modify_qp(3): the port must exist")
{
	start_in(IBV_QPS_RESET);
	a.link.port_num = (uint8_t)(chosen.device.phys_port_cnt + 1);
	is_invalid_for(IBV_QPS_INIT);
}

CASE("qp/modify/bad_pkey_index", "IBA 11, modify QP: the P_Key index must be in the table")
{
	start_in(IBV_QPS_RESET);
	a.link.pkey_index = chosen.link.pkey_tbl_len;
	is_invalid_for(IBV_QPS_INIT);
}

CASE("qp/modify/bad_mtu", "ibv_modify_qp(3): the path MTU is one of the five")
{
	start_in(IBV_QPS_INIT);
	a.link.path_mtu = IBV_MTU_4096 + 1;
	is_invalid_for(IBV_QPS_RTR);
}

CASE("qp/modify/too_many_incoming_reads",
     "ibv_query_device(3): max_dest_rd_atomic is within max_qp_rd_atom")
{
	start_in(IBV_QPS_INIT);
	need(chosen.device.max_qp_rd_atom < UINT8_MAX,
	     "the device's max_qp_rd_atom can't be exceeded");
	a.link.max_dest_rd_atomic = (uint8_t)(chosen.device.max_qp_rd_atom + 1);
	is_invalid_for(IBV_QPS_RTR);
}

CASE("qp/modify/too_many_outgoing_reads",
     "ibv_query_device(3): max_rd_atomic is within max_qp_init_rd_atom")
{
	start_in(IBV_QPS_RTR);
	need(chosen.device.max_qp_init_rd_atom < UINT8_MAX,
	     "the device's max_qp_init_rd_atom can't be exceeded");
	a.link.max_rd_atomic = (uint8_t)(chosen.device.max_qp_init_rd_atom + 1);
	is_invalid_for(IBV_QPS_RTS);
}

CASE("qp/modify/peer_while_ready", "IBA 11, modify QP: the peer can't be changed in RTS")
{
	pair();
	a.link.dest_qp_num++;
	CHECK(try_move(&a, IBV_QPS_RTS, IBV_QP_STATE | IBV_QP_DEST_QPN));
	round_trip();
}

CASE("qp/modify/all_or_nothing", "ibv_modify_qp(3): if any attribute is refused, none changes")
{
	pair();
	b.link.qp_access_flags = 0;
	CHECK(try_move(&b, IBV_QPS_RTS, IBV_QP_STATE | IBV_QP_ACCESS_FLAGS | IBV_QP_RQ_PSN));
	works(request(IBV_WR_RDMA_READ, 8));
}

CASE("qp/modify/without_state", "IBA 11, modify QP: an attribute can be changed within a state")
{
	NOT_ON_IWARP("RNR retry");
	pair();
	b.link.min_rnr_timer = 20;
	DONE(try_move(&b, IBV_QPS_ERR, IBV_QP_MIN_RNR_TIMER));
	CHECK(query(&b).min_rnr_timer == 20 && query(&b).qp_state == IBV_QPS_RTS);
}

CASE_ON(UD, "modify/qkey_while_ready", "IBA 11, modify QP: the Q_Key can be changed in RTS")
{
	pair();
	b.link.qkey++;
	DONE(try_move(&b, IBV_QPS_RTS, IBV_QP_STATE | IBV_QP_QKEY));
	round_trip();
}
