// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a peer may write in a ring, to QPs of each transport that have work posted, and to a listener.
 * The MR is a block of its own, so AddressSanitizer sees any access outside it.
 */
#include "base/scramble.h"
#include "core/cm/address.h"
#include "core/cm/message.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/rxe/abi.h"

enum { MR_SIZE = 100, QPS = 4, CM_MESSAGE_SIZE = sizeof(struct cm_message) };

static struct node *node;
static struct link *loopback;
static struct mr *mr;

/* Returns the first slot of the queue that the provider would map there, with one WQE posted in it. */
static void *post(struct mminfo mapping)
{
	const struct mapping *arena = list_first(&node->host.mappings, struct mapping, item);
	rxe_queue_buf *queue = (void *)((uint8_t *)arena->start + mapping.offset);

	queue->producer_index = 1;
	return queue->data;
}

static void set_sge(struct rxe_dma_info *dma)
{
	dma->length = MR_SIZE;
	dma->num_sge = 1;
	dma->sge[0] = (struct rxe_sge){ 0, MR_SIZE, mr->key };
}

static void make_qp(struct object *pd, struct cq *cq, enum ib_qp_type type, uint32_t opcode)
{
	struct qp_init_attr init = { type, false, cq, cq, .cap = { 2, 2, 1, 1, 0 } };
	struct rxe_create_qp_resp queues;
	struct rxe_send_wqe *wqe;
	struct qp *qp;

	CHECK(!qp_create(pd, &init,
			 &(struct udata){ .out = (void *)&queues, .out_size = sizeof(queues) },
			 &qp));
	qp->attr = (struct qp_attr){ .qp_state = IB_QPS_RTS,
				     .qp_access_flags = IB_ACCESS_REMOTE,
				     .dest_qp_num = qp->qpn,
				     .path_mtu = IB_MTU_256,
				     .max_dest_rd_atomic = 1 };
	qp->flow = flow_get(&qp->engine->endpoint, loopback, 0);
	set_sge(&((struct rxe_recv_wqe *)post(queues.rq_mi))->dma);

	/* A request that has gone out, and awaits its response. */
	wqe = post(queues.sq_mi);
	wqe->wr.opcode = opcode;
	set_sge(&wqe->dma);
	qp->requester.next = qp->requester.unstarted = 1;
	if (!qp->recovery)
		return;
	qp->requester.attempt = ATTEMPT_RECOVERS;
	qp->requester.psn = 1;
	qp->attr.retry_cnt = 1;
}

static void set_up(struct uapi *uapi, uint8_t *memory)
{
	struct context *context;
	struct object *pd;
	struct cm_id *id;
	struct cq *cq;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	context = file_at(uapi, fd)->context;
	CHECK(!file_open_queue(uapi, FILE_ASYNC_EVENTS, 0, &fd));
	context->async = event_queue_hold(file_at(uapi, fd)->events);
	pd = object_create(OBJECT_PD, sizeof(*pd), context, NULL);
	CHECK(pd && !cq_create(context, 4, NULL, &(struct udata){ 0 }, &cq));
	CHECK(mr = mr_create(pd, MR_TYPE_MR));
	mr->key = mr->object.handle << 8;
	lone_mr_cover(mr, memory, MR_SIZE);
	make_qp(pd, cq, IB_QPT_RC, IB_WR_RDMA_READ);
	make_qp(pd, cq, IB_QPT_RC, IB_WR_ATOMIC_FETCH_AND_ADD);
	make_qp(pd, cq, IB_QPT_UC, IB_WR_SEND);
	make_qp(pd, cq, IB_QPT_UD, IB_WR_SEND);

	CHECK(!file_open_queue(uapi, FILE_CM_CHANNEL, 0, &fd));
	CHECK(!cm_create_id(&file_at(uapi, fd)->channel, CM_PS_TCP, false, &id));
	CHECK(!cm_bind(id, &(struct cm_addr){ loopback_of_device(0), 7, CM_IPV4, 0 }));
	CHECK(!cm_listen(id, 2));
}

/* The fuzzer would seldom guess a whole packet, so each one's first bytes choose the likely parts. */
static void steer(struct packet *packet)
{
	uint8_t choices = packet->flags;

	if (choices & 1) {
		packet->dest = packet->source = qpn_of(loopback->peer, 0, packet->dest % QPS);
		packet->psn = packet->dest_address = packet->source_address = 0;
		packet->attempt = node->impairment.is_on ? ATTEMPT_RECOVERS : 0;
		packet->kind = (uint8_t)(PACKET_RC + packet->kind % (PACKET_CM - PACKET_RC + 1));
		packet->opcode %= WR_OPCODES;
	}
	if (choices & 2) {
		packet->length %= 2 * MR_SIZE;
		packet->offset = 0;
		packet->size = packet->kind == PACKET_CM ? CM_MESSAGE_SIZE : packet->length;
	}
	if (choices & 4) {
		packet->rkey = mr->key;
		packet->va %= MR_SIZE;
		packet->syndrome %= 2;
	}
	if (choices & 8)
		packet->psn = (packet->imm % 4 - 2) & IB_PSN_MASK;
}

static void write_rings(const char *data, size_t size)
{
	while (size >= sizeof(struct packet)) {
		struct packet packet;
		struct flow *flow;
		uint32_t to, claimed;
		uint8_t *payload;

		memcpy(&packet, data, sizeof(packet));
		steer(&packet);
		to = (packet.kind == PACKET_CM) != !!(packet.flags & 128) ? CM_ENDPOINT : 0;
		flow = flow_get(&node->engines[to].endpoint, loopback, to);
		claimed = min(packet.size, (uint32_t)MAX_PAYLOAD - !!to);
		payload = flow ? flow_reserve(flow, claimed, FULL_WAIT) : NULL;
		if (!payload)
			break;
		data += sizeof(packet);
		size -= sizeof(packet);
		memcpy(payload, data, min(size, claimed));
		flow_commit(flow, &packet);
		data += min(size, claimed);
		size -= min(size, claimed);
	}
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ 0 });
	uint8_t *memory = calloc(1, MR_SIZE);

	node = &uapi->node;
	loopback = node->fabric.link_to[node->fabric.claims.node];
	if (size / LINK_TYPES % 2)
		node->impairment =
			(struct impairment){ .is_on = true,
					     .ppm = { [RESPONSE_IS_LOST] = PPM_CERTAIN / 4 } };
	set_up(uapi, memory);
	node->fabric.description.link = size % LINK_TYPES;
	write_rings(data, size);
	node_lock(node);
	node_progress_and_unlock(node);
	lone_node_stop(uapi);
	free(memory);
	return 0;
}
