/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The program's reads, writes and polls. */
#ifndef SOFT_UAPI_IO_H
#define SOFT_UAPI_IO_H

#include <sys/types.h>

#include "core/refusal.h"
#include "uapi/process.h"

/* As write() and read(). False means that fd is none of ours; then no lock was taken, and errno is kept. */
bool vshim_soft_write(struct process *process, int fd, const void *data, size_t size,
		      ssize_t *result);
bool vshim_soft_read(struct process *process, int fd, void *data, size_t size, ssize_t *result);

/*
 * Round a read of a descriptor that is none of ours. Unless it is a regular file's, it may bring news of the
 * program's sends: see core/news.h. These keep errno, and the second returns the read's result.
 */
void vshim_soft_will_read(struct process *process, int fd);
ssize_t vshim_soft_has_read(struct process *process, int fd, ssize_t result);

/* Whether fd must seem to be a character device's. */
bool vshim_soft_is_device(struct process *process, int fd);

/* After the provider has found a CQ empty; and after it has then done so again. */
void vshim_soft_poll(struct process *process, uint32_t cq_handle);
void vshim_soft_poll_was_empty(struct process *process, uint32_t cq_handle);

/* After the provider has taken CQEs, as in core/polls.h. Returns false if the device can't be told now. */
bool vshim_soft_polled(struct process *process, uint32_t cq_handle, uint32_t sends,
		       bool has_receives);

/* As cq_count_cqes(). */
uint32_t vshim_soft_count_cqes(struct process *process, uint32_t cq_handle);

/* Before a polled NIC's provider posts sends. */
void vshim_soft_will_post_send(struct process *process, uint32_t qpn);

/* After it has posted them, or armed a CQ. */
void vshim_soft_posted_send(struct process *process, uint32_t qpn);
void vshim_soft_armed_cq(struct process *process, uint32_t cq_handle);

/* After any post of sends. call is its return address, which the report of a changed buffer shows. */
void vshim_soft_name_post(struct process *process, uint32_t qpn, const void *call);

/* After a post has failed. Records the reason as a failed verb's. */
void vshim_soft_refused_post(struct process *process, uint32_t qpn, const struct refusal *refusal);

/* After the provider has posted a receive, which must be flushed if the QP is in error. */
void vshim_soft_posted_recv(struct process *process, uint32_t qpn);

/*
 * For core/shared_doorbell.h; cmd_fd is the context's. The first returns an errno. Unless it failed, one of
 * the next three follows the provider's call. vshim_soft_rang_cq() returns whether the call armed the CQ.
 */
int vshim_soft_lock_doorbell(struct process *process, int cmd_fd, bool is_poll);
void vshim_soft_rang_qp(struct process *process, int cmd_fd, uint32_t qpn);
bool vshim_soft_rang_cq(struct process *process, int cmd_fd, uint32_t cq_handle);
void vshim_soft_rang_srq(struct process *process, int cmd_fd, uint32_t srq_handle, uint32_t posted);

/* Waits for the SQ as the provider's spinlock would. With may_fail, returns EDEADLK where that could hang. */
int vshim_soft_reserve_sq(struct process *process, uint32_t qpn, bool may_fail);
void vshim_soft_unreserve_sq(struct process *process, uint32_t qpn);

#endif
