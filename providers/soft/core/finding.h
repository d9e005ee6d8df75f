/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Misuse that hardware punishes late, rarely or silently. */
#ifndef SOFT_CORE_FINDING_H
#define SOFT_CORE_FINDING_H

enum finding {
	FINDING_STALE_MR, /* a transfer through an MR whose pages the program has given up */
	FINDING_BUFFER_CHANGED, /* while its send was outstanding */
	FINDING_CQ_OVERRUN,
	FINDING_MTU, /* that the link or the peer can't carry */
	FINDING_UNACKED_EVENT, /* on which a destroy will block for ever */
	FINDING_UNARMED_CQ, /* a wait on a CQ that was never armed, or that holds an earlier CQE */
	FINDINGS
};

/* As `run --allow` takes it. */
static inline const char *finding_name(enum finding finding)
{
	static const char *const names[FINDINGS] = {
		[FINDING_STALE_MR] = "stale-mr",
		[FINDING_BUFFER_CHANGED] = "buffer-changed",
		[FINDING_CQ_OVERRUN] = "cq-overrun",
		[FINDING_MTU] = "mtu",
		[FINDING_UNACKED_EVENT] = "unacked-event",
		[FINDING_UNARMED_CQ] = "unarmed-cq",
	};

	return names[finding];
}

#endif
