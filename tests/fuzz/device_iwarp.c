// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Any order of calls on iWARP cm_ids and their QPs, with messages that a peer may forge. Either may end
 * the other, so AddressSanitizer sees any pointer that outlives its object.
 */
#include "core/cm/address.h"
#include "core/cm/connection.h"
#include "core/cm/message.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "core/requester.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/siw/queues.h"

enum { IDS = 6, QPS = 4, PORT = 7000 };

struct step {
	uint8_t action, id, qp, value;
};

static struct node *node;
static struct cm_channel *channel;
static struct object *pd;
static struct cq *cq;
static struct qp *qps[QPS];

static struct cm_addr loopback(uint16_t port)
{
	return (struct cm_addr){ gid_of_ipv4((const uint8_t[]){ 127, 0, 0, 1 }), port, CM_IPV4, 0 };
}

static void new_id(bool listens)
{
	struct cm_addr server = loopback(PORT);
	struct cm_id *id;

	CHECK(!cm_create_id(channel, CM_PS_TCP, false, &id));
	id->user_handle = 1;
	if (listens && !cm_bind(id, &server))
		CHECK(!cm_listen(id, 2));
	else if (!listens && !cm_resolve_addr(id, &(struct cm_addr){ 0 }, &server, 0))
		CHECK(!cm_resolve_route(id));
}

static void post_send(struct qp *qp, uint8_t opcode)
{
	struct siw_ring *sq = &to_siw(qp)->sq;

	if (sq->tail - sq->head < sq->count)
		*(struct siw_sqe *)siw_slot(sq, sq->tail) =
			(struct siw_sqe){ .flags = SIW_VALID, .opcode = opcode % 4 };
	requester_post(qp);
}

static void act_on_qp(const struct step *step, struct qp **qp)
{
	struct qp_init_attr init = { IB_QPT_RC, false, cq, cq, .cap = { 2, 2, 1, 1, 0 } };

	if (!*qp) {
		CHECK(!qp_create(pd, &init, &(struct udata){ 0 }, qp));
	} else if (step->id % 3 == 0) {
		qp_modify(*qp, &(struct qp_attr){ .qp_state = step->value % 8 }, IB_QP_STATE, NULL);
	} else if (step->id % 3 == 1) {
		post_send(*qp, step->value);
	} else {
		qp_destroy(*qp);
		*qp = NULL;
	}
}

static void act_on_id(const struct step *step, struct cm_id *id, const struct qp *qp)
{
	struct conn_param param = { .qp_num = qp ? qp->qpn : step->qp,
				    .responder_resources = step->value % 4,
				    .initiator_depth = step->value / 64,
				    .private_data_len = step->value };

	switch (step->action % 10) {
	case 0:
		cm_connect(id, &param);
		break;
	case 1:
		cm_accept(id, 1, &param);
		break;
	case 2:
		cm_reject(id, 0, &param);
		break;
	case 3:
		cm_disconnect(id);
		break;
	case 4:
		cm_destroy_id(id);
		break;
	default:
		cm_send(id, step->value % CM_MESSAGES, step->qp, &param);
	}
}

static void take_step(const struct step *step)
{
	struct cm_id *id = table_get(&node->cm->ids, 1U + step->id % IDS);
	struct cm_event event;

	node_lock(node);
	if (step->action % 10 == 9)
		new_id(step->value & 1);
	else if (step->action % 10 >= 6)
		act_on_qp(step, &qps[step->qp % QPS]);
	else if (id && id->channel)
		act_on_id(step, id, qps[step->qp % QPS]);

	/* Some messages stay on their way for the next step. */
	if (step->action & 0x80) {
		node_unlock(node);
		return;
	}
	node_progress_and_unlock(node);
	while (cm_take_event(channel, &event, false))
		;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ .link = LINK_IWARP });
	struct context *context;
	struct step step;
	int fd;

	node = &uapi->node;
	node_set_nic(node, &vshim_siw_nic);
	CHECK(!file_open_queue(uapi, FILE_CM_CHANNEL, 0, &fd));
	channel = &file_at(uapi, fd)->channel;
	CHECK(!file_open_context(uapi, 0, &fd));
	context = file_at(uapi, fd)->context;
	pd = object_create(OBJECT_PD, sizeof(*pd), context, NULL);
	CHECK(pd && !cq_create(context, 64, NULL, &(struct udata){ 0 }, &cq));
	for (size_t i = 0; i < QPS; i++) {
		qps[i] = NULL;
		act_on_qp(NULL, &qps[i]);
	}
	new_id(true);
	new_id(false);
	for (; size >= sizeof(step); data += sizeof(step), size -= sizeof(step))
		take_step(memcpy(&step, data, sizeof(step)));
	lone_node_stop(uapi);
	for (size_t i = 0; i < DATA_ENDPOINTS; i++)
		CHECK(!node->engines[i].broken_streams.first);
	return 0;
}
