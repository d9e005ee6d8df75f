/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The card that a run asks for, by --nic, --set and --devices. */
#ifndef SOFT_RUN_REQUEST_H
#define SOFT_RUN_REQUEST_H

#include "run/settings.h"

struct card_request {
	uint8_t devices; /* 0 for any number */
	uint8_t nic; /* its row in nic/nics.def */
	bool has_nic, is_emulated;
	struct settings settings;
};

void request_nic(struct card_request *request, const char *name);
void request_setting(struct card_request *request, const char *name_and_value);

/* Returns the link of a new fabric. */
enum link_type request_new_link(const struct card_request *request);

/* Dies unless the card can join a fabric that is running. */
void request_check(const struct card_request *request, const struct description *running);

#endif
