// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/redirect.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "uapi/process.h"

#define NODES "/dev/infiniband/"

static bool starts(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

const char *fabric_path(void)
{
	const char *fabric = getenv(FABRIC_SETTING);

	return fabric && *fabric == '/' && strlen(fabric) <= MAX_VIEW_PATH ? fabric : NULL;
}

/* The machine's would have another rdma-core look for providers that it lacks, and warn of each. */
static bool is_configuration(const char *path)
{
	static const char name[] = "/libibverbs.d";
	const char *rest = strstr(path, name);

	rest = rest ? rest + strlen(name) : NULL;
	return rest && !rest[strspn(rest, "/.")] && getenv(ONE_PROVIDER_SETTING);
}

/* libibverbs would only say that the kernel has no RDMA. */
static void explain_other_user(const char *fabric)
{
	static const char message[] =
		"verbshim: this process has changed its user, so it can't reach the device of the user who started the run\n";
	static bool has_explained;
	int cause = errno;

	if (!LOAD(has_explained, RELAXED) && faccessat(AT_FDCWD, fabric, X_OK, AT_EACCESS) &&
	    errno == EACCES)
		STORE(has_explained, write(STDERR_FILENO, message, sizeof(message) - 1) > 0,
		      RELAXED);
	errno = cause;
}

const char *redirect_entry(struct path_buffer *buffer, const char *path)
{
	static const char *const starts_of_ours[] = {
		"/sys/class/infiniband", "/sys/class/misc/rdma_cm", ("/sys/" PCI_DIRECTORY),
		("/sys/" DEVICE_TREE_NODE), "/dev/infiniband"
	};
	const char *fabric = NULL;

	for (size_t i = 0; path && !fabric && i < ARRAY_SIZE(starts_of_ours); i++)
		fabric = starts(path, starts_of_ours[i]) ? fabric_path() : NULL;
	if (path && !fabric && is_configuration(path)) {
		fabric = fabric_path();
		path = fabric ? "/" EMPTY_DIRECTORY : path;
	}
	if (!fabric || strlen(fabric) + strlen(path) >= sizeof(buffer->path))
		return path;
	if (!strcmp(path, "/sys/class/infiniband_verbs") || starts(path, "/sys/class/misc/"))
		explain_other_user(fabric);
	memcpy(stpcpy(buffer->path, fabric), path, strlen(path) + 1);
	return buffer->path;
}

int device_at(const char *path)
{
	struct path_buffer buffer;
	const char *name;

	if (!path || !starts(path, NODES) || redirect_entry(&buffer, path) == path ||
	    access(buffer.path, F_OK))
		return NO_DEVICE;
	name = path + strlen(NODES);
	if (starts(name, "uverbs"))
		return (int)strtol(name + strlen("uverbs"), NULL, 10);
	return starts(name, "rdma_cm") ? CM_DEVICE : NO_DEVICE;
}

const char *redirect(struct path_buffer *buffer, const char *path)
{
	return device_at(path) == NO_DEVICE ? redirect_entry(buffer, path) : STAND_IN;
}

char *unredirect(char *path)
{
	const char *fabric = path ? fabric_path() : NULL;
	size_t length = fabric ? strlen(fabric) : 0;

	if (fabric && starts(path, fabric) &&
	    (starts(path + length, "/sys/") || starts(path + length, "/dev/")))
		memmove(path, path + length, strlen(path + length) + 1);
	return path;
}
