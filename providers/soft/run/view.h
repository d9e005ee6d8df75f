/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_VIEW_H
#define SOFT_RUN_VIEW_H

#include "run/request.h"

/* What a run sees of its fabric: see fabric/description.h. */
struct view {
	const char *fabric; /* the private directory, to which no other user can write */
	const char *sockets; /* the fabric's own directory, which differs if that is shared */
	const char *path;
	uint8_t nic; /* its row in nic/nics.def */
};

/* Returns false if there is no run around this one, or its fabric has gone. */
bool view_of_outer_run(struct view *view);

/* Creates the fabric's files and the card's view, unless earlier runs have. */
struct view view_create(const char *private, struct card_request request);

#endif
