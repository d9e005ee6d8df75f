// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/ah.h"

int av_resolve(const struct context *context, const struct ah_attr *attr, struct av *av)
{
	const struct node *node = context->node;
	const struct description *fabric = &node->fabric.description;

	*av = (struct av){ *attr, address_at(fabric, context->device, attr->sgid_index),
			   address_find(fabric, &attr->dgid) };
	if (attr->port_num != PORT_NUM)
		return refuse(node, EINVAL, "AH: there is no port %u", attr->port_num);
	if (!attr->is_global)
		return refuse(node, EINVAL, "AH: on RoCE it needs is_global, and a GID");
	if (av->source == NO_ADDRESS)
		return refuse(node, EINVAL, "AH: the port has no GID of index %u",
			      attr->sgid_index);
	if (gid_equals(&attr->dgid, &(struct gid){ 0 }))
		return refuse(node, EINVAL, "AH: the peer's GID is all zeros");
	return 0;
}

int ah_create(struct object *pd, const struct ah_attr *attr, struct udata *udata, struct ah **ah)
{
	struct av av;
	int error = av_resolve(pd->context, attr, &av);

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
