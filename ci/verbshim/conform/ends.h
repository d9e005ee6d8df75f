/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A run between two machines has the facts of both, and each case twice: once in each direction. */
#ifndef CONFORM_ENDS_H
#define CONFORM_ENDS_H

#include "report/report.h"

/* Before a case's name. This end is the requester in the first, and the peer in the second. */
#define TO_PEER "to_peer/"
#define FROM_PEER "from_peer/"

/* Before the key of a fact. */
#define OF_PEER "peer-"

enum run_end { THIS_END, PEER_END };

/* Returns "" if the run does not give the fact. */
const char *conform_fact(const json_t *report, enum run_end end, const char *key);

bool conform_has_peer(const json_t *report);

/* Returns the name without its direction. */
const char *conform_case_name(const char *name);

/* Returns a line for each end of a run between two machines, or else "". */
char *conform_ends_as_text(const json_t *report);

#endif
