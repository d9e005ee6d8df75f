/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The connection manager's cm_ids, channels and events. The CM engine's lock guards all of the CM. */
#ifndef SOFT_CORE_CM_ID_H
#define SOFT_CORE_CM_ID_H

#include "base/event_queue.h"
#include "core/stream.h"
#include "fabric/addresses.h"

enum {
	MAX_CM_IDS = (1 << 16) - 1,
	MAX_PRIVATE_DATA = UINT8_MAX,
	MAX_LISTEN_BACKLOG = 1024, /* the default of Linux's net.rdma_ucm.max_backlog */
	CM_PORTS = 1 << 16,
	CM_PACKET_LIFE_TIME = 16,
	CM_DEFAULT_QKEY = 0x01234567,
	IB_RATE_100_GBPS = 16,
};

enum cm_family { CM_NO_FAMILY, CM_IPV4, CM_IPV6 };
enum cm_port_space { CM_PS_TCP, CM_PS_UDP, CM_PS_IB, CM_PS_IPOIB, CM_PORT_SPACES };

/* As rdma_set_option() numbers them. */
enum cm_option { CM_OPTION_TOS, CM_OPTION_REUSEADDR, CM_OPTION_AFONLY, CM_OPTION_ACK_TIMEOUT };

enum cm_state {
	CM_IDLE,
	CM_ADDR_BOUND,
	CM_LISTEN,
	CM_ADDR_QUERY,
	CM_ADDR_RESOLVED,
	CM_ROUTE_QUERY,
	CM_ROUTE_RESOLVED, /* this and the rest have a path */
	CM_REQ_SENT,
	CM_REQ_RCVD,
	CM_REP_SENT,
	CM_REP_RCVD,
	CM_ESTABLISHED,
	CM_DREQ_SENT,
	CM_TIMEWAIT,
	CM_CLOSED, /* it was rejected, or was a SIDR exchange for UD */
};

/* As librdmacm numbers them. */
enum cm_event_type {
	CM_EVENT_ADDR_RESOLVED = 0,
	CM_EVENT_ADDR_ERROR = 1,
	CM_EVENT_ROUTE_RESOLVED = 2,
	CM_EVENT_CONNECT_REQUEST = 4,
	CM_EVENT_CONNECT_RESPONSE = 5,
	CM_EVENT_CONNECT_ERROR = 6,
	CM_EVENT_UNREACHABLE = 7,
	CM_EVENT_REJECTED = 8,
	CM_EVENT_ESTABLISHED = 9,
	CM_EVENT_DISCONNECTED = 10,
	CM_EVENT_DEVICE_REMOVAL = 11,
	CM_EVENT_MULTICAST_JOIN = 12,
	CM_EVENT_TIMEWAIT_EXIT = 15,
};

/* This and the next are also parts of a message, in which they are little-endian. */
struct cm_addr {
	struct gid ip;
	uint16_t port;
	uint8_t family, unused;
};

struct conn_param {
	uint32_t qp_num, qkey;
	uint8_t responder_resources, initiator_depth, flow_control, retry_count, rnr_retry_count;
	uint8_t srq, tos;
	uint8_t path_mtu; /* the active side's, in a REQ */
	uint8_t private_data_len, private_data[MAX_PRIVATE_DATA];
};

struct cm_event {
	uint64_t user_handle;
	uint32_t handle;
	enum cm_event_type type;
	int32_t status;
	bool is_ud;
	struct conn_param param;
	struct ah_attr ah_attr;
};

struct cm {
	struct node *node;
	struct table ids, groups;
	uint32_t ephemeral_ports; /* that have been tried */
	struct list bound[CM_PORTS]; /* cm_ids, by port */
	struct list passive[MAX_CM_IDS + 1]; /* cm_ids, by the active side's handle */
};

struct cm_channel {
	struct cm *cm;
	struct event_queue *events;
	struct list ids;
};

/* A cm_id's latest message, in case that is lost. */
struct cm_sent {
	uint8_t type, reject_reason;
	bool was_lost; /* and not dropped by a listener whose backlog is full */
	uint32_t forced_losses;
	struct conn_param param;
};

struct cm_id {
	struct cm *cm;
	uint32_t handle;
	uint64_t user_handle;
	const struct stack *origin; /* the call that made it, or NULL */
	struct event_source events;
	struct ledger_entry entry;
	uint32_t qp_num; /* as the program gave it to rdma_connect() or rdma_accept() */
	uint32_t group_events; /* that have been read, and that librdmacm counts as this cm_id's */
	struct cm_channel *channel; /* NULL until its connect request is read */
	struct list_item
		owner_item; /* among its channel's; or, until then, its listener's requests */
	struct list_item index_item; /* in the CM's bound or passive */
	struct list requests, groups;
	uint32_t backlog; /* how many requests may be unread */

	enum cm_state state;
	enum cm_port_space port_space;
	bool is_ud, is_uc, reuseaddr, afonly;
	bool hides_device; /* while it is only bound */
	uint8_t tos, ack_timeout;
	uint8_t path_mtu; /* 0 but on the passive side */
	struct cm_addr src, dst;
	uint16_t address; /* of its device, or NO_ADDRESS */
	struct binding binding; /* of its port */

	struct link *link;
	struct list_item link_item;
	uint32_t remote_handle, qkey;
	uint16_t comm_id; /* tells this connection from an earlier one of the same handles */
	uint32_t sq_psn, rq_psn; /* each end chooses the PSN that it expects first */
	struct conn_param agreed; /* for its own QP; qp_num is the peer's */
	struct cm_sent sent;
	uint8_t retries; /* of that message */
	uint32_t sender; /* its number on an impaired network, from its first message on */
	int64_t addr_deadline;
	struct timer addr_query, route_query, response_timeout, timewait;

	/* For iWARP. */
	struct stream stream;
	bool disconnects_once_connected;
};

/* Returns NULL past the limit. */
INTERNAL struct cm_id *cm_id_new(struct cm *cm, enum cm_port_space port_space, bool is_ud);

INTERNAL int cm_set_option(struct cm_id *id, enum cm_option option, uint8_t value);

/* Brings up to date what `rdma resource` shows of the cm_id. Each command and each event does. */
INTERNAL void cm_show(struct cm_id *id);

/* Fills in whose event it is. A connect request that was never accepted has no events. */
INTERNAL void cm_raise(struct cm_id *id, struct cm_event *event);

/* Returns the GID by which that IP address is reached. */
INTERNAL struct gid cm_gid_of(const struct cm *cm, const struct gid *ip);

/* The address vector from the cm_id's device to that IP address. */
INTERNAL struct ah_attr cm_ah_attr(const struct cm_id *id, const struct gid *to);

/* As rdma_init_qp_attr(). Returns the attribute mask, or 0 if the cm_id is not yet that far. */
INTERNAL uint32_t cm_init_qp_attr(const struct cm_id *id, uint32_t state, struct qp_attr *attr);

static inline bool cm_addr_is_any(const struct cm_addr *addr)
{
	struct gid any_ipv4 = gid_of_ipv4(&(uint32_t){ 0 });

	return gid_equals(&addr->ip, &any_ipv4) || gid_equals(&addr->ip, &(struct gid){ 0 });
}

/* As in Linux, the passive side takes the active side's, whatever its own port carries. */
static inline uint8_t cm_path_mtu(const struct cm_id *id)
{
	return id->path_mtu ? id->path_mtu : node_active_mtu(id->cm->node);
}

static inline struct fabric *cm_fabric(const struct cm *cm)
{
	return &cm->node->fabric;
}

#endif
