# shellcheck shell=sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What is asked of every model of a NIC. Each function takes the options of `verbshim run` last.

# conforms_on DEVICE DRIVER SKIPPED OPTION...: the suite passes, and skips the cases named in SKIPPED alone.
conforms_on() {
	device=$1 driver=$2 skipped=$3
	shift 3
	rm -rf report
	expect 0 verbshim run "$@" --require-traffic -- verbshim conform --out report -- --jobs 8
	cat out
	same "$(jq -r '.run | .device, .driver' report/report.json | xargs)" "$device $driver"
	same "$(jq -r '.cases[] | select(.status == "skip").name' report/report.json | xargs)" "$skipped" \
		"what is skipped"
}

# programs_work_on DEVICE PATTERN COUNT OPTION...: that many rows of tests/applications match, and all work.
programs_work_on() {
	device=$1 pattern=$2 count=$3
	shift 3
	unshare --map-root-user --net true || skip "this user can't make a network namespace"
	"$ROOT/ci/install-packages" perftest iproute2

	# The programs' TCP ports are fixed, so they get a network of their own.
	expect 0 env DEVICE="$device" unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh \
		verbshim run "$@" -- "$ROOT/tests/applications/run" 127.0.0.1 0 "$pattern"
	cat out
	same "$(cut -f2 out | sort | uniq -c | xargs)" "$count works"
}
