# shellcheck shell=sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# shellcheck disable=SC2154 # lib.sh sets it

needs_own_network()
{
	unshare --map-root-user --net true || skip "this user can't make a network namespace"
}

# on_network loopback|ethernet COMMAND...: runs it as an ordinary user, in a network of its own.
on_network()
{
	echo 'link set lo up' >"$work/network"
	[ "$1" = loopback ] || cat >>"$work/network" <<-'END'
		link add near type veth peer name far
		address add 192.0.2.1/24 dev near
		link set near up
		link set far up
	END
	shift
	# shellcheck disable=SC2016 # for the inner shell
	unshare --map-root-user --net sh -c 'ip -batch "$0" && exec "$@"' "$work/network" \
		unshare --map-user=1000 --map-group=1000 "$@"
}
