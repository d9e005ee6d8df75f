// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * On s390x a provider reaches a card's registers by two system calls, which Linux allows only for PCI
 * memory and qemu-user lacks. A model's registers are ordinary memory.
 */
#include <stdarg.h>
#include <stdint.h>
#include <string.h>
#include <sys/syscall.h>

#include "interpose/next.h"
#include "interpose/redirect.h"

#ifdef __s390x__
enum { SYSCALL_ARGUMENTS = 6 };

/* The device's thread may be reading a doorbell, which must not tear. */
static void store_register(void *to, const void *from, size_t size)
{
	uint64_t wide;
	uint32_t narrow;

	if (size == sizeof(wide)) {
		memcpy(&wide, from, size);
		__atomic_store_n((uint64_t *)to, wide, __ATOMIC_RELEASE);
	} else if (size == sizeof(narrow)) {
		memcpy(&narrow, from, size);
		__atomic_store_n((uint32_t *)to, narrow, __ATOMIC_RELEASE);
	} else {
		memcpy(to, from, size);
	}
}

INTERPOSE(long, syscall, long number, ...)
{
	void *words[SYSCALL_ARGUMENTS];
	va_list arguments;

	va_start(arguments, number);
	for (int i = 0; i < SYSCALL_ARGUMENTS; i++)
		words[i] = va_arg(arguments, void *);
	va_end(arguments);
	if (number == SYS_s390_pci_mmio_write && fabric_path())
		store_register(words[0], words[1], (size_t)words[2]);
	else if (number == SYS_s390_pci_mmio_read && fabric_path())
		memcpy(words[1], words[0], (size_t)words[2]);
	else
		return NEXT(syscall)(number, words[0], words[1], words[2], words[3], words[4],
				     words[5]);
	return 0;
}

#ifndef SOFT_STATIC
/* A signal handler may be the first to call it, and can't look it up. */
__attribute__((constructor)) static void prepare(void)
{
	NEXT(syscall);
}
#endif
#endif
