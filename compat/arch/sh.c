// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <verbshim/arch/select.h>

#ifdef __sh__
#include <string.h>
#include <sys/utsname.h>

#define SYNCO ".word 0x00ab"

void vshim_sh_synchronize(void)
{
	/* Racing callers store the same value. */
	static volatile enum { UNKNOWN, OLDER, SH4A } cpu;
	struct utsname system;

	if (cpu == UNKNOWN)
		cpu = !uname(&system) && !strncmp(system.machine, "sh4a", 4) ? SH4A : OLDER;
	if (cpu == SH4A)
		VSHIM_FENCE(SYNCO);
}
#endif
