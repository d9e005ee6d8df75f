/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#pragma GCC system_header
#include_next <assert.h>

#include <verbshim/config.h>

/* In C++ and C23 it is a keyword. */
#if VSHIM_SUPPLIES_STATIC_ASSERT && !defined(static_assert) && !defined(__cplusplus) &&            \
	__STDC_VERSION__ >= 201112L && __STDC_VERSION__ < 202311L
#define static_assert _Static_assert
#endif
