/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* --pcap: a process of its own takes the records of fabric/tap.h, and writes their frames. */
#ifndef SOFT_RUN_CAPTURE_H
#define SOFT_RUN_CAPTURE_H

#include <sys/types.h>

#include "run/view.h"

struct capture {
	const char *path; /* NULL if the run has no capture of its own */
	pid_t writer;
	bool is_regular;
};

/* Starts the writer, and names in the environment each capture that the run's processes feed. */
void capture_start(struct capture *capture, const struct view *view);

/* Returns once the file is complete; or false, with a message, if packets are missing from it. */
bool capture_finish(const struct capture *capture);

#endif
