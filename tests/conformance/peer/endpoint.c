// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/endpoint.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_port(const char *text)
{
	size_t digits = strspn(text, "0123456789");

	return digits && digits <= 5 && !text[digits] && strtoul(text, NULL, 10) <= UINT16_MAX;
}

bool endpoint_parse(struct endpoint *endpoint, const char *text)
{
	static const char letters[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-:%";
	bool has_brackets = *text == '[';
	const char *host = text + has_brackets, *colon = strchr(host, ':'), *rest;
	size_t length = strspn(host, letters);

	if (!has_brackets && colon && !strchr(colon + 1, ':') && colon < host + length)
		length = (size_t)(colon - host);
	rest = host + length;
	if (has_brackets && *rest++ != ']')
		return false;
	if (!length || length >= sizeof(endpoint->host) ||
	    (*rest && (*rest != ':' || !is_port(rest + 1))))
		return false;
	snprintf(endpoint->host, sizeof(endpoint->host), "%.*s", (int)length, host);
	snprintf(endpoint->port, sizeof(endpoint->port), "%s", *rest ? rest + 1 : DEFAULT_PORT);
	return true;
}
