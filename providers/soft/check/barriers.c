// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * 1. A store to memory may stay unseen until a barrier to the device, or be seen at once. So a WQE that a
 *    doorbell announces must be as it was at the last such barrier.
 * 2. An MMIO store may overtake stores to memory, so a barrier must stand between a record and its doorbell.
 * 3. A write-combined store may wait until mmio_flush_writes(), which must come before any other barrier.
 *    It may also overtake an earlier doorbell, unless a barrier stands between them.
 * 4. Of a CQE, only the load that finds it valid sees it before a barrier from the device.
 */
#include "check/barriers.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/log.h"
#include "core/qp.h"

struct barrier_copy {
	uintptr_t start;
	size_t size;
};

struct withheld_cqe {
	struct list_item item;
	uint8_t *slot;
	size_t size, owner;
	uint8_t bytes[];
};

struct barrier_view {
	struct dma_view view;
	struct barriers *barriers;
	const struct vshim_site *doorbell; /* NULL unless an MMIO store is being checked */
};

static const char *site_file(const struct vshim_site *site)
{
	const char *file = site->file ? site->file : "its start";

	for (const char *at = file; (at = strstr(at, "providers/")); at++)
		file = at;
	return file;
}

__attribute__((noreturn)) static void barriers_fail(const struct barriers *barriers,
						    const struct vshim_site *site,
						    const char *subject, const char *fault)
{
	const struct vshim_site *before = &barriers->last_barrier;
	char context[80] = "";

	/* A provider that converts in a helper needs this to tell which caller it was. */
	if (before->file)
		snprintf(context, sizeof(context), " (after the barrier at %s:%d)",
			 site_file(before), before->line);
	log_error("barrier: %s: %s:%d: %s %s%s", barriers->node->nic->card->provider,
		  site_file(site), site->line, subject, fault, context);
	_exit(1);
}

__attribute__((noreturn)) static void barriers_give_up(const char *why)
{
	log_error("can't check barriers: %s", why);
	_exit(2);
}

static void barriers_copy(struct dma_view *view, enum dma_role role, const char *name,
			  const void *start, size_t size)
{
	struct barriers *barriers = container_of(view, struct barrier_view, view)->barriers;
	struct barrier_copy copy = { (uintptr_t)start, size };
	size_t end = barriers->size + sizeof(copy) + size;

	(void)name;
	if (role == DMA_POSTED || !size)
		return;
	if (end > barriers->room) {
		barriers->room = 2 * end;
		barriers->copies = realloc(barriers->copies, barriers->room);
		if (!barriers->copies)
			barriers_give_up("out of memory");
	}
	memcpy(barriers->copies + barriers->size, &copy, sizeof(copy));
	memcpy(barriers->copies + barriers->size + sizeof(copy), start, size);
	barriers->size = end;
}

static bool barriers_have_passed(const struct barriers *barriers, const void *start, size_t size)
{
	struct barrier_copy copy;

	for (size_t at = 0; at < barriers->size; at += sizeof(copy) + copy.size) {
		size_t offset;

		memcpy(&copy, barriers->copies + at, sizeof(copy));
		offset = (uintptr_t)start - copy.start;
		if (offset < copy.size && size <= copy.size - offset)
			return !memcmp(barriers->copies + at + sizeof(copy) + offset, start, size);
	}
	return !size;
}

static void barriers_compare(struct dma_view *seen, enum dma_role role, const char *name,
			     const void *start, size_t size)
{
	const struct barrier_view *view = container_of(seen, struct barrier_view, view);
	const struct barriers *barriers = view->barriers;

	if (role == DMA_POSTED && size && !barriers->last.file)
		barriers_give_up("the provider is not a checking build");
	if (role == DMA_POSTED && !barriers_have_passed(barriers, start, size))
		barriers_fail(barriers, &barriers->last, name,
			      "is announced with no udma_to_device_barrier() since it was written");
	if (role == DMA_RECORD && view->doorbell && !barriers_have_passed(barriers, start, size))
		barriers_fail(
			barriers, view->doorbell, name,
			"may be overtaken by this doorbell, as no barrier stands between them");
	if (role == DMA_DOORBELL && view->doorbell &&
	    view->doorbell->hook == VSHIM_HOOK_MMIO_COPY &&
	    !barriers_have_passed(barriers, start, size))
		barriers_fail(
			barriers, view->doorbell, name,
			"may be overtaken by this copy, as no mmio_wc_start() stands between them");
}

static void barriers_show_all(const struct node *node, struct dma_view *view)
{
	const struct nic *nic = node->nic;

	list_for_each(struct context, context, &node->contexts, item) {
		list_for_each(struct object, object, &context->objects, item) {
			if (object->type == OBJECT_QP && nic->show_qp)
				nic->show_qp((const struct qp *)object, view);
			else if (object->type == OBJECT_SRQ && nic->show_srq)
				nic->show_srq((const struct srq *)object, view);
			else if (object->type == OBJECT_CQ && nic->show_cq)
				nic->show_cq((const struct cq *)object, view);
		}
	}
}

static void barriers_check_all(struct barriers *barriers, const struct vshim_site *doorbell)
{
	struct barrier_view view = { { barriers_compare }, barriers, doorbell };

	barriers_show_all(barriers->node, &view.view);
}

void barriers_check_qp(struct barriers *barriers, const struct qp *qp)
{
	struct barrier_view view = { { barriers_compare }, barriers, NULL };

	if (!qp->nic->show_qp)
		barriers_give_up("this card's provider has none");
	qp->nic->show_qp(qp, &view.view);
	if (!qp->srq || !qp->nic->show_srq)
		return;
	sharing_lock(&qp->srq->sharing);
	qp->nic->show_srq(qp->srq, &view.view);
	sharing_unlock(&qp->srq->sharing);
}

static void barriers_publish(struct barriers *barriers)
{
	struct barrier_view view = { { barriers_copy }, barriers, NULL };

	barriers->size = 0;
	barriers_show_all(barriers->node, &view.view);
}

void barriers_withhold_cqe(struct barriers *barriers, uint8_t *slot, const uint8_t *bytes,
			   size_t size, size_t owner)
{
	struct withheld_cqe *cqe = malloc_uninterrupted(sizeof(*cqe) + size);
	size_t first = owner - barriers->node->nic->loaded_with_owner;

	if (!cqe)
		barriers_give_up("out of memory");
	*cqe = (struct withheld_cqe){ .slot = slot, .size = size, .owner = owner };
	memset(cqe->bytes, VSHIM_POISON, size);
	memcpy(cqe->bytes + first, bytes + first, owner + 1 - first);
	dma_write_entry(slot, cqe->bytes, size, owner);
	memcpy(cqe->bytes, bytes, size);
	vshim_spin_lock(&barriers->lock);
	list_move_tail(&barriers->withheld_cqes, &cqe->item);
	vshim_spin_unlock(&barriers->lock);
}

static void barriers_deliver_cqes(struct barriers *barriers)
{
	list_for_each(struct withheld_cqe, cqe, &barriers->withheld_cqes, item) {
		dma_write_entry(cqe->slot, cqe->bytes, cqe->size, cqe->owner);
		list_del(&cqe->item);
		free_uninterrupted(cqe);
	}
}

static void barriers_check_flushed(const struct barriers *barriers)
{
	if (barriers->unflushed.file && !barriers->has_other_threads)
		barriers_fail(barriers, &barriers->unflushed, "this write-combined store",
			      "has no mmio_flush_writes() after it");
}

void barriers_take_command(struct barriers *barriers)
{
	barriers_check_all(barriers, NULL);
	barriers_check_flushed(barriers);
	barriers_deliver_cqes(barriers);
	barriers_publish(barriers);
}

static void barriers_log(struct barriers *barriers, const struct vshim_site *site, const char *name)
{
	int fd;

	for (size_t i = 0; i < barriers->logged_count; i++)
		if (barriers->logged[i].file == site->file &&
		    barriers->logged[i].line == site->line)
			return;
	if (barriers->logged_count < MAX_LOGGED_BARRIERS)
		barriers->logged[barriers->logged_count++] = *site;
	host_lock_to_open(&barriers->node->host);
	fd = open(barriers->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
	if (fd < 0 || write(fd, name, strlen(name)) < 0 || close(fd))
		barriers_give_up("its log can't be written");
	host_unlock_after_open(&barriers->node->host);
}

static bool barriers_drop(struct barriers *barriers, const struct vshim_site *site)
{
	char name[128];

	if (!barriers->dropped && !barriers->log)
		return false;
	snprintf(name, sizeof(name), "%s:%d", site_file(site), site->line);
	if (barriers->dropped && !strcmp(name, barriers->dropped))
		return true;
	snprintf(name, sizeof(name), "%s:%d\n", site_file(site), site->line);
	if (barriers->log)
		barriers_log(barriers, site, name);
	return false;
}

static void barriers_take_barrier(struct barriers *barriers, const struct vshim_site *site)
{
	barriers_check_all(barriers, NULL);
	if (barriers_drop(barriers, site))
		return;
	if (site->hook == VSHIM_HOOK_FLUSH)
		barriers->unflushed.file = NULL;
	barriers_check_flushed(barriers);
	if (site->hook == VSHIM_HOOK_FROM_DEVICE)
		barriers_deliver_cqes(barriers);
	else
		barriers_publish(barriers);
	barriers->last_barrier = *site;
}

/* A store is write-combined if it is a copy, or its function has just called mmio_wc_start(). */
static void barriers_take_store(struct barriers *barriers, const struct vshim_site *site,
				const void *address, const void *data, size_t size)
{
	const struct nic *nic = barriers->node->nic;
	const char *fault =
		nic->check_mmio && !barriers->has_other_threads ?
			nic->check_mmio(barriers->node, (uintptr_t)address, data, size) :
			NULL;

	barriers->last = *site;
	barriers_check_all(barriers, barriers->has_other_threads ? NULL : site);
	if (fault)
		barriers_fail(barriers, site, "this doorbell's", fault);
	if (site->hook == VSHIM_HOOK_MMIO_COPY ||
	    (barriers->last_barrier.hook == VSHIM_HOOK_WC_START &&
	     barriers->last_barrier.function == site->function))
		barriers->unflushed = *site;
}

/* Rules 2 and 3 are of one thread's stores, and can't be told from another's. */
void barriers_take_hook(struct barriers *barriers, const struct vshim_site *site,
			const void *address, const void *data, size_t size)
{
	if (!barriers->last.file)
		barriers->thread = pthread_self();
	barriers->has_other_threads |= !pthread_equal(barriers->thread, pthread_self());
	if (site->hook == VSHIM_HOOK_CONVERTS)
		barriers_check_all(barriers, NULL);
	else if (site->hook == VSHIM_HOOK_MMIO_WRITE || site->hook == VSHIM_HOOK_MMIO_COPY)
		barriers_take_store(barriers, site, address, data, size);
	else if (site->hook != VSHIM_HOOK_READS_POISON)
		barriers_take_barrier(barriers, site);
	else if (barriers->withheld_cqes.first)
		barriers_fail(barriers, site, "a CQE",
			      "is read with no udma_from_device_barrier() since it became valid");
	barriers->last = *site;
}
