/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* MRs and MWs, and the only way from an lkey or an rkey to the program's memory. */
#ifndef SOFT_CORE_MR_H
#define SOFT_CORE_MR_H

#include "core/object.h"
#include "memory/umem.h"

/* The MWs' numbers are the verbs'. */
enum mr_type { MR_TYPE_MR, MR_TYPE_MW_1, MR_TYPE_MW_2 };

struct mr {
	struct object object;
	enum mr_type type;
	uint32_t key, access; /* the lkey and the rkey are the same */
	uint64_t iova, length;
	union {
		struct umem umem; /* of an MR */
		struct {
			vshim_spinlock_t lock; /* any engine may bind an MW, or access it */
			uint32_t qpn; /* that bound an MW of type 2 */
			struct mr *mr; /* NULL unless it is bound */
			size_t offset; /* in that MR */
		} mw;
	};
};

/* Who wants memory, and what for. */
struct accessor {
	struct engine *engine;
	const struct object *pd;
	uint32_t qpn;
	const char *operation;
	enum ib_access right;
};

/* Bytes that a key has given access to, until mr_put(). */
struct mr_range {
	struct mr *mr; /* never an MW */
	size_t offset;
	struct mr *locked_mw;
};

/* is_mapped is what pages_exist() said of the memory, which is slow, and so was asked without a lock. */
INTERNAL int mr_register(struct object *pd, const struct mr *wanted, bool is_mapped,
			 struct udata *udata, struct mr **mr);

/* Keeps the key. If it fails, the MR is as it was. */
INTERNAL int mr_reregister(struct mr *mr, struct object *pd, const struct mr *wanted,
			   bool is_mapped);

INTERNAL struct mr *mr_create(struct object *pd, enum mr_type type);
INTERNAL void mr_destroy(struct mr *mr);

/* Returns the MR that has all of the SGE, or NULL. This checks neither the PD nor the rights. */
INTERNAL const struct mr *mr_of_sge(const struct node *node, const struct sge *sge);

/* Each of the rest explains why it fails. */

/* The one check of every lkey and rkey: the key itself, the PD, the access rights and the bounds. */
INTERNAL bool mr_get(const struct accessor *who, uint32_t key, uint64_t iova, uint64_t length,
		     struct mr_range *range);
INTERNAL void mr_put(const struct mr_range *range);

/* As umem_read(), umem_write() and umem_atomic(), at the start of the range. */
INTERNAL void mr_read(const struct accessor *who, const struct mr_range *range, uint8_t *to,
		      size_t size);
INTERNAL void mr_write(const struct accessor *who, const struct mr_range *range,
		       const uint8_t *from, size_t size);
INTERNAL bool mr_atomic(const struct accessor *who, const struct mr_range *range,
			enum umem_atomic operation, uint64_t *value, uint64_t swap);

/* An SG list is seen as one run of bytes, which must have size of them from offset. */
INTERNAL enum ib_wc_status sg_check(const struct accessor *who, const struct sg_list *list,
				    uint32_t size);
INTERNAL enum ib_wc_status sg_gather(const struct accessor *who, const struct sg_list *list,
				     uint32_t offset, uint8_t *to, uint32_t size);
INTERNAL enum ib_wc_status sg_scatter(const struct accessor *who, const struct sg_list *list,
				      uint32_t offset, const uint8_t *from, uint32_t size);

INTERNAL bool mw_bind(const struct accessor *who, const struct mw_bind *bind);
INTERNAL bool mw_invalidate(const struct accessor *who, uint32_t rkey);

#endif
