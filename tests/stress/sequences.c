// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * sequences GID_INDEX FIRST_SEED LAST_SEED [TRANSCRIPT]: makes random calls, and prints their
 * transcript, which must match the one that is given. A name in brackets is that of a deviation in
 * conformance/deviations/rxe.ini, which is avoided.
 */
#include <string.h>

#include "chance.h"
#include "check.h"
#include "transcript.h"
#include "world.h"

enum { STEPS = 500, DATAGRAM_ORDER = 10 };
enum { PIECES = 3, INLINE = 64, CQ_SIZE = 127, QKEY = 0x1234, NO_KEY = 0x7fff00 };
enum {
	ALL_RIGHTS = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ |
		     IBV_ACCESS_REMOTE_ATOMIC
};

_Alignas(4096) struct memory memory;
struct world world;

static struct ibv_context *context;
static struct ibv_ah_attr path = { .is_global = 1, .port_num = 1, .grh.hop_limit = 1 };

/* Mostly the first, so that things fit together. */
static struct domain *some_domain(void)
{
	return &world.domains[one_in(4) ? below(PDS) : 0];
}

static void change_pd(void)
{
	struct domain *domain = some_domain();
	bool is_used = false;

	for (size_t i = 0; i < QPS; i++)
		is_used |= world.ends[i].qp && world.ends[i].domain == domain;
	for (size_t i = 0; i < SRQS; i++)
		is_used |= world.srqs[i] && world.srqs[i]->pd == domain->pd;
	if (domain->whole && !is_used && DO(dereg_mr, domain->whole))
		domain->whole = NULL;
	if (domain->pd && DO(dealloc_pd, domain->pd))
		domain->pd = NULL;
	if (!domain->pd)
		CHECK((domain->pd = MAKE(alloc_pd, context)));
	if (!domain->whole)
		CHECK((domain->whole =
			       MAKE(reg_mr, domain->pd, &memory, sizeof(memory), ALL_RIGHTS)));
}

/* A short one ends within the target, so only a peer overruns it: [flushed-culprit]. */
static void change_mr(void)
{
	uint32_t i = below(MRS), rights = one_in(2) ? ALL_RIGHTS : below(ALL_RIGHTS + 1);
	size_t length = i % 2 ? ZONE + below(ZONE) : sizeof(memory);

	transcript_add(" mr%u rights %u length %zu", i, rights, length);
	if (world.mrs[i] && DO(dereg_mr, world.mrs[i]))
		world.mrs[i] = NULL;
	else if ((world.mrs[i] = MAKE(reg_mr, some_domain()->pd, &memory, length, rights)))
		world.keys[i] = world.mrs[i]->rkey;
}

static void change_cq(void)
{
	struct ibv_cq **cq = &world.cqs[below(CQS)];
	int size = one_in(8) ? INT32_MAX : CQ_SIZE + (int)below(CQ_SIZE);

	if (!*cq)
		*cq = MAKE(create_cq, context, size, NULL, NULL, 0);
	else if (one_in(2))
		DO(resize_cq, *cq, size);
	else if (DO(destroy_cq, *cq))
		*cq = NULL;
}

/* A device may round a queue's size up, and these leave no need to. */
static uint32_t some_depth(void)
{
	return one_in(32) ? 1U << 30 : (4U << below(3)) - 1;
}

static void change_srq(void)
{
	uint32_t i = below(SRQS);
	struct ibv_srq **srq = &world.srqs[i];
	struct ibv_srq_init_attr wanted = { .attr = { some_depth(), PIECES, 0 } };

	transcript_add(" srq%u depth %u", i, wanted.attr.max_wr);
	if (!*srq) {
		*srq = MAKE(create_srq, world.domains[0].pd, &wanted);
	} else if (one_in(2)) {
		wanted.attr.srq_limit = below(20);
		DO(modify_srq, *srq, &wanted.attr, IBV_SRQ_LIMIT);
		if (DO(query_srq, *srq, &wanted.attr))
			transcript_add(" limit %u", wanted.attr.srq_limit);
	} else if (DO(destroy_srq, *srq)) {
		*srq = NULL;
	}
}

static void create_qp(struct end *end, enum ibv_qp_type type)
{
	struct ibv_qp_init_attr wanted = { .qp_type = type,
					   .cap = { 7, 0, PIECES, PIECES, INLINE } };

	wanted.send_cq = world.cqs[below(CQS)];
	wanted.recv_cq = world.cqs[below(CQS)];
	wanted.cap.max_recv_wr = some_depth();
	end->domain = some_domain();

	/* A QP shares only its own PD's receives: [srq-domain]. */
	if (end->domain == world.domains && one_in(3))
		wanted.srq = world.srqs[type == IBV_QPT_UD];
	if (!wanted.send_cq || !wanted.recv_cq)
		return;
	transcript_add(" qp%td type %d depth %u srq %d", end - world.ends, type,
		       wanted.cap.max_recv_wr, !!wanted.srq);
	end->qp = MAKE(create_qp, end->domain->pd, &wanted);
	end->number = end->qp ? end->qp->qp_num : 0;
	end->state = IBV_QPS_RESET;
}

static void destroy_qp(struct end *end)
{
	if (end->qp)
		CHECK(DO(destroy_qp, end->qp));
	end->qp = NULL;
}

static void agree(struct end *end)
{
	end->psn = peer_of(end)->psn = one_in(2) ? 0xffffff - below(8) : below(1 << 24);
	end->mtu = peer_of(end)->mtu = IBV_MTU_256 + below(3);
}

static void replace_pair(struct end *end)
{
	enum ibv_qp_type type = one_in(2) ? IBV_QPT_RC : one_in(2) ? IBV_QPT_UC : IBV_QPT_UD;

	destroy_qp(peer_of(end));
	agree(end);
	create_qp(end, type);
	if (end->qp)
		create_qp(peer_of(end), type);
	if (!peer_of(end)->qp)
		destroy_qp(end);
}

static int mask_for(const struct end *end, enum ibv_qp_state to)
{
	enum ibv_qp_type type = end->qp->qp_type;
	int connected = IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN;
	int retries =
		IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC;

	if (to == IBV_QPS_INIT)
		return IBV_QP_PKEY_INDEX | IBV_QP_PORT |
		       (type == IBV_QPT_UD ? IBV_QP_QKEY : IBV_QP_ACCESS_FLAGS);
	if (to == IBV_QPS_RTR && type == IBV_QPT_RC)
		return connected | IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER;
	if (to == IBV_QPS_RTR)
		return type == IBV_QPT_UC ? connected : 0;
	if (to == IBV_QPS_RTS && end->state == IBV_QPS_RTR)
		return IBV_QP_SQ_PSN | (type == IBV_QPT_RC ? retries : 0);
	return 0;
}

/* Every value is in range, and retries run out: [unchecked-attributes], [endless-retries]. */
static void move(struct end *end, enum ibv_qp_state to, int wrong_bits)
{
	struct ibv_qp_attr wanted = { .qp_state = to,
				      .path_mtu = end->mtu,
				      .qkey = QKEY,
				      .rq_psn = end->psn,
				      .sq_psn = end->psn,
				      .dest_qp_num = peer_of(end)->number,
				      .qp_access_flags = one_in(8) ? below(8) * 2 : ALL_RIGHTS,
				      .ah_attr = path,
				      .max_rd_atomic = CHAIN,
				      .max_dest_rd_atomic = CHAIN,
				      .min_rnr_timer = 1,
				      .port_num = 1,
				      .timeout = 11,
				      .retry_cnt = 6,
				      .rnr_retry = 1 };
	int mask = IBV_QP_STATE | (mask_for(end, to) ^ wrong_bits);

	if (!end->qp)
		return;
	transcript_add(" qp%td to %d mask %#x rights %u", end - world.ends, to, mask,
		       wanted.qp_access_flags);
	if (!DO(modify_qp, end->qp, &wanted, mask))
		return;
	end->state = to;
	if (mask & IBV_QP_ACCESS_FLAGS)
		end->rights = wanted.qp_access_flags;
}

/* SQD is left only for the error state: [endless-drain]. A second reset mends [stale-send-index]. */
static void reset(struct end *end)
{
	if (end->state == IBV_QPS_SQD) {
		move(end, IBV_QPS_ERR, 0);
		return;
	}
	move(end, IBV_QPS_RESET, 0);
	move(end, IBV_QPS_RESET, 0);
}

/* Both start again, or their sequence numbers would differ. */
static void reset_pair(struct end *end)
{
	reset(end);
	if (peer_of(end)->qp)
		reset(peer_of(end));
	agree(end);
}

static void move_anyhow(struct end *end)
{
	static const int bits[] = { IBV_QP_ACCESS_FLAGS, IBV_QP_PKEY_INDEX, IBV_QP_PORT,
				    IBV_QP_QKEY,	 IBV_QP_PATH_MTU,   IBV_QP_TIMEOUT,
				    IBV_QP_RQ_PSN,	 IBV_QP_SQ_PSN,	    IBV_QP_MIN_RNR_TIMER,
				    IBV_QP_DEST_QPN };
	enum ibv_qp_state to = below(IBV_QPS_ERR + 1);

	if (to == IBV_QPS_RESET || end->state == IBV_QPS_SQD)
		reset_pair(end);
	else
		move(end, to, one_in(2) ? bits[below(sizeof(bits) / sizeof(*bits))] : 0);
}

static void move_on(struct end *end)
{
	if (end->state == IBV_QPS_ERR || end->state == IBV_QPS_SQD)
		reset_pair(end);
	else
		move(end, end->state < IBV_QPS_RTS ? end->state + 1 : IBV_QPS_RTS, 0);
}

/* Cuts that many bytes, somewhere in the zone, into pieces. */
static void cut(struct ibv_sge *pieces, int count, const uint8_t *zone, uint32_t length,
		uint32_t key)
{
	uintptr_t start = (uintptr_t)zone + below(ZONE - length + 1);

	for (int i = 0; i < count; i++) {
		pieces[i] =
			(struct ibv_sge){ start, i + 1 < count ? below(length + 1) : length, key };
		start += pieces[i].length;
		length -= pieces[i].length;
	}
}

/* Each has room and a good key, and none is posted in error: [receive-status], [late-receive]. */
static bool post_receive(struct end *end, bool may_be_wrong)
{
	struct ibv_sge pieces[PIECES + 1] = { { (uintptr_t)memory.header, sizeof(memory.header),
						end->domain->whole->lkey } };
	struct ibv_recv_wr *refused, wr = { .wr_id = 2 * ++world.serial + 1, .sg_list = pieces };
	int headers = end->qp->qp_type == IBV_QPT_UD;

	wr.num_sge = may_be_wrong && one_in(16) ? PIECES + 1 : 1 + headers + (int)below(2);
	cut(pieces + headers, wr.num_sge - headers, memory.inbox, LONGEST, pieces[0].lkey);
	transcript_add(" qp%td pieces %d", end - world.ends, wr.num_sge);
	if (end->qp->srq)
		return DO(post_srq_recv, end->qp->srq, &wr, &refused);
	return end->state != IBV_QPS_ERR && DO(post_recv, end->qp, &wr, &refused);
}

static bool is_atomic(enum ibv_wr_opcode opcode)
{
	return opcode == IBV_WR_ATOMIC_CMP_AND_SWP || opcode == IBV_WR_ATOMIC_FETCH_AND_ADD;
}

static void aim(const struct end *end, struct ibv_send_wr *wr, uint32_t length)
{
	const struct end *peer = peer_of(end);
	uint32_t key = wr->opcode != IBV_WR_RDMA_WRITE_WITH_IMM && one_in(6) ?
			       world.keys[below(MRS)] :
			       peer->domain->whole->rkey;
	uintptr_t address = (uintptr_t)memory.target + below(ZONE - length + 1);

	if (end->ah) {
		/* The top bit is never set: [controlled-qkey]. */
		wr->wr.ud.remote_qkey = QKEY + one_in(8);
		wr->wr.ud.remote_qpn = peer->number;
		wr->wr.ud.ah = end->ah;
	} else if (is_atomic(wr->opcode)) {
		wr->wr.atomic.remote_addr = one_in(16) ? address : address & ~(uintptr_t)7;
		wr->wr.atomic.rkey = key;
		wr->wr.atomic.compare_add = one_in(2) ? 0 : draw(&chance);
		wr->wr.atomic.swap = draw(&chance);
	} else {
		wr->wr.rdma.remote_addr = address;
		wr->wr.rdma.rkey = key;
	}
}

/* No datagram is too long: [long-datagram]. */
static void fill_request(struct end *end, struct ibv_send_wr *wr)
{
	uint32_t length = up_to_order(end->ah ? DATAGRAM_ORDER : LONGEST_ORDER);
	bool fetches;

	wr->wr_id = 2 * ++world.serial;
	wr->opcode =
		end->ah ? IBV_WR_SEND + below(2) :
			  below(end->qp->qp_type == IBV_QPT_RC ? IBV_WR_ATOMIC_FETCH_AND_ADD + 1 :
								 IBV_WR_RDMA_READ);
	fetches = wr->opcode >= IBV_WR_RDMA_READ;
	wr->imm_data = (uint32_t)draw(&chance);
	wr->send_flags = !wr->next || one_in(2) ? IBV_SEND_SIGNALED : 0;
	wr->num_sge = one_in(32) ? 64 : 1 + (int)below(PIECES);
	if (is_atomic(wr->opcode)) {
		length = sizeof(uint64_t);
		wr->num_sge = 1;
	}
	if (!fetches && one_in(length <= INLINE ? 3 : 32))
		wr->send_flags |= IBV_SEND_INLINE;

	/* No fence is on or before a fetch: [retried-fence]. */
	if (!end->ah && !fetches && !wr->next && one_in(2))
		wr->send_flags |= IBV_SEND_FENCE;
	cut(wr->sg_list, wr->num_sge, fetches ? memory.fetched : memory.source, length,
	    end->domain->whole->lkey);
	aim(end, wr, length);
	transcript_add(" (op %d flags %u length %u pieces %d)", wr->opcode, wr->send_flags, length,
		       wr->num_sge);
}

/*
 * A write with immediate data always has its receive and its rights. Only its last packet asks for
 * the receive, and the checks have no set order. So without the one, how much of it lands is the
 * device's choice; without the other, so is whether it takes the receive. No case can judge either.
 */
static void prepare_peer(struct end *peer, struct ibv_send_wr *wr, bool is_served)
{
	if (wr->opcode == IBV_WR_SEND || wr->opcode == IBV_WR_SEND_WITH_IMM) {
		if (is_served)
			post_receive(peer, false);
	} else if (wr->opcode == IBV_WR_RDMA_WRITE_WITH_IMM &&
		   !(is_served && peer->rights & IBV_ACCESS_REMOTE_WRITE &&
		     post_receive(peer, false))) {
		wr->opcode = IBV_WR_RDMA_WRITE;
	}
}

static bool may_be_refused(const struct ibv_send_wr *wr)
{
	return wr->num_sge > PIECES || wr->send_flags & IBV_SEND_INLINE ||
	       (is_atomic(wr->opcode) && wr->wr.atomic.remote_addr % sizeof(uint64_t));
}

/* Nothing is posted in SQD: [sqd-stalls]. */
static void post_requests(struct end *end)
{
	struct ibv_sge pieces[CHAIN][64];
	struct ibv_send_wr chain[CHAIN], *refused = NULL;
	uint32_t count = 1 + below(CHAIN);
	bool is_served = peer_of(end)->qp && !one_in(8);

	if (end->state == IBV_QPS_SQD)
		return;
	if (end->qp->qp_type == IBV_QPT_UD)
		CHECK((end->ah = MAKE(create_ah, end->domain->pd, &path)));
	for (uint32_t i = 0; i < count; i++) {
		chain[i] = (struct ibv_send_wr){ .next = i + 1 < count ? &chain[i + 1] : NULL,
						 .sg_list = pieces[i] };
		fill_request(end, &chain[i]);
		prepare_peer(peer_of(end), &chain[i], is_served);

		/* The last one to be taken must say when it is done. */
		if (i && may_be_refused(&chain[i]))
			chain[i - 1].send_flags |= IBV_SEND_SIGNALED;
	}

	/*
	 * Only RC has a wrong local key: [no-sqe]. No fetch has: a device may find it before the peer
	 * acts or when the answer comes, so the cases allow both.
	 */
	if (end->qp->qp_type == IBV_QPT_RC && chain->opcode < IBV_WR_RDMA_READ &&
	    chain->num_sge == 1 && one_in(8))
		pieces[0][0].lkey = NO_KEY;
	transcript_add(" qp%td", end - world.ends);
	if (DO(post_send, end->qp, chain, &refused))
		refused = chain + count;
	else if (!refused)
		refused = chain; /* [bad-wr] */
	transcript_add(" took %td", refused - chain);
	CHECK(refused == chain || refused[-1].send_flags & IBV_SEND_SIGNALED);
	for (const struct ibv_send_wr *wr = chain; wr < refused; wr++)
		if (wr->send_flags & IBV_SEND_SIGNALED && end->state >= IBV_QPS_RTS)
			end->awaited = (uint32_t)wr->wr_id;

	/* A reset empties the queue of what was refused: [refused-request]. */
	if (end->state < IBV_QPS_RTS)
		reset_pair(end);
}

static void use_qp(void)
{
	struct end *end = &world.ends[below(QPS)];
	bool is_ready = end->state == IBV_QPS_RTS && peer_of(end)->qp &&
			peer_of(end)->state >= IBV_QPS_RTR && peer_of(end)->state != IBV_QPS_ERR;

	if (!end->qp)
		replace_pair(end);
	else if (one_in(peer_of(end)->qp ? 50 : 3))
		destroy_qp(end);
	else if (one_in(12))
		move_anyhow(end);
	else if (one_in(8))
		post_receive(end, true);
	else if (is_ready || one_in(16))
		post_requests(end);
	else
		move_on(end);
}

static void end_step(void)
{
	transcript_end_step(1 + (int)below(CHAIN));
	for (struct end *end = world.ends; end < world.ends + QPS; end++) {
		if (end->ah)
			CHECK(!ibv_destroy_ah(end->ah));
		end->ah = NULL;
	}
}

static void set_up(struct ibv_device *device)
{
	CHECK((context = ibv_open_device(device)));
	CHECK(!ibv_query_gid(context, 1, path.grh.sgid_index, &path.grh.dgid));
	memset(&world, 0, sizeof(world));
	memset(&memory, 0, sizeof(memory));
	for (size_t i = 0; i < ZONE; i++)
		memory.source[i] = (uint8_t)draw(&chance);
	for (size_t i = 0; i < MRS; i++)
		world.keys[i] = NO_KEY;
	for (struct domain *domain = world.domains; domain < world.domains + PDS; domain++)
		CHECK((domain->pd = ibv_alloc_pd(context)) &&
		      (domain->whole =
			       ibv_reg_mr(domain->pd, &memory, sizeof(memory), ALL_RIGHTS)));
}

/* Closing the device destroys what is left. */
static void run(struct ibv_device *device, unsigned long seed)
{
	static void (*const changes[])(void) = { change_pd, change_mr, change_mr,
						 change_cq, change_cq, change_srq };

	chance = seed;
	set_up(device);
	for (unsigned int step = 0; step < STEPS; step++) {
		transcript_add("%lu.%u", seed, step);
		if (step < STEPS / 25 || one_in(6))
			changes[below(sizeof(changes) / sizeof(*changes))]();
		else
			use_qp();
		end_step();
	}
	CHECK(!ibv_close_device(context));
}

int main(int argc, char **argv)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);

	CHECK((argc == 4 || argc == 5) && devices && *devices);
	setenv("VERBSHIM_INTENDED", "deregistered-mr,unfenced", 1);
	if (argc == 5)
		transcript_follow(argv[4]);
	path.grh.sgid_index = (uint8_t)strtoul(argv[1], NULL, 10);
	for (unsigned long seed = strtoul(argv[2], NULL, 10); seed <= strtoul(argv[3], NULL, 10);
	     seed++)
		run(*devices, seed);
	transcript_end();
	return 0;
}
