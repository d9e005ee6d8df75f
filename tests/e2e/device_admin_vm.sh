#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Soft-RoCE passes the cases that e2e/device_admin.sh asks of the device, and has no file that the device lacks.
. "$ROOT/tests/lib.sh"
needs_full_run
needs_debian_kernel
cp "$BUILD/tests/device/admin_cases" .

# A table's length differs, and power/ depends on the kernel's configuration.
cat >ask <<'END'
PATH=$PATH:/usr/sbin
mkdir "$1"
cd "$1"
for class in infiniband infiniband_verbs misc/rdma_cm; do
	find /sys/class/$class /sys/devices/virtual/$class -printf '%p %y %l\n'
done | grep -vE '/power/|/(gids|types|ndevs|pkeys)/[1-9]' | sort >files
for object in dev link resource statistic; do
	rdma -j -d $object | jq -c '.[] | keys_unsorted'
done >fields
ibstat | cut -d: -f1 >>fields
../admin_cases --time-limit 240 --filter "$2" >cases || { cat cases; exit 1; }
END

expect 0 verbshim run -- sh -e ask soft 'rxe/*'
expect 0 verbshim vm --time-limit 500 -- sh -e ask kernel 'rxe/*'
lacks kernel/cases SKIP
has kernel/files '/hw_counters/sent_pkts '
same "$(comm -13 soft/files kernel/files)" '' "what only Soft-RoCE has"
same "$(comm -23 soft/files kernel/files | grep -v '/device[ /]')" '' "what only the device has"
same "$(cat soft/fields)" "$(cat kernel/fields)" "what the tools show"
