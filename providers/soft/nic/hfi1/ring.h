/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The ring that rdmavt has its provider map for each CQ, RQ and SRQ: two indexes, and then equal slots, of
 * which one is always left empty. The layouts are those of rdma/rvt-abi.h, which Linux has from 5.3.
 */
#ifndef SOFT_NIC_HFI1_RING_H
#define SOFT_NIC_HFI1_RING_H

#include <rdma/ib_user_verbs.h>

#include "core/object.h"

struct hfi1_ring_header {
	uint32_t head, tail; /* the slots that are next to be filled, and to be emptied */
};

struct hfi1_recv_wqe {
	__aligned_u64 wr_id;
	uint8_t num_sge, padding[7];
	struct ib_uverbs_sge sg_list[];
};

_Static_assert(sizeof(struct hfi1_recv_wqe) == 16 && sizeof(struct ib_uverbs_wc) == 48,
	       "rdmavt's formats");

/* The program can write anything to the header, so the sizes and the device's own index are kept here. */
struct hfi1_ring {
	const struct object *owner;
	struct arena_block *block;
	uint32_t slots, slot_size;
	uint32_t index; /* a CQ's head, or another ring's tail */
	bool has_reported;
};

/* Each makes room for that many entries, and returns an errno. Resizing moves the entries. */
INTERNAL int hfi1_ring_create(struct hfi1_ring *ring, const struct object *owner, uint32_t entries,
			      size_t slot_size);
INTERNAL int hfi1_ring_resize(struct hfi1_ring *ring, uint32_t entries);
INTERNAL void hfi1_ring_destroy(struct hfi1_ring *ring);

/* Returns false if the CQ is full, or its tail is malformed. */
INTERNAL bool hfi1_ring_put_cqe(struct hfi1_ring *ring, const struct ib_uverbs_wc *wc);

/* Returns how many WQEs the ring had, and takes one unless that is 0. */
INTERNAL uint32_t hfi1_ring_take_wqe(struct hfi1_ring *ring, struct recv_wqe *wqe);
INTERNAL void hfi1_ring_discard_wqes(struct hfi1_ring *ring);

/* How many entries the ring holds; or more than its slots, if the provider's index is malformed. */
INTERNAL uint32_t hfi1_ring_count(struct hfi1_ring *ring);

#endif
