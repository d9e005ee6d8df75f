/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A socket that asks, and how to answer it. */
#ifndef SOFT_UAPI_NETLINK_CLIENT_H
#define SOFT_UAPI_NETLINK_CLIENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct netlink_client {
	int fd;
	uint32_t port;
	const char *view; /* the directory of the run's view */

	/* Reads the start of a file that the program would see at that path, if there is one. */
	void (*read_sysfs)(const char *path, char *to, size_t size);

	/* Queues a datagram for the program. Returns false if there is no room. */
	bool (*deliver)(const struct netlink_client *client, const void *datagram, size_t size,
			bool is_of_dump);
};

#endif
