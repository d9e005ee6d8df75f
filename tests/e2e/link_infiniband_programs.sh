#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Debian's programs on an InfiniBand link, where they need no GID, and other releases.
. "$ROOT/tests/lib.sh"
needs_full_run
unshare --map-root-user --net true || skip "this user can't make a network namespace"
"$ROOT/ci/install-packages" perftest qperf ucx-utils iproute2
set -- --nic mlx5 --set link_layer=infiniband

for release in 33.2 65.0; do
	expect 0 verbshim run "$@" --source $release -- verbshim conform --out $release -- --jobs 8
done

# The usual commands, without their GID index. Their TCP ports are fixed, so they get a network of their own.
cp -r "$ROOT/tests/applications" "$ROOT/tests/servers" .
# shellcheck disable=SC2016 # the table's own variable
sed -i 's/ -[gx] $GID//' applications/programs.tsv

# UCX's ud_mlx5 writes its address vectors and reads its CQEs itself.
printf '%s\t%s\t%s\t%s\n' 'UCX ud_mlx5' 'ucx_perftest -t am_lat -x ud_mlx5 -d mlx5_0:1 -D bcopy -n 100 -w 10' \
	+127.0.0.1 'Final: +100[ ]' >>applications/programs.tsv
expect 0 unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh \
	verbshim run "$@" -- applications/run 127.0.0.1 none '^(ibv?_|r|u|mckey|qperf, without|UCX ud_mlx5)'
cat out
same "$(cut -f2 out | sort | uniq -c | xargs)" '33 works'
