// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Keys, bounds, rights and domains. In every case the memory must be left as it was. */
#define PAIRED_CASES
#include "fixtures/traffic.h"

#define LENGTH 8

static struct ibv_send_wr *wr;
static uint64_t *remote_address;
static uint32_t *remote_key;

static void prepare_request(void)
{
	enum ibv_wr_opcode opcode = (enum ibv_wr_opcode)this_case->parameter[0];
	bool atomic = opcode == IBV_WR_ATOMIC_FETCH_AND_ADD;

	pair();
	wr = atomic ? fetch_add(1, 1) : request(opcode, LENGTH);
	remote_address = atomic ? &wr->wr.atomic.remote_addr : &wr->wr.rdma.remote_addr;
	remote_key = atomic ? &wr->wr.atomic.rkey : &wr->wr.rdma.rkey;
}

static unsigned int remote_right(void)
{
	return (unsigned int)this_case->parameter[1];
}

static struct ibv_mr *in_other_pd(const struct end *end)
{
	return region_in(MADE(ibv_alloc_pd(context())), end->memory, end->size, full_access());
}

static struct ibv_mr gone(const struct end *end)
{
	struct ibv_mr *mr = region(end->memory, end->size, full_access()), copy = *mr;

	ON(end)
		DONE(ibv_dereg_mr(mr));
	return copy;
}

/* A UC requester hears nothing of it. */
static void responder_refuses(void)
{
	fails_with(wr, this_case->transport == RC ? IBV_WC_REM_ACCESS_ERR : IBV_WC_SUCCESS);
	if (this_case->transport == UC)
		pause_ms(QUIET_MS);
}

static void bad_rkey(void)
{
	prepare_request();
	*remote_key ^= 0x5a;
	responder_refuses();
}

static void stale_rkey(void)
{
	prepare_request();
	*remote_key = gone(&b).rkey;
	responder_refuses();
}

static void rkey_of_other_pd(void)
{
	prepare_request();
	*remote_key = in_other_pd(&b)->rkey;
	responder_refuses();
}

static void past_end(void)
{
	prepare_request();
	*remote_key = region(b.memory, REMOTE + LENGTH - 1, full_access())->rkey;
	responder_refuses();
}

static void before_start(void)
{
	prepare_request();
	*remote_key = region(b.memory + REMOTE + 1, PAGE, full_access())->rkey;
	responder_refuses();
}

static void wrapping(void)
{
	prepare_request();
	*remote_address = UINT64_MAX - (LENGTH - 1);
	responder_refuses();
}

static void region_without_right(void)
{
	prepare_request();
	*remote_key = region(b.memory, b.size, full_access() & ~remote_right())->rkey;
	responder_refuses();
}

static void qp_without_right(void)
{
	enum ibv_wc_status status;

	b.link.qp_access_flags &= ~remote_right();
	prepare_request();
	post(wr);
	status = next_completion(a.send_cq).status;
	if (this_case->transport == RC)
		CHECK(status == IBV_WC_REM_INV_REQ_ERR || status == IBV_WC_REM_ACCESS_ERR);
	pause_ms(QUIET_MS);
}

/* An atomic has happened by the time that its result turns out to have nowhere to go. */
static void requester_refuses(void)
{
	struct ibv_recv_wr *into = offer(&b, inbox(&b, 0, LENGTH));

	fails_with(wr, IBV_WC_LOC_PROT_ERR);

	/* On iWARP the error ends the connection. */
	if (chosen.is_iwarp)
		receive_fails(&b, into, IBV_WC_WR_FLUSH_ERR);
	stays_empty(b.recv_cq);
	if (wr->opcode == IBV_WR_ATOMIC_FETCH_AND_ADD)
		memory_excuse(b.memory + REMOTE, LENGTH);
}

static void bad_lkey(void)
{
	prepare_request();
	wr->sg_list->lkey ^= 0x5a;
	requester_refuses();
}

static void stale_lkey(void)
{
	prepare_request();
	wr->sg_list->lkey = gone(&a).lkey;
	requester_refuses();
}

static void lkey_of_other_pd(void)
{
	prepare_request();
	wr->sg_list->lkey = in_other_pd(&a)->lkey;
	requester_refuses();
}

static void local_past_end(void)
{
	prepare_request();
	wr->sg_list->lkey = region(a.memory, LOCAL + LENGTH - 1, full_access())->lkey;
	requester_refuses();
}

static void local_not_writable(void)
{
	prepare_request();
	wr->sg_list->lkey = region(a.memory, a.size, 0)->lkey;
	requester_refuses();
}

enum kind {
	SENDS = 1 << 0,
	WRITES = 1 << 1,
	FETCHES = 1 << 2,
	REMOTELY = WRITES | FETCHES,
	ANY_KIND = SENDS | REMOTELY
};

static const struct {
	const char *name, *rule;
	void (*body)(void);
	enum kind kinds;
	enum transport transports;
} violations[] = {
	{ "bad_rkey", "IBA 9, R_Key validation: all of the key must match", bad_rkey, REMOTELY,
	  CONNECTED },
	{ "stale_rkey", "ibv_reg_mr(3): a key ends with its region", stale_rkey, REMOTELY, RC },
	{ "rkey_of_other_pd",
	  "IBA 10, protection domains: the region must be in the responder's PD", rkey_of_other_pd,
	  REMOTELY, RC },
	{ "past_end", "IBA 9, R_Key validation: the last byte must be in the region", past_end,
	  REMOTELY, CONNECTED },
	{ "before_start", "IBA 9, R_Key validation: the first byte must be in the region",
	  before_start, REMOTELY, RC },
	{ "address_wraps",
	  "IBA 9, R_Key validation: a range that ends at 2^64 is not in the region", wrapping,
	  REMOTELY, RC },
	{ "region_forbids", "ibv_reg_mr(3): the region must give that right", region_without_right,
	  REMOTELY, CONNECTED },
	{ "qp_forbids", "ibv_modify_qp(3): the responder's QP must give that right",
	  qp_without_right, REMOTELY, CONNECTED },
	{ "bad_lkey", "IBA 11, completion errors: a wrong local key is a local protection error",
	  bad_lkey, ANY_KIND, ALL },
	{ "stale_lkey", "ibv_reg_mr(3): a local key ends with its region", stale_lkey, SENDS, RC },
	{ "lkey_of_other_pd",
	  "IBA 10, protection domains: the region must be in the requester's PD", lkey_of_other_pd,
	  SENDS | FETCHES, RC },
	{ "local_past_end", "IBA 11, completion errors: the local bytes must be in their region",
	  local_past_end, ANY_KIND, RC },
	{ "local_not_writable", "ibv_reg_mr(3): what is fetched needs local write",
	  local_not_writable, FETCHES, RC },
};

FAMILY()
{
	static const struct {
		const char *name;
		enum ibv_wr_opcode opcode;
		enum ibv_access_flags right;
		enum kind kind;
		enum transport transports;
	} operations[] = {
		{ "send", IBV_WR_SEND, 0, SENDS, ALL },
		{ "write", IBV_WR_RDMA_WRITE, IBV_ACCESS_REMOTE_WRITE, WRITES, CONNECTED },
		{ "read", IBV_WR_RDMA_READ, IBV_ACCESS_REMOTE_READ, FETCHES, RC },
		{ "fetch_add", IBV_WR_ATOMIC_FETCH_AND_ADD, IBV_ACCESS_REMOTE_ATOMIC, FETCHES, RC },
	};

	for (size_t i = 0; i < COUNT(operations); i++)
		for (size_t j = 0; j < COUNT(violations); j++)
			if (violations[j].kinds & operations[i].kind)
				case_add(
					(struct test_case){
						.rule = violations[j].rule,
						.body = violations[j].body,
						.misuse = violations[j].body == stale_lkey ?
								  "deregistered-mr" :
								  NULL,
						.transport = operations[i].transports &
							     violations[j].transports,
						.parameter = { (int)operations[i].opcode,
							       (int)operations[i].right } },
					"%s/%s", operations[i].name, violations[j].name);
}

CASE_ON(RC, "write/later_packet_past_end",
	"IBA 9, R_Key validation: no packet of a write goes past the region")
{
	a.link.path_mtu = b.link.path_mtu = IBV_MTU_256;
	pair();
	wr = request(IBV_WR_RDMA_WRITE, 1000);
	wr->wr.rdma.rkey = region(b.memory, REMOTE + 999, full_access())->rkey;
	responder_refuses();
	memory_excuse(b.memory + REMOTE, 999);
}

CASE_ON(RC, "send/source_needs_no_right", "ibv_reg_mr(3): local read is always allowed")
{
	pair();
	wr = request(IBV_WR_SEND, 100);
	wr->sg_list->lkey = region(a.memory, a.size, 0)->lkey;
	works(wr);
}

CASE_ON(RC, "send/bad_lkey_of_later_piece",
	"IBA 11, completion errors: every piece's key is checked")
{
	pair();
	wr = request(IBV_WR_SEND, LENGTH / 2);
	wr->sg_list[wr->num_sge++] =
		(struct ibv_sge){ (uintptr_t)a.memory, LENGTH / 2, a.mr->lkey ^ 0x5a };
	requester_refuses();
}

static void receive_is_refused(uint32_t lkey)
{
	struct ibv_recv_wr *into = inbox(&b, REMOTE, LENGTH);

	into->sg_list->lkey = lkey;
	offer(&b, into);
	fails_with(request(IBV_WR_SEND, LENGTH),
		   this_case->transport == RC ? IBV_WC_REM_OP_ERR : IBV_WC_SUCCESS);
	receive_fails(&b, into, IBV_WC_LOC_PROT_ERR);
}

CASE_ON(ALL, "receive/bad_lkey",
	"IBA 9, responder errors: a receive with a wrong key fails, and a reliable sender is told")
{
	pair();
	receive_is_refused(b.mr->lkey ^ 0x5a);
}

CASE_ON(RC, "receive/not_writable", "ibv_reg_mr(3): a receive needs local write")
{
	pair();
	receive_is_refused(region(b.memory, b.size, 0)->lkey);
}

CASE_ON(RC, "receive/lkey_of_other_pd",
	"IBA 10, protection domains: a receive's region must be in the QP's PD")
{
	pair();
	receive_is_refused(in_other_pd(&b)->lkey);
}

CASE_ON(RC, "receive/past_end",
	"IBA 11, completion errors: a receive's bytes must be in their region")
{
	pair();
	receive_is_refused(region(b.memory, REMOTE + LENGTH - 1, full_access())->lkey);
}

CASE_ON(RC, "write/right_taken_away", "IBA 11, modify QP: a right can be taken away in RTS")
{
	pair();
	works(request(IBV_WR_RDMA_WRITE, 4));
	b.link.qp_access_flags = 0;
	DONE(try_move(&b, IBV_QPS_RTS, IBV_QP_STATE | IBV_QP_ACCESS_FLAGS));
	is_refused(request(IBV_WR_RDMA_WRITE, 100));
}
