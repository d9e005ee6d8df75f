/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The limits that `run --set` changes, and the optional verbs that it takes away. */
#ifndef SOFT_CORE_CARD_CHANGES_H
#define SOFT_CORE_CARD_CHANGES_H

#include <endian.h>

#include "core/nic.h"

/* Each limit's name in the verbs, its member of struct card, and its least value. */
#define CARD_LIMITS(EACH)                                                                          \
	EACH(max_qp, max_qp, 1)                                                                    \
	EACH(max_qp_wr, max_qp_wr, 1)                                                              \
	EACH(max_sge, max_sge, 1)                                                                  \
	EACH(max_sge_rd, max_sge_rd, 1)                                                            \
	EACH(max_inline_data, max_inline_data, 0)                                                  \
	EACH(max_qp_rd_atom, max_qp_rd_atom, 1)                                                    \
	EACH(max_cq, max_cq, 1)                                                                    \
	EACH(max_cqe, max_cqe, 1)                                                                  \
	EACH(max_mr, max_mr, 1)                                                                    \
	EACH(max_pd, max_pd, 1)                                                                    \
	EACH(max_ah, max_ah, 1)                                                                    \
	EACH(max_srq, max_srq, 1)                                                                  \
	EACH(max_srq_wr, max_srq_wr, 1)                                                            \
	EACH(max_srq_sge, max_srq_sge, 1)                                                          \
	EACH(max_msg_sz, max_message, 4096)

#define CARD_FEATURES(EACH)                                                                        \
	EACH(resize_cq)                                                                            \
	EACH(rereg_mr)                                                                             \
	EACH(srq)                                                                                  \
	EACH(resize_srq)                                                                           \
	EACH(atomics)                                                                              \
	EACH(mw)                                                                                   \
	EACH(multicast)                                                                            \
	EACH(uc)                                                                                   \
	EACH(ud)

#define CARD_LIMIT_NUMBER(name, member, least) CHANGE_##name,
#define CARD_FEATURE_NUMBER(name) CHANGE_##name,

enum card_change {
	CARD_LIMITS(CARD_LIMIT_NUMBER) CARD_FEATURES(CARD_FEATURE_NUMBER) CARD_CHANGES,
	FIRST_FEATURE = CHANGE_resize_cq
};

_Static_assert((int)CARD_CHANGES <= (int)MAX_CARD_CHANGES, "a description has room for each");

static inline bool change_is_given(const struct card_changes *changes, enum card_change change)
{
	return le32toh(changes->given) & 1U << change;
}

/* Returns the model's card with a value for each limit, which is 0 if the card has no such object. */
static inline struct card card_in_full(const struct card *model)
{
	struct card card = *model;

	card.max_pd = card.max_cq = card.max_objects;
	card.max_ah = card.default_link == LINK_IWARP ? 0 : card.max_objects;
	card.max_srq = card.max_srq_wr ? card.max_objects : 0;
	card.max_sge_rd = card.max_sge_rd ? card.max_sge_rd : (uint8_t)card.max_sge;
	return card;
}

/* Returns the most that the model can be given of each limit. */
static inline struct card card_at_most(const struct card *model)
{
	struct card card = card_in_full(model);

	card.max_inline_data = max(card.max_inline_data, card.inline_data_ceiling);
	card.max_qp_rd_atom = max(card.max_qp_rd_atom, card.rd_atom_ceiling);
	return card;
}

#define CARD_CHANGE_LIMIT(name, member, least)                                                     \
	if (change_is_given(changes, CHANGE_##name))                                               \
		card->member = (__typeof__(card->member))min(                                      \
			le32toh(changes->values[CHANGE_##name]), (uint32_t)most.member);

/* The limits that a card derives from a changed one follow. */
static inline void card_change_limits(struct nic *nic, struct card *card,
				      const struct card_changes *changes)
{
	struct card most = card_at_most(card);

	CARD_LIMITS(CARD_CHANGE_LIMIT)
	card->max_sge_rd = (uint8_t)min((uint32_t)card->max_sge_rd, card->max_sge);
	if (card->max_recv_sge && change_is_given(changes, CHANGE_max_sge))
		card->max_recv_sge = card->max_sge;
	if (change_is_given(changes, CHANGE_max_qp_wr))
		nic->checks_queue_depths = false;
	if (card->max_cq_ring && change_is_given(changes, CHANGE_max_cqe))
		card->max_cq_ring = 2 * (card->max_cqe + 1);
}

static inline void card_take_features(struct nic *nic, struct card *card,
				      const struct card_changes *changes)
{
	if (change_is_given(changes, CHANGE_resize_cq))
		nic->resize_cq = NULL;
	if (change_is_given(changes, CHANGE_srq)) {
		card->max_srq = card->max_srq_wr = card->max_srq_sge = 0;
		card->device_cap_flags &= ~(uint32_t)IB_DEVICE_XRC;
	}
	if (change_is_given(changes, CHANGE_srq) || change_is_given(changes, CHANGE_resize_srq)) {
		nic->resize_srq = NULL;
		card->device_cap_flags &= ~(uint32_t)IB_DEVICE_SRQ_RESIZE;
	}
	if (change_is_given(changes, CHANGE_mw))
		card->device_cap_flags &=
			~(uint32_t)(IB_DEVICE_MEM_WINDOW | IB_DEVICE_MEM_WINDOW_TYPE_2B);
	if (change_is_given(changes, CHANGE_uc))
		card->qp_types &= ~(1U << IB_QPT_UC);
	if (change_is_given(changes, CHANGE_ud))
		card->qp_types &= ~(1U << IB_QPT_UD);
	card->lacks_rereg_mr |= change_is_given(changes, CHANGE_rereg_mr);
	card->has_atomics &= !change_is_given(changes, CHANGE_atomics);
	card->has_atomic_write &= card->has_atomics;
	card->has_multicast &=
		!change_is_given(changes, CHANGE_multicast) && !change_is_given(changes, CHANGE_ud);
}

#endif
