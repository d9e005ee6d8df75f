/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * Whether a device's DMA is coherent with the CPU's caches. Hardware providers work only where it
 * is: user space can't flush those caches, and no barrier stands in for that.
 */
#ifndef VSHIM_DMA_H
#define VSHIM_DMA_H

#ifdef __cplusplus
extern "C" {
#endif

enum vshim_coherent {
	VSHIM_COHERENT_UNKNOWN,
	VSHIM_COHERENT_NO,
	VSHIM_COHERENT_YES,
};

struct vshim_coherence {
	enum vshim_coherent coherent;
	char evidence[252]; /* a clause for people to read; cut short if it is longer */
};

/*
 * device is an RDMA device's name, such as "mlx5_0", or the absolute path of any device's directory
 * in sysfs. As in libibverbs, $SYSFS_PATH replaces /sys unless the program is setuid.
 * Thread-safe; leaves errno alone.
 */
struct vshim_coherence vshim_dma_coherence(const char *device);

#ifdef __cplusplus
}
#endif

#endif
