/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_UAPI_WRAPPER_H
#define SOFT_UAPI_WRAPPER_H

#include <stdbool.h>

enum { MAX_WRAPPED_CQ_HANDLE = 1 << 16 };

enum wrapped_type {
	WRAPPED_CQ, /* a struct ibv_cq, which its provider is still creating */
	WRAPPED_QP, /* a struct ibv_qp that has entered INIT, and so is finished, as are its CQs */
};

/* How a provider tells its card of a post or an arming. */
enum doorbell_type {
	DOORBELL_COMMAND,
	DOORBELL_MEMORY, /* see core/doorbell.h */
	DOORBELL_SHARED, /* see core/shared_doorbell.h */
};

struct provider_traits {
	enum doorbell_type doorbell;
	bool has_extended_queues;
};

enum wrapping {
	WRAPPING_NONE, /* as for a second copy of the provider in the process */
	WRAPPING_CALLS,
	WRAPPING_SETTERS, /* and the QP's ibv_wr_set_*() are worked round: see interpose/setters.h */
};

/* Has the object's provider call the functions of uapi/io.h. The node is locked. */
typedef enum wrapping provider_wrapper(enum wrapped_type type, void *object,
				       struct provider_traits traits);

#endif
