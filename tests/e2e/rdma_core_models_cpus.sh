#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The hardware providers move data on 32-bit and big-endian CPUs, and past the guard.
. "$ROOT/tests/lib.sh"
needs_full_run

expect 0 verbshim setup armhf-glibc mips-glibc sh4-glibc
expect 0 verbshim matrix --source 65.0 --variant shim --cflags "$cflags" --out report \
	--target armhf-glibc --target mips-glibc --nic mlx5 --nic efa
cat out
same "$(cell report '["hfi1verbs", "mlx4", "mlx5"] - .exercised | length' | xargs)" '0 0'
same "$(cell report '.checks | .barriers.status, .conformance_mlx5.status' | sort -u)" pass
same "$(cell report .checks.conformance_efa.reason | sort -u)" 'efa works only on 64-bit little-endian CPUs'

# ARM's guard is satisfied by the device tree alone, and SH-4's only by the variable.
for pair in armhf-glibc,qemu-arm,0 sh4-glibc,qemu-sh4,1; do
	IFS=, read -r target emulator overrides <<END
$pair
END
	expect 0 verbshim cc "$target" -- -shared -fPIC -o announce.so "$ROOT/tests/servers/announce.c"
	set -- verbshim run --target "$target" --source 65.0 --nic mlx5
	expect 0 "$@" --require-traffic -- timeout 300 "$ROOT/tests/servers/pingpong" "$emulator" announce.so
	has out '^100 iters in '
	expect 0 "$@" -- env
	same "$(grep -c VERBSHIM_ASSUME_COHERENT_DMA out)" "$overrides" "the overrides on $target"
done

# shellcheck disable=SC2016 # that shell expands it
expect 1 verbshim run --target armhf-glibc --source 65.0 --nic mlx5 -- sh -c \
	'rm "$VERBSHIM_FABRIC"/sys/firmware/devicetree/base/*/dma-coherent && qemu-arm "$(command -v ibv_devinfo)"'
has err 'not opening mlx5_0: its DMA is not cache-coherent'
