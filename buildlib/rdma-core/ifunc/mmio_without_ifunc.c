// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * rdma-core's util/mmio.c, with its IFUNC turned into a plain declaration. The definition below
 * asks rdma-core's own resolver at the first call, so the code that reaches the device is theirs.
 */
#include <config.h>

/* Its other branch makes the IFUNC in assembly, out of a macro's reach. */
#undef HAVE_FUNC_ATTRIBUTE_IFUNC
#define HAVE_FUNC_ATTRIBUTE_IFUNC 1
#define ifunc(resolver) unused

#include <util/mmio.c> /* NOLINT(bugprone-suspicious-include) */

/* Racing callers store the same pointer. */
#define CALL_RESOLVED(type, resolve, ...)                                                          \
	static type chosen;                                                                        \
	type function = __atomic_load_n(&chosen, __ATOMIC_RELAXED);                                \
                                                                                                   \
	if (!function) {                                                                           \
		function = resolve;                                                                \
		__atomic_store_n(&chosen, function, __ATOMIC_RELAXED);                             \
	}                                                                                          \
	function(__VA_ARGS__)

#if SIZEOF_LONG == 4
void mmio_write64_be(void *addr, __be64 value)
{
	CALL_RESOLVED(write64_fn_t, resolve_mmio_write64_be(), addr, value);
}
#elif defined(__s390x__)
void mmio_memcpy_x64(void *to, const void *from, size_t size)
{
	CALL_RESOLVED(mmio_memcpy_x64_fn_t, resolve_mmio_memcpy_x64(getauxval(AT_HWCAP)), to, from,
		      size);
}
#else
#error "util/mmio.c has an IFUNC for this CPU that this file does not know"
#endif
