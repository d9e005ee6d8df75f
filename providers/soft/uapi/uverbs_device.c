// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/uverbs_device.h"

#include "base/log.h"
#include "core/buffer_watch.h"
#include "core/mr.h"
#include "core/restrack.h"
#include "fabric/addresses.h"
#include "fabric/port.h"

enum { IB_ATOMIC_HCA = 1, IB_WIDTH_4X = 2, IB_SPEED_EDR = 32 };
enum { IB_PORT_DOWN = 1, IB_PORT_ACTIVE = 4, IB_PHYS_DISABLED = 3, IB_PHYS_LINK_UP = 5 };
enum { IB_PORT_GRH_REQUIRED = 1 };
enum { IB_MR_REREG_TRANS = 1, IB_MR_REREG_PD = 2, IB_MR_REREG_ACCESS = 4 };

static int uverbs_get_context(struct command *command)
{
	const struct nic *nic = command->context->node->nic;
	int fd = -1, error = nic->alloc_ucontext ?
				     nic->alloc_ucontext(command->context, &command->driver) :
				     0;
	const struct file *file;

	if (error)
		return error;
	error = file_open_queue(command->uapi, FILE_ASYNC_EVENTS, 0, &fd);
	file = error ? NULL : fd_table_get(&command->uapi->files, fd);
	if (!file) {
		log_error("can't open the device: %s", strerror(error));
		return error;
	}
	command->context->async = event_queue_hold(file->events);
	RESPOND(command, get_context_resp, .async_fd = (uint32_t)fd, .num_comp_vectors = 1);
	return 0;
}

static bool card_has_mws(const struct card *card)
{
	return card->device_cap_flags & (IB_DEVICE_MEM_WINDOW | IB_DEVICE_MEM_WINDOW_TYPE_2B);
}

static struct ib_uverbs_query_device_resp device_attr(const struct context *context)
{
	const struct card *card = context->node->nic->card;
	uint32_t attachments = card->has_multicast ? MAX_MCAST_ATTACH : 0;
	uint8_t machine = context->node->fabric.claims.machine;

	return (struct ib_uverbs_query_device_resp){
		.fw_ver = card->fw_ver,
		.node_guid = htobe64(device_guid(machine, context->device)),
		.sys_image_guid = htobe64(device_guid(machine, context->device)),
		.max_mr_size = UINTPTR_MAX,
		.page_size_cap = 0xfffff000,
		.vendor_id = card->vendor_id,
		.vendor_part_id = card->vendor_part_id,
		.device_cap_flags = card->device_cap_flags,
		.max_qp = card->max_qp,
		.max_qp_wr = card->max_qp_wr,
		.max_sge = card->max_sge,
		.max_sge_rd = card->max_sge_rd,
		.max_cq = card->max_cq,
		.max_cqe = card->max_cqe,
		.max_mr = card->max_mr,
		.max_mw = card_has_mws(card) ? card->max_mr : 0,
		.max_pd = card->max_pd,
		.max_qp_rd_atom = card->max_qp_rd_atom,
		.max_qp_init_rd_atom = card->max_qp_rd_atom,
		.max_res_rd_atom = card->max_qp_rd_atom * card->max_qp,
		.atomic_cap = card->has_atomics ? IB_ATOMIC_HCA : 0,
		.max_mcast_grp = attachments,
		.max_mcast_qp_attach = attachments,
		.max_total_mcast_qp_attach = attachments,
		.max_ah = card->max_ah,
		.max_srq = card->max_srq,
		.max_srq_wr = card->max_srq_wr,
		.max_srq_sge = card->max_srq_sge,
		.max_pkeys = port_traits_of(node_link(context->node))->pkey_tbl_len,
		.local_ca_ack_delay = 15,
		.phys_port_cnt = 1,
	};
}

/* The old response is the start of the extended one. */
static int uverbs_query_device(struct command *command)
{
	const struct nic *nic = command->context->node->nic;
	bool has_clock = nic->card->cq_flags & IB_CQ_TIMESTAMPS;

	/* A card's clock is clock_now(), and its rate is given in kHz. */
	RESPOND(command, ex_query_device_resp, .timestamp_mask = has_clock ? INT64_MAX : 0,
		.hca_core_clock = has_clock ? NS_PER_MS : 0, .base = device_attr(command->context),
		.response_length =
			(uint32_t)min(command->core.out_size, UVERBS_SIZE(ex_query_device_resp)),
		.device_cap_flags_ex = card_cap_flags_ex(nic->card));
	return nic->query_device ? nic->query_device(command->context, &command->driver) : 0;
}

static int uverbs_ex_query_device(struct command *command)
{
	const struct ib_uverbs_ex_query_device *in = command->in;

	return in->comp_mask || in->reserved ? EINVAL : uverbs_query_device(command);
}

static int uverbs_query_port(struct command *command)
{
	const struct ib_uverbs_query_port *in = command->in;
	const struct context *context = command->context;
	const struct description *fabric = &context->node->fabric.description;
	const struct port_traits *traits = port_traits_of(fabric->link);
	const struct machine *machine = &context->node->fabric.addresses->own;
	bool is_down = port_is_down(context->node);

	if (in->port_num != PORT_NUM)
		return refuse(context->node, EINVAL, "there is no port %u", in->port_num);
	addresses_update(&context->node->fabric);
	RESPOND(command, query_port_resp, .port_cap_flags = traits->port_cap_flags,
		.max_msg_sz = context->node->nic->card->max_message,
		.gid_tbl_len = machine_gid_tbl_len(machine, fabric, context->device),
		.pkey_tbl_len = traits->pkey_tbl_len,
		.lid = device_lid(fabric, machine->number, context->device),
		.sm_lid = traits->sm_lid, .lmc = traits->lmc,
		.subnet_timeout = traits->subnet_timeout,
		.state = is_down ? IB_PORT_DOWN : IB_PORT_ACTIVE, .max_mtu = IB_MTU_4096,
		.active_mtu = fabric->active_mtu, .max_vl_num = 1, .active_width = IB_WIDTH_4X,
		.active_speed = IB_SPEED_EDR,
		.phys_state = is_down ? IB_PHYS_DISABLED : IB_PHYS_LINK_UP,
		.link_layer = (uint8_t)traits->link_layer,
		.flags = traits->requires_grh ? IB_PORT_GRH_REQUIRED : 0);
	return 0;
}

static int uverbs_alloc_pd(struct command *command)
{
	struct object *pd = object_create(OBJECT_PD, sizeof(*pd), command->context, NULL);
	const struct nic *nic = command->context->node->nic;
	int error;

	if (!pd)
		return ENOMEM;
	error = nic->alloc_pd ? nic->alloc_pd(pd, &command->driver) : 0;
	if (error)
		object_destroy(pd);
	else
		RESPOND(command, alloc_pd_resp, .pd_handle = pd->handle);
	return error;
}

static int uverbs_dealloc_pd(struct command *command)
{
	const struct ib_uverbs_dealloc_pd *in = command->in;
	struct object *pd = object_find(command->context, OBJECT_PD, in->pd_handle);
	int error = pd ? object_check_unused(pd, "PD") : NO_SUCH(command, "PD", in->pd_handle);

	if (!error)
		object_destroy(pd);
	return error;
}

static int uverbs_reg_mr(struct command *command)
{
	const struct ib_uverbs_reg_mr *in = command->in;
	struct mr wanted = { .access = in->access_flags,
			     .iova = in->hca_va,
			     .length = in->length,
			     .umem.start = u64_to_ptr(in->start) };
	struct object *pd = object_find(command->context, OBJECT_PD, in->pd_handle);
	struct mr *mr;
	int error = pd ? mr_register(pd, &wanted, command->is_mapped, &command->driver, &mr) :
			 NO_SUCH(command, "PD", in->pd_handle);

	if (!error)
		RESPOND(command, reg_mr_resp, .mr_handle = mr->object.handle, .lkey = mr->key,
			.rkey = mr->key);
	return error;
}

struct mr uverbs_mr_after_rereg(const struct mr *mr, const struct ib_uverbs_rereg_mr *in)
{
	struct mr wanted = { .iova = in->hca_va,
			     .length = in->length,
			     .umem.start = u64_to_ptr(in->start) };

	if (!(in->flags & IB_MR_REREG_TRANS)) {
		wanted = *mr;
		if (mr->access & IB_ACCESS_ZERO_BASED)
			wanted.iova = (uintptr_t)mr->umem.start;
	}
	wanted.access = in->flags & IB_MR_REREG_ACCESS ? in->access_flags : mr->access;
	return wanted;
}

static int uverbs_rereg_mr(struct command *command)
{
	const struct ib_uverbs_rereg_mr *in = command->in;
	struct mr *mr = object_find(command->context, OBJECT_MR, in->mr_handle);
	struct mr wanted;
	struct object *pd;
	int error;

	if (command->context->node->nic->card->lacks_rereg_mr)
		return refuse(command->context->node, EOPNOTSUPP, "MR: the card can't change one");
	if (!in->flags)
		return EINVAL;
	if (in->flags & ~(uint32_t)(IB_MR_REREG_TRANS | IB_MR_REREG_PD | IB_MR_REREG_ACCESS))
		return EOPNOTSUPP;
	if (!mr)
		return NO_SUCH(command, "MR", in->mr_handle);
	if (mr->type != MR_TYPE_MR)
		return EINVAL;
	wanted = uverbs_mr_after_rereg(mr, in);
	pd = in->flags & IB_MR_REREG_PD ? object_find(command->context, OBJECT_PD, in->pd_handle) :
					  mr->object.pd;
	error = pd ? mr_reregister(mr, pd, &wanted, command->is_mapped) :
		     NO_SUCH(command, "PD", in->pd_handle);
	if (error)
		return error;
	restrack_update(&mr->object);
	RESPOND(command, rereg_mr_resp, .lkey = mr->key, .rkey = mr->key);
	return 0;
}

static int uverbs_destroy_mr(const struct command *command, uint32_t handle, bool is_mw)
{
	struct mr *mr = object_find(command->context, OBJECT_MR, handle);

	if (!mr)
		return NO_SUCH(command, is_mw ? "MW" : "MR", handle);
	if ((mr->type != MR_TYPE_MR) != is_mw)
		return EINVAL;

	/* The driver refuses this, and not Linux's core, whose errno for an object in use is EBUSY. */
	if (mr->object.users)
		return refuse(command->context->node, EINVAL,
			      "MR %#x: %d MWs are still bound to it", mr->key, mr->object.users);
	if (!is_mw)
		watches_check_destruction(&mr->object);
	mr_destroy(mr);
	return 0;
}

static int uverbs_dereg_mr(struct command *command)
{
	const struct ib_uverbs_dereg_mr *in = command->in;

	return uverbs_destroy_mr(command, in->mr_handle, false);
}

static int uverbs_alloc_mw(struct command *command)
{
	const struct ib_uverbs_alloc_mw *in = command->in;
	struct object *pd = object_find(command->context, OBJECT_PD, in->pd_handle);
	const struct mr *mw;

	if (!card_has_mws(command->context->node->nic->card))
		return refuse(command->context->node, EOPNOTSUPP, "MW: the card has none");
	if (!pd)
		return NO_SUCH(command, "PD", in->pd_handle);
	if (in->mw_type != MR_TYPE_MW_1 && in->mw_type != MR_TYPE_MW_2)
		return refuse(command->context->node, EINVAL, "MW: there is no type %u",
			      in->mw_type);
	mw = mr_create(pd, in->mw_type);
	if (!mw)
		return ENOMEM;
	RESPOND(command, alloc_mw_resp, .mw_handle = mw->object.handle, .rkey = mw->key);
	return 0;
}

static int uverbs_dealloc_mw(struct command *command)
{
	const struct ib_uverbs_dealloc_mw *in = command->in;

	return uverbs_destroy_mr(command, in->mw_handle, true);
}

const struct method *uverbs_device_methods(void)
{
	static const struct method methods[] = {
		METHOD_RESP(GET_CONTEXT, get_context),
		METHOD_RESP(QUERY_DEVICE, query_device, .lacks_udata = true),
		METHOD_EX(QUERY_DEVICE, query_device),
		METHOD_RESP(QUERY_PORT, query_port, .lacks_udata = true),
		METHOD_RESP(ALLOC_PD, alloc_pd),
		METHOD(DEALLOC_PD, dealloc_pd, .destroys = true),
		METHOD_RESP(REG_MR, reg_mr),
		METHOD_RESP(REREG_MR, rereg_mr),
		METHOD(DEREG_MR, dereg_mr, .destroys = true),
		METHOD_RESP(ALLOC_MW, alloc_mw),
		METHOD(DEALLOC_MW, dealloc_mw, .destroys = true),
		{ 0 },
	};

	return methods;
}
