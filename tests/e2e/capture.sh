#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# What --pcap writes is, to tshark, what Soft-RoCE sends, on every model. A full run captures Soft-RoCE again.
. "$ROOT/tests/lib.sh"
command -v tshark >/dev/null || skip "there is no tshark"
as_ordinary_user
here=$ROOT/tests/device/capture
export WIRESHARK_CONFIG_DIR="$work"
all='rc atomics mw naks uc ud multicast cm'
expect 0 cc -o traffic "$here/traffic.c" -lrdmacm -libverbs

# decode NAME: NAME.pcap has nothing wrong with it, and NAME gets its fields.
decode()
{
	expect 0 python3 "$here/fields.py" "$1.pcap"
	mv out "$1"
}

# capture NAME PARTS OPTION...
capture()
{
	name=$1 parts=$2
	shift 2
	# shellcheck disable=SC2086 # a list of words
	expect 0 timeout 400 verbshim run --devices 2 --pcap "$name.pcap" "$@" -- ./traffic 127.0.0.1 127.0.0.2 $parts
	decode "$name"
}

agree()
{
	diff "$1" "$2" >out || fail "$1 and $2 differ"
}

# fields FILE FILTER FIELD...: prints those fields of the packets that match, as one line.
fields()
{
	file=$1 filter=$2
	shift 2
	# shellcheck disable=SC2046 # a list of words
	expect 0 tshark -n --disable-protocol rpcordma -r "$file" -Y "$filter" -T fields $(printf -- '-e %s ' "$@")
	xargs <out
}

capture rxe "$all"
agree "$here/soft-roce.txt" rxe
same "$(grep -oE 'bth\.opcode=[0-9]+' rxe | cut -d= -f2 | sort -nu | xargs)" \
	"$({ seq 0 20 && seq 22 23 && seq 32 43 && seq 100 101; } | xargs)" "the list of opcodes"
same "$(fields rxe.pcap 'ipv6 && udp.checksum == 0' frame.number)" '' "the list of IPv6 packets with no checksum"

# The NAK names the packet that does not fit, which is the second.
capture overflow overflow
same "$(fields overflow.pcap infiniband.aeth infiniband.aeth.syndrome infiniband.bth.psn)" '97 16777212'

# The other models send the same, of what they have. Some releases of bnxt_re's provider spoil a fetch-and-add.
for nic in mlx5 mlx4; do
	capture $nic "$all" --nic $nic
	agree rxe $nic
done
for each in 'irdma rc naks ud multicast cm' 'bnxt_re rc naks ud cm'; do
	capture model "${each#* }" --nic "${each%% *}"
	capture reference "${each#* }"
	agree reference model
done

# transport FILE: leaves only the fields that are the same on both links.
transport()
{
	sed -E 's/\<(eth|ip|ipv6|udp|lrh|grh|cm\.req\.(prim_|pppmtu))[^ ]* ?//g; s/\<reserved[0-9]*=[^ ]* ?//g; s/=ip[0-9]+//g; s/ $//; s/^again$//' \
		"$1" >"$1.transport"
}

capture reference 'rc atomics naks uc ud cm'
transport reference
for nic in mlx5 mlx4 hfi1 qib; do
	capture model 'rc atomics naks uc ud cm' --nic $nic --set link_layer=infiniband
	transport model
	agree reference.transport model.transport
done
same "$(fields model.pcap 'frame.number <= 2' infiniband.lrh.slid infiniband.lrh.dlid infiniband.lrh.sl)" '320 321 3 321 320 3'
same "$(fields model.pcap 'infiniband.bth.opcode == 101' infiniband.grh.flowlabel infiniband.grh.hoplmt)" '344865 64'
capture groups multicast --nic mlx5 --set link_layer=infiniband
same "$(fields groups.pcap infiniband infiniband.lrh.dlid infiniband.grh.dgid)" '49153 ff0e::1234:5678 49153 ff0e::1'

refused "this card's link is EFA" verbshim run --nic efa --pcap none.pcap -- true
refused "this card's link is iWARP" verbshim run --nic siw --pcap none.pcap -- true

if [ -z "${TEST_FULL:-}" ]; then
	echo "SKIP: a new capture of Soft-RoCE, and a big-endian sender; only with ci/test --full" >&2
	exit 0
fi

# An atomic would leave its result in the buffer, in the CPU's byte order, for later messages to carry.
capture reference 'rc mw naks uc ud multicast cm'
expect 0 verbshim cc mips-glibc --source 65.0 -- -o traffic "$here/traffic.c" -lrdmacm -libverbs
capture mips 'rc mw naks uc ud multicast cm' --target mips-glibc --source 65.0
agree reference mips

needs_debian_kernel
"$ROOT/ci/install-packages" iproute2
expect 0 cc -o traffic "$here/traffic.c" -lrdmacm -libverbs
expect 0 cc -o sniff "$here/sniff.c"
# shellcheck disable=SC2086 # a list of words
expect 0 verbshim vm --no-kvm --time-limit 500 -- sh "$here/guest" $all
decode soft-roce
agree "$here/soft-roce.txt" soft-roce
