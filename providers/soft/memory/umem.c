// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/umem.h"

#include <string.h>
#include <sys/mman.h>

#include "memory/lost_pages.h"

enum access_type { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC };

/* What is to be done to a run of bytes. A write has from, a read has to, and an atomic has value. */
struct umem_access {
	enum access_type type;
	const uint8_t *from;
	uint8_t *to;
	uint64_t *value, operand, swap;
	enum umem_atomic operation;
};

static void write_in_order(uint8_t *to, const uint8_t *from, size_t size)
{
	size_t last = min(size, ((uintptr_t)to + size - 1) % sizeof(uint64_t) + 1);

	memcpy(to, from, size - last);
	__atomic_thread_fence(__ATOMIC_RELEASE);
	memcpy(to + size - last, from + size - last, last);
}

static void change_word(uint8_t *at, const struct umem_access *access)
{
	uint64_t *word = __builtin_assume_aligned(at, sizeof(*word));

	*access->value = access->operand;
	if (access->operation == UMEM_FETCH_ADD)
		*access->value = __atomic_fetch_add(word, access->operand, __ATOMIC_SEQ_CST);
	else if (access->operation == UMEM_SWAP)
		*access->value = __atomic_exchange_n(word, access->operand, __ATOMIC_SEQ_CST);
	else
		__atomic_compare_exchange_n(word, access->value, access->swap, false,
					    __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

static inline void access_bytes(struct umem_port *port, uint8_t *at, size_t size,
				const struct umem_access *access, size_t done)
{
	port_begin_access(port, at, size);
	if (access->type == ACCESS_READ)
		copy_for_peer(&port->tuner, access->to + done, at, size);
	else if (access->type == ACCESS_WRITE)
		write_in_order(at, access->from + done, size);
	else if (!done)
		change_word(at, access);
	port_end_access(port);
}

static void access_spans(struct umem_port *port, struct umem *umem, size_t offset, size_t size,
			 const struct umem_access *access)
{
	size_t done = 0;

	umem_await_pages(port, umem, offset, size);
	for (struct span *span = &umem->first; done < size; span = span->next) {
		int needs = span->copy ? 0 : access->type == ACCESS_READ ? PROT_READ : PROT_WRITE;
		uint8_t *at = span->copy ? span->copy : u64_to_ptr(span->at.start);
		size_t part;

		if (offset >= span_size(span)) {
			offset -= span_size(span);
			continue;
		}
		part = min(span_size(span) - offset, size - done);
		span_open(span, (uintptr_t)at + offset, part, needs);
		access_bytes(port, at + offset, part, access, done);
		span_close(span, (uintptr_t)at + offset, part, needs);
		if (span->unmapping.function)
			port->stale = span->unmapping;
		done += part;
		offset = 0;
	}
}

static SLOW_PATH void access_changed_umem(struct umem_port *port, struct umem *umem, size_t offset,
					  size_t size, struct umem_access access)
{
	do {
		if (port->scratch_end)
			umem_recover_from_fault(port, umem);
		access_spans(port, umem, offset, size, &access);
	} while (port->scratch_end);
}

static inline void access_umem(struct umem_port *port, struct umem *umem, size_t offset,
			       size_t size, struct umem_access access)
{
	vshim_spin_lock(&port->lock);
	if (!umem->has_changed)
		access_bytes(port, umem->start + offset, size, &access, 0);
	if (umem->has_changed || port->scratch_end)
		access_changed_umem(port, umem, offset, size, access);
	vshim_spin_unlock(&port->lock);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
void umem_read(struct umem_port *port, struct umem *umem, size_t offset, uint8_t *to, size_t size)
{
	access_umem(port, umem, offset, size, (struct umem_access){ ACCESS_READ, .to = to });
}

void umem_write(struct umem_port *port, struct umem *umem, size_t offset, const uint8_t *from,
		size_t size)
{
	access_umem(port, umem, offset, size, (struct umem_access){ ACCESS_WRITE, .from = from });
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool umem_atomic(struct umem_port *port, struct umem *umem, size_t offset,
		 enum umem_atomic operation, uint64_t *value, uint64_t swap)
{
	if ((uintptr_t)(umem->start + offset) % sizeof(*value))
		return false;
	access_umem(port, umem, offset, sizeof(*value),
		    (struct umem_access){ ACCESS_ATOMIC, .value = value, .operand = *value,
					  .swap = swap, .operation = operation });
	return true;
}
