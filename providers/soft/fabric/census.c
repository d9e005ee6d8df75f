// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/census.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/alloc.h"
#include "fabric/machine.h"

/* Around a packet's counted bytes. Every link has the BTH and the ICRC. */
enum {
	BTH_AND_ICRC_BYTES = 12 + 4,
	LRH_BYTES = 8,
	ETHERNET_AND_UDP_BYTES = 14 + 8,
	IPV4_HEADER_BYTES = 20,
	IPV6_HEADER_BYTES = 40,
};

enum { ROWS_IN_READ = 4 };

/* The ledgers are in the private directory, above the view. */
int census_open(struct census *census, const char *view)
{
	int own = open(view, O_RDONLY | O_DIRECTORY | O_CLOEXEC), error;

	if (own < 0)
		return errno;
	census->locks = view_open_locks(own, &census->description);
	census->dir =
		census->locks < 0 ? -1 : openat(own, "..", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	error = census->dir < 0 ? errno :
				  machine_find(census->locks, current_netns(), &census->machine);
	if (error && census->dir >= 0)
		close(census->dir);
	if (error && census->locks >= 0)
		close(census->locks);
	close(own);
	return error;
}

void census_close(const struct census *census)
{
	close(census->locks);
	close(census->dir);
}

static int census_open_ledger(const struct census *census, uint32_t node)
{
	char name[sizeof(LEDGER_FILE) + 8];

	snprintf(name, sizeof(name), LEDGER_FILE, census->machine, node);
	return openat(census->dir, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

static void census_add_user(const struct census_process *process, uint32_t slot)
{
	if (le32toh(slot) < process->slots)
		process->records[le32toh(slot)].users++;
}

static void census_count_users(const struct census_process *process)
{
	for (uint32_t slot = 0; slot < process->slots; slot++)
		process->records[slot].users = 0;
	for (uint32_t slot = 1; slot < process->slots; slot++) {
		const struct resource *resource = &process->records[slot];

		if (resource->type != RESOURCE_NONE)
			census_add_user(process, resource->pd);
		if (resource->type == RESOURCE_SRQ)
			census_add_user(process, resource->srq_cq);
		if (resource->type == RESOURCE_QP) {
			census_add_user(process, resource->qp.send_cq);
			census_add_user(process, resource->qp.recv_cq);
		}
	}
}

static int census_visit_process(const struct census *census, uint32_t node, int fd, uint8_t device,
				resource_visitor *visit, void *argument)
{
	struct census_process process = { .node = node };
	struct ledger_header header;
	ssize_t got;
	size_t size;

	if (read(fd, &header, sizeof(header)) != sizeof(header) || !header.slots ||
	    le32toh(header.slots) > 1U << LEDGER_SLOT_BITS ||
	    !claim_is_held(census->locks, node, le32toh(header.incarnation)))
		return 0;
	size = le32toh(header.slots) * sizeof(struct resource);
	process.records = raw_alloc(size);
	if (!process.records)
		return ENOMEM;
	got = pread(fd, process.records, size, LEDGER_RECORDS_AT);
	process.slots = (uint32_t)((size_t)max(got, 0) / sizeof(struct resource));
	process.pid = le32toh(header.pid_namespace) == pid_namespace() ? le32toh(header.pid) : 0;
	census_count_users(&process);
	for (uint32_t slot = 1; slot < process.slots; slot++) {
		const struct resource *resource = &process.records[slot];

		if (resource->type != RESOURCE_NONE && resource->type < RESOURCE_TYPES &&
		    (resource->device == device || resource->device == EVERY_DEVICE))
			visit(argument, &process, resource);
	}
	munmap(process.records, size);
	return 0;
}

int census_resources(const struct census *census, uint8_t device, resource_visitor *visit,
		     void *argument)
{
	int error = 0;

	for (uint32_t node = 1; !error && node <= MAX_NODES; node++) {
		int fd = census_open_ledger(census, node);

		if (fd < 0) {
			error = errno == ENOENT ? 0 : errno;
			continue;
		}
		error = census_visit_process(census, node, fd, device, visit, argument);
		close(fd);
	}
	return error;
}

static void census_count_resource(void *counts,
				  __attribute__((unused)) const struct census_process *process,
				  const struct resource *resource)
{
	((uint64_t *)counts)[resource->type]++;
}

int census_summary(const struct census *census, uint8_t device, uint64_t counts[RESOURCE_TYPES])
{
	memset(counts, 0, RESOURCE_TYPES * sizeof(*counts));
	return census_resources(census, device, census_count_resource, counts);
}

static void census_add_rows(int fd, uint8_t device, uint64_t totals[COUNTERS])
{
	struct counter_row rows[ROWS_IN_READ];

	for (size_t first = 0; first < ENDPOINTS; first += ROWS_IN_READ) {
		size_t at = offsetof(struct ledger_counters, rows) +
			    ((size_t)device * ENDPOINTS + first) * sizeof(*rows);
		ssize_t got = pread(fd, rows, min(ENDPOINTS - first, ROWS_IN_READ) * sizeof(*rows),
				    (off_t)at);

		for (size_t row = 0; row < (size_t)max(got, 0) / sizeof(*rows); row++)
			for (size_t counter = COUNT_NOTHING + 1; counter < STORED_COUNTERS;
			     counter++)
				totals[counter] += le64toh(rows[row].values[counter]);
	}
}

/* stored is the totals plus an enum direction, and derived starts at that direction's packets. */
static void census_derive(enum link_type link, uint64_t *stored, uint64_t *derived)
{
	uint64_t packets = 0, bytes = 0, multicast = 0;

	for (int is_ipv6 = false; is_ipv6 <= true; is_ipv6++) {
		uint32_t ip = is_ipv6 ? IPV6_HEADER_BYTES : IPV4_HEADER_BYTES;
		uint32_t headers = BTH_AND_ICRC_BYTES +
				   (link == LINK_ROCE ? ETHERNET_AND_UDP_BYTES + ip : LRH_BYTES);

		stored[COUNT_TX_IPV4_BYTES + is_ipv6] +=
			headers * stored[COUNT_TX_IPV4_PACKETS + is_ipv6];
		stored[COUNT_TX_IPV4_MULTICAST_BYTES + is_ipv6] +=
			headers * stored[COUNT_TX_IPV4_MULTICAST_PACKETS + is_ipv6];
		packets += stored[COUNT_TX_IPV4_PACKETS + is_ipv6];
		bytes += stored[COUNT_TX_IPV4_BYTES + is_ipv6];
		multicast += stored[COUNT_TX_IPV4_MULTICAST_PACKETS + is_ipv6];
	}
	derived[0] = packets;
	derived[COUNT_TX_BYTES - COUNT_TX_PACKETS] = bytes;
	derived[COUNT_TX_WORDS - COUNT_TX_PACKETS] = bytes / 4;
	derived[COUNT_TX_UNICAST_PACKETS - COUNT_TX_PACKETS] = packets - multicast;
	derived[COUNT_TX_MULTICAST_PACKETS - COUNT_TX_PACKETS] = multicast;
}

_Static_assert(COUNT_ACTIVE_QPS - COUNT_ACTIVE_PDS == RESOURCE_QP - RESOURCE_PD,
	       "the active objects are counted in the order of their types");

int census_counters(const struct census *census, uint8_t device, bool counts_active,
		    uint64_t totals[COUNTERS])
{
	uint64_t counts[RESOURCE_TYPES] = { 0 };
	int error = counts_active ? census_summary(census, device, counts) : 0;

	memset(totals, 0, COUNTERS * sizeof(*totals));
	for (uint32_t node = 1; !error && node <= MAX_NODES; node++) {
		int fd = census_open_ledger(census, node);

		if (fd < 0) {
			error = errno == ENOENT ? 0 : errno;
			continue;
		}
		census_add_rows(fd, device, totals);
		close(fd);
	}
	census_derive(census->description.link, totals + TX, totals + COUNT_TX_PACKETS);
	census_derive(census->description.link, totals + RX, totals + COUNT_RX_PACKETS);
	memcpy(totals + COUNT_ACTIVE_PDS, counts + RESOURCE_PD,
	       (COUNTERS - COUNT_ACTIVE_PDS) * sizeof(*totals));
	return error;
}
