#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The suite between two runs of the software device: its report, and the faults that it finds at either end.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/peer.inc"
as_ordinary_user

# misused COMPLAINT OPTION...
misused()
{
	complaint=$1
	shift
	expect 2 verbshim-conformance --list "$@"
	has err "$complaint"
}

for wrong in '' :1 'a b' host: host:65536 host:http '[::1' '[::1]1' '[]:1'; do
	misused 'not HOST, HOST:PORT or' --listen "$wrong"
done
misused 'one --listen or one --peer' --listen 127.0.0.1 --peer 127.0.0.1
misused 'one case at a time' --peer 127.0.0.1 --jobs 2
misused 'the peer chooses' --listen 127.0.0.1 --filter 'rc/*'
misused 'the peer chooses' --listen 127.0.0.1 --seed 2
misused '2 KiB together' --peer 127.0.0.1 --filter "$(printf %02048d 0)"
refused 'a run that is over' verbshim conform --tap any --peer 127.0.0.1 --out report
refused 'for a run with a peer' verbshim conform --peer-deviations any --out report

# Every case, between two different cards. Each end's report has its own view of the one run.
listening board on_fabric --nic mlx5 -- verbshim conform --listen 127.0.0.1:0 --out board
expect 0 on_fabric --nic rxe --require-traffic -- verbshim conform --peer "$endpoint" --seed 7 --out server
ends_with 0 "$pid"
cat out
is_whole server
same "$(fact server device peer-device deviations peer-deviations seed)" \
	'rxe0 mlx5_0 verbshim.ini verbshim_mlx5.ini 7'
same "$(fact board device peer-device seed)" 'mlx5_0 rxe0 7'
has out "^this end: $(uname -n), $(uname -m), .*-endian, rdma-core [0-9.]+, rxe0 \\(verbshim\\)\$"
has out '^the peer: .*, mlx5_0 \(verbshim_mlx5\)$'
has server/index.html '<b>peer-device</b> mlx5_0'
same "$(cases_with skip server)" 'to_peer/srq/resize from_peer/srq/resize' "what is skipped"
same "$(cases_with known server | xargs -n 1 | grep short_result)" from_peer/rc/fetch_add/short_result
same "$(cases_with known board | xargs -n 1 | grep short_result)" to_peer/rc/fetch_add/short_result

# deviating STATUS OPTION SIDE: with that in place of the deviation of mlx5's, on the saved run.
deviating()
{
	printf '[quirk]\nreason = it is odd\ncases = rc/fetch_add/short_result\n%s\n' "${3:+side = $3}" >card.ini
	expect "$1" verbshim conform --tap server/logs/suite.tap "$2" card.ini --out listed
}

deviating 0 --peer-deviations requester
has listed/report.json 'at the peer: it is odd'
deviating 0 --peer-deviations ''
deviating 1 --peer-deviations responder
has out '^fail to_peer/rc/fetch_add/short_result: it passes, but is listed'
has out '^fail from_peer/rc/fetch_add/short_result: '
deviating 1 --peer-deviations loopback
same "$(cases_with fail listed)" from_peer/rc/fetch_add/short_result
deviating 2 --peer-deviations left
has err 'side is requester, responder or loopback'

# Both ends keep to what the lesser card can do. A baseline counts only the cases that were chosen.
listening board on_fabric --set atomics=off --set max_sge=2 --set mtu=9000 -- verbshim conform --listen 127.0.0.1:0
expect 1 on_fabric -- verbshim conform --peer "$endpoint" --baseline server --out lesser \
	--filter rc/fetch_add/basic --filter rc/write/pieces --filter 'ud/send/*'
ends_with 0 "$pid"
same "$(cases_with fail lesser)" '' "what fails"
same "$(cases_with skip lesser)" 'to_peer/rc/fetch_add/basic from_peer/rc/fetch_add/basic'
has out "don't now: to_peer/rc/fetch_add/basic, from_peer/rc/fetch_add/basic\$"
has board.out '^the peer: '

# A failure has its direction, and the end that saw it.
with_fault shifted_target rc/write/small
same "$(cases_with fail faulty)" from_peer/rc/write/small
has out '^fail [^ ]* at this end: byte [0-9]+ of a buffer'
with_fault flipped_bit rc/send/many_packets
same "$(cases_with fail faulty)" to_peer/rc/send/many_packets
has out '^fail [^ ]* at the peer: byte [0-9]+ of a buffer'
