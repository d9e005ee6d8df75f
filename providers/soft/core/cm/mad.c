// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The offsets are those of the InfiniBand specification's chapter 12, and of its annex A11 for the IP CM header. */
#include "core/cm/mad.h"

#include "base/wire.h"
#include "core/capture.h"
#include "fabric/port.h"

#define GSI_QKEY 0x80010000U

/* Base version 1, the CM's class, its version 2, and the method Send. */
enum { MAD_CM_SEND = 0x01070203, MAD_SIZE = 256, MAD_HEADER_SIZE = 24 };

/* What Linux's CM puts in every REQ and REP. */
enum {
	MAD_RESPONSE_TIMEOUT = 20,
	MAD_CM_RETRIES = 15,
	MAD_TARGET_ACK_DELAY = 15,
	MAD_HOP_LIMIT = 64
};

enum { REJECTS_REQ, REJECTS_REP, REJECTS_OTHER };
enum { REASON_TIMEOUT = 4, REASON_INVALID_SERVICE_ID = 8 };
enum { SIDR_STATUS_VALID, SIDR_STATUS_UNSUPPORTED, SIDR_STATUS_REJECT };
enum { IP_CM_HEADER_SIZE = 36 };

struct mad {
	const struct mad_message *message;
	const struct cm_id *id;
	const struct conn_param *param;
	struct tap_record record;
	uint32_t local_id, remote_id;
	uint8_t *data; /* after the header */
};

/* Both ends derive the same communication ID. */
static uint32_t mad_comm_id(const struct cm_id *id, uint32_t node, uint32_t handle)
{
	return handle ? (uint32_t)id->comm_id << 25 | node << 16 | handle : 0;
}

static bool mad_is_from_passive(const struct mad *mad)
{
	return mad->id->path_mtu;
}

static uint64_t mad_service_id(const struct mad *mad)
{
	static const uint16_t port_spaces[CM_PORT_SPACES] = {
		[CM_PS_TCP] = 0x106, [CM_PS_UDP] = 0x111, [CM_PS_IB] = 0x13f, [CM_PS_IPOIB] = 0x002
	};
	const struct cm_id *id = mad->id;

	return (uint64_t)port_spaces[id->port_space % CM_PORT_SPACES] << 16 |
	       (mad_is_from_passive(mad) ? id->src.port : id->dst.port);
}

static uint64_t mad_guid(const struct mad *mad)
{
	uint16_t address = mad->id->address;

	return device_guid(address_machine(address),
			   address_device(cm_fabric(mad->id->cm), address));
}

static void mad_put_private_data(const struct mad *mad, size_t offset)
{
	size_t room = MAD_SIZE - MAD_HEADER_SIZE - offset;

	put_copy(mad->data + offset, mad->param->private_data,
		 min(mad->param->private_data_len, room));
}

/* Here an IPv4 address has only zeros before it. */
static uint8_t *mad_put_ip(uint8_t *at, const struct gid *ip)
{
	size_t skipped = gid_is_ipv4(ip) ? 12 : 0;

	return put_copy(at + skipped, ip->bytes + skipped, sizeof(*ip) - skipped);
}

static void mad_put_ip_cm_header(const struct mad *mad, size_t offset)
{
	const struct cm_id *id = mad->id;
	uint8_t *at = put_be(mad->data + offset, 2, gid_is_ipv4(&id->dst.ip) ? 0x40 : 0x60);

	mad_put_ip(mad_put_ip(put_be(at, 2, id->src.port), &id->src.ip), &id->dst.ip);
	mad_put_private_data(mad, offset + IP_CM_HEADER_SIZE);
}

static void mad_put_primary_path(const struct mad *mad)
{
	const struct tap_record *route = &mad->record;
	uint8_t *at = put_be(mad->data + 52, 2, route->has_grh ? PERMISSIVE_LID : route->from.lid);

	at = put_be(at, 2, route->has_grh ? PERMISSIVE_LID : route->to.lid);
	at = put_copy(at, &route->from.gid, sizeof(struct gid));
	at = put_copy(at, &route->to.gid, sizeof(struct gid));
	at = put_be(at, 4, IB_RATE_100_GBPS);
	at = put_be(put_be(at, 1, route->traffic_class), 1, route->hop_limit);
	at = put_be(at, 1, route->has_grh ? 0 : 1 << 3);
	put_be(at, 1, (uint32_t)mad->id->ack_timeout << 3);
}

static void mad_put_req(const struct mad *mad)
{
	const struct conn_param *param = mad->param;
	const struct cm_id *id = mad->id;
	uint32_t rc = id->is_uc ? 0 : UINT8_MAX; /* masks what only RC has */
	uint8_t *data = mad->data;

	put_be(data + 8, 8, mad_service_id(mad));
	put_be(data + 16, 8, mad_guid(mad));
	put_be(data + 32, 4, param->qp_num << 8 | (param->responder_resources & rc));
	data[39] = param->initiator_depth;
	put_be(data + 43, 1,
	       MAD_RESPONSE_TIMEOUT << 3 | (id->is_uc ? 2U : 0) | !!param->flow_control);
	put_be(data + 44, 3, id->rq_psn);
	put_be(data + 47, 1, MAD_RESPONSE_TIMEOUT << 3 | (param->retry_count & rc));
	put_be(data + 48, 2, IB_DEFAULT_PKEY);
	put_be(data + 50, 1,
	       (uint32_t)cm_path_mtu(id) << 4 | (min(param->rnr_retry_count, 7U) & rc));
	put_be(data + 51, 1, MAD_CM_RETRIES << 4 | (param->srq && rc ? 1U << 3 : 0));
	mad_put_primary_path(mad);
	mad_put_ip_cm_header(mad, 140);
}

static void mad_put_rep(const struct mad *mad)
{
	const struct conn_param *param = mad->param;
	uint8_t *data = mad->data;

	put_be(data + 12, 3, param->qp_num);
	put_be(data + 20, 3, mad->id->rq_psn);
	data[24] = param->responder_resources;
	data[25] = param->initiator_depth;
	put_be(data + 26, 1, MAD_TARGET_ACK_DELAY << 3 | !!param->flow_control);
	put_be(data + 27, 1, min(param->rnr_retry_count, 7U) << 5 | (param->srq ? 1U << 4 : 0));
	put_be(data + 28, 8, mad_guid(mad));
	mad_put_private_data(mad, 36);
}

/* A sender that has timed out knows no remote ID, and gives its GUID by which to find the connection. */
static void mad_put_rej(const struct mad *mad)
{
	uint8_t reason = mad->message->reject_reason;

	mad->data[8] = (uint8_t)((mad_is_from_passive(mad) ? REJECTS_REQ :
				  mad->remote_id	   ? REJECTS_REP :
							     REJECTS_OTHER)
				 << 6);
	put_be(mad->data + 10, 2, reason);
	if (reason == REASON_TIMEOUT) {
		mad->data[9] = sizeof(uint64_t) << 1;
		put_be(mad->data + 12, 8, mad_guid(mad));
	}
	mad_put_private_data(mad, 84);
}

static void mad_put_sidr_req(const struct mad *mad)
{
	put_be(mad->data + 4, 2, IB_DEFAULT_PKEY);
	put_be(mad->data + 8, 8, mad_service_id(mad));
	mad_put_ip_cm_header(mad, 16);
}

static void mad_put_sidr_rep(const struct mad *mad)
{
	uint8_t reason = mad->message->reject_reason;

	put_be(mad->data, 8, (uint64_t)mad->remote_id << 32);
	mad->data[4] = !reason				   ? SIDR_STATUS_VALID :
		       reason == REASON_INVALID_SERVICE_ID ? SIDR_STATUS_UNSUPPORTED :
							     SIDR_STATUS_REJECT;
	put_be(mad->data + 8, 3, mad->param->qp_num);
	put_be(mad->data + 12, 8, mad_service_id(mad));
	put_be(mad->data + 20, 4, mad->param->qkey);
	mad_put_private_data(mad, 96);
}

/* Returns false for a message that SIDR lacks. */
static bool mad_put_data(const struct mad *mad, enum mad_attribute *attribute)
{
	if (mad->id->is_ud && *attribute != MAD_REQ && !mad_is_from_passive(mad))
		return false;
	if (mad->id->is_ud)
		*attribute = *attribute == MAD_REQ ? MAD_SIDR_REQ : MAD_SIDR_REP;
	put_be(put_be(mad->data, 4, mad->local_id), 4, mad->remote_id);
	if (*attribute == MAD_REQ)
		mad_put_req(mad);
	else if (*attribute == MAD_REP)
		mad_put_rep(mad);
	else if (*attribute == MAD_REJ)
		mad_put_rej(mad);
	else if (*attribute == MAD_DREQ)
		put_be(mad->data + 8, 3, mad->id->agreed.qp_num);
	else if (*attribute == MAD_SIDR_REQ)
		mad_put_sidr_req(mad);
	else if (*attribute == MAD_SIDR_REP)
		mad_put_sidr_rep(mad);
	return true;
}

/* A transaction is named for the cm_id that began it, with a REQ or a DREQ. */
static uint64_t mad_transaction(const struct mad *mad, enum mad_attribute attribute)
{
	bool is_ours =
		attribute == MAD_DREQ || (attribute != MAD_DREP && !mad_is_from_passive(mad));

	return UINT64_C(1) << 32 | (is_ours ? mad->local_id : mad->remote_id);
}

/* A path within one InfiniBand subnet has no GRH. */
SLOW_PATH void mad_capture(const struct mad_message *message)
{
	const struct cm_id *id = message->id;
	struct node *node = id->cm->node;
	uint8_t bytes[MAD_SIZE] = { 0 };
	uint16_t dest = address_find(cm_fabric(id->cm), &id->dst.ip);
	enum mad_attribute attribute = message->attribute;
	bool is_routed = node_link(node) == LINK_ROCE;
	struct mad mad = {
		.message = message,
		.id = id,
		.param = message->param,
		.record = { .opcode = BTH_UD | BTH_SEND_ONLY,
			    .source_qp = GSI_QPN,
			    .dest_qp = GSI_QPN,
			    .key = GSI_QKEY,
			    .length = MAD_SIZE,
			    .mtu = IB_MTU_256,
			    .has_grh = is_routed,
			    .hop_limit = is_routed ? MAD_HOP_LIMIT : 0,
			    .traffic_class = is_routed ? id->tos : 0 },
		.local_id = mad_comm_id(id, message->node, id->handle),
		.remote_id = attribute == MAD_REQ ?
				     0 :
				     mad_comm_id(id, message->peer, id->remote_handle),
		.data = bytes + MAD_HEADER_SIZE,
	};

	if (id->address == NO_ADDRESS || dest == NO_ADDRESS)
		return;
	mad.record.from = capture_port(node, id->address);
	mad.record.to = capture_port(node, dest);
	if (!mad_put_data(&mad, &attribute))
		return;
	put_be(bytes, 4, MAD_CM_SEND);
	put_be(put_be(bytes + 8, 8, mad_transaction(&mad, attribute)), 2, attribute);
	capture_send(node, id->link, NULL, mad.record, bytes, MAD_SIZE);
}
