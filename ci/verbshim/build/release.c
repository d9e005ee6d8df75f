// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "build/release.h"

#include "build/binary.h"
#include "build/glibc.h"
#include "build/libnl.h"

static struct installation *open_binaries(const struct target *target, const char *name,
					  GError **error)
{
	g_autoptr(installation) installed = NULL;
	g_autofree char *dir = NULL;

	if (!g_str_equal(target->name, BINARY_TARGET)) {
		fail(error, "%s is pinned only as binaries for %s", name, BINARY_TARGET);
		return NULL;
	}
	dir = binary_release(name, error);
	installed = dir ? installation_open(dir, error) : NULL;
	return installed && glibc_check(target, installed, name, error) ?
		       g_steal_pointer(&installed) :
		       NULL;
}

static struct build_options *default_options(const struct target *target)
{
	return build_options_for(target, &(struct build_options){ .cflags = BUILD_DEFAULT_CFLAGS });
}

static struct installation *open_build(const struct target *target, const struct builder *builder,
				       const char *name, bool with_shim, char **libnl,
				       GError **error)
{
	g_autoptr(build_options) options = default_options(target);
	g_autoptr(source) tree = source_open(name, NULL, error);
	g_autofree char *log = NULL;
	g_autofree char *build =
		tree ? build_rdma_core(builder, tree, options, with_shim, &log, error) : NULL;
	g_autoptr(installation) installed = build ? installation_open(build, error) : NULL;

	if (!installed) {
		if (log)
			g_prefix_error(error, "rdma-core %s does not build (see %s): ", name, log);
		return NULL;
	}
	if (libnl && tree->libnl_tree && !(*libnl = libnl_build(builder, tree->libnl_tree, error)))
		return NULL;
	return g_steal_pointer(&installed);
}

struct installation *release_open(const struct target *target, const struct builder *builder,
				  const char *name, bool with_shim, char **libnl, GError **error)
{
	return binary_release_exists(name) ?
		       open_binaries(target, name, error) :
		       open_build(target, builder, name, with_shim, libnl, error);
}

char *release_checking_build(const struct target *target, const struct builder *builder,
			     const char *name, const char *provider, GError **error)
{
	g_autoptr(build_options) options = default_options(target);
	g_autoptr(source) tree = NULL;

	if (binary_release_exists(name)) {
		fail(error, "%s is pinned only as binaries, and checking barriers needs a source",
		     name);
		return NULL;
	}
	tree = source_open(name, NULL, error);
	if (!tree)
		return NULL;
	if (!source_provider_has_barriers(tree, provider)) {
		fail(error, "the %s provider has no barriers to check", provider);
		return NULL;
	}
	return build_checking_providers(builder, tree, options, true,
					(char *[]){ (char *)provider, NULL }, error);
}
