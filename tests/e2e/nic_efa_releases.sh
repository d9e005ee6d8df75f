#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of an EFA beneath other releases, and on CPUs that its provider was not written for.
. "$ROOT/tests/lib.sh"
needs_full_run

for release in 28.9 33.2 65.0; do
	expect 0 verbshim run --nic efa --source $release --require-traffic -- verbshim conform --out $release -- --jobs 8
done

set -- -I"$ROOT/tests/adapters" "$ROOT/tests/device/efa_srd.c" -lefa -libverbs
expect 0 cc -o srd "$@"
for name in peers batches thread_domain reset rnr bad_sends sources reads writes events; do
	expect 0 verbshim run --nic efa --source 65.0 --check-barriers --require-traffic -- timeout 300 ./srd $name
done

# on TARGET STATUS CASE
on()
{
	expect "$2" verbshim run --nic efa --target "$1" --source 65.0 -- "./srd-$1" "$3"
}

for target in armhf-glibc mips-glibc; do
	expect 0 verbshim cc $target --source 65.0 -- -o srd-$target "$@"
done
for name in batches reuse reads writes; do
	on armhf-glibc 0 $name
done

# Two faults of the provider's: a receive's address in a uintptr_t, and WQEs in the CPU's byte order.
on armhf-glibc 1 high_receive
has err 'vendor_err is 5, not 0'
on mips-glibc 1 reads
has err 'send WQE 0 is malformed: length'
