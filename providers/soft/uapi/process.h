/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The device's life in a process: opening it, fork() and exit(). This header, io.h and fds.h are all that
 * interpose/ knows, and their vshim_ functions are the device's only external ones. None needs a lock.
 */
#ifndef SOFT_UAPI_PROCESS_H
#define SOFT_UAPI_PROCESS_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "uapi/acks.h"
#include "uapi/inherited.h"
#include "uapi/wrapper.h"
#include "base/host.h"

struct process {
	pthread_mutex_t membership; /* for joining the fabric and leaving it */
	struct uapi *uapi; /* NULL until the first open(); read without a lock */
	struct uapi_memory *memory; /* of that, and of any that a parent left */
	ack_counter *count_acks; /* or NULL */
	pthread_key_t is_inside;
	bool hides_pages; /* from a forked child, by MADV_DONTFORK */
	int forks; /* that are under way */
	uint32_t open_count; /* the host's, when they began */
	struct inherited inherited;
};

enum { CM_DEVICE = -1 };

/* As open(), for a uverbs device's number or CM_DEVICE. wrap_provider is given each new struct ibv_cq. */
int vshim_soft_open(struct process *process, int device, provider_wrapper *wrap_provider);

/* Before a fork(), with 1; after it in the parent, with -1; and the second function in the child. */
void vshim_soft_forks(struct process *process, int change);
void vshim_soft_forked(struct process *process);

/* Waits for peers to take what was sent to them. With stops_thread, no device work is done afterwards. */
void vshim_soft_exits(struct process *process, bool stops_thread);

/* Whether this is a child that shares or has copied the memory, and has had no vshim_soft_forked(). */
INTERNAL bool uapi_is_inherited(const struct uapi *uapi);

/* NULL in a forked child too, from the first of the program's own atfork handlers. */
static inline struct uapi *process_uapi(const struct process *process)
{
	struct uapi *uapi = LOAD(process->uapi, ACQUIRE);

	if (!uapi)
		return NULL;
	happens_after(&process->uapi);
	return LOAD(process->forks, RELAXED) && uapi_is_inherited(uapi) ? NULL : uapi;
}

/*
 * Brackets a call that is not on the data path. Like a system call, it is then atomic to signal handlers
 * and to cancellation. Returns EDEADLK in a signal handler that has interrupted the data path.
 */
INTERNAL int uapi_enter(struct uapi *uapi, struct interruptions *saved);
INTERNAL void uapi_leave(struct uapi *uapi, const struct interruptions *saved);

/* As file_update(), inside those brackets. The node leaves the fabric with its last device file. */
INTERNAL void process_update_file(struct process *process, struct uapi *uapi, int fd, int source);

#endif
