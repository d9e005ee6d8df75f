#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The cache keeps to its bound, loses the least recently used first, and keeps what a running command uses.
. "$ROOT/tests/lib.sh"
as_ordinary_user
export VERBSHIM_CACHE="$work/cache"

# Each is the least that passes for rdma-core, and a MiB that no file system can compress.
for name in a b c d; do
	mkdir -p $name/libibverbs $name/providers
	: >$name/libibverbs/verbs.h
	: >$name/providers/none
	echo 'project(rdma-core NONE)' >$name/CMakeLists.txt
	head -c 1048576 /dev/urandom >$name/$name.mark
done

# use NAME...: the times of files are too coarse to order two commands, so all earlier use is put back an hour.
use()
{
	for name; do
		for result in cache/source/*/; do
			[ ! -d "$result" ] || touch -r "$result" -d '-1 hour' "$result"
		done
		expect 0 verbshim source "$name"
	done
}

keeps()
{
	same "$(find cache -name '*.mark' | sed 's|.*/||; s/.mark//' | sort | xargs)" "$1" "what the cache has"
}

# Of 5 MiB, results get three and three quarters.
export VERBSHIM_CACHE_SIZE=5M
use a b c
keeps 'a b c'
same "$(cat err)" ''
use a d
keeps 'a c d'
has err "removed the cache's least recently used results, 1\.[01] MiB"
same "$(find cache/source -name '*.lock' | wc -l)" 3 "the count of locks"
expect 0 verbshim cache
has out "^$work/cache\$"
has out '^source +3\.[0-3] MiB'
has out '^bound +5\.0 MiB'

# A command that adds nothing removes nothing, and one that adds keeps its own result whatever the bound.
VERBSHIM_CACHE_SIZE=3M
use c
keeps 'a c d'
expect 0 verbshim cache --trim
keeps 'c d'
VERBSHIM_CACHE_SIZE=0K
use b
keeps b

for size in 5 G 1.5G -1G 5g ' 5G' 99999999999T; do
	refused "VERBSHIM_CACHE_SIZE is \"$size\"" env VERBSHIM_CACHE_SIZE="$size" verbshim source a
done
refused 'takes no operand' verbshim cache clear
unset VERBSHIM_CACHE_SIZE

# What a killed step has left goes. What is not ours stays, and so does what a link in a result leads to.
digits=0123456789abcdef01234567
mkdir -p cache/source/$digits.new cache/source/mine cache/photos/$digits
: >cache/source/$digits.log
ln -s "$work/a" cache/source/$digits.new/link
expect 0 verbshim cache --clear
same "$(cd cache && echo source/* photos/*)" "source/CACHEDIR.TAG source/mine photos/$digits"
[ -s a/a.mark ] || fail "a link was followed"

# A command holds what it uses across its exec, and a run until its last descendant is gone.
results()
{
	find cache -mindepth 3 -maxdepth 3 -name log | cut -d/ -f2 | sort | xargs
}

# while_running COMMAND...: the command reads ./gate, and until that closes the cache keeps the same results.
while_running()
{
	"$@" >started &
	exec 3>gate
	held=$(results)
	[ -n "$held" ] || fail "$* uses no result"
	use a
	expect 0 verbshim cache --clear
	same "$(results)" "$held" "what is kept beside $*"
}

mkfifo gate
while_running verbshim cc x86_64-glibc --stock -- -xc -E gate
exec 3>&-
wait $! || fail "the compiler failed"

expect 0 verbshim cache --clear
same "$(results)" '' "what is kept once the compiler has ended"

printf '%s\n' 'exec 4<gate' 'cat <&4 >/dev/null &' '! ls -l /proc/$$/fd | grep lock' >leaves_orphan
sh -c 'exec 5>held.lock && flock 5 && exec verbshim-run --hold 5 -- sh leaves_orphan' &
exec 3>gate
wait $! || fail "the program was given the descriptor"
expect 1 flock -n held.lock true
exec 3>&-
expect 0 flock -w 60 held.lock true
refused 'not open' verbshim-run --hold 9 -- true

# Commands that want the same results, and that each remove all that they can, don't fail each other.
for job in 1 2 3; do
	(for name in a b a a c b a b; do VERBSHIM_CACHE_SIZE=0K verbshim source $name || exit; done) >"job$job" 2>&1 &
	jobs="${jobs:-} $!"
done
for job in $jobs; do
	wait "$job" || fail "$(cat job?)"
done

if [ -z "${TEST_FULL:-}" ]; then
	echo "SKIP: the cache beside a run, which builds the device; only with ci/test --full" >&2
	exit 0
fi
expect 0 verbshim cache --clear
while_running verbshim run --target x86_64-glibc -- sh leaves_orphan
wait $! || fail "the run failed"
expect 0 verbshim cache --clear
same "$(results)" "$held" "what is kept beside a run's orphan"
