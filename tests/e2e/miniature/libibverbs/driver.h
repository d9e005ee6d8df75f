/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#include <stddef.h>

struct ibv_device {
	char name[64];
};

int ibv_version(void);
void *_verbs_init_and_alloc_context(struct ibv_device *device, int cmd_fd, size_t size);
#define verbs_init_and_alloc_context(device, cmd_fd)                                               \
	_verbs_init_and_alloc_context(device, cmd_fd, 1)
