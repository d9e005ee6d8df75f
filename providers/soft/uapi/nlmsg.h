/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Netlink's framing: the attributes of a request, and the messages that answer it. */
#ifndef SOFT_UAPI_NLMSG_H
#define SOFT_UAPI_NLMSG_H

#include <stdbool.h>
#include <string.h>

#include "base/util.h"
#include "uapi/netlink_client.h"

/* After the socket's types, which old kernel headers need. */
#include <sys/socket.h>

#include <linux/netlink.h>

/*
 * libnl and libmnl read a datagram into a page. A message starts with NL_MAX_MESSAGE of room, and a
 * longer one must be its datagram's first.
 */
enum { NL_DATAGRAM = 4096, NL_MAX_MESSAGE = 1024 };

/* A message's type is a client of RDMA netlink, and then that client's command. */
enum { NL_COMMAND_BITS = 10 };

struct nl_bytes {
	const uint8_t *at;
	size_t size;
};

struct nl_request {
	const struct netlink_client *client;
	struct nlmsghdr header;
	struct nl_bytes attributes;

	/* The answer's next datagram, and where its last message starts. */
	uint8_t datagram[NL_DATAGRAM];
	size_t size, message;
	bool has_overflowed;
};

/* Takes a record whose length includes its header, and its padding. False if it does not fit. */
INTERNAL bool nl_take(struct nl_bytes *from, size_t header, size_t length,
		      struct nl_bytes *payload);

/* Whether the request's attributes fill it exactly. */
INTERNAL bool nl_is_well_formed(const struct nl_request *request);

/* Each returns ENOENT if the request has no such attribute, and ERANGE if its size is wrong. */
INTERNAL int nl_get_u32(const struct nl_request *request, uint16_t type, uint32_t *value);
INTERNAL int nl_get_string(const struct nl_request *request, uint16_t type, char *to, size_t room);

/* Starts a message of the answer. nl_put() appends an attribute to it, and nl_append() bare bytes. */
INTERNAL void nl_start(struct nl_request *request, uint16_t type, uint16_t flags);
INTERNAL void nl_put(struct nl_request *request, uint16_t type, const void *value, size_t size);
INTERNAL void nl_append(struct nl_request *request, const void *bytes, size_t size);

/* The attributes between these two are the value of one. The second takes what the first returns. */
INTERNAL size_t nl_nest_start(struct nl_request *request, uint16_t type);
INTERNAL void nl_nest_end(struct nl_request *request, size_t start);

/* Delivers the messages so far. */
INTERNAL void nl_flush(struct nl_request *request);

#define NL_PUT(request, type, c_type, value)                                                       \
	nl_put(request, type, &(c_type){ value }, sizeof(c_type))

static inline void nl_put_string(struct nl_request *request, uint16_t type, const char *text)
{
	nl_put(request, type, text, strlen(text) + 1);
}

static inline size_t nl_room(const struct nl_request *request)
{
	return sizeof(request->datagram) - request->size;
}

static inline uint32_t nl_command(const struct nl_request *request)
{
	return request->header.nlmsg_type % (1U << NL_COMMAND_BITS);
}

static inline bool nl_is_dump(const struct nl_request *request)
{
	return request->header.nlmsg_flags & NLM_F_DUMP;
}

/* Starts a message of the request's own type: its answer, or one entry of its dump. */
static inline void nl_start_entry(struct nl_request *request)
{
	nl_start(request, request->header.nlmsg_type, nl_is_dump(request) ? NLM_F_MULTI : 0);
}

#endif
