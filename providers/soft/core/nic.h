/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What a model of a NIC supplies. A model is a directory of nic/ and a row of nic/nics.def. The core
 * checks each request against the card's limits and keeps all state of the verbs; the model lays out the
 * queues that it shares with its provider, and converts their entries.
 */
#ifndef SOFT_CORE_NIC_H
#define SOFT_CORE_NIC_H

#include "core/wqe.h"
#include "fabric/counters.h"

struct ah;
struct context;
struct cq;
struct dma_view;
struct mr;
struct node;
struct object;
struct qp;
struct srq;

/* Where Linux has a driver for a card, and its provider can work. Each condition is a bit. */
enum card_cpus { CPUS_ANY, CPUS_64_BIT, CPUS_LITTLE_ENDIAN, CPUS_64_BIT_LITTLE_ENDIAN };

/* A file that a driver adds to sysfs. The path starts at the device's directory, so the PCI function's is device/. */
struct sysfs_attr {
	const char *path, *line;
};

/* A counter under its driver's name. Its value is the sum of those. */
struct card_counter {
	const char *name;
	uint8_t terms[3]; /* each an enum counter */
};

/* A directory of sysfs, by its path from the device's. Its counters end with an empty one. */
struct counter_group {
	const char *path;
	const struct card_counter *counters;
};

/* A card's identity and limits. verbshim-run links this alone, to make the card's sysfs. */
struct card {
	const char *name; /* for --nic */
	const char *device_name; /* before the device's number */
	const char *provider; /* rdma-core's name for it */
	uint32_t abi_version;
	uint32_t driver_id; /* Linux's enum rdma_driver_id, which netlink gives to libibverbs */
	bool needs_netlink; /* as its provider matches nothing but driver_id */
	const char *driver; /* in sysfs, by which the conformance suite finds its deviations */
	const struct sysfs_attr *attributes; /* NULL, or ends with an empty one */
	const struct counter_group *counter_groups; /* the same */
	uint64_t fw_ver; /* as its provider decodes it; the text is among the attributes */
	uint16_t pci_vendor, pci_device; /* 0 if it is no PCI device */
	uint32_t vendor_id, vendor_part_id, device_cap_flags, cq_flags;
	enum card_cpus cpus;
	enum link_type default_link;
	uint32_t links, qp_types; /* a bit for each enum link_type, and for each enum ib_qp_type */
	bool has_atomics, has_atomic_write, has_multicast;
	bool errors_are_fatal; /* it has no SQE state: a WQE that fails puts any QP in ERR */
	uint8_t max_sge_rd; /* 0 if an RDMA read may have max_sge */
	uint8_t max_private_data; /* in an iWARP connect request, accept or reject */

	/* Of one process: up to MAX_QPS, MAX_KEYS, and MAX_OBJECTS of each other type. */
	uint32_t max_qp, max_mr, max_objects;

	/* A model leaves these 0. They start as max_objects: see core/card_changes.h. */
	uint32_t max_pd, max_ah, max_cq, max_srq;

	/* max_message is up to MAX_MESSAGE. max_srq_wr is 0 if the card has no SRQ. */
	uint32_t max_message, max_qp_wr, max_srq_wr, max_cqe, max_sge, max_srq_sge, max_inline_data,
		max_qp_rd_atom;

	uint32_t
		max_cq_ring; /* 0 unless its provider asks for more than max_cqe to hold that many */

	/* Each is 0 unless it is more than max_sge, max_message or the MTU. */
	uint32_t max_recv_sge, max_rdma_size, max_datagram;

	/* Each is 0 unless `run --set` may raise max_inline_data or max_qp_rd_atom, to this. */
	uint32_t inline_data_ceiling, rd_atom_ceiling;

	/*
	 * For `run --set`, a bit for each enum card_change whose request the provider rounds up before the card
	 * sees it: to a power of two; to one less than that; or so that no other limit could be told.
	 */
	uint32_t rounds_to_power, rounds_below_power, fixed_limits;

	bool lacks_rereg_mr, takes_empty_srq;
	bool refuses_empty_mr; /* even at an unaligned address, where other drivers pin a page */
	bool lacks_last_wqe_event; /* for a QP with an SRQ that enters the error state */
};

/* The driver's part of a command and of its response, as Linux's ib_udata. */
struct udata {
	const uint8_t *in;
	uint8_t *out;
	size_t in_size, out_size;
};

/*
 * Those that take a udata run with every engine stopped, and return an errno. A destroy follows each
 * create, even one that failed. The rest run on the data path, under the lock of the queue's engine. The
 * program can write anything in its queues, so a model bounds every index and count that it reads.
 * What a card has no use for is NULL.
 */
struct nic {
	const struct card *card;

	/* Its provider posts and arms by writing to memory, and not by commands: see core/doorbell.h. */
	bool rings_in_memory;

	/* Its provider has extended CQs and QPs, though its doorbell is a command. */
	bool has_extended_queues;

	/* Its provider leaves a destroyed QP's CQEs for the program to poll. */
	bool keeps_stale_cqes;

	/* Its create_qp() does so in place of the core, as a queue may be longer than max_qp_wr. */
	bool checks_queue_depths;

	/*
	 * For a card with one doorbell register, as in core/shared_doorbell.h: takes what the provider has just
	 * written there for that QP, CQ or SRQ. posted is how many WRs it has added to an SRQ. Returns whether
	 * the doorbell arms a CQ.
	 */
	bool (*read_doorbell)(struct object *queue, uint32_t posted);

	/* Each object is the first member of the model's own, which starts as zeros. */
	size_t context_size, cq_size, qp_size, srq_size;

	int (*alloc_ucontext)(struct context *context, struct udata *udata);
	void (*dealloc_ucontext)(struct context *context); /* even if it was never allocated */
	int (*query_device)(const struct context *context, struct udata *udata);
	int (*alloc_pd)(const struct object *pd, struct udata *udata);
	int (*reg_mr)(const struct mr *mr, struct udata *udata);
	void (*dereg_mr)(const struct mr *mr);
	bool (*registers_queue)(const struct udata *udata); /* so the REG_MR is no ibv_reg_mr() */
	int (*create_ah)(const struct ah *ah, struct udata *udata);
	void (*destroy_ah)(const struct ah *ah);

	/* These set cq->cqe to what the CQ holds, which may be more than was asked. */
	int (*create_cq)(struct cq *cq, uint32_t cqe, struct udata *udata);
	int (*resize_cq)(struct cq *cq, uint32_t cqe, struct udata *udata);
	void (*destroy_cq)(struct cq *cq);

	/* Returns false if the CQ is full. */
	bool (*post_cqe)(struct cq *cq, const struct cqe *cqe);

	/* For a provider whose ibv_next_poll() must not meet the CQ's end: the CQEs since its batch began. */
	uint32_t (*count_cqes)(const struct cq *cq);

	/* How much of the CQ the program has yet to poll, in CQEs or parts of them; 0 if the card can't tell. */
	uint32_t (*unpolled_cqes)(struct cq *cq);

	/* For a provider that arms by writing to memory: returns whether the CQ's event is due. */
	bool (*take_cq_event)(struct cq *cq);

	/* After each ibv_req_notify_cq() that succeeds, for a card whose doorbell may since have been overwritten. */
	void (*confirm_arming)(struct cq *cq);

	/* What an IB_QPT_DRIVER QP is to be; or 0. */
	enum ib_qp_type (*qp_type)(const struct udata *udata);

	/* Raises qp->cap to what the queues hold. */
	int (*create_qp)(struct qp *qp, struct udata *udata);
	void (*destroy_qp)(struct qp *qp);

	/* Before the core changes anything, and once it has checked the transition and the values. */
	int (*modify_qp)(struct qp *qp, const struct qp_attr *attr, uint32_t mask,
			 struct udata *udata);

	/* After a QP has entered the error state, and the core has flushed it. */
	void (*enter_error)(struct qp *qp);

	/* Empties both queues, and returns the SQ index of the next WQE. */
	uint32_t (*reset_qp)(struct qp *qp);

	/*
	 * NULL unless the provider's POST_SEND commands carry its WRs. Copies one to the tail of an SQ that
	 * is the model's own, or returns an errno. The WQE's sg_list.count may be more than MAX_SGE.
	 */
	int (*post_send)(struct qp *qp, const struct send_wqe *wqe);

	/*
	 * An SQ index means nothing to the core, so WQEs may differ in size. sq_tail() returns the index
	 * after the last WQE that was posted. The core reads a WQE each time that it needs it, until
	 * retire_send_wqes() says that those before an index are complete. It goes from one WQE to the next
	 * until it meets the tail, so wqe->next must never pass that.
	 */
	uint32_t (*sq_tail)(const struct qp *qp);
	void (*read_send_wqe)(const struct qp *qp, uint32_t index, struct send_wqe *wqe);
	void (*retire_send_wqes)(struct qp *qp, uint32_t index);

	/* For SRD: moves the WQE at from to the earlier index to, and each of those between back by one. */
	void (*advance_send_wqe)(struct qp *qp, uint32_t from, uint32_t to);

	/* For a provider that does not do so itself as it polls: frees the slots before qp->polled.index. */
	void (*free_sq_slots)(struct qp *qp);

	/* Returns false if the RQ is empty. */
	bool (*take_recv_wqe)(struct qp *qp, struct recv_wqe *wqe);

	/* Whether the card serves an RDMA read or write from that address of the fabric. */
	bool (*knows_peer)(const struct qp *qp, uint16_t address);

	/* These raise srq->max_wr and srq->max_sge to what the SRQ holds. */
	int (*create_srq)(struct srq *srq, struct udata *udata);
	int (*resize_srq)(struct srq *srq, uint32_t max_wr, struct udata *udata);
	void (*destroy_srq)(struct srq *srq);

	/* Returns how many WQEs the SRQ had, and takes one unless that is 0. */
	uint32_t (*take_srq_wqe)(struct srq *srq, struct recv_wqe *wqe);

	/* For check/barriers.c: how many bytes before a CQE's valid one the provider loads together with it. */
	size_t loaded_with_owner;

	/* For check/barriers.c alone. Each shows what the card may read of the object: see memory/dma.h. */
	void (*show_qp)(const struct qp *qp, struct dma_view *view);
	void (*show_srq)(const struct srq *srq, struct dma_view *view);
	void (*show_cq)(const struct cq *cq, struct dma_view *view);

	/* Returns NULL, or which field of an MMIO store disagrees with the rings. address is the provider's. */
	const char *(*check_mmio)(struct node *node, uintptr_t address, const void *data,
				  size_t size);
};

static inline uint32_t card_qps_in_engine(const struct card *card)
{
	return (card->max_qp + DATA_ENDPOINTS - 1) / DATA_ENDPOINTS;
}

static inline uint64_t card_cap_flags_ex(const struct card *card)
{
	return card->device_cap_flags | (card->has_atomic_write ? IB_DEVICE_ATOMIC_WRITE : 0);
}

/* On the widest link. core/mtu.h has the port's own. */
static inline uint32_t card_max_datagram(const struct card *card)
{
	return max(card->max_datagram, mtu_bytes(IB_MTU_4096));
}

/* What the provider left out reads as zeros. */
static inline void udata_read(const struct udata *udata, void *to, size_t size)
{
	memset(to, 0, size);
	if (udata->in_size)
		memcpy(to, udata->in, min(size, udata->in_size));
}

/* An older provider has less room, and gets only the start. */
static inline void udata_write(const struct udata *udata, const void *from, size_t size)
{
	if (udata->out_size)
		memcpy(udata->out, from, min(size, udata->out_size));
}

#endif
