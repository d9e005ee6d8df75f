# shellcheck shell=sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What the tests of the conformance suite between two machines share.

# listening NAME COMMAND...: starts it, with its output in NAME.out and NAME.err, and returns once it has
# said where it listens. Sets $endpoint to that place, and $pid.
listening()
{
	listener_name=$1
	shift
	echo "+ $* &" >&2
	said=$(mktemp -d)/said
	mkfifo "$said"
	"$@" >"$listener_name.out" 2>"$said" &
	# shellcheck disable=SC2034 # the tests use it
	pid=$! endpoint=
	exec 7<"$said"
	rm -r "${said%/*}"
	while [ -z "$endpoint" ]; do
		read -r line <&7 || fail "it ended without listening: $(cat "$listener_name.out")"
		case $line in *'listening on '*) endpoint=${line##* } ;; esac
	done
	cat <&7 >"$listener_name.err" 2>&1 &
	exec 7<&-
}

# ends_with STATUS PID
ends_with()
{
	status=0
	wait "$2" || status=$?
	same "$status" "$1" "the status of the other end"
}

# fact DIR KEY...: prints those facts of the report's run.
fact()
{
	report=$1
	shift
	jq -r '.run[$ARGS.positional[]]' "$report/report.json" --args "$@" | xargs
}

# cases_with STATUS DIR
cases_with()
{
	jq -r --arg status "$1" '.cases[] | select(.status == $status).name' "$2/report.json" | xargs
}

# is_whole DIR: the report has every case that runs on two machines, in each direction.
is_whole()
{
	same "$(jq -r '.cases[].name' "$1/report.json" | sha256sum)" \
		"$(verbshim-conformance --peer unused --list | cut -f1 | sed 's|.*|to_peer/&\nfrom_peer/&|' | sha256sum)" \
		"the checksum of the cases' names"
}

# on_fabric ARGUMENT...: `verbshim run`, on a fabric that only this test's runs share.
on_fabric()
{
	timeout 3000 verbshim run --fabric "peer-$$" "$@"
}

# with_fault FAULT CASE: runs the case with a listener that has that fault of tests/faults.
with_fault()
{
	listening board on_fabric -- env FAULT="$1" "$BUILD/tests/faults/faulty_conformance" --listen 127.0.0.1:0
	expect 1 on_fabric -- verbshim conform --peer "$endpoint" --filter "$2" --out faulty
	ends_with 1 "$pid"
	same "$(jq -c '[.incomplete, .problems]' faulty/report.json)" '[null,[]]'
}
