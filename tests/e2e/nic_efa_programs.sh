#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of an EFA beneath Debian's programs, rdma-core's Python tests, and two releases of libfabric.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/nics.inc"
needs_full_run
grep -qsx VERSION_CODENAME=bookworm /etc/os-release || skip "the expected results are Debian 12's"
"$ROOT/ci/install-packages" libfabric-bin python3-pyverbs

# With its shared memory, libfabric would pass the device by.
export PROGRAMS=efa.tsv FI_EFA_ENABLE_SHM_TRANSFER=0
programs_work_on efa_0 '^ib' 8 --nic efa --require-traffic
for name in dgram rdm tagged; do
	programs_work_on efa_0 "^libfabric efa, $name" 1 --nic efa --require-traffic --trace
done
has logs/libfabric_efa__tagged_by_RDMA_read ': read of 2097152 bytes'

expect 0 env DEVICE=efa_0 verbshim run --nic efa --require-traffic -- "$ROOT/tests/applications/pyverbs" 0 test_efa
same "$(cut -f2 out | sort | uniq -c | xargs)" '16 works'

needs_micromamba
expect 0 micromamba create -y -q -p "$PWD/conda" --override-channels -c conda-forge 'libfabric=2.6'
export LIBFABRIC="$PWD/conda/lib" NO_PREFIX="$PWD/no_prefix.so"

# The function's version is the one that fi_pingpong calls, as libfabric calls its newest itself.
echo 'FABRIC_1.3 { fi_getinfo; };' >versions
expect 0 cc -D_GNU_SOURCE -shared -fPIC -Wl,--version-script=versions -o "$NO_PREFIX" "$ROOT/tests/device/efa_no_prefix.c"
for name in dgram direct 'tagged	' 'tagged by'; do
	programs_work_on efa_0 "^conda's libfabric efa, $name" 1 --nic efa --require-traffic --trace
done
has logs/conda_s_libfabric_efa__tagged_by_RDMA_read ': read of 2097152 bytes'
