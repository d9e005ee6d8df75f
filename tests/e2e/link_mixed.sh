#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Programs on different models share a fabric, if their links are of one type.
. "$ROOT/tests/lib.sh"

# A program's TCP port is fixed, so the long form takes a network of its own.
if [ -n "${TEST_FULL:-}" ] && [ -z "${IS_ISOLATED:-}" ]; then
	unshare --map-root-user --net true || skip "this user can't make a network namespace"
	IS_ISOLATED=1 unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh "$script"
	exit
fi
as_ordinary_user
fabric=mixed-$$

# talks SERVER CLIENT: those commands succeed on $server and $client, two models with the link layer $layer.
# shellcheck disable=SC2086 # commands and their options
talks()
{
	serve verbshim run --fabric "$fabric" --set "link_layer=$layer" --nic "$server" -- timeout 120 $1 >served 2>&1
	expect 0 verbshim run --fabric "$fabric" --set "link_layer=$layer" --nic "$client" --require-traffic -- \
		timeout 120 $2
	wait $! || fail "$1 fails on $server: $(cat served)"
}

# rping sends, reads and writes, and checks every byte. udaddy answers through an AH made from a completion.
talk_through_cm()
{
	talks 'rping -s -C 3 -S 60000 -V' 'rping -c -a 127.0.0.1 -C 3 -S 60000 -V -v'
	same "$(grep -c '^ping data: rdma-ping-' out)" 3 "the pings from $client to $server"
	talks udaddy 'udaddy -s 127.0.0.1'
}

# The server prints a line for each page that is wrong, and still succeeds.
talk_by_address()
{
	[ "$layer" = ethernet ] && gid='-g 0' || gid=
	for program in 'ibv_rc_pingpong -s 20000' 'ibv_ud_pingpong -s 1024'; do
		talks "$program $gid -c -e -n 20" "$program $gid -c -e -n 20 127.0.0.1"
		lacks served 'invalid data'
	done
}

# models_talk LINK_LAYER MODEL...: each with the first, both ways; or in the long form, each with every other.
models_talk()
{
	layer=$1
	shift
	for server; do
		for client; do
			if [ "$server" != "$client" ] && [ -n "${TEST_FULL:-}" ]; then
				talk_through_cm
				talk_by_address
			elif [ "$server" != "$client" ] && { [ "$server" = "$1" ] || [ "$client" = "$1" ]; }; then
				talk_through_cm
			fi
		done
	done
}

models_talk ethernet rxe mlx5 mlx4 irdma bnxt_re
models_talk infiniband mlx5 mlx4 hfi1 qib

# A run inside another sees only its own card, and has the outer run's unless it names one.
list='ls /sys/class/infiniband && ibv_devinfo -l | tail -n +2'
expect 0 verbshim run --devices 2 -- sh -c "verbshim run --nic mlx5 -- verbshim run -- sh -c '$list' && $list"
same "$(xargs -n 2 <out | while read -r one other; do printf '%s\n' "$one" "$other" | sort; done | xargs)" \
	'mlx5_0 mlx5_1 mlx5_0 mlx5_1 rxe0 rxe1 rxe0 rxe1'
same "$(cat err)" ''
# shellcheck disable=SC2016 # the inner shell expands it
expect 0 verbshim run --require-traffic -- sh -ec '. "$ROOT/tests/servers/serve.inc"
	serve timeout 120 rping -s -C 3 -S 60000 -V
	verbshim run --nic mlx5 -- timeout 120 rping -c -a 127.0.0.1 -C 3 -S 60000 -V -v
	wait $!'
same "$(grep -c '^ping data: rdma-ping-' out)" 3

# A run that does not ask for a link takes the fabric's, if its card can.
set -- verbshim run --nic mlx5 --set link_layer=infiniband --fabric "$fabric" --
expect 0 "$@" verbshim run --nic mlx5 --fabric "$fabric" -- cat /sys/class/infiniband/mlx5_0/ports/1/link_layer
same "$(cat out)" InfiniBand
refused "running on InfiniBand, and this run's rxe is on RoCE" "$@" verbshim run --nic rxe -- true
refused "running on InfiniBand, and this run's mlx5 is on RoCE" \
	"$@" verbshim run --fabric "$fabric" --set link_layer=ethernet -- true
