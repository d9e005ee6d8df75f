#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What the command makes of the suite's output, with no device.
. "$ROOT/tests/lib.sh"

cat >run.tap <<'END'
TAP version 13
# verbshim-conformance: 1
# device: card0
# driver: card
# link: ethernet
# kernel: 6.12.3-1
# rdma-core: 56.1
1..3
ok 1 - a/works
# rule: x(3): it works
not ok 2 - a/breaks
# rule: x(3): <b>&
# why: it said <script>
# why: twice
ok 3 - b/absent # SKIP no such thing
# rule: x(3): it may
# 1 passed, 1 failed, 1 skipped
END

statuses()
{
	jq -r '.cases[].status' "$1/report.json" | xargs
}

expect 1 verbshim conform --tap run.tap --out plain
same "$(statuses plain)" 'pass fail skip'
same "$(jq -r '.cases[1].reason, .cases[2].reason' plain/report.json | paste -sd'|')" \
	'it said <script> twice|no such thing'
lacks plain/index.html '<script|<b>&'
same "$(xmllint --xpath 'concat(count(//failure), count(//skipped), //@tests)' plain/junit.xml)" 113

# As a serial console saves it.
{
	printf '\357\273\277board login: \0\r\n'
	sed 's/^ok/\x1b[32m&\x1b[0m/; s/$/\r/; 8i[   12.5] a word from the kernel' run.tap
} >console.log
expect 1 verbshim conform --tap console.log --out console
expect 0 cmp plain/report.json console/report.json

# With times, and between two runs of some other program.
{
	echo 'ok 1 boot'
	cat run.tap
	echo 'ok 2 - later'
} | sed 's/^/2026-01-02T03:04:05.678Z /' >stamped.log
expect 1 verbshim conform --tap stamped.log --out stamped
expect 0 cmp plain/report.json stamped/report.json

# No damage makes a pass.
for damage in 's/^not ok/not [ 1.5] oops\nok/' 's/ # SKIP.*//' 's|a/works|a/wo[ 1.5] oops|' "\$d"; do
	sed "$damage" run.tap >damaged.tap
	expect 1 verbshim conform --tap damaged.tap --out damaged
	has out 'not those that the suite counted'
done
refused "can't read" verbshim conform --tap absent.tap --baseline plain --out plain
same "$(statuses plain)" 'pass fail skip' "the baseline, after a mistake"

# listing STATUS CASES [KEY]: with a deviation that names those.
listing()
{
	printf '[quirk]\nreason = it is odd\ncases = %s\n%s\n' "$2" "${3:-}" >card.ini
	expect "$1" verbshim conform --tap run.tap --deviations card.ini --out listed
}

listing 0 a/breaks
same "$(statuses listed)" 'pass known skip'
same "$(xmllint --xpath 'count(//failure)' listed/junit.xml)" 0
listing 1 'a/breaks a/works'
has out '^fail a/works: it passes, but is listed'
listing 1 'a/breaks a/gone'
has out 'names no case: a/gone'
same "$(xmllint --xpath 'count(//failure)' listed/junit.xml)" 1
for range in 'kernels = 6.12' 'kernels = 6.2-' 'kernels = 5-6' 'releases = -56' 'link = ethernet'; do
	listing 0 a/breaks "$range"
done
for range in 'kernels = 6.1' 'kernels = -6.9' 'releases = 57-' 'link = infiniband'; do
	listing 1 a/breaks "$range"
done
listing 0 'a/breaks a/works' 'builds = those with assertions'
listing 2 a/breaks 'kernels = new'
has err 'card.ini: \[quirk\]: kernels is "new"'
listing 2 a/breaks 'kernels = 6.12-6.1'
listing 2 a/breaks 'link = roce'
has err 'link is "roce"'

# Only a section that says so excuses a crash or a hang, whatever the words of the reason.
cp run.tap whole.tap
ended()
{
	sed "/why: it said/i# ended: $1" whole.tap >run.tap
}
for ending in crashed exited-early hung-in-body hung-at-exit; do
	ended $ending
	listing 1 a/breaks
	same "$(jq -r '.cases[1].ended' listed/report.json)" $ending
	listing 0 a/breaks 'ends = no'
done
listing 0 a/breaks 'ends = crashed hung-at-exit'
listing 1 a/breaks 'ends = hung-in-body'
for ending in hung-in-body hung-at-exit; do
	ended $ending
	listing 0 a/breaks 'ends = hung'
done
ended crashed
listing 1 a/breaks 'ends = hung'
for ends in '' sometimes 'no crashed' not-run; do
	listing 2 a/breaks "ends = $ends"
	has err 'ends is yes, no, or'
done
for ending in not-run 'norm[ 1.5] oops'; do
	ended "$ending"
	listing 1 a/breaks 'ends = no'
done
ended normally
sed -i 's/why: it said.*/why: it died of signal 11/' run.tap
listing 0 a/breaks

# Of an unknown release, either result is taken.
sed '/rdma-core/d' whole.tap >run.tap
listing 0 'a/breaks a/works' 'releases = 34-44'
mv whole.tap run.tap

# A filter says nothing of the cases that it leaves out.
sed -i '3i# filter: a/*\n# filter: b/*' run.tap
listing 0 'a/breaks c/elsewhere'
listing 1 'a/breaks b/gone'

sed 's/^not ok/ok/; s/1 passed, 1/2 passed, 0/' run.tap >mended.tap
expect 0 verbshim conform --tap mended.tap --baseline plain --out mended
has out '^fail -> pass a/breaks$'
sed 's|a/works|& # SKIP lost|; s/2 passed.*/1 passed, 0 failed, 2 skipped/' mended.tap >lost.tap
expect 1 verbshim conform --tap lost.tap --baseline mended --out mended
has out "passed in the baseline, and don't now: a/works"

head -n 11 mended.tap >short.tap
expect 1 verbshim conform --tap short.tap --out short
has out 'has 1 results of 3'
cat run.tap run.tap >two.tap
refused 'more than one run' verbshim conform --tap two.tap --out bad
sed 's/conformance: 1/conformance: 2/' run.tap >later.tap
refused 'needs a later verbshim' verbshim conform --tap later.tap --out bad
refused 'not the output of verbshim-conformance' verbshim conform --tap card.ini --out bad
refused 'not a report of the matrix' verbshim merge plain --out bad
refused 'could not run' verbshim conform --seed x --out bad

expect 1 env SYSFS_PATH=/nonexistent verbshim conform --device none --out none
has out 'There is no RDMA device.*doctor'
