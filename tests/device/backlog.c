// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Connect requests that find no listener, or a full one. */
#include "fixtures/cm.h"

enum { BACKLOG = 2, RESPONSE_TIMEOUT_MS = 4295 };

static void bind_listener(void)
{
	cm.listener = new_id(cm.listener_channel = new_channel());
	DONE(rdma_bind_addr(cm.listener, own_address(0)));
}

static void call_anew(void)
{
	cm.caller = NULL;
	a = end_defaults();
	DONE(cm_try_call(NULL, 0));
}

CASE("listen/late", "IBA 12: a request that comes before the listener is not sent again")
{
	int result;

	bind_listener();
	result = cm_try_call(NULL, 0);
	DONE(rdma_listen(cm.listener, 1));
	SAME(result, chosen.is_iwarp ? -1 : 0);
	if (!chosen.is_iwarp)
		notice_of(cm.caller_channel, RDMA_CM_EVENT_REJECTED);
	no_notice(cm.listener_channel);
}

CASE("listen/reading_makes_room",
     "Linux's ucma: the backlog counts unread requests, not unanswered ones")
{
	bind_listener();
	DONE(rdma_listen(cm.listener, BACKLOG));
	for (int round = 0; round < 3; round++) {
		for (int i = 0; i < BACKLOG; i++)
			call_anew();
		for (int i = 0; i < BACKLOG; i++)
			notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST);
	}
}

CASE("listen/default_backlog", "Linux's ucma: a backlog of 0 stands for the most")
{
	bind_listener();
	DONE(rdma_listen(cm.listener, 0));
	for (int i = 0; i < 20; i++)
		call_anew();
	for (int i = 0; i < 20; i++)
		notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST);
}

CASE("retry/dropped_request", "IBA 12: a request that was dropped is sent again, and then connects")
{
	bind_listener();
	DONE(rdma_listen(cm.listener, 1));
	call_anew();
	call_anew();
	notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST);
	no_notice(cm.listener_channel);
	CHECK(readable_within(cm.listener_channel->fd, RESPONSE_TIMEOUT_MS + patience_ms()));
	cm.callee = notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST)->event.id;
	cm_accept(NULL, 0);
	round_trip();
}
