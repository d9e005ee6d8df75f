// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "harness/facts.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "fixtures/device.h"

static void set(struct facts *facts, enum fact fact, const char *text, size_t length)
{
	snprintf(facts->values[fact], sizeof(facts->values[fact]), "%.*s", (int)length, text);
}

/* The library's file is libibverbs.so.1.ABI.RELEASE.PATCH. A static program has none. */
static void find_release(struct facts *facts)
{
	static const char stem[] = "/libibverbs.so.1.";
	FILE *maps = fopen("/proc/self/maps", "r");
	const char *found = NULL;
	char line[PATH_MAX];

	while (maps && !found && fgets(line, sizeof(line), maps))
		found = strstr(line, stem);
	if (found && (found = strchr(found + strlen(stem), '.')))
		set(facts, FACT_RELEASE, found + 1, strspn(found + 1, "0123456789."));
	if (maps)
		fclose(maps);
}

static const char *link_layer_name(uint8_t link_layer)
{
	return link_layer == IBV_LINK_LAYER_INFINIBAND ? "infiniband" :
	       link_layer == IBV_LINK_LAYER_ETHERNET   ? "ethernet" :
							 "unspecified";
}

void facts_gather(struct facts *facts)
{
	struct utsname system = { 0 };
	char gid[INET6_ADDRSTRLEN] = "";
	const char *const values[FACT_COUNT] = {
		[FACT_DEVICE] = chosen.name,
		[FACT_DRIVER] = chosen.driver,
		[FACT_LINK] = link_layer_name(chosen.link.link_layer),
		[FACT_KERNEL] = system.release,
		[FACT_MACHINE] = system.machine,
		[FACT_RELEASE] = "",
		[FACT_HOST] = system.nodename,
		[FACT_WORD_SIZE] = sizeof(void *) == 4 ? "32" : "64",
		[FACT_BYTE_ORDER] = IS_BIG_ENDIAN ? "big-endian" : "little-endian",
		[FACT_GID] = gid,
	};

	uname(&system);
	inet_ntop(AF_INET6, chosen.gid.raw, gid, sizeof(gid));
	for (enum fact fact = 0; fact < FACT_COUNT; fact++)
		set(facts, fact, values[fact], strlen(values[fact]));
	find_release(facts);
}

void facts_print(const struct facts *facts, enum fact end, const char *prefix)
{
	static const char *const keys[FACT_COUNT] = {
		[FACT_DEVICE] = "device",
		[FACT_DRIVER] = "driver",
		[FACT_LINK] = "link",
		[FACT_KERNEL] = "kernel",
		[FACT_MACHINE] = "machine",
		[FACT_RELEASE] = "rdma-core",
		[FACT_HOST] = "host",
		[FACT_WORD_SIZE] = "word-size",
		[FACT_BYTE_ORDER] = "byte-order",
		[FACT_GID] = "gid",
	};

	for (enum fact fact = 0; fact < end; fact++)
		if (*facts->values[fact])
			printf("# %s%s: %s\n", prefix, keys[fact], facts->values[fact]);
}
