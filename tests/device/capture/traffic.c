// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * traffic IPV4 IPV4 PART...: sends each kind of packet between the two devices that have those addresses. Each step
 * ends before the next begins, so every run has the same packets in the same order, on any implementation.
 */
#include <arpa/inet.h>
#include <errno.h>
#include <rdma/rdma_cma.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define must(condition) ((condition) ? (void)0 : stop(__LINE__, #condition))

enum { BUFFER_SIZE = 1 << 17, IOVA = 0x10000000, QKEY = 0x11223344, PORT = 7471, LONG = 70001 };
enum { REMOTE = IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_ATOMIC };

/* The first wraps within the first long message. */
enum { NEAR_PSN = 0xfffffb, FAR_PSN = 0x123456 };

struct end {
	struct sockaddr_in address;
	struct rdma_event_channel *channel;
	struct ibv_context *context;
	struct ibv_pd *pd;
	struct ibv_cq *cq;
	struct ibv_mr *mr;
	struct ibv_qp *qp;
	uint16_t lid;
	uint8_t ipv4_index;
};

/* What a pair of QPs may have other than the usual. */
struct path {
	bool is_ipv6;
	uint8_t timeout, rnr_retry;
	enum ibv_mtu mtu;
};

static struct end near, far;

__attribute__((noreturn)) static void stop(int line, const char *condition)
{
	fprintf(stderr, "traffic.c:%d: %s is false; errno is %d\n", line, condition, errno);
	exit(1);
}

static union ibv_gid gid_at(const struct end *end, int index)
{
	union ibv_gid gid = { 0 };

	return ibv_query_gid(end->context, 1, index, &gid) ? (union ibv_gid){ 0 } : gid;
}

static struct rdma_cm_id *bound_id(struct end *end, enum rdma_port_space space, uint16_t port)
{
	struct sockaddr_in address = end->address;
	struct rdma_cm_id *id;

	address.sin_port = htons(port);
	must(!rdma_create_id(end->channel, &id, NULL, space));
	must(!rdma_bind_addr(id, (struct sockaddr *)&address) && id->verbs);
	return id;
}

static void open_end(struct end *end, const char *address, uint8_t step)
{
	uint8_t *buffer = aligned_alloc(4096, BUFFER_SIZE);
	struct ibv_port_attr port;

	end->address.sin_family = AF_INET;
	must(buffer && inet_pton(AF_INET, address, &end->address.sin_addr) == 1);
	for (size_t i = 0; i < BUFFER_SIZE; i++)
		buffer[i] = (uint8_t)(i % 251 * step + 1);
	must(end->channel = rdma_create_event_channel());
	end->context = bound_id(end, RDMA_PS_TCP, PORT - 1)->verbs;
	must(end->pd = ibv_alloc_pd(end->context));
	must(end->cq = ibv_create_cq(end->context, 256, NULL, NULL, 0));
	must(end->mr = ibv_reg_mr_iova(end->pd, buffer, BUFFER_SIZE, IOVA,
				       IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_MW_BIND | REMOTE));
	must(!ibv_query_port(end->context, 1, &port));
	end->lid = port.lid;
	for (uint8_t index = 1; index < 64 && index < port.gid_tbl_len; index++)
		if (!memcmp(gid_at(end, index).raw + 12, &end->address.sin_addr, 4))
			end->ipv4_index = index;
}

/* On InfiniBand the IPv6 path has a GRH, and the other none. */
static struct ibv_ah_attr route(const struct end *from, const struct end *to, bool is_ipv6)
{
	return (struct ibv_ah_attr){ .grh = { .dgid = gid_at(to, is_ipv6 ? 0 : to->ipv4_index),
					      .sgid_index = is_ipv6 ? 0 : from->ipv4_index,
					      .flow_label = is_ipv6 ? 0x54321 : 0,
					      .hop_limit = 64,
					      .traffic_class = 0x68 },
				     .dlid = to->lid,
				     .sl = to->lid ? 3 : 0,
				     .is_global = is_ipv6 || !to->lid,
				     .port_num = 1 };
}

static struct ibv_qp_init_attr qp_wanted(struct ibv_cq *cq, enum ibv_qp_type type)
{
	return (struct ibv_qp_init_attr){
		.send_cq = cq, .recv_cq = cq, .cap = { 4, 4, 1, 1, 0 }, .qp_type = type
	};
}

static struct ibv_qp *new_qp(const struct end *end, struct ibv_cq *cq, enum ibv_qp_type type)
{
	struct ibv_qp_init_attr wanted = qp_wanted(cq, type);
	struct ibv_qp_attr attr = { .qp_state = IBV_QPS_INIT,
				    .qkey = QKEY,
				    .qp_access_flags =
					    type == IBV_QPT_RC ? REMOTE : IBV_ACCESS_REMOTE_WRITE,
				    .port_num = 1 };
	struct ibv_qp *qp = ibv_create_qp(end->pd, &wanted);

	must(qp &&
	     !ibv_modify_qp(qp, &attr,
			    IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT |
				    (type == IBV_QPT_UD ? IBV_QP_QKEY : IBV_QP_ACCESS_FLAGS)));
	return qp;
}

static void start_qp(struct ibv_qp *qp, const struct end *end, const struct end *peer,
		     struct path path)
{
	bool is_rc = qp->qp_type == IBV_QPT_RC;
	struct ibv_qp_attr attr = { .qp_state = IBV_QPS_RTR,
				    .path_mtu = path.mtu ? path.mtu : IBV_MTU_1024,
				    .rq_psn = end == &near ? FAR_PSN : NEAR_PSN,
				    .sq_psn = end == &near ? NEAR_PSN : FAR_PSN,
				    .dest_qp_num = peer->qp->qp_num,
				    .ah_attr = route(end, peer, path.is_ipv6),
				    .max_rd_atomic = 1,
				    .max_dest_rd_atomic = 1,
				    .min_rnr_timer = 14,
				    .timeout = path.timeout ? path.timeout : 22,
				    .retry_cnt = 2,
				    .rnr_retry = path.rnr_retry };
	int rtr = IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
		  (is_rc ? IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER : 0);
	int rts = IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_MAX_QP_RD_ATOMIC;

	must(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | (qp->qp_type == IBV_QPT_UD ? 0 : rtr)));
	attr.qp_state = IBV_QPS_RTS;
	must(!ibv_modify_qp(qp, &attr, IBV_QP_STATE | IBV_QP_SQ_PSN | (is_rc ? rts : 0)));
}

/* Earlier QPs stay, so that no number comes twice. */
static void new_pair(enum ibv_qp_type type, struct path path)
{
	near.qp = new_qp(&near, near.cq, type);
	far.qp = new_qp(&far, far.cq, type);
	start_qp(near.qp, &near, &far, path);
	start_qp(far.qp, &far, &near, path);
}

/* Not every provider tells one failure from another. */
static void await(const struct end *end, enum ibv_wc_status status)
{
	struct ibv_wc wc;
	int count;

	while (!(count = ibv_poll_cq(end->cq, 1, &wc)))
		;
	must(count == 1 && !wc.status == !status);
}

static void post_receive(const struct end *end, uint32_t length)
{
	struct ibv_sge sge = { IOVA, length, end->mr->lkey };
	struct ibv_recv_wr wr = { .sg_list = &sge, .num_sge = 1 }, *bad;

	must(!ibv_post_recv(end->qp, &wr, &bad));
}

static void execute(const struct end *end, struct ibv_send_wr wr, uint32_t length,
		    enum ibv_wc_status status)
{
	struct ibv_sge sge = { IOVA, length, end->mr->lkey };
	struct ibv_send_wr *bad;

	wr.sg_list = &sge;
	wr.num_sge = !!length;
	wr.send_flags |= IBV_SEND_SIGNALED;
	must(!ibv_post_send(end->qp, &wr, &bad));
	await(end, status);
}

/* For a WR that takes a receive. */
static void deliver(const struct end *from, struct ibv_send_wr wr, uint32_t length)
{
	const struct end *to = from == &near ? &far : &near;

	post_receive(to, BUFFER_SIZE);
	execute(from, wr, length, IBV_WC_SUCCESS);
	await(to, IBV_WC_SUCCESS);
}

static struct ibv_send_wr wr_of(enum ibv_wr_opcode opcode)
{
	return (struct ibv_send_wr){ .opcode = opcode,
				     .imm_data = htonl(0xa1b2c3d4),
				     .wr.rdma = { IOVA + 8, far.mr->rkey } };
}

static struct ibv_send_wr solicited(struct ibv_send_wr wr)
{
	wr.send_flags = IBV_SEND_SOLICITED;
	return wr;
}

static struct ibv_send_wr atomic(enum ibv_wr_opcode opcode, uint64_t compare_add)
{
	return (struct ibv_send_wr){ .opcode = opcode,
				     .wr.atomic = { IOVA + 64, compare_add, 0x1112131415161718,
						    far.mr->rkey } };
}

static void send_and_write(void)
{
	static const uint32_t lengths[] = { 0, 1, 1024, 1026, 3075 };

	for (size_t i = 0; i < sizeof(lengths) / sizeof(*lengths); i++) {
		deliver(&near, wr_of(IBV_WR_SEND), lengths[i]);
		deliver(&near, solicited(wr_of(IBV_WR_SEND_WITH_IMM)), lengths[i]);
		execute(&near, wr_of(IBV_WR_RDMA_WRITE), lengths[i], IBV_WC_SUCCESS);
		deliver(&near, solicited(wr_of(IBV_WR_RDMA_WRITE_WITH_IMM)), lengths[i]);
	}
	deliver(&far, wr_of(IBV_WR_SEND), 7);
}

static void send_with_invalidate(uint32_t length)
{
	struct ibv_mw *mw = ibv_alloc_mw(far.pd, IBV_MW_TYPE_2);
	struct ibv_send_wr bind = { .opcode = IBV_WR_BIND_MW };

	must(mw);
	bind.bind_mw.mw = mw;
	bind.bind_mw.rkey = ibv_inc_rkey(mw->rkey);
	bind.bind_mw.bind_info =
		(struct ibv_mw_bind_info){ far.mr, IOVA, 64, IBV_ACCESS_REMOTE_READ };
	execute(&far, bind, 0, IBV_WC_SUCCESS);
	deliver(&near,
		(struct ibv_send_wr){ .opcode = IBV_WR_SEND_WITH_INV,
				      .invalidate_rkey = bind.bind_mw.rkey },
		length);
}

static void reliable(void)
{
	new_pair(IBV_QPT_RC, (struct path){ 0 });
	send_and_write();
	execute(&near, wr_of(IBV_WR_RDMA_READ), 5, IBV_WC_SUCCESS);
	execute(&near, wr_of(IBV_WR_RDMA_READ), 2048, IBV_WC_SUCCESS);
	execute(&near, wr_of(IBV_WR_RDMA_READ), LONG, IBV_WC_SUCCESS);
	execute(&near, wr_of(IBV_WR_RDMA_WRITE), LONG / 2, IBV_WC_SUCCESS);

	new_pair(IBV_QPT_RC, (struct path){ .is_ipv6 = true, .mtu = IBV_MTU_256 });
	deliver(&near, wr_of(IBV_WR_SEND), 601);
	execute(&near, wr_of(IBV_WR_RDMA_READ), 600, IBV_WC_SUCCESS);
}

static void atomics(void)
{
	new_pair(IBV_QPT_RC, (struct path){ 0 });
	execute(&near, atomic(IBV_WR_ATOMIC_FETCH_AND_ADD, 0x0102), 8, IBV_WC_SUCCESS);
	execute(&near, atomic(IBV_WR_ATOMIC_CMP_AND_SWP, 0x0304), 8, IBV_WC_SUCCESS);
}

static void windows(void)
{
	new_pair(IBV_QPT_RC, (struct path){ 0 });
	send_with_invalidate(2);
	send_with_invalidate(1500);
}

static void failures(void)
{
	struct ibv_send_wr outside = wr_of(IBV_WR_RDMA_WRITE);

	new_pair(IBV_QPT_RC, (struct path){ .rnr_retry = 1 });
	execute(&near, wr_of(IBV_WR_SEND), 10, IBV_WC_RNR_RETRY_EXC_ERR);

	new_pair(IBV_QPT_RC, (struct path){ 0 });
	deliver(&near, wr_of(IBV_WR_SEND), 10);
	outside.wr.rdma.remote_addr += BUFFER_SIZE;
	execute(&near, outside, 10, IBV_WC_REM_ACCESS_ERR);

	new_pair(IBV_QPT_RC, (struct path){ 0 });
	must(!ibv_modify_qp(far.qp, &(struct ibv_qp_attr){ 0 }, IBV_QP_ACCESS_FLAGS));
	execute(&near, wr_of(IBV_WR_RDMA_READ), 10, IBV_WC_REM_INV_REQ_ERR);

	new_pair(IBV_QPT_RC, (struct path){ .timeout = 12 });
	must(!ibv_modify_qp(far.qp, &(struct ibv_qp_attr){ .qp_state = IBV_QPS_RESET },
			    IBV_QP_STATE));
	execute(&near, wr_of(IBV_WR_SEND), 10, IBV_WC_RETRY_EXC_ERR);
}

/* Linux 6.1's Soft-RoCE answers this with the wrong NAK. */
static void overflow(void)
{
	new_pair(IBV_QPT_RC, (struct path){ 0 });
	post_receive(&far, 1100);
	execute(&near, wr_of(IBV_WR_SEND), 2500, IBV_WC_REM_INV_REQ_ERR);
	await(&far, IBV_WC_LOC_LEN_ERR);
}

static struct ibv_send_wr datagram(enum ibv_wr_opcode opcode, struct ibv_ah_attr to, uint32_t qpn)
{
	struct ibv_send_wr wr = wr_of(opcode);

	must(wr.wr.ud.ah = ibv_create_ah(near.pd, &to));
	wr.wr.ud.remote_qpn = qpn;
	wr.wr.ud.remote_qkey = QKEY;
	return wr;
}

/* The group has that many members, each with its own CQ. */
static void multicast(const char *group, bool is_ipv6, int members)
{
	struct ibv_ah_attr to = route(&near, &far, is_ipv6);

	must(inet_pton(AF_INET6, group, &to.grh.dgid) == 1);
	to.dlid = far.lid ? 0xc001 : 0;
	to.is_global = true;
	to.grh.hop_limit = 9;
	while (members--) {
		struct ibv_qp *qp =
			new_qp(&far, ibv_create_cq(far.context, 8, NULL, NULL, 0), IBV_QPT_UD);

		start_qp(qp, &far, &near, (struct path){ 0 });
		must(!ibv_attach_mcast(qp, &to.grh.dgid, to.dlid));
	}
	execute(&near, datagram(IBV_WR_SEND, to, 0xffffff), 33, IBV_WC_SUCCESS);
}

static void unreliable(void)
{
	new_pair(IBV_QPT_UC, (struct path){ 0 });
	send_and_write();
}

static void datagrams(void)
{
	new_pair(IBV_QPT_UD, (struct path){ 0 });
	deliver(&near, datagram(IBV_WR_SEND, route(&near, &far, false), far.qp->qp_num), 1024);
	deliver(&near,
		solicited(datagram(IBV_WR_SEND_WITH_IMM, route(&near, &far, true), far.qp->qp_num)),
		6);
	execute(&near, datagram(IBV_WR_SEND, route(&near, &far, false), 0xf000), 9, IBV_WC_SUCCESS);
}

static void groups(void)
{
	new_pair(IBV_QPT_UD, (struct path){ 0 });
	multicast("ff0e::1234:5678", true, 3);
	multicast(far.lid ? "ff0e::1" : "::ffff:239.129.2.3", false, 0);
}

static struct rdma_cm_id *await_event(const struct end *end, enum rdma_cm_event_type type)
{
	struct rdma_cm_event *event;
	struct rdma_cm_id *id;

	must(!rdma_get_cm_event(end->channel, &event) && event->event == type);
	id = event->id;
	rdma_ack_cm_event(event);
	return id;
}

static void give_qp(struct end *end, struct rdma_cm_id *id)
{
	struct ibv_qp_init_attr wanted = qp_wanted(end->cq, id->qp_type);

	must(!rdma_create_qp(id, end->pd, &wanted));
	end->qp = id->qp;
}

static struct rdma_cm_id *request(enum rdma_port_space space, uint16_t port)
{
	static uint16_t own_port = PORT + 100;
	struct rdma_cm_id *id = bound_id(&near, space, own_port++);
	struct sockaddr_in to = far.address;

	to.sin_port = htons(port);
	must(!rdma_resolve_addr(id, NULL, (struct sockaddr *)&to, 60000));
	await_event(&near, RDMA_CM_EVENT_ADDR_RESOLVED);
	must(!rdma_resolve_route(id, 60000));
	await_event(&near, RDMA_CM_EVENT_ROUTE_RESOLVED);
	give_qp(&near, id);
	must(!rdma_connect(id, &(struct rdma_conn_param){ "request", 7, 3, 2, 1, 5, 6, 0, 0 }));
	return id;
}

static struct rdma_cm_id *accept_request(void)
{
	struct rdma_cm_id *id = await_event(&far, RDMA_CM_EVENT_CONNECT_REQUEST);

	give_qp(&far, id);
	must(!rdma_accept(id, &(struct rdma_conn_param){ "reply", 5, 2, 1, 1, 0, 4, 0, 0 }));
	await_event(&near, RDMA_CM_EVENT_ESTABLISHED);
	return id;
}

static void refusals(enum rdma_port_space space, enum rdma_cm_event_type event)
{
	request(space, PORT);
	must(!rdma_reject(await_event(&far, RDMA_CM_EVENT_CONNECT_REQUEST), "no", 2));
	await_event(&near, event);
	request(space, PORT + 1);
	await_event(&near, event);
}

static void connections(void)
{
	struct rdma_cm_id *active, *passive;

	must(!rdma_listen(bound_id(&far, RDMA_PS_TCP, PORT), 8));
	active = request(RDMA_PS_TCP, PORT);
	passive = accept_request();
	await_event(&far, RDMA_CM_EVENT_ESTABLISHED);
	deliver(&near, wr_of(IBV_WR_SEND), 4);
	deliver(&far, wr_of(IBV_WR_SEND), 4);
	must(!rdma_disconnect(active));
	await_event(&far, RDMA_CM_EVENT_DISCONNECTED);
	must(!rdma_disconnect(passive));
	await_event(&near, RDMA_CM_EVENT_DISCONNECTED);
	must(!rdma_destroy_id(active) && !rdma_destroy_id(passive));
	refusals(RDMA_PS_TCP, RDMA_CM_EVENT_REJECTED);

	must(!rdma_listen(bound_id(&far, RDMA_PS_UDP, PORT), 8));
	request(RDMA_PS_UDP, PORT);
	accept_request();
	refusals(RDMA_PS_UDP, RDMA_CM_EVENT_UNREACHABLE);
}

/* What has completed must be in the capture, though no code of the process runs again. */
static void die(void)
{
	raise(SIGKILL);
}

static void send_part(const char *name)
{
	static const struct {
		const char *name;
		void (*send)(void);
	} parts[] = { { "rc", reliable },   { "atomics", atomics },   { "mw", windows },
		      { "naks", failures }, { "overflow", overflow }, { "uc", unreliable },
		      { "ud", datagrams },  { "multicast", groups },  { "cm", connections },
		      { "die", die } };
	size_t i = 0;

	while (strcmp(parts[i].name, name) != 0)
		must(++i < sizeof(parts) / sizeof(*parts));
	parts[i].send();
}

int main(int argc, char **argv)
{
	must(argc > 3);
	open_end(&near, argv[1], 1);
	open_end(&far, argv[2], 3);

	/* Two devices may number their QPs alike, which would hide a packet that names the wrong one. */
	for (int i = 0; i < 32; i++)
		new_qp(&far, far.cq, IBV_QPT_UD);
	for (int i = 3; i < argc; i++)
		send_part(argv[i]);
	return 0;
}
