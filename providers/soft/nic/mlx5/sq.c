// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* A function here that returns text has found the WQE malformed, and names the field. */
#include "nic/mlx5/sq.h"

#include "base/log.h"

/* What is left of a WQE. */
struct mlx5_segments {
	const uint8_t *at, *end;
};

/* Returns NULL if the WQE is too short. */
static const void *mlx5_take_segment(struct mlx5_segments *left, size_t size)
{
	const uint8_t *segment = left->at;

	if (size > (size_t)(left->end - segment))
		return NULL;
	left->at += size;
	return segment;
}

uint32_t mlx5_sq_tail(const struct qp *qp)
{
	const struct mlx5_qp *mlx5 = to_mlx5(qp);

	return mlx5->sq.count ? (uint16_t)mlx5_read_record(&mlx5->record[MLX5_SND_DBR]) : 0;
}

/* Copies the WQE, which may wrap round the ring. If its size is unknown, it takes all that is posted. */
static const char *mlx5_fetch(struct mlx5_qp *qp, uint32_t index, struct send_wqe *wqe,
			      struct mlx5_segments *segments)
{
	const struct mlx5_ctrl_seg *ctrl = (const void *)qp->wqe;
	uint32_t posted, size, wqebbs;

	wqe->next = mlx5_sq_tail(&qp->qp);
	posted = (uint16_t)(wqe->next - index);
	if (!posted || posted > qp->sq.count)
		return "the doorbell record is not within the SQ";
	memcpy(qp->wqe, dma_slot(&qp->sq, index), MLX5_WQEBB);
	size = (be32toh(ctrl->qpn_ds) & MLX5_DS_MASK) * MLX5_DS;
	wqebbs = (size + MLX5_WQEBB - 1) / MLX5_WQEBB;
	if ((uint16_t)(be32toh(ctrl->opmod_idx_opcode) >> 8) != index)
		return "wqe_index is not its place in the SQ";
	if (be32toh(ctrl->qpn_ds) >> 8 != qp->qp.qpn)
		return "qpn is not its QP's";
	if (!wqebbs || wqebbs > posted)
		return "ds is 0, or reaches past the doorbell record";
	for (uint32_t i = 1; i < wqebbs; i++)
		memcpy(qp->wqe + (size_t)i * MLX5_WQEBB, dma_slot(&qp->sq, index + i), MLX5_WQEBB);
	wqe->next = (uint16_t)(index + wqebbs);
	*segments = (struct mlx5_segments){ (const uint8_t *)(ctrl + 1), qp->wqe + size };
	return NULL;
}

static const char *mlx5_read_av(const struct qp *qp, struct mlx5_segments *left,
				struct send_wqe *wqe)
{
	const struct mlx5_av *av = mlx5_take_segment(left, MLX5_DS);
	bool has_lids = node_link(qp_node(qp)) == LINK_INFINIBAND;
	struct ah_attr *attr = &wqe->ud.ah_attr;
	uint32_t grh;

	if (!av)
		return "ds leaves no room for its address vector";
	wqe->ud.remote_qpn = be32toh(av->dqp_dct) & IB_QPN_MASK;
	wqe->ud.remote_qkey = be32toh(av->qkey);
	wqe->ud.dc_key = be64toh(av->dc_key);
	wqe->ud.ah_handle = 0;
	*attr = (struct ah_attr){ .dlid = be16toh(av->rlid),
				  .sl = av->stat_rate_sl & IB_SL_MASK,
				  .port_num = PORT_NUM };
	if (!(be32toh(av->dqp_dct) & MLX5_EXTENDED_AV))
		return has_lids ? NULL : "its address vector has no GRH, which RoCE needs";
	if (!mlx5_take_segment(left, sizeof(*av) - MLX5_DS))
		return "ds leaves no room for its extended address vector";
	grh = be32toh(av->grh_gid_fl);
	attr->is_global = !has_lids || grh & MLX5_AV_GRH;
	attr->flow_label = grh & IB_FLOW_LABEL_MASK;
	attr->sgid_index = (uint8_t)(grh >> 20);
	attr->hop_limit = av->hop_limit;
	attr->traffic_class = av->tclass;
	memcpy(&attr->dgid, av->rgid, sizeof(av->rgid));
	return NULL;
}

static const char *mlx5_read_xrc(struct mlx5_segments *left, struct send_wqe *wqe)
{
	const struct mlx5_xrc_seg *xrc = mlx5_take_segment(left, sizeof(*xrc));

	if (!xrc)
		return "ds leaves no room for its xrc_srqn";
	wqe->remote_srqn = be32toh(xrc->xrc_srqn) & IB_QPN_MASK;
	return NULL;
}

static const char *mlx5_read_remote(struct mlx5_segments *left, struct send_wqe *wqe)
{
	const struct mlx5_raddr_seg *remote = mlx5_take_segment(left, sizeof(*remote));
	const struct mlx5_atomic_seg *atomic;

	if (!remote)
		return "ds leaves no room for its remote address";
	wqe->rdma.remote_addr = be64toh(remote->raddr);
	wqe->rdma.rkey = be32toh(remote->rkey);
	if (!wr_is_atomic(wqe->opcode))
		return NULL;
	atomic = mlx5_take_segment(left, sizeof(*atomic));
	if (!atomic)
		return "ds leaves no room for its atomic's operands";
	wqe->rdma.swap = be64toh(atomic->swap_add);
	wqe->rdma.compare_add =
		wqe->opcode == IB_WR_ATOMIC_CMP_AND_SWP ? be64toh(atomic->compare) : wqe->rdma.swap;
	return NULL;
}

static const char *mlx5_read_data(struct mlx5_segments *left, struct send_wqe *wqe)
{
	const struct mlx5_data_seg *data = (const void *)left->at;
	uint64_t length;

	if (left->at < left->end && be32toh(data->byte_count) & MLX5_INLINE_SEG) {
		wqe->flags |= IB_SEND_INLINE;
		wqe->inline_length = be32toh(data->byte_count) & ~MLX5_INLINE_SEG;
		wqe->inline_data = left->at + sizeof(data->byte_count);
		if (!mlx5_take_segment(
			    left, (sizeof(data->byte_count) + wqe->inline_length + MLX5_DS - 1) /
					  MLX5_DS * MLX5_DS))
			return "its inline byte_count reaches past ds";
	}
	length = wqe->inline_length;
	while ((data = mlx5_take_segment(left, sizeof(*data)))) {
		uint32_t size = be32toh(data->byte_count);

		if (size & MLX5_INLINE_SEG)
			return "only its first data segment can be inline";
		if (wqe->sg_list.count == MAX_SGE)
			return "ds gives it too many data segments";

		/* A byte_count of 0 means 2 GiB. */
		size = size ? size : MLX5_INLINE_SEG;
		wqe->sg_list.sges[wqe->sg_list.count++] =
			(struct sge){ be64toh(data->addr), size, be32toh(data->lkey) };
		length += size;
	}
	wqe->length = (uint32_t)min(length, UINT32_MAX);
	return NULL;
}

static uint32_t mlx5_mkey_access(uint8_t flags)
{
	return (flags & MLX5_MKEY_LOCAL_WRITE ? IB_ACCESS_LOCAL_WRITE : 0) |
	       (flags & MLX5_MKEY_REMOTE_READ ? IB_ACCESS_REMOTE_READ : 0) |
	       (flags & MLX5_MKEY_REMOTE_WRITE ? IB_ACCESS_REMOTE_WRITE : 0) |
	       (flags & MLX5_MKEY_ATOMIC ? IB_ACCESS_REMOTE_ATOMIC : 0);
}

/* A UMR binds a window or frees it. To free one of type 2, which has a QP, is to invalidate it. */
static const char *mlx5_read_umr(struct mlx5_segments *left, struct send_wqe *wqe)
{
	const struct mlx5_umr_seg *umr = mlx5_take_segment(left, sizeof(*umr));
	const struct mlx5_data_seg *klm = mlx5_take_segment(left, sizeof(*klm));

	if (!umr || !(umr->flags & MLX5_UMR_INLINE))
		return "its UMR has no inline mkey context";
	wqe->bind = (struct mw_bind){ .mw_rkey = wqe->imm, .new_rkey = be32toh(umr->qpn_mkey) };
	if (umr->free & MLX5_MKEY_FREE) {
		if (be64toh(umr->mkey_mask) & MLX5_UMR_MASK_QPN)
			wqe->opcode = IB_WR_LOCAL_INV;
		return NULL;
	}
	if (!klm || be32toh(klm->byte_count) != be64toh(umr->len))
		return "its UMR's len is not the byte_count of one KLM";
	if (umr->start_addr && umr->start_addr != klm->addr)
		return "its UMR's start_addr is neither 0 nor its KLM's address";
	wqe->bind.addr = be64toh(klm->addr);
	wqe->bind.length = be64toh(umr->len);
	wqe->bind.mr_lkey = be32toh(klm->lkey);
	wqe->bind.access = mlx5_mkey_access(umr->access_flags) |
			   (umr->start_addr != klm->addr ? IB_ACCESS_ZERO_BASED : 0);
	return NULL;
}

static uint32_t mlx5_wr_opcode(uint32_t opcode)
{
	switch (opcode) {
	case MLX5_OPCODE_NOP:
		return WR_NOP;
	case MLX5_OPCODE_SEND_INVAL:
		return IB_WR_SEND_WITH_INV;
	case MLX5_OPCODE_RDMA_WRITE:
		return IB_WR_RDMA_WRITE;
	case MLX5_OPCODE_RDMA_WRITE_IMM:
		return IB_WR_RDMA_WRITE_WITH_IMM;
	case MLX5_OPCODE_SEND:
		return IB_WR_SEND;
	case MLX5_OPCODE_SEND_IMM:
		return IB_WR_SEND_WITH_IMM;
	case MLX5_OPCODE_RDMA_READ:
		return IB_WR_RDMA_READ;
	case MLX5_OPCODE_ATOMIC_CS:
		return IB_WR_ATOMIC_CMP_AND_SWP;
	case MLX5_OPCODE_ATOMIC_FA:
		return IB_WR_ATOMIC_FETCH_AND_ADD;
	case MLX5_OPCODE_UMR:
		return IB_WR_BIND_MW;
	default:
		return WR_UNKNOWN;
	}
}

static const char *mlx5_decode(struct mlx5_qp *qp, uint32_t index, struct send_wqe *wqe)
{
	const struct mlx5_ctrl_seg *ctrl = (const void *)qp->wqe;
	struct mlx5_segments left;
	const char *defect = mlx5_fetch(qp, index, wqe, &left);

	if (defect)
		return defect;
	wqe->opcode = mlx5_wr_opcode(be32toh(ctrl->opmod_idx_opcode) & UINT8_MAX);
	wqe->imm = be32toh(ctrl->imm);
	wqe->flags = (ctrl->fm_ce_se & MLX5_CTRL_CQ_UPDATE ? IB_SEND_SIGNALED : 0) |
		     (ctrl->fm_ce_se & MLX5_CTRL_SOLICITED ? IB_SEND_SOLICITED : 0) |
		     (ctrl->fm_ce_se >= MLX5_CTRL_FENCE ? IB_SEND_FENCE : 0);
	if (wqe->opcode == WR_UNKNOWN)
		return "opcode is none that the model has";

	/* The provider leaves it to the card to refuse what the transport lacks, and the core does so. */
	if (wqe->opcode == WR_NOP || !qp_type_has(qp->qp.type, wqe->opcode))
		return NULL;
	if (wqe->opcode == IB_WR_BIND_MW)
		return mlx5_read_umr(&left, wqe);
	if (qp->qp.type == IB_QPT_UD || qp->qp.type == IB_QPT_DCI)
		defect = mlx5_read_av(&qp->qp, &left, wqe);
	else if (qp->qp.xrc_role)
		defect = mlx5_read_xrc(&left, wqe);
	if (!defect && !wr_is_send(wqe->opcode))
		defect = mlx5_read_remote(&left, wqe);
	return defect ? defect : mlx5_read_data(&left, wqe);
}

/* A malformed WQE ends its QP's work, so only the first is reported. */
void mlx5_read_send_wqe(const struct qp *qp, uint32_t index, struct send_wqe *wqe)
{
	struct mlx5_qp *mlx5 = to_mlx5(qp);
	const char *defect;

	send_wqe_clear(wqe);
	wqe->wr_id = index;
	defect = mlx5_decode(mlx5, index, wqe);
	if (!defect)
		return;
	if (!mlx5->has_reported)
		log_error("QP %#x: send WQE %u is malformed: %s", qp->qpn, index, defect);
	mlx5->has_reported = true;
	wqe->opcode = WR_UNKNOWN;
	wqe->length = wqe->inline_length = 0;
}
