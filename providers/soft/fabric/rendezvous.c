// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Either node of a pair may connect, and says who it is. It holds the pair's claim meanwhile, and first
 * accepts whoever has connected to it, so a pair never has two sockets. A ring is made by its writer.
 */
#include "fabric/rendezvous.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/pipe.h"
#include "fabric/node_socket.h"

#define SOCKET_FLAGS (SOCK_CLOEXEC | SOCK_NONBLOCK)

enum { LISTEN_BACKLOG = 1024, PATIENCE_RETRIES = 1000 };

struct hello {
	uint8_t format, node_high, node_low, machine;
};

struct unnamed_peer {
	struct list_item item;
	struct private_fd *socket;
};

struct ring_offer {
	uint8_t bytes[64];
	struct iovec vector;
	struct msghdr message;
	_Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static bool has_hung_up(const struct private_fd *socket)
{
	return socket && poll(&(struct pollfd){ .fd = fd_number(socket) }, 1, 0) > 0;
}

static struct link *current_link(const struct fabric *fabric, uint32_t peer)
{
	struct link *link = LOAD(fabric->link_to[peer], ACQUIRE);

	return link && !link_is_dead(link) ? link : NULL;
}

/* The machine's number may have been another's, when we last read its addresses. */
static struct link *new_link_to(struct fabric *fabric, uint32_t peer, uint8_t machine)
{
	struct link *link = link_new(fabric, peer);

	if (link)
		link->machine = machine;
	addresses_read_machine(fabric, machine);
	return link;
}

static struct link *new_current_link(struct fabric *fabric, uint32_t peer, uint8_t machine)
{
	struct link *old = current_link(fabric, peer), *link = new_link_to(fabric, peer, machine);

	if (old)
		link_fail(old, NULL);
	if (link)
		STORE(fabric->link_to[peer], link, RELEASE);
	return link;
}

/* A peer that has gone already gets a link apart, so that what it sent is still read. */
static int attach_socket(struct fabric *fabric, uint32_t peer, uint8_t machine,
			 struct private_fd *socket)
{
	struct link *link = current_link(fabric, peer);
	int error;

	if (has_hung_up(socket))
		link = new_link_to(fabric, peer, machine);
	else if (!link || link->socket || link->machine != machine)
		link = new_current_link(fabric, peer, machine);
	if (!link) {
		fd_close(socket);
		return ENOMEM;
	}
	link->socket = socket;

	/* The link waits no longer, or an ACK could still be queued here as the process ends. */
	STORE(link->retry_ms, 0, RELAXED);
	error = fd_watch(fabric->epoll, socket, link);
	if (error)
		link_fail(link, strerror(error));
	return error;
}

static void read_hello(struct fabric *fabric, struct unnamed_peer *unnamed)
{
	struct hello hello = { 0 };
	ssize_t size = recv(fd_number(unnamed->socket), &hello, sizeof(hello), 0);
	uint32_t peer = (uint32_t)hello.node_high << 8 | hello.node_low;

	if (size < 0 && errno == EAGAIN && !fd_watch(fabric->epoll, unnamed->socket, fabric))
		return;
	if (size == sizeof(hello) && hello.format == FABRIC_FORMAT && peer && peer <= MAX_NODES &&
	    peer != fabric->claims.node && hello.machine < MAX_MACHINES)
		attach_socket(fabric, peer, hello.machine, unnamed->socket);
	else
		fd_close(unnamed->socket);
	list_del(&unnamed->item);
	raw_free(unnamed);
}

static struct private_fd *new_spare(const struct fabric *fabric)
{
	return fd_adopt(fabric->host, open("/", O_RDONLY | O_CLOEXEC));
}

/* A peer for which there is no descriptor is hung up on, with the one that is kept for that. */
static bool accept_peer(struct fabric *fabric)
{
	int listener = fd_number(fabric->listener), fd;
	struct unnamed_peer *unnamed;

	if (poll(&(struct pollfd){ .fd = listener, .events = POLLIN }, 1, 0) <= 0)
		return false;
	fd = accept4(listener, NULL, NULL, SOCKET_FLAGS);
	if (fd < 0) {
		log_error("can't accept a peer: %s", strerror(errno));
		fd_close(fabric->spare);
		fd = accept4(listener, NULL, NULL, SOCKET_FLAGS);
		if (fd >= 0)
			close(fd);
		else
			usleep(RETRY_MS * 1000);
		fabric->spare = new_spare(fabric);
		return fd >= 0;
	}
	unnamed = raw_alloc(sizeof(*unnamed));
	if (!unnamed)
		close(fd);
	else if ((unnamed->socket = fd_adopt(fabric->host, fd)))
		list_move_tail(&fabric->unnamed_peers, &unnamed->item);
	else
		raw_free(unnamed);
	return true;
}

static void accept_peers(struct fabric *fabric)
{
	while (accept_peer(fabric))
		;
	list_for_each(struct unnamed_peer, unnamed, &fabric->unnamed_peers, item)
		read_hello(fabric, unnamed);
}

static int connect_to(struct fabric *fabric, uint32_t peer)
{
	struct hello hello = { FABRIC_FORMAT, (uint8_t)(fabric->claims.node >> 8),
			       (uint8_t)fabric->claims.node, fabric->claims.machine };
	struct private_fd *ours =
		fd_adopt(fabric->host, socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0));

	if (!ours)
		return errno;
	if (!node_socket_connect(fabric, ours->number, peer) &&
	    send(ours->number, &hello, sizeof(hello), MSG_NOSIGNAL) > 0)
		return attach_socket(fabric, peer, machine_of_node(&fabric->claims, peer), ours);
	fd_close(ours);
	return errno == ECONNREFUSED || errno == EPIPE || errno == ECONNRESET ? ENOENT : errno;
}

/* Gives the current link a socket. EAGAIN: the peer is connecting, or has too many to accept. */
static int rendezvous(struct fabric *fabric, uint32_t peer)
{
	const struct link *link;
	int error;

	if (!claim_pair(&fabric->claims, peer))
		return EAGAIN;
	accept_peers(fabric);
	link = current_link(fabric, peer);
	error = link && link->socket ? 0 : connect_to(fabric, peer);
	release_pair(&fabric->claims, peer);
	return error;
}

SLOW_PATH struct link *fabric_live_link(struct fabric *fabric, uint32_t peer)
{
	struct link *link;
	int error = 0;

	errno = ENOENT;
	if (!peer || peer > MAX_NODES || peer == fabric->claims.node)
		return peer == fabric->claims.node ? fabric->link_to[peer] : NULL;
	host_lock_to_open(fabric->host);
	link = current_link(fabric, peer);
	if (link && has_hung_up(link->socket))
		link_fail(link, NULL);
	if (!current_link(fabric, peer))
		error = rendezvous(fabric, peer);
	link = current_link(fabric, peer);
	if (!link && error == EAGAIN &&
	    !(link = new_current_link(fabric, peer, machine_of_node(&fabric->claims, peer))))
		error = ENOMEM;
	errno = error ? error : ENOENT;
	if (!link && errno != ENOENT)
		log_error("can't reach a peer: %s", strerror(errno));
	host_unlock_after_open(fabric->host);
	return link;
}

struct link *fabric_link(struct fabric *fabric, uint32_t peer)
{
	struct link *link = peer <= MAX_NODES ? current_link(fabric, peer) : NULL;

	return link ? link : fabric_live_link(fabric, peer);
}

static struct cmsghdr *offer_prepare(struct ring_offer *offer, size_t size)
{
	memset(offer, 0, sizeof(*offer));
	offer->vector = (struct iovec){ offer->bytes, size };
	offer->message.msg_iov = &offer->vector;
	offer->message.msg_iovlen = 1;
	offer->message.msg_control = offer->control;

	/* The padding would have room for a second descriptor, which nobody would close. */
	offer->message.msg_controllen = CMSG_LEN(sizeof(int));
	return (struct cmsghdr *)(void *)offer->control;
}

static int offer_ring(struct tx *tx)
{
	size_t size = ring_size_for(tx->endpoint);
	struct ring_offer offer;
	struct cmsghdr *rights = offer_prepare(&offer, 1);
	int fd = shm_create(size), error;

	if (fd < 0)
		return errno;
	offer.bytes[0] = tx->endpoint;
	rights->cmsg_level = SOL_SOCKET;
	rights->cmsg_type = SCM_RIGHTS;
	rights->cmsg_len = CMSG_LEN(sizeof(fd));
	memcpy(CMSG_DATA(rights), &fd, sizeof(fd));
	error = shm_map(tx->link->fabric->host, &tx->mapping, fd, 0, size);
	if (!error && sendmsg(fd_number(tx->link->socket), &offer.message, MSG_NOSIGNAL) < 0) {
		error = errno == EPIPE || errno == ECONNRESET ? ENOENT : errno;
		shm_unmap(&tx->mapping);
	}
	close(fd);
	tx->writer.ring = tx->mapping.start;
	return error;
}

/*
 * The kernel holds the descriptors that a user has in flight to RLIMIT_NOFILE. Running peers soon take
 * theirs, so ETOOMANYREFS passes, but until then it holds for every link.
 */
SLOW_PATH int tx_open(struct tx *tx)
{
	struct link *link = tx->link;
	struct fabric *fabric = link->fabric;
	uint32_t now_ms = (uint32_t)(clock_now() / NS_PER_MS);
	int error;

	if (!tx->is_local && (LOAD(fabric->retry_ms, RELAXED) - now_ms - 1 < RETRY_MS ||
			      LOAD(link->retry_ms, RELAXED) - now_ms - 1 < RETRY_MS))
		return EAGAIN;
	host_lock_to_open(fabric->host);
	if (tx->is_local) {
		error = link_add_rx(link, tx->endpoint, -1);
		tx->writer.ring = error ? NULL : link->rx[tx->endpoint]->reader.ring;
	} else {
		error = link->socket || link_is_dead(link) ? 0 : rendezvous(fabric, link->peer);
		if (!error)
			error = link->socket && !link_is_dead(link) ? offer_ring(tx) : ENOENT;
	}
	fabric->refused_offers = error == ETOOMANYREFS ? fabric->refused_offers + 1 : 0;
	if (fabric->refused_offers == PATIENCE_RETRIES)
		log_error(
			"new connections wait, as stopped processes hold as many descriptors in flight as `ulimit -n` allows");
	if (error == ETOOMANYREFS)
		STORE(fabric->retry_ms, now_ms + RETRY_MS, RELAXED);
	else if (error == EAGAIN)
		STORE(link->retry_ms, now_ms + RETRY_MS, RELAXED);
	else if (error == ENOENT)
		link_fail(link, NULL);
	host_unlock_after_open(fabric->host);
	return error == ETOOMANYREFS ? EAGAIN : error;
}

static void take_ring(struct link *link, uint8_t endpoint, int fd)
{
	int error;

	if (endpoint >= ENDPOINTS || link->rx[endpoint] ||
	    !shm_is_sound(fd, ring_size_for(endpoint)))
		link_fail(link, "its ring is malformed");
	else if ((error = link_add_rx(link, endpoint, fd)))
		link_fail(link, strerror(error));
}

/* A read ends with the byte that has a descriptor. Whatever number that gets, stdio can't write to it. */
bool link_read_socket(struct link *link)
{
	struct host *host = link->fabric->host;
	struct ring_offer offer;
	const struct cmsghdr *rights = offer_prepare(&offer, sizeof(offer.bytes));
	ssize_t size;
	int fd;

	host_lock(host);
	size = link->socket ? recvmsg(fd_number(link->socket), &offer.message, MSG_CMSG_CLOEXEC) :
			      0;
	if (!size || (size < 0 && errno != EAGAIN)) {
		link_fail(link, NULL);
	} else if (size > 0 && rights->cmsg_type == SCM_RIGHTS) {
		memcpy(&fd, CMSG_DATA(rights), sizeof(fd));
		take_ring(link, offer.bytes[size - 1], fd);
		close(fd);
	} else if (size > 0 && offer.bytes[size - 1] != LINK_WAKE_UP) {
		link_fail(link, "there is no descriptor left for its ring");
	}
	host_unlock(host);
	return size > 0;
}

int fabric_wait(struct fabric *fabric, int ms, struct link *woken[MAX_WOKEN_LINKS])
{
	struct epoll_event events[MAX_WOKEN_LINKS];
	int epoll, count, links = 0;

	host_lock(fabric->host);
	epoll = fd_borrow(fabric->epoll);
	host_unlock(fabric->host);
	count = (int)fd_return(fabric->epoll, epoll_wait(epoll, events, MAX_WOKEN_LINKS, ms));
	if (count < 0 && errno != EINTR)
		return -1;
	for (int i = 0; i < count; i++) {
		void *tag = u64_to_ptr(events[i].data.u64);

		if (!tag) {
			pipe_take(fabric->alarm, UINT32_MAX);
		} else if (tag == fabric) {
			host_lock_to_open(fabric->host);
			accept_peers(fabric);
			host_unlock_after_open(fabric->host);
		} else if (tag == fabric->addresses) {
			addresses_update(fabric);
		} else {
			link_read_socket(woken[links++] = tag);
		}
	}
	STORE(fabric->is_awake, false, SEQ_CST);
	return links;
}

static int listen_for_peers(struct fabric *fabric)
{
	struct private_fd *monitor = fabric->addresses->monitor;
	struct host *host = fabric->host;
	int error;

	if (!(fabric->listener = fd_adopt(host, socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0))) ||
	    node_socket_bind(fabric, fabric->listener->number) ||
	    listen(fabric->listener->number, LISTEN_BACKLOG) ||
	    !(fabric->alarm = pipe_open(host, NULL)) || !(fabric->spare = new_spare(fabric)) ||
	    !(fabric->epoll = fd_adopt(host, epoll_create1(EPOLL_CLOEXEC))))
		return errno;
	fabric->epoll->alarm = fabric->alarm;
	error = fd_watch(fabric->epoll, fabric->listener, fabric);
	if (!error && monitor)
		error = fd_watch(fabric->epoll, monitor, fabric->addresses);
	return error ? error : fd_watch(fabric->epoll, fabric->alarm, NULL);
}

/* The lock keeps verbshim-run from removing the directory. */
static int hold_directory(struct fabric *fabric, struct private_fd **dir, int fd)
{
	*dir = fd_adopt(fabric->host, fd);
	return *dir && !flock((*dir)->number, LOCK_SH) ? 0 : errno;
}

static int open_view(struct fabric *fabric, const char *path)
{
	const int flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
	struct private_fd *view = fd_adopt(fabric->host, open(path, flags));
	int error;

	if (!view)
		return errno;
	error = description_read(view->number, &fabric->description);
	if (!error)
		error = hold_directory(fabric, &fabric->dir,
				       fabric_directory_open(view->number, &fabric->description));
	if (!error && fabric->description.is_shared)
		error = hold_directory(fabric, &fabric->private_dir,
				       openat(view->number, "..", flags));
	fd_close(view);
	return error;
}

static int enter_directory(struct fabric *fabric, const char *path)
{
	struct host *host = fabric->host;
	int error = open_view(fabric, path);

	if (error)
		return error;
	fabric->claims.file =
		fd_adopt(host, fabric_file_open(fabric->dir->number, LOCKS_FILE, O_RDWR));
	error = fabric->claims.file ? addresses_open(fabric) : errno;
	if (error || (error = claim_node(&fabric->claims)) || (error = listen_for_peers(fabric)))
		return error;
	return new_current_link(fabric, fabric->claims.node, fabric->claims.machine) ? 0 : ENOMEM;
}

int fabric_join(struct fabric *fabric, struct host *host, const char *path)
{
	int error;

	fabric->host = host;
	STORE(fabric->is_awake, true, RELAXED);
	host_lock_to_open(host);
	error = path ? enter_directory(fabric, path) : ENODEV;
	host_unlock_after_open(host);
	if (error)
		fabric_leave(fabric);
	return error;
}

/* A child that is being forked may have a copy of the listener, so closing it is not enough. */
static void turn_away_peers(int listener)
{
	shutdown(listener, SHUT_RDWR);
	for (int fd; (fd = accept4(listener, NULL, NULL, SOCKET_FLAGS)) >= 0;)
		close(fd);
}

void fabric_disown_sockets(const struct fabric *fabric)
{
	for (int fd = 0; fabric->host && fd <= fabric->host->private_fds.end; fd++)
		if (is_node_socket(fd))
			close(fd);
}

static void close_and_clear(struct private_fd **fd)
{
	fd_close(*fd);
	*fd = NULL;
}

/* The node's number goes last, once peers can see that its sockets are closed. */
void fabric_leave(struct fabric *fabric)
{
	STORE(fabric->is_awake, true, RELAXED);
	host_lock_to_open(fabric->host);
	if (fabric->claims.node)
		node_socket_unlink(fabric);
	if (fabric->listener)
		turn_away_peers(fd_number(fabric->listener));
	close_and_clear(&fabric->listener);
	host_unlock_after_open(fabric->host);
	list_for_each(struct link, link, &fabric->links, item)
		link_free(link);
	host_lock(fabric->host);
	list_for_each(struct unnamed_peer, unnamed, &fabric->unnamed_peers, item) {
		list_del(&unnamed->item);
		fd_close(unnamed->socket);
		raw_free(unnamed);
	}
	addresses_close(fabric);
	if (fabric->alarm)
		fabric->alarm->epoll = NULL;
	close_and_clear(&fabric->epoll);
	close_and_clear(&fabric->alarm);
	close_and_clear(&fabric->spare);
	if (fabric->claims.file)
		release_all(&fabric->claims);
	close_and_clear(&fabric->claims.file);
	close_and_clear(&fabric->dir);
	close_and_clear(&fabric->private_dir);
	fabric->claims.node = 0;
	STORE(fabric->receivers, 0, RELAXED);
	host_unlock(fabric->host);
}
