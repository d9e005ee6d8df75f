/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * XRC's domains and target QPs belong to no one process. They are slots of a file in the fabric's directory,
 * which each process with an XRC object maps. A slot is in use while any process has a lock on it, so a
 * process that is killed leaves nothing behind. Each number in the file is little-endian.
 */
#ifndef SOFT_CORE_XRC_TABLE_H
#define SOFT_CORE_XRC_TABLE_H

#include "core/qp.h"

#define XRC_FILE "xrc"

/* Of a whole fabric. The targets' slots come first. */
enum { MAX_XRC_TARGETS = 1 << 14, MAX_XRC_DOMAINS = 1 << 12 };
enum { XRC_SLOTS = MAX_XRC_TARGETS + MAX_XRC_DOMAINS };

struct xrc_domain {
	uint64_t file_system, inode;
	uint32_t device, has_inode;
};

#define XRC_ATTR_WORD(type, name, bit) uint32_t name;

union xrc_ah_attr {
	struct ah_attr attr;
	uint8_t room[32];
};

struct xrc_target {
	union xrc_ah_attr given_path, av_path; /* the QP's ah_attr, and its AV's */
	QP_ATTR_NUMBERS(XRC_ATTR_WORD)
	uint32_t av_source, av_dest, av_header;
	uint32_t domain, device;
	uint32_t epoch; /* changes when the QP is created or reset */
	uint32_t has_had_request, msn;
	uint32_t last_srqn; /* that its initiator has named */
};

struct xrc_file {
	uint8_t has_mapped[MAX_NODES + 2]; /* by node; a killed process leaves its byte set */
	uint32_t claims; /* the newest epoch, and where to look for a free slot */
	uint32_t domain_count; /* of the slots that have ever been used */
	struct xrc_domain domains[MAX_XRC_DOMAINS];
	struct xrc_target targets[MAX_XRC_TARGETS];
};

_Static_assert(sizeof(struct xrc_domain) == 24 && sizeof(struct xrc_target) == 164,
	       "XRC's file is the same on every CPU");

/* One engine's copy of a target QP, with which the engine executes the requests for its own SRQs. */
struct xrc_responder {
	struct list_item item; /* in its engine's bucket */
	struct context context; /* has only the node and the device */
	uint32_t epoch;
	uint16_t attempt; /* of the last connect packet */
	struct qp qp; /* whose srq is what that packet named, or NULL if the domain lacks it */
};

struct xrc {
	struct node *node;
	struct private_fd *fd;
	struct mapping mapping;
	struct xrc_file *file;
	uint32_t users;
	uint32_t holds[XRC_SLOTS]; /* by this process's objects */
	struct list responders[DATA_ENDPOINTS][251];
};

/* With the node locked, for each XRC object. The first sets node->xrc, unless it returns an errno. */
INTERNAL int xrc_table_get(struct node *node);
INTERNAL void xrc_table_put(struct node *node);

/* With the node locked. Keeps other processes from claiming slots and from modifying targets. */
INTERNAL void xrc_table_lock(const struct xrc *xrc);
INTERNAL void xrc_table_unlock(const struct xrc *xrc);

/* With the table locked: writes a part of the file that may have no storage yet. Returns an errno. */
INTERNAL int xrc_table_write(const struct xrc *xrc, const void *to, const void *from, size_t size);

/* With the node locked. The first needs the table locked too, and returns an errno. */
INTERNAL int xrc_slot_hold(struct xrc *xrc, uint32_t slot);
INTERNAL void xrc_slot_release(struct xrc *xrc, uint32_t slot);

/* Returns the first node after that one which holds the slot, or 0. */
INTERNAL uint32_t xrc_slot_next_holder(const struct xrc *xrc, uint32_t slot, uint32_t after);

/* Makes no system call if this process is a holder. */
INTERNAL bool xrc_slot_is_held(const struct xrc *xrc, uint32_t slot);

static inline void xrc_responder_free(struct xrc_responder *responder)
{
	list_del(&responder->item);
	free_uninterrupted(responder->qp.responder.atomic_results);
	free_uninterrupted(responder);
}

static inline uint32_t xrc_load(const uint32_t *word)
{
	return le32toh(LOAD(*word, ACQUIRE));
}

static inline void xrc_store(uint32_t *word, uint32_t value)
{
	STORE(*word, htole32(value), RELEASE);
}

static inline uint32_t xrc_target_qpn(uint32_t slot)
{
	return XRC_QPN_BIT | slot >> QPN_NODE_SHIFT << QPN_HIGH_SHIFT | slot % MAX_SHORT_QPS;
}

static inline uint32_t xrc_target_slot(uint32_t qpn)
{
	return (qpn & (XRC_QPN_BIT - 1)) >> QPN_HIGH_SHIFT << QPN_NODE_SHIFT | qpn % MAX_SHORT_QPS;
}

static inline struct xrc_target *xrc_target_of(const struct xrc *xrc, uint32_t qpn)
{
	return &xrc->file->targets[xrc_target_slot(qpn)];
}

#endif
