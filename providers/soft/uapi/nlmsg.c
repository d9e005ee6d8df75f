// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/nlmsg.h"

enum { NL_ALIGNMENT = 4 };

static size_t nl_padded(size_t size)
{
	return size + -size % NL_ALIGNMENT;
}

bool nl_take(struct nl_bytes *from, size_t header, size_t length, struct nl_bytes *payload)
{
	if (length < header || length > from->size)
		return false;
	*payload = (struct nl_bytes){ from->at + header, length - header };
	length = min(nl_padded(length), from->size);
	from->at += length;
	from->size -= length;
	return true;
}

static bool nl_take_attribute(struct nl_bytes *from, uint16_t *type, struct nl_bytes *value)
{
	struct nlattr header;

	if (from->size < sizeof(header))
		return false;
	memcpy(&header, from->at, sizeof(header));
	*type = (uint16_t)(header.nla_type & NLA_TYPE_MASK);
	return nl_take(from, sizeof(header), header.nla_len, value);
}

bool nl_is_well_formed(const struct nl_request *request)
{
	struct nl_bytes rest = request->attributes, value;
	uint16_t type;

	while (nl_take_attribute(&rest, &type, &value))
		;
	return !rest.size;
}

/* As in Linux, the last of that type counts. */
static bool nl_find(const struct nl_request *request, uint16_t wanted, struct nl_bytes *found)
{
	struct nl_bytes rest = request->attributes, value;
	uint16_t type;

	*found = (struct nl_bytes){ 0 };
	while (nl_take_attribute(&rest, &type, &value))
		if (type == wanted)
			*found = value;
	return found->at;
}

int nl_get_u32(const struct nl_request *request, uint16_t type, uint32_t *value)
{
	struct nl_bytes found;

	if (!nl_find(request, type, &found))
		return ENOENT;
	if (found.size != sizeof(*value))
		return ERANGE;
	memcpy(value, found.at, sizeof(*value));
	return 0;
}

int nl_get_string(const struct nl_request *request, uint16_t type, char *to, size_t room)
{
	struct nl_bytes found;

	if (!nl_find(request, type, &found))
		return ENOENT;
	if (found.size > room || !memchr(found.at, 0, found.size))
		return ERANGE;
	memcpy(to, found.at, found.size);
	return 0;
}

void nl_flush(struct nl_request *request)
{
	const struct netlink_client *client = request->client;

	if (request->size && !request->has_overflowed)
		request->has_overflowed = !client->deliver(client, request->datagram, request->size,
							   nl_is_dump(request));
	request->size = request->message = 0;
}

void nl_append(struct nl_request *request, const void *bytes, size_t size)
{
	uint32_t length;

	if (nl_padded(size) > nl_room(request)) {
		request->has_overflowed = true;
		return;
	}
	memset(request->datagram + request->size, 0, nl_padded(size));
	memcpy(request->datagram + request->size, bytes, size);
	request->size += nl_padded(size);
	length = (uint32_t)(request->size - request->message);
	memcpy(request->datagram + request->message, &length, sizeof(length));
}

void nl_start(struct nl_request *request, uint16_t type, uint16_t flags)
{
	struct nlmsghdr header = { .nlmsg_type = type,
				   .nlmsg_flags = flags,
				   .nlmsg_seq = request->header.nlmsg_seq,
				   .nlmsg_pid = request->client->port };

	if (nl_room(request) < NL_MAX_MESSAGE)
		nl_flush(request);
	request->message = request->size;
	nl_append(request, &header, sizeof(header));
}

void nl_put(struct nl_request *request, uint16_t type, const void *value, size_t size)
{
	struct nlattr header = { (uint16_t)(sizeof(header) + size), type };

	nl_append(request, &header, sizeof(header));
	nl_append(request, value, size);
}

size_t nl_nest_start(struct nl_request *request, uint16_t type)
{
	size_t start = request->size;

	nl_append(request, &(struct nlattr){ 0, type }, sizeof(struct nlattr));
	return start;
}

void nl_nest_end(struct nl_request *request, size_t start)
{
	uint16_t length = (uint16_t)(request->size - start);

	if (!request->has_overflowed)
		memcpy(request->datagram + start, &length, sizeof(length));
}
