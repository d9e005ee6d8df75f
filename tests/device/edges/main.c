// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <linux/capability.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "edges.h"

struct ibv_context *context;
struct ibv_pd *pd;
struct ibv_cq *cq;
int ipv4_gid_index;
union ibv_gid ipv4_gid;

void show_number(const char *name, long number)
{
	printf("%s\t%ld\n", name, number);
}

void show_error(const char *name, int error)
{
	if (error && strerrorname_np(error))
		printf("%s\t%s\n", name, strerrorname_np(error));
	else
		show_number(name, error);
}

void show_status(const char *name, long status)
{
	show_error(name, status < 0 ? errno : 0);
}

void show_made(const char *name, const void *made)
{
	show_error(name, made ? 0 : errno);
}

static void give_up_capabilities(void)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { 0 };

	NEED(!syscall(SYS_capset, &header, none));
}

static void find_ipv4_gid(void)
{
	for (;; ipv4_gid_index++) {
		struct in6_addr address;

		NEED(!ibv_query_gid(context, 1, ipv4_gid_index, &ipv4_gid));
		memcpy(&address, &ipv4_gid, sizeof(address));
		if (IN6_IS_ADDR_V4MAPPED(&address))
			return;
	}
}

/* With an argument, only the edges of an empty MR, which any card can be asked. */
int main(int argc, char **argv)
{
	struct ibv_device **devices;

	(void)argv;
	setlinebuf(stdout);
	give_up_capabilities();
	NEED((devices = ibv_get_device_list(NULL)) && *devices);
	NEED(context = ibv_open_device(*devices));
	NEED(pd = ibv_alloc_pd(context));
	NEED(cq = ibv_create_cq(context, 16, NULL, NULL, 0));
	empty_mr_edges();
	if (argc > 1)
		return 0;
	find_ipv4_gid();
	verbs_edges();
	command_edges();
	cm_edges();
	ucma_edges();
	return 0;
}
