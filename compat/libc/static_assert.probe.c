// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Where this fails, rdma-core silently drops every one of its static assertions. */
#include <assert.h>

static_assert(1, "<assert.h> has the macro");
