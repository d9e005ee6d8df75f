// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <verbshim/guard.h>

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "coherence.h"

#define OVERRIDE "VERBSHIM_ASSUME_COHERENT_DMA"

struct refusal {
	struct refusal *next;
	char device[];
};

static bool is_first_refusal(const char *device)
{
	static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
	static struct refusal *refusals;
	size_t size = strlen(device) + 1;
	struct refusal *known, *added;

	pthread_mutex_lock(&mutex);
	for (known = refusals; known && strcmp(known->device, device) != 0; known = known->next)
		;
	added = known ? NULL : malloc(sizeof(*added) + size);
	if (added) {
		memcpy(added->device, device, size);
		added->next = refusals;
		refusals = added;
	}
	pthread_mutex_unlock(&mutex);
	return !known;
}

bool vshim_guard_admits(const char *device, int cmd_fd)
{
	const char *override = vshim_trusted_getenv(OVERRIDE);
	struct vshim_coherence dma;

	if (override && !strcmp(override, "1"))
		return true;
	dma = vshim_dma_coherence(device);
	if (dma.coherent == VSHIM_COHERENT_YES)
		return true;

	if (is_first_refusal(device))
		fprintf(stderr,
			"verbshim: not opening %s: its DMA is not %scache-coherent (%s). "
			"Set " OVERRIDE
			"=1 if you know that it is; if it is not, data will be lost.\n",
			*device ? device : "a device",
			dma.coherent == VSHIM_COHERENT_NO ? "" : "known to be ", dma.evidence);
	if (cmd_fd >= 0)
		close(cmd_fd);
	errno = EOPNOTSUPP;
	return false;
}
