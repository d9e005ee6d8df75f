// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Ordinary memory stands in for registers. tests/link/ looks at the instructions themselves. */
#include <string.h>
#include <verbshim/barrier.h>
#include <verbshim/mmio.h>

#include "support.h"

static _Alignas(8) unsigned char registers[24];

static void *clear_registers(void)
{
#ifdef __s390x__
	skip(); /* its accessors reach only real PCI memory */
#endif
	memset(registers, '.', sizeof(registers));
	return registers + 8;
}

#define assert_written(bytes) assert_memory_equal(registers + 7, "." bytes ".", sizeof(bytes) + 1)

TEST(writes_put_each_byte_in_its_place)
{
	vshim_mmio_write8(clear_registers(), 'a');
	assert_written("a");
	vshim_mmio_write_be16(clear_registers(), 0x6162);
	assert_written("ab");
	vshim_mmio_write_le16(clear_registers(), 0x6162);
	assert_written("ba");
	vshim_mmio_write_be32(clear_registers(), 0x61626364);
	assert_written("abcd");
	vshim_mmio_write_le32(clear_registers(), 0x61626364);
	assert_written("dcba");
	vshim_mmio_write_be64(clear_registers(), 0x6162636465666768);
	assert_written("abcdefgh");
	vshim_mmio_write_le64(clear_registers(), 0x6162636465666768);
	assert_written("hgfedcba");
}

TEST(reads_take_each_byte_from_its_place)
{
	static const _Alignas(8) char bytes[] = "abcdefgh";
	void *device = clear_registers();

	vshim_mmio_copy(device, bytes, 8);
	assert_written("abcdefgh");
	assert_int_equal(vshim_mmio_read8(device), 'a');
	assert_int_equal(vshim_mmio_read_be16(device), 0x6162);
	assert_int_equal(vshim_mmio_read_le16(device), 0x6261);
	assert_int_equal(vshim_mmio_read_be32(device), 0x61626364);
	assert_int_equal(vshim_mmio_read_le32(device), 0x64636261);
#if VSHIM_MMIO_64BIT
	assert_int_equal(vshim_mmio_read_be64(device), 0x6162636465666768);
	assert_int_equal(vshim_mmio_read_le64(device), 0x6867666564636261);
#endif
}

/* A barrier that the CPU lacks, or keeps for the kernel, would raise SIGILL. */
static void *use_each_barrier(__attribute__((unused)) void *unused)
{
	errno = ENOTTY;
	vshim_dma_to_device_barrier();
	vshim_dma_from_device_barrier();
	vshim_dma_ordering_write_barrier();
	vshim_mmio_wc_start();
	vshim_mmio_flush_writes();
	return errno == ENOTTY ? NULL : WRONG;
}

TEST(barriers_run_in_user_mode)
{
	run_processes(1, use_each_barrier, NULL);
}

RUN_TESTS(cmocka_unit_test(writes_put_each_byte_in_its_place),
	  cmocka_unit_test(reads_take_each_byte_from_its_place),
	  cmocka_unit_test(barriers_run_in_user_mode))
