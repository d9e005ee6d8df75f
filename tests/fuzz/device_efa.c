// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write in an EFA's commands, rings and doorbells. The rings are written twice, the second
 * time over WQEs that may be outstanding. The MR is a block of its own, for AddressSanitizer.
 */
#include "core/doorbell.h"
#include "core/progress.h"
#include "core/qp_verbs.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/efa/abi.h"
#include "nic/efa/sq.h"

enum { MR_SIZE = 100, SEND_WQES = 2, RECV_DESCS = 4, CQES = 4 };
enum { IS_SRD = 1 << 0, HAS_SHORT_CQES = 1 << 1, STEERS = 1 << 2, SPOILS_COMMANDS = 1 << 3 };

struct rings {
	__le32 sq_doorbell, rq_doorbell, cq_doorbell, unused;
	struct efa_send_wqe sq[SEND_WQES];
	struct efa_recv_desc rq[RECV_DESCS];
};

struct input {
	uint8_t flags;
	struct rings rounds[2];
	struct efa_cq_command cq_command;
	struct efa_qp_command qp_command;
};

#define UDATA(command) (&(struct udata){ .in = (void *)&(command), .in_size = sizeof(command) })

static void steer_buffer(struct efa_buffer *buffer, const struct mr *mr)
{
	*buffer = (struct efa_buffer){ buffer->length & htole32(0x7f), htole32(mr->key),
				       buffer->addr & htole64(0x7f) };
}

/* The fuzzer would seldom guess a destination, a key or the bits that must be set. */
static void steer(struct rings *rings, const struct qp *qp, const struct mr *mr)
{
	for (struct efa_send_wqe *wqe = rings->sq; wqe < rings->sq + SEND_WQES; wqe++) {
		wqe->ctrl1 = (wqe->ctrl1 & 0x33) | EFA_CTRL1_META_DESC;
		wqe->ctrl2 = (wqe->ctrl2 & 0x11) | EFA_CTRL2_FIRST | EFA_CTRL2_LAST;
		wqe->ctrl3 = 0;
		wqe->dest_qp_num = htole16((uint16_t)qp->qpn);
		wqe->ah = htole16(1);
		wqe->qkey = 0;
		wqe->length &= htole16(0x23);
		steer_buffer(&wqe->sgl[0], mr);
		steer_buffer(&wqe->sgl[1], mr);
	}
	for (struct efa_recv_desc *desc = rings->rq; desc < rings->rq + RECV_DESCS; desc++) {
		desc->addr &= htole64(0x7f);
		desc->length &= htole16(0x7f);
		desc->lkey_ctrl &= htole32(EFA_RECV_FIRST | EFA_RECV_LAST);
		desc->lkey_ctrl |= htole32(mr->key);
	}
	rings->sq_doorbell &= htole32(2 * SEND_WQES - 1);
	rings->rq_doorbell &= htole32(2 * RECV_DESCS - 1);
}

static void write_ring(const struct efa_ring *ring, const void *slots, uint32_t count,
		       __le32 doorbell)
{
	memcpy(ring->slots.start, slots,
	       (size_t)min(count, ring->slots.count) * ring->slots.stride);
	*ring->doorbell = doorbell;
}

static void post(struct qp *qp, const struct rings *rings)
{
	struct cq *cq = qp->send_cq;

	write_ring(&to_efa(qp)->sq, rings->sq, SEND_WQES, rings->sq_doorbell);
	write_ring(&to_efa(qp)->rq, rings->rq, RECV_DESCS, rings->rq_doorbell);
	*to_efa(cq)->ring.doorbell = rings->cq_doorbell;
	node_lock(qp_node(qp));
	engine_poll_doorbells(qp->engine);
	node_progress_and_unlock(qp_node(qp));
}

/* Returns NULL if the driver refuses a command that the input has spoilt. */
static struct qp *create_qp(struct object *pd, struct input *input)
{
	struct qp_init_attr init = { .type = input->flags & IS_SRD ? IB_QPT_SRD : IB_QPT_UD,
				     .cap = { SEND_WQES, 1, 1, 1, 0 } };
	struct qp *qp;

	if (!(input->flags & SPOILS_COMMANDS)) {
		input->cq_command =
			(struct efa_cq_command){ .cq_entry_size = input->flags & HAS_SHORT_CQES ?
									  EFA_SHORT_CQE :
									  sizeof(struct efa_cqe),
						 .num_sub_cqs = 1 };
		input->qp_command =
			(struct efa_qp_command){ .rq_ring_size = sizeof(input->rounds->rq),
						 .sq_ring_size = sizeof(input->rounds->sq) };
	}
	if (!cq_create(pd->context, CQES, NULL, UDATA(input->cq_command), &init.send_cq)) {
		init.recv_cq = init.send_cq;
		if (!qp_create(pd, &init, UDATA(input->qp_command), &qp))
			return qp;
	}
	CHECK(input->flags & SPOILS_COMMANDS);
	return NULL;
}

static void run(struct uapi *uapi, struct input *input, uint8_t *memory)
{
	struct ah_attr path = { address_gid(&uapi->node.fabric, 0), .port_num = PORT_NUM,
				.is_global = true };
	struct object *pd;
	struct qp *qp;
	struct mr *mr;
	struct ah *ah;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	pd = object_create(OBJECT_PD, sizeof(*pd), file_at(uapi, fd)->context, NULL);
	CHECK(pd && !ah_create(pd, &path, &(struct udata){ 0 }, &ah) &&
	      (mr = mr_create(pd, MR_TYPE_MR)));
	lone_mr_cover(mr, memory, MR_SIZE);
	qp = create_qp(pd, input);
	if (!qp)
		return;
	CHECK(!qp_modify(qp, &(struct qp_attr){ .qp_state = IB_QPS_INIT, .port_num = PORT_NUM },
			 IB_QP_STATE | IB_QP_PKEY_INDEX | IB_QP_PORT | IB_QP_QKEY,
			 &(struct udata){ 0 }));
	qp->attr.qp_state = IB_QPS_RTS;
	for (size_t i = 0; i < ARRAY_SIZE(input->rounds); i++) {
		if (input->flags & STEERS)
			steer(&input->rounds[i], qp, mr);
		post(qp, &input->rounds[i]);
	}
	qp_set_error(qp);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	struct uapi *uapi = lone_node_start((struct description){ .link = LINK_EFA });
	uint8_t *memory = calloc(1, MR_SIZE);
	struct input input = { 0 };

	CHECK(memory);
	memcpy(&input, data, min(size, sizeof(input)));
	node_set_nic(&uapi->node, &vshim_efa_nic);
	run(uapi, &input, memory);
	lone_node_stop(uapi);
	free(memory);
	return 0;
}
