#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The software device under this machine's rdma-core: the suite, its own cases, and what it adds.
. "$ROOT/tests/lib.sh"
as_ordinary_user
cases=$BUILD/tests/device/device_cases
deviations=$ROOT/tests/conformance/deviations

expect 0 verbshim run --require-traffic -- verbshim conform --out report
cat out
same "$(jq -r .run.driver report/report.json)" verbshim
same "$(jq -r '.cases[] | select(.status == "skip").name' report/report.json | grep -v ^xrc/ | xargs)" \
	'mr/reregister/access mr/reregister/translation' "what is skipped, as on Soft-RoCE"

# Several at once give the same results.
expect 0 verbshim run -- verbshim conform --out at-once -- --jobs 16
same "$(jq -c '[.cases[] | .name, .status]' at-once/report.json)" \
	"$(jq -c '[.cases[] | .name, .status]' report/report.json)"

# Each of its deviations is one of Soft-RoCE's, word for word.
sections()
{
	grep -v '^;' "$deviations/$1.ini" | awk -v RS= '{ gsub(/\n/, " "); print }' | sort
}
sections rxe >shared
same "$(sections verbshim | comm -23 - shared)" '' "what Soft-RoCE does not share"

for group in card guest peer program limit fd fork thread ud pin; do
	expect 0 verbshim run -- "$cases" --time-limit 90 --filter "$group/*"
	lacks out SKIP
done
"$cases" --list --filter 'stale/*' >stale
[ -s stale ] || fail "no case has a stale MR"
while read -r name _; do
	expect 0 verbshim run --allow stale-mr -- "$cases" --time-limit 90 --filter "$name"
	lacks out SKIP
	has err '^verbshim: stale-mr: '
done <stale
"$cases" --list --filter 'fault/*' >faults
while read -r name fault _; do
	expect 0 verbshim run --fault "$fault" -- "$cases" --filter "$name"
	expect 1 verbshim run -- "$cases" --time-limit 2 --filter "$name"
done <faults

# build NAME FLAG...
build()
{
	expect 0 cc -g -o "$@" -I"$ROOT/tests/adapters" "$ROOT/tests/device/exchange.c" -libverbs
}
build exchange
expect 0 verbshim run --trace -- ./exchange 100 1 199
same "$(cat out)" 42
has err 'write of 100 bytes, wr_id 0, completes with success'
expect 1 verbshim run --trace -- ./exchange 101 1 199
same "$(cat out)" 'request 1: remote access error'
has err 'write of 100 bytes ends 1 byte past MR 0x'

first_failure()
{
	expect 1 verbshim run --fault error:1% --seed "$1" -- ./exchange 0 100000 0
	cat out
}
same "$(first_failure 1)" "$(first_failure 1)"
[ "$(first_failure 1)" != "$(first_failure 2)" ] || fail "the seed changes nothing"

# Older sanitizers can't start under the widest address randomisation.
steady=
! setarch -R true 2>/dev/null || steady='setarch -R'
for sanitizer in address thread; do
	build $sanitizer -fsanitize=$sanitizer
	# shellcheck disable=SC2086 # a command and its option, or nothing
	expect 0 verbshim run --require-traffic -- $steady ./$sanitizer 0 1000 0
	same "$(cat out err)" 42
done

echo 'const char *__asan_default_options(void) { return ""; }' >options.c
build own_options -fsanitize=address options.c
# shellcheck disable=SC2086 # as above
expect 0 verbshim run -- $steady ./own_options 0 1 0

expect 1 verbshim run -- sh -c 'ulimit -f 100; exec ./exchange 0 1 0'
has err 'ulimit -f. allows no more'

# A limit that keeps the device from opening is named, and so is its errno.
for limit in '-n 8' '-n 10' '-n 12'; do
	expect 1 verbshim run -- sh -c "ulimit $limit; exec ./exchange 0 1 0"
	has err "can't open the device: Too many open files"
done
has err 'not so: pd .errno 24'
expect 1 verbshim run -- sh -c 'ulimit -s 1000000; ulimit -v 500000; exec ./exchange 0 1 0'
has err "can't open the device: .ulimit -v"
has err 'not so: pd .errno 11'

# memcheck knows the last byte that the peer wrote from the first that it did not.
set -- verbshim run -- valgrind -q --error-exitcode=9 ./exchange 0 1
expect 0 "$@" 99
same "$(cat out err)" 42
expect 9 "$@" 100
has err 'uninitialised value'

# One process's memory is never reached from another, as a container may forbid that.
cat >forbid.c <<'END'
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#define KILL(name) BPF_JUMP(BPF_JMP | BPF_JEQ, SYS_##name, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS)
int main(int argc, char **argv)
{
	struct sock_filter code[] = { BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), KILL(ptrace),
		KILL(process_vm_readv), KILL(process_vm_writev), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW) };

	return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
	       prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ 8, code }) || execvp(argv[1], argv + 1);
}
END
expect 0 cc -o forbid forbid.c
expect 0 ./forbid verbshim run --require-traffic -- ./exchange 0 10 0
