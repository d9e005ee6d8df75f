#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The device and the run's settings follow each exec, whatever becomes of the environment.
. "$ROOT/tests/lib.sh"
as_ordinary_user
execs=$ROOT/tests/device/execs.c

# quiet: the last command printed nothing but news of a build.
quiet()
{
	same "$(cat out)$(grep -v '^verbshim: building' err)" '' "the output"
}

expect 0 cc -o execs "$execs"
expect 0 verbshim run -- ./execs ./execs look
quiet
expect 0 ./execs ./execs look
same "$(xargs -n 1 <out | grep -cxE 'clearenv|execve|posix_spawn|system')" 4 "what fails with no run"

# libibverbs finds one device, as it would a kernel's.
for change in -i LD_PRELOAD=libm.so.6 LD_PRELOAD= --unset=LD_PRELOAD; do
	expect 0 verbshim run -- env "$change" "$(command -v ibv_devinfo)" -l
	same "$(xargs <out)$(cat err)" '1 HCA found: rxe0'
done

python=$(python3 -c 'import sys; print(sys.executable)')
expect 0 verbshim run -- "$python" -c '
import ctypes, os, shutil, subprocess
devices = shutil.which("ibv_devices")
for options in {}, {"close_fds": False}, {"preexec_fn": os.getpid}, {"shell": True}:
    assert b"rxe0" in subprocess.check_output([devices], env={}, **options), options
os.environ.clear()
count = ctypes.c_int()
ctypes.CDLL("libibverbs.so.1").ibv_get_device_list(ctypes.byref(count))
assert count.value == 1'

# A program's own entries stay, and come first. An environment that lacks nothing is passed as it is.
# shellcheck disable=SC2016 # for the inner shell
expect 0 verbshim run -- env LD_PRELOAD=libm.so.6 ASAN_OPTIONS=a=1 RDMAV_DRIVERS=siw sh -c \
	'echo "$LD_PRELOAD $ASAN_OPTIONS $RDMAV_DRIVERS"; ibv_devices'
has out '^libm.so.6:/[^: ]*/libverbshim-soft.so a=1:verify_asan_link_order=0 siw:rxe$'
has out rxe0
expect 0 verbshim run -- sh -c 'env >once; env env env >thrice'
cmp once thrice || fail "the environment grows"
expect 0 verbshim run -- "$python" -c '
import ctypes, shutil
def array(*words): return (ctypes.c_char_p * (len(words) + 1))(*words)
ctypes.CDLL(None).execve(shutil.which("ibv_devices").encode(), array(b"x"),
                         array(b"LD_PRELOAD=libc.so.6", b"LD_PRELOAD=libm.so.6"))'
has out rxe0

# Traffic, faults and findings count, and ASan starts whether or not it is preloaded.
expect 0 cc -o exchange -I"$ROOT/tests/adapters" "$ROOT/tests/device/exchange.c" -libverbs
expect 0 verbshim run --nic mlx5 --require-traffic=1000 -- env -i ./exchange 0 10 99
expect 1 verbshim run --fault error:1 -- env -i ./exchange 0 10 99
lacks err 'never struck'
has err 'the first WR that failed'
expect 0 cc -o overrun -I"$ROOT/tests/adapters" "$ROOT/tests/device/overrun.c" -libverbs
expect 1 verbshim run -- env -i ./overrun
has err '^verbshim: cq-overrun: '
expect 0 verbshim run --allow cq-overrun -- env -i ./overrun
echo 'const char *__asan_default_options(void) { return "detect_leaks=0"; }' >options.c
expect 0 cc -fsanitize=address -rdynamic -o sanitized "$execs" options.c
expect 0 verbshim run -- ./execs ./sanitized look
quiet
expect 5 verbshim run -- env -i LD_PRELOAD="$(cc -print-file-name=libasan.so)" "OWN=it's \$x" ./sanitized

# An rdma-core's directories come after the program's own.
# shellcheck disable=SC2016 # for the inner shell
expect 0 verbshim-run --libraries /a:/b -- env LD_LIBRARY_PATH=/own verbshim run -- \
	env -i LD_LIBRARY_PATH=/own /bin/sh -c 'echo "$LD_LIBRARY_PATH"'
same "$(cat out)" /own:/a:/b

# An inner run has its own card, and the outer run learns of its traffic.
expect 0 verbshim run --require-traffic -- env -i "$BUILD/bin/verbshim" run --nic mlx5 -- \
	env -i /bin/sh -c 'ls /sys/class/infiniband && ./exchange 0 10 99'
same "$(xargs <out)" 'mlx5_0 42'

# Leaving on purpose, and dropping one setting.
expect 0 verbshim run -- env -i VERBSHIM_FABRIC= /usr/bin/env
same "$(cat out)" VERBSHIM_FABRIC=
expect 1 verbshim run -- env VERBSHIM_FABRIC= env -i "OWN=it's \$x" ./execs
expect 0 verbshim run --fault error:100% -- env -u VERBSHIM_FAULTS ./exchange 0 10 99

# A static program that has the device linked in carries it too.
expect 0 verbshim cc x86_64-glibc --device -- -static -o linked "$execs"
expect 0 verbshim run -- ./linked ./linked look
quiet

# Each libc, and qemu-user, where the program that is started is the emulator.
targets='x86_64-musl armhf-glibc'
[ -z "${TEST_FULL:-}" ] || targets="$targets mips-glibc x86_64-uclibc-linuxthreads armel-uclibc-linuxthreads"
for target in $targets; do
	expect 0 verbshim cc "$target" --stock -- -o "$target" "$execs" -lrt
	case $target in
	x86_64-*) set -- "./$target" look ;;
	arm*) set -- "$(command -v qemu-arm)" "./$target" ;;
	*) set -- "$(command -v qemu-mips)" "./$target" ;;
	esac
	expect 0 verbshim run --target "$target" -- "./$target" "$@"
	quiet
	expect 0 verbshim run --target "$target" -- ./execs "$@"
	quiet
	expect 0 verbshim run -- verbshim run --target "$target" -- ./execs "$@"
	quiet
done

# A guest's own preload stays too.
echo 'long write(int, const void *, __SIZE_TYPE__);
__attribute__((constructor)) static void greet(void) { write(1, "own", 3); }' >own.c
expect 0 verbshim cc armhf-glibc --stock -- -shared -fPIC -o own.so own.c
expect 5 verbshim run --target armhf-glibc -- \
	env -i "OWN=it's \$x" QEMU_SET_ENV=LD_PRELOAD=./own.so "$(command -v qemu-arm)" ./armhf-glibc
same "$(cat out)" own
echo 'int execle(const char *, const char *, ...);
int main(int argc, char **argv) { return execle(argv[1], "qemu", argv[2], 0, argv + 3); }' >start.c
expect 0 verbshim cc armhf-glibc --stock -- -o start start.c
expect 5 verbshim run --target armhf-glibc -- \
	./start "$(command -v qemu-arm)" ./armhf-glibc LD_PRELOAD=./own.so "OWN=it's \$x"
same "$(cat out)" own
