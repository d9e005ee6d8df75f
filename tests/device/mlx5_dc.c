// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* DC on the mlx5 model: two initiators and two targets. Prints "done". */
#include <infiniband/mlx5dv.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rc.h"

/* The longer goes in many packets, and is more than a ring between two engines holds. */
enum { SHORT = 8, LONG = 3 << 20, DEPTH = 16 };

#define ACCESS (RC_ACCESS | IBV_ACCESS_REMOTE_ATOMIC)

struct target {
	struct ibv_qp *qp;
	struct ibv_cq *cq;
	struct ibv_srq *srq;
	uint64_t key;
};

static struct ibv_pd *pd;
static struct ibv_ah *ah;
static struct ibv_ah_attr path = { .is_global = 1, .port_num = 1 };
static struct ibv_mr *from, *to;

static void modify(struct ibv_qp *qp, enum ibv_qp_state state, int mask)
{
	struct ibv_qp_attr attr = { state,
				    .path_mtu = IBV_MTU_1024,
				    .qp_access_flags = ACCESS,
				    .ah_attr = path,
				    .max_rd_atomic = 1,
				    .min_rnr_timer = 12,
				    .port_num = 1,
				    .timeout = 8,
				    .retry_cnt = 7,
				    .rnr_retry = 7 };

	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | mask));
}

static struct target new_target(uint64_t key)
{
	struct target target = { .cq = new_cq(pd, DEPTH, NULL), .key = key };
	struct mlx5dv_qp_init_attr dc = { MLX5DV_QP_INIT_ATTR_MASK_DC,
					  .dc_init_attr = { MLX5DV_DCTYPE_DCT, { key } } };

	target.srq = ibv_create_srq(pd, &(struct ibv_srq_init_attr){ .attr = { DEPTH, 1, 0 } });
	target.qp = mlx5dv_create_qp(
		pd->context,
		&(struct ibv_qp_init_attr_ex){ NULL, target.cq, target.cq, target.srq,
					       .qp_type = IBV_QPT_DRIVER,
					       .comp_mask = IBV_QP_INIT_ATTR_PD, .pd = pd },
		&dc);
	CHECK(target.srq && target.qp);
	modify(target.qp, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
	modify(target.qp, IBV_QPS_RTR, IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_MIN_RNR_TIMER);
	return target;
}

static struct ibv_qp *new_initiator(void)
{
	struct ibv_cq *cq = new_cq(pd, DEPTH, NULL);
	struct ibv_qp_init_attr_ex init = { NULL,
					    cq,
					    cq,
					    NULL,
					    { DEPTH, 0, 1, 0, 0 },
					    IBV_QPT_DRIVER,
					    1,
					    IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
					    pd,
					    .send_ops_flags = IBV_QP_EX_WITH_SEND |
							      IBV_QP_EX_WITH_RDMA_WRITE |
							      IBV_QP_EX_WITH_RDMA_READ |
							      IBV_QP_EX_WITH_ATOMIC_FETCH_AND_ADD };
	struct ibv_qp *qp = mlx5dv_create_qp(
		pd->context, &init,
		&(struct mlx5dv_qp_init_attr){ MLX5DV_QP_INIT_ATTR_MASK_DC,
					       .dc_init_attr.dc_type = MLX5DV_DCTYPE_DCI });

	CHECK(qp);
	modify(qp, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT);
	modify(qp, IBV_QPS_RTR, IBV_QP_PATH_MTU);
	modify(qp, IBV_QPS_RTS,
	       IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
		       IBV_QP_MAX_QP_RD_ATOMIC);
	return qp;
}

/* Any operation but a send is on the start of the MR `to`. */
static void post(struct ibv_qp *qp, const struct target *target, enum ibv_wr_opcode opcode,
		 size_t offset, uint32_t length)
{
	struct ibv_qp_ex *ex = ibv_qp_to_qp_ex(qp);

	ibv_wr_start(ex);
	if (opcode == IBV_WR_SEND)
		ibv_wr_send(ex);
	else if (opcode == IBV_WR_RDMA_WRITE)
		ibv_wr_rdma_write(ex, to->rkey, (uintptr_t)to->addr);
	else if (opcode == IBV_WR_RDMA_READ)
		ibv_wr_rdma_read(ex, to->rkey, (uintptr_t)to->addr);
	else
		ibv_wr_atomic_fetch_add(ex, to->rkey, (uintptr_t)to->addr, 1);
	mlx5dv_wr_set_dc_addr(mlx5dv_qp_ex_from_ibv_qp_ex(ex), ah, target->qp->qp_num, target->key);
	ibv_wr_set_sge(ex, from->lkey, (uintptr_t)from->addr + offset, length);
	CHECK(!ibv_wr_complete(ex));
}

static void receive_at(const struct target *target, size_t offset, uint32_t length)
{
	struct ibv_sge sge = sge_of(to, offset, length);
	struct ibv_recv_wr *bad;

	CHECK(!ibv_post_srq_recv(target->srq, &(struct ibv_recv_wr){ offset, NULL, &sge, 1 },
				 &bad));
}

static enum ibv_wc_status status_on(struct ibv_cq *cq)
{
	struct ibv_wc wc;

	while (!ibv_poll_cq(cq, 1, &wc))
		;
	return wc.status;
}

static bool has_arrived(size_t at, size_t offset, size_t length)
{
	return !memcmp((char *)to->addr + at, (char *)from->addr + offset, length);
}

/* The first send finds no receive, and those after it must still arrive once each, in order. */
static void check_changes_of_target(struct ibv_qp *qp, const struct target targets[2])
{
	for (size_t i = 0; i < DEPTH; i++)
		post(qp, &targets[i / 2 % 2], IBV_WR_SEND, i * SHORT, SHORT);
	for (size_t i = 0; i < DEPTH; i++)
		receive_at(&targets[i / 2 % 2], i * SHORT, SHORT);
	for (size_t i = 0; i < DEPTH; i++) {
		await_success(qp->send_cq);
		CHECK(await_success(targets[i / 2 % 2].cq).wr_id == i * SHORT);
	}
	CHECK(has_arrived(0, 0, (size_t)DEPTH * SHORT));
}

/* Both wait for a receive, so their packets then come mixed. */
static void check_two_initiators(struct ibv_qp *const qps[2], const struct target *target)
{
	for (size_t i = 0; i < 2; i++)
		post(qps[i], target, IBV_WR_SEND, i * LONG, LONG);
	for (size_t i = 0; i < 2; i++)
		receive_at(target, i * LONG, LONG);
	for (size_t i = 0; i < 2; i++) {
		struct ibv_wc wc = await_success(target->cq);

		CHECK(wc.byte_len == LONG &&
		      (wc.src_qp == qps[0]->qp_num || wc.src_qp == qps[1]->qp_num));
		CHECK(has_arrived((size_t)wc.wr_id, wc.src_qp == qps[0]->qp_num ? 0 : LONG, LONG));
		await_success(qps[i]->send_cq);
	}
}

static void check_one_sided(struct ibv_qp *qp, const struct target *target)
{
	uint64_t before, after;

	post(qp, target, IBV_WR_RDMA_WRITE, 1, LONG);
	await_success(qp->send_cq);
	CHECK(has_arrived(0, 1, LONG));
	post(qp, target, IBV_WR_RDMA_READ, LONG, LONG);
	await_success(qp->send_cq);
	CHECK(has_arrived(0, LONG, LONG));
	memcpy(&before, to->addr, sizeof(before));
	post(qp, target, IBV_WR_ATOMIC_FETCH_AND_ADD, 0, sizeof(before));
	await_success(qp->send_cq);
	memcpy(&after, to->addr, sizeof(after));
	CHECK(after == before + 1 && !memcmp(from->addr, &before, sizeof(before)));
}

static void open_device(void)
{
	const size_t size = 2 * (size_t)LONG;
	struct ibv_port_attr port;

	pd = open_pd();
	CHECK(!ibv_query_port(pd->context, 1, &port) &&
	      !ibv_query_gid(pd->context, 1, 0, &path.grh.dgid));
	path.dlid = port.lid;
	ah = ibv_create_ah(pd, &path);
	from = new_mr(pd, size);
	to = ibv_reg_mr(pd, calloc(1, size), size, ACCESS);
	CHECK(ah && to);
	for (size_t i = 0; i < size; i++)
		((uint8_t *)from->addr)[i] = (uint8_t)(i % 251);
}

static _Noreturn void be_stopped_target(uint64_t key, int to_parent)
{
	struct target target;

	open_device();
	target = new_target(key);
	receive_at(&target, 0, 2 * LONG);
	CHECK(write(to_parent, &target.qp->qp_num, sizeof(uint32_t)) == sizeof(uint32_t));
	CHECK(!raise(SIGSTOP));
	CHECK(status_on(target.cq) == IBV_WC_REM_ABORT_ERR && has_arrived(0, 0, 251));
	exit(0);
}

/* The target's process is stopped until the initiator has gone, so only a ring's worth of the message is sent. */
static void check_abandoned_message(void)
{
	struct target target = { .qp = &(struct ibv_qp){ 0 }, .key = 1 };
	struct ibv_qp *qp = new_initiator();
	int ends[2], status;
	pid_t child;

	CHECK(!pipe(ends) && (child = fork()) >= 0);
	if (!child)
		be_stopped_target(target.key, ends[1]);
	CHECK(waitpid(child, &status, WUNTRACED) == child && WIFSTOPPED(status));
	CHECK(read(ends[0], &target.qp->qp_num, sizeof(uint32_t)) == sizeof(uint32_t));
	post(qp, &target, IBV_WR_SEND, 0, 2 * LONG);
	CHECK(!ibv_destroy_qp(qp) && !kill(child, SIGCONT));
	CHECK(waitpid(child, &status, 0) == child && !status);
}

/* Each ends its initiator, and leaves the target to the others. */
static void check_errors(struct ibv_qp *const qps[2], struct target target)
{
	struct ibv_qp *third = new_initiator();

	receive_at(&target, 0, 1);
	post(qps[0], &target, IBV_WR_SEND, 0, SHORT);
	CHECK(status_on(qps[0]->send_cq) == IBV_WC_REM_INV_REQ_ERR);
	CHECK(status_on(target.cq) == IBV_WC_LOC_LEN_ERR);
	post(qps[0], &target, IBV_WR_RDMA_WRITE, 0, SHORT);
	CHECK(status_on(qps[0]->send_cq) == IBV_WC_WR_FLUSH_ERR);

	post(qps[1], &target, IBV_WR_RDMA_WRITE, 0, SHORT);
	await_success(qps[1]->send_cq);
	target.key ^= UINT64_C(1) << 63;
	post(qps[1], &target, IBV_WR_RDMA_WRITE, SHORT, SHORT);
	CHECK(status_on(qps[1]->send_cq) == IBV_WC_RETRY_EXC_ERR && has_arrived(0, 0, SHORT));

	target.key ^= UINT64_C(1) << 63;
	check_one_sided(third, &target);
	CHECK(!ibv_destroy_qp(target.qp));
}

/* The argument "lossy" leaves out the check that needs a first packet to arrive at its first try. */
int main(int argc, char **argv)
{
	struct target targets[2];
	struct ibv_qp *qps[2];

	open_device();

	/* This comes before the atomic, which changes the bytes that are sent. */
	if (argc < 2 || strcmp(argv[1], "lossy") != 0)
		check_abandoned_message();
	for (size_t i = 0; i < 2; i++) {
		targets[i] = new_target(UINT64_C(0x0102030405060708) + i);
		qps[i] = new_initiator();
	}
	check_changes_of_target(qps[0], targets);
	check_two_initiators(qps, &targets[0]);
	check_one_sided(qps[1], &targets[1]);
	check_errors(qps, targets[1]);
	return puts("done") < 0;
}
