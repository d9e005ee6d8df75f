/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Misuse that hardware punishes late, rarely or silently. */
#ifndef SOFT_CORE_FINDING_H
#define SOFT_CORE_FINDING_H

enum finding {
	FINDING_STALE_MR,
	FINDING_BUFFER_CHANGED,
	FINDING_CQ_OVERRUN,
	FINDING_MTU,
	FINDING_UNACKED_EVENT,
	FINDING_UNARMED_CQ,
	FINDING_DEREGISTERED_MR,
	FINDING_UNFENCED,
	FINDING_DESTROYED_AH,
	FINDINGS
};

struct finding_kind {
	const char *name; /* as `run --allow` takes it */
	const char *rule;
};

static inline const struct finding_kind *finding_kind(enum finding finding)
{
	static const struct finding_kind kinds[FINDINGS] = {
		[FINDING_STALE_MR] = { "stale-mr",
				       "An MR keeps the pages that it pinned, whatever is mapped at their address later. Deregister it before its memory is freed or unmapped." },
		[FINDING_BUFFER_CHANGED] = { "buffer-changed",
					     "The card may read a buffer until the completion of its WR, or of a later one, has been polled, unless the WR is inline. See ibv_post_send(3)." },
		[FINDING_CQ_OVERRUN] = { "cq-overrun",
					 "A CQ that overruns loses completions and can't be used again. It needs room for every WR that can be outstanding on its queues. See ibv_poll_cq(3)." },
		[FINDING_MTU] = { "mtu",
				  "Both QPs need the same path_mtu, and no packet may exceed either port's active_mtu. See ibv_query_port(3)." },
		[FINDING_UNACKED_EVENT] = { "unacked-event",
					    "A destroy waits until each of the object's events has been acknowledged, exactly once. See ibv_get_cq_event(3), ibv_get_async_event(3) and rdma_ack_cm_event(3)." },
		[FINDING_UNARMED_CQ] = { "unarmed-cq",
					 "Each arming gives one event, for a completion that comes after it. Arm the CQ, then poll it until it is empty, and only then wait. See ibv_req_notify_cq(3)." },
		[FINDING_DEREGISTERED_MR] = { "deregistered-mr",
					      "The card checks an lkey when it uses the buffer. Keep an MR until the WRs that name it have completed, or their QP is in error or destroyed." },
		[FINDING_UNFENCED] = { "unfenced",
				       "A WR does not wait for the response to an earlier read or atomic. Poll that completion first, or set IBV_SEND_FENCE on the later WR. See ibv_post_send(3)." },
		[FINDING_DESTROYED_AH] = { "destroyed-ah",
					   "The card looks an AH up when it executes the WR. Keep an AH until the WRs that name it have completed, or their QP is in error or destroyed. See ibv_post_send(3)." },
	};

	return &kinds[finding];
}

static inline const char *finding_name(enum finding finding)
{
	return finding_kind(finding)->name;
}

#endif
