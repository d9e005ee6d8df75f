#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Network namespaces and containers as hosts of one fabric, all made by an ordinary user.
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/hosts.inc"

# The PID namespace takes every server with it, however the test ends.
if [ "${1:-}" != unshared ]; then
	set -- setpriv --pdeathsig KILL unshare --map-root-user --net --mount-proc --pid --kill-child
	if [ "$(id -u)" -eq 0 ]; then
		stage_for_others
		set -- setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
	fi
	"$@" ip link add name one type veth peer name other || skip "this user can't make namespaces with veth"
	"$@" "$ROOT/tests/e2e/device_hosts.sh" unshared
	exit
fi
mount -t tmpfs none /run
mkdir tmp bin
export TMPDIR="$work/tmp" PATH="$work/bin:$PATH"
fabric=$work/fabric
ip link add name bridge0 up type bridge

# add_host NAME [ADDRESS...]: the command NAME then runs its arguments there.
add_host()
{
	name=$1
	shift
	touch "/run/$name"
	unshare --net="/run/$name" ip link set lo up
	printf '#!/bin/sh\nexec nsenter --net=/run/%s "$@"\n' "$name" >"bin/$name"
	chmod +x "bin/$name"
	ip link add name "to_$name" up master bridge0 type veth peer name eth0 netns "/run/$name"
	"$name" ip link set eth0 addrgenmode none
	"$name" ip link set eth0 up
	for address; do
		"$name" ip address add "$address" dev eth0
	done
}
add_host ann 192.0.2.11/24
add_host bob 198.51.100.12/24 192.0.2.12/24
add_host bare

# on HOST OPTION...: a run on the shared fabric.
cat >bin/on <<END
#!/bin/sh
host=\$1
shift
exec "\$host" verbshim run --fabric '$fabric' "\$@"
END
chmod +x bin/on
port=/sys/class/infiniband/rxe0/ports/1

# listens COMMAND...: the run that it starts has a server for three pings, as $!.
listens()
{
	serve "$@" -- timeout 120 rping -s -C 3 -V
}

# hold HOST: keeps a run going there, as $held, whose program has no device open.
hold()
{
	mkfifo held
	setsid on "$1" -- sh -c 'echo >held; exec sleep 600' &
	held=$!
	read -r _ <held
	rm held
}

# end SIGNAL PID: ends a run that leads its process group, and waits until all of it has gone.
end()
{
	kill -s "$1" -- "-$2"
	wait "$2" && fail "the run has ended by itself"
	while kill -s 0 -- "-$2" 2>/dev/null; do
		sleep 0.01
	done
}

# The compose file's commands, each in a container with its own /run, TMPDIR, PIDs and IPC.
mkdir volume
cat >compose.py <<'END'
import os, sys, yaml
from typing import Any, Dict

service: Dict[str, Any] = yaml.safe_load(open(sys.argv[1]))["services"][sys.argv[2]]
host: str = {"192.0.2.11": "ann", "192.0.2.12": "bob"}[service["networks"]["rdma"]["ipv4_address"]]
mounts: str = 'mount -t tmpfs none /run && mount -t tmpfs none tmp && mkdir "$0" && mount --bind volume "$0" && exec "$@"'
os.execvp(host, [host, "unshare", "--ipc", "--uts", "--mount-proc", "--pid", "--kill-child", "sh", "-c", mounts,
                 service["volumes"][0].split(":")[1], *service["command"]])
END
serve /usr/bin/python3 compose.py "$ROOT/docs/examples/compose.yaml" server
expect 0 timeout 120 /usr/bin/python3 compose.py "$ROOT/docs/examples/compose.yaml" client
same "$(grep -c '^ping data' out)" 3
wait $!
same "$(ls -A volume)" '' "what is left"

# Each host has its own identity and addresses.
hold ann
expect 0 on ann -- cat $port/../../node_guid $port/gids/0 $port/gids/1 $port/gids/2 $port/gid_attrs/ndevs/1
same "$(xargs <out)" "0276:7368:6900:0001 fe80:0000:0000:0000:0076:73ff:fe68:0001 \
0000:0000:0000:0000:0000:ffff:c000:020b 0000:0000:0000:0000:0000:ffff:7f00:0001 eth0"
expect 0 on bob -- ibv_devinfo -v
has out 'node_guid:.*0276:7368:6900:0101$'
has out 'GID\[  2\]:.*::ffff:192\.0\.2\.12'
lacks out '192\.0\.2\.11'
expect 255 on bob -- rping -s -a 192.0.2.11
has err 'Cannot assign requested address'

# Both listen at the same port. Loopback, another directory, a name and a private run reach nobody else's.
listens on ann
first=$!
is_rejected 127.0.0.1 on bob
is_rejected 192.0.2.11 ann verbshim run
is_rejected 192.0.2.11 ann verbshim run --fabric fabric
is_rejected 192.0.2.11 ann verbshim run --fabric ./other
expect 255 bob verbshim run -- rping -c -a 192.0.2.11
has err 'ADDR_ERROR, error -19$'
expect 255 on bare -- rping -c -a 192.0.2.11
has err 'ADDR_ERROR, error -101$'
listens on bob
pings 192.0.2.12 on ann
expect 0 on bob --pcap both.pcap -- timeout 120 rping -c -a 192.0.2.11 -C 3 -V
wait $first
same "$(stat -c %a "$fabric" "$fabric/verbshim-fabric" | xargs)" '700 700'

# The source is the address in the peer's subnet, and the capture has both directions.
od -An -v -tx1 both.pcap | tr -d '\n' >frames
has frames 'c0 00 02 0c c0 00 02 0b'
has frames 'c0 00 02 0b c0 00 02 0c'
lacks frames 'c6 33 64 0c'

# pair 'SERVER' 'CLIENT' OPTION...: the server is on ann, and the client on bob.
# shellcheck disable=SC2086 # lists of words
pair()
{
	server=$1 client=$2
	shift 2
	serve on ann "$@" --require-traffic -- timeout 120 $server >served 2>&1
	expect 0 on bob "$@" --require-traffic -- timeout 120 $client
	wait $! || fail "the server has failed: $(cat served)"
	lacks served 'invalid data'
}
for transport in rc uc ud; do
	set -- "ibv_${transport}_pingpong --iters 20 --size 512 --chk --events"
	pair "$1 --gid-idx 1" "$1 --gid-idx 2 192.0.2.11"
	has out 'remote address.*::ffff:192\.0\.2\.11$'
done
pair 'ibv_rc_pingpong -e -n 20 -g 0' 'ibv_rc_pingpong -e -n 20 -g 0 192.0.2.11'
pair 'ibv_xsrq_pingpong -e -n 20 -g 1' 'ibv_xsrq_pingpong -e -n 20 -g 2 192.0.2.11' --nic mlx5
pair 'udaddy -b 192.0.2.11' 'udaddy -s 192.0.2.11'
pair 'mckey -m 239.0.0.1 -b 192.0.2.11' 'mckey -m 239.0.0.1 -b 192.0.2.12 -s'

# A QP that is given a loopback GID does not reach another host, and the run says why.
serve setsid on ann -- ibv_rc_pingpong -e -g 2 >served 2>&1
expect 1 on bob -- timeout 120 ibv_rc_pingpong -e -g 3 192.0.2.11
has err 'leads to one host, and QP 0x[0-9a-f]+ is on another'
end KILL $!

# Another card may join. Another link or number of devices is refused, and harms nobody.
listens on ann
refused "running on RoCE, and this run's hfi1 is on InfiniBand" on bob --nic hfi1 -- true
refused 'running, with --devices 1' on bob --devices 2 -- true
pings 192.0.2.11 on bob --nic mlx5

# An address that comes later raises the event, moves no other GID, and reaches a listener that is older.
mkfifo events
setsid on ann -- ibv_asyncwatch >events &
watcher=$!
exec 7<events
read -r _ <&7
listens on ann
ann ip address add 192.0.2.21/24 dev eth0
pings 192.0.2.21 on bob
expect 0 timeout 120 head -n 1 <&7
has out IBV_EVENT_GID_CHANGE
ann ip address del 192.0.2.21/24 dev eth0
expect 0 timeout 120 head -n 1 <&7
has out IBV_EVENT_GID_CHANGE
expect 0 on ann -- sh -c 'ip address add 192.0.2.22/24 dev eth0 && cat $0/gids/[124] &&
	ip address del 192.0.2.22/24 dev eth0 && cat $0/gids/4' $port
same "$(cut -d: -f7- out | xargs)" 'c000:020b 7f00:0001 c000:0216 0000:0000'
end TERM $watcher

# IPv6, which a kernel may lack.
if [ -e /proc/net/if_inet6 ]; then
	ann ip address add 2001:db8::11/64 dev eth0 nodad
	bob ip address add 2001:db8::12/64 dev eth0 nodad
	pair 'rping -s -a 2001:db8::11 -C 3 -V' 'rping -c -a 2001:db8::11 -C 3 -V'
fi

# A client waits for an address that no host has yet.
listens on ann
server=$!
mkfifo trace
on bob --trace -- timeout 120 rping -c -a 192.0.2.23 -C 3 -V 2>trace &
exec 7<trace
grep -q 'waiting for a host' <&7 || fail "the client did not wait"
ann ip address add 192.0.2.23/24 dev eth0
cat <&7 >err
wait $! || fail "the client has failed"
wait $server

# A killed host ends its peer's connection, and takes its address with it. Another host can then have that.
add_host cat1 192.0.2.13/24
serve setsid on cat1 -- rping -s
server=$!
mkfifo data
on bob -- timeout 120 rping -c -a 192.0.2.13 -v >data 2>err &
exec 7<data
read -r _ <&7
end KILL $server
cat <&7 >/dev/null
wait $! && status=0 || status=$?
[ "$status" -ne 124 ] || fail "the client hangs"
has err 'client DISCONNECT EVENT'
expect 255 on bob -- timeout 120 rping -c -a 192.0.2.13
has err 'ADDR_ERROR, error -110$'
add_host cat2 192.0.2.13/24
listens on cat2
pings 192.0.2.13 on bob

# If the last run is killed, the next inherits nothing and clears up, but leaves what is not the fabric's.
echo mine >"$fabric/notes"
end KILL "$held"
[ -e "$fabric/verbshim-fabric/locks" ] || fail "the killed run has left nothing"
expect 0 on bob --nic hfi1 --devices 2 -- ls /sys/class/infiniband
same "$(xargs <out)" 'hfi1_0 hfi1_1'
same "$(ls -A "$fabric")$(ls -A tmp)" notes "what is left"

# The other links.
for nic in hfi1 siw ${TEST_FULL:+mlx5 mlx4 irdma bnxt_re}; do
	pair 'rping -s -C 3 -V' 'rping -c -a 192.0.2.11 -C 3 -V' --nic "$nic"
done
pair 'ibv_rc_pingpong -e -n 20' 'ibv_rc_pingpong -e -n 20 192.0.2.11' --nic hfi1
has out 'local address: +LID 0x0150,'
has out 'remote address: LID 0x0140,'
pair 'ibv_ud_pingpong -n 20 -g 0' 'ibv_ud_pingpong -n 20 -g 0 192.0.2.11' --nic efa

# One private run whose programs enter the hosts, of which one gets its address only then.
expect 0 verbshim run --require-traffic -- sh -ec '. "$ROOT/tests/servers/serve.inc"
	bare cat $0/gids/1
	bare ip address add 192.0.2.14/24 dev eth0
	bare cat $0/gids/1
	bare realpath $0
	serve bare timeout 120 rping -s -C 3 -V
	bob timeout 120 rping -c -a 192.0.2.14 -C 3 -V
	wait $!' $port
same "$(sed 's/.*ffff://' out | xargs)" "7f00:0001 c000:020e /sys/devices/virtual/infiniband/rxe0/ports/1"

# Each host has its own counters and resources, whether the run has entered it or was started there.
expect 0 verbshim run -- sh -ec '"$ROOT/tests/servers/rping" rping 127.0.0.1 3 >/dev/null
	cat $0; ann cat $0; ann stat -c %F /dev/infiniband/uverbs0' $port/hw_counters/sent_pkts
same "$(sed 's/^[1-9][0-9]*$/some/' out | xargs)" 'some 0 character special file'
listens on ann
expect 0 on ann -- rdma resource show cm_id
has out LISTEN
expect 0 on bob -- rdma resource show cm_id
lacks out LISTEN
pings 192.0.2.11 on bob

# What is no fabric is refused, and is not written through.
refused "can't share a fabric in .*notes: Not a directory" verbshim run --fabric "$fabric/notes" -- true
refused "can't share a fabric in no/such: No such file" verbshim run --fabric no/such -- true
hold ann
mv "$fabric/verbshim-fabric/locks" locks
ln -s ../notes "$fabric/verbshim-fabric/locks"
refused damaged on bob -- true
mv locks "$fabric/verbshim-fabric/locks"
printf '\001' | dd of="$fabric/verbshim-fabric/description" conv=notrunc status=none
refused 'another release' on bob -- true
end TERM "$held"
mkdir kept
echo mine >kept/notes
ln -s ../kept "$fabric/verbshim-fabric"
refused "can't use .*verbshim-fabric" on bob -- true
same "$(cat "$fabric/notes" kept/* | xargs)" 'mine mine'
