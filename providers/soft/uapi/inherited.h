/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What a forked child remembers of its ancestors' contexts, for uapi/reopen.h. Only a fork() changes it. */
#ifndef SOFT_UAPI_INHERITED_H
#define SOFT_UAPI_INHERITED_H

#include <pthread.h>

#include "uapi/wrapper.h"
#include "base/util.h"

enum { MAX_INHERITED_CONTEXTS = 64, MAX_OBJECT_TYPES = 16 };

struct uapi;

struct inherited_context {
	int fd, async_fd; /* the second may be -1 */
	uint8_t device;
};

struct inherited {
	pthread_mutex_t lock; /* for opening a context anew */
	provider_wrapper *wrap_provider;
	uint32_t stand_in; /* fd_identity() of the file that the numbers have until then */
	uint32_t highest_handles[MAX_OBJECT_TYPES];
	uint32_t count;
	struct inherited_context contexts[MAX_INHERITED_CONTEXTS];
};

/* In a forked child, without a lock: disowns the parent's files, and notes its contexts. */
INTERNAL void inherit_contexts(struct inherited *inherited, struct uapi *parent);

static inline struct inherited_context *inherited_find(struct inherited *inherited, int fd)
{
	for (uint32_t i = 0; i < inherited->count; i++)
		if (inherited->contexts[i].fd == fd)
			return &inherited->contexts[i];
	return NULL;
}

#endif
