/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The starts of libibverbs's structures. They are part of its ABI, so every release agrees on them. */
#ifndef SOFT_INTERPOSE_LIBIBVERBS_H
#define SOFT_INTERPOSE_LIBIBVERBS_H

#include <pthread.h>

#include "base/util.h"

struct user_cq;
struct user_qp;
struct user_srq;

typedef int poll_cq_function(struct user_cq *cq, int entries, void *wc);
typedef int req_notify_cq_function(struct user_cq *cq, int solicited_only);
typedef int resize_cq_function(struct user_cq *cq, int cqe);
typedef int start_poll_function(struct user_cq *cq, void *attr);
typedef int next_poll_function(struct user_cq *cq);
typedef int post_function(struct user_qp *qp, void *wr, void *bad_wr);
typedef int post_srq_function(struct user_srq *srq, void *wr, void *bad_wr);
typedef int wr_complete_function(struct user_qp *qp);
typedef void wr_function(struct user_qp *qp);

/* struct ibv_context */
struct user_context {
	void *device, *before_poll_cq[11];
	poll_cq_function *poll_cq;
	req_notify_cq_function *req_notify_cq;
	void *cq_event;
	resize_cq_function *resize_cq; /* a copy, which libibverbs does not call */
	void *before_post_srq_recv[5];
	post_srq_function *post_srq_recv;
	void *before_post_send[4];
	post_function *post_send, *post_recv;
	void *after_post_recv[5];
	int cmd_fd, async_fd, num_comp_vectors;
	pthread_mutex_t mutex;
};

/* The end of struct verbs_context, which grows at its start. */
struct user_context_ex {
	uint64_t placeholder;
	size_t size;
	struct user_context context;
};

/* Its priv is 11 functions before the placeholder. On a 32-bit CPU, a word of padding may come between. */
static inline void *user_context_private(const struct user_context *context)
{
	void *const *end = container_at(context, offsetof(struct user_context_ex, context));

	return end[end[-1] ? -12 : -13];
}

/* struct ibv_send_wr and struct ibv_recv_wr */
struct user_wr {
	uint64_t wr_id;
	struct user_wr *next;
};

struct user_sge {
	uint64_t addr;
	uint32_t length, lkey;
};

struct user_recv_wr {
	uint64_t wr_id;
	struct user_wr *next;
	const struct user_sge *sg_list;
	uint32_t num_sge;
};

struct user_send_wr {
	uint64_t wr_id;
	struct user_wr *next;
	const struct user_sge *sg_list;
	uint32_t num_sge, opcode, send_flags, imm_data;
	uint64_t remote_addr;
};

/* struct ibv_cq */
struct user_cq {
	struct user_context *context;
	void *channel, *cq_context;
	uint32_t handle;
	int cqe;
	pthread_mutex_t mutex;
	pthread_cond_t cond;
	uint32_t events_completed[2];
};

/* struct ibv_cq_ex */
struct user_cq_ex {
	struct user_cq cq;
	uint32_t comp_mask, status;
	uint64_t wr_id;
	start_poll_function *start_poll;
	next_poll_function *next_poll;
	void (*end_poll)(void);
	uint32_t (*read_opcode)(struct user_cq *cq);
};

enum { USER_WC_RECV = 1 << 7 };

/* struct ibv_wc */
struct user_wc {
	uint64_t wr_id;
	uint32_t status, opcode, vendor_err, byte_len, imm_data, qp_num, src_qp, wc_flags;
	uint16_t pkey_index, slid;
	uint8_t sl, dlid_path_bits;
};

/* struct ibv_data_buf */
struct user_data_buf {
	void *addr;
	size_t length;
};

/* struct ibv_srq */
struct user_srq {
	struct user_context *context;
	void *srq_context, *pd;
	uint32_t handle;
	pthread_mutex_t mutex;
	pthread_cond_t cond;
	uint32_t events_completed;
};

enum { USER_QPS_RTS = 3 };

/* struct ibv_qp */
struct user_qp {
	struct user_context *context;
	void *qp_context, *pd;
	struct user_cq *send_cq, *recv_cq;
	struct user_srq *srq;
	uint32_t handle, qp_num, state, qp_type;
	pthread_mutex_t mutex;
	pthread_cond_t cond;
	uint32_t events_completed;
};

/* struct ibv_qp_ex */
struct user_qp_ex {
	struct user_qp qp;
	uint64_t comp_mask, wr_id;
	unsigned int wr_flags;
	void (*builders[13])(void); /* and the setters of addresses */
	void (*wr_set_inline_data)(struct user_qp *qp, void *addr, size_t length);
	void (*wr_set_inline_data_list)(struct user_qp *qp, size_t count,
					const struct user_data_buf *list);
	void (*wr_set_sge)(void), (*wr_set_sge_list)(void);
	wr_function *wr_start;
	wr_complete_function *wr_complete;
	wr_function *wr_abort;
};

#endif
