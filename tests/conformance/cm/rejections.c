// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Each way in which a request is refused, with and without the adapters. */
#define PAIRED_CASES
#include <arpa/inet.h>

#include "fixtures/cm.h"

enum { INVALID_SERVICE = 8, SIDR_UNSUPPORTED = 1, SIDR_REJECTED = 2 };

static struct notice *refusal(void)
{
	return notice_of(cm.caller_channel, this_case->transport == UD ? RDMA_CM_EVENT_UNREACHABLE :
									 RDMA_CM_EVENT_REJECTED);
}

static uint8_t room(void)
{
	return chosen.is_iwarp ? IWARP_PRIVATE_DATA : this_case->transport == UD ? 136 : 148;
}

/* iWARP has no reasons. Its status is an errno, on which drivers differ. */
static void is_refused_for(int reason, int sidr_status)
{
	int status = refusal()->event.status;

	ON(&a) {
		if (chosen.is_iwarp)
			CHECK(status == -ECONNREFUSED || status == -ECONNRESET);
		else
			SAME(status, this_case->transport == UD ? sidr_status : reason);
	}
}

/* An iWARP driver may make its TCP connection within rdma_connect(). */
static void finds_no_listener(void)
{
	int result = cm_try_call(NULL, 0);

	if (result && chosen.is_iwarp && AT(&a, errno == ECONNREFUSED))
		return;
	DONE(result);
	is_refused_for(INVALID_SERVICE, SIDR_UNSUPPORTED);
}

/* IANA has not assigned it, and no bind to port 0 gets it. */
#define UNUSED_PORT 4

static struct vshim_refusal read_refusal(void)
{
	struct vshim_refusal why;

	DONE(vshim_read_refusal(&refusal()->event, &why));
	return why;
}

CASE_ON(RC | UD, "cm/reject/plain", "rdma_reject(3): the caller is told that the consumer refused")
{
	cm_call(NULL, 0);
	ON(&b)
		DONE(rdma_reject(cm.callee, NULL, 0));
	is_refused_for(VSHIM_REJECT_CONSUMER, SIDR_REJECTED);
}

CASE_ON(RC | UD, "cm/reject/data",
	"IBA 12: a REJ has room for 148 bytes, and a SIDR_REP for 136; iWARP has room for 251")
{
	cm_call(NULL, 0);
	ON(&b)
		DONE(rdma_reject(cm.callee, private_bytes(), room()));
	carries(refusal(), room());
}

CASE_ON(RC | UD, "cm/reject/too_much_data", "rdma_reject(3): more is refused, not cut short")
{
	NOT_ON_IWARP("one limit for private data");
	cm_call(NULL, 0);
	ON(&b)
		CHECK(rdma_reject(cm.callee, private_bytes(), (uint8_t)(room() + 1)) == -1);
}

CASE_ON(RC | UD, "cm/reject/by_destroying",
	"IBA 12: a request that is destroyed unanswered is refused")
{
	cm_call(NULL, 0);
	ON(&b)
		DONE(rdma_destroy_id(cm.callee));
	is_refused_for(VSHIM_REJECT_CONSUMER, SIDR_REJECTED);
}

CASE_ON(RC | UD, "cm/reject/no_listener",
	"IBA 12: a request for a service that nobody offers is refused as such")
{
	cm_resolve_address(htons(UNUSED_PORT));
	finds_no_listener();
}

CASE("cm/reject/bound_not_listening", "rdma_listen(3): a port that is only bound takes no request")
{
	cm_bind();
	finds_no_listener();
}

CASE("cm/reject/listener_destroyed",
     "rdma_destroy_id(3): a listener's unread requests are refused with it")
{
	DONE(cm_try_call(NULL, 0));
	ON(&b)
		CHECK(readable_within(cm.listener_channel->fd, patience_ms()));
	ON(&b)
		DONE(rdma_destroy_id(cm.listener));
	refusal();
}

CASE_ON(RC | UD, "cm/reject/backlog_full",
	"Linux: a request beyond the backlog is rejected; but on IBA's RC is dropped, and sent again")
{
	bool is_dropped = this_case->transport == RC && !chosen.is_iwarp;

	cm_bind();
	ON(&b)
		DONE(rdma_listen(cm.listener, 1));
	DONE(cm_try_call(NULL, 0));
	ON(&b)
		CHECK(readable_within(cm.listener_channel->fd, patience_ms()));
	cm.caller = NULL;
	a = end_defaults();
	DONE(cm_try_call(NULL, 0));
	if (is_dropped)
		no_notice(cm.caller_channel);
	else
		refusal();
	notice_of(cm.listener_channel, RDMA_CM_EVENT_CONNECT_REQUEST);
	no_notice(cm.listener_channel);
}

CASE("cm/reject/vendor_option", "rdma_reject(3): rdma_reject_ece gives the reason 35")
{
	NOT_ON_IWARP("reject reasons");
	NEED_FUNCTION(rdma_reject_ece);
	cm_call(NULL, 0);
	ON(&b)
		DONE(rdma_reject_ece(cm.callee, NULL, 0));
	ON(&a)
		SAME(refusal()->event.status, VSHIM_REJECT_VENDOR_OPTION);
}

CASE("cm/reject/caller_gives_up", "IBA 12: if the caller has gone, accepting fails or is refused")
{
	NOT_ON_IWARP("way to withdraw a request");
	cm_call(NULL, 0);
	attach(&b, cm.callee);
	cm_destroy_caller();
	if (!cm_try_accept(NULL, 0))
		notice_for(cm.callee, cm.listener_channel, RDMA_CM_EVENT_REJECTED);
}

CASE("cm/reject/after_accept", "rdma_reject(3): an established connection can't be rejected")
{
	cm_accept(NULL, 0);
	ON(&b)
		CHECK(rdma_reject(cm.callee, NULL, 0) == -1);
	round_trip();
}

CASE("cm/reject/then_another", "rdma_reject(3): the listener goes on")
{
	cm_call(NULL, 0);
	ON(&b)
		DONE(rdma_reject(cm.callee, NULL, 0));
	refusal();
	a = end_defaults();
	cm.caller = cm.callee = NULL;
	cm_accept(NULL, 0);
	round_trip();
}

CASE("cm/reject/synchronous",
     "rdma_connect(3): a synchronous caller that is refused gets ECONNREFUSED")
{
	struct rdma_cm_id *id = new_id(NULL);

	ON(&a) {
		DONE(try_resolve(id, htons(UNUSED_PORT)));
		DONE(rdma_resolve_route(id, patience_ms()));
	}
	attach(&a, id);
	ON(&a)
		CHECK(rdma_connect(id, NULL) == -1 && errno == ECONNREFUSED);
}

CASE_ON(RC | UD, "adapters/reject/own_reason",
	"verbshim: an application's reason, message and data arrive")
{
	cm_call(NULL, 0);
	ON(&b)
		DONE(vshim_reject(cm.callee, 0x81020304, "too old", private_bytes(),
				  VSHIM_REJECT_ROOM - 7));
	ON(&a) {
		struct vshim_refusal why = read_refusal();

		CHECK(why.reason == 0x81020304 && !strcmp(why.text, "too old"));
		CHECK(why.length == VSHIM_REJECT_ROOM - 7 &&
		      !memcmp(why.data, private_bytes(), why.length));
	}
}

CASE_ON(RC | UD, "adapters/reject/vendor_option",
	"verbshim: the reason 35 arrives, whatever the library and kernel")
{
	cm_call(NULL, 0);
	ON(&b)
		DONE(vshim_reject(cm.callee, VSHIM_REJECT_VENDOR_OPTION, NULL, NULL, 0));
	ON(&a)
		SAME(read_refusal().reason, VSHIM_REJECT_VENDOR_OPTION);
}

CASE("adapters/reject/plain", "verbshim: a plain reject is what rdma_reject sends")
{
	cm_call(NULL, 0);
	ON(&b)
		DONE(vshim_reject(cm.callee, 0, NULL, private_bytes(), 20));
	carries(refusal(), 20);
}

CASE("adapters/reject/too_long",
     "verbshim: a message that does not fit leaves the request unanswered")
{
	cm_call(NULL, 0);
	ON(&b)
		CHECK(vshim_reject(cm.callee, 0, "x", private_bytes(), room()) == -1 &&
		      errno == EMSGSIZE);
	cm_accept(NULL, 0);
}

CASE_ON(RC | UD, "adapters/refusal/no_listener",
	"verbshim: a missing listener is one reason on RC and on UD")
{
	NOT_ON_IWARP("reject reasons");
	cm_resolve_address(htons(UNUSED_PORT));
	DONE(cm_try_call(NULL, 0));
	ON(&a)
		SAME(read_refusal().reason, INVALID_SERVICE);
}
