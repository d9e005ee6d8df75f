// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/multicast.h"

static uint16_t mcast_mlid(const struct qp *qp, uint16_t lid)
{
	return node_link(qp_node(qp)) == LINK_INFINIBAND ? lid : 0;
}

static struct mcast_attachment *mcast_find(const struct qp *qp, const struct gid *mgid,
					   uint16_t lid)
{
	list_for_each(struct mcast_attachment, attachment, &qp->mcast_attachments, in_qp)
		if (gid_equals(&attachment->mgid, mgid) && attachment->mlid == mcast_mlid(qp, lid))
			return attachment;
	return NULL;
}

/* The fabric is told when the engine's first attachment of a hash comes, and when its last goes. */
static void mcast_count(struct engine *engine, const struct gid *mgid, int change)
{
	uint8_t hash = mgid_hash(mgid);

	engine->mcast_counts[hash] = (uint16_t)(engine->mcast_counts[hash] + change);
	if (engine->mcast_counts[hash] == (change > 0))
		claim_multicast(&engine->node->fabric.claims, hash, engine->endpoint.index,
				change > 0);
}

int mcast_attach(struct qp *qp, const struct gid *mgid, uint16_t lid)
{
	struct node *node = qp_node(qp);
	struct mcast_attachment *attachment;

	if (!qp->nic->card->has_multicast)
		return refuse(node, EOPNOTSUPP, "QP %#x: the card has no multicast", qp->qpn);
	if (qp->type != IB_QPT_UD || !gid_is_multicast(mgid))
		return refuse(node, EINVAL,
			      "QP %#x: only a UD QP can be attached, and only to a multicast GID",
			      qp->qpn);
	if (node_link(node) == LINK_INFINIBAND && !lid_is_multicast(lid))
		return refuse(node, EINVAL, "QP %#x: %#x is no multicast LID", qp->qpn, lid);
	if (mcast_find(qp, mgid, lid))
		return 0;
	attachment =
		node->mcast_attachments < MAX_MCAST_ATTACH ? malloc(sizeof(*attachment)) : NULL;
	if (!attachment)
		return ENOMEM;
	mcast_count(qp->engine, mgid, 1);
	*attachment = (struct mcast_attachment){
		.mgid = *mgid, .mlid = mcast_mlid(qp, lid), .given_lid = lid, .qp = qp
	};
	list_move_tail(&qp->engine->mcast_attachments, &attachment->in_engine);
	list_move_tail(&qp->mcast_attachments, &attachment->in_qp);
	qp->object.users++;
	node->mcast_attachments++;
	return 0;
}

static void mcast_remove(struct qp *qp, struct mcast_attachment *attachment)
{
	list_del(&attachment->in_engine);
	list_del(&attachment->in_qp);
	mcast_count(qp->engine, &attachment->mgid, -1);
	free(attachment);
	qp->object.users--;
	qp_node(qp)->mcast_attachments--;
}

int mcast_detach(struct qp *qp, const struct gid *mgid, uint16_t lid)
{
	struct mcast_attachment *attachment = mcast_find(qp, mgid, lid);

	if (!attachment || attachment->given_lid != lid)
		return refuse(qp_node(qp), EINVAL, "QP %#x: is not attached to that group and LID",
			      qp->qpn);
	mcast_remove(qp, attachment);
	return 0;
}

void mcast_detach_all(struct qp *qp)
{
	list_for_each(struct mcast_attachment, attachment, &qp->mcast_attachments, in_qp)
		mcast_remove(qp, attachment);
}
