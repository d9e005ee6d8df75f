// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A function here that returns text has found the WQE malformed, and names the field. */
#include "nic/mlx4/sq.h"

#include "base/log.h"

_Static_assert((int)MLX4_CTRL_DS_MASK - 1 <= MAX_SGE, "a send WQE must fit a struct sg_list");

/* The copy of a WQE, and the offsets of what is left of it. */
struct mlx4_segments {
	uint8_t *start;
	uint32_t at, end;
};

/* Returns NULL if the WQE is too short. */
static const void *mlx4_take_segment(struct mlx4_segments *left, uint32_t size)
{
	if (size > left->end - left->at)
		return NULL;
	left->at += size;
	return left->start + left->at - size;
}

static bool mlx4_card_owns(const struct mlx4_qp *qp, uint32_t index, uint32_t owner_opcode)
{
	return !(owner_opcode & MLX4_WQE_OWNER) == !(index & qp->sq.count);
}

/*
 * No doorbell says how many WQEs are posted: the card goes on until it meets one that it does not own. The
 * provider first sets the ownership bits on the way to INIT, when the QP gets its port.
 */
uint32_t mlx4_find_sq_tail(const struct qp *qp)
{
	const struct mlx4_qp *mlx4 = to_mlx4(qp);
	uint32_t tail = mlx4->sq_tail;

	while (qp->attr.port_num && tail - qp->requester.head < mlx4->sq.count &&
	       mlx4_card_owns(mlx4, tail, mlx4_read_word(dma_slot(&mlx4->sq, tail))))
		tail++;
	return tail;
}

uint32_t mlx4_sq_tail(const struct qp *qp)
{
	return to_mlx4(qp)->sq_tail = mlx4_find_sq_tail(qp);
}

/* A context's QPs share the register, so it may hold the number of any, or of one that is destroyed. */
static bool mlx4_doorbell_is_sound(const struct qp *qp)
{
	const struct context *context = qp->object.context;
	const uint8_t *uar = to_mlx4(context)->registers->start;
	uint32_t doorbell = mlx4_read_word((const void *)(uar + MLX4_SEND_DOORBELL));

	return !doorbell ||
	       (!(doorbell & UINT8_MAX) && qpn_node(doorbell >> 8) == qpn_node(qp->qpn));
}

/* The provider adds BlueFlame's fields once the card owns the WQE, so their two words are read whole. */
static const char *mlx4_fetch(struct mlx4_qp *qp, uint32_t index, struct mlx4_segments *segments)
{
	const struct mlx4_ctrl_seg *slot = dma_slot(&qp->sq, index);
	const size_t two_words = offsetof(struct mlx4_ctrl_seg, srcrb_flags);
	uint32_t owner_opcode = mlx4_read_word(&slot->owner_opcode);
	uint32_t qpn_fence_size = mlx4_read_word(&slot->qpn_fence_size);
	uint32_t size = (qpn_fence_size & MLX4_CTRL_DS_MASK) * MLX4_DS;
	uint32_t wqe_index = (owner_opcode & MLX4_WQE_INDEX) >> 8, qpn = qpn_fence_size >> 8;
	struct mlx4_ctrl_seg *ctrl = (void *)qp->wqe;

	if (!mlx4_card_owns(qp, index, owner_opcode))
		return "its owner bit has changed before its completion";
	if (owner_opcode & ~(MLX4_WQE_OWNER | MLX4_WQE_INDEX | MLX4_OPCODE_MASK))
		return "owner_opcode has a reserved bit set";
	if (wqe_index && wqe_index != (uint16_t)index)
		return "the index in owner_opcode is not its place in the SQ";
	if (qpn && qpn != qp->qp.qpn)
		return "bf_qpn is not its QP's";
	if (!size || size > qp->sq.stride)
		return "the size in fence_size is 0, or more than the SQ's stride";
	if (!mlx4_doorbell_is_sound(&qp->qp))
		return "the send doorbell holds no QP's number";
	ctrl->owner_opcode = htobe32(owner_opcode);
	ctrl->qpn_fence_size = htobe32(qpn_fence_size);
	memcpy(qp->wqe + two_words, (const uint8_t *)slot + two_words, size - two_words);
	*segments = (struct mlx4_segments){ qp->wqe, sizeof(*ctrl), size };
	return NULL;
}

/* The core finds a RoCE peer by its GID, so the MAC and the VLAN go unread. */
static const char *mlx4_read_datagram(const struct qp *qp, struct mlx4_segments *left,
				      struct send_wqe *wqe)
{
	const struct mlx4_datagram_seg *av = mlx4_take_segment(left, sizeof(*av));
	bool is_roce = node_link(qp_node(qp)) == LINK_ROCE;
	uint32_t port_pd, flow;

	if (!av)
		return "fence_size leaves no room for its address vector";
	port_pd = be32toh(av->port_pd);
	flow = be32toh(av->sl_tclass_flowlabel);
	if ((port_pd >> MLX4_AV_PORT_SHIFT & MLX4_AV_PORT_MASK) != PORT_NUM ||
	    (port_pd & MLX4_AV_PD_MASK) != qp->object.pd->handle)
		return "port_pd in its address vector is not its QP's port and PD";
	if (be32toh(av->dqpn) > IB_QPN_MASK)
		return "dqpn has more than 24 bits";
	wqe->ud.remote_qpn = be32toh(av->dqpn);
	wqe->ud.remote_qkey = be32toh(av->qkey);
	wqe->ud.ah_attr = (struct ah_attr){ .flow_label = flow & 0xfffff,
					    .dlid = be16toh(av->dlid),
					    .sgid_index = av->gid_index,
					    .hop_limit = av->hop_limit,
					    .traffic_class = (uint8_t)(flow >> 20),
					    .port_num = PORT_NUM,
					    .is_global = !!(av->g_slid & MLX4_AV_HAS_GRH),
					    .sl = (uint8_t)(flow >> (is_roce ? 29 : 28)) };
	memcpy(&wqe->ud.ah_attr.dgid, av->dgid, sizeof(av->dgid));
	return NULL;
}

static const char *mlx4_read_remote(struct mlx4_segments *left, struct send_wqe *wqe)
{
	const struct mlx4_raddr_seg *remote = mlx4_take_segment(left, sizeof(*remote));
	const struct mlx4_atomic_seg *atomic;

	if (!remote)
		return "fence_size leaves no room for its remote address";
	wqe->rdma.remote_addr = be64toh(remote->raddr);
	wqe->rdma.rkey = be32toh(remote->rkey);
	if (!wr_is_atomic(wqe->opcode))
		return NULL;
	atomic = mlx4_take_segment(left, sizeof(*atomic));
	if (!atomic)
		return "fence_size leaves no room for its atomic's operands";
	wqe->rdma.swap = be64toh(atomic->swap_add);
	wqe->rdma.compare_add =
		wqe->opcode == IB_WR_ATOMIC_CMP_AND_SWP ? be64toh(atomic->compare) : wqe->rdma.swap;
	return NULL;
}

/* Joins the segment's bytes to those before, in the copy of the WQE. An empty one is an SGE of no bytes. */
static const char *mlx4_read_inline(struct mlx4_segments *left, uint32_t size, struct send_wqe *wqe)
{
	uint32_t from = left->at + (uint32_t)sizeof(__be32), to;

	if (size > MLX4_CHUNK - from % MLX4_CHUNK)
		return "an inline byte_count reaches past its 64 bytes";
	if (!mlx4_take_segment(left, (from % MLX4_DS + size + MLX4_DS - 1) / MLX4_DS * MLX4_DS))
		return "an inline byte_count reaches past fence_size";
	if (!size)
		return NULL;
	if (wqe->sg_list.count)
		return "an inline byte_count follows a pointer, which the model lacks";
	if (!wqe->inline_length)
		wqe->inline_data = left->start + from;
	to = (uint32_t)(wqe->inline_data - left->start) + wqe->inline_length;
	memmove(left->start + to, left->start + from, size);
	wqe->inline_length += size;
	wqe->flags |= IB_SEND_INLINE;
	return NULL;
}

static const char *mlx4_read_data(struct mlx4_segments *left, struct send_wqe *wqe)
{
	uint64_t length = 0;

	while (left->at < left->end) {
		const struct mlx4_data_seg *data = (const void *)(left->start + left->at);
		uint32_t size = be32toh(data->byte_count);
		const char *defect;

		if (size == MLX4_STAMP)
			return "a byte_count is still the stamp of a free WQE";
		if (size & MLX4_INLINE_SEG) {
			defect = mlx4_read_inline(left, size & ~MLX4_INLINE_SEG, wqe);
			if (defect)
				return defect;
			continue;
		}

		/* A byte_count of 0 means 2 GiB. */
		size = size ? size : MLX4_INLINE_SEG;
		wqe->sg_list.sges[wqe->sg_list.count++] =
			(struct sge){ be64toh(data->addr), size, be32toh(data->lkey) };
		length += size;
		left->at += MLX4_DS;
	}
	wqe->length = (uint32_t)min(length + wqe->inline_length, UINT32_MAX);
	return NULL;
}

/* The new rkey names the MW, as only its last byte differs from the old one. */
static const char *mlx4_read_bind(struct mlx4_segments *left, struct send_wqe *wqe)
{
	const struct mlx4_bind_seg *bind = mlx4_take_segment(left, sizeof(*bind));
	uint32_t rights, kind;

	if (!bind)
		return "fence_size leaves no room for its bind segment";
	rights = be32toh(bind->flags1);
	kind = be32toh(bind->flags2);
	if (rights & ~(MLX4_BIND_REMOTE_READ | MLX4_BIND_REMOTE_WRITE | MLX4_BIND_ATOMIC) ||
	    kind & ~(MLX4_BIND_ZERO_BASED | MLX4_BIND_TYPE_2))
		return "its bind's flags1 or flags2 has a reserved bit set";
	wqe->bind = (struct mw_bind){
		.addr = be64toh(bind->addr),
		.length = be64toh(bind->length),
		.mr_lkey = be32toh(bind->lkey),
		.mw_rkey = be32toh(bind->new_rkey),
		.new_rkey = be32toh(bind->new_rkey),
		.access = (rights & MLX4_BIND_REMOTE_READ ? IB_ACCESS_REMOTE_READ : 0U) |
			  (rights & MLX4_BIND_REMOTE_WRITE ? IB_ACCESS_REMOTE_WRITE : 0U) |
			  (rights & MLX4_BIND_ATOMIC ? IB_ACCESS_REMOTE_ATOMIC : 0U) |
			  (kind & MLX4_BIND_ZERO_BASED ? IB_ACCESS_ZERO_BASED : 0U),
	};
	return NULL;
}

static const char *mlx4_read_local_inval(struct mlx4_segments *left, struct send_wqe *wqe)
{
	const struct mlx4_local_inval_seg *inval = mlx4_take_segment(left, sizeof(*inval));

	if (!inval)
		return "fence_size leaves no room for its mem_key";
	wqe->imm = be32toh(inval->mem_key);
	return NULL;
}

static uint32_t mlx4_wr_opcode(uint32_t opcode)
{
	switch (opcode) {
	case MLX4_OPCODE_NOP:
		return WR_NOP;
	case MLX4_OPCODE_SEND_INVAL:
		return IB_WR_SEND_WITH_INV;
	case MLX4_OPCODE_RDMA_WRITE:
		return IB_WR_RDMA_WRITE;
	case MLX4_OPCODE_RDMA_WRITE_IMM:
		return IB_WR_RDMA_WRITE_WITH_IMM;
	case MLX4_OPCODE_SEND:
		return IB_WR_SEND;
	case MLX4_OPCODE_SEND_IMM:
		return IB_WR_SEND_WITH_IMM;
	case MLX4_OPCODE_RDMA_READ:
		return IB_WR_RDMA_READ;
	case MLX4_OPCODE_ATOMIC_CS:
		return IB_WR_ATOMIC_CMP_AND_SWP;
	case MLX4_OPCODE_ATOMIC_FA:
		return IB_WR_ATOMIC_FETCH_AND_ADD;
	case MLX4_OPCODE_BIND_MW:
		return IB_WR_BIND_MW;
	case MLX4_OPCODE_LOCAL_INVAL:
		return IB_WR_LOCAL_INV;
	default:
		return WR_UNKNOWN;
	}
}

static const char *mlx4_decode(struct mlx4_qp *qp, uint32_t index, struct send_wqe *wqe)
{
	const uint32_t known = MLX4_CTRL_SOLICIT | MLX4_CTRL_CQ_UPDATE | MLX4_CTRL_STRONG_ORDER;
	const struct mlx4_ctrl_seg *ctrl = (const void *)qp->wqe;
	struct mlx4_segments left;
	const char *defect = mlx4_fetch(qp, index, &left);
	uint32_t flags;

	if (defect)
		return defect;
	flags = be32toh(ctrl->srcrb_flags);
	if (qp->qp.xrc_role) {
		wqe->remote_srqn = flags >> 8;
		flags &= UINT8_MAX;
	}
	wqe->opcode = mlx4_wr_opcode(be32toh(ctrl->owner_opcode) & MLX4_OPCODE_MASK);
	wqe->imm = be32toh(ctrl->imm);
	wqe->flags = (flags & MLX4_CTRL_CQ_UPDATE ? IB_SEND_SIGNALED : 0) |
		     (flags & MLX4_CTRL_SOLICIT ? IB_SEND_SOLICITED : 0) |
		     (be32toh(ctrl->qpn_fence_size) & MLX4_CTRL_FENCE ? IB_SEND_FENCE : 0);
	if (wqe->opcode == WR_UNKNOWN)
		return "the opcode in owner_opcode is none that the model has";
	if (flags & ~known)
		return "srcrb_flags has a flag that the model lacks";

	/* The provider leaves it to the card to refuse what the transport lacks, and the core does so. */
	if (wqe->opcode == WR_NOP || !qp_type_has(qp->qp.type, wqe->opcode))
		return NULL;
	if (wqe->opcode == IB_WR_BIND_MW)
		return mlx4_read_bind(&left, wqe);
	if (wqe->opcode == IB_WR_LOCAL_INV)
		return mlx4_read_local_inval(&left, wqe);
	if (qp->qp.type == IB_QPT_UD)
		defect = mlx4_read_datagram(&qp->qp, &left, wqe);
	else if (!wr_is_send(wqe->opcode))
		defect = mlx4_read_remote(&left, wqe);
	return defect ? defect : mlx4_read_data(&left, wqe);
}

/* A malformed WQE ends its QP's work, so only the first is reported. */
void mlx4_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	struct mlx4_qp *mlx4 = to_mlx4(qp);
	const char *defect;

	send_wqe_clear(wqe);
	wqe->wr_id = (uint16_t)index;
	wqe->next = index + 1;
	defect = mlx4_decode(mlx4, index, wqe);
	if (!defect)
		return;
	if (!mlx4->has_reported)
		log_error("QP %#x: send WQE %u is malformed: %s", qp->qpn, (uint16_t)index, defect);
	mlx4->has_reported = true;
	wqe->opcode = WR_UNKNOWN;
	wqe->length = wqe->inline_length = 0;
}
