/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What a forked child remembers of its ancestors' contexts, for uapi/heirs.h. Only a fork() changes it. */
#ifndef SOFT_UAPI_ESTATE_H
#define SOFT_UAPI_ESTATE_H

#include <pthread.h>

#include "uapi/wrapper.h"
#include "base/util.h"

enum { MAX_HEIRLOOMS = 64, MAX_OBJECT_TYPES = 16 };

struct uapi;

struct heirloom {
	int fd, async_fd; /* the second may be -1 */
	uint8_t device;
};

struct estate {
	pthread_mutex_t lock; /* for opening a context anew */
	provider_wrapper *wrap_provider;
	uint32_t stand_in; /* fd_identity() of the file that the numbers have until then */
	uint32_t highest_handles[MAX_OBJECT_TYPES];
	uint32_t count;
	struct heirloom heirlooms[MAX_HEIRLOOMS];
};

/* In a forked child, without a lock: disowns the parent's files, and notes its contexts. */
INTERNAL void estate_inherit(struct estate *estate, struct uapi *parent);

static inline struct heirloom *estate_find(struct estate *estate, int fd)
{
	for (uint32_t i = 0; i < estate->count; i++)
		if (estate->heirlooms[i].fd == fd)
			return &estate->heirlooms[i];
	return NULL;
}

#endif
