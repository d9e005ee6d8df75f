// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <verbshim/arch/select.h>

#ifdef __s390x__
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>

#define HWCAP_PCI_MIO (1UL << 21)

int vshim_s390x_has_mio(void)
{
	return !!(getauxval(AT_HWCAP) & HWCAP_PCI_MIO);
}

/* The CPU is big-endian, so a narrow value is the last bytes of a wide one. */
static void *low_bytes(uint64_t *value, size_t size)
{
	return (char *)(value + 1) - size;
}

/* PCILGI and PCISTGI take the address and the size in an even and odd pair of registers. */
static uint64_t mio_load(const volatile void *addr, size_t size)
{
	register uintptr_t even __asm__("2") = (uintptr_t)addr;
	register size_t odd __asm__("3") = size;
	uint64_t value;

	__asm__ __volatile__(".insn rre, 0xb9d60000, %0, %1\n"
			     "jz 0f\n"
			     "lghi %0, -1\n"
			     "0:"
			     : "=&d"(value), "+d"(even), "+d"(odd)
			     :
			     : "cc", "memory");
	return value;
}

static void mio_store(volatile void *addr, uint64_t value, size_t size)
{
	register uintptr_t even __asm__("2") = (uintptr_t)addr;
	register size_t odd __asm__("3") = size;

	__asm__ __volatile__(".insn rre, 0xb9d40000, %2, %0"
			     : "+&d"(even), "+&d"(odd)
			     : "d"(value)
			     : "cc", "memory");
}

/* A read that fails gives all ones, as on any PCI bus. */
uint64_t vshim_s390x_mmio_read(const volatile void *addr, size_t size)
{
	uint64_t value = 0;

	if (vshim_s390x_has_mio())
		return mio_load(addr, size);
	if (syscall(SYS_s390_pci_mmio_read, addr, low_bytes(&value, size), size))
		return UINT64_MAX;
	return value;
}

void vshim_s390x_mmio_write(volatile void *addr, uint64_t value, size_t size)
{
	if (vshim_s390x_has_mio())
		mio_store(addr, value, size);
	else
		syscall(SYS_s390_pci_mmio_write, addr, low_bytes(&value, size), size);
}
#endif
