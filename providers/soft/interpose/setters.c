// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/setters.h"

#include <string.h>

enum { MAX_GATHERED = 1024 }; /* no card's max_inline_data is more */

/* The provider refuses a length above max_inline_data before it reads the data. */
static void set_inline_data_list(struct user_qp *qp, size_t count, const struct user_data_buf *list)
{
	uint8_t gathered[MAX_GATHERED];
	size_t length = 0;

	for (const struct user_data_buf *buffer = list; count--; buffer++) {
		if (buffer->length > sizeof(gathered) - length) {
			length = SIZE_MAX;
			break;
		}
		if (buffer->length)
			memcpy(gathered + length, buffer->addr, buffer->length);
		length += buffer->length;
	}
	((struct user_qp_ex *)qp)->wr_set_inline_data(qp, gathered, length);
}

void vshim_soft_wrap_setters(struct user_qp_ex *qp)
{
	qp->wr_set_inline_data_list = set_inline_data_list;
}
