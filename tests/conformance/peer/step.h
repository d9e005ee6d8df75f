/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * One body for one machine and for two. With a peer, both machines run the whole body, one as the
 * requester and one as the responder. Whatever uses a side's QP, CQ, MR or cm_id is a step of that
 * side: its machine takes the step, and the other waits to hear that it is done. So steps happen in
 * the body's order. On one machine, every step is simply taken.
 *
 * Outside steps, both machines must go the same way, and so may branch only on what a step has
 * shared, or on the limits in `chosen` that struct abilities names. Never make two steps arguments of
 * one call: compilers evaluate those in different orders.
 */
#ifndef CONFORMANCE_STEP_H
#define CONFORMANCE_STEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum side { REQUESTER, RESPONDER };

/* For the cases that start from now on, this machine is that side alone. */
void steps_play(enum side side);

bool has_peer(void);
bool is_here(enum side side);

/* Returns whether the step is this machine's to take. Within a step, only the same side's may begin. */
bool step_begin(enum side side);

/* Returns the value that the step's machine gave. Only for numbers: never for a pointer. */
uint64_t step_share(uint64_t value);
#define SHARE(lvalue) ((lvalue) = (__typeof__(lvalue))step_share((uint64_t)(lvalue)))

/* Returns false. */
bool step_end(void);

/* Shares the result, ends the step, and keeps errno. */
long long step_result(long long result);

/* Stands in for an object of the other machine's. It is all zeros, and no verb may be given it. */
void *stand_in(size_t size);
#define STAND_IN(type) ((type *)stand_in(sizeof(type)))

/* The statement that follows is a step, and must not be left by return or break. */
#define ON_SIDE(side)                                                                              \
	for (bool is_due = step_begin(side) || step_end(); is_due; is_due = step_end())

/* Evaluates an integer as a step, and has its value on both machines. */
#define AT_SIDE(side, value) step_result(step_begin(side) ? (long long)(value) : 0)

#endif
