/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The name at which a node listens, in the fabric's directory. These need the host's lock, taken to open. */
#ifndef SOFT_FABRIC_NODE_SOCKET_H
#define SOFT_FABRIC_NODE_SOCKET_H

#include "fabric/link.h"

/* As bind(), to this node's name, which a killed process may have left. */
INTERNAL int node_socket_bind(const struct fabric *fabric, int socket);
INTERNAL void node_socket_unlink(const struct fabric *fabric);

/* As connect(). A name that leads out of the directory counts as missing. */
INTERNAL int node_socket_connect(const struct fabric *fabric, int socket, uint32_t node);

/* Whether either end of the descriptor has such a name. Needs no lock. */
INTERNAL bool is_node_socket(int fd);

#endif
