// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <verbshim/arch/select.h>

#if defined(__arm__) && __ARM_ARCH < 7
#include <string.h>
#include <sys/utsname.h>

/* Thumb-1 can encode none of these, and the assembler refuses the first two by name. */
#define ARM_STATE __attribute__((target("arm"), noinline))
#define DSB_ST ".inst 0xf57ff04e"
#define DMB_OSH ".inst 0xf57ff053"
#define CP15(operation) __asm__ __volatile__("mcr p15, 0, %0, " operation : : "r"(0) : "memory")

/* Racing callers store the same value. What is not recognised is taken to be newer. */
static int cpu_generation(void)
{
	static volatile int generation;
	struct utsname system;

	if (generation)
		return generation;
	if (!uname(&system) && !strncmp(system.machine, "armv", 4) && system.machine[4] >= '4' &&
	    system.machine[4] <= '6')
		generation = system.machine[4] - '0';
	else
		generation = 7;
	return generation;
}

/* Before ARMv6 accesses are in order, and only the kernel may drain the write buffer. */
ARM_STATE void vshim_arm_drain_stores(void)
{
	int generation = cpu_generation();

	if (generation >= 7)
		VSHIM_FENCE(DSB_ST);
	else if (generation == 6)
		CP15("c7, c10, 4");
}

ARM_STATE void vshim_arm_order_loads(void)
{
	int generation = cpu_generation();

	if (generation >= 7)
		VSHIM_FENCE(DMB_OSH);
	else if (generation == 6)
		CP15("c7, c10, 5");
}
#endif
