// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Preloaded, this takes FI_MSG_PREFIX from what fi_pingpong offers. In that mode libfabric 2.6's efa fabric
 * sends the prefix as data and yet skips it in the receiver's buffer, so no message fits.
 */
#include <dlfcn.h>
#include <stdint.h>

#define FI_MSG_PREFIX (UINT64_C(1) << 58)

/* Its start, which is part of libfabric's ABI. */
struct fi_info {
	struct fi_info *next;
	uint64_t caps, mode;
};

int fi_getinfo(uint32_t version, const char *node, const char *service, uint64_t flags,
	       struct fi_info *hints, struct fi_info **info);

int fi_getinfo(uint32_t version, const char *node, const char *service, uint64_t flags,
	       struct fi_info *hints, struct fi_info **info)
{
	__typeof__(fi_getinfo) *next =
		(__typeof__(fi_getinfo) *)dlvsym(RTLD_NEXT, "fi_getinfo", "FABRIC_1.3");

	if (hints)
		hints->mode &= ~FI_MSG_PREFIX;
	return next(version, node, service, flags, hints, info);
}
