#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# A peer that is lost, out of reach, or breaks the protocol gives an incomplete report that says so.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/peer.inc"
as_ordinary_user

# is_incomplete DIR CAUSE
is_incomplete()
{
	same "$(jq .incomplete "$1/report.json")" true "incomplete, in $1"
	jq -r '.problems[]' "$1/report.json" >problems
	grep -qE -- "$2" problems || fail "the problem in $1 is not $2: $(cat problems)"
}

# relayed DAMAGE TYPE N [OPTION...]: starts a listener, as $board, and peer_relay.py before it.
relayed()
{
	damage=$1 type=$2 first=$3
	shift 3
	listening board on_fabric -- verbshim conform --listen 127.0.0.2:0 --out board -- "$@"
	board=$pid direct=$endpoint
	listening relay timeout 400 python3 "$ROOT/tests/e2e/peer_relay.py" "$direct" "$damage" "$type" "$first"
}

# call: both ends and the relay end by themselves, and the run fails.
call()
{
	expect 1 on_fabric -- verbshim conform --peer "$endpoint" --out server \
		--filter rc/full/send_queue --filter rc/write/small
	ends_with 1 "$board"
	ends_with 0 "$pid"
}

# listeners_at PORT: prints the addresses, as Linux does in hexadecimal.
listeners_at()
{
	cat /proc/net/tcp /proc/net/tcp6 2>/dev/null |
		awk -v port="$(printf %04X "$1")" '$4 == "0A" && sub(":" port "$", "", $2) { print $2 }'
}

# The results up to the loss are kept. The first two outcomes are those of the path's probe.
relayed close outcome 4
listeners_at "${direct#*:}" >bound
has bound '^(0200007F|7F000002)$'
lacks bound '^0+$'
call
is_incomplete board '^The peer was lost in rc/full/send_queue: it has closed the connection'
is_incomplete server '^The peer was lost in rc/(full/send_queue|write/small): it has closed the connection'
same "$(cases_with pass board)" from_peer/rc/full/send_queue
same "$(fact board peer-device)" rxe0
has board/junit.xml '<failure'

# In the middle of a case, and before any.
relayed close step 5
call
is_incomplete board 'lost in the first message: it has closed'
is_incomplete server 'lost in the first message: it has closed'
relayed close greeting 1
call
is_incomplete board 'lost before its greeting: it has closed'

# The listener's own process dies, of SIGPIPE, once it has printed some results.
listening board on_fabric -- sh -c 'verbshim-conformance --listen 127.0.0.1:0 | sed "/^ok 3 /q"'
expect 1 on_fabric -- verbshim conform --peer "$endpoint" --out server
ends_with 0 "$pid"
is_incomplete server '^The peer was lost in [a-z_/]+: it has closed the connection'

# As if its cable were pulled. A listener that has a peer takes no other.
rm relay.out
mkfifo relay.out
exec 6<>relay.out
relayed silence step 1 --time-limit 2
on_fabric -- verbshim conform --peer "$endpoint" --out server -- --time-limit 2 >server.out &
server=$!
read -r _ <&6
expect 1 on_fabric -- verbshim conform --peer "$direct" --out second
is_incomplete second "can't be reached: Connection refused. Start it first, with --listen"
ends_with 1 "$server"
ends_with 1 "$board"
ends_with 0 "$pid"
is_incomplete board 'lost in the first message: it does not answer'
is_incomplete server 'lost in the first message: it does not answer'
exec 6<&-
rm relay.out

while read -r damage type cause; do
	relayed "$damage" "$type" 1 </dev/null
	call </dev/null
	is_incomplete board "$cause"
done <<'END'
http greeting what it sends is not the suite's protocol
oversize step what it sends is not the suite's protocol
truncate greeting greeting is malformed
version greeting The peer's suite is 9.*Use the same verbshim
retype plan a message out of turn
truncate plan a malformed message
truncate outcome a malformed message
inflate step not so: cap->max_send_wr <=
END

# A peer's words can't become results, or reach the terminal as they are.
relayed forge outcome 3
expect 0 on_fabric -- verbshim conform --peer "$endpoint" --filter rc/write/small --out server
ends_with 1 "$board"
same "$(cases_with fail board)" 'from_peer/rc/write/small to_peer/rc/write/small'
same "$(jq -c '[.incomplete, (.cases | length)]' board/report.json)" '[null,2]'
has board/logs/suite.tap '^# why: at the peer: \?\[2J$'
has board/logs/suite.tap '^# why: ok 9 - forged$'

# Two devices that can't reach each other are found out before any case.
listening board timeout 400 verbshim conform --nic rxe --listen 127.0.0.1:0 -- --time-limit 4
expect 1 timeout 400 verbshim conform --nic rxe --peer "$endpoint" --out server -- --time-limit 4
ends_with 1 "$pid"
is_incomplete server '^No RDMA message gets to the peer; .* one --fabric'
listening board timeout 400 verbshim conform --nic siw --listen 127.0.0.1:0
expect 1 timeout 400 verbshim conform --nic rxe --peer "$endpoint" --out server
ends_with 1 "$pid"
is_incomplete server "The peer's device is on iWARP, and this one is on RoCE"

# An address of the examples' is not this machine's, and no other takes its place.
expect 1 on_fabric -- verbshim conform --listen 203.0.113.77:0 --out board
is_incomplete board "can't listen on 203.0.113.77, port 0: "
