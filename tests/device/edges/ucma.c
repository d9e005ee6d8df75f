// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The write() commands of ucma, in forms that librdmacm would not give. */
#include <fcntl.h>
#include <netinet/in.h>
#include <rdma/rdma_user_cm.h>
#include <string.h>
#include <unistd.h>

#include "edges.h"

static uint32_t response[128];

static long ucma(int fd, uint32_t number, const void *body, size_t size, size_t out_size)
{
	struct {
		struct rdma_ucm_cmd_hdr header;
		uint8_t body[512];
	} command = { { number, (uint16_t)size, (uint16_t)out_size }, { 0 } };

	memcpy(command.body, body, size);
	return write(fd, &command, sizeof(command.header) + size);
}

#define UCMA(on, NAME, name, out_size, ...)                                                        \
	ucma(on, RDMA_USER_CM_CMD_##NAME, &(struct rdma_ucm_##name){ __VA_ARGS__ },                \
	     sizeof(struct rdma_ucm_##name), out_size)
#define SHOW(edge, ...) show_status("ucma/" edge, UCMA(channel, __VA_ARGS__))

void ucma_edges(void)
{
	const struct rdma_ucm_cmd_hdr alone = { RDMA_USER_CM_CMD_LISTEN, 8, 0 };
	const struct sockaddr_in6 any = { .sin6_family = AF_INET6 };
	const uint64_t out = (uintptr_t)response;
	int channel = open("/dev/infiniband/rdma_cm", O_RDWR);
	int other = open("/dev/infiniband/rdma_cm", O_RDWR);
	uint32_t foreign;

	NEED(UCMA(other, CREATE_ID, create_id, 4, .response = out, .ps = RDMA_PS_TCP) > 0);
	foreign = response[0];
	show_status("ucma/half_a_header", write(channel, &alone, 4));
	show_status("ucma/no_body", write(channel, &alone, sizeof(alone)));
	show_status("ucma/unknown", ucma(channel, 99, &any, sizeof(any), 0));
	SHOW("get_option", GET_OPTION, listen, 0, .id = NO_HANDLE);
	SHOW("create/port_space", CREATE_ID, create_id, 4, .response = out, .ps = 9);
	SHOW("create/null_response", CREATE_ID, create_id, 4, .ps = RDMA_PS_TCP);
	SHOW("create/short_response", CREATE_ID, create_id, 3, .response = out, .ps = RDMA_PS_TCP);
	SHOW("get_event/short_response", GET_EVENT, get_event, 16, .response = out);
	SHOW("query_route/short_response", QUERY_ROUTE, query, 16, .response = out);
	SHOW("qp_attr/short_response", INIT_QP_ATTR, init_qp_attr, 16, .response = out);
	SHOW("destroy/handle", DESTROY_ID, destroy_id, 4, .response = out, .id = NO_HANDLE);
	SHOW("destroy/foreign", DESTROY_ID, destroy_id, 4, .response = out, .id = foreign);
	SHOW("bind/handle", BIND_IP, bind_ip, 0, .addr = any, .id = NO_HANDLE);
	SHOW("listen/handle", LISTEN, listen, 0, .id = NO_HANDLE);
	SHOW("leave/handle", LEAVE_MCAST, destroy_id, 4, .response = out, .id = NO_HANDLE);
	SHOW("migrate/handle", MIGRATE_ID, migrate_id, 4, out, NO_HANDLE, other);
	SHOW("migrate/closed", MIGRATE_ID, migrate_id, 4, out, foreign, 200);
	SHOW("migrate/other_file", MIGRATE_ID, migrate_id, 4, out, foreign, context->async_fd);
	SHOW("migrate/other_channel", MIGRATE_ID, migrate_id, 4, out, foreign, channel);
}
