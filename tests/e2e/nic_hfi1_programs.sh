#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The models of rdmavt's cards beneath other releases, 32-bit CPUs and Debian's programs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run

for release in 33.2 56.1 65.0; do
	for nic in hfi1 qib; do
		expect 0 verbshim run --nic $nic --source $release -- verbshim conform --out $nic-$release -- --jobs 8
	done
done

for target in armhf-glibc mips-glibc; do
	expect 0 verbshim cc $target --source 65.0 -- -o rings -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" \
		"$ROOT/tests/device/hfi1_rings.c" -libverbs
	for nic in hfi1 qib; do
		expect 0 verbshim run --nic $nic --target $target --source 65.0 --require-traffic -- ./rings
	done

	serve verbshim run --nic hfi1 --fabric "hfi1-$$" -- timeout 900 rping -s -C 10 -S 60000 -V
	expect 0 verbshim run --nic hfi1 --fabric "hfi1-$$" --target $target --source 65.0 --require-traffic -- \
		rping -c -a 127.0.0.1 -C 10 -S 60000 -V -v
	wait $!
	same "$(grep -c '^ping data: rdma-ping-' out)" 10
done

programs_work_on hfi1_0 '^(ibv?_|r|u|mckey)' 31 --nic hfi1
programs_work_on qib0 '^(ibv?_|r|u|mckey)' 31 --nic qib
