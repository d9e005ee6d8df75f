// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What a program may send on an RDMA netlink socket. Each answer must be whole messages. */
#include <stdio.h>

#include "check.h"
#include "fuzz.h"
#include "uapi/netlink.h"
#include "uapi/nlmsg.h"

static void read_sysfs(const char *path, char *to, size_t size)
{
	static const char *const files[][2] = {
		{ "uverbs0/ibdev", "rxe0\n" },
		{ "uverbs1/ibdev", "siw1\n" },
		{ "abi_version", "4\n" },
		{ "/dev", "1:3\n" },
		{ "rxe0/node_type", "1: CA\n" },
		{ "siw1/node_type", "4: RNIC\n" },
		{ "_guid", "0276:7368:6900:0001\n" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(files); i++)
		if (strstr(path, files[i][0]))
			snprintf(to, size, "%s", files[i][1]);
}

static bool deliver(const struct netlink_client *client, const void *datagram, size_t size)
{
	struct nl_bytes rest = { datagram, size };
	static struct nl_request answer;

	CHECK(size && size <= NL_DATAGRAM);
	while (rest.size) {
		CHECK(rest.size >= sizeof(answer.header));
		memcpy(&answer.header, rest.at, sizeof(answer.header));
		CHECK(nl_take(&rest, sizeof(answer.header), answer.header.nlmsg_len,
			      &answer.attributes));
		CHECK(answer.header.nlmsg_pid == client->port);
		CHECK(answer.header.nlmsg_type < NLMSG_MIN_TYPE || nl_is_well_formed(&answer));
	}
	return true;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	const struct netlink_client client = { -1, 77, read_sysfs, deliver };
	struct nlmsghdr header;
	char *steered = malloc(size + 1);

	CHECK(steered && !vshim_soft_netlink_answer(&client, data, size));

	/* The fuzzer would seldom guess a length, a client and a flag at once. */
	if (size >= sizeof(header)) {
		memcpy(&header, data, sizeof(header));
		header.nlmsg_len = (uint32_t)size;
		header.nlmsg_type = 5 << 10 | header.nlmsg_type % 16;
		header.nlmsg_flags |= NLM_F_REQUEST;
		memcpy(memcpy(steered + 1, data, size), &header, sizeof(header));
		CHECK(!vshim_soft_netlink_answer(&client, steered + 1, size));
	}
	free(steered);
	return 0;
}
