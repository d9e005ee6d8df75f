/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The software device's models of NICs, as providers/soft/nic/ describes them. */
#ifndef LAUNCH_MODELS_H
#define LAUNCH_MODELS_H

#include "sys/error.h"

struct model {
	const char *name; /* for --nic */
	const char *provider; /* rdma-core's name */
	bool needs_64_bits, needs_little_endian; /* as the card's driver or provider does */
	bool needs_netlink; /* without which libibverbs can't match its provider */
};

/* The default comes first, and the last row has no name. */
const struct model *models_all(void);

/* NULL names the default. An unknown name is an error that lists the models. */
const struct model *model_find(const char *name, GError **error);

/* For --help: the lead, a colon and every name. The shell's completion reads that list. */
char *models_help(const char *lead);

/* The same for --set. The completion reads each NAME=VALUE|VALUE. */
#define MODELS_SET_HELP                                                                            \
	"Change the card: link_layer=infiniband|ethernet, mtu, routers, a limit or a verb; repeats"

#endif
