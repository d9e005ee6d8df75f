// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/mr.h"

#include <inttypes.h>

#include "core/pinned.h"
#include "memory/pages.h"

/*
 * A key is a handle, and then a byte that tells it from the handle's earlier keys. That byte starts above 0,
 * as 0x100 is no lkey to mlx4 and mlx5.
 */
enum { KEY_TAG_BITS = 8, KEY_TAG_MASK = 0xff };

struct mr *mr_create(struct object *pd, enum mr_type type)
{
	struct mr *mr = object_create(OBJECT_MR, sizeof(*mr), pd->context, pd);

	if (!mr)
		return NULL;
	mr->type = type;
	mr->key = mr->object.handle << KEY_TAG_BITS |
		  (1 + cm_engine(object_node(pd))->serial++ % 251);
	if (type != MR_TYPE_MR)
		vshim_spin_init(&mr->mw.lock, PTHREAD_PROCESS_PRIVATE);
	return mr;
}

static uint32_t mr_significant_access(uint32_t access)
{
	return access & ~(uint32_t)(IB_ACCESS_OPTIONAL | IB_ACCESS_HUGETLB);
}

static int mr_check_access(const struct node *node, uint32_t access)
{
	const uint32_t known =
		IB_ACCESS_WRITES | IB_ACCESS_REMOTE_READ | IB_ACCESS_MW_BIND | IB_ACCESS_ZERO_BASED;

	if (access & IB_ACCESS_WRITES && !(access & IB_ACCESS_LOCAL_WRITE))
		return refuse(node, EINVAL, "MR: remote writes and atomics need local write");
	if (access & ~(known | IB_ACCESS_ON_DEMAND | IB_ACCESS_FLUSH))
		return refuse(node, EINVAL, "MR: the access flags %#x are not all defined", access);
	if (access & ~known)
		return refuse(node, EOPNOTSUPP, "MR: the device has no %s",
			      access & IB_ACCESS_ON_DEMAND ? "on-demand paging" : "flush");
	return 0;
}

static int mr_check_range(const struct node *node, const struct mr *wanted)
{
	uintptr_t start = (uintptr_t)wanted->umem.start, last_page = UINTPTR_MAX - page_size() + 1;

	if ((start ^ wanted->iova) % page_size())
		return refuse(node, EINVAL, "MR: its iova and its address differ within a page");
	if (start > last_page || wanted->length > last_page - start ||
	    (wanted->length && wanted->length - 1 > UINT64_MAX - wanted->iova))
		return refuse(node, EINVAL, "MR: it wraps round the address space");
	if (!wanted->length && node->nic->card->refuses_empty_mr)
		return refuse(node, EINVAL, "MR: it is empty");
	return 0;
}

/* Linux rounds the range out to whole pages, so an empty MR at an unaligned address has one. */
static size_t mr_pages(const struct mr *mr)
{
	return mr->length ? pages_spanned(mr->umem.start, (size_t)mr->length) :
			    (uintptr_t)mr->umem.start % page_size() != 0;
}

/* In Linux's order. replaced is the MR whose pages are to be given back, or NULL. */
static int mr_check(const struct node *node, const struct mr *wanted, const struct mr *replaced,
		    bool is_mapped)
{
	int error = mr_check_access(node, mr_significant_access(wanted->access));

	if (!error)
		error = mr_check_range(node, wanted);
	if (!error)
		error = pinned_check(node, "MR", mr_pages(wanted),
				     replaced ? mr_pages(replaced) : 0);
	if (error)
		return error;
	if (!mr_pages(wanted))
		return refuse(node, EINVAL, "MR: it is empty, and starts at the edge of a page");
	if (!is_mapped)
		return refuse(node, EFAULT, "MR: the memory is not all %s",
			      wanted->access & (IB_ACCESS_WRITES | IB_ACCESS_MW_BIND) ? "writable" :
											"readable");
	return 0;
}

static void mr_set(struct mr *mr, const struct mr *wanted)
{
	mr->access = mr_significant_access(wanted->access);
	mr->iova = mr->access & IB_ACCESS_ZERO_BASED ? 0 : wanted->iova;
	mr->length = wanted->length;
	umem_unpin(&mr->umem);
	mr->umem = (struct umem){ .start = wanted->umem.start, .length = (size_t)wanted->length };
	if (mr->length)
		umem_pin(&mr->umem, &object_node(&mr->object)->pins);
	pinned_set(&mr->object, mr->length ? 0 : mr_pages(mr));
}

int mr_register(struct object *pd, const struct mr *wanted, bool is_mapped, struct udata *udata,
		struct mr **mr)
{
	const struct nic *nic = object_node(pd)->nic;
	int error = mr_check(object_node(pd), wanted, NULL, is_mapped);

	if (error)
		return error;
	*mr = mr_create(pd, MR_TYPE_MR);
	if (!*mr)
		return ENOMEM;
	mr_set(*mr, wanted);
	error = nic->reg_mr ? nic->reg_mr(*mr, udata) : 0;
	if (error)
		mr_destroy(*mr);
	return error;
}

int mr_reregister(struct mr *mr, struct object *pd, const struct mr *wanted, bool is_mapped)
{
	int error = object_check_unused(&mr->object, "MR");

	if (!error)
		error = mr_check(object_node(pd), wanted, mr, is_mapped);
	if (error)
		return error;
	mr->object.pd->users--;
	mr->object.pd = pd;
	pd->users++;
	mr_set(mr, wanted);
	return 0;
}

static void mw_unbind(struct mr *mw)
{
	if (mw->mw.mr)
		ADD(mw->mw.mr->object.users, -1);
	mw->mw.mr = NULL;
}

void mr_destroy(struct mr *mr)
{
	if (mr->type != MR_TYPE_MR) {
		mw_unbind(mr);
		vshim_spin_destroy(&mr->mw.lock);
	} else {
		if (object_node(&mr->object)->nic->dereg_mr)
			object_node(&mr->object)->nic->dereg_mr(mr);
		umem_unpin(&mr->umem);
	}
	object_destroy(&mr->object);
}

const struct mr *mr_of_sge(const struct node *node, const struct sge *sge)
{
	const struct mr *mr = table_get(&node->tables[OBJECT_MR], sge->lkey >> KEY_TAG_BITS);

	if (!mr || mr->type != MR_TYPE_MR || mr->key != sge->lkey || sge->addr < mr->iova ||
	    sge->length > mr->length)
		return NULL;
	return sge->addr - mr->iova <= mr->length - sge->length ? mr : NULL;
}

static struct mr *mr_by_handle_of(const struct accessor *who, uint32_t key)
{
	return table_get(&who->engine->node->tables[OBJECT_MR], key >> KEY_TAG_BITS);
}

static const char *mr_obstacle(const struct accessor *who, const struct mr *mr)
{
	if (mr->object.pd != who->pd)
		return "is not in the PD of";
	if (mr->type != MR_TYPE_MR && !mr->mw.mr)
		return "finds nothing bound to";
	if (mr->type == MR_TYPE_MW_2 && mr->mw.qpn != who->qpn)
		return "is not through the QP that bound";
	if (!(who->right & ~mr->access))
		return NULL;
	return who->right == IB_ACCESS_LOCAL_WRITE  ? "lacks IBV_ACCESS_LOCAL_WRITE in" :
	       who->right == IB_ACCESS_REMOTE_WRITE ? "lacks IBV_ACCESS_REMOTE_WRITE in" :
	       who->right == IB_ACCESS_REMOTE_READ  ? "lacks IBV_ACCESS_REMOTE_READ in" :
	       who->right == IB_ACCESS_MW_BIND	    ? "lacks IBV_ACCESS_MW_BIND in" :
						      "lacks IBV_ACCESS_REMOTE_ATOMIC in";
}

#define DENY(format, ...)                                                                          \
	refuse(who->engine->node, false, "QP %#x: %s of %" PRIu64 " bytes " format, who->qpn,      \
	       who->operation, length, __VA_ARGS__)

static SLOW_PATH bool deny_unknown_key(const struct accessor *who, uint32_t key, uint64_t iova,
				       uint64_t length)
{
	struct observer *observer = who->engine->node->observer;
	bool is_remote = who->right & IB_ACCESS_REMOTE;

	if (!is_remote && observer->lkey_is_unknown)
		observer->lkey_is_unknown(observer, who, key, iova);
	return DENY("has the %s %#x, which is not valid", is_remote ? "rkey" : "lkey", key);
}

static bool mr_allows(const struct accessor *who, const struct mr *mr, uint32_t key, uint64_t iova,
		      uint64_t length)
{
	const char *what, *why;
	uint64_t offset, excess;

	if (!mr || mr->key != key)
		return deny_unknown_key(who, key, iova, length);
	what = mr->type == MR_TYPE_MR ? "MR" : "MW";
	why = mr_obstacle(who, mr);
	if (why)
		return DENY("%s %s %#x", why, what, key);
	offset = iova - mr->iova;
	if (iova < mr->iova)
		return DENY("starts %" PRIu64 " byte%s before %s %#x", -offset,
			    -offset == 1 ? "" : "s", what, key);
	if (offset <= mr->length && length <= mr->length - offset)
		return true;
	excess = offset + length - mr->length;
	return DENY("ends %" PRIu64 " byte%s past %s %#x", excess, excess == 1 ? "" : "s", what,
		    key);
}

bool mr_get(const struct accessor *who, uint32_t key, uint64_t iova, uint64_t length,
	    struct mr_range *range)
{
	struct mr *mr = mr_by_handle_of(who, key);

	range->locked_mw = mr && mr->type != MR_TYPE_MR ? mr : NULL;
	if (range->locked_mw && !(who->right & IB_ACCESS_REMOTE))
		return DENY("has the lkey %#x, which is an MW's", key);
	if (range->locked_mw)
		vshim_spin_lock(&mr->mw.lock);
	if (!mr_allows(who, mr, key, iova, length)) {
		mr_put(range);
		return false;
	}
	range->mr = range->locked_mw ? mr->mw.mr : mr;
	range->offset = (size_t)(iova - mr->iova) + (range->locked_mw ? mr->mw.offset : 0);
	return true;
}

void mr_put(const struct mr_range *range)
{
	if (range->locked_mw)
		vshim_spin_unlock(&range->locked_mw->mw.lock);
}

static SLOW_PATH void mr_report_stale(const struct accessor *who, struct mr *mr)
{
	struct unmapping *stale = &who->engine->umem_port->stale;

	misuse(&mr->object, FINDING_STALE_MR, stale->caller,
	       "QP %#x: a %s goes through MR %#x, whose pages at %p were given up by %s", who->qpn,
	       who->operation, mr->key, (void *)mr->umem.start, stale->function);
	stale->function = NULL;
}

static void mr_check_staleness(const struct accessor *who, struct mr *mr)
{
	if (who->engine->umem_port->stale.function)
		mr_report_stale(who, mr);
}

void mr_read(const struct accessor *who, const struct mr_range *range, uint8_t *to, size_t size)
{
	umem_read(who->engine->umem_port, &range->mr->umem, range->offset, to, size);
	mr_check_staleness(who, range->mr);
}

static void mr_begin_landing(const struct engine *engine)
{
	landing_begin(&engine->node->news, engine->endpoint.index);
}

static void mr_end_landing(const struct engine *engine, const struct mr_range *range, size_t size)
{
	landing_end(&engine->node->news, engine->endpoint.index, data_engines(engine->node) > 1,
		    range->mr->umem.start + range->offset, size);
}

void mr_write(const struct accessor *who, const struct mr_range *range, const uint8_t *from,
	      size_t size)
{
	mr_begin_landing(who->engine);
	umem_write(who->engine->umem_port, &range->mr->umem, range->offset, from, size);
	mr_end_landing(who->engine, range, size);
	mr_check_staleness(who, range->mr);
}

bool mr_atomic(const struct accessor *who, const struct mr_range *range, enum umem_atomic operation,
	       uint64_t *value, uint64_t swap)
{
	bool is_aligned;

	mr_begin_landing(who->engine);
	is_aligned = umem_atomic(who->engine->umem_port, &range->mr->umem, range->offset, operation,
				 value, swap);
	mr_end_landing(who->engine, range, sizeof(*value));
	mr_check_staleness(who, range->mr);
	return is_aligned;
}

/* Copies out of the SGEs, or into them, or with neither buffer only checks. An lkey locks no MW. */
static enum ib_wc_status sg_walk(const struct accessor *who, const struct sg_list *list,
				 uint32_t offset, uint32_t size, uint8_t *to, const uint8_t *from)
{
	uint32_t done = 0;

	for (const struct sge *sge = list->sges; done < size; sge++) {
		struct mr_range range;
		uint32_t part;

		if (sge == list->sges + list->count)
			return refuse(who->engine->node, IB_WC_LOC_LEN_ERR,
				      "QP %#x: the SGEs of a %s are %u bytes too short", who->qpn,
				      who->operation, size - done + offset);
		if (offset >= sge->length) {
			offset -= sge->length;
			continue;
		}
		part = min(sge->length - offset, size - done);
		if (!mr_get(who, sge->lkey, sge->addr, (uint64_t)offset + part, &range))
			return IB_WC_LOC_PROT_ERR;
		range.offset += offset;
		if (to)
			mr_read(who, &range, to + done, part);
		else if (from)
			mr_write(who, &range, from + done, part);
		done += part;
		offset = 0;
	}
	return IB_WC_SUCCESS;
}

enum ib_wc_status sg_check(const struct accessor *who, const struct sg_list *list, uint32_t size)
{
	return sg_walk(who, list, 0, size, NULL, NULL);
}

enum ib_wc_status sg_gather(const struct accessor *who, const struct sg_list *list, uint32_t offset,
			    uint8_t *to, uint32_t size)
{
	return sg_walk(who, list, offset, size, to, NULL);
}

enum ib_wc_status sg_scatter(const struct accessor *who, const struct sg_list *list,
			     uint32_t offset, const uint8_t *from, uint32_t size)
{
	return sg_walk(who, list, offset, size, NULL, from);
}

static const char *mw_bind_locked(const struct accessor *who, struct mr *mw,
				  const struct mw_bind *bind)
{
	struct mr *mr = bind->length ? mr_by_handle_of(who, bind->mr_lkey) : NULL;
	struct mr_range range = { 0 };

	if (mw->type == MR_TYPE_MW_2 && mw->mw.mr)
		return "it is bound already";
	if (mw->type == MR_TYPE_MW_2 && !bind->length)
		return "one of type 2 can't be empty";
	if (mw->type == MR_TYPE_MW_1 && bind->access & IB_ACCESS_ZERO_BASED)
		return "one of type 1 can't be zero-based";
	if (bind->length && !mr_get(who, bind->mr_lkey, bind->addr, bind->length, &range))
		return "its MR does not allow that";
	if (mr && bind->access & (IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_ATOMIC) &&
	    !(mr->access & IB_ACCESS_LOCAL_WRITE))
		return "its MR lacks IBV_ACCESS_LOCAL_WRITE";
	mw_unbind(mw);
	mw->key = mw->object.handle << KEY_TAG_BITS | (bind->new_rkey & KEY_TAG_MASK);
	mw->access = bind->access;
	mw->iova = bind->access & IB_ACCESS_ZERO_BASED ? 0 : bind->addr;
	mw->length = bind->length;
	mw->mw.qpn = who->qpn;
	mw->mw.mr = mr;
	mw->mw.offset = range.offset;
	if (mr)
		ADD(mr->object.users, 1);
	return NULL;
}

bool mw_bind(const struct accessor *who, const struct mw_bind *bind)
{
	struct mr *mw = mr_by_handle_of(who, bind->mw_rkey);
	const char *why = "the PD has no such MW";

	if (mw && mw->type != MR_TYPE_MR && mw->object.pd == who->pd) {
		vshim_spin_lock(&mw->mw.lock);
		why = mw_bind_locked(who, mw, bind);
		vshim_spin_unlock(&mw->mw.lock);
	}
	return !why || refuse(who->engine->node, false, "QP %#x: can't bind MW %#x: %s", who->qpn,
			      bind->mw_rkey, why);
}

bool mw_invalidate(const struct accessor *who, uint32_t rkey)
{
	struct mr *mw = mr_by_handle_of(who, rkey);
	bool is_valid = mw && mw->type == MR_TYPE_MW_2 && mw->object.pd == who->pd;

	if (is_valid) {
		vshim_spin_lock(&mw->mw.lock);
		is_valid = mw->key == rkey;
		if (is_valid)
			mw_unbind(mw);
		vshim_spin_unlock(&mw->mw.lock);
	}
	return is_valid ||
	       refuse(who->engine->node, false,
		      "QP %#x: can't invalidate %#x, which is no MW of type 2 in its PD", who->qpn,
		      rkey);
}
