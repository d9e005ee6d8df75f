// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/netlink.h"

#include "base/fd.h"
#include "uapi/nldev.h"

enum { NL_CLIENT_NLDEV = 5 };

/* NLM_F_CAPPED, which says that an ACK has only the header of its request. */
enum { NL_ACK_IS_CAPPED = 0x100 };

static int netlink_run(struct nl_request *request)
{
	if (request->header.nlmsg_type >> NL_COMMAND_BITS != NL_CLIENT_NLDEV)
		return EOPNOTSUPP;
	return nldev_run(request);
}

/* A dump ends with NLMSG_DONE. Anything else is acknowledged if it fails, or if it asks to be. */
static void netlink_answer_one(struct nl_request *request)
{
	const struct nlmsghdr *header = &request->header;
	bool is_command =
		header->nlmsg_flags & NLM_F_REQUEST && header->nlmsg_type >= NLMSG_MIN_TYPE;
	struct nlmsgerr ack = { is_command ? -netlink_run(request) : 0, *header };

	nl_flush(request);
	if (is_command && !ack.error && nl_is_dump(request)) {
		nl_start(request, NLMSG_DONE, NLM_F_MULTI);
		nl_append(request, &ack.error, sizeof(ack.error));
	} else if (ack.error || header->nlmsg_flags & NLM_F_ACK) {
		nl_start(request, NLMSG_ERROR, NL_ACK_IS_CAPPED);
		nl_append(request, &ack, sizeof(ack));
	}
	nl_flush(request);
}

/* As in Linux, what follows the last whole message is ignored. */
int vshim_soft_netlink_answer(const struct netlink_client *client, const void *data, size_t size)
{
	struct nl_request request = { .client = client };
	struct nl_bytes rest = { data, size };

	while (rest.size >= sizeof(request.header) && !request.has_overflowed) {
		memcpy(&request.header, rest.at, sizeof(request.header));
		if (!nl_take(&rest, sizeof(request.header), request.header.nlmsg_len,
			     &request.attributes))
			break;
		netlink_answer_one(&request);
	}
	return request.has_overflowed ? ENOBUFS : 0;
}

/* Threads hold no lock here, so a page of the table is installed by compare-and-swap. */
int vshim_soft_netlink_adopt(struct fd_table *sockets, int fd)
{
	const size_t size = FDS_IN_PAGE * sizeof(void *);
	void ***slot, **page, **none = NULL;

	if (fd >= MAX_FDS)
		return EMFILE;
	slot = &sockets->pages[fd / FDS_IN_PAGE];
	allow_races(slot, sizeof(*slot));
	if (!LOAD(*slot, ACQUIRE)) {
		page = raw_alloc(size);
		if (!page)
			return ENOMEM;
		allow_races(page, size);
		if (!__atomic_compare_exchange_n(slot, &none, page, false, __ATOMIC_ACQ_REL,
						 __ATOMIC_ACQUIRE))
			munmap(page, size);
	}
	STORE(LOAD(*slot, ACQUIRE)[fd % FDS_IN_PAGE], u64_to_ptr(fd_identity(fd)), RELEASE);
	return 0;
}

/* The entry of a socket that was closed costs its number's next user one system call. */
bool vshim_soft_is_netlink(struct fd_table *sockets, int fd)
{
	void *identity = fd_table_get(sockets, fd);

	if (!identity || identity == u64_to_ptr(fd_identity(fd)))
		return identity;
	__atomic_compare_exchange_n(
		&LOAD(sockets->pages[fd / FDS_IN_PAGE], ACQUIRE)[fd % FDS_IN_PAGE], &identity, NULL,
		false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
	return false;
}
