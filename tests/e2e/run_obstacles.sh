#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# A run says once that the device can't get into a program, however that is started. Each remedy works.
. "$ROOT/tests/lib.sh"
look='int access(const char *, int);
int main(void) { return access("/sys/class/infiniband_verbs/uverbs0", 0) ? 1 : 5; }'
echo "$look" >look.c

# says PATTERN: the run's only line is that one.
says()
{
	has err "^verbshim: the device can't reach $1"
	same "$(grep -cv '^verbshim: building' err)" 1 "the number of lines"
}

# thrice STATUS PROGRAM: a runner that hides its output starts it three times, and the last time through PATH.
thrice()
{
	# shellcheck disable=SC2016 # for the inner shell
	expect "$1" verbshim run -- sh -c 'exec 2>/dev/null; ./$0 & ./$0; wait; env -i PATH=/no:. $0' "$2"
}

expect 0 cc -static -o static look.c
thrice 1 static
says '\./static: it is static'
expect 1 verbshim-run -- ./static
says '\./static: it is static'
expect 0 verbshim cc x86_64-glibc --device -- -static -o linked look.c
thrice 5 linked
same "$(cat err)" ''
echo 'int main(void) { return 5; }' >tool.c
expect 0 cc -static-pie -o tool tool.c
thrice 5 tool
same "$(cat err)" ''
expect 1 verbshim run -- env VERBSHIM_FABRIC= ./static
same "$(cat err)" ''

# Another libc's loader would stop at the device's library, so the program runs without it.
expect 0 verbshim cc x86_64-musl --stock -- -o musl look.c
thrice 1 musl
says '\./musl: it is for another C library'
printf '#! ./musl -x\n' >script
chmod +x script
thrice 1 script
says '\./musl: it is for another C library'
expect 5 verbshim run --target x86_64-musl -- env -i ./script
lacks err "can't reach"

# Its status depends on the machine's binfmt_misc.
expect 0 verbshim cc armhf-glibc --stock -- -o arm look.c
expect 0 verbshim run -- sh -c './arm 2>/dev/null; true'
says '\./arm: it is for another architecture'
expect 1 verbshim run --target armhf-glibc -- sh -c 'qemu-arm -E LD_PRELOAD=libm.so.6 ./arm'
says '.*qemu-arm: -E LD_PRELOAD replaces'
expect 5 verbshim run --target armhf-glibc -- sh -c 'QEMU_SET_ENV=LD_PRELOAD=libm.so.6 qemu-arm ./arm'
same "$(cat err)" ''
expect 0 verbshim cc armhf-glibc --stock -- -static -o static_arm look.c
verbshim run --target armhf-glibc -- ./static_arm 2>err || true
says '.*/static_arm: it is static'

# A libibverbs that was built with IOCTL_MODE=ioctl goes to its first command without a probe.
cat >ioctl.c <<'END'
#include <errno.h>
#include <fcntl.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <sys/ioctl.h>
int main(void)
{
	struct ib_uverbs_ioctl_hdr header = { sizeof(header), UVERBS_OBJECT_DEVICE, UVERBS_METHOD_GET_CONTEXT };

	return ioctl(open("/dev/infiniband/uverbs0", O_RDWR), RDMA_VERBS_IOCTL, &header) && errno == ENOTTY;
}
END
expect 0 cc -o ioctl ioctl.c
thrice 1 ioctl
says '.*/ioctl: its rdma-core was built with IOCTL_MODE=ioctl'
expect 0 verbshim run -- ibv_devinfo
same "$(cat err)" ''

# A named fabric may last for days, and keeps nothing of a run that has ended.
# shellcheck disable=SC2016 # for the inner shell
expect 0 verbshim run --fabric "marks-$$" -- sh -c \
	'env -i VERBSHIM_FABRIC= TMPDIR="$TMPDIR" "$0" run --fabric "$1" -- ./static; ls "$VERBSHIM_FABRIC/.."' \
	"$BUILD/bin/verbshim" "marks-$$"
says '\./static: it is static'
lacks out marks

[ "$(id -u)" -eq 0 ] || skip "the rest passed, but only root can make a program that changes its user"

# Each of these only looks for the device. Their user has no account and no files.
user=61234
expect 0 cc -o dynamic look.c
cp dynamic setuid
cp dynamic setgid
chown $user setuid
chgrp $user setgid
chmod u+s setuid
chmod g+s setgid
for program in setuid setgid; do
	thrice 1 $program
	says "\./$program: it is setuid, setgid or has capabilities"
	expect 5 verbshim run -- setpriv --no-new-privs ./$program
	same "$(cat err)" ''
done

# A program that is setuid to the run's own user keeps the device, as sudo does in a run of root's.
cp dynamic own
chmod 4700 own
expect 5 verbshim run -- env -i ./own
same "$(cat err)" ''
rm own setuid setgid

mkdir -m 700 private
cp "$(verbshim run -- printenv VERBSHIM_PRELOAD)" private/libverbshim-soft.so
chmod a+rx .
expect 1 verbshim-run --preload private/libverbshim-soft.so -- setpriv --reuid $user sh -c './dynamic'
says "sh: its user or its root directory can't read"
cp "$BUILD/bin/verbshim-run" private/libverbshim-soft.so .
expect 1 verbshim-run --preload libverbshim-soft.so -- setpriv --reuid $user sh -c './dynamic; ./dynamic'
says "sh: its user or its root directory can't read the fabric"

# A capability that gives no power: CAP_WAKE_ALARM, permitted but not effective.
grep -q '^CapBnd:.*[89a-f][0-9a-f]\{8\}$' /proc/self/status || skip "the rest passed, but CAP_WAKE_ALARM is out of bounds"
cp dynamic capable
python3 -c 'import os, struct; os.setxattr("capable", "security.capability", struct.pack("<5I", 2 << 24, 0, 0, 8, 0))'
set -- env -u TMPDIR setpriv --reuid $user --regid $user --clear-groups ./verbshim-run --preload libverbshim-soft.so --
expect 5 "$@" env ./dynamic
expect 1 "$@" env ./capable
says '\./capable: it is setuid, setgid or has capabilities'
