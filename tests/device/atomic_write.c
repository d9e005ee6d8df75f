// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * atomic_write OFFSET COUNT: posts that many atomic writes to that offset of a 16-byte MR, each with other
 * bytes. Prints whether the device says that it has them, the last status, and the 24 bytes from the MR's start.
 */
#include <string.h>

#include "rc.h"

enum { MR_SIZE = 16, ATOMIC_WRITE_CAP_BIT = 40 };

static struct ibv_qp_ex *new_extended_qp(struct ibv_pd *pd, struct ibv_cq *cq)
{
	struct ibv_qp_init_attr_ex init = { .send_cq = cq,
					    .recv_cq = cq,
					    .cap = { 1, 1, 1, 1, 0 },
					    .qp_type = IBV_QPT_RC,
					    .sq_sig_all = 1,
					    .comp_mask = IBV_QP_INIT_ATTR_PD |
							 IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
					    .pd = pd,
					    .send_ops_flags = IBV_QP_EX_WITH_ATOMIC_WRITE };
	struct ibv_qp_attr attr = { IBV_QPS_INIT, .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp_ex(pd->context, &init);

	CHECK(qp &&
	      !ibv_modify_qp(qp, &attr,
			     IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
	return ibv_qp_to_qp_ex(qp);
}

int main(int argc, char **argv)
{
	static _Alignas(uint64_t) char memory[] = "........................";
	struct ibv_pd *pd = open_pd();
	struct ibv_cq *cq = new_cq(pd, 1, NULL);
	struct ibv_mr *mr = ibv_reg_mr(pd, memory, MR_SIZE, RC_ACCESS);
	struct ibv_qp_ex *writer = new_extended_qp(pd, cq);
	struct ibv_qp *target = new_qp(pd, cq, cq, NULL);
	struct ibv_device_attr_ex device;
	struct ibv_wc wc = { 0 };
	unsigned long offset, count;

	CHECK(argc == 3 && mr && !ibv_query_device_ex(pd->context, NULL, &device));
	offset = strtoul(argv[1], NULL, 10);
	count = strtoul(argv[2], NULL, 10);
	connect_qp(&writer->qp_base, target->qp_num, 1);
	connect_qp(target, writer->qp_base.qp_num, 1);
	for (unsigned long i = 1; i <= count && !wc.status; i++) {
		char value[32];

		snprintf(value, sizeof(value), "n%07lu", i);
		ibv_wr_start(writer);
		writer->wr_id = i;
		ibv_wr_atomic_write(writer, mr->rkey, (uintptr_t)memory + offset, value);
		CHECK(!ibv_wr_complete(writer));
		while (!ibv_poll_cq(cq, 1, &wc))
			;
		CHECK(wc.wr_id == i);
		CHECK(wc.status ||
		      (wc.opcode == IBV_WC_ATOMIC_WRITE && !memcmp(memory + offset, value, 8)));
	}
	printf("%s: %s: %s\n",
	       device.device_cap_flags_ex >> ATOMIC_WRITE_CAP_BIT & 1 ? "offered" : "not offered",
	       ibv_wc_status_str(wc.status), memory);
	return 0;
}
