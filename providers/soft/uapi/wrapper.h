/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_UAPI_WRAPPER_H
#define SOFT_UAPI_WRAPPER_H

#include <stdbool.h>

/* Is given each new struct ibv_cq, and has its provider call the functions of uapi/io.h. */
typedef void provider_wrapper(void *cq, bool rings_in_memory);

#endif
