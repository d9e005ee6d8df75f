#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of a ConnectX-5 beneath other releases, a 32-bit big-endian CPU, and Debian's programs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run

for release in 33.2 65.0; do
	expect 0 verbshim run --nic mlx5 --source $release -- verbshim conform --out $release -- --jobs 8
done

serve verbshim run --nic mlx5 --fabric "mlx5-$$" -- timeout 900 rping -s -C 10 -S 60000 -V
expect 0 verbshim run --nic mlx5 --fabric "mlx5-$$" --target mips-glibc --source 65.0 --require-traffic -- \
	rping -c -a 127.0.0.1 -C 10 -S 60000 -V -v
wait $!
same "$(grep -c '^ping data: rdma-ping-' out)" 10

programs_work_on mlx5_0 '^(ibv?_|r|u|mckey)' 31 --nic mlx5

export PROGRAMS=mlx5.tsv
programs_work_on mlx5_0 . 13 --nic mlx5
programs_work_on mlx5_0 . 13 --nic mlx5 --set link_layer=infiniband

# The other files of rdma-core's tests need DEVX, another ioctl, or raw Ethernet.
"$ROOT/ci/install-packages" python3-pyverbs
expect 0 env DEVICE=mlx5_0 verbshim run --nic mlx5 -- "$ROOT/tests/applications/pyverbs" 0 \
	'test_(qpex|mlx5_(cq|dc|huge_page|raw_wqe|timestamp))'
cut -f1,2 out
same "$(cut -f2 out | grep -cv -e works -e skips)" 0 "how many fail"
for name in cq_traffic cqe_size_128 dc_send dc_rdma_write prefer_obj_on_huge raw_wqe_traffic free_running_rc_traffic \
	full_rq_bad_flow; do
	has out "$name	works"
done
