#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What verbshim 0.1.0 wrote and read keeps its meaning. Never edit the samples: users have such files.
# conform_stored.sh has the suite's TAP and deviation files, and adapters/refusal.c the reject envelope.
. "$ROOT/tests/lib.sh"
samples=$ROOT/tests/formats/v1

# keeps FILE SAMPLE FREE: FILE has each field of SAMPLE. Only those that match FREE may differ in value.
keeps()
{
	expect 0 jq -r --slurpfile sample "$2" --arg free "\\.($3)\$" -f "$ROOT/tests/formats/lost.jq" "$1"
	[ ! -s out ] || fail "$1 differs from $2"
}

# Written today, from the same input. What is free is English, or is the host's or the release's own.
expect 0 "$ROOT/tests/formats/write" "$PWD/today"
prose='reason|title|remedy'
of_builds="$prose|supplied|compiler|message|first_error|evidence|where|log_line|tests.(passed|skipped)"
for report in matrix/shard-1 matrix/shard-2 matrix/stock ${TEST_FULL:+matrix/tested} compare/commits \
	compare/patches compare/needed; do
	keeps "today/$report/report.json" "$samples/$report/report.json" "$of_builds"
done
for report in conform/plain conform/cut; do
	keeps today/$report/report.json "$samples/$report/report.json" 'reason|problems'
done
keeps today/explain/build.json "$samples/explain/build.json" "$prose"
keeps today/audit/app.json "$samples/audit/app.json" newest_known
keeps today/audit/provider.json "$samples/audit/provider.json" newest_known
keeps today/audit/future.json "$samples/audit/future.json" 'newest_known|min_release'

# merge keeps each cell whole, with its log and its verdict. The samples come without their logs.
cp -R "$samples/matrix" stored
for report in stored/*; do
	mkdir "$report/logs"
	for log in $(cell "$report" '.log // empty'); do
		echo "$log" >"$report/$log"
	done
done
expect 0 verbshim merge stored/shard-* stored/tested --out merged
has out '^shim cells: 2 passed, 0 failed, 1 skipped$'
has out ' pass +2 built  '
lacks out 'moved data'
expect 1 verbshim merge stored/* --out merged
has out '^shim and stock cells: 2 passed, 1 failed, 1 skipped$'
jq -s '{format: 1, cells: map(.cells[]) | sort_by(.target, .source, .variant)}' stored/*/report.json >all.json
jq '.cells |= sort_by(.target, .source, .variant)' merged/report.json >merged.json
keeps merged.json all.json ''
same "$(sort merged/logs/*)" "$(sort stored/*/logs/*)" "the logs"
expect 1 verbshim merge stored/stock --out failed
has out '^stock cells: 1 passed, 1 failed, 0 skipped$'
refused 'shard 2/2 is missing' verbshim merge stored/shard-1 --out partial

# A stored run of the suite is a baseline, with each case's status.
sed 's/ # SKIP.*//; s/^ok/not ok/' "$samples/conformance/plain.tap" >failing.tap
expect 1 verbshim conform --tap failing.tap --deviations "$samples/conformance/ends.ini" \
	--baseline "$samples/conform/plain" --out since
same "$(jq -r '.cases[].was' since/report.json | xargs)" 'skip known known pass known pass known'
has since/report.json 'passed in the baseline.*rc/in_reset/receive, rc/write/small'

# Each key of the target files has its effect. These toolchains stay out of the shared cache.
PATH=$PWD/today/usr/bin:$PATH
export VERBSHIM_CACHE="$PWD/cache"
expect 0 verbshim targets --json
same "$(jq -r '.[] | select(.name | startswith("stored-")) | .name, .arch, .libc' out | xargs)" \
	'stored-clang x86_64 glibc stored-recipe x86_64 glibc stored-musl armhf musl stored-uclibc stored uclibc'
refused 'needs clang-999:' verbshim cc stored-musl --stock -- app.c
refused 'needs gcc-stored-linux-gnu, libc6.1-dev-stored-cross, qemu-user:' verbshim cc stored-uclibc --stock -- app.c

echo 'int main(void) { return 0; }' >app.c
expect 0 verbshim cc stored-clang --stock -- -E -dM app.c
for macro in '__clang__ 1' 'FROM_FLAGS 1' 'FROM_CFLAGS 2' 'CONTINUED a_\+\.,:/@-b'; do
	has out "^#define $macro\$"
done
expect 0 "$(dirname "$(toolchain stored-clang)")/cc" -E -dM app.c
has out FROM_FLAGS
lacks out FROM_CFLAGS
expect 0 verbshim cc stored-clang --stock -- app.c -o app
expect 0 readelf -l -p .comment app
has out 'Linker: .*LLD'
lacks out INTERP

same "$(cat "$(dirname "$(toolchain stored-recipe)")/root/given")" 'x86_64-stored-linux-gnu glibc FIRST=y --second'
expect 0 verbshim cc stored-recipe --stock -- app.c -o app
expect 0 readelf -l -p .comment app
lacks out 'clang|LLD'
has out INTERP
