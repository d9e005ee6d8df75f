// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The software device works round some bugs of a provider's for applications. The suite is there to see them. */
#include <stdlib.h>

__attribute__((constructor)) static void ask_for_stock_provider(void)
{
	setenv("VERBSHIM_STOCK_PROVIDER", "1", 1);
}
