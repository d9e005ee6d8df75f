#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The whole suite on the reference, Soft-RoCE on a real kernel, where it fails only as is listed.
. "$ROOT/tests/lib.sh"

expect 0 verbshim-conformance --list
cut -f1 out >names
[ "$(wc -l <names)" -ge 400 ] || fail "there are fewer than 400 cases"
same "$(uniq -d names)" '' "a name that two cases have"
same "$(cut -f2 out | grep -vE '^(IBA A?[0-9]+[^:]*|[a-z_]+\([37]\)|Linux|verbshim): [a-zA-Z0-9]')" '' \
	"a rule with no source"
expect 2 verbshim-conformance --seed -1
expect 1 verbshim-conformance --list --filter 'no/such/*'

# As a static program, on rdma-core's archives.
expect 0 cmake -S "$ROOT" -B static -G Ninja -DCMAKE_BUILD_TYPE=None -DVERBSHIM_COMMAND=OFF \
	-DVERBSHIM_BOARD_PROGRAMS=ON -DVERBSHIM_CMOCKA_SOURCE="$(verbshim source --pin cmocka)" \
	-DVERBSHIM_STATIC_SUITE="$(pkg-config --static --libs librdmacm libibverbs)"
expect 0 ninja -C static verbshim-conformance
expect 1 ldd static/bin/verbshim-conformance

cat >in_guest <<'END'
verbshim doctor >doctor
echo $? >doctor.status
mv /dev/infiniband/rdma_cm /dev/infiniband/away
chmod 0600 /dev/infiniband/uverbs0
chmod a+rx .
setpriv --reuid 65534 ./verbshim-doctor >unwell
mv /dev/infiniband/away /dev/infiniband/rdma_cm
unshare --mount sh -c 'mount -t tmpfs none /etc/libibverbs.d && verbshim doctor' >unconfigured
verbshim conform --device rxe9 --out absent >absent.out
verbshim conform --filter 'mr/reregister/*' --out skipped >skipped.out
static/bin/verbshim-conformance --filter 'rc/write/*' --filter 'cm/connect/*' >static.tap
verbshim conform --out report
END
cp "$BUILD/bin/verbshim-doctor" .
needs_debian_kernel
expect 0 verbshim vm --no-kvm --time-limit 1500 -- sh in_guest
cat out
same "$(jq '.cases | length' report/report.json)" "$(wc -l <names)" "the number of cases"
same "$(jq -r '.cases[] | select(.status == "skip").name' report/report.json | grep -v ^xrc/ | xargs)" \
	'mr/reregister/access mr/reregister/translation'
has absent.out 'no RDMA device of that name'
has skipped.out '^Nothing ran'

same "$(cat doctor.status)" 0 "the doctor's status"
has doctor 'ok +rxe0: it opens'
has doctor 'from RDMA netlink'
has unwell 'PROBLEM +/dev/infiniband/uverbs0: Permission denied'
has unwell 'Next: modprobe rdma_ucm'
has unconfigured 'PROBLEM +rxe0: libibverbs does not list it'
expect 0 verbshim conform --tap static.tap --out static-report
