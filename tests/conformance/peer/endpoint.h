/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A TCP endpoint as a user writes one: HOST, HOST:PORT, an IPv6 address, or [ADDRESS]:PORT. */
#ifndef CONFORMANCE_ENDPOINT_H
#define CONFORMANCE_ENDPOINT_H

#include <stdbool.h>

#define DEFAULT_PORT "18525"

struct endpoint {
	char host[256], port[6];
};

/* Returns false if the text is no endpoint. The host is then never empty, so never a wildcard by default. */
bool endpoint_parse(struct endpoint *endpoint, const char *text);

#endif
