// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* mlx4_provider NAME: runs that check of what is peculiar to the mlx4 provider, through the verbs alone. */
#include <errno.h>
#include <string.h>

#include "rc.h"

/* The provider grants more of each, which overflows the 6 bits of a WQE's size. */
enum { MOST_INLINE = 912, MOST_SGES = 61, TARGET = 1024 };

/* More than the device gives to one engine. */
enum { MANY_QPS = 2100 };

static struct ibv_pd *pd;
static struct ibv_cq *cq;
static struct ibv_mr *mr;

static struct ibv_qp *new_widest_qp(struct ibv_qp_cap *cap)
{
	struct ibv_qp_init_attr init = { NULL, cq, cq, NULL, { 1, 1, 32, 1, 0 }, IBV_QPT_RC, 1 };
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .qp_access_flags = RC_ACCESS, .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp(pd, &init);

	CHECK(qp &&
	      !ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	connect_qp(qp, qp->qp_num, 0);
	*cap = init.cap;
	return qp;
}

/* Writes the MR's first size bytes to TARGET, from that many SGEs. Some are empty if there are too many. */
static enum ibv_wc_status write_from(struct ibv_qp *qp, uint32_t size, uint32_t count,
				     unsigned int flags)
{
	struct ibv_sge sges[MOST_SGES + 1];
	struct ibv_send_wr *bad, wr = { .sg_list = sges,
					.num_sge = (int)count,
					.opcode = IBV_WR_RDMA_WRITE,
					.send_flags = flags,
					.wr.rdma = { (uintptr_t)mr->addr + TARGET, mr->rkey } };
	uint8_t *bytes = mr->addr;
	struct ibv_wc wc;

	for (uint32_t i = 0; i < count; i++)
		sges[i] = sge_of(mr, size * i / count, size * (i + 1) / count - size * i / count);
	for (uint32_t i = 0; i < size; i++)
		bytes[i] = (uint8_t)((size + i) % 251 + 1);
	memset(bytes + TARGET, 0, TARGET);
	CHECK(!ibv_post_send(qp, &wr, &bad));
	while (!ibv_poll_cq(cq, 1, &wc))
		;
	CHECK(wc.status || (!memcmp(bytes, bytes + TARGET, size) && !bytes[TARGET + size]));
	return wc.status;
}

static void every_wqe_size(void)
{
	struct ibv_qp_cap cap;
	struct ibv_qp *qp = new_widest_qp(&cap);

	for (uint32_t size = 0; size <= MOST_INLINE; size++) {
		CHECK(!write_from(qp, size, 1 + size % 5, IBV_SEND_INLINE));
		CHECK(!write_from(qp, size, 1 + size % MOST_SGES, 0));
	}
}

static void granted_inline(void)
{
	struct ibv_qp_cap cap;
	struct ibv_qp *qp = new_widest_qp(&cap);

	CHECK(cap.max_inline_data > MOST_INLINE);
	CHECK(write_from(qp, MOST_INLINE + 1, 1, IBV_SEND_INLINE) == IBV_WC_LOC_QP_OP_ERR);
}

static void granted_sges(void)
{
	struct ibv_qp_cap cap;
	struct ibv_qp *qp = new_widest_qp(&cap);

	CHECK(cap.max_send_sge == MOST_SGES + 1);
	CHECK(write_from(qp, MOST_INLINE, MOST_SGES + 1, 0) == IBV_WC_LOC_QP_OP_ERR);
}

/* The provider finds each CQE's QP in a table by its number, whose top bit would make it XRC's. */
static void many_qps(void)
{
	static struct ibv_qp *qps[MANY_QPS];

	for (size_t i = 0; i < MANY_QPS; i++) {
		qps[i] = new_qp(pd, cq, cq, NULL);
		post_recv(qps[i], sge_of(mr, 0, 1), i);
	}
	for (size_t i = 0; i < MANY_QPS; i++) {
		struct ibv_wc wc;

		CHECK(!ibv_modify_qp(qps[i], &(struct ibv_qp_attr){ .qp_state = IBV_QPS_ERR },
				     IBV_QP_STATE));
		CHECK(ibv_poll_cq(cq, 1, &wc) == 1 && wc.wr_id == i && wc.qp_num == qps[i]->qp_num);
	}
}

/* The card sets the ownership bits of each new ring, whichever lap the CQ is on, and wherever in it. */
static void resized_cq(void)
{
	struct ibv_qp *qp = new_qp(pd, cq, cq, NULL);
	uint64_t posted = 0, polled = 0;
	struct ibv_wc wc;

	CHECK(!ibv_modify_qp(qp, &(struct ibv_qp_attr){ .qp_state = IBV_QPS_ERR }, IBV_QP_STATE));
	for (int round = 0; round < 200; round++) {
		for (int i = 0; i < round % 4; i++)
			post_recv(qp, sge_of(mr, 0, 1), posted++);
		CHECK(!ibv_resize_cq(cq, (4 << round % 3) - 1));
		while (ibv_poll_cq(cq, 1, &wc))
			CHECK(wc.wr_id == polled++ && wc.status == IBV_WC_WR_FLUSH_ERR);
		CHECK(polled == posted);
	}
}

/* No interface of the machine has the last device's address, so its network could resolve none of these. */
static void address_handles(void)
{
	struct ibv_ah_attr attr = { .is_global = 1, .port_num = 1 };
	int count;
	struct ibv_device **devices = ibv_get_device_list(&count);

	CHECK(devices && count == 2 && !ibv_query_gid(pd->context, 1, 0, &attr.grh.dgid));
	for (int i = 0; i < count; i++) {
		struct ibv_context *context = ibv_open_device(devices[i]);
		struct ibv_pd *own = context ? ibv_alloc_pd(context) : NULL;

		attr.grh.sgid_index = 0;
		CHECK(own && !ibv_query_gid(context, 1, 0, &attr.grh.dgid));
		CHECK(ibv_create_ah(own, &attr) && ibv_create_ah(pd, &attr));
		attr.grh.sgid_index = UINT8_MAX;
		CHECK(!ibv_create_ah(own, &attr) && errno == EINVAL);
	}
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(void);
	} checks[] = {
		{ "every_wqe_size", every_wqe_size }, { "granted_inline", granted_inline },
		{ "granted_sges", granted_sges },     { "many_qps", many_qps },
		{ "resized_cq", resized_cq },	      { "address_handles", address_handles },
	};

	pd = open_pd();
	cq = new_cq(pd, 7, NULL);
	mr = new_mr(pd, (size_t)2 * TARGET);
	for (size_t i = 0; argc == 2 && i < sizeof(checks) / sizeof(*checks); i++)
		if (!strcmp(argv[1], checks[i].name)) {
			checks[i].run();
			return 0;
		}
	return 2;
}
