// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * bnxt_re_rings FIELD: spoils that field of a WQE or of a doorbell beneath the provider, sends a message, and
 * prints the status of the first completion. "nothing" spoils none. The rings' addresses are in the commands
 * that create them, so this program has a write() of its own.
 */
#include <dlfcn.h>
#include <rdma/bnxt_re-abi.h>
#include <rdma/ib_user_verbs.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "rc.h"

enum { SQ_WQES = 256, WQE = 128, LENGTH = 100 };
enum { WQE_TYPE, FLAGS, WQE_SIZE, WQE_LENGTH = 8, WR_ID = 8, AVID = 20, SGE = 32, NEXT_PSN = 4 };
enum { DB_SQ = 0, DB_CQ = 4 };

static struct bnxt_re_qp_req rings;
static struct bnxt_re_pd_resp pd_response;
static const char *field;

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int fd, const void *data, size_t size)
{
	ssize_t (*next)(int, const void *, size_t) = (__typeof__(next))dlsym(RTLD_NEXT, "write");
	const struct ib_uverbs_cmd_hdr *header = data;
	const uint8_t *body = (const uint8_t *)(header + 1);
	ssize_t result = next(fd, data, size);
	const uint8_t *response;

	if (fd <= STDERR_FILENO)
		return result;
	if (header->command == IB_USER_VERBS_CMD_CREATE_QP)
		memcpy(&rings, body + sizeof(struct ib_uverbs_create_qp), 2 * sizeof(uint64_t));
	if (header->command == IB_USER_VERBS_CMD_ALLOC_PD) {
		memcpy(&response, body, sizeof(response));
		memcpy(&pd_response, response + sizeof(struct ib_uverbs_alloc_pd_resp),
		       sizeof(pd_response));
	}
	return result;
}

static bool spoils(const char *name)
{
	return !strcmp(field, name);
}

static void move(struct ibv_qp *qp, enum ibv_qp_state state, int mask)
{
	struct ibv_qp_attr attr = { state, .port_num = 1 };

	CHECK(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | mask));
}

static struct ibv_qp *new_ud_qp(struct ibv_pd *pd, struct ibv_cq *cq)
{
	struct ibv_qp_init_attr init = { NULL, cq, cq, NULL, { 3, 3, 1, 1, 0 }, IBV_QPT_UD, 1 };
	struct ibv_qp *qp = ibv_create_qp(pd, &init);

	CHECK(qp);
	move(qp, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY);
	move(qp, IBV_QPS_RTR, 0);
	move(qp, IBV_QPS_RTS, IBV_QP_SQ_PSN);
	return qp;
}

static void spoil_wqes(uint8_t *send, uint8_t *recv)
{
	send[WQE_TYPE] ^= spoils("wqe_type") ? 0x40 : 0;
	send[FLAGS] |= spoils("flags") ? 0x80 : spoils("inline") ? 0x10 : 0;
	send[WQE_SIZE] += spoils("wqe_size") ? 6 : 0;
	send[WQE_LENGTH + 3] = spoils("length") ? LENGTH : 0;
	send[AVID + 3] = spoils("avid");
	send[SGE + 4] ^= spoils("va");
	send[SQ_WQES * WQE + NEXT_PSN] += spoils("next_psn");
	recv[WQE_TYPE] ^= spoils("receive_wqe_type") ? 0x80 : 0;
	recv[WQE_SIZE] -= spoils("receive_wqe_size") ? 2 : 0;
	recv[WR_ID + 3] = spoils("receive_wr_id");
}

/* The model reads the register after any call that could have rung it, even one that posts nothing. */
static void spoil_doorbell(struct ibv_qp *qp)
{
	uint32_t *doorbell = mmap(NULL, (size_t)getpagesize(), PROT_WRITE, MAP_SHARED,
				  qp->context->cmd_fd, (off_t)pd_response.dbr);
	bool is_for_cq = spoils("doorbell_cq_index");
	uint32_t type = is_for_cq || spoils("doorbell_type") ? DB_CQ : DB_SQ;
	uint32_t xid = is_for_cq ? qp->send_cq->handle : qp->qp_num + spoils("doorbell_xid");

	CHECK(doorbell != MAP_FAILED);
	doorbell[0] = htole32(spoils("doorbell_index") ? SQ_WQES : !spoils("doorbell_goes_back"));
	doorbell[1] = htole32(type << 28 | xid);
	if (is_for_cq)
		CHECK(!ibv_poll_cq(qp->send_cq, 1, &(struct ibv_wc){ 0 }));
	else
		CHECK(!ibv_post_send(qp, NULL, &(struct ibv_send_wr *){ NULL }));
}

int main(int argc, char **argv)
{
	struct ibv_pd *pd = open_pd();
	struct ibv_mr *mr = new_mr(pd, (size_t)2 * LENGTH);
	struct ibv_cq *cq = new_cq(pd, 7, NULL);
	struct ibv_ah_attr address = { .is_global = 1, .port_num = 1 };
	struct ibv_send_wr wr = SEND;
	struct ibv_qp_attr attr;
	struct ibv_qp *qp;
	struct ibv_wc wc;

	CHECK(argc == 2);
	field = argv[1];
	if (spoils("avid")) {
		qp = new_ud_qp(pd, cq);
		CHECK(!ibv_query_gid(pd->context, 1, 0, &address.grh.dgid));
		CHECK(wr.wr.ud.ah = ibv_create_ah(pd, &address));
	} else {
		qp = new_qp(pd, cq, cq, NULL);
		connect_qp(qp, qp->qp_num, 0);
	}

	/* The card starts no send in SQD. */
	move(qp, IBV_QPS_SQD, 0);
	post_recv(qp, sge_of(mr, LENGTH, LENGTH), 0);
	post_send(qp, sge_of(mr, 0, LENGTH), wr);
	/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
	spoil_wqes((uint8_t *)(uintptr_t)rings.qpsva, (uint8_t *)(uintptr_t)rings.qprva);
	if (strstr(field, "doorbell"))
		spoil_doorbell(qp);
	CHECK(!ibv_query_qp(qp, &attr, IBV_QP_STATE, &(struct ibv_qp_init_attr){ 0 }));
	if (attr.qp_state == IBV_QPS_SQD)
		move(qp, IBV_QPS_RTS, 0);
	while (!ibv_poll_cq(cq, 1, &wc))
		;
	printf("%d\n", wc.status);
	return 0;
}
