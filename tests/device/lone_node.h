/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A node with no directory and no thread, whose only link is to itself. */
#ifndef TESTS_DEVICE_LONE_NODE_H
#define TESTS_DEVICE_LONE_NODE_H

#include <sys/epoll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/alloc.h"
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

/* In place of the machine's own addresses: that one unless it is NULL, and then 127.0.0.1. The first is GID 0 too. */
static inline void lone_node_set_address(struct fabric *fabric, const struct gid *ip)
{
	struct address_book *book = fabric->addresses;
	struct interfaces *found = &book->work.found;

	found->count = 0;
	if (ip)
		found->addresses[found->count++] = (struct interface_address){ .ip = *ip };
	found->addresses[found->count++] =
		(struct interface_address){ .ip = loopback_of_device(0) };
	book->own = (struct machine){ 0 };
	machine_set_addresses(&book->own, &fabric->description, found, false);
	book->own.slots[0].address.ip = found->addresses[0].ip;
}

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
	fabric->host = &uapi.node.host;
	fabric->description = description;
	CHECK(fabric->addresses = raw_alloc(sizeof(*fabric->addresses)));
	fabric->addresses->machines[0] = &fabric->addresses->own;
	lone_node_set_address(fabric, NULL);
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
