// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/digest.h"

#include <limits.h>
#include <string.h>

#include "memory/lost_pages.h"

#if VSHIM_HAVE_VALGRIND
#include <valgrind/memcheck.h>
#else
#define VALGRIND_MAKE_MEM_DEFINED(start, size) ((void)(start), (void)(size))
#endif

/* An munmap() waits for the port's lock, which is released after each chunk. */
enum { DIGEST_CHUNK = 1 << 16, DIGEST_LANES = 4 };

/* One-to-one in each argument. */
static uintptr_t digest_mix(uintptr_t digest, uintptr_t word)
{
	uintptr_t product = (digest ^ word) * (uintptr_t)UINT64_C(0x9e3779b97f4a7c15);

	return product << 13 | product >> (sizeof(product) * CHAR_BIT - 13);
}

static uintptr_t digest_word(uintptr_t digest, const uint8_t *bytes, size_t index)
{
	uintptr_t word;

	memcpy(&word, bytes + index * sizeof(word), sizeof(word));
	return digest_mix(digest, word);
}

/* Separate lanes let the CPU overlap its multiplications. */
static uintptr_t digest_bytes(uintptr_t digest, const uint8_t *bytes, size_t size)
{
	size_t words = size / sizeof(digest), index = 0;
	uintptr_t second = 0, third = 0, fourth = 0;

	for (; words - index >= DIGEST_LANES; index += DIGEST_LANES) {
		digest = digest_word(digest, bytes, index);
		second = digest_word(second, bytes, index + 1);
		third = digest_word(third, bytes, index + 2);
		fourth = digest_word(fourth, bytes, index + 3);
	}
	for (; index < words; index++)
		digest = digest_word(digest, bytes, index);
	for (size_t i = words * sizeof(digest); i < size; i++)
		digest = digest_mix(digest, bytes[i]);
	return digest_mix(digest_mix(digest_mix(digest, second), third), fourth);
}

bool umem_digest(struct umem_port *port, const struct umem *umem, size_t offset, size_t size,
		 uintptr_t *digest)
{
	bool is_intact = true;

	*digest = 1;
	while (size && is_intact) {
		size_t part = min(size, (size_t)DIGEST_CHUNK);

		vshim_spin_lock(&port->lock);
		port_begin_access(port, umem->start + offset, part);
		if (!umem->has_changed)
			*digest = digest_bytes(*digest, umem->start + offset, part);
		port_end_access(port);
		if (port->scratch_end)
			umem_recover_from_fault(port, umem);
		is_intact = !umem->has_changed;
		vshim_spin_unlock(&port->lock);
		offset += part;
		size -= part;
	}

	/* A program may send bytes that it never set, and memcheck must not blame it for our comparison. */
	if (vshim_spin_is_watched)
		(void)VALGRIND_MAKE_MEM_DEFINED(digest, sizeof(*digest));
	return is_intact;
}
