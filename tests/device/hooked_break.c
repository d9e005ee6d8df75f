// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* UCX's sbrk() is safe only under malloc()'s lock, so the device must not call it as it watches the heap. */
#include <unistd.h>

#include "rc.h"

static int calls;

void *hooked_sbrk(intptr_t change) __asm__("sbrk");

void *hooked_sbrk(__attribute__((unused)) intptr_t change)
{
	calls++;
	return NULL;
}

int main(void)
{
	struct ibv_mr *mr = new_mr(open_pd(), 64);

	free(mr->addr);
	CHECK(!calls);
	return 0;
}
