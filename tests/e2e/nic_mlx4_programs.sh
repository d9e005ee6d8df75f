#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of a ConnectX-3 Pro on InfiniBand, and beneath other releases, 32-bit CPUs and Debian's programs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run

conforms_on mlx4_0 verbshim_mlx4 srq/resize --nic mlx4 --set link_layer=infiniband
for release in 33.2 56.1 65.0; do
	expect 0 verbshim run --nic mlx4 --source $release -- verbshim conform --out $release -- --jobs 8
done

expect 0 cc -o doorbells -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/mlx4_doorbells.c" -lmlx4 -libverbs
expect 0 verbshim run --nic mlx4 --source 65.0 --check-barriers -- ./doorbells nothing
for field in qpn address cqn ci bf_qpn bytes size index; do
	expect 1 verbshim run --nic mlx4 --source 65.0 --check-barriers -- ./doorbells $field
	has err "barrier: mlx4: .* this doorbell's.*\\<$field\\>"
done

for target in armhf-glibc mips-glibc; do
	expect 0 verbshim cc $target --source 65.0 -- -o provider -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" \
		"$ROOT/tests/device/mlx4_provider.c" -libverbs
	for check in every_wqe_size resized_cq address_handles; do
		expect 0 verbshim run --nic mlx4 --devices 2 --target $target --source 65.0 -- ./provider $check
	done

	serve verbshim run --nic mlx4 --fabric "mlx4-$$" -- timeout 900 rping -s -C 10 -S 60000 -V
	expect 0 verbshim run --nic mlx4 --fabric "mlx4-$$" --target $target --source 65.0 --require-traffic -- \
		rping -c -a 127.0.0.1 -C 10 -S 60000 -V -v
	wait $!
	same "$(grep -c '^ping data: rdma-ping-' out)" 10
done

for link in ethernet infiniband; do
	programs_work_on mlx4_0 '^(ibv?_|r|u|mckey)' 31 --nic mlx4 --set link_layer=$link
done
