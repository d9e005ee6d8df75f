// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/uverbs_post.h"

#include <rdma/ib_user_verbs.h>

#include "core/progress.h"
#include "core/requester.h"

/* The WRs follow these, and then the SGEs of them all. The program need not have aligned any. */
enum { POST_HEADERS = sizeof(struct ib_uverbs_cmd_hdr) + sizeof(struct ib_uverbs_post_send) };

/* What is left of a command. */
struct post_cursor {
	const uint8_t *wr, *sge;
	uint32_t wqe_size, sges;
};

bool uverbs_carries_wrs(const struct node *node, const void *data, size_t size)
{
	struct ib_uverbs_cmd_hdr header;

	if (size <= POST_HEADERS || !node->nic->post_send)
		return false;
	memcpy(&header, data, sizeof(header));
	return header.command == IB_USER_VERBS_CMD_POST_SEND &&
	       header.in_words * sizeof(uint32_t) == size;
}

static int post_read_ud(const struct qp *qp, const struct ib_uverbs_send_wr *wr,
			struct send_wqe *wqe)
{
	const struct ah *ah = object_find(qp->object.context, OBJECT_AH, wr->wr.ud.ah);

	if (!qp_type_has(IB_QPT_UD, wqe->opcode))
		return refuse_opcode(qp, EINVAL, wqe->opcode);
	if (!ah)
		return refuse(qp_node(qp), ENOENT, "QP %#x: a WR's ah is no AH of its context",
			      qp->qpn);
	wqe->ud.remote_qpn = wr->wr.ud.remote_qpn;
	wqe->ud.remote_qkey = wr->wr.ud.remote_qkey;
	wqe->ud.ah_handle = ah->object.handle;
	return 0;
}

static void post_read_remote(const struct ib_uverbs_send_wr *wr, struct send_wqe *wqe)
{
	if (wr_is_atomic(wqe->opcode)) {
		wqe->rdma.remote_addr = wr->wr.atomic.remote_addr;
		wqe->rdma.compare_add = wr->wr.atomic.compare_add;
		wqe->rdma.swap = wr->wr.atomic.swap;
		wqe->rdma.rkey = wr->wr.atomic.rkey;
	} else if (!wr_is_send(wqe->opcode)) {
		wqe->rdma.remote_addr = wr->wr.rdma.remote_addr;
		wqe->rdma.rkey = wr->wr.rdma.rkey;
	}
}

/* The count of a list that is too long for any QP is kept, for the NIC to refuse. */
static void post_read_sges(struct post_cursor *left, uint32_t count, struct send_wqe *wqe)
{
	uint64_t length = 0;

	wqe->sg_list.count = count;
	for (uint32_t i = 0; i < min(count, MAX_SGE); i++) {
		struct ib_uverbs_sge sge;

		memcpy(&sge, left->sge + i * sizeof(sge), sizeof(sge));
		wqe->sg_list.sges[i] = (struct sge){ sge.addr, sge.length, sge.lkey };
		length += sge.length;
	}
	wqe->length = (uint32_t)min(length, UINT32_MAX);
	left->sge += count * sizeof(struct ib_uverbs_sge);
	left->sges -= count;
}

static int post_read_wr(const struct qp *qp, struct post_cursor *left, struct send_wqe *wqe)
{
	struct ib_uverbs_send_wr wr;

	memcpy(&wr, left->wr, sizeof(wr));
	left->wr += left->wqe_size;
	memset(wqe, 0, offsetof(struct send_wqe, sg_list));
	if (wr.num_sge > left->sges)
		return refuse(qp_node(qp), EINVAL, "QP %#x: a WR's num_sge reaches past sge_count",
			      qp->qpn);
	if (wr.opcode >= IB_WR_OPCODES || wr_is_local(wr.opcode))
		return refuse(qp_node(qp), EINVAL, "QP %#x: POST_SEND can't carry the opcode %#x",
			      qp->qpn, wr.opcode);
	wqe->wr_id = wr.wr_id;
	wqe->opcode = wr.opcode;
	wqe->flags = wr.send_flags;
	wqe->imm =
		wr.opcode == IB_WR_SEND_WITH_INV ? wr.ex.invalidate_rkey : be32toh(wr.ex.imm_data);
	post_read_sges(left, wr.num_sge, wqe);
	if (qp->type == IB_QPT_UD)
		return post_read_ud(qp, &wr, wqe);
	post_read_remote(&wr, wqe);
	return 0;
}

/* As in Linux, a command is read whole first, and one with a WR that makes no sense posts nothing. */
static int post_check_all(const struct qp *qp, struct post_cursor left, uint32_t wr_count)
{
	struct send_wqe wqe;
	int error = 0;

	while (!error && wr_count--)
		error = post_read_wr(qp, &left, &wqe);
	return error;
}

/* The response counts from 1 to the WR that was refused. Those before it are posted. */
static int post_all(struct qp *qp, const struct ib_uverbs_post_send *in, const uint8_t *wrs)
{
	struct post_cursor left = { wrs, wrs + (size_t)in->wr_count * in->wqe_size, in->wqe_size,
				    in->sge_count };
	struct ib_uverbs_post_send_resp response = { 0 };
	struct send_wqe wqe;
	int error;

	/* The requester refuses a post before RTS. */
	if (qp->attr.qp_state < IB_QPS_RTS)
		return requester_post(qp);
	error = in->wr_count > 1 ? post_check_all(qp, left, in->wr_count) : 0;
	while (!error && response.bad_wr < in->wr_count) {
		response.bad_wr++;
		error = post_read_wr(qp, &left, &wqe);
		if (!error)
			error = qp->nic->post_send(qp, &wqe);
	}
	if (error)
		memcpy(u64_to_ptr(in->response), &response, sizeof(response));
	requester_post(qp);
	return error;
}

DATA_PATH int uverbs_post_send(struct node *node, const struct file *file, const void *data,
			       size_t size)
{
	const uint8_t *bytes = data;
	struct ib_uverbs_post_send in;
	struct engine *engine;
	struct qp *qp;
	int error;

	memcpy(&in, bytes + sizeof(struct ib_uverbs_cmd_hdr), sizeof(in));
	if (in.wqe_size < sizeof(struct ib_uverbs_send_wr))
		return refuse(node, EINVAL, "POST_SEND: wqe_size is less than a WR's size");
	if ((uint64_t)in.wr_count * in.wqe_size > size - POST_HEADERS ||
	    (uint64_t)in.sge_count * sizeof(struct ib_uverbs_sge) >
		    size - POST_HEADERS - (size_t)in.wr_count * in.wqe_size)
		return refuse(node, EINVAL, "POST_SEND: wr_count and sge_count reach past its end");
	if (!in.response)
		return EFAULT;
	if (LOAD(node->is_removed, RELAXED))
		return EIO;
	if (!(data_engines(node) & 1U << qpn_engine(in.qp_handle)))
		return ENOENT;
	engine = &node->engines[qpn_engine(in.qp_handle)];
	lock_acquire(&engine->lock);
	qp = qp_find_handle(node, LOAD(file->context, RELAXED), in.qp_handle);
	error = qp ? post_all(qp, &in, bytes + POST_HEADERS) : ENOENT;
	engine_unlock_after_post(engine);
	return error;
}
