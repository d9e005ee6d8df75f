// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/cm/id.h"

enum { CM_HOP_LIMIT = 64, IPOIB_QKEY = 0xb1b };
enum { CM_INIT_MASK = IB_QP_STATE | IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_ACCESS_FLAGS };

struct cm_id *cm_id_new(struct cm *cm, enum cm_port_space port_space, bool is_ud)
{
	bool is_ipoib = port_space == CM_PS_IPOIB && node_link(cm->node) == LINK_INFINIBAND;
	struct cm_id *id = malloc(sizeof(*id));
	uint32_t handle = id ? table_add(&cm->ids, id, MAX_CM_IDS) : 0;

	if (!handle) {
		free(id);
		return NULL;
	}
	*id = (struct cm_id){ .cm = cm,
			      .handle = handle,
			      .port_space = port_space,
			      .is_ud = is_ud,
			      .address = NO_ADDRESS,
			      .ack_timeout = CM_PACKET_LIFE_TIME + 1,
			      .qkey = is_ipoib ? IPOIB_QKEY : CM_DEFAULT_QKEY };
	return id;
}

int cm_set_option(struct cm_id *id, enum cm_option option, uint8_t value)
{
	if (option == CM_OPTION_TOS)
		id->tos = value;
	else if (option == CM_OPTION_ACK_TIMEOUT && !id->is_ud && !id->is_uc)
		id->ack_timeout = value;
	else if (option == CM_OPTION_REUSEADDR &&
		 (id->state == CM_IDLE || (value && id->state != CM_LISTEN)))
		id->reuseaddr = value;
	else if (option == CM_OPTION_AFONLY && id->state <= CM_ADDR_BOUND)
		id->afonly = value;
	else
		return EINVAL;
	return 0;
}

/* Linux's enum rdma_cm_state, which has one state for all of a connection's life. */
static uint8_t cm_linux_state(const struct cm_id *id)
{
	static const uint8_t states[] = {
		[CM_ADDR_QUERY] = 1,	 [CM_ADDR_RESOLVED] = 2, [CM_ROUTE_QUERY] = 3,
		[CM_ROUTE_RESOLVED] = 4, [CM_REQ_SENT] = 5,	 [CM_ADDR_BOUND] = 7,
		[CM_LISTEN] = 8
	};
	enum { LINUX_CM_DISCONNECT = 6 };

	if (id->state == CM_TIMEWAIT && node_link(id->cm->node) != LINK_IWARP)
		return LINUX_CM_DISCONNECT;
	return states[min(id->state, CM_REQ_SENT)];
}

static struct resource_address cm_shown_address(const struct cm_addr *addr)
{
	static const uint8_t versions[] = { [CM_IPV4] = 4, [CM_IPV6] = 6 };

	return (struct resource_address){ addr->ip, htole16(addr->port),
					  versions[addr->family % ARRAY_SIZE(versions)], 0 };
}

/* As in Linux, a cm_id is shown once it has a device, and one that listens at every address on each. */
void cm_show(struct cm_id *id)
{
	bool has_device = id->address != NO_ADDRESS;
	struct resource resource = {
		.type = RESOURCE_CM_ID,
		.device =
			has_device ? address_device(cm_fabric(id->cm), id->address) : EVERY_DEVICE,
		.qp_type = id->is_ud ? IB_QPT_UD :
			   id->is_uc ? IB_QPT_UC :
				       IB_QPT_RC,
		.state = cm_linux_state(id),
		.cm_id = { cm_shown_address(&id->src), cm_shown_address(&id->dst),
			   htole32(id->qp_num), htole32(id->port_space) },
	};

	if (!id->entry.record && (has_device || id->state == CM_LISTEN))
		ledger_add(&id->cm->node->ledger, &id->entry, false);
	if (id->entry.record)
		ledger_write(&id->entry, resource);
}

void cm_raise(struct cm_id *id, struct cm_event *event)
{
	cm_show(id);
	event->user_handle = id->user_handle;
	event->handle = event->handle ? event->handle : id->handle;
	event->is_ud = id->is_ud;
	if (id->user_handle && id->channel)
		event_queue_post(id->channel->events, &id->events, event);
}

struct gid cm_gid_of(const struct cm *cm, const struct gid *ip)
{
	struct fabric *fabric = cm_fabric(cm);
	uint16_t address = address_find(fabric, ip);

	if (address != NO_ADDRESS)
		return address_gid(fabric, address);
	return node_link(cm->node) == LINK_ROCE ? *ip : (struct gid){ 0 };
}

/* A path within one InfiniBand subnet has no GRH. */
struct ah_attr cm_ah_attr(const struct cm_id *id, const struct gid *to)
{
	struct fabric *fabric = cm_fabric(id->cm);
	uint16_t address = address_find(fabric, to);

	if (node_link(id->cm->node) == LINK_INFINIBAND)
		return (struct ah_attr){
			.dlid = address == NO_ADDRESS ? 0 : address_lid(fabric, address),
			.static_rate = IB_RATE_100_GBPS,
			.port_num = PORT_NUM,
		};
	return (struct ah_attr){
		.dgid = cm_gid_of(id->cm, to),
		.sgid_index = address_gid_index(fabric, id->address),
		.hop_limit = CM_HOP_LIMIT,
		.traffic_class = id->tos,
		.port_num = PORT_NUM,
		.is_global = true,
	};
}

/* The CM itself moves an iWARP QP to RTS, so there the mask has no state. */
static uint32_t cm_init_iwarp_qp_attr(const struct cm_id *id, uint32_t state, struct qp_attr *attr)
{
	if (id->state <= CM_ROUTE_RESOLVED)
		return IB_QP_STATE | IB_QP_ACCESS_FLAGS | IB_QP_PORT;
	if (state != IB_QPS_INIT && state != IB_QPS_RTR)
		return state == IB_QPS_RTS ? IB_QP_PORT : 0;
	attr->qp_access_flags = IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_READ;
	return IB_QP_STATE | IB_QP_ACCESS_FLAGS | IB_QP_PORT;
}

uint32_t cm_init_qp_attr(const struct cm_id *id, uint32_t state, struct qp_attr *attr)
{
	const struct conn_param *agreed = &id->agreed;
	bool knows_peer = id->state > CM_REQ_SENT && id->state < CM_DREQ_SENT;

	*attr = (struct qp_attr){ .qp_state = (uint8_t)state, .port_num = PORT_NUM };
	if (id->address == NO_ADDRESS)
		return 0;
	if (node_link(id->cm->node) == LINK_IWARP)
		return cm_init_iwarp_qp_attr(id, state, attr);
	if (id->is_ud) {
		attr->qkey = id->qkey;
		return IB_QP_STATE | IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_QKEY;
	}
	if (id->state <= CM_ROUTE_RESOLVED)
		return CM_INIT_MASK;
	if (state == IB_QPS_INIT && (knows_peer || id->state == CM_REQ_SENT)) {
		attr->qp_access_flags =
			agreed->responder_resources ? IB_ACCESS_REMOTE : IB_ACCESS_REMOTE_WRITE;
		return CM_INIT_MASK;
	}
	if (state == IB_QPS_RTR && knows_peer) {
		attr->ah_attr = cm_ah_attr(id, &id->dst.ip);
		attr->path_mtu = cm_path_mtu(id);
		attr->dest_qp_num = agreed->qp_num;
		attr->rq_psn = id->rq_psn;
		attr->max_dest_rd_atomic = agreed->responder_resources;
		return IB_QP_STATE | IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN | IB_QP_RQ_PSN |
		       (id->is_uc ? 0 : IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER);
	}
	if (state != IB_QPS_RTS || !knows_peer)
		return 0;
	attr->sq_psn = id->sq_psn;
	if (id->is_uc)
		return IB_QP_STATE | IB_QP_SQ_PSN;
	attr->timeout = id->ack_timeout;
	attr->retry_cnt = agreed->retry_count;
	attr->rnr_retry = agreed->rnr_retry_count;
	attr->max_rd_atomic = agreed->initiator_depth;
	return IB_QP_STATE | IB_QP_SQ_PSN | IB_QP_TIMEOUT | IB_QP_RETRY_CNT | IB_QP_RNR_RETRY |
	       IB_QP_MAX_QP_RD_ATOMIC;
}
