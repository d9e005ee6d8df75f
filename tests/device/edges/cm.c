// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The connection manager, through librdmacm. */
#include <arpa/inet.h>
#include <rdma/rdma_cma.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "edges.h"

enum { TIMEOUT_MS = 20000, SOME_QPN = 0x1234 };

static struct rdma_event_channel *channel, *listeners;
static struct rdma_cm_event event; /* the last, without its private data */

/* text is NULL for the device's own address. The result lasts until the next call. */
static struct sockaddr *address(const char *text, uint16_t port)
{
	static union {
		struct sockaddr any;
		struct sockaddr_in ipv4;
		struct sockaddr_in6 ipv6;
	} result;

	result.ipv6 = (struct sockaddr_in6){ .sin6_family = AF_INET6, .sin6_port = htons(port) };
	if (text && inet_pton(AF_INET6, text, &result.ipv6.sin6_addr))
		return &result.any;
	result.ipv4 = (struct sockaddr_in){ .sin_family = AF_INET, .sin_port = htons(port) };
	memcpy(&result.ipv4.sin_addr, ipv4_gid.raw + 12, sizeof(result.ipv4.sin_addr));
	NEED(!text || inet_pton(AF_INET, text, &result.ipv4.sin_addr));
	return &result.any;
}

static struct rdma_cm_id *new_id(struct rdma_event_channel *on, enum rdma_port_space space)
{
	struct rdma_cm_id *id;

	NEED(!rdma_create_id(on, &id, NULL, space));
	return id;
}

static void await(struct rdma_event_channel *on, enum rdma_cm_event_type type)
{
	struct rdma_cm_event *next;

	NEED(!rdma_get_cm_event(on, &next));
	event = *next;
	rdma_ack_cm_event(next);
	NEED(event.event == type);
}

static int try_bind(const char *text, uint16_t port)
{
	return rdma_bind_addr(new_id(channel, RDMA_PS_TCP), address(text, port));
}

static struct rdma_cm_id *resolved(enum rdma_port_space space, uint16_t port)
{
	struct rdma_cm_id *id = new_id(channel, space);

	NEED(!rdma_resolve_addr(id, NULL, address(NULL, port), TIMEOUT_MS));
	await(channel, RDMA_CM_EVENT_ADDR_RESOLVED);
	return id;
}

/* A child of this process can't use its channels. */
static void show_bind_in_child(const char *name, const char *text, uint16_t port)
{
	int status;

	if (!fork()) {
		NEED(channel = rdma_create_event_channel());
		show_status(name, try_bind(text, port));
		_exit(0);
	}
	NEED(wait(&status) > 0 && !status);
}

static void bind_edges(void)
{
	struct rdma_cm_id *id = new_id(channel, RDMA_PS_TCP);

	show_status("cm/bind/low_port", try_bind(NULL, 1023));
	show_status("cm/bind/first_free_port", try_bind(NULL, 1024));
	show_status("cm/bind/taken", try_bind(NULL, 1024));
	show_status("cm/bind/wildcard_over_taken", try_bind("0.0.0.0", 1024));
	show_status("cm/bind/ipv6_wildcard_over_taken", try_bind("::", 1024));
	NEED(!try_bind("0.0.0.0", 2000));
	show_status("cm/bind/under_wildcard", try_bind(NULL, 2000));
	show_status("cm/bind/wildcard_twice", try_bind("0.0.0.0", 2000));
	show_bind_in_child("cm/bind/other_process/taken", NULL, 1024);
	show_bind_in_child("cm/bind/other_process/wildcard_over_taken", "0.0.0.0", 1024);
	show_bind_in_child("cm/bind/other_process/under_wildcard", NULL, 2000);
	show_status("cm/bind/foreign", try_bind("203.0.113.77", 0));
	show_status("cm/bind/foreign_ipv6", try_bind("2001:db8:77::77", 0));
	show_status("cm/bind/link_local_without_scope", try_bind("fe80::77", 0));
	NEED(!rdma_bind_addr(id, address(NULL, 0)));
	show_status("cm/bind/twice", rdma_bind_addr(id, address(NULL, 0)));
	show_status("cm/early/route", rdma_resolve_route(id, TIMEOUT_MS));
	show_status("cm/resolve/other_family",
		    rdma_resolve_addr(id, NULL, address("::", 1), TIMEOUT_MS));
	NEED(!rdma_listen(id, 1));
	show_status("cm/listen/twice", rdma_listen(id, 1));
	show_status("cm/resolve/listener",
		    rdma_resolve_addr(id, NULL, address(NULL, 1), TIMEOUT_MS));
}

static void show_qp_attr(const char *name, struct rdma_cm_id *id, enum ibv_qp_state state)
{
	struct ibv_qp_attr attr = { .qp_state = state };
	int mask;

	if (rdma_init_qp_attr(id, &attr, &mask))
		show_error(name, errno);
	else
		printf("%s\t%#x\n", name, mask);
}

static void unconnected_edges(void)
{
	struct rdma_cm_id *id = resolved(RDMA_PS_TCP, 1), *ud = resolved(RDMA_PS_UDP, 1);
	struct rdma_conn_param param = { .qp_num = SOME_QPN };
	uint8_t byte = 1;
	int word = 1;

	show_status("cm/early/connect", rdma_connect(id, &param));
	show_status("cm/early/accept", rdma_accept(id, &param));
	show_status("cm/early/reject", rdma_reject(id, NULL, 0));
	show_status("cm/early/disconnect", rdma_disconnect(id));
	show_status("cm/early/notify", rdma_notify(id, IBV_EVENT_COMM_EST));
	show_qp_attr("cm/early/qp_attr/init", id, IBV_QPS_INIT);
	show_qp_attr("cm/early/qp_attr/rtr", id, IBV_QPS_RTR);
	show_qp_attr("cm/early/qp_attr/unknown", ud, IBV_QPS_UNKNOWN);
	show_status("cm/listen/resolved", rdma_listen(id, 1));
	show_status("cm/option/unknown", rdma_set_option(id, RDMA_OPTION_ID, 9, &word, 4));
	show_status("cm/option/unknown_level", rdma_set_option(id, 9, 0, &word, 4));
	show_status("cm/option/size", rdma_set_option(id, 0, RDMA_OPTION_ID_TOS, &word, 4));
	show_status("cm/option/null", rdma_set_option(id, 0, RDMA_OPTION_ID_TOS, NULL, 1));
	show_status("cm/option/late_afonly",
		    rdma_set_option(id, 0, RDMA_OPTION_ID_AFONLY, &word, 4));
	show_status("cm/option/ud_ack_timeout",
		    rdma_set_option(ud, 0, RDMA_OPTION_ID_ACK_TIMEOUT, &byte, 1));
	show_status("cm/option/short_path",
		    rdma_set_option(id, RDMA_OPTION_IB, RDMA_OPTION_IB_PATH, &word, 4));
	show_status("cm/join/rc", rdma_join_multicast(id, address("239.1.1.1", 0), NULL));
	show_status("cm/join/wildcard", rdma_join_multicast(ud, address("0.0.0.0", 0), NULL));
	show_status("cm/route/no_timeout", rdma_resolve_route(id, 0));
	rdma_destroy_id(id);
	rdma_destroy_id(ud);
}

/* Returns the active side. The passive side is event.id. */
static struct rdma_cm_id *requested(uint16_t port, struct rdma_conn_param *param)
{
	struct rdma_cm_id *listener = new_id(listeners, RDMA_PS_TCP), *active;

	NEED(!rdma_bind_addr(listener, address(NULL, port)) && !rdma_listen(listener, 1));
	active = resolved(RDMA_PS_TCP, port);
	NEED(!rdma_resolve_route(active, TIMEOUT_MS));
	await(channel, RDMA_CM_EVENT_ROUTE_RESOLVED);
	NEED(!rdma_connect(active, param));
	await(listeners, RDMA_CM_EVENT_CONNECT_REQUEST);
	return active;
}

static void connection_edges(void)
{
	struct rdma_conn_param param = { .flow_control = 2,
					 .retry_count = 9,
					 .rnr_retry_count = 9,
					 .srq = 2,
					 .qp_num = SOME_QPN };
	struct rdma_cm_id *active = requested(3000, &param), *passive = event.id;

	show_number("cm/request/flow_control", event.param.conn.flow_control);
	show_number("cm/request/retry_count", event.param.conn.retry_count);
	show_number("cm/request/rnr_retry_count", event.param.conn.rnr_retry_count);
	show_number("cm/request/srq", event.param.conn.srq);
	show_status("cm/request/connect_again", rdma_connect(active, &param));
	show_status("cm/request/disconnect", rdma_disconnect(passive));
	show_status("cm/request/notify", rdma_notify(passive, IBV_EVENT_COMM_EST));
	show_qp_attr("cm/request/qp_attr/active", active, IBV_QPS_RTR);
	show_qp_attr("cm/request/qp_attr/passive", passive, IBV_QPS_RTR);
	show_qp_attr("cm/request/qp_attr/error", passive, IBV_QPS_ERR);
	param.qp_num++;
	NEED(!rdma_accept(passive, &param));
	await(channel, RDMA_CM_EVENT_CONNECT_RESPONSE);
	show_number("cm/response/retry_count", event.param.conn.retry_count);
	NEED(!rdma_establish(active));
	await(listeners, RDMA_CM_EVENT_ESTABLISHED);
	show_status("cm/established/notify", rdma_notify(passive, IBV_EVENT_COMM_EST));
	show_status("cm/established/accept", rdma_accept(passive, &param));
	show_status("cm/established/reject", rdma_reject(passive, NULL, 0));
	show_status("cm/established/establish", rdma_establish(active));
	NEED(!rdma_disconnect(active));
	await(listeners, RDMA_CM_EVENT_DISCONNECTED);
	NEED(!rdma_disconnect(passive));
	await(channel, RDMA_CM_EVENT_DISCONNECTED);
	show_status("cm/disconnected/disconnect", rdma_disconnect(active));
	show_qp_attr("cm/disconnected/qp_attr/init", active, IBV_QPS_INIT);
	show_qp_attr("cm/disconnected/qp_attr/rtr", active, IBV_QPS_RTR);
	rdma_destroy_id(active);
	rdma_destroy_id(passive);
}

static struct rdma_cm_id *uc_endpoint(struct rdma_event_channel *on, bool is_passive)
{
	struct rdma_addrinfo info = { .ai_flags = is_passive ? RAI_PASSIVE : 0,
				      .ai_family = AF_INET,
				      .ai_qp_type = IBV_QPT_UC,
				      .ai_port_space = RDMA_PS_IB };
	struct rdma_cm_id *id;

	*(is_passive ? &info.ai_src_addr : &info.ai_dst_addr) = address(NULL, 4000);
	*(is_passive ? &info.ai_src_len : &info.ai_dst_len) = sizeof(struct sockaddr_in);
	NEED(!rdma_create_ep(&id, &info, NULL, NULL) && !rdma_migrate_id(id, on));
	return id;
}

static void uc_edges(void)
{
	struct rdma_cm_id *listener = uc_endpoint(listeners, true);
	struct rdma_cm_id *active = uc_endpoint(channel, false);

	NEED(!rdma_listen(listener, 1));
	show_status("cm/uc/ack_timeout",
		    rdma_set_option(active, 0, RDMA_OPTION_ID_ACK_TIMEOUT, &(uint8_t){ 1 }, 1));
	NEED(!rdma_connect(active, &(struct rdma_conn_param){ .qp_num = SOME_QPN + 2 }));
	await(listeners, RDMA_CM_EVENT_CONNECT_REQUEST);
	show_qp_attr("cm/uc/qp_attr/rtr", event.id, IBV_QPS_RTR);
	show_qp_attr("cm/uc/qp_attr/rts", event.id, IBV_QPS_RTS);
}

void cm_edges(void)
{
	NEED((channel = rdma_create_event_channel()) && (listeners = rdma_create_event_channel()));
	bind_edges();
	unconnected_edges();
	uc_edges();
	connection_edges();
}
