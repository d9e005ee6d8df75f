/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Puts our functions around the provider's, in its contexts and its extended CQs and QPs. */
#ifndef SOFT_INTERPOSE_PROVIDER_H
#define SOFT_INTERPOSE_PROVIDER_H

#include "uapi/wrapper.h"

provider_wrapper vshim_soft_wrap_provider;

#endif
