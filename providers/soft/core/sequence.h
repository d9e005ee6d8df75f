/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A responder's check of the PSN. A requester that recovers from loss gets a NAK for a gap, and may send a
 * request again that has been executed. Any other request that is out of sequence is dropped.
 */
#ifndef SOFT_CORE_SEQUENCE_H
#define SOFT_CORE_SEQUENCE_H

#include "core/response.h"

enum sequence { SEQUENCE_EXPECTED, SEQUENCE_DUPLICATE, SEQUENCE_BROKEN };

/* A request that breaks the sequence has been answered. */
INTERNAL enum sequence check_psn(const struct request *request);

/* Keeps an atomic's result for its duplicates. */
INTERNAL void save_atomic_result(const struct request *request, uint64_t result);

/* Returns false if no result is kept for the request's PSN. */
INTERNAL bool find_atomic_result(const struct request *request, uint64_t *result);

#endif
