// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "memory/umem.h"

#include <string.h>
#include <sys/mman.h>

#include "memory/unmapping.h"

/* What is to be done to a run of bytes. A write has from, a read has to, and an atomic has value. */
struct umem_access {
	const uint8_t *from;
	uint8_t *to;
	uint64_t *value, swap;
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

	if (access->operation == UMEM_FETCH_ADD)
		*access->value = __atomic_fetch_add(word, *access->value, __ATOMIC_SEQ_CST);
	else
		__atomic_compare_exchange_n(word, access->value, access->swap, false,
					    __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

static void span_access(struct span *span, size_t offset, size_t size,
			const struct umem_access *access, size_t done)
{
	uint8_t *at = (span->copy ? span->copy : (uint8_t *)u64_to_ptr(span->at.start)) + offset;
	int needs = span->copy ? 0 : access->to ? PROT_READ : PROT_WRITE;

	span_open(span, (uintptr_t)at, size, needs);
	if (access->to)
		memcpy(access->to + done, at, size);
	else if (access->from)
		write_in_order(at, access->from + done, size);
	else if (!done)
		change_word(at, access);
	span_close(span, (uintptr_t)at, size, needs);
}

static SLOW_PATH void umem_access_spans(struct umem_port *port, struct umem *umem, size_t offset,
					size_t size, const struct umem_access *access)
{
	size_t done = 0;

	umem_await_pages(port, umem, offset, size);
	for (struct span *span = &umem->first; done < size; span = span->next) {
		size_t length = span->at.end - span->at.start, part;

		if (offset >= length) {
			offset -= length;
			continue;
		}
		part = min(length - offset, size - done);
		span_access(span, offset, part, access, done);
		if (span->unmapping.function)
			port->stale = span->unmapping;
		done += part;
		offset = 0;
	}
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
void umem_read(struct umem_port *port, struct umem *umem, size_t offset, uint8_t *to, size_t size)
{
	vshim_spin_lock(&port->lock);
	if (umem->has_changed)
		umem_access_spans(port, umem, offset, size, &(struct umem_access){ .to = to });
	else
		copy_for_peer(&port->tuner, to, umem->start + offset, size);
	vshim_spin_unlock(&port->lock);
}

void umem_write(struct umem_port *port, struct umem *umem, size_t offset, const uint8_t *from,
		size_t size)
{
	vshim_spin_lock(&port->lock);
	if (umem->has_changed)
		umem_access_spans(port, umem, offset, size, &(struct umem_access){ .from = from });
	else
		write_in_order(umem->start + offset, from, size);
	vshim_spin_unlock(&port->lock);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool umem_atomic(struct umem_port *port, struct umem *umem, size_t offset,
		 enum umem_atomic operation, uint64_t *value, uint64_t swap)
{
	struct umem_access access = { .value = value, .swap = swap, .operation = operation };

	if ((uintptr_t)(umem->start + offset) % sizeof(*value))
		return false;
	vshim_spin_lock(&port->lock);
	if (umem->has_changed)
		umem_access_spans(port, umem, offset, sizeof(*value), &access);
	else
		change_word(umem->start + offset, &access);
	vshim_spin_unlock(&port->lock);
	return true;
}
