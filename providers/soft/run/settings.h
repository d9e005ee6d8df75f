/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What a run changes by --set. */
#ifndef SOFT_RUN_SETTINGS_H
#define SOFT_RUN_SETTINGS_H

#include "core/card_changes.h"

/* A text is the option's whole argument, or NULL if there was none. The last of each name counts. */
struct settings {
	const char *link_layer, *mtu, *routers, *changes[CARD_CHANGES];
	uint32_t links; /* a bit for each enum link_type that has that link layer */
};

/* Dies of an unknown name. */
void settings_add(struct settings *settings, const char *name_and_value);

/* Changes the description's port and card. Dies of a value that its link or its model can't have. */
void settings_apply(const struct settings *settings, struct description *description);

#endif
