#!/usr/bin/python3
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
"""fields.py FILE: prints a line for each RDMA packet, with every field that tshark finds in it.

A field is left out while it keeps its last value. Numbers that an implementation may choose, such as QP numbers,
are named in the order in which they appear. Wireshark checks no ICRC or VCRC, so that is done here.
It is an error for Wireshark to warn of anything but a UDP checksum of 0 over IPv6, which Soft-RoCE sends.
"""
import re
import subprocess
import sys
import xml.etree.ElementTree as tree
import zlib
from collections.abc import Iterator

ERF = 197
Fields = Iterator[tuple[str, str]]

# Wireshark's own sums, groups and copies of fields.
DERIVED = re.compile(r'_ws|resolved|oui|\.addr|host$|\.[il]g$|stream|time_|status$|\.port$|udp\.payload|'
                     r'mad\.data|smpdata|\.syndrome\.|dsfield\.|flags\.|tclass\.|_sa_mac|slaac|\.crc$|ip\.checksum')

# Where docs/capture.md says that Soft-RoCE differs.
FREE = re.compile(r'ip\.id$|ipv6\.flow|prim_flowlabel|udp\.srcport|udp\.checksum|caguid|pktrate|tgtackdelay|localacktout')

CHOSEN = {
    'qp': r'destqp|srcqp|localqpn|remoteqpn',
    'key': r'r_key|ieth',
    'ip': r'^ip(v6)?\.(src|dst)$|gid|ip_cm\.[sd]ip',
    'id': r'commid|cm\.re[qp]$',
    'transaction': r'transactionid',
    'psn': r'startpsn',
}
FIXED = re.compile(r'^0x0*[01]$|^0x0*ffffff$|^ff0e:|^239\.|^::$')

names: dict[tuple[str, int | str], str] = {}


def named(field: str, value: str) -> str:
    if field == 'bth.psn':
        return names.get(('psn', int(value)), value)
    for kind, pattern in CHOSEN.items():
        if re.search(pattern, field) and not FIXED.search(value):
            number = value.replace(':', '') if field == 'ieth' else value
            key = kind, value if kind == 'ip' else int(number, 16)
            return names.setdefault(key, kind + str(sum(each[0] == kind for each in names)))
    return value


def short(value: str) -> str:
    return value if len(value) < 40 else f'crc:{zlib.crc32(value.encode()):08x}'


def vcrc(packet: bytes) -> bytes:
    """Bit by bit, as the specification draws the register."""
    register = 0xffff
    for byte in packet:
        for bit in range(8):
            feedback = (register >> 15) ^ (byte >> bit & 1)
            register = (register << 1 & 0xffff) ^ (0x100b if feedback else 0)
    return int(f'{register ^ 0xffff:016b}'[::-1], 2).to_bytes(2, 'little')


def transport_of(frame: bytes, link: int) -> bytes:
    """Returns the packet from its BTH to its padding, once its CRCs are seen to be right."""
    if link == ERF:
        frame = frame[16:]
        assert vcrc(frame[:-2]) == frame[-2:], 'the VCRC is wrong'
        packet, bth = bytearray(frame[8:-2]), 40 if frame[1] & 3 == 3 else 0
    else:
        packet, bth = bytearray(frame[14:]), 28 if frame[14] >> 4 == 4 else 48
        packet[bth - 2:bth] = b'\xff\xff'
    transport = bytes(packet[bth:-4])
    for at in [bth + 4] + {0: [], 28: [1, 8, 10, 11]}.get(bth, [1, 2, 3, 7]):
        packet[at] = 0xff
    packet[0] |= 0x0f if bth >= 40 else 0
    assert zlib.crc32(b'\xff' * 8 + packet[:-4]).to_bytes(4, 'little') == packet[-4:], 'the ICRC is wrong'
    return transport


def frames_of(path: str) -> Iterator[tuple[bytes, int]]:
    with open(path, 'rb') as file:
        link = int.from_bytes(file.read(24)[20:], 'little')
        while header := file.read(16):
            yield file.read(int.from_bytes(header[8:12], 'little')), link


def fields_of(packet: tree.Element) -> Fields:
    for protocol in packet.findall('proto'):
        if protocol.get('name') not in ('eth', 'ip', 'ipv6', 'udp', 'infiniband', 'fake-field-wrapper'):
            continue
        for field in protocol.iter('field'):
            name = field.get('name').replace('infiniband.', '')
            is_group = len(field) and re.fullmatch(r'[a-z]*|cm.req.ip_cm', name)
            if name and not is_group and not DERIVED.search(name) and not FREE.search(name):
                yield name, field.get('show')


def sidr_fields(mad: bytes) -> Fields:
    """Wireshark does not take SIDR apart."""
    yield 'sidr.commid', '0x' + mad[24:28].hex()
    if mad[17] == 0x17:
        yield from [('sidr.req', mad[28:44].hex()), ('sidr.private', mad[76:].hex())]
        yield from (('sidr.ip_cm.sip', '.'.join(map(str, mad[at:at + 4]))) for at in (56, 72))
    else:
        yield from [('sidr.status', mad[28:32].hex()), ('sidr.localqpn', '0x' + mad[32:35].hex())]
        yield from [('sidr.rep', mad[36:48].hex()), ('sidr.private', mad[48:].hex())]


def main(path: str) -> None:
    command = ['tshark', '-n', '--disable-protocol', 'rpcordma', '-o', 'ip.check_checksum:TRUE',
               '-o', 'udp.check_checksum:TRUE', '-r', path, '-T', 'pdml']
    pdml = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    last: dict[str, str] = {}
    for packet, (frame, link) in zip(tree.fromstring(pdml).findall('packet'), frames_of(path), strict=True):
        if packet.find('proto[@name="infiniband"]') is None:
            continue
        for remark in packet.iterfind('.//field[@name="_ws.expert"]'):
            assert re.search(r'\((Chat|Note)/|checksum value \(0\)', remark.attrib['showname']), remark.attrib['showname']
        transport = transport_of(frame, link)
        fields = list(fields_of(packet))
        if ('bth.destqp', '0x000001') in fields and transport[37] in (0x17, 0x18):
            fields += sidr_fields(transport[20:])
        changes = []
        for name, value in fields:
            value = short(named(name, value))

            # Soft-RoCE asks for an ACK of the CM's datagrams.
            if last.get(name) != value and (name != 'bth.a' or transport[5:8] != b'\0\0\1'):
                changes.append(f'{name}={value}')
                last[name] = value
        print(' '.join(changes) or 'again')


main(sys.argv[1])
