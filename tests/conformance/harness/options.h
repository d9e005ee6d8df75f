/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef CONFORMANCE_OPTIONS_H
#define CONFORMANCE_OPTIONS_H

#include "harness/case.h"
#include "peer/endpoint.h"

#define MOST_FILTERS 64
#define MOST_FILTER_BYTES 2048 /* that a peer is sent, with a separator after each filter */
#define MOST_JOBS 64

struct options {
	const char *device; /* NULL for the first that has an active port */
	const char *address; /* the device's, for the CM; NULL to take it from a GID */
	const char *filters[MOST_FILTERS + 1];
	uint32_t port; /* 0 for the first that is active */
	uint32_t gid_index; /* UINT32_MAX to choose */
	uint32_t seed;
	uint32_t time_limit; /* seconds, for each case */
	uint32_t jobs;
	bool list;
	enum { ALONE, LISTENING, CONNECTING } role;
	struct endpoint endpoint; /* to listen on, or the peer's */
};

extern struct options options;

/* Exits with 2 on wrong usage. */
void options_parse(int argc, char **argv);

bool options_select(const struct test_case *test);

#endif
