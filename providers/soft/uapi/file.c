// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/file.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/alloc.h"
#include "core/device.h"

static bool file_holds_device(const struct file *file)
{
	return file->kind == FILE_CONTEXT || file->kind == FILE_CM_CHANNEL;
}

static void file_set(struct file *file, enum file_kind kind, struct event_queue *events)
{
	pthread_mutex_lock(&file->read_lock);
	STORE(file->kind, kind, RELAXED);
	file->events = events;
	pthread_mutex_unlock(&file->read_lock);
}

static void file_release(struct uapi *uapi, struct file *file)
{
	struct event_queue *events = file->events;
	struct context *context = file->context;

	uapi->open_devices -= file_holds_device(file);
	STORE(file->identity, 0, RELAXED);
	STORE(file->context, NULL, RELAXED);
	file_set(file, FILE_FAILED, NULL);
	cm_empty_channel(&file->channel);
	if (context)
		context_close(context);
	if (events)
		event_queue_close(events);
	list_move_tail(&uapi->free_files, &file->item);
}

/* file is NULL to clear the number. */
static int file_install(struct uapi *uapi, int fd, struct file *file)
{
	struct file *old = fd_table_get(&uapi->files, fd);
	int error = old == file ? 0 : fd_table_set(&uapi->files, fd, file);

	if (error || old == file)
		return error;
	if (file)
		file->descriptors++;
	if (old && !--old->descriptors)
		file_release(uapi, old);
	return 0;
}

static struct file *file_new(struct uapi *uapi)
{
	struct file *file = list_first(&uapi->free_files, struct file, item);

	if (!file && (file = held_by_raw(calloc(1, sizeof(*file))))) {
		pthread_mutex_init(&file->read_lock, NULL);
		allow_races(file, offsetof(struct file, read_lock));
		list_move_tail(&uapi->free_files, &file->item);
	}
	return file;
}

static int file_publish(struct uapi *uapi, struct file *file, int fd)
{
	int error;

	list_del(&file->item);
	uapi->open_devices += file_holds_device(file);
	STORE(file->identity, fd_identity(fd), RELAXED);
	error = file_install(uapi, fd, file);
	if (error) {
		close(fd);
		file_release(uapi, file);
	}
	return error;
}

int file_open_context(struct uapi *uapi, uint8_t device, int *fd)
{
	struct file *file = file_new(uapi);
	struct context *context;
	int error = file ? context_open(&uapi->node, device, &context, fd) : ENOMEM;

	if (error)
		return error;
	file_set(file, FILE_CONTEXT, NULL);
	STORE(file->context, context, RELAXED);
	return file_publish(uapi, file, *fd);
}

int file_open_queue(struct uapi *uapi, enum file_kind kind, int error, int *fd)
{
	size_t size =
		kind == FILE_CM_CHANNEL ? sizeof(struct cm_event) : sizeof(struct verbs_event);
	struct file *file = file_new(uapi);
	struct event_queue *events = file ? event_queue_open(&uapi->node.host, size, fd) : NULL;

	if (!events)
		return errno;
	file_set(file, kind, events);
	file->error = error;
	file->channel = (struct cm_channel){ .cm = uapi->node.cm, .events = events };
	file->asker = pthread_self();
	file->has_reader = file->has_had_waiter = false;
	return file_publish(uapi, file, *fd);
}

void file_update(struct uapi *uapi, int fd, int source)
{
	struct file *file = file_at(uapi, fd), *copied = fd_table_get(&uapi->files, source);

	if (!file && copied && copied->identity == fd_identity(fd))
		file = copied;
	file_install(uapi, fd, file);
}

/* A command then fails with EBADF, where the kernel's write() gives a child EACCES. */
void files_disown(struct uapi *uapi)
{
	int nothing = -1;

	for (int fd = 0; fd < uapi->files.end; fd++)
		if (file_at(uapi, fd) &&
		    (nothing >= 0 || (nothing = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0))
			dup3(nothing, fd, fcntl(fd, F_GETFD) & FD_CLOEXEC ? O_CLOEXEC : 0);
	if (nothing >= 0)
		close(nothing);
}
