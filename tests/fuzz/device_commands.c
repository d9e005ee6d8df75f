// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write to the device's files. Chance would seldom make a command that is accepted, so
 * the input picks from a sound script, and changes its bytes. Each pointer is then aimed at a block of
 * just the size that the command claims, so AddressSanitizer sees any access outside it.
 */
#include <netinet/in.h>
#include <rdma/rdma_user_cm.h>
#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"
#include "lone_node.h"
#include "nic/rxe/abi.h"
#include "uapi/ucma.h"
#include "uapi/uverbs.h"

enum { LONGEST = 400, USUAL_ROOM = 512, REGION_SIZE = 8192, TCP = 0x106, UDP = 0x111 };
enum { NOWHERE = -1, DOORBELL_ROOM = 4 };

struct step {
	bool is_for_cm;
	uint32_t number;
	int response_at; /* in the body; an extended command has it in its header */
	size_t size;
	const void *body;
};

/* clang-format off */
#define BRACED(...) { __VA_ARGS__ }
/* clang-format on */
#define BODY(type, ...) sizeof(struct type), &(const struct type)BRACED(__VA_ARGS__)
#define VERB(number, at, name, ...) BRACED(false, number, at, BODY(ib_uverbs_##name, __VA_ARGS__))
#define TELL(NAME, name, ...) VERB(IB_USER_VERBS_CMD_##NAME, NOWHERE, name, __VA_ARGS__)
#define ASK(NAME, name, ...) VERB(IB_USER_VERBS_CMD_##NAME, 0, name, __VA_ARGS__)
#define EXTENDED(NAME) (IB_USER_VERBS_CMD_FLAG_EXTENDED | IB_USER_VERBS_CMD_##NAME)
#define ASK_EXTENDED(NAME, name, ...) VERB(EXTENDED(NAME), NOWHERE, ex_##name, __VA_ARGS__)
#define CM(NAME, at, name, ...)                                                                    \
	BRACED(true, RDMA_USER_CM_CMD_##NAME, at, BODY(rdma_ucm_##name, __VA_ARGS__))
#define TELL_CM(NAME, name, ...) CM(NAME, NOWHERE, name, __VA_ARGS__)
#define ASK_CM(NAME, name, ...)                                                                    \
	CM(NAME, offsetof(struct rdma_ucm_##name, response), name, __VA_ARGS__)

#define OWN_IP BRACED([15] = 1)
#define GROUP_IP BRACED(0xff, [15] = 1)
#define ENDPOINT(port, ...) BRACED(AF_INET6, port, .sin6_addr.s6_addr = __VA_ARGS__)
#define QUEUES .pd_handle = 1, .send_cq_handle = 1, .recv_cq_handle = 1, .max_send_wr = 2

/* In this order each succeeds, and the handles of each type count from 1, but a QP's from 0. */
static const struct step script[] = {
	ASK(GET_CONTEXT, get_context, 0),
	ASK(QUERY_DEVICE, query_device, 0),
	ASK_EXTENDED(QUERY_DEVICE, query_device, 0),
	ASK(QUERY_PORT, query_port, .port_num = 1),
	ASK(ALLOC_PD, alloc_pd, 0),
	ASK(REG_MR, reg_mr, .length = 100, .pd_handle = 1, .access_flags = IB_ACCESS_LOCAL_WRITE),
	ASK(ALLOC_MW, alloc_mw, .pd_handle = 1, .mw_type = 1),
	ASK(CREATE_COMP_CHANNEL, create_comp_channel, 0),
	ASK(CREATE_CQ, create_cq, .cqe = 4, .comp_channel = -1),
	ASK_EXTENDED(CREATE_CQ, create_cq, .cqe = 4),
	ASK(RESIZE_CQ, resize_cq, .cq_handle = 1, .cqe = 8),
	TELL(REQ_NOTIFY_CQ, req_notify_cq, .cq_handle = 2),
	ASK(CREATE_SRQ, create_srq, .pd_handle = 1, .max_wr = 2),
	ASK(CREATE_XSRQ, create_xsrq, .pd_handle = 1, .max_wr = 2),
	TELL(MODIFY_SRQ, modify_srq, .srq_handle = 1, .attr_mask = 3, .max_wr = 4, .srq_limit = 1),
	ASK(QUERY_SRQ, query_srq, .srq_handle = 1),
	ASK(CREATE_QP, create_qp, QUEUES, .qp_type = IB_QPT_RC),
	ASK_EXTENDED(CREATE_QP, create_qp, QUEUES, .qp_type = IB_QPT_UD, .is_srq = 1,
		     .srq_handle = 1),
	TELL(MODIFY_QP, modify_qp, .qp_handle = 0, .qp_state = IB_QPS_INIT, .port_num = 1,
	     .attr_mask = IB_QP_STATE | IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_ACCESS_FLAGS),
	TELL(MODIFY_QP, modify_qp, .qp_handle = 0, .qp_state = IB_QPS_RTR, .path_mtu = IB_MTU_256,
	     .dest = { .dgid = OWN_IP, .is_global = 1, .port_num = 1 },
	     .attr_mask = IB_QP_STATE | IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN | IB_QP_RQ_PSN |
			  IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER),
	TELL(MODIFY_QP, modify_qp, .qp_handle = 0, .qp_state = IB_QPS_RTS,
	     .attr_mask = IB_QP_STATE | IB_QP_SQ_PSN | IB_QP_TIMEOUT | IB_QP_RETRY_CNT |
			  IB_QP_RNR_RETRY | IB_QP_MAX_QP_RD_ATOMIC),
	ASK(POST_SEND, post_send, .qp_handle = 0),
	TELL(MODIFY_QP, modify_qp, .qp_handle = 0, .qp_state = IB_QPS_SQD,
	     .attr_mask = IB_QP_STATE),
	ASK(QUERY_QP, query_qp, .qp_handle = 0),
	ASK(CREATE_AH, create_ah, .pd_handle = 1,
	    .attr = { .grh.dgid = OWN_IP, .is_global = 1, .port_num = 1 }),
	TELL(ATTACH_MCAST, attach_mcast, .gid = GROUP_IP, .qp_handle = 1),

	ASK_CM(CREATE_ID, create_id, .uid = 1, .ps = TCP),
	TELL_CM(SET_OPTION, set_option, .id = 1, .optlen = 1),
	TELL_CM(BIND_IP, bind_ip, .id = 1, .addr = ENDPOINT(7, OWN_IP)),
	TELL_CM(LISTEN, listen, .id = 1),
	ASK_CM(CREATE_ID, create_id, .uid = 2, .ps = TCP),
	TELL_CM(RESOLVE_IP, resolve_ip, .id = 2, .dst_addr = ENDPOINT(7, OWN_IP)),
	ASK_CM(GET_EVENT, get_event, 0),
	TELL_CM(RESOLVE_ROUTE, resolve_route, .id = 2, .timeout_ms = 1),
	ASK_CM(GET_EVENT, get_event, 0),
	ASK_CM(QUERY_ROUTE, query, .id = 2),
	TELL_CM(CONNECT, connect, .id = 2, .conn_param.valid = 1),
	ASK_CM(GET_EVENT, get_event, 0),
	ASK_CM(INIT_QP_ATTR, init_qp_attr, .id = 3, .qp_state = IB_QPS_RTR),
	TELL_CM(ACCEPT, accept, .uid = 3, .id = 3, .conn_param.valid = 1),
	TELL_CM(NOTIFY, notify, .id = 3, .event = IB_EVENT_COMM_EST),
	TELL_CM(ACCEPT, accept, .id = 2),
	TELL_CM(DISCONNECT, disconnect, .id = 3),
	ASK_CM(CREATE_ID, create_id, .uid = 4, .ps = UDP),
	TELL_CM(BIND_IP, bind_ip, .id = 4, .addr = ENDPOINT(0, OWN_IP)),
	ASK_CM(JOIN_IP_MCAST, join_ip_mcast, .uid = 5, .id = 4, .addr = ENDPOINT(0, GROUP_IP)),
	ASK_CM(CREATE_ID, create_id, .uid = 6, .ps = TCP),
	TELL_CM(RESOLVE_IP, resolve_ip, .id = 5, .dst_addr = ENDPOINT(7, OWN_IP)),
	TELL_CM(RESOLVE_ROUTE, resolve_route, .id = 5, .timeout_ms = 1),
	TELL_CM(CONNECT, connect, .id = 5, .conn_param.valid = 1),
	TELL_CM(REJECT, reject, .id = 5),
	ASK_CM(MIGRATE_ID, migrate_id, .id = 4),
	ASK_CM(LEAVE_MCAST, destroy_id, .id = 1),
	ASK_CM(DESTROY_ID, destroy_id, .id = 1),

	TELL(DETACH_MCAST, detach_mcast, .gid = GROUP_IP, .qp_handle = 1),
	TELL(DESTROY_AH, destroy_ah, .ah_handle = 1),
	ASK(DESTROY_QP, destroy_qp, .qp_handle = 0),
	ASK(DESTROY_SRQ, destroy_srq, .srq_handle = 2),
	ASK(DESTROY_CQ, destroy_cq, .cq_handle = 2),
	TELL(DEALLOC_MW, dealloc_mw, .mw_handle = 2),
	TELL(DEREG_MR, dereg_mr, .mr_handle = 1),
	ASK(ALLOC_PD, alloc_pd, 0),
	TELL(DEALLOC_PD, dealloc_pd, .pd_handle = 2),
};

union body {
	uint8_t bytes[LONGEST];
	uint64_t words[LONGEST / sizeof(uint64_t)];
	struct ib_uverbs_reg_mr reg_mr;
	struct ib_uverbs_modify_qp modify_qp;
	struct ib_uverbs_ex_create_cq cq_ex;
	struct rdma_ucm_set_option option;
	struct rdma_ucm_migrate_id migrate;
};

struct order {
	const struct step *step;
	size_t size, room;
	bool is_on_other_channel, has_no_response;
	union body body;
};

static const uint8_t *input, *input_end;
static struct uapi *uapi;
static int context, channels[2], newest_channel;
static _Alignas(4096) uint8_t region[REGION_SIZE];

static uint8_t next_byte(void)
{
	return input < input_end ? *input++ : 0;
}

/* The one that the device gives out next. */
static int lowest_free_fd(void)
{
	int fd = dup(context);

	close(fd);
	return fd;
}

/* Returns a block that the command now points to, or NULL. A CQ's handle would be libibverbs's own. */
static void *aim_verb(union body *body, uint32_t number)
{
	void *block = NULL;

	if (number == IB_USER_VERBS_CMD_REG_MR) {
		body->reg_mr.start %= REGION_SIZE;
		if (body->reg_mr.length <= UINTPTR_MAX - (uintptr_t)(region + REGION_SIZE))
			body->reg_mr.length %= REGION_SIZE - body->reg_mr.start + 1;
		else
			body->reg_mr.length = UINT64_MAX;
		body->reg_mr.start += (uintptr_t)region;
	} else if (number == IB_USER_VERBS_CMD_MODIFY_QP) {
		body->modify_qp.dest_qp_num ^= uapi->node.fabric.claims.node << QPN_NODE_SHIFT;
	} else if (number == IB_USER_VERBS_CMD_CREATE_COMP_CHANNEL) {
		newest_channel = lowest_free_fd();
	} else if (number == EXTENDED(CREATE_CQ)) {
		body->cq_ex.comp_channel ^= newest_channel;
	} else if (number == IB_USER_VERBS_CMD_MODIFY_SRQ) {
		block = malloc(sizeof(struct mminfo));
		body->words[sizeof(struct ib_uverbs_modify_srq) / sizeof(uint64_t)] =
			(uintptr_t)block;
	}
	return block;
}

static void *aim_cm(union body *body, uint32_t number)
{
	void *block = NULL;

	if (number == RDMA_USER_CM_CMD_SET_OPTION) {
		block = calloc(1, min(body->option.optlen, LONGEST));
		body->option.optval = (uintptr_t)block;
	} else if (number == RDMA_USER_CM_CMD_MIGRATE_ID) {
		body->migrate.fd ^= (uint32_t)channels[0];
	}
	return block;
}

static size_t write_header(uint8_t *to, const struct order *order, const void *response)
{
	const struct step *step = order->step;
	struct {
		struct ib_uverbs_cmd_hdr usual;
		struct ib_uverbs_ex_cmd_hdr extension;
	} header = { { step->number, (uint16_t)((sizeof(header.usual) + order->size) / 4),
		       (uint16_t)(order->room / 4) },
		     { .response = (uintptr_t)response } };
	struct rdma_ucm_cmd_hdr for_cm = { step->number, (uint16_t)order->size,
					   (uint16_t)order->room };
	size_t size = sizeof(header.usual);

	if (step->is_for_cm) {
		memcpy(to, &for_cm, sizeof(for_cm));
		return sizeof(for_cm);
	}
	if (step->number & IB_USER_VERBS_CMD_FLAG_EXTENDED) {
		header.usual.in_words = (uint16_t)(order->size / 8);
		header.usual.out_words = (uint16_t)(order->room / 16);
		header.extension.provider_out_words =
			(uint16_t)(order->room / 8 - header.usual.out_words);
		size = sizeof(header);
	}
	memcpy(to, &header, size);
	return size;
}

static int issue(struct order *order, size_t header_cut)
{
	const struct step *step = order->step;
	void *block = (step->is_for_cm ? aim_cm : aim_verb)(&order->body, step->number);
	void *response = order->has_no_response ? NULL : malloc(order->room);
	uint8_t whole[2 * LONGEST], *exact;
	size_t size = write_header(whole, order, response);
	int channel = channels[order->is_on_other_channel], error;
	uint32_t qp_handle;

	if (step->response_at != NOWHERE)
		order->body.words[step->response_at / 8] = (uintptr_t)response;
	memcpy(whole + size, &order->body, order->size);
	size = order->size ? size + order->size : size - header_cut % size;
	exact = memcpy(malloc(size), whole, size);
	if (step->is_for_cm)
		error = ucma_write(uapi, file_at(uapi, channel), channel, exact, size, false);
	else if (uverbs_is_doorbell(exact, size, &qp_handle))
		error = uverbs_ring_doorbell(&uapi->node, file_at(uapi, context), qp_handle);
	else
		error = uverbs_write(uapi, file_at(uapi, context), exact, size,
				     uverbs_check_pages(&uapi->node, exact, size));
	free(exact);
	free(response);
	free(block);
	return error;
}

static struct order order_for(const struct step *step)
{
	struct order order = { .step = step, .size = step->size, .room = USUAL_ROOM };

	memcpy(&order.body, step->body, step->size);
	if (!step->is_for_cm && step->number == IB_USER_VERBS_CMD_MODIFY_SRQ)
		order.size += sizeof(uint64_t);
	if (!step->is_for_cm && step->number == IB_USER_VERBS_CMD_POST_SEND)
		order.room = DOORBELL_ROOM;
	return order;
}

static void issue_changed(void)
{
	struct order order = order_for(&script[next_byte() % ARRAY_SIZE(script)]);
	uint8_t choices = next_byte();
	struct timer *timer = uapi->node.engines[choices & 128 ? CM_ENDPOINT : 0].timers.soonest;

	/* An offset counts from either end, as the CM's identifiers follow its long private data. */
	for (int changes = choices % 4; changes--;) {
		size_t at = next_byte();

		at = at % 2 ? at / 2 % order.size : order.size - 1 - at / 2 % order.size;
		order.body.bytes[at] = next_byte();
	}
	if (choices & 4)
		order.room = next_byte();

	/* Half of a pointer would be no pointer of ours. */
	if ((choices & 24) == 24)
		order.size = next_byte() % (LONGEST / 8) * 8;
	order.is_on_other_channel = choices & 32;
	order.has_no_response = choices >> 3 == 31;
	if (choices & 64 && timer) {
		timer_stop(timer);
		timer->fire(timer);
	}
	issue(&order, choices);
}

static void set_up(void)
{
	uapi = lone_node_start((struct description){ 0 });
	lone_node_set_address(&uapi->node.fabric, &(struct gid){ OWN_IP });
	newest_channel = 0;
	CHECK(!file_open_context(uapi, 0, &context) &&
	      !file_open_queue(uapi, FILE_CM_CHANNEL, 0, &channels[0]) &&
	      !file_open_queue(uapi, FILE_CM_CHANNEL, 0, &channels[1]));
}

static bool has_connection(void)
{
	table_for_each(struct cm_id, id, &uapi->node.cm->ids)
		if (id->state >= CM_REQ_SENT)
			return true;
	return false;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	size_t unchanged;
	uint8_t link;

	input = (const uint8_t *)data;
	input_end = input + size;
	set_up();
	unchanged = next_byte() % (ARRAY_SIZE(script) + 1);
	for (size_t i = 0; i < unchanged; i++) {
		struct order order = order_for(&script[i]);

		if (issue(&order, 0))
			abort();
	}

	/* The script is for RoCE. The changed commands may meet any link that its cm_ids could be on. */
	link = next_byte() % LINK_TYPES;
	if (link != LINK_IWARP || !has_connection())
		uapi->node.fabric.description.link = link;
	while (input < input_end)
		issue_changed();
	lone_node_stop(uapi);
	return 0;
}
