// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <sys/auxv.h>
#include <unwind.h>

int probe(_Unwind_Trace_Fn step);
int probe(_Unwind_Trace_Fn step)
{
	return _Unwind_FindEnclosingFunction(__builtin_return_address(0)) && getauxval(AT_RANDOM) &&
	       _Unwind_Backtrace(step, 0);
}
