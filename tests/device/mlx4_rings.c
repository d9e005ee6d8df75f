// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * mlx4_rings [FIELD]: drives an mlx4 QP's rings itself. With an argument it spoils that field of a send
 * WQE or of a doorbell, and prints the syndrome of the send's CQE; or "event" for a CQ that has failed.
 */
#include <infiniband/mlx4dv.h>
#include <stdbool.h>
#include <string.h>

#include "rc.h"

enum { FIRST = 28, SECOND = 10, HEADER = FIRST + SECOND, PAYLOAD = 5000, ROUNDS = 300, DS = 16 };

static const char *spoilt = "";
static struct mlx4dv_qp rings;
static struct mlx4dv_cq completions;
static struct mlx4dv_srq shared;
static struct ibv_qp *qp;
static struct ibv_mr *mr;
static uint32_t posted, polled;

/* A write of two inline segments, an empty one, and the MR's first PAYLOAD bytes. Or a datagram. */
struct wqe {
	struct mlx4_wqe_ctrl_seg ctrl;
	union {
		struct {
			struct mlx4_wqe_raddr_seg remote;
			__be32 first_count;
			uint8_t first[FIRST];
			__be32 second_count;
			uint8_t second[SECOND + 2];
			struct mlx4_wqe_data_seg empty, data;
		};
		struct mlx4_wqe_datagram_seg datagram;
	};
};

static bool spoils(const char *field)
{
	return !strcmp(spoilt, field);
}

static struct wqe new_wqe(uint32_t opcode, size_t size)
{
	return (struct wqe){
		.ctrl = { .owner_opcode = htobe32(opcode),
			  .fence_size = (uint8_t)(size / DS),
			  .srcrb_flags = htobe32(MLX4_WQE_CTRL_CQ_UPDATE) },
		.remote = { htobe64((uintptr_t)mr->addr + PAYLOAD), htobe32(mr->rkey), 0 },
		.first_count = htobe32(MLX4_INLINE_SEG | FIRST),
		.second_count = htobe32(MLX4_INLINE_SEG | SECOND),
		.empty.byte_count = htobe32(MLX4_INLINE_SEG),
		.data = { htobe32(PAYLOAD), htobe32(mr->lkey), htobe64((uintptr_t)mr->addr) },
	};
}

/* Rings no doorbell, as the model goes by the ownership bit. */
static void post(const struct wqe *wqe)
{
	__be32 *slot = (void *)((uint8_t *)rings.buf.buf + rings.sq.offset +
				(posted % rings.sq.wqe_cnt << rings.sq.wqe_shift));

	memcpy(slot + 1, (const __be32 *)wqe + 1, sizeof(*wqe) - sizeof(*slot));
	__atomic_store_n(slot,
			 wqe->ctrl.owner_opcode | htobe32(posted++ / rings.sq.wqe_cnt % 2 << 31),
			 __ATOMIC_RELEASE);
}

static struct mlx4_cqe next_cqe(void)
{
	struct mlx4_cqe *slot =
		(struct mlx4_cqe *)completions.buf.buf + polled % completions.cqe_cnt * 2 + 1;
	struct mlx4_cqe cqe;

	while (__atomic_load_n(&slot->owner_sr_opcode, __ATOMIC_ACQUIRE) >> 7 !=
	       polled / completions.cqe_cnt % 2)
		;
	cqe = *slot;
	__atomic_store_n(completions.set_ci_db, htobe32(++polled), __ATOMIC_RELEASE);
	return cqe;
}

static void complete(const struct wqe *wqe)
{
	uint16_t index = (uint16_t)posted;
	struct mlx4_cqe cqe;

	post(wqe);
	cqe = next_cqe();
	CHECK((cqe.owner_sr_opcode & ~MLX4_CQE_OWNER_MASK) ==
	      (int)(MLX4_CQE_IS_SEND_MASK | be32toh(wqe->ctrl.owner_opcode)));
	CHECK(be16toh(cqe.wqe_index) == index && be32toh(cqe.vlan_my_qpn) == qp->qp_num);
}

static void move_data(void)
{
	uint8_t *bytes = mr->addr;

	CHECK(ROUNDS > 2 * rings.sq.wqe_cnt);
	for (int round = 0; round < ROUNDS; round++) {
		struct wqe wqe = new_wqe(MLX4_OPCODE_RDMA_WRITE, sizeof(wqe));

		for (int i = 0; i < PAYLOAD; i++)
			bytes[i] = (uint8_t)(round + i % 251);
		memcpy(wqe.first, bytes + 100, FIRST);
		memcpy(wqe.second, bytes + 100 + FIRST, SECOND);
		complete(&wqe);
		CHECK(!memcmp(bytes + PAYLOAD, bytes + 100, HEADER));
		CHECK(!memcmp(bytes + PAYLOAD + HEADER, bytes, PAYLOAD));

		/* As from a thread that armed long ago, and has only now made its store. */
		*completions.arm_db = htobe32(MLX4_CQ_DB_REQ_NOT);
		wqe = new_wqe(MLX4_OPCODE_NOP, sizeof(wqe.ctrl));
		complete(&wqe);
	}
}

static struct wqe spoilt_write(void)
{
	struct wqe wqe =
		new_wqe(spoils("opcode") ? MLX4_OPCODE_LSO : MLX4_OPCODE_RDMA_WRITE, sizeof(wqe));

	if (spoils("owner_opcode"))
		wqe.ctrl.owner_opcode = __builtin_bswap32(wqe.ctrl.owner_opcode);
	else if (spoils("index"))
		wqe.ctrl.owner_opcode |= htobe32(1 << 8);
	else if (spoils("bf_qpn"))
		wqe.ctrl.bf_qpn |= htobe32((qp->qp_num + 1) << 8);
	else if (spoils("stride"))
		wqe.ctrl.fence_size = (uint8_t)((1 << rings.sq.wqe_shift) / DS + 1);
	else if (spoils("fence_size"))
		wqe.ctrl.fence_size = 1;
	else if (spoils("srcrb_flags"))
		wqe.ctrl.srcrb_flags = __builtin_bswap32(wqe.ctrl.srcrb_flags);
	else if (spoils("byte_count"))
		wqe.first_count = htobe32(MLX4_INLINE_SEG | (FIRST + 1));
	else if (spoils("stamp"))
		wqe.second_count = UINT32_MAX;
	else if (spoils("doorbell"))
		*rings.sdb = htobe32(qp->qp_num << 8 | 1);
	else if (spoils("addr"))
		wqe.data.addr ^= htobe64(UINT64_C(1) << 32);
	return wqe;
}

/* The provider keeps the address vector right after its struct ibv_ah. */
static struct wqe spoilt_datagram(void)
{
	struct wqe wqe = new_wqe(MLX4_OPCODE_SEND, sizeof(wqe.ctrl) + sizeof(wqe.datagram));
	struct ibv_ah_attr attr = { .is_global = 1, .port_num = 1 };
	const struct ibv_ah *ah;

	CHECK(!ibv_query_gid(qp->context, 1, 0, &attr.grh.dgid));
	CHECK(ah = ibv_create_ah(spoils("port_pd") ? ibv_alloc_pd(qp->context) : qp->pd, &attr));
	memcpy(&wqe.datagram.av, ah + 1, sizeof(wqe.datagram.av));
	wqe.datagram.dqpn = htobe32(qp->qp_num | (spoils("dqpn") ? 1 << 24 : 0));
	return wqe;
}

/* The send finds no receive, and so runs out of RNR retries. */
static struct wqe send_to_spoilt_receive(void)
{
	struct ibv_qp_attr attr = { IBV_QPS_SQD, .rnr_retry = 0 };
	struct ibv_sge sge = sge_of(mr, 0, 1);
	struct ibv_recv_wr wr = { .sg_list = &sge, .num_sge = 1 }, *bad;

	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE));
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_RNR_RETRY));
	attr.qp_state = IBV_QPS_RTS;
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE));
	CHECK(!(qp->srq ? ibv_post_srq_recv(qp->srq, &wr, &bad) : ibv_post_recv(qp, &wr, &bad)));
	if (spoils("next_wqe_index"))
		((struct mlx4_wqe_srq_next_seg *)shared.buf.buf)->next_wqe_index = htobe16(1 << 8);
	else
		*(qp->srq ? shared.db : rings.rdb) = htobe32(1 << 24);
	return new_wqe(MLX4_OPCODE_SEND, sizeof(struct mlx4_wqe_ctrl_seg));
}

static struct wqe nop_on_spoilt_cq(void)
{
	if (spoils("set_ci"))
		*completions.set_ci_db = htobe32(1);
	else if (spoils("command"))
		*completions.arm_db = __builtin_bswap32(htobe32(1 << 28 | MLX4_CQ_DB_REQ_NOT));
	else
		*completions.arm_db = htobe32(1 << 28 | MLX4_CQ_DB_REQ_NOT | 1000);
	return new_wqe(MLX4_OPCODE_NOP, sizeof(struct mlx4_wqe_ctrl_seg));
}

static void post_spoilt(void)
{
	struct ibv_async_event event;
	struct mlx4_err_cqe error;
	struct mlx4_cqe cqe;
	struct wqe wqe;

	if (qp->qp_type == IBV_QPT_UD)
		wqe = spoilt_datagram();
	else if (qp->srq || spoils("rq_record"))
		wqe = send_to_spoilt_receive();
	else if (spoils("set_ci") || spoils("command") || spoils("arm_db"))
		wqe = nop_on_spoilt_cq();
	else
		wqe = spoilt_write();
	post(&wqe);
	if (spoils("set_ci")) {
		CHECK(!ibv_get_async_event(qp->context, &event));
		CHECK(event.event_type == IBV_EVENT_CQ_ERR);
		puts("event");
		return;
	}
	cqe = next_cqe();
	memcpy(&error, &cqe, sizeof(error));
	printf("%u\n", error.syndrome);

	/* The device has done all that goes with the CQE before it takes a command. */
	CHECK(!ibv_destroy_qp(qp));
}

static void start_qp(struct ibv_pd *pd, struct ibv_cq *cq, struct ibv_srq *srq, bool is_ud)
{
	struct ibv_qp_init_attr init = {
		NULL, cq, cq, srq, { 3, 3, 4, 1, 0 }, is_ud ? IBV_QPT_UD : IBV_QPT_RC, 0
	};
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };

	CHECK(qp = ibv_create_qp(pd, &init));
	CHECK(!ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT |
				     (is_ud ? IBV_QP_QKEY : IBV_QP_ACCESS_FLAGS)));
	if (!is_ud) {
		connect_qp(qp, qp->qp_num, 1);
		return;
	}
	attr.qp_state = IBV_QPS_RTR;
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE));
	attr.qp_state = IBV_QPS_RTS;
	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_SQ_PSN));
}

int main(int argc, char **argv)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_cq *cq = new_cq(pd, 7, NULL);
	struct ibv_srq *srq =
		ibv_create_srq(pd, &(struct ibv_srq_init_attr){ .attr = { 3, 1, 0 } });

	spoilt = argc > 1 ? argv[1] : "";
	mr = new_mr(pd, 2 * PAYLOAD + HEADER);
	start_qp(pd, cq, spoils("srq_record") || spoils("next_wqe_index") ? srq : NULL,
		 spoils("port_pd") || spoils("dqpn") || spoils("nothing_in_a_datagram"));
	CHECK(srq && !mlx4dv_init_obj(&(struct mlx4dv_obj){ .qp = { qp, &rings },
							    .cq = { cq, &completions },
							    .srq = { srq, &shared } },
				      MLX4DV_OBJ_QP | MLX4DV_OBJ_CQ | MLX4DV_OBJ_SRQ));
	CHECK(completions.cqe_size == 2 * sizeof(struct mlx4_cqe));
	if (argc > 1)
		post_spoilt();
	else
		move_data();
	return 0;
}
