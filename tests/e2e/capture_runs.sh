#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Whose packets --pcap writes, and what becomes of the file when a process is killed or a write fails.
. "$ROOT/tests/lib.sh"
command -v tshark >/dev/null || skip "there is no tshark"
if [ -z "${SMALL_DISK:-}" ] && mkdir small && unshare -rm mount -t tmpfs none small 2>/dev/null; then
	# shellcheck disable=SC2016 # the inner shell expands them
	SMALL_DISK=$work/small unshare -rm sh -c 'mount -t tmpfs -o size=64k none "$SMALL_DISK" && exec "$0"' "$script"
	exit
fi
rm -rf small
as_ordinary_user
export WIRESHARK_CONFIG_DIR="$work"
expect 0 cc -o traffic "$ROOT/tests/device/capture/traffic.c" -lrdmacm -libverbs
traffic='./traffic 127.0.0.1 127.0.0.2'

# packets FILE: prints each one's opcode and MAD attribute. tshark fails on a file that ends within a frame.
packets()
{
	expect 0 tshark -n -r "$1" -T fields -e infiniband.bth.opcode -e infiniband.mad.attributeid
	xargs <out
}

size()
{
	stat -c %s "$1"
}

# captures STATUS FILE PARTS
captures()
{
	# shellcheck disable=SC2086 # lists of words
	expect "$1" verbshim run --devices 2 --pcap "$2" -- $traffic $3
}

# The file holds the program's data, so it is private even if it was not.
echo 'more than a capture with no packet has' >empty.pcap
chmod 644 empty.pcap
expect 7 verbshim run --pcap empty.pcap -- sh -c 'exit 7'
same "$(stat -c '%a %s' empty.pcap) $(packets empty.pcap)" '600 24 '
refused "can't write nowhere/a.pcap: No such file" verbshim run --pcap nowhere/a.pcap -- touch ran
refused "can't write /dev/full: No space left" verbshim run --pcap /dev/full -- touch ran
refused "standard output is the program's" verbshim run --pcap - -- touch ran
refused 'another run is writing' verbshim run --pcap a.pcap -- verbshim run --pcap a.pcap -- touch ran
[ ! -e ran ] || fail "the program ran without its capture"

# Two runs talk over IPv6. The one that is captured has both directions, whichever it is.
for captured in server client; do
	fabric=capture-$$-$captured
	[ $captured = server ] && server=--pcap=server.pcap client='' || server='' client=--pcap=client.pcap
	serve verbshim run --fabric "$fabric" ${server:+"$server"} -- timeout 120 rping -s -a :: -C 1 >served 2>&1
	expect 0 verbshim run --fabric "$fabric" ${client:+"$client"} -- timeout 120 rping -c -a ::1 -C 1
	wait $! || fail "the server failed: $(cat served)"
	expect 0 tshark -n -r $captured.pcap -Y 'ipv6.dst == ::1 && !_ws.malformed' -T fields \
		-e infiniband.mad.attributeid -e infiniband.cm.req.ip_cm.dip6
	same "$(head -n 3 out | xargs)" '0x0010 ::1 0x0013 0x0014' "the handshake that the $captured captured"
	same "$(packets $captured.pcap | xargs -n 1 | grep -xE '4|10|12|16' | xargs)" '4 12 16 4 4 10 4' \
		"the ping that the $captured captured"
done

# An outer run's capture has an inner run's packets, and not the other way round. It needs no environment.
expect 0 verbshim run --devices 2 --pcap outer.pcap -- \
	sh -ec "env -i $traffic ud; verbshim run --pcap inner.pcap -- $traffic atomics"
same "$(packets inner.pcap)" '20 18 19 18'
same "$(packets outer.pcap)" '100 101 100 20 18 19 18'

# A program that is killed loses nothing, and neither does a run whose whole process group is.
captures 0 whole.pcap 'rc uc'
captures 137 killed.pcap 'rc uc die'
same "$(size killed.pcap)" "$(size whole.pcap)" "the size after a kill"
expect 137 setsid -w sh -c "verbshim run --devices 2 --pcap group.pcap -- sh -c '$traffic rc uc; kill -KILL 0'"
expect 0 flock -w 60 group.pcap true
same "$(size group.pcap)" "$(size whole.pcap)" "the size after the group was killed"

mkfifo pipe
cat pipe >piped.pcap &
captures 0 pipe 'rc uc'
wait $!
same "$(size piped.pcap)" "$(size whole.pcap)" "the size through a FIFO"

# When a write fails, the program still runs to its end, and the run fails.
head -c 100 pipe >/dev/null &
expect 2 verbshim run --devices 2 --pcap pipe -- sh -c "$traffic rc uc && echo ended"
same "$(cat out)" ended
has err "can't write pipe: Broken pipe"

[ -n "${SMALL_DISK:-}" ] || skip "this user can't mount a tmpfs in a user namespace"
cut=$SMALL_DISK/cut.pcap
expect 2 verbshim run --devices 2 --pcap "$cut" -- sh -c "$traffic rc uc && echo ended"
same "$(cat out)" ended
has err "can't write $cut: No space left on device; it ends after $(size "$cut") bytes"
kept=$(packets "$cut")
case $(packets whole.pcap) in
"$kept "*) ;;
*) fail "what was kept is not the start of the whole" ;;
esac
[ "$(size "$cut")" -gt 64000 ] || fail "frames that had room were lost"
