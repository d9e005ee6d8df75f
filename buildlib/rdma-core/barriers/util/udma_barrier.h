/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Stands in for rdma-core's header of this name, whose comments give each guarantee. */
#ifndef VSHIM_UTIL_UDMA_BARRIER_H
#define VSHIM_UTIL_UDMA_BARRIER_H

#include <pthread.h>
#include <verbshim/barrier.h>

#define udma_to_device_barrier() vshim_dma_to_device_barrier()
#define udma_from_device_barrier() vshim_dma_from_device_barrier()
#define udma_ordering_write_barrier() vshim_dma_ordering_write_barrier()
#define mmio_flush_writes() vshim_mmio_flush_writes()
#define mmio_ordered_writes_hack() vshim_mmio_flush_writes()
#define mmio_wc_start() vshim_mmio_wc_start()
#define mmio_wc_spinlock(lock) (pthread_spin_lock(lock), vshim_mmio_wc_start())
#define mmio_wc_spinunlock(lock) (vshim_mmio_flush_writes(), (void)pthread_spin_unlock(lock))

#endif
