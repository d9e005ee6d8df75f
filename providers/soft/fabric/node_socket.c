// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/node_socket.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "fabric/socket_pin.h"

#define SOCKET_NAME "verbshim-node-"

/* Through the descriptor, as a socket's path has too little room for the directory's. */
static struct sockaddr_un socket_address(const struct fabric *fabric, uint32_t node)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };

	snprintf(address.sun_path, sizeof(address.sun_path), OWN_FDS "%d/" SOCKET_NAME "%u",
		 fd_number(fabric->dir), node);
	return address;
}

static struct private_fd *pin_node_socket(const struct fabric *fabric, struct sockaddr_un *address)
{
	struct private_fd *pin = socket_pin(fabric->dir, strrchr(address->sun_path, '/') + 1);

	if (pin)
		snprintf(address->sun_path, sizeof(address->sun_path), OWN_FDS "%d", pin->number);
	return pin;
}

void node_socket_unlink(const struct fabric *fabric)
{
	struct sockaddr_un address = socket_address(fabric, fabric->claims.node);

	unlink(address.sun_path);
}

/* Whoever can enter the directory may connect, whatever this process's umask. */
int node_socket_bind(const struct fabric *fabric, int socket)
{
	struct sockaddr_un address = socket_address(fabric, fabric->claims.node);
	struct private_fd *pin;
	int result;

	unlink(address.sun_path);
	result = bind(socket, (struct sockaddr *)&address, sizeof(address));
	if (result || !fabric->description.is_shared)
		return result;
	pin = pin_node_socket(fabric, &address);
	result = pin ? chmod(address.sun_path, 0666) : -1;
	fd_close(pin);
	return result;
}

/* A socket that we may not write to is one whose process has yet to open the device, or never did. */
int node_socket_connect(const struct fabric *fabric, int socket, uint32_t node)
{
	struct sockaddr_un address = socket_address(fabric, node);
	struct private_fd *pin = NULL;
	int result;

	if (fabric->description.is_shared && !(pin = pin_node_socket(fabric, &address)))
		return -1;
	result = connect(socket, (struct sockaddr *)&address, sizeof(address));
	fd_close(pin);
	return result && pin && errno == EACCES ? fail_with(ENOENT) : result;
}

bool is_node_socket(int fd)
{
	struct sockaddr_un own = { 0 }, peer = { 0 };

	return !getsockname(fd, (struct sockaddr *)&own, &(socklen_t){ sizeof(own) - 1 }) &&
	       own.sun_family == AF_UNIX &&
	       (own.sun_path[0] ||
		!getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){ sizeof(peer) - 1 })) &&
	       strstr(own.sun_path[0] ? own.sun_path : peer.sun_path, "/" SOCKET_NAME);
}
