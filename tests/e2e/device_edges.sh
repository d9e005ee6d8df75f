#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The software device checks each command as Linux does. A full run measures real kernels again.
. "$ROOT/tests/lib.sh"
edges=$ROOT/tests/device/edges

# agrees SERIES: out has that kernel's results, or the device's.
agrees()
{
	awk -F '\t' -v OFS='\t' -v prefix="$1=" '!/^#/ {
		for (i = 3; i <= NF; i++)
			if (index($i, prefix) == 1)
				$2 = substr($i, length(prefix) + 1)
		print $1, $2
	}' "$edges/results.tsv" | diff - out >&2 || fail "the results on $1 are not those of results.tsv"
}

expect 0 cc -D_GNU_SOURCE -o edges "$edges"/*.c -lrdmacm -libverbs
expect 0 verbshim run -- timeout 60 ./edges
agrees device

# The drivers of these cards refuse every empty MR.
for nic in hfi1 siw; do
	expect 0 verbshim run --nic $nic -- timeout 60 ./edges empty_mr
	same "$(cut -f2 out | sort -u)" EINVAL "what an empty MR gives on $nic"
done

[ -n "${TEST_FULL:-}" ] || exit 0
needs_debian_kernel

# kernel_agrees OPTION...
kernel_agrees()
{
	expect 0 verbshim vm --no-kvm --time-limit 900 "$@" -- sh -c 'uname -r >release && ./edges'
	agrees "$(cut -d. -f1,2 release)"
}
kernel_agrees
if grep -qx VERSION_CODENAME=bookworm /etc/os-release; then
	kernel_agrees --kernel 6.12
fi
