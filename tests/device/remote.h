/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A peer in another process, which stands in for the end b. */
#ifndef TESTS_DEVICE_REMOTE_H
#define TESTS_DEVICE_REMOTE_H

#include <sys/types.h>

#include "fixtures/cm.h"

enum { REMOTE_SIZE = 1 << 20 };

/* What it does once it is connected. The last three never are. */
enum habit {
	SLEEPS,
	SPINS,
	POLLS,
	POLLS_THEN_SLEEPS,
	LEAVES_COPIES,
	WRITES_THEN_STOPS,
	IS_DEAF,
	HAS_NO_DESCRIPTOR,
	LOSES_PORT
};

struct remote {
	pid_t process;
	__be16 port;
};

/* Before the case opens the device, as a child can't use its parent's. */
struct remote remote_start(enum habit habit);

/* Each makes a anew. After the second, requests go to the peer's memory. */
void remote_call(const struct remote *remote);
void remote_connect(const struct remote *remote);

void remote_kill(const struct remote *remote);

/* Writes that many bytes there, and reads them back to another place. */
void remote_echoes(uint32_t length);

#endif
