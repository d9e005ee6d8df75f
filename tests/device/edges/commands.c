// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The write() commands of uverbs, in forms that libibverbs would not give, or would give by ioctl(). */
#include <rdma/ib_user_verbs.h>
#include <string.h>
#include <unistd.h>

#include "edges.h"

enum { WORDS = 64, DRIVER_OUT_WORDS = 4 };

static struct {
	struct ib_uverbs_cmd_hdr header;
	union {
		struct ib_uverbs_ex_cmd_hdr extension;
		uint64_t words[WORDS];
	};
} command;
static size_t command_size;
static uint64_t response[WORDS];

/* A command with a response starts with the response's address. */
static void compose(uint32_t number, const void *body, size_t size, size_t out_size)
{
	memset(&command, 0, sizeof(command));
	command_size = sizeof(command.header) + size;
	command.header = (struct ib_uverbs_cmd_hdr){ number, (uint16_t)(command_size / 4),
						     (uint16_t)(out_size / 4) };
	memcpy(command.words, body, size);
	if (out_size)
		command.words[0] = (uintptr_t)response;
}

static void compose_extended(uint32_t number, const void *body, size_t size, size_t out_size)
{
	memset(&command, 0, sizeof(command));
	command_size = sizeof(command.header) + sizeof(command.extension) + size;
	command.header =
		(struct ib_uverbs_cmd_hdr){ IB_USER_VERBS_CMD_FLAG_EXTENDED | number,
					    (uint16_t)(size / 8), (uint16_t)(out_size / 8) };
	command.extension.response = (uintptr_t)response;
	if (number != IB_USER_VERBS_CMD_QUERY_DEVICE)
		command.extension.provider_out_words = DRIVER_OUT_WORDS;
	memcpy(&command.extension + 1, body, size);
}

#define SIZE(name) sizeof(struct ib_uverbs_##name)
#define BODY(name, ...) &(struct ib_uverbs_##name){ __VA_ARGS__ }, SIZE(name)
#define COMPOSE(NAME, name, ...)                                                                   \
	compose(IB_USER_VERBS_CMD_##NAME, BODY(name, __VA_ARGS__), SIZE(name##_resp))
#define COMPOSE_EXTENDED(NAME, name, ...)                                                          \
	compose_extended(IB_USER_VERBS_CMD_##NAME, BODY(ex_##name, __VA_ARGS__),                   \
			 SIZE(ex_##name##_resp))

static void show_command(const char *name)
{
	show_status(name, write(context->cmd_fd, &command, command_size));
}

/* Shows a good command after one change to it. */
#define SHOW_PLAIN(name, ...)                                                                      \
	(COMPOSE(QUERY_PORT, query_port, .port_num = 1), __VA_ARGS__, show_command("command/" name))
#define SHOW_EXTENDED(name, ...)                                                                   \
	(COMPOSE_EXTENDED(QUERY_DEVICE, query_device, 0), __VA_ARGS__,                             \
	 show_command("command/extended/" name))

static void header_edges(void)
{
	SHOW_PLAIN("good", (void)0);
	SHOW_PLAIN("half_a_header", command_size = 4);
	SHOW_PLAIN("unknown", command.header.command = 0x7f);
	SHOW_PLAIN("unknown_flag", command.header.command |= 0x100);
	SHOW_PLAIN("wrong_in_words", command.header.in_words++);
	SHOW_PLAIN("short", command.header.in_words--, command_size -= 4);
	SHOW_PLAIN("long", command.header.in_words++, command_size += 4);
	SHOW_PLAIN("long_and_set", command.header.in_words++, command_size += 4,
		   command.words[2] = UINT64_MAX);
	SHOW_PLAIN("short_response", command.header.out_words--);
	SHOW_PLAIN("null_response", command.words[0] = 0);
	SHOW_EXTENDED("good", (void)0);
	SHOW_EXTENDED("half_a_header", command_size = 16);
	SHOW_EXTENDED("wrong_in_words", command.header.in_words++);
	SHOW_EXTENDED("short", command.header.in_words--, command_size -= 8);
	SHOW_EXTENDED("long", command.header.in_words++, command_size += 8);
	SHOW_EXTENDED("long_and_set", command.header.in_words++, command_size += 8,
		      command.words[3] = 1);
	SHOW_EXTENDED("reserved", command.extension.cmd_hdr_reserved = 1);
	SHOW_EXTENDED("no_response", command.header.out_words = 0);
	SHOW_EXTENDED("short_response", command.header.out_words = 1);
	SHOW_EXTENDED("null_response", command.extension.response = 0);
	SHOW_EXTENDED("long_response", command.header.out_words = WORDS, response[WORDS - 1] = 1);
	show_number("command/extended/end_of_long_response", (long)response[WORDS - 1]);
}

#define SHOW(edge, ...) (__VA_ARGS__, show_command("command/" edge))
#define SHOW_QP(edge, ...)                                                                         \
	SHOW("create_qp/" edge, COMPOSE_EXTENDED(CREATE_QP, create_qp, .pd_handle = pd->handle,    \
						 .send_cq_handle = cq->handle,                     \
						 .recv_cq_handle = cq->handle, __VA_ARGS__))

static void field_edges(void)
{
	SHOW("get_context/again", COMPOSE(GET_CONTEXT, get_context, 0));
	SHOW("query_port/0", COMPOSE(QUERY_PORT, query_port, .port_num = 0));
	SHOW("query_device/comp_mask",
	     COMPOSE_EXTENDED(QUERY_DEVICE, query_device, .comp_mask = 1));
	SHOW("query_device/reserved", COMPOSE_EXTENDED(QUERY_DEVICE, query_device, .reserved = 1));
	SHOW("create_cq/good",
	     COMPOSE_EXTENDED(CREATE_CQ, create_cq, .cqe = 1, .comp_channel = -1));
	SHOW("create_cq/comp_mask",
	     COMPOSE_EXTENDED(CREATE_CQ, create_cq, .cqe = 1, .comp_channel = -1, .comp_mask = 1));
	SHOW("create_cq/reserved",
	     COMPOSE_EXTENDED(CREATE_CQ, create_cq, .cqe = 1, .comp_channel = -1, .reserved = 1));
	SHOW("create_cq/timestamps",
	     COMPOSE_EXTENDED(CREATE_CQ, create_cq, .cqe = 1, .comp_channel = -1, .flags = 1));
	SHOW_QP("good", .qp_type = IBV_QPT_RC);
	SHOW_QP("type_0", .qp_type = 0);
	SHOW_QP("gsi", .qp_type = 1);
	SHOW_QP("type_5", .qp_type = 5);
	SHOW_QP("raw_packet", .qp_type = IBV_QPT_RAW_PACKET);
	SHOW_QP("xrc", .qp_type = IBV_QPT_XRC_SEND);
	SHOW_QP("driver", .qp_type = IBV_QPT_DRIVER);
	SHOW_QP("comp_mask", .qp_type = IBV_QPT_RC, .comp_mask = 2);
	SHOW_QP("reserved", .qp_type = IBV_QPT_RC, .reserved = 1);
	SHOW_QP("known_flag", .qp_type = IBV_QPT_UD,
		.create_flags = IBV_QP_CREATE_BLOCK_SELF_MCAST_LB);
	SHOW_QP("source_qpn", .qp_type = IBV_QPT_UD, .create_flags = IBV_QP_CREATE_SOURCE_QPN);
	SHOW_QP("unknown_flag", .qp_type = IBV_QPT_UD, .create_flags = 1 << 20);
	SHOW("post_send/handle",
	     COMPOSE(POST_SEND, post_send, .qp_handle = NO_HANDLE, .wqe_size = SIZE(send_wr)));
	SHOW("destroy_cq/handle", COMPOSE(DESTROY_CQ, destroy_cq, .cq_handle = NO_HANDLE));
	SHOW("destroy_qp/handle", COMPOSE(DESTROY_QP, destroy_qp, .qp_handle = NO_HANDLE));
	SHOW("destroy_srq/handle", COMPOSE(DESTROY_SRQ, destroy_srq, .srq_handle = NO_HANDLE));
	SHOW("dealloc_pd/handle",
	     compose(IB_USER_VERBS_CMD_DEALLOC_PD, BODY(dealloc_pd, .pd_handle = NO_HANDLE), 0));
	SHOW("dereg_mr/handle",
	     compose(IB_USER_VERBS_CMD_DEREG_MR, BODY(dereg_mr, .mr_handle = NO_HANDLE), 0));
}

void command_edges(void)
{
	header_edges();
	field_edges();
}
