#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The model of Soft-iWARP beneath this machine's siw provider, and the reject adapter on it.
. "$ROOT/tests/lib.sh"
as_ordinary_user

expect 0 verbshim run --nic siw --require-traffic -- verbshim conform --out report -- --jobs 8
tail -n 1 out
same "$(jq -r '.run | .device, .driver' report/report.json | xargs)" 'siw0 verbshim_siw'

# These need nothing that iWARP lacks.
jq -r '.cases[] | select(.status == "skip").name' report/report.json >skipped
lacks skipped '^(channel|cq/poll|cq/shared|cm/disconnect|cm/migrate|fork|mr/iova|threads)/'
lacks skipped '^(rc/)?adapters/reject/|^rc/(send|write|read)/(small|large|bad_.key|past_end)$'

expect 0 verbshim run --nic siw --require-traffic -- "$BUILD/tests/device/siw_cases" --jobs 4
lacks out SKIP

export REJECT_ADDRESS=127.0.0.1
set -- verbshim run --nic siw --fabric "siw-$$" -- timeout 120 "$BUILD/tests/adapters/reject"
mkfifo listening
"$@" listen 7000 1 >listening &
read -r _ <listening || fail "the listener has ended"
expect 0 "$@" call 7000 enveloped
wait $!
