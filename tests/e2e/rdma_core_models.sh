#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The command's options for models. The matrix, compare and run each notice a patch that breaks a
# provider only at run time.
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/e2e/planted.inc
. "$ROOT/tests/e2e/planted.inc"
set -- --target x86_64-glibc --variant shim --cflags "$cflags" --out report

refused '--nic mlx6: the models are rxe, mlx5' verbshim matrix --source 65.0 "$@" --nic mlx6
refused 'nothing runs on a model' verbshim matrix --source 65.0 "$@" --nic mlx5 --build-only
refused 'give --source and --nic' verbshim run --nic mlx5 --check-barriers -- true
refused 'give --nic' verbshim conform --set link_layer=infiniband --out report

expect 0 verbshim run --nic mlx5 --set link_layer=infiniband -- ibv_devinfo
has out 'link_layer:.*InfiniBand'
expect 0 verbshim conform --nic mlx5 --set link_layer=infiniband --filter rc/send/small --out report
same "$(jq -r '.run | .device, .link' report/report.json | xargs)" 'mlx5_0 infiniband'

# A static program, with this machine's archives. Nothing can be preloaded into a static server.
examples=$source/librdmacm/examples
# shellcheck disable=SC2046 # a list of words
expect 0 verbshim cc x86_64-glibc --device -- -static -o rping "$examples/rping.c" "$examples/common.c" \
	-DWRAP "$ROOT/tests/servers/announce.c" -Wl,--wrap=rdma_listen -Wl,-u,verbs_provider_all \
	$(pkg-config --static --libs librdmacm libibverbs)
for nic in mlx5 mlx4; do
	expect 0 verbshim run --nic $nic --require-traffic -- timeout 120 "$ROOT/tests/servers/rping" ./rping 127.0.0.1 5
	same "$(grep -c '^ping data: rdma-ping-' out)" 5 "the number of pings on $nic"
done

# A model that a cell can't run is shown as not checked.
expect 0 verbshim matrix --source "$ROOT/tests/e2e/miniature" --target x86_64-glibc --variant stock \
	--out report --nic mlx5 --nic rxe --nic mlx5
same "$(cell report '.checks.conformance_mlx5.status, (.command | map(select(. == "--nic")) | length)' | xargs)" 'skip 1'
has out ' 2 built, 0 moved data '

plant no-barrier.patch mlx5/qp.c post_send_db '/udma_to_device_barrier/d'
finding='mlx5: providers/mlx5/qp\.c:[0-9]+: .*no udma_to_device_barrier'

# Data still moves, as this CPU keeps stores in order.
expect 1 verbshim matrix --source 65.0 "$@" --patch no-barrier.patch
same "$(cell report '.checks.models.status, .checks.barriers.status' | xargs)" 'pass fail'
has out "the barrier check fails for $finding"

[ -n "${TEST_FULL:-}" ] || exit 0
mkdir series
cp no-barrier.patch series/1.patch
plant series/2.patch mlx4/qp.c set_raddr_seg 's/htobe32\(rkey\)/rkey/'
expect 1 verbshim compare 65.0 series "$@"
cat out
same "$(cell report '.changes[] | select(.bad) | "\(.step) \(.change) \(.kind) \(.name)"' | sort)" \
	'1 broken barrier mlx5
2 broken provider mlx4'
plant swapped.patch mlx5/qp.c set_raddr_seg 's/htobe32\(rkey\)/rkey/'
expect 1 verbshim compare 65.0 swapped.patch "$@"
has out '^NEW broken provider: mlx5 \(conformance cases fail: '
same "$(cell report '.reached, any(.exercised[]; . == "mlx5")' | xargs)" 'conformed false'

# By hand.
set -- --nic mlx5 --check-barriers -- verbshim-conformance --filter rc/send/small
expect 0 verbshim run --source 65.0 "$@"
cp -r "$source" tree
chmod -R u+w tree
expect 0 patch -d tree -p1 -i "$PWD/no-barrier.patch"
expect 1 verbshim run --source tree "$@"
has out ": barrier: $finding"
refused 'the rxe provider has no barriers' verbshim run --source 65.0 --nic rxe --check-barriers -- true
refused 'needs a source' verbshim run --source 44.0 --nic mlx5 --check-barriers -- true
