// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/restrack.h"

#include "core/qp.h"
#include "core/srq.h"

enum { LINUX_QPT_DRIVER = 0xff };

static uint32_t slot_of(const void *object)
{
	return object ? htole32(((const struct object *)object)->entry.slot) : 0;
}

static void restrack_describe_mr(struct resource *resource, const struct mr *mr)
{
	resource->type = mr->type == MR_TYPE_MR ? RESOURCE_MR : RESOURCE_MW;
	resource->mr.iova = htole64(mr->iova);
	resource->mr.length = htole64(mr->length);
	resource->mr.lkey = resource->mr.rkey = htole32(mr->key);
}

static void restrack_describe_qp(struct resource *resource, const struct qp *qp)
{
	resource->type = RESOURCE_QP;
	resource->qp_type = qp_type_is_dynamic(qp->type) ? LINUX_QPT_DRIVER :
			    qp->xrc_role		 ? IB_QPT_XRC_INI :
							   (uint8_t)qp->type;
	resource->qp.qpn = htole32(qp->qpn);
	resource->qp.send_cq = slot_of(qp->send_cq);
	resource->qp.recv_cq = qp->xrc_role ? 0 : slot_of(qp->recv_cq);
	resource->qp.srq = slot_of(qp->srq);
}

static void restrack_describe_srq(struct resource *resource, const struct srq *srq)
{
	resource->type = RESOURCE_SRQ;
	resource->qp_type = srq->xrc_qp ? IB_SRQT_XRC : IB_SRQT_BASIC;
	resource->srq_cq = srq->xrc_qp ? slot_of(srq->xrc_qp->recv_cq) : 0;
}

void restrack_update(struct object *object)
{
	struct resource resource = { .device = object->context->device,
				     .context = htole32(object->context->entry.slot),
				     .pd = slot_of(object->pd) };

	if (!object->entry.record)
		return;
	if (object->type == OBJECT_QP) {
		restrack_describe_qp(&resource, (const struct qp *)object);
	} else if (object->type == OBJECT_MR) {
		restrack_describe_mr(&resource, (const struct mr *)object);
	} else if (object->type == OBJECT_CQ) {
		resource.type = RESOURCE_CQ;
		resource.cqe = htole32(((const struct cq *)object)->cqe);
	} else if (object->type == OBJECT_SRQ) {
		restrack_describe_srq(&resource, (const struct srq *)object);
	} else {
		resource.type = object->type == OBJECT_PD ? RESOURCE_PD :
				object->type == OBJECT_AH ? RESOURCE_AH :
							    RESOURCE_NONE;
	}
	ledger_write(&object->entry, resource);
	if (object->type == OBJECT_QP)
		qp_show_state((const struct qp *)object);
}

void restrack_add_new(struct context *context)
{
	struct object *newest = container_of(context->objects.last, struct object, item);
	struct ledger *ledger = &context->node->ledger;

	if (!context->entry.record) {
		ledger_add(ledger, &context->entry, false);
		if (context->entry.record)
			ledger_write(&context->entry,
				     (struct resource){ .type = RESOURCE_CONTEXT,
							.device = context->device });
	}
	if (newest && !newest->entry.record) {
		ledger_add(ledger, &newest->entry, newest->type == OBJECT_QP);
		restrack_update(newest);
	}
}
