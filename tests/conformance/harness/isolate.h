/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Runs one case in a process of its own. */
#ifndef CONFORMANCE_ISOLATE_H
#define CONFORMANCE_ISOLATE_H

#include "harness/case.h"

enum verdict { PASSED, FAILED, SKIPPED };

/* Every ending but ENDED_NORMALLY fails the case. */
enum ending { ENDED_NORMALLY, CRASHED, EXITED_EARLY, HUNG_IN_BODY, HUNG_AT_EXIT, NOT_RUN };

/* With a peer: whose step the case was in, or had last finished, or was waiting for. */
enum turn { OWN_TURN, AFTER_PEER, AWAITING_PEER };

/* How long a process that has been killed is waited for. */
#define KILL_WAIT_MS 2000

struct outcome {
	enum verdict verdict;
	enum ending ending;
	enum turn turn;

	/* Lines: why the case failed or was skipped. The rest of a long text is dropped. */
	char text[2048];
};

void isolate(const struct test_case *test, struct outcome *outcome);

#endif
