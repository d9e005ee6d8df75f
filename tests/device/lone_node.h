/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A node with no directory and no thread, whose only link is to itself. */
#ifndef TESTS_DEVICE_LONE_NODE_H
#define TESTS_DEVICE_LONE_NODE_H

#include <sys/epoll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"
#include "fabric/rendezvous.h"
#include "nic/nics.h"
#include "uapi/file.h"

/* A test's user handles are no addresses. */
static inline enum wrapping wrap_nothing(enum wrapped_type type, void *object,
					 struct provider_traits traits)
{
	(void)type, (void)object, (void)traits;
	return WRAPPING_CALLS;
}

/* Its addresses are those given, and then 127.0.0.1. */
static inline struct uapi *lone_node_start(struct description description)
{
	static struct uapi uapi;
	static struct cm cm = { .node = &uapi.node };
	struct fabric *fabric = &uapi.node.fabric;
	pthread_key_t is_inside;

	if (!uapi.node.nic) {
		CHECK(!pthread_key_create(&is_inside, NULL));
		node_init(&uapi.node, is_inside, &uapi.checker.observer);
		node_set_nic(&uapi.node, nic_at(0));
		uapi.node.cm = &cm;
		uapi.wrap_provider = wrap_nothing;
	}
	description.device_count = 1;
	description.active_mtu = IB_MTU_4096;
	description.addresses[description.address_count++] =
		gid_of_ipv4((const uint8_t[]){ 127, 0, 0, 1 });
	fabric->host = &uapi.node.host;
	fabric->description = description;
	fabric->claims.address_count = description.address_count;
	fabric->claims.file = fd_adopt(fabric->host, memfd_create("claims", 0));

	/* With no directory to be found in, it has no peers. */
	fabric->dir = fd_adopt(fabric->host, memfd_create("directory", 0));
	fabric->listener = fd_adopt(fabric->host, epoll_create1(0));
	CHECK(fabric->claims.file && fabric->dir && fabric->listener &&
	      !claim_node(&fabric->claims));
	CHECK(fabric->link_to[fabric->claims.node] = link_new(fabric, fabric->claims.node));
	return &uapi;
}

/* Gives a new MR that memory, with every right and an iova of 0. */
static inline void lone_mr_cover(struct mr *mr, void *memory, size_t size)
{
	mr->access = IB_ACCESS_LOCAL_WRITE | IB_ACCESS_REMOTE;
	mr->umem = (struct umem){ .start = memory, .length = size };
	mr->length = size;
}

static inline void release_empty_table(struct table *table)
{
	CHECK(!table->used);
	table_release(table);
}

/* Closing the files must leave no object, and no timer. */
static inline void lone_node_stop(struct uapi *uapi)
{
	struct node *node = &uapi->node;

	for (int fd = 0; fd < uapi->files.end; fd++) {
		if (!fd_table_get(&uapi->files, fd))
			continue;
		close(fd);
		file_update(uapi, fd, -1);
	}
	fabric_leave(&node->fabric);
	for (size_t type = 0; type < ARRAY_SIZE(node->tables); type++)
		release_empty_table(&node->tables[type]);
	for (struct engine *engine = node->engines; engine < node->engines + ENDPOINTS; engine++) {
		CHECK(!engine->timers.soonest);
		release_empty_table(&engine->qps);
		engine->serial = engine->endpoint.local_work = 0;
	}
	release_empty_table(&node->cm->ids);
	release_empty_table(&node->cm->groups);
}

#endif
