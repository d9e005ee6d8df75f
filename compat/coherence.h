/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef VSHIM_COHERENCE_H
#define VSHIM_COHERENCE_H

#include <verbshim/arch/select.h>
#include <verbshim/dma.h>

/* vshim_dma_coherence() as an architecture with this rule would answer it. */
struct vshim_coherence vshim_dma_coherence_by(enum vshim_dma_rule rule, const char *device);

/* The variable's value, or NULL where the program has more rights than the user who set it. */
const char *vshim_trusted_getenv(const char *name);

#endif
