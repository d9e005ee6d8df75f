#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# verbshim run: what passes through it, what programs find, who shares a fabric, and what it refuses.
. "$ROOT/tests/lib.sh"
mkdir 'tmp dir'
export TMPDIR="$work/tmp dir"

expect 0 verbshim run -- printf '<%s>' 'a b' '' --help '*'
same "$(cat out err)" '<a b><><--help><*>'
same "$(printf 'a\0b' | verbshim run -- od -An -c | xargs)" 'a 0 b'
expect 42 verbshim run -- sh -c 'echo said >&2; exit 42'
same "$(cat err)" said
expect 127 verbshim run -- no-such-program
has err "can't run no-such-program"
same "$(python3 -c 'import subprocess as s; print(s.call(["verbshim", "run", "--", "sh", "-c", "kill -SEGV $$"]))')" -11

# await FILE: until something is in it.
await()
{
	for _ in $(seq 600); do
		[ ! -s "$1" ] || return 0
		sleep 0.1
	done
	fail "nothing came in $1"
}
verbshim run -- sh -c 'trap "exit 7" TERM; echo >ready; while :; do sleep 0.1; done' &
await ready
kill -TERM $!
wait $! && status=0 || status=$?
same $status 7

# As a shell's job: a signal to the group comes once, a stop is seen, and a pipe closes with the program's end.
cat >job.py <<'END'
import os, signal, subprocess, sys
from typing import List

PROGRAM: str = """
import os, signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGRTMIN, signal.SIGRTMAX})
print(os.getpid(), flush=True)
os.close(int(sys.argv[1]))
signal.sigwait({signal.SIGRTMAX})
count = 0
while signal.sigtimedwait({signal.SIGRTMIN}, 0):
    count += 1
os.kill(os.getpid(), signal.SIGSTOP)
sys.exit(count)
"""
reading, writing = os.pipe()
command: List[str] = ["verbshim", "run", "--", sys.executable, "-c", PROGRAM, str(writing)]
job = subprocess.Popen(command, stdout=subprocess.PIPE, pass_fds=[writing], preexec_fn=os.setpgrp)
os.close(writing)
program: int = int(job.stdout.readline())
assert os.read(reading, 1) == b""
os.killpg(job.pid, signal.SIGRTMIN)
os.kill(job.pid, signal.SIGRTMAX)
assert os.WIFSTOPPED(os.waitpid(job.pid, os.WUNTRACED)[1])
os.kill(program, signal.SIGCONT)
assert job.wait() == 1
END
expect 0 timeout 120 python3 job.py

# A child that outlives the run keeps the device, whatever other runs clear away.
verbshim run -- sh -c '(until [ -e go ]; do sleep 0.1; done; ibv_devices >listed) &' <&-
expect 0 verbshim run -- true
touch go
await listed
has listed rxe0

# What scripts and libraries look for.
expect 0 verbshim run --devices 3 -- ls /sys/class/infiniband /dev/infiniband
same "$(xargs <out)" '/dev/infiniband: rdma_cm uverbs0 uverbs1 uverbs2 /sys/class/infiniband: rxe0 rxe1 rxe2'
expect 0 verbshim run -- python3 -c '
import glob, os, socket, stat
port = "/sys/class/infiniband/rxe0/ports/1"
assert os.listdir("/sys/class/infiniband") == ["rxe0"]
assert os.access("/dev/infiniband/uverbs0", os.R_OK | os.W_OK)
assert stat.S_ISCHR(os.stat("/dev/infiniband/uverbs0").st_mode)
assert not os.path.exists("/dev/infiniband/uverbs1")
assert os.path.realpath(port) == "/sys/devices/virtual/infiniband/rxe0/ports/1"
assert socket.if_nametoindex(open(port + "/gid_attrs/ndevs/0").read().strip())
assert any(open(gid).read().endswith(":ffff:7f00:0001\n") for gid in glob.glob(port + "/gids/*"))'
same "$(verbshim run -- realpath /sys/class/infiniband/rxe0)" /sys/devices/virtual/infiniband/rxe0

expect 1 verbshim run --require-traffic -- ibv_devinfo
has out 'PORT_ACTIVE'
has err 'moved no data'
expect 3 verbshim run --require-traffic -- sh -c 'exit 3'

# The port is the fabric's own, so tests that run at once don't meet.
serve verbshim run --fabric shared -- timeout 120 rping -s -C 3 -V
set -- rping -c -a 127.0.0.1 -C 3 -V -v
expect 255 verbshim run -- "$@"
has err 'REJECTED, error 8$'
expect 255 verbshim run --fabric other -- "$@"
has err 'REJECTED, error 8$'
refused 'running, with --devices 1' verbshim run --fabric shared --devices 2 -- true
same "$(stat -c %a "$TMPDIR"/*)" 700
expect 0 verbshim run --fabric shared --require-traffic -- "$@"
same "$(grep -c '^ping data' out)" 3
wait $!
expect 0 timeout 120 verbshim run --devices 2 --require-traffic -- "$ROOT/tests/servers/rping" rping 127.0.0.2 3

# A run that is killed takes its program with it, and leaves nothing.
rm ready
verbshim run -- sh -c 'echo $$ >ready; exec sleep 600' &
await ready
kill -KILL $!
wait $! && status=0 || status=$?
same $status 137
for _ in $(seq 600); do
	[ -n "$(ls -A "$TMPDIR")" ] || break
	sleep 0.1
done
same "$(ls -A "$TMPDIR")" '' "what is left"
[ ! -e "/proc/$(cat ready)" ] || fail "the program lives on"

# If all of it is killed at once, the next run clears up. The last to die lets go of the lock.
expect 137 setsid --wait verbshim run -- sh -c 'kill -KILL 0'
expect 0 flock --timeout 60 "$TMPDIR"/*/run-* true
expect 0 verbshim run -- true
same "$(ls -A "$TMPDIR")" '' "what is left"

# A named fabric that was left so is not inherited.
expect 137 setsid --wait verbshim run --fabric killed --devices 2 -- sh -c 'kill -KILL 0'
expect 0 flock --timeout 60 "$TMPDIR"/*/named-killed true
expect 0 verbshim run --fabric killed -- ls /sys/class/infiniband
same "$(cat out)" rxe0

# Nor is anything left if the launcher gets no CPU until all the rest has ended.
expect 0 cc -shared -fPIC -o last.so "$ROOT/tests/e2e/parent_goes_last.c"
expect 0 env LD_PRELOAD=./last.so verbshim-run -- true
same "$(ls -A "$TMPDIR")" '' "what a slow launcher left"

mkdir -m 755 "$TMPDIR/verbshim-fabrics-$(id -u)"
refused 'not a directory of yours alone' verbshim run -- true
rmdir "$TMPDIR"/*
refused 'give -- and then' verbshim run true
refused 'from 1 to 16' verbshim run --devices 17 -- true
refused 'up to 64 letters' verbshim run --fabric "a b" -- true
refused 'it starts with error:' verbshim run --fault explode:1 -- true
refused 'a percentage from' verbshim run --fault error:101% -- true

TMPDIR=$work
echo 'int main(void) { return 5; }' >five.c
expect 0 verbshim cc armhf-glibc --stock -- -o foreign five.c
# Its status is the same as with no device, and depends on the machine's binfmt_misc.
env ./foreign 2>err && alone=0 || alone=$?
expect "$alone" verbshim run -- ./foreign
has err 'another architecture'
expect 5 verbshim run --target armhf-glibc -- ./foreign
lacks err "can't reach"
expect 0 verbshim cc x86_64-musl --stock -- -o other_libc five.c
expect 5 verbshim run -- ./other_libc
has err 'another C library'

# This machine's shell can start a target's programs, which find the device.
echo 'int access(const char *, int);
int main(void) { return access("/sys/class/infiniband/rxe0", 0) ? 1 : 5; }' >look.c
expect 0 verbshim cc x86_64-musl --stock -- -o look look.c
expect 5 verbshim run --target x86_64-musl -- sh -c 'test -c /dev/infiniband/uverbs0 && ./look'
same "$(cat out)$(grep -v '^verbshim: building' err)" ''
expect 0 verbshim cc armhf-glibc --stock -- -o look look.c
expect 5 verbshim run --target armhf-glibc -- sh -c 'qemu-arm ./look'
refused '--device is for a static program' verbshim cc x86_64-glibc --device -- five.c

# Linked in, with the machine's own archives.
# shellcheck disable=SC2046 # a list of words
expect 0 verbshim cc x86_64-glibc --device -- -static -o linked -DRDMA_STATIC_PROVIDERS=rxe \
	-I"$ROOT/tests/adapters" "$ROOT/tests/device/exchange.c" $(pkg-config --static --libs libibverbs)
expect 0 verbshim run --require-traffic -- ./linked 0 10 99
same "$(cat out err)" 42
same "$(nm -g --defined-only "$BUILD/providers/soft/libverbshim-soft.a" |
	awk 'NF == 3 && $3 !~ /^(vshim_|__wrap_)/')" '' "what may clash with a program's names"

# Only root can become another user, or make a program that does.
if [ "$(id -u)" -eq 0 ]; then
	expect 0 cmake --install "$BUILD" --prefix 'as installed'
	chmod a+rx .
	cp -r "$ROOT/tests/servers" "$ANNOUNCER" .
	set -- env -u TMPDIR HOME=/nonexistent ANNOUNCER="${ANNOUNCER##*/}" \
		setpriv --reuid 65534 --regid 65534 --clear-groups 'as installed/bin/verbshim' run
	expect 0 timeout 120 "$@" --require-traffic -- servers/rping rping 127.0.0.1 3
	expect 0 cc -o setuid five.c
	chmod u+s setuid
	expect 5 "$@" -- ./setuid
	has err 'it is setuid'
	rm setuid
	cp "$(find 'as installed' -name libverbshim-soft.so)" device.so
	expect 255 env -u TMPDIR verbshim-run --preload device.so -- setpriv --reuid 65534 ibv_devinfo
	has err "can't reach ibv_devinfo: its user"
	echo 'int setuid(unsigned), access(const char *, int);
int main(void) { return setuid(65534) || !access("/sys/class/infiniband_verbs", 0); }' >demoted.c
	expect 0 cc -o demoted demoted.c
	expect 0 verbshim run -- ./demoted
	has err 'has changed its user'
fi
