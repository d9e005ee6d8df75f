#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Debian's programs and rdma-core's Python tests do what applications/expected.tsv says, on the software
# device and on Soft-RoCE. Each device's results and logs are left in build/applications/.
. "$ROOT/tests/lib.sh"
needs_full_run
grep -qsx VERSION_CODENAME=bookworm /etc/os-release || skip "the expected results are Debian 12's"
unshare --map-root-user --net true || skip "this user can't make a network namespace"
"$ROOT/ci/install-packages" perftest qperf fio libfabric-bin ucx-utils python3-pyverbs iproute2
applications=$ROOT/tests/applications results=$BUILD/applications
rm -rf "$results"
mkdir -p "$results/rxe" "$results/soft"

check()
{
	expect 0 "$applications/check" "$1" programs pyverbs
	same "$(cut -f1 programs)" "$(grep -v '^#' "$applications/programs.tsv" | cut -f1)" "what was run"
	same "$(wc -l <pyverbs)" 170 "the number of Python tests"
}

# shellcheck disable=SC2016 # for the inner shell
set -- sh -c '"$0/run" "$1" "$2" >programs && "$0/pyverbs" "$2" >pyverbs' "$applications"
cd "$results/soft"

# The programs' TCP ports are fixed, so they get a network in which nothing else holds those ports.
# Its address is the one that the virtual machine has.
cat >"$work/network" <<'END'
link set lo up
link add near type veth peer name far
address add 192.0.2.1/24 dev near
link set near up
link set far up
END

# Python's test_resize_cq destroys its AH with sends unpolled.
# shellcheck disable=SC2016 # for the inner shell
expect 0 unshare --map-root-user --net sh -c 'ip -batch "$0" && exec "$@"' "$work/network" \
	verbshim run --require-traffic --allow destroyed-ah -- "$@" 192.0.2.1 1
check soft
cd "$results/rxe"
expect 0 verbshim vm --no-kvm --time-limit 3000 -- "$@" 192.0.2.1 1
check rxe
