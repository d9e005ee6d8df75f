// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/ah.h"

#include <stdio.h>

#include "fabric/port.h"

/* The DLID finds the port, which then drops a packet whose GRH is not for its own GID. */
static void av_route_by_lid(struct fabric *fabric, struct av *av)
{
	struct ah_attr *attr = &av->attr;

	attr->sl &= IB_SL_MASK;
	av->header = attr->is_global ? HEADER_GRH : HEADER_NONE;
	av->dest = lid_find(fabric, attr->dlid);
	if (!attr->is_global)
		*attr = (struct ah_attr){ .dlid = attr->dlid,
					  .sl = attr->sl,
					  .static_rate = attr->static_rate,
					  .port_num = attr->port_num };
	else if (gid_find(fabric, &attr->dgid) != av->dest)
		av->dest = NO_ADDRESS;
}

static void av_route_by_gid(struct fabric *fabric, struct av *av)
{
	av->attr.dlid = 0;
	av->attr.sl = 0;
	av->header = fabric->description.link == LINK_ROCE ? HEADER_IP : HEADER_NONE;
	av->dest = gid_find(fabric, &av->attr.dgid);
}

/* A router forwards no link-local address, and drops a packet whose hop limit runs out. */
static void av_cross_routers(struct node *node, struct av *av)
{
	const struct description *fabric = &node->fabric.description;

	if (gid_is_link_local(&address_slot(&node->fabric, av->source)->address.ip) ||
	    gid_is_link_local(&av->attr.dgid)) {
		explain(node, "AH: a router is on the path, and drops what has a link-local GID");
		av->dest = NO_ADDRESS;
	} else if (av->attr.hop_limit <= fabric->routers) {
		explain(node, "AH: the path has %u router%s, so a hop_limit of %u reaches nobody",
			fabric->routers, fabric->routers == 1 ? "" : "s", av->attr.hop_limit);
		av->dest = NO_ADDRESS;
	} else {
		av->attr.hop_limit -= fabric->routers;
	}
}

int av_resolve(const struct context *context, const struct ah_attr *attr, struct av *av)
{
	struct node *node = context->node;
	const struct description *fabric = &node->fabric.description;
	bool has_lids = fabric->link == LINK_INFINIBAND;

	av->attr = *attr;
	av->attr.flow_label &= IB_FLOW_LABEL_MASK;
	if (has_lids)
		av_route_by_lid(&node->fabric, av);
	else
		av_route_by_gid(&node->fabric, av);
	av->source = address_at(&node->fabric, context->device, av->attr.sgid_index);
	if (attr->port_num != PORT_NUM)
		return refuse(node, EINVAL, "AH: there is no port %u", attr->port_num);
	if (!has_lids && !attr->is_global)
		return refuse(node, EINVAL, "AH: on %s it needs is_global, and a GID",
			      port_traits_of(fabric->link)->link_name);
	if (av->source == NO_ADDRESS)
		return refuse(node, EINVAL, "AH: the port has no GID of index %u",
			      attr->sgid_index);
	if (!has_lids && gid_equals(&attr->dgid, &(struct gid){ 0 }))
		return refuse(node, EINVAL, "AH: the peer's GID is all zeros");
	if (has_lids && av->dest == NO_ADDRESS && !lid_is_multicast(attr->dlid))
		explain(node, "AH: no port has LID %#x%s", attr->dlid,
			attr->is_global ? " and the GID of its GRH" : "");
	if (fabric->routers && av->dest != NO_ADDRESS)
		av_cross_routers(node, av);
	return 0;
}

struct gid_text {
	char text[sizeof("ffff:") * 8];
};

static struct gid_text gid_text(const struct gid *gid)
{
	struct gid_text out;
	const uint8_t *bytes = gid->bytes;
	size_t length = 0;

	if (gid_is_ipv4(gid))
		snprintf(out.text, sizeof(out.text), "::ffff:%u.%u.%u.%u", bytes[12], bytes[13],
			 bytes[14], bytes[15]);
	else
		for (size_t at = 0; at < sizeof(gid->bytes); at += 2)
			length +=
				(size_t)snprintf(out.text + length, sizeof(out.text) - length,
						 at ? ":%x" : "%x", bytes[at] << 8 | bytes[at + 1]);
	return out;
}

int av_resolve_neighbour(const struct context *context, const struct ah_attr *attr, struct av *av)
{
	struct node *node = context->node;
	const struct description *fabric = &node->fabric.description;
	const struct gid *sgid, *dgid = &attr->dgid;
	int error;

	if (fabric->link == LINK_ROCE)
		addresses_update_for(&node->fabric, dgid);
	error = av_resolve(context, attr, av);
	if (error || fabric->link != LINK_ROCE || gid_is_multicast(dgid))
		return error;
	sgid = &address_slot(&node->fabric, av->source)->address.ip;
	if (gid_is_ipv4(sgid) != gid_is_ipv4(dgid))
		return refuse(node, EINVAL,
			      "AH: sgid_index %u is %s, and dgid %s is of the other IP family",
			      attr->sgid_index, gid_text(sgid).text, gid_text(dgid).text);
	if (gid_find(&node->fabric, dgid) == NO_ADDRESS)
		return refuse(node, ETIMEDOUT, "AH: no port has the GID %s", gid_text(dgid).text);
	if (gid_is_loopback(sgid) && address_find_own(&node->fabric, dgid) == NO_ADDRESS)
		return refuse(node, EINVAL,
			      "AH: sgid_index %u is %s, and dgid %s is another host's",
			      attr->sgid_index, gid_text(sgid).text, gid_text(dgid).text);
	if (fabric->routers && gid_is_link_local(dgid))
		return refuse(node, ETIMEDOUT,
			      "AH: the GID %s is link-local, and its port is beyond a router",
			      gid_text(dgid).text);
	return 0;
}

int ah_create(struct object *pd, const struct ah_attr *attr, struct udata *udata, struct ah **ah)
{
	struct av av;
	int error;

	if (node_link(object_node(pd)) == LINK_IWARP)
		return refuse(object_node(pd), EOPNOTSUPP, "AH: iWARP has none");
	error = av_resolve_neighbour(pd->context, attr, &av);
	if (error)
		return error;
	*ah = object_create(OBJECT_AH, sizeof(**ah), pd->context, pd);
	if (!*ah)
		return ENOMEM;
	(*ah)->av = av;
	if (object_node(pd)->nic->create_ah)
		error = object_node(pd)->nic->create_ah(*ah, udata);
	if (error)
		object_destroy(&(*ah)->object);
	return error;
}
