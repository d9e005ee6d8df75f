/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A checksum of registered memory, by which to tell later whether the bytes have changed. */
#ifndef SOFT_MEMORY_DIGEST_H
#define SOFT_MEMORY_DIGEST_H

#include "memory/pins.h"

/*
 * A change within one word always changes the digest. The caller has checked the bounds. Returns false if the
 * program has unmapped or protected any of the umem.
 */
INTERNAL bool umem_digest(struct umem_port *port, const struct umem *umem, size_t offset,
			  size_t size, uintptr_t *digest);

#endif
