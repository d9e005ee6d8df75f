// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Made-up sysfs trees, laid out as Linux lays out a PCI card behind a device tree's controller. */
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "coherence.h"
#include "support.h"

#define TREE "firmware/devicetree/base"
#define CONTROLLER_NODE TREE "/soc/pcie@1000"
#define CONTROLLER "devices/platform/soc/1000.pcie"
#define CARD CONTROLLER "/pci0000:00/0000:00:00.0/0000:01:00.0"

static char root[64];

/* Makes the directories above it too. */
static const char *place(const char *entry)
{
	static char path[512];

	snprintf(path, sizeof(path), "%s/%s", root, entry);
	for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
		*slash = '\0';
		mkdir(path, 0777);
		*slash = '/';
	}
	return path;
}

static void add_file(const char *entry)
{
	assert_int_equal(close(creat(place(entry), 0666)), 0);
}

static void add_link(const char *entry, const char *to_dir)
{
	char target[512];

	snprintf(target, sizeof(target), "%s", place(to_dir));
	mkdir(target, 0777);
	assert_int_equal(symlink(target, place(entry)), 0);
}

static int make_board(__attribute__((unused)) void **state)
{
	snprintf(root, sizeof(root), "/tmp/verbshim-sysfs-XXXXXX");
	if (!mkdtemp(root))
		return -1;
	add_link("class/infiniband/mlx5_0/device", CARD);
	add_link(CONTROLLER "/of_node", CONTROLLER_NODE);
	return setenv("SYSFS_PATH", root, 1);
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
			__attribute__((unused)) int type, __attribute__((unused)) struct FTW *at)
{
	return remove(path);
}

static int remove_board(__attribute__((unused)) void **state)
{
	return nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#define assert_verdict(rule, device, answer, words)                                                \
	do {                                                                                       \
		struct vshim_coherence dma = vshim_dma_coherence_by(VSHIM_DMA_##rule, device);     \
                                                                                                   \
		assert_int_equal(dma.coherent, VSHIM_COHERENT_##answer);                           \
		assert_non_null(strstr(dma.evidence, words));                                      \
	} while (0)

TEST(some_architectures_need_no_tree)
{
	add_file(CONTROLLER_NODE "/dma-noncoherent");
	assert_verdict(ALWAYS, "mlx5_0", YES, "architecture");
	add_file(CONTROLLER_NODE "/dma-coherent");
	assert_verdict(NEVER, "mlx5_0", NO, "architecture");
}

TEST(silent_tree_leaves_it_to_the_architecture)
{
	add_file("firmware/devicetree/dma-coherent");
	assert_verdict(IF_MARKED, "mlx5_0", NO, "/soc/pcie@1000");
	assert_verdict(UNLESS_MARKED, "mlx5_0", YES, "/soc/pcie@1000");
	assert_verdict(NO_DEFAULT, "mlx5_0", UNKNOWN, "/soc/pcie@1000");
}

TEST(nearest_mark_wins)
{
	add_file(TREE "/dma-coherent");
	assert_verdict(IF_MARKED, "mlx5_0", YES, "node / has dma-coherent");
	add_file(TREE "/soc/dma-noncoherent");
	assert_verdict(UNLESS_MARKED, "mlx5_0", NO, "node /soc has dma-noncoherent");
	add_file(CONTROLLER_NODE "/dma-coherent");
	assert_verdict(NO_DEFAULT, "mlx5_0", YES, "node /soc/pcie@1000 has dma-coherent");
}

TEST(pci_card_takes_after_its_controller)
{
	add_link(CARD "/of_node", CONTROLLER_NODE "/card@0");
	add_file(CONTROLLER_NODE "/card@0/dma-coherent");
	assert_verdict(IF_MARKED, "mlx5_0", NO, "/soc/pcie@1000");
}

TEST(platform_device_has_its_own_node_and_may_be_named_by_path)
{
	add_link("devices/platform/pcie:1/roce/of_node", TREE "/roce");
	add_file(TREE "/roce/dma-coherent");
	assert_verdict(IF_MARKED, place("devices/platform/pcie:1/roce"), YES, "/roce");
}

TEST(no_tree_or_no_device_is_unknown)
{
	char long_name[5000] = "";

	unlink(place(CONTROLLER "/of_node"));
	assert_verdict(UNLESS_MARKED, "mlx5_0", UNKNOWN, "no device tree");
	assert_verdict(IF_MARKED, "rxe0", UNKNOWN, "rxe0");
	assert_verdict(IF_MARKED, "", UNKNOWN, "no name");
	assert_verdict(IF_MARKED, NULL, UNKNOWN, "no name");
	memset(long_name, 'x', sizeof(long_name) - 1);
	assert_verdict(IF_MARKED, long_name, UNKNOWN, "xxx");
}

TEST(this_architecture_follows_its_own_rule)
{
#if defined(__x86_64__) || defined(__i386__) || defined(__powerpc64__) || defined(__s390x__) ||    \
	defined(__sparc__) || defined(__alpha__) || defined(__riscv) || defined(__loongarch__)
	const enum vshim_coherent unmarked = VSHIM_COHERENT_YES;
#elif defined(__mips__) || defined(__powerpc__) || defined(__hppa__) || defined(__SH4A__)
	const enum vshim_coherent unmarked = VSHIM_COHERENT_UNKNOWN;
#else
	const enum vshim_coherent unmarked = VSHIM_COHERENT_NO;
#endif

	errno = ENOTTY;
	assert_int_equal(vshim_dma_coherence("mlx5_0").coherent, unmarked);
	assert_int_equal(errno, ENOTTY);
}

#define on_board(test) cmocka_unit_test_setup_teardown(test, make_board, remove_board)

RUN_TESTS(on_board(some_architectures_need_no_tree),
	  on_board(silent_tree_leaves_it_to_the_architecture), on_board(nearest_mark_wins),
	  on_board(pci_card_takes_after_its_controller),
	  on_board(platform_device_has_its_own_node_and_may_be_named_by_path),
	  on_board(no_tree_or_no_device_is_unknown),
	  on_board(this_architecture_follows_its_own_rule))
