// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The device refuses AF_IB, so librdmacm uses only the commands for IP addresses. */
#include "uapi/ucma.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <rdma/rdma_user_cm.h>
#include <unistd.h>

#include "base/capability.h"
#include "core/cm/address.h"
#include "core/cm/connection.h"
#include "core/progress.h"
#include "fabric/port.h"
#include "uapi/command.h"

enum { IB_SA_EQ = 2, CM_OPTION_LEVEL_ID = 0, CM_OPTION_LEVEL_IB = 1, CM_OPTION_IB_PATH = 1 };
enum { IB_PATH_DATA_SIZE = 72, FIRST_UNPRIVILEGED_PORT = 1024 };
enum { CLOSE_GRACE_US = 2000, READER_TURN_US = 100, READER_PATIENCE_MS = 250 };

/* In place of an errno: the command is to be given again once another thread has taken an event. */
enum { EVENT_IS_AWAITED = -2 };

/* The responses as they were before Linux 5.8. */
#define SIZE_THROUGH(type, member) (offsetof(type, member) + sizeof(((type *)0)->member))
#define ROUTE_SIZE SIZE_THROUGH(struct rdma_ucm_query_route_resp, reserved)
#define EVENT_SIZE SIZE_THROUGH(struct rdma_ucm_event_resp, param)

union ucma_in {
	struct rdma_ucm_create_id create;
	struct rdma_ucm_destroy_id destroy;
	struct rdma_ucm_bind_ip bind;
	struct rdma_ucm_resolve_ip resolve;
	struct rdma_ucm_resolve_route route;
	struct rdma_ucm_query query;
	struct rdma_ucm_connect connect;
	struct rdma_ucm_listen listen;
	struct rdma_ucm_accept accept;
	struct rdma_ucm_reject reject;
	struct rdma_ucm_disconnect disconnect;
	struct rdma_ucm_init_qp_attr qp_attr;
	struct rdma_ucm_get_event event;
	struct rdma_ucm_set_option option;
	struct rdma_ucm_notify notify;
	struct rdma_ucm_join_ip_mcast join;
	struct rdma_ucm_migrate_id migrate;
};

struct ucma_command {
	struct uapi *uapi;
	struct file *file;
	int fd;
	struct cm_id *id; /* that the command names */
	bool has_read;
	union ucma_in in;
	struct udata response;
};

static int ucma_respond(const struct ucma_command *command, uint32_t number)
{
	udata_write(&command->response, &number, sizeof(number));
	return 0;
}

static struct cm_addr cm_addr_from_kernel(const struct sockaddr_in6 *address)
{
	struct cm_addr addr = { .port = be16toh(address->sin6_port) };
	struct sockaddr_in ipv4;

	memcpy(&ipv4, address, sizeof(ipv4));
	if (address->sin6_family == AF_INET) {
		addr.family = CM_IPV4;
		addr.ip = gid_of_ipv4(&ipv4.sin_addr);
	} else if (address->sin6_family == AF_INET6) {
		addr.family = CM_IPV6;
		memcpy(&addr.ip, &address->sin6_addr, sizeof(addr.ip));
	}
	return addr;
}

static struct sockaddr_in6 cm_addr_to_kernel(const struct cm_addr *addr)
{
	struct sockaddr_in ipv4 = { .sin_family = AF_INET, .sin_port = htobe16(addr->port) };
	struct sockaddr_in6 address = { 0 };

	if (addr->family == CM_IPV4) {
		memcpy(&ipv4.sin_addr, addr->ip.bytes + 12, sizeof(ipv4.sin_addr));
		memcpy(&address, &ipv4, sizeof(ipv4));
	} else if (addr->family == CM_IPV6) {
		address.sin6_family = AF_INET6;
		address.sin6_port = ipv4.sin_port;
		memcpy(&address.sin6_addr, &addr->ip, sizeof(addr->ip));
	}
	return address;
}

static struct conn_param conn_param_from_kernel(const struct rdma_ucm_conn_param *in)
{
	struct conn_param param = { .qp_num = in->qp_num & IB_QPN_MASK,
				    .responder_resources = in->responder_resources,
				    .initiator_depth = in->initiator_depth,
				    .flow_control = in->flow_control & 1,
				    .retry_count = in->retry_count,
				    .rnr_retry_count = in->rnr_retry_count,
				    .srq = !!in->srq,
				    .private_data_len = in->private_data_len };

	memcpy(param.private_data, in->private_data, param.private_data_len);
	return param;
}

static int ucma_create_id(struct ucma_command *command)
{
	static const uint16_t numbers[CM_PORT_SPACES] = { [CM_PS_TCP] = RDMA_PS_TCP,
							  [CM_PS_UDP] = RDMA_PS_UDP,
							  [CM_PS_IB] = RDMA_PS_IB,
							  [CM_PS_IPOIB] = RDMA_PS_IPOIB };
	const struct rdma_ucm_create_id *in = &command->in.create;
	enum cm_port_space space = CM_PS_TCP;
	struct cm_id *id;
	int error;

	while (numbers[space] != in->ps)
		if (++space == CM_PORT_SPACES)
			return EINVAL;
	error = cm_create_id(&command->file->channel, space,
			     space == CM_PS_IB ? in->qp_type == IB_QPT_UD : space != CM_PS_TCP,
			     &id);
	if (error)
		return error;
	id->user_handle = in->uid;
	id->is_uc = space == CM_PS_IB && in->qp_type == IB_QPT_UC;
	id->origin = origin_of_verb(id->cm->node);
	return ucma_respond(command, id->handle);
}

/*
 * A thread that poll() has woken for an event blocks for ever if the event's cm_id is destroyed first. The
 * kernel is slow enough that programs such as rping rarely see that, so the event thread goes first.
 */
static int ucma_destroy_id(struct ucma_command *command)
{
	const struct file *file = command->file;

	if (file->has_reader && !pthread_equal(file->reader, pthread_self()) &&
	    event_queue_is_next(file->events, &command->id->events) &&
	    !(fcntl(command->fd, F_GETFL) & O_NONBLOCK))
		return EVENT_IS_AWAITED;
	return ucma_respond(command, cm_destroy_id(command->id));
}

/* Of an address that the cm_id is about to be bound to. */
static int ucma_check_source(const struct cm_id *id, const struct sockaddr_in6 *address)
{
	struct cm_addr src = cm_addr_from_kernel(address);

	if (id->state != CM_IDLE || !src.family)
		return 0;
	if (src.family == CM_IPV6 && IN6_IS_ADDR_LINKLOCAL(&address->sin6_addr) &&
	    !address->sin6_scope_id)
		return refuse(id->cm->node, EINVAL,
			      "CM: a link-local address needs a sin6_scope_id");
	if (src.port && src.port < FIRST_UNPRIVILEGED_PORT && !has_capability(CAP_NET_BIND_SERVICE))
		return refuse(id->cm->node, EACCES, "CM: port %u needs CAP_NET_BIND_SERVICE",
			      src.port);
	return 0;
}

static int ucma_bind_ip(struct ucma_command *command)
{
	struct cm_addr src = cm_addr_from_kernel(&command->in.bind.addr);
	int error = ucma_check_source(command->id, &command->in.bind.addr);

	return error ? error : cm_bind(command->id, &src);
}

static int ucma_resolve_ip(struct ucma_command *command)
{
	struct cm_addr src = cm_addr_from_kernel(&command->in.resolve.src_addr);
	struct cm_addr dst = cm_addr_from_kernel(&command->in.resolve.dst_addr);
	int error = ucma_check_source(command->id, &command->in.resolve.src_addr);

	if (command->in.resolve.src_addr.sin6_family && !src.family)
		return refuse(command->id->cm->node, EINVAL, "CM: the source is no IP address");
	return error ? error :
		       cm_resolve_addr(command->id, &src, &dst, command->in.resolve.timeout_ms);
}

static int ucma_resolve_route(struct ucma_command *command)
{
	if (!command->in.route.timeout_ms)
		return refuse(command->id->cm->node, EINVAL, "CM: a route needs a timeout above 0");
	return cm_resolve_route(command->id);
}

static struct ib_user_path_rec ucma_path_rec(const struct cm_id *id)
{
	struct fabric *fabric = cm_fabric(id->cm);
	struct gid sgid = address_gid(fabric, id->address), dgid = cm_gid_of(id->cm, &id->dst.ip);
	struct ah_attr attr = cm_ah_attr(id, &id->dst.ip);
	struct ib_user_path_rec path = { .dlid = htobe16(attr.dlid),
					 .slid = htobe16(address_lid(fabric, id->address)),
					 .pkey = IB_DEFAULT_PKEY,
					 .reversible = 1,
					 .numb_path = 1,
					 .mtu = cm_path_mtu(id),
					 .mtu_selector = IB_SA_EQ,
					 .rate = IB_RATE_100_GBPS,
					 .rate_selector = IB_SA_EQ,
					 .packet_life_time = CM_PACKET_LIFE_TIME,
					 .packet_life_time_selector = IB_SA_EQ,
					 .hop_limit = attr.hop_limit,
					 .traffic_class = attr.traffic_class };

	memcpy(path.sgid, &sgid, sizeof(sgid));
	memcpy(path.dgid, &dgid, sizeof(dgid));
	return path;
}

/* librdmacm takes the GIDs from the first record even if there is no path, as on iWARP there never is. */
static int ucma_query_route(struct ucma_command *command)
{
	const struct cm_id *id = command->id;
	struct fabric *fabric = cm_fabric(id->cm);
	struct rdma_ucm_query_route_resp out = { .src_addr = cm_addr_to_kernel(&id->src),
						 .dst_addr = cm_addr_to_kernel(&id->dst) };

	if (id->address != NO_ADDRESS && !(id->hides_device && id->state == CM_ADDR_BOUND)) {
		out.node_guid = htobe64(
			device_guid(fabric->claims.machine, address_device(fabric, id->address)));
		out.port_num = PORT_NUM;
		out.num_paths =
			id->state >= CM_ROUTE_RESOLVED && node_link(id->cm->node) != LINK_IWARP;
		out.ib_route[0] = ucma_path_rec(id);
	}

	/* As a kernel before 5.8, it leaves out the device's index, which only netlink could match. */
	udata_write(&command->response, &out, ROUTE_SIZE);
	return 0;
}

static int ucma_connect(struct ucma_command *command)
{
	struct conn_param param = conn_param_from_kernel(&command->in.connect.conn_param);

	if (command->id->state == CM_ROUTE_RESOLVED)
		command->id->qp_num = param.qp_num;
	return command->in.connect.conn_param.valid ? cm_connect(command->id, &param) : EINVAL;
}

static int ucma_listen(struct ucma_command *command)
{
	return cm_listen(command->id, command->in.listen.backlog);
}

static int ucma_accept(struct ucma_command *command)
{
	struct conn_param param = conn_param_from_kernel(&command->in.accept.conn_param);

	if (!command->in.accept.conn_param.valid)
		return cm_establish(command->id);
	if (command->id->state == CM_REQ_RCVD)
		command->id->qp_num = param.qp_num;
	return cm_accept(command->id, command->in.accept.uid, &param);
}

/* The reason is the byte after the length, which older headers don't name. */
static int ucma_reject(struct ucma_command *command)
{
	const struct rdma_ucm_reject *in = &command->in.reject;
	uint8_t reason =
		((const uint8_t *)in)[offsetof(struct rdma_ucm_reject, private_data_len) + 1];
	struct conn_param param = { .private_data_len = in->private_data_len };

	memcpy(param.private_data, in->private_data, param.private_data_len);
	return cm_reject(command->id, reason, &param);
}

static int ucma_disconnect(struct ucma_command *command)
{
	return cm_disconnect(command->id);
}

static int ucma_init_qp_attr(struct ucma_command *command)
{
	struct qp_attr wanted, *attr = &wanted;
	struct ib_uverbs_qp_attr out = { 0 };

	if (command->in.qp_attr.qp_state > IB_QPS_ERR)
		return EINVAL;
	out.qp_attr_mask = cm_init_qp_attr(command->id, command->in.qp_attr.qp_state, attr);
	if (!out.qp_attr_mask)
		return EINVAL;
	QP_ATTR_NUMBERS(QP_ATTR_TO_KERNEL)
	AH_ATTR_TO_KERNEL(out.ah_attr.grh, out.ah_attr, &attr->ah_attr);
	udata_write(&command->response, &out, sizeof(out));
	return 0;
}

static int ucma_get_event(struct ucma_command *command)
{
	struct file *file = command->file;
	struct rdma_ucm_event_resp out;
	struct cm_event event;
	const struct conn_param *param = &event.param;

	if (!cm_take_event(&file->channel, &event, command->has_read)) {
		if (!(fcntl(command->fd, F_GETFL) & O_NONBLOCK)) {
			file->waiter = pthread_self();
			file->has_had_waiter = true;
		}
		return NO_EVENT_YET;
	}

	/* A thread that only takes the answers to its own calls, as for a synchronous cm_id, comes for no more. */
	file->has_reader |= !pthread_equal(file->asker, pthread_self());
	file->reader = pthread_self();

	/* A peer that hangs up may mean by it that every message has arrived. */
	if (event.type == CM_EVENT_DISCONNECTED)
		note_news(&command->uapi->node.news);
	memset(&out, 0, sizeof(out));
	out.uid = event.user_handle;
	out.id = event.handle;
	out.event = event.type;
	out.status = (uint32_t)event.status;
	if (event.is_ud) {
		out.param.ud =
			(struct rdma_ucm_ud_param){ .qp_num = param->qp_num,
						    .qkey = param->qkey,
						    .private_data_len = param->private_data_len };
		AH_ATTR_TO_KERNEL(out.param.ud.ah_attr.grh, out.param.ud.ah_attr, &event.ah_attr);
	} else {
		out.param.conn = (struct rdma_ucm_conn_param){
			.qp_num = param->qp_num,
			.srq = param->srq,
			.responder_resources = param->responder_resources,
			.initiator_depth = param->initiator_depth,
			.flow_control = param->flow_control,
			.retry_count = param->retry_count,
			.rnr_retry_count = param->rnr_retry_count,
			.private_data_len = param->private_data_len,
		};
	}
	memcpy(event.is_ud ? out.param.ud.private_data : out.param.conn.private_data,
	       param->private_data, param->private_data_len);
	udata_write(&command->response, &out, sizeof(out));
	return 0;
}

static int ucma_set_option(struct ucma_command *command)
{
	const struct rdma_ucm_set_option *in = &command->in.option;
	bool is_byte = in->optname == CM_OPTION_TOS || in->optname == CM_OPTION_ACK_TIMEOUT;
	const uint8_t *bytes = u64_to_ptr(in->optval);
	int value;

	if (!bytes && in->optlen)
		return EFAULT;
	if (in->level == CM_OPTION_LEVEL_IB && in->optname == CM_OPTION_IB_PATH)
		return !in->optlen || in->optlen % IB_PATH_DATA_SIZE ?
			       EINVAL :
			       refuse(command->id->cm->node, EOPNOTSUPP,
				      "CM: the device takes no path from the program");
	if (in->level != CM_OPTION_LEVEL_ID || in->optname > CM_OPTION_ACK_TIMEOUT)
		return ENOSYS;
	if (!bytes || in->optlen != (is_byte ? 1 : sizeof(value)))
		return EINVAL;
	if (!is_byte)
		memcpy(&value, bytes, sizeof(value));
	return cm_set_option(command->id, in->optname, is_byte ? *bytes : !!value);
}

static int ucma_notify(struct ucma_command *command)
{
	if (command->in.notify.event != IB_EVENT_COMM_EST &&
	    node_link(command->id->cm->node) != LINK_IWARP)
		return EINVAL;
	return cm_notify_established(command->id);
}

static int ucma_join_ip_mcast(struct ucma_command *command)
{
	struct cm_addr addr = cm_addr_from_kernel(&command->in.join.addr);
	uint32_t handle;
	int error = cm_join_multicast(command->id, &addr, command->in.join.uid, &handle);

	return error ? error : ucma_respond(command, handle);
}

static int ucma_leave_mcast(struct ucma_command *command)
{
	const struct cm_channel *channel = &command->file->channel;
	struct cm_group *group = table_get(&channel->cm->groups, command->in.destroy.id);

	if (!group)
		return ENOENT;
	if (group->id->channel != channel)
		return EINVAL;
	return ucma_respond(command, cm_leave_multicast(group));
}

static int ucma_migrate_id(struct ucma_command *command)
{
	const struct file *from = file_at(command->uapi, (int)command->in.migrate.fd);
	struct cm_channel *to = &command->file->channel;
	struct cm_id *id = table_get(&to->cm->ids, command->in.migrate.id);

	if (!from || from->kind != FILE_CM_CHANNEL)
		return fcntl((int)command->in.migrate.fd, F_GETFD) < 0 ? ENOENT : EINVAL;
	if (!id || !id->channel)
		return ENOENT;
	if (id->channel != &from->channel)
		return EINVAL;
	cm_migrate_id(id, to);
	return ucma_respond(command, cm_events_read(id));
}

/* Where in a command its cm_id and its response's address are. */
#define AT(member) ((int)offsetof(union ucma_in, member))
enum { NOWHERE = -1 };

static const struct ucma_method {
	int (*run)(struct ucma_command *command);
	int id_at, response_at;
	size_t min_response;
} ucma_methods[] = {
	[RDMA_USER_CM_CMD_CREATE_ID] = { ucma_create_id, NOWHERE, AT(create.response),
					 sizeof(uint32_t) },
	[RDMA_USER_CM_CMD_DESTROY_ID] = { ucma_destroy_id, AT(destroy.id), AT(destroy.response),
					  sizeof(uint32_t) },
	[RDMA_USER_CM_CMD_BIND_IP] = { ucma_bind_ip, AT(bind.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_RESOLVE_IP] = { ucma_resolve_ip, AT(resolve.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_RESOLVE_ROUTE] = { ucma_resolve_route, AT(route.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_QUERY_ROUTE] = { ucma_query_route, AT(query.id), AT(query.response),
					   ROUTE_SIZE },
	[RDMA_USER_CM_CMD_CONNECT] = { ucma_connect, AT(connect.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_LISTEN] = { ucma_listen, AT(listen.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_ACCEPT] = { ucma_accept, AT(accept.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_REJECT] = { ucma_reject, AT(reject.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_DISCONNECT] = { ucma_disconnect, AT(disconnect.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_INIT_QP_ATTR] = { ucma_init_qp_attr, AT(qp_attr.id), AT(qp_attr.response),
					    UVERBS_SIZE(qp_attr) },
	[RDMA_USER_CM_CMD_GET_EVENT] = { ucma_get_event, NOWHERE, AT(event.response), EVENT_SIZE },
	[RDMA_USER_CM_CMD_SET_OPTION] = { ucma_set_option, AT(option.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_NOTIFY] = { ucma_notify, AT(notify.id), NOWHERE, 0 },
	[RDMA_USER_CM_CMD_JOIN_IP_MCAST] = { ucma_join_ip_mcast, AT(join.id), AT(join.response),
					     sizeof(uint32_t) },
	[RDMA_USER_CM_CMD_LEAVE_MCAST] = { ucma_leave_mcast, NOWHERE, AT(destroy.response),
					   sizeof(uint32_t) },
	[RDMA_USER_CM_CMD_MIGRATE_ID] = { ucma_migrate_id, NOWHERE, AT(migrate.response), 0 },
};

static int ucma_run(struct ucma_command *command, const struct ucma_method *method)
{
	struct file *file = command->file;
	uint32_t handle;
	int error;

	if (file->kind != FILE_CM_CHANNEL ||
	    fd_table_get(&command->uapi->files, command->fd) != file)
		return EBADF;
	if (method->id_at != NOWHERE) {
		memcpy(&handle, (const uint8_t *)&command->in + method->id_at, sizeof(handle));
		command->id = table_get(&file->channel.cm->ids, handle);
		if (!command->id || !command->id->channel)
			return refuse(file->channel.cm->node, ENOENT,
				      "CM: no cm_id has the handle %u", handle);
		if (command->id->channel != &file->channel)
			return refuse(file->channel.cm->node, EINVAL,
				      "CM: the cm_id is another channel's");
	}
	if (method->run != ucma_get_event)
		file->asker = pthread_self();
	error = method->run(command);
	if (command->id && method->run != ucma_destroy_id)
		cm_show(command->id);
	return error;
}

/* An event thread that fails to come is taken to have gone, and is not waited for again. */
static int ucma_run_locked(struct ucma_command *command, const struct ucma_method *method,
			   struct engine *engine)
{
	int64_t end = 0;
	int error;

	lock_acquire(&engine->lock);
	while ((error = ucma_run(command, method)) == EVENT_IS_AWAITED) {
		end = end ? end : clock_now() + READER_PATIENCE_MS * NS_PER_MS;
		command->file->has_reader = clock_now() < end;
		lock_release(&engine->lock);
		usleep(READER_TURN_US);
		lock_acquire(&engine->lock);
	}
	engine_progress_and_unlock(engine);
	return error;
}

int ucma_write(struct uapi *uapi, struct file *file, int fd, const void *data, size_t size,
	       bool has_read)
{
	struct ucma_command command = {
		.uapi = uapi, .file = file, .fd = fd, .has_read = has_read
	};
	const struct ucma_method *method;
	struct rdma_ucm_cmd_hdr header;
	uint64_t response;

	if (size < sizeof(header))
		return EINVAL;
	memcpy(&header, data, sizeof(header));
	if (header.cmd > RDMA_USER_CM_CMD_JOIN_MCAST || header.in > size - sizeof(header))
		return EINVAL;
	if (header.cmd >= ARRAY_SIZE(ucma_methods))
		return EOPNOTSUPP;
	method = &ucma_methods[header.cmd];
	if (!method->run)
		return ENOSYS;
	if (header.out < method->min_response)
		return ENOSPC;
	udata_read(&(struct udata){ .in = (const uint8_t *)data + sizeof(header),
				    .in_size = size - sizeof(header) },
		   &command.in, sizeof(command.in));
	if (method->response_at != NOWHERE) {
		memcpy(&response, (const uint8_t *)&command.in + method->response_at,
		       sizeof(response));
		command.response =
			(struct udata){ .out = u64_to_ptr(response), .out_size = header.out };
		if (!response)
			return EFAULT;
	}
	return ucma_run_locked(&command, method, cm_engine(&uapi->node));
}

/*
 * The kernel takes a while to destroy a cm_id. Programs count on that for their event thread to be
 * waiting again by the time that they close its channel.
 */
void ucma_before_close(struct uapi *uapi, const struct file *file)
{
	struct lock *lock = &cm_engine(&uapi->node)->lock;
	bool has_other_waiter;

	lock_acquire(lock);
	has_other_waiter = file->has_had_waiter && !pthread_equal(file->waiter, pthread_self());
	lock_release(lock);
	if (has_other_waiter)
		usleep(CLOSE_GRACE_US);
}
