// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * What a program may send on an RDMA netlink socket, and what another process may leave in its ledger.
 * Each answer must be whole messages.
 */
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "fuzz.h"
#include "lone_node.h"
#include "uapi/netlink.h"
#include "uapi/nldev_device.h"

enum { NL_CLIENT = 5, COMMANDS = 25, MOST_RECORDS = 16 };

static char fabric[] = "/tmp/verbshim-fuzz-XXXXXX", view[sizeof(fabric) + sizeof("/view")];
static char ledger_name[sizeof(LEDGER_FILE) + 8];
static int fabric_dir, ledger;
static uint32_t incarnation;

static void read_sysfs(const char *path, char *to, size_t size)
{
	static const char *const files[][2] = {
		{ "uverbs0/ibdev", "rxe0\n" },
		{ "uverbs1/ibdev", "siw1\n" },
		{ "uverbs2/ibdev", "bnxt_re2\n" },
		{ "abi_version", "4\n" },
		{ "/dev", "1:3\n" },
		{ "rxe0/node_type", "1: CA\n" },
		{ "siw1/node_type", "4: RNIC\n" },
		{ "rxe0/ports/1/link_layer", "InfiniBand\n" },
		{ "gids/0", "fe80:0000:0000:0000:0276:7368:6900:0001\n" },
		{ "_guid", "0276:7368:6900:0001\n" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(files); i++)
		if (strstr(path, files[i][0]))
			snprintf(to, size, "%s", files[i][1]);
}

static bool deliver(const struct netlink_client *client, const void *datagram, size_t size,
		    __attribute__((unused)) bool is_of_dump)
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

static int new_file(const char *name)
{
	int fd = openat(fabric_dir, name, O_RDWR | O_CREAT, 0600);

	CHECK(fd >= 0);
	return fd;
}

static void remove_fabric(void)
{
	unlinkat(fabric_dir, "view/" DESCRIPTION_FILE, 0);
	unlinkat(fabric_dir, LOCKS_FILE, 0);
	unlinkat(fabric_dir, ledger_name, 0);
	rmdir(view);
	rmdir(fabric);
}

/* A fabric with one living node. */
static void make_fabric(void)
{
	struct node *node = &lone_node_start((struct description){ .format = FABRIC_FORMAT })->node;
	struct claims claims = node->fabric.claims;

	CHECK(mkdtemp(fabric) && !atexit(remove_fabric));
	snprintf(view, sizeof(view), "%s/view", fabric);
	fabric_dir = open(fabric, O_RDONLY);
	CHECK(!mkdir(view, 0700));
	CHECK(write(new_file("view/" DESCRIPTION_FILE), &node->fabric.description,
		    sizeof(struct description)) > 0);
	claims.file = fd_adopt(&node->host, new_file(LOCKS_FILE));
	CHECK(claims.file && !claim_node(&claims));
	incarnation = claims.incarnation;
	snprintf(ledger_name, sizeof(ledger_name), LEDGER_FILE, claims.machine, claims.node);
	ledger = new_file(ledger_name);
}

/* The records overlap in the input, so that a short one has several. Their types and devices are steered. */
static void write_ledger(const char *data, size_t size)
{
	struct ledger_header header = { htole32(incarnation), 1, htole32(pid_namespace()),
					htole32(MOST_RECORDS) };
	struct resource records[MOST_RECORDS] = { 0 };
	size_t count = 0;

	for (size_t at = 0; count < MOST_RECORDS && at < size; at += 20, count++) {
		memcpy(&records[count], data + at, min(size - at, sizeof(*records)));
		records[count].type =
			(uint8_t)((records[count].type + count) % (RESOURCE_TYPES + 1));
		records[count].device = records[count].device % 2 ? EVERY_DEVICE : 0;
	}
	CHECK(pwrite(ledger, &header, sizeof(header), 0) > 0 && !ftruncate(ledger, sizeof(header)));
	CHECK(pwrite(ledger, records, count * sizeof(*records), LEDGER_RECORDS_AT) >= 0);
}

/* Takes one of that many choices out of the number. */
static uint32_t choose(uint32_t *choices, uint32_t count)
{
	uint32_t choice = *choices % count;

	*choices /= count;
	return choice;
}

/* The fuzzer would seldom guess a length, a command and its attributes at once, so each input has its own. */
static void ask_steered(const struct netlink_client *client, const char *data, size_t size)
{
	static const struct attribute {
		struct nlattr header;
		uint32_t value;
	} subjects[] = { { { 8, NLDEV_STAT_RES }, NLDEV_RES_QP },
			 { { 8, NLDEV_STAT_RES }, NLDEV_RES_MR },
			 { { 8, NLDEV_RES_LQPN }, 0 },
			 { { 8, NLDEV_STAT_COUNTER_ID }, 0 } };
	struct {
		struct nlmsghdr header;
		struct attribute device, port, subject;
		struct nlattr type_header;
		char type[8];
	} start = { .type_header = { 12, NLDEV_CHARDEV_TYPE }, .type = "uverbs" };
	char *request = malloc(1 + sizeof(start) + size);
	uint32_t choices = 0;

	for (size_t i = 0; i < size; i++)
		choices = (choices + (uint8_t)data[i]) * 2654435761U;
	start.header.nlmsg_type =
		(uint16_t)(NL_CLIENT << NL_COMMAND_BITS | choose(&choices, COMMANDS));
	start.header.nlmsg_flags = NLM_F_REQUEST | (choose(&choices, 2) ? NLM_F_DUMP : 0);
	start.header.nlmsg_len = (uint32_t)(sizeof(start) + (choose(&choices, 3) ? 0 : size));
	start.device = (struct attribute){ { 8, NLDEV_DEV_INDEX }, choose(&choices, 5) % 4 };
	start.port =
		(struct attribute){ { 8, choose(&choices, 3) ? NLDEV_PORT_INDEX : 0 }, PORT_NUM };
	start.subject = subjects[choose(&choices, ARRAY_SIZE(subjects))];
	CHECK(request);
	memcpy(mempcpy(request + 1, &start, sizeof(start)), data, size);
	CHECK(!vshim_soft_netlink_answer(client, request + 1, start.header.nlmsg_len));
	free(request);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	const struct netlink_client client = { -1, 77, view, read_sysfs, deliver };

	if (!ledger)
		make_fabric();
	write_ledger(data, size);
	CHECK(!vshim_soft_netlink_answer(&client, data, size));
	ask_steered(&client, data, size);
	return 0;
}
