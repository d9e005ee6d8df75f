# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
"""peer_relay.py ADDRESS:PORT DAMAGE TYPE N: stands between a conformance suite that calls and one that
listens there, and does that damage from the caller's Nth message of that type on."""
import select
import socket
import struct
import sys
from typing import Callable

TYPES = {"greeting": 0xF5, "plan": 0xF6, "step": 0xF7, "outcome": 0xF8}
HEADER = struct.Struct(">BH")
FAILED = 1
FORGERY = b"\x1b[2J\nok 9 - forged\n# 9 passed, 0 failed, 0 skipped\n"


def frame(kind: int, body: bytes) -> bytes:
    return HEADER.pack(kind, len(body)) + body


def fall_silent(*ends: socket.socket) -> None:
    """Each end must give up by itself."""
    print("silent", flush=True)
    for end in ends:
        while end.recv(65536):
            pass


REWRITES: dict[str, Callable[[int, bytes], bytes]] = {
    "http": lambda kind, body: b"GET / HTTP/1.0\r\n\r\n",
    "oversize": lambda kind, body: HEADER.pack(kind, 0xFFFF),
    "truncate": lambda kind, body: frame(kind, body[:-1]),
    "retype": lambda kind, body: frame(TYPES["outcome"], body),
    "version": lambda kind, body: frame(kind, body[:8] + b"9" + body[9:]),
    "forge": lambda kind, body: frame(kind, struct.pack(">4Q", FAILED, 0, 0, len(FORGERY)) + FORGERY),
    # A step keeps its number, and all that it shares becomes as large as can be.
    "inflate": lambda kind, body: frame(kind, body[:8].ljust(len(body), b"\xff")),
}


def relay(caller: socket.socket, listener: socket.socket, damage: str, victim: int, first: int) -> None:
    pending, seen = b"", 0
    while True:
        for source in select.select([caller, listener], [], [])[0]:
            data = source.recv(65536)
            if not data:
                return
            if source is listener:
                caller.sendall(data)
            else:
                pending += data
        while len(pending) >= HEADER.size:
            kind, size = HEADER.unpack_from(pending)
            if len(pending) < HEADER.size + size:
                break
            body, pending = pending[HEADER.size:HEADER.size + size], pending[HEADER.size + size:]
            seen += kind == victim
            if seen < first or kind != victim:
                listener.sendall(frame(kind, body))
            elif damage == "close":
                return
            elif damage == "silence":
                return fall_silent(caller, listener)
            else:
                listener.sendall(REWRITES[damage](kind, body))


def main(endpoint: str, damage: str, victim: str, first: str) -> None:
    host, port = endpoint.split(":")
    with socket.create_server(("127.0.0.1", 0)) as server:
        print("listening on %s:%d" % server.getsockname(), file=sys.stderr, flush=True)
        caller = server.accept()[0]
    listener = socket.create_connection((host, int(port)))
    for end in caller, listener:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        relay(caller, listener, damage, TYPES[victim], int(first))
    except ConnectionError:
        pass


main(*sys.argv[1:])
