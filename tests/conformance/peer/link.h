/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The TCP connection to the peer. The suite and the process of its current case use it in turn, and
 * share what has been received. Each function returns NULL, or what went wrong.
 */
#ifndef CONFORMANCE_LINK_H
#define CONFORMANCE_LINK_H

#include <netinet/in.h>

#include "peer/endpoint.h"
#include "peer/message.h"

/* Binds the endpoint's address alone, waits for one peer, and stops listening. */
const char *link_accept(const struct endpoint *endpoint);
const char *link_connect(const struct endpoint *endpoint, int64_t deadline);

/* Returns false if this end's address is not IPv4. */
bool link_own_ipv4(struct in_addr *address);

/* A deadline is in now_ms(). */
const char *link_send(const struct message *message, int64_t deadline);

/* Gives the next message, and the same again until link_consume(). */
const char *link_peek(struct message *message, int64_t deadline);
void link_consume(const struct message *message);

#endif
