// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "nic/efa/rq.h"

#include "base/log.h"

/* Takes one descriptor at least. Returns NULL; or, for a malformed WQE, text that names the field. */
static const char *efa_take_descs(struct efa_qp *qp, uint16_t tail, struct recv_wqe *wqe)
{
	struct sg_list *list = &wqe->sg_list;
	uint32_t control = 0;

	if ((uint16_t)(tail - qp->rq_head) > qp->rq.slots.count) {
		qp->rq_head = tail;
		return "the doorbell is not within the RQ";
	}
	for (list->count = 0; !(control & EFA_RECV_LAST); list->count++) {
		struct efa_recv_desc desc;

		if (qp->rq_head == tail || list->count == EFA_MAX_RECV_SGE)
			return "last is not set before the doorbell, or within 3 descriptors";
		memcpy(&desc, efa_slot(&qp->rq, qp->rq_head++), sizeof(desc));
		control = le32toh(desc.lkey_ctrl);
		if (!(control & EFA_RECV_FIRST) == !list->count)
			return "first is not set on its first descriptor alone";
		if (control & ~(EFA_RECV_FIRST | EFA_RECV_LAST | EFA_LKEY_MASK))
			return "a reserved bit of lkey_ctrl is set";
		list->sges[list->count] = (struct sge){ le64toh(desc.addr), le16toh(desc.length),
							control & EFA_LKEY_MASK };
	}
	return NULL;
}

/* A malformed WQE has no room for the message that finds it, and so fails. */
bool efa_take_recv_wqe(struct qp *qp, struct recv_wqe *wqe)
{
	struct efa_qp *efa = to_efa(qp);
	uint16_t index = efa->rq_head, tail = efa_read_doorbell(&efa->rq);
	const struct efa_recv_desc *first = efa_slot(&efa->rq, index);
	const char *defect;

	if (index == tail)
		return false;
	wqe->wr_id = le16toh(LOAD(first->req_id, RELAXED));
	defect = efa_take_descs(efa, tail, wqe);
	if (defect) {
		log_error("QP %#x: receive WQE %u is malformed: %s", qp->qpn, index, defect);
		wqe->wr_id |= EFA_RECV_MALFORMED;
		wqe->sg_list.count = 0;
	}
	return true;
}
