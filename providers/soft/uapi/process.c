// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/process.h"

#include <unistd.h>

#include "base/linuxthreads.h"
#include "base/log.h"
#include "base/settings.h"
#include "core/background.h"
#include "core/progress.h"
#include "fabric/rendezvous.h"
#include "nic/nics.h"
#include "uapi/file.h"

/* A uapi is never freed. This chain shows leak checkers that it is not lost. */
struct uapi_memory {
	struct uapi_memory *older;
	char room[sizeof(struct uapi) + _Alignof(struct uapi)];
};

/* Each thread that LinuxThreads starts has a process ID of its own. */
static bool threads_share_pid(const struct uapi *uapi)
{
	return !HAS_LINUXTHREADS || thread_is_cloned(&uapi->node.host.thread);
}

bool uapi_is_inherited(const struct uapi *uapi)
{
	return threads_share_pid(uapi) && uapi->pid != getpid();
}

int uapi_enter(struct uapi *uapi, struct interruptions *saved)
{
	interruptions_disable(saved);
	if (host_enter(&uapi->node.host))
		return 0;
	interruptions_restore(saved);
	return EDEADLK;
}

void uapi_leave(struct uapi *uapi, const struct interruptions *saved)
{
	host_leave(&uapi->node.host);
	interruptions_restore(saved);
}

/* With the membership lock. */
static int process_new_uapi(struct process *process, provider_wrapper *wrap_provider)
{
	int error = process->memory ? 0 : pthread_key_create(&process->is_inside, NULL);
	struct uapi_memory *memory = error ? NULL : calloc(1, sizeof(*memory));
	struct uapi *uapi;

	if (!memory)
		return error ? error : ENOMEM;
	memory->older = process->memory;
	process->memory = memory;
	uapi = (void *)(memory->room + -(uintptr_t)memory->room % _Alignof(struct uapi));
	node_init(&uapi->node, process->is_inside, &uapi->checker.observer);
	uapi->pid = getpid();
	uapi->wrap_provider = wrap_provider;
	error = checker_init(&uapi->checker, &uapi->node);
	happens_before(&process->uapi);
	if (!error)
		STORE(process->uapi, uapi, RELEASE);
	return error;
}

static void uapi_leave_fabric(struct uapi *uapi)
{
	struct node *node = &uapi->node;

	node_lock(node);
	ledger_close(&node->ledger);
	tap_close(&node->fabric.tap);
	fabric_leave(&node->fabric);
	for (size_t type = 0; type < ARRAY_SIZE(node->tables); type++)
		table_release(&node->tables[type]);
	for_each_bit(index, all_engines(node)) {
		table_release(&node->engines[index].qps);
		engine_expect_sleep(&node->engines[index]);
	}
	if (node->cm) {
		table_release(&node->cm->ids);
		table_release(&node->cm->groups);
	}
	free(node->cm);
	node->cm = NULL;
	uapi->is_in_fabric = false;
	node_unlock(node);
}

static int uapi_join_fabric(struct uapi *uapi)
{
	struct node *node = &uapi->node;
	const struct nic *model;
	int error;

	node_lock(node);
	error = fabric_join(&node->fabric, &node->host, getenv(FABRIC_SETTING));
	if (!error)
		ledger_open(&node->ledger, fabric_private_dir(&node->fabric), &node->fabric.claims,
			    node->fabric.description.device_count);
	if (!error)
		error = tap_open(&node->fabric.tap, node->fabric.dir, node->fabric.claims.node,
				 node->fabric.description.is_shared);
	node->cm = calloc(1, sizeof(*node->cm));
	if (node->cm)
		node->cm->node = node;
	else
		error = ENOMEM;
	model = nic_at(node->fabric.description.nic);
	if (model)
		node_set_nic(node, model);
	node_unlock(node);
	if (!error)
		error = model ? background_start(node) : EPROTO;
	if (error)
		uapi_leave_fabric(uapi);
	uapi->is_in_fabric = !error;
	return error;
}

/* After a raw close_range(), the background thread can never be woken again. */
static bool uapi_has_lost_fds(struct uapi *uapi)
{
	bool has_lost;

	host_lock(&uapi->node.host);
	has_lost = uapi->is_in_fabric && fd_number(uapi->node.fabric.epoll) < 0;
	host_unlock(&uapi->node.host);
	return has_lost;
}

/* With the membership lock, under which alone a device file is opened. */
static void uapi_leave_fabric_if_unused(struct uapi *uapi)
{
	struct lock *lock = &cm_engine(&uapi->node)->lock;
	bool is_unused;

	lock_acquire(lock);
	is_unused = uapi->is_in_fabric && !uapi->open_devices;
	lock_release(lock);
	if (!is_unused || uapi_has_lost_fds(uapi))
		return;
	background_flush(&uapi->node);
	background_stop(&uapi->node);
	uapi_leave_fabric(uapi);
}

void process_update_file(struct process *process, struct uapi *uapi, int fd, int source)
{
	pthread_mutex_lock(&process->membership);
	node_lock(&uapi->node);
	file_update(uapi, fd, source);
	node_progress_and_unlock(&uapi->node);
	uapi_leave_fabric_if_unused(uapi);
	pthread_mutex_unlock(&process->membership);
}

/*
 * If open() fails, libibverbs looks for the device in /dev/char, and reports what it finds there. So a
 * context's open() succeeds if it can, and the first command fails with the true cause.
 */
static int uapi_open(struct uapi *uapi, int device, int *fd)
{
	struct node *node = &uapi->node;
	int error = LOAD(node->is_removed, RELAXED) ? ENODEV :
		    uapi->is_in_fabric		    ? 0 :
						      uapi_join_fabric(uapi);

	if (!error) {
		node_lock(node);
		error = device == CM_DEVICE ? file_open_queue(uapi, FILE_CM_CHANNEL, 0, fd) :
					      file_open_context(uapi, (uint8_t)device, fd);
		node_progress_and_unlock(node);
	}
	if (!error)
		return 0;
	if (!LOAD(node->is_removed, RELAXED))
		log_error("can't open the device: %s",
			  error == EUSERS ?
				  "the fabric has as many processes or hosts as it can" :
			  error == EPROTO ?
				  "the fabric is damaged, or of another release" :
			  error == EAGAIN ?
				  "`ulimit -v` or `ulimit -u` leaves no room for its thread" :
				  strerror(error));
	uapi_leave_fabric_if_unused(uapi);
	node_lock(node);
	if (device != CM_DEVICE && !file_open_queue(uapi, FILE_FAILED, error, fd))
		error = 0;
	node_progress_and_unlock(node);
	return error;
}

static int process_open_locked(struct process *process, int device, int *fd)
{
	int error;

	if (!host_enter(&process->uapi->node.host))
		return ENOMEM;
	error = uapi_open(process->uapi, device, fd);
	host_leave(&process->uapi->node.host);
	return error;
}

int vshim_soft_open(struct process *process, int device, provider_wrapper *wrap_provider)
{
	const struct uapi *uapi = LOAD(process->uapi, ACQUIRE);
	struct interruptions saved;
	int fd = -1, error = EDEADLK;

	happens_after(&process->uapi);
	interruptions_disable(&saved);
	if (uapi && uapi_is_inherited(uapi))
		vshim_soft_forked(process);
	if (!uapi || !thread_is_inside(process->is_inside)) {
		pthread_mutex_lock(&process->membership);
		error = !process->uapi || uapi_has_lost_fds(process->uapi) ?
				process_new_uapi(process, wrap_provider) :
				0;
		if (!error)
			error = process_open_locked(process, device, &fd);
		pthread_mutex_unlock(&process->membership);
	}
	interruptions_restore(&saved);
	if (error)
		errno = error;
	return error ? -1 : fd;
}

/* The first of the forks that are under way notes the count, so any change since then is seen. */
void vshim_soft_forks(struct process *process, int change)
{
	const struct uapi *uapi = process_uapi(process);

	if (uapi && LOAD(process->hides_pages, RELAXED) && LOAD(uapi->node.pins.count, RELAXED))
		STORE(uapi->checker.reporter.tally->hid_pages_from_child, true, RELAXED);
	if (ADD(process->forks, change) == 1 && change > 0 && uapi)
		STORE(process->open_count, LOAD(uapi->node.host.open_count, SEQ_CST), RELAXED);
}

/*
 * The child must not keep its parent's links alive, or write to its queues. It abandons all the state, in
 * which other threads may have held locks, and starts afresh if it opens the device.
 */
void vshim_soft_forked(struct process *process)
{
	struct uapi *uapi = process->uapi;
	int cause = errno;

	process->membership = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	process->inherited.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	process->forks = 0;
	linuxthreads_forked();
	if (!uapi || (threads_share_pid(uapi) && !uapi_is_inherited(uapi)))
		return;
	STORE(process->uapi, NULL, RELAXED);
	fds_disown(&uapi->node.host);
	if (uapi->node.host.open_count != (process->open_count & ~1U))
		fabric_disown_sockets(&uapi->node.fabric);
	inherit_contexts(&process->inherited, uapi);
	shm_disown(&uapi->node.host, thread_is_inside(process->is_inside));
	errno = cause;
}

void vshim_soft_exits(struct process *process, bool stops_thread)
{
	struct uapi *uapi = process_uapi(process);
	struct interruptions saved;

	if (!uapi || uapi_is_inherited(uapi) || uapi_enter(uapi, &saved))
		return;
	background_flush(&uapi->node);
	if (stops_thread) {
		pthread_mutex_lock(&process->membership);
		node_lock(&uapi->node);
		uapi->open_devices++;
		node_unlock(&uapi->node);
		if (uapi->is_in_fabric && !uapi_has_lost_fds(uapi))
			background_stop(&uapi->node);
		pthread_mutex_unlock(&process->membership);
	}
	uapi_leave(uapi, &saved);
}
