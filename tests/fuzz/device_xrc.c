// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What another process may send to an XRC target, and write in the target's slot of the shared table, while
 * the target and its SRQs come and go.
 */
#include <fcntl.h>

#include "core/progress.h"
#include "core/xrc/srq.h"
#include "core/xrc/target.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/mlx5/queues.h"

#include <rdma/mlx5-abi.h>

enum { MR_SIZE = 100, SRQS = 2, WQES = 4, CQES = 16 };

/* Any other action is a request. */
enum action { NOTICE = 1, SPOIL, STOP, TOGGLE_SRQ, RENEW_TARGET, ACTIONS = 12 };
enum { RECOVERS = 1, IS_DUPLICATE = 2, BREAKS_OFF = 4, LACKS_CONNECT = 8, KEEPS_STOPPED = 16 };

/* The fuzzer would seldom guess a whole packet, so a step has only what may vary in a likely one. */
struct step {
	uint8_t action, choices, opcode, value, length, offset;
};

struct srq_wqe {
	struct mlx5_srq_next_seg link;
	struct mlx5_data_seg data;
};

#define UDATA(command) (&(struct udata){ .in = (void *)&(command), .in_size = sizeof(command) })

static _Alignas(MLX5_WQEBB) struct srq_wqe wqes[WQES];
static _Alignas(MLX5_WQEBB) struct mlx5_cqe64 cqes[CQES];
static __be32 srq_record[2], cq_record[2];
static struct node *node;
static struct link *loopback;
static struct cq *cq;
static struct mr *mr;
static struct xrcd *xrcd;
static struct srq *srqs[SRQS];
static struct xrc_handle *target;

static uint32_t initiator(void)
{
	return qpn_of(loopback->peer, 0, SRQS);
}

/* The second SRQ has a PD of its own, which goes with it. */
static void toggle_srq(size_t index)
{
	struct mlx5_ib_create_srq command = { .buf_addr = (uintptr_t)wqes,
					      .db_addr = (uintptr_t)srq_record };
	struct object *pd = srqs[index] ? srqs[index]->object.pd : mr->object.pd;

	if (srqs[index]) {
		xrc_srq_detach(srqs[index]);
		srq_destroy(srqs[index]);
		srqs[index] = NULL;
		if (index)
			object_destroy(pd);
		return;
	}
	CHECK(!index || (pd = object_create(OBJECT_PD, sizeof(*pd), pd->context, NULL)));
	CHECK(!xrc_srq_create(pd, WQES - 1, 1, xrcd, cq, UDATA(command), &srqs[index]));
}

static void new_target(void)
{
	struct qp_attr attr = { .qp_state = IB_QPS_INIT,
				.qp_access_flags = IB_ACCESS_REMOTE,
				.port_num = PORT_NUM,
				.path_mtu = IB_MTU_256,
				.dest_qp_num = initiator(),
				.max_dest_rd_atomic = 1,
				.ah_attr = { .dgid = gid_of_ipv4((const uint8_t[]){ 127, 0, 0, 1 }),
					     .is_global = true,
					     .port_num = PORT_NUM } };

	CHECK(!xrc_target_create(xrcd, &target));
	CHECK(!xrc_target_modify(target, &attr,
				 IB_QP_STATE | IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_ACCESS_FLAGS));
	attr.qp_state = IB_QPS_RTR;
	CHECK(!xrc_target_modify(target, &attr,
				 IB_QP_STATE | IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN |
					 IB_QP_RQ_PSN | IB_QP_MAX_DEST_RD_ATOMIC |
					 IB_QP_MIN_RNR_TIMER));
}

static void renew_target(void)
{
	xrc_target_close(target);
	new_target();
}

static void set_up(struct uapi *uapi, uint8_t *memory)
{
	struct mlx5_ib_create_cq command = { .buf_addr = (uintptr_t)cqes,
					     .db_addr = (uintptr_t)cq_record,
					     .cqe_size = sizeof(*cqes) };
	struct context *context;
	struct object *pd;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	context = file_at(uapi, fd)->context;
	pd = object_create(OBJECT_PD, sizeof(*pd), context, NULL);
	CHECK(pd && !cq_create(context, CQES - 1, NULL, UDATA(command), &cq));
	CHECK((mr = mr_create(pd, MR_TYPE_MR)) && !xrcd_open(context, -1, O_CREAT, &xrcd));
	lone_mr_cover(mr, memory, MR_SIZE);
	for (size_t i = 0; i < WQES; i++)
		wqes[i] =
			(struct srq_wqe){ .link.next_wqe_index = htobe16((uint16_t)(i + 1) % WQES),
					  .data = { htobe32(MR_SIZE), htobe32(mr->key), 0 } };
	srq_record[MLX5_RCV_DBR] = htobe32(WQES - 1);
	for (size_t i = 0; i < SRQS; i++) {
		srqs[i] = NULL;
		toggle_srq(i);
	}
	new_target();
}

static void send_packet(struct packet packet, const struct step *step)
{
	static const uint8_t payload[UINT8_MAX];

	packet.kind = PACKET_RC;
	packet.dest = target->qpn;
	packet.attempt = step->choices & RECOVERS ? ATTEMPT_RECOVERS : 0;
	flow_send(flow_get(&node->engines[0].endpoint, loopback, 0), &packet, payload);
}

/* A malformed packet would end the link, so each is well formed. fuzz/device_packets has the others. */
static void send_request(const struct step *step)
{
	static const uint8_t opcodes[] = { IB_WR_SEND, IB_WR_RDMA_WRITE_WITH_IMM, IB_WR_RDMA_READ,
					   IB_WR_ATOMIC_FETCH_AND_ADD };
	const struct xrc_target *slot = xrc_target_of(node->xrc, target->qpn);
	const struct srq *srq = srqs[step->value % SRQS];
	struct packet request = {
		.opcode = opcodes[step->opcode % ARRAY_SIZE(opcodes)],
		.mtu = IB_MTU_256,
		.source = initiator(),
		.psn = (xrc_load(&slot->rq_psn) - !!(step->choices & IS_DUPLICATE)) & IB_PSN_MASK,
		.length = step->length % (MR_SIZE + 4),
		.rkey = mr->key,
		.dest_address = (uint8_t)xrc_load(&slot->av_source),
		.source_address = (uint8_t)xrc_load(&slot->av_dest),
	};

	if (wr_is_atomic(request.opcode)) {
		request.length = IB_ATOMIC_BYTES;
		request.size = 2 * IB_ATOMIC_BYTES;
	} else if (request.opcode != IB_WR_RDMA_READ) {
		bool breaks_off = step->choices & RECOVERS && step->choices & BREAKS_OFF;

		request.size = breaks_off ? (request.length + 1) / 2 : request.length;
	}
	if (!(step->choices & LACKS_CONNECT))
		send_packet((struct packet){ .opcode = OPCODE_CONNECT,
					     .source = initiator(),
					     .key = srq ? srq->number : step->value },
			    step);
	send_packet(request, step);
}

static void take_step(const struct step *step)
{
	uint8_t *slot = (uint8_t *)xrc_target_of(node->xrc, target->qpn);

	switch (step->action % ACTIONS) {
	case SPOIL:
		slot[step->offset % sizeof(struct xrc_target)] = step->value;
		xrc_target_query(target);
		break;
	case STOP:
		xrc_target_modify(target,
				  &(struct qp_attr){ .qp_state = step->value % 2 ? IB_QPS_ERR :
										   IB_QPS_RESET },
				  IB_QP_STATE);
		break;
	case TOGGLE_SRQ:
		toggle_srq(step->value % SRQS);
		break;
	case RENEW_TARGET:
		renew_target();
		break;
	case NOTICE:
		send_packet((struct packet){ .opcode = OPCODE_CONNECT,
					     .source = target->qpn,
					     .key = step->value },
			    step);
		break;
	default:
		if (!(step->choices & KEEPS_STOPPED) &&
		    xrc_target_query(target).qp_state != IB_QPS_RTR)
			renew_target();
		send_request(step);
	}
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ 0 });
	char directory[] = P_tmpdir "/verbshim-fuzz-XXXXXX";
	uint8_t *memory = calloc(1, MR_SIZE);
	struct fabric *fabric = &uapi->node.fabric;
	struct step step;

	node = &uapi->node;
	loopback = fabric->link_to[fabric->claims.node];
	node_set_nic(node, &vshim_mlx5_nic);

	/* The table needs a directory only until it is mapped. */
	fd_close(fabric->dir);
	CHECK(memory && mkdtemp(directory));
	CHECK(fabric->dir = fd_adopt(fabric->host, open(directory, O_DIRECTORY | O_CLOEXEC)));
	set_up(uapi, memory);
	CHECK(!unlinkat(fd_number(fabric->dir), XRC_FILE, 0) && !rmdir(directory));
	for (; size >= sizeof(step); data += sizeof(step), size -= sizeof(step)) {
		memcpy(&step, data, sizeof(step));
		node_lock(node);
		take_step(&step);
		node_progress_and_unlock(node);
	}
	lone_node_stop(uapi);
	CHECK(!node->xrc);
	free(memory);
	return 0;
}
