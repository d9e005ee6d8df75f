// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Follows Linux's own steps from a device to its dma-coherent property, through sysfs. */
#include "coherence.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TREE_ROOT "/devicetree/base"

const char *vshim_trusted_getenv(const char *name)
{
	return getuid() == geteuid() && getgid() == getegid() ? getenv(name) : NULL;
}

__attribute__((format(printf, 2, 3))) static struct vshim_coherence
verdict(enum vshim_coherent coherent, const char *format, ...)
{
	struct vshim_coherence result = { .coherent = coherent };
	va_list args;

	va_start(args, format);
	vsnprintf(result.evidence, sizeof(result.evidence), format, args);
	va_end(args);
	return result;
}

/* Puts the real path of dir/entry in resolved. False if there is no such entry. */
static bool resolve(const char *dir, const char *entry, char resolved[PATH_MAX])
{
	char path[PATH_MAX];

	return snprintf(path, sizeof(path), "%s/%s", dir, entry) < PATH_MAX &&
	       realpath(path, resolved);
}

static bool has_property(const char *node, const char *property)
{
	char unused[PATH_MAX];

	return resolve(node, property, unused);
}

static bool go_up(char *path)
{
	char *slash = strrchr(path, '/');

	if (slash)
		*slash = '\0';
	return slash && *path;
}

static bool find_bus_device(const char *device, char dir[PATH_MAX])
{
	const char *sysfs = vshim_trusted_getenv("SYSFS_PATH");
	char entry[PATH_MAX];

	if (device[0] == '/')
		return realpath(device, dir);
	return snprintf(entry, sizeof(entry), "class/infiniband/%s/device", device) < PATH_MAX &&
	       resolve(sysfs ? sysfs : "/sys", entry, dir);
}

/* As in pci0000:00. */
static bool is_pci_root_bus(const char *name)
{
	const char *digits = "0123456789abcdef";
	size_t domain = strncmp(name, "pci", 3) ? 0 : strspn(name + 3, digits);

	return domain >= 4 && name[3 + domain] == ':' && strspn(name + 4 + domain, digits) == 2;
}

/* A PCI device takes after its host controller, even if it has a node of its own. */
static void leave_pci_bus(char *dir)
{
	char *root_bus = NULL;

	for (char *slash = dir; slash; slash = strchr(slash + 1, '/'))
		if (is_pci_root_bus(slash + 1))
			root_bus = slash;
	if (root_bus)
		*root_bus = '\0';
}

static bool find_tree_node(char *dir, char node[PATH_MAX])
{
	leave_pci_bus(dir);
	do {
		if (resolve(dir, "of_node", node))
			return strstr(node, TREE_ROOT);
	} while (go_up(dir));
	return false;
}

/* Node names as the device tree's source spells them. */
static const char *tree_path(const char *node)
{
	const char *path = strstr(node, TREE_ROOT) + strlen(TREE_ROOT);

	return *path ? path : "/";
}

/* The nearest node that says anything decides. */
static struct vshim_coherence ask_tree(enum vshim_dma_rule rule, const char *own_node)
{
	char node[PATH_MAX];

	snprintf(node, sizeof(node), "%s", own_node);
	do {
		if (has_property(node, "dma-coherent"))
			return verdict(VSHIM_COHERENT_YES, "device tree node %s has dma-coherent",
				       tree_path(node));
		if (has_property(node, "dma-noncoherent"))
			return verdict(VSHIM_COHERENT_NO, "device tree node %s has dma-noncoherent",
				       tree_path(node));
	} while (go_up(node) && strstr(node, TREE_ROOT));

	if (rule == VSHIM_DMA_IF_MARKED)
		return verdict(VSHIM_COHERENT_NO, "no device tree node from %s up has dma-coherent",
			       tree_path(own_node));
	if (rule == VSHIM_DMA_UNLESS_MARKED)
		return verdict(VSHIM_COHERENT_YES,
			       "no device tree node from %s up has dma-noncoherent",
			       tree_path(own_node));
	return verdict(VSHIM_COHERENT_UNKNOWN,
		       "the device tree is silent from %s up, so the CPU and the kernel decide",
		       tree_path(own_node));
}

struct vshim_coherence vshim_dma_coherence_by(enum vshim_dma_rule rule, const char *device)
{
	char dir[PATH_MAX], node[PATH_MAX];

	if (rule == VSHIM_DMA_ALWAYS)
		return verdict(VSHIM_COHERENT_YES, "DMA is always coherent on this architecture");
	if (rule == VSHIM_DMA_NEVER)
		return verdict(VSHIM_COHERENT_NO, "DMA is never coherent on this architecture");
	if (!device || !*device)
		return verdict(VSHIM_COHERENT_UNKNOWN, "the device has no name in sysfs");
	if (!find_bus_device(device, dir))
		return verdict(VSHIM_COHERENT_UNKNOWN, "sysfs has no hardware for %s", device);
	if (!find_tree_node(dir, node))
		return verdict(VSHIM_COHERENT_UNKNOWN, "no device tree describes %s", device);
	return ask_tree(rule, node);
}

struct vshim_coherence vshim_dma_coherence(const char *device)
{
	int saved_errno = errno;
	struct vshim_coherence result = vshim_dma_coherence_by(VSHIM_ARCH_DMA, device);

	errno = saved_errno;
	return result;
}
