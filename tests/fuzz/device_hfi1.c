// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may write in a POST_SEND command, and in the rings of an rdmavt QP and its CQ. The command
 * and the MR are blocks of their own, so AddressSanitizer sees any access outside them.
 */
#include "core/qp_verbs.h"
#include "fuzz.h"
#include "lone_node.h"
#include "nic/hfi1/queues.h"
#include "uapi/uverbs_post.h"

enum { MR_SIZE = 100, WRS = 3, SGES = 2, CQES = 3, STEERS = 1 };

/* The rest of the fuzzer's input is the command's WRs and SGEs. */
struct input {
	uint8_t type, flags, resized;
	struct hfi1_ring_header cq, rq;
	struct {
		uint64_t wr_id, num_sge;
		struct ib_uverbs_sge sges[SGES];
	} recv_wqes[WRS + 1];
	uint32_t wr_count, sge_count, wqe_size;
};

static void steer_sge(struct ib_uverbs_sge *sge, const struct mr *mr)
{
	*sge = (struct ib_uverbs_sge){ sge->addr & 0x7f, sge->length & 0x7f, mr->key };
}

/* The fuzzer would seldom guess sizes that agree, an AH or a key. */
static void steer(struct input *input, struct ib_uverbs_post_send *post, size_t size,
		  const struct mr *mr)
{
	struct ib_uverbs_send_wr *wrs = (void *)(post + 1);
	struct ib_uverbs_sge *sges;

	post->wqe_size = sizeof(*wrs);
	post->wr_count = (uint32_t)min(post->wr_count % (WRS + 2), size / sizeof(*wrs));
	post->sge_count = (uint32_t)((size - post->wr_count * sizeof(*wrs)) / sizeof(*sges));
	sges = (void *)(wrs + post->wr_count);
	for (uint32_t i = 0; i < post->wr_count; i++) {
		wrs[i].num_sge %= SGES + 2;
		wrs[i].opcode %= IB_WR_OPCODES;
		wrs[i].wr.atomic.remote_addr &= 0x7f;
		wrs[i].wr.atomic.rkey = wrs[i].wr.rdma.rkey = mr->key;
	}
	for (uint32_t i = 0; i < post->sge_count; i++)
		steer_sge(&sges[i], mr);
	for (size_t i = 0; i < ARRAY_SIZE(input->recv_wqes); i++)
		steer_sge(input->recv_wqes[i].sges, mr);
	input->rq.head %= WRS + 2;
	input->cq.tail %= CQES + 2;
}

static struct qp *create_qp(struct object *pd, const struct input *input)
{
	struct qp_init_attr init = { .type = IB_QPT_RC + input->type % 3,
				     .cap = { WRS, WRS, SGES, SGES, 0 } };
	struct node *node = object_node(pd);
	struct ah_attr attr = { .dgid = address_gid(&node->fabric, 0),
				.port_num = PORT_NUM,
				.is_global = true };
	struct udata none = { 0 };
	struct ah *ah;
	struct qp *qp;

	CHECK(!cq_create(pd->context, CQES, NULL, &none, &init.send_cq));
	init.recv_cq = init.send_cq;
	CHECK(!ah_create(pd, &attr, &none, &ah) && !qp_create(pd, &init, &none, &qp));
	qp->attr = (struct qp_attr){ .qp_state = IB_QPS_RTS,
				     .qp_access_flags = IB_ACCESS_REMOTE,
				     .dest_qp_num = qp->qpn,
				     .path_mtu = IB_MTU_256,
				     .max_rd_atomic = 1,
				     .max_dest_rd_atomic = 1 };
	qp->flow =
		flow_get(&qp->engine->endpoint, node->fabric.link_to[node->fabric.claims.node], 0);
	return qp;
}

static void run(struct uapi *uapi, struct input *input, uint8_t *command, size_t size,
		uint8_t *memory)
{
	struct ib_uverbs_cmd_hdr *header = (void *)command;
	struct ib_uverbs_post_send *post = (void *)(header + 1);
	struct ib_uverbs_post_send_resp response = { 0 };
	const struct file *file;
	struct hfi1_ring_header *rq;
	struct object *pd;
	struct cq *cq;
	struct qp *qp;
	struct mr *mr;
	int fd;

	CHECK(!file_open_context(uapi, 0, &fd));
	file = file_at(uapi, fd);
	pd = object_create(OBJECT_PD, sizeof(*pd), file->context, NULL);
	CHECK(pd && (mr = mr_create(pd, MR_TYPE_MR)));
	lone_mr_cover(mr, memory, MR_SIZE);
	qp = create_qp(pd, input);
	*header =
		(struct ib_uverbs_cmd_hdr){ IB_USER_VERBS_CMD_POST_SEND, (uint16_t)(size / 4), 1 };
	*post = (struct ib_uverbs_post_send){ (uintptr_t)&response, qpn_handle(qp->qpn),
					      input->wr_count, input->sge_count, input->wqe_size };
	if (input->flags & STEERS)
		steer(input, post, size - sizeof(*header) - sizeof(*post), mr);
	rq = to_hfi1(qp)->rq.block->start;
	*rq = input->rq;
	memcpy(rq + 1, input->recv_wqes, sizeof(input->recv_wqes));
	cq = qp->send_cq;
	*(struct hfi1_ring_header *)to_hfi1(cq)->ring.block->start = input->cq;
	if (uverbs_carries_wrs(&uapi->node, command, size))
		CHECK(uverbs_post_send(&uapi->node, file, command, size) || !response.bad_wr);
	CHECK(response.bad_wr <= post->wr_count);
	cq_resize(cq, input->resized, &(struct udata){ 0 });
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	const size_t headers =
		sizeof(struct ib_uverbs_cmd_hdr) + sizeof(struct ib_uverbs_post_send);
	struct uapi *uapi = lone_node_start((struct description){ 0 });
	struct input input = { 0 };
	size_t used = min(size, sizeof(input)), rest = (size - used) / 4 * 4;
	uint8_t *memory = calloc(1, MR_SIZE), *command = malloc(headers + rest);

	CHECK(memory && command);
	memcpy(&input, data, used);
	memcpy(command + headers, data + used, rest);
	node_set_nic(&uapi->node, &vshim_hfi1_nic);
	run(uapi, &input, command, headers + rest, memory);
	lone_node_stop(uapi);
	free(command);
	free(memory);
	return 0;
}
