# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
"""The software device, with a CPU for each of two processes."""
import os
import re
import socket
import subprocess
import sys
import time
from functools import partial
from itertools import product

from measure import BUILD, CFLAGS, CPUS, HERE, ROOT, VERBSHIM, column, output, race, seconds, show, take_turns

MIB = 1 << 20
DEVICE = [VERBSHIM, "run", "--fabric", f"bench{os.getpid()}", "--"]
UCX = ["env", "UCX_TLS=sm,self", "ucx_perftest"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    for table in "/proc/net/tcp", "/proc/net/tcp6":
        if os.path.exists(table):
            with open(table) as sockets:
                if re.search(rf":{port:04X} 0+:0000 0A", sockets.read()):
                    return True
    return False


def pair(server, client, pattern):
    """Gives the number that the pattern finds in the client's output. PORT stands for a free one."""
    port = free_port()

    def on_cpu(cpu, argv):
        return ["taskset", "-c", str(cpu), *(str(port) if word == "PORT" else word for word in argv)]

    with subprocess.Popen(on_cpu(CPUS[0], server), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as serving:
        try:
            while not is_listening(port) and serving.poll() is None:
                time.sleep(0.01)
            text = output(*on_cpu(CPUS[-1], client), timeout=120)
        finally:
            serving.terminate()
    found = re.search(pattern, text, re.MULTILINE)
    return float(found[1]) if found else sys.exit(f"{' '.join(client)} gave no figure:\n{text}")


def perftest(program, size, count, figure, nic="rxe", profiler=()):
    device = [*DEVICE[:-1], "--nic", nic, "--"]
    argv = [program, "-F", "-x", "0", "-s", str(size), "-n", str(count), "-p", "PORT"]
    return pair([*device, *argv], [*profiler, *device, *argv, "127.0.0.1"],
                rf"^ {size} +{count}(?:\s+\S+){{{figure}}}\s+(\S+)")


def ucx(test, size, count, figure):
    return pair([*UCX, "-p", "PORT"],
                [*UCX, "127.0.0.1", "-p", "PORT", "-t", test, "-s", str(size), "-n", str(count), "-w", str(count // 10)],
                rf"^Final: +\d+(?:\s+\S+){{{figure}}}\s+(\S+)")


def libfabric():
    argv = ["fi_pingpong", "-p", "shm", "-e", "rdm", "-S", "8", "-I", "100000"]
    return pair([*argv, "-B", "PORT"], [*argv, "-P", "PORT", "127.0.0.1"], r"^8(?:\s+\S+){5}\s+(\S+)")


def tcp():
    return pair(["qperf", "-lp", "PORT"], ["qperf", "127.0.0.1", "-lp", "PORT", "-t", "1", "-m", "8", "-uu", "tcp_lat"],
                r"latency += +(\S+) ns") / 1000


def latency():
    mean = 3
    results = take_turns({
        "ib_send_lat": partial(perftest, "ib_send_lat", 8, 200000, mean),
        "ib_send_lat on mlx5": partial(perftest, "ib_send_lat", 8, 200000, mean, "mlx5"),
        "ib_write_lat": partial(perftest, "ib_write_lat", 8, 20000, mean),
        "ib_read_lat": partial(perftest, "ib_read_lat", 8, 20000, mean),
        "UCX shared memory, tag_lat": partial(ucx, "tag_lat", 8, 200000, 2),
        "libfabric shm": libfabric,
        "TCP on loopback": tcp,
    }, 15)
    for peer in "TCP on loopback", "UCX shared memory, tag_lat", "ib_send_lat":
        show("Latency of 8 bytes: the mean, one way, but for a read's round trip", "us", results, peer)


def rate():
    for size, count, programs in (8, 2000000, ("ib_send_bw", "ib_write_bw")), (4096, 500000, ("ib_write_bw",)):
        results = take_turns({
            **{f"{program} on {nic}": partial(perftest, program, size, count, 2, nic)
               for program in programs for nic in ("rxe", "mlx5")},
            "UCX shared memory, tag_bw": lambda: ucx("tag_bw", size, count, 6) / 1e6,
        }, 15)
        for peer in "UCX shared memory, tag_bw", *(f"{program} on mlx5" for program in programs):
            show(f"Messages of {size} bytes", "M/s", results, peer)


def bandwidth():
    output("cc", *CFLAGS, f"{HERE}/copy.c")
    output("cc", *CFLAGS, f"-I{ROOT}/tests/adapters", "-pthread", "-o", "two_copies", f"{HERE}/two_copies.c")
    race("Bandwidth with messages of 1 MiB", "GiB/s", {
        "ib_write_bw": lambda: perftest("ib_write_bw", MIB, 5000, 1) / 1024,
        "ib_write_bw on mlx5": lambda: perftest("ib_write_bw", MIB, 5000, 1, "mlx5") / 1024,
        "ib_send_bw": lambda: perftest("ib_send_bw", MIB, 5000, 1) / 1024,
        "UCX shared memory, tag_bw": lambda: ucx("tag_bw", MIB, 5000, 4) / 1024,
        "two copies through a bare ring": lambda: float(output("./two_copies")),
        "memcpy": lambda: float(output("./a.out")),
    }, "memcpy", 15)


def mpi():
    """Open MPI, as its ranks yield the CPU when there are more of them than CPUs, on TCP too."""
    sizes = 8, 1024, 65536, MIB
    output("mpicc.openmpi", *CFLAGS, f"-I{ROOT}/tests/adapters", "-o", "mpi", f"{HERE}/mpi.c")

    def times(ranks, wrapper, *options):
        return [float(word) for word in output(
            *wrapper, "mpiexec.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", str(ranks), *options,
            "./mpi", *map(str, sizes), timeout=600).split()]

    for ranks in 2, 16:
        results = take_turns({
            "the device": partial(times, ranks, [*DEVICE[:-1], "--require-traffic=1000000", "--"]),
            "TCP on loopback": partial(times, ranks, [], "--mca", "pml", "ob1", "--mca", "btl", "tcp,self",
                                       "--mca", "btl_tcp_if_include", "lo"),
        }, 5)
        for index, (size, title) in enumerate(product(sizes, ("Ping-pong, one way,", "All-reduce"))):
            show(f"{title} of {size} bytes on {ranks} ranks", "us", column(results, index), "TCP on loopback")


def build_pairs():
    output("cc", *CFLAGS, f"-I{ROOT}/tests/adapters", "-o", "pairs", f"{HERE}/pairs.c", "-libverbs")


def scale():
    build_pairs()

    def figures(count):
        return [float(word) for word in output(*DEVICE, "./pairs", str(count)).split()]

    results = take_turns({f"{count} connected": partial(figures, count) for count in (1, 1000, 10000)}, 15)
    show("Latency on one busy QP", "us", column(results, 0), "1 connected")
    show("Resident memory of one side", "MiB", column(results, 1), "1000 connected")


def build_with_rc(name, source):
    output("cc", *CFLAGS, f"-I{ROOT}/tests/adapters", f"-I{ROOT}/tests/stress", "-o", name, source,
           "-pthread", "-lrdmacm", "-libverbs")


def threads():
    build_with_rc("threads", f"{ROOT}/tests/stress/threads.c")

    def messages(count):
        return float(output(*DEVICE, "./threads", str(count), "1000000")) / 1e6

    race("Messages of 64 bytes, each thread between its own QPs", "M/s",
         {"1 thread": partial(messages, 1), "2 threads": partial(messages, 2)}, "1 thread", 15)


def growth():
    build_with_rc("growth", f"{HERE}/growth.c")

    def costs(kind, count):
        return [float(word) for word in output(*DEVICE, "./growth", kind, str(count)).split()]

    for kind, count, titles in (
            ("connections", 2500, ("Resolving an address and a route", "Connecting", "Disconnecting")),
            ("events", 3000, ("Destroying a QP that has an unread event",)),
            ("timers", 1000, ("Posting a send that meets an RNR NAK",)),
            ("peers", 25, ("A message beside idle peers",))):
        results = take_turns({f"among {size}": partial(costs, kind, size) for size in (count, 10 * count)}, 7)
        for index, title in enumerate(titles):
            show(title, "us of CPU", column(results, index), f"among {count}")


def idle():
    build_pairs()
    print("\nCPU time of a process with a connected QP, in two idle seconds")
    print(f"  {'after polling':36}{float(output(*DEVICE, './pairs', '1', 'idle').split()[2]):16.4g}  us")

    def start(*argv):
        return seconds(*argv) * 1000

    race("Start-up", "ms", {"verbshim run -- true": partial(start, VERBSHIM, "run", "--", "true"),
                            "true": partial(start, "true")}, "true", 51)


def suite():
    timed = ["/usr/bin/time", "-qf%e", "-o", "took", f"{BUILD}/bin/verbshim-conformance", "--jobs", "16"]

    def took(*argv):
        output(VERBSHIM, *argv, "--", *timed, statuses=(0, 1))
        with open("took") as text:
            return float(text.read())

    race("The conformance suite with 16 jobs, without the time to boot", "s", {
        "the software device": partial(took, "run"),
        "Soft-RoCE, emulated": partial(took, "vm", "--no-kvm", "--time-limit", "1500"),
    }, "the software device", 3)
