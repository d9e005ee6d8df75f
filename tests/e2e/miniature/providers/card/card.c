// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <infiniband/driver.h>
#include <util/udma_barrier.h>

__attribute__((used)) static void *open_card(struct ibv_device *device)
{
	udma_to_device_barrier();
	return verbs_init_and_alloc_context(device, -1);
}
