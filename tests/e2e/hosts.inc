# shellcheck shell=sh disable=SC2154 # lib.sh sets $work and $script
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What the tests of several hosts and of several users share.

# stage_for_others: root's checkout may be closed to other users, so they get a copy of what a test needs.
stage_for_others()
{
	expect 0 cmake --install "$BUILD" --prefix "$work/stage"
	mkdir -p stage/tests/e2e stage/docs/examples
	cp -r "$ROOT/tests/lib.sh" "$ROOT/tests/servers" "$ANNOUNCER" stage/tests
	cp "$script" "$ROOT/tests/e2e/hosts.inc" stage/tests/e2e
	cp "$ROOT/docs/examples/compose.yaml" stage/docs/examples
	chmod -R a+rX "$work"
	export ROOT="$work/stage" BUILD="$work/stage" ANNOUNCER="$work/stage/tests/libannounce.so"
	export PATH="$work/stage/bin:$PATH" HOME=/nonexistent
	mkdir -m 1777 tmp
	export TMPDIR="$work/tmp"
}

# pings ADDRESS COMMAND...: the run that COMMAND starts reaches the server $! at that address, and both end well.
pings()
{
	address=$1
	shift
	expect 0 "$@" --require-traffic -- timeout 120 rping -c -a "$address" -C 3 -V -v
	same "$(grep -c '^ping data' out)" 3
	wait $! || fail "the server has failed"
}

# is_rejected ADDRESS COMMAND...: that address exists, and nobody listens there.
is_rejected()
{
	address=$1
	shift
	expect 255 "$@" -- timeout 120 rping -c -a "$address" -C 1
	has err 'REJECTED, error 8$'
}
