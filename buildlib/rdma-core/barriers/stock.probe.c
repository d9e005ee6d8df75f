// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Without USE this asks what rdma-core's own probe asks: does the header compile? */
#include <util/udma_barrier.h>

void probe(void);

void probe(void)
{
#if defined(USE) && defined(udma_to_device_barrier)
	udma_to_device_barrier();
#endif
}
