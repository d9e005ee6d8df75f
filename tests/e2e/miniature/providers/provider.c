// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <infiniband/driver.h>

int missing_function(void);

__attribute__((used)) static int use_libibverbs(void)
{
#ifdef FAULT_LOADING
	missing_function();
#endif
	return ibv_version();
}
