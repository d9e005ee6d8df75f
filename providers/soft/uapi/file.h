/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The files that the device has given to the program. Whatever changes them has the node locked. */
#ifndef SOFT_UAPI_FILE_H
#define SOFT_UAPI_FILE_H

#include "uapi/wrapper.h"
#include "check/checker.h"
#include "core/cm/channel.h"
#include "core/object.h"

enum file_kind {
	FILE_CONTEXT,
	FILE_FAILED, /* a context that could not be opened, whose commands say why */
	FILE_ASYNC_EVENTS,
	FILE_COMP_CHANNEL,
	FILE_CM_CHANNEL,
};

/* A file's memory is only ever used again for another file, so a thread may look at it with no lock. */
struct file {
	uint32_t identity; /* fd_identity() of its descriptors */
	struct context *context;
	enum file_kind kind;
	pthread_mutex_t read_lock; /* guards kind and events for read(), which locks no engine */
	struct event_queue *events;
	const struct context *owner; /* of a completion channel; only ever compared */
	uint32_t descriptors;
	int error;
	struct list_item item;

	/* Of a CM channel, under the CM's lock. ucma.c says what they are for. */
	struct cm_channel channel;
	pthread_t asker, reader, waiter;
	bool has_reader, has_had_waiter;
};

/* All the device's state in one process. */
struct uapi {
	struct node node;
	struct checker checker;
	struct fd_table files;
	struct list free_files;
	uint32_t open_devices; /* contexts and CM channels, which keep the node in the fabric */
	bool is_in_fabric;
	pid_t pid;

	provider_wrapper *wrap_provider;
};

/* Each returns an errno, and a new descriptor in *fd. error is for FILE_FAILED. */
INTERNAL int file_open_context(struct uapi *uapi, uint8_t device, int *fd);
INTERNAL int file_open_queue(struct uapi *uapi, enum file_kind kind, int error, int *fd);

/* After a call that may have closed the number, or made it a copy of source, which else is -1. */
INTERNAL void file_update(struct uapi *uapi, int fd, int source);

/* In a forked child: its copies stay open, but lead nowhere. */
INTERNAL void files_disown(struct uapi *uapi);

/* Without a lock. A raw system call may have given the number to another file, so the kernel is asked. */
static inline struct file *file_at(const struct uapi *uapi, int fd)
{
	struct file *file = fd_table_get(&uapi->files, fd);

	return file && LOAD(file->identity, RELAXED) == fd_identity(fd) ? file : NULL;
}

#endif
