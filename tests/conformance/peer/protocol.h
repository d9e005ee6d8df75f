/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Both machines send a GREETING, and the one that connected then sends the PLAN. For each run of a
 * case they exchange its STEPs, and then each sends its OUTCOME. No message holds a pointer that its
 * receiver follows, a path, or anything to run but the numbers of the receiver's own cases.
 */
#ifndef CONFORMANCE_PROTOCOL_H
#define CONFORMANCE_PROTOCOL_H

#include <netinet/in.h>

#include "harness/facts.h"
#include "harness/isolate.h"
#include "harness/options.h"
#include "peer/message.h"

enum { MAX_PAIRED_CASES = 4096 };

/* What decides a case's course. Both machines use the lesser of each, or the flags that both have. */
struct abilities {
	uint32_t transports, flags;
	uint32_t active_mtu, atomic_cap, max_sge, max_qp_rd_atom, max_qp_init_rd_atom;
	uint32_t max_srq, max_srq_sge, max_mcast_grp;
};

struct greeting {
	/* Every version of the protocol starts with these two. */
	char version[40];
	uint32_t digest; /* of the protocol's revision and the cases' names */

	struct facts facts;
	struct abilities abilities;
	uint32_t time_limit;
	bool is_big_endian, is_iwarp, has_ipv4, has_ipv6;
	uint8_t link_layer, gid[16];
	uint16_t lid;
	struct in_addr ipv4;
	struct in6_addr ipv6;
};

struct plan {
	uint32_t seed;
	uint8_t selected[MAX_PAIRED_CASES / 8]; /* a bit for each case that runs on two machines */
	char filters[MOST_FILTER_BYTES]; /* only to be printed */
};

void code_greeting(struct message *message, struct greeting *greeting);
void code_plan(struct message *message, struct plan *plan);
void code_outcome(struct message *message, struct outcome *outcome);

#endif
