/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The rdma-core that a user's own program is built or run with. */
#ifndef BUILD_RELEASE_H
#define BUILD_RELEASE_H

#include "build/build.h"
#include "build/installation.h"

/*
 * name is a pinned binary release, or a source, which is then built. *libnl, if asked for, is the
 * directory of the libnl that it was built with, where there is one.
 */
struct installation *release_open(const struct target *target, const struct builder *builder,
				  const char *name, bool with_shim, char **libnl, GError **error);

/* As build_checking_providers(), for one provider of the source that release_open() has built with the shim. */
char *release_checking_build(const struct target *target, const struct builder *builder,
			     const char *name, const char *provider, GError **error);

#endif
