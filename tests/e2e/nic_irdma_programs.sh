#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of an E810 beneath other releases, 32-bit CPUs of each byte order, and Debian's programs.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run

# build_for TARGET NAME: makes NAME-TARGET of tests/device/irdma_NAME.c.
build_for()
{
	expect 0 verbshim cc "$1" --source 65.0 -- -rdynamic -o "$2-$1" -I"$ROOT/tests/adapters" \
		-I"$ROOT/tests/stress" "$ROOT/tests/device/irdma_$2.c" -libverbs
}

expect 0 cc -o queues -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/irdma_queues.c" -libverbs
for release in 56.1 65.0; do
	expect 0 verbshim run --nic irdma --source $release -- verbshim conform --out $release -- --jobs 8
	expect 0 verbshim run --nic irdma --source $release --check-barriers -- timeout 300 ./queues
done

serve verbshim run --nic irdma --fabric "irdma-$$" -- timeout 900 rping -s -C 10 -S 60000 -V
expect 0 verbshim run --nic irdma --fabric "irdma-$$" --target armhf-glibc --source 65.0 --require-traffic -- \
	rping -c -a 127.0.0.1 -C 10 -S 60000 -V -v
wait $!
same "$(grep -c '^ping data: rdma-ping-' out)" 10

build_for armhf-glibc queues
expect 0 verbshim run --nic irdma --target armhf-glibc --source 65.0 -- ./queues-armhf-glibc

# The provider stores its doorbells in the CPU's byte order.
build_for mips-glibc rings
expect 0 verbshim run --nic irdma --target mips-glibc --source 65.0 -- ./rings-mips-glibc nothing
same "$(cat out)" 'local QP operation error'
has err "the doorbell has no QP's number in little-endian order"

programs_work_on irdma0 '^(ibv_(devinfo|rc|ud)|ib_((send|write)_bw|read)|r|u|mckey)' 19 --nic irdma
export PROGRAMS=irdma.tsv
programs_work_on irdma0 . 4 --nic irdma

# rdma-core's own tests meet two of the deviations: a CQ that shrinks below its entries, and a long RQ.
grep -qsx VERSION_CODENAME=bookworm /etc/os-release || skip "the expected results of rdma-core's tests are Debian 12's"
"$ROOT/ci/install-packages" python3-pyverbs
expect 0 env DEVICE=irdma0 verbshim run --nic irdma -- "$ROOT/tests/applications/pyverbs" 1
same "$(awk -F '\t' '$2 == "fails" { print $1 }' out | xargs)" \
	'test_cq.CQTest.test_resize_cq test_qp.QPTest.test_create_raw_qp_ex_with_illegal_caps_max_recv_wr'

# Those of test_qp ask for random capabilities, and skip if the card lacks them.
same "$(grep -v '^test_qp\.' out | cut -f2 | grep -c works)" 45
