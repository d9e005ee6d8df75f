# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
"""Prints each figure beside its peers'. docs/performance.md has the targets and the results."""
import argparse
import os
import tempfile

import command
import device
import measure
import shares
import shim

BENCHMARKS = {
    "lock": shim.lock,
    "binding": shim.binding,
    "size": shim.size,
    "latency": device.latency,
    "rate": device.rate,
    "bandwidth": device.bandwidth,
    "mpi": device.mpi,
    "shares": shares.shares,
    "scale": device.scale,
    "threads": device.threads,
    "growth": device.growth,
    "idle": device.idle,
    "suite": device.suite,
    "matrix": command.matrix,
    "explain": command.explain,
    "consultant": command.consultant,
}

parser = argparse.ArgumentParser(prog="ci/bench", description=__doc__)
parser.add_argument("--rounds", type=int, help="of each measurement, in place of its own number")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
arguments = parser.parse_args()
for name in arguments.names:
    if name not in BENCHMARKS:
        parser.error(f"there is no benchmark {name}")
measure.rounds_asked = arguments.rounds

print(measure.describe_machine())
for name in arguments.names or BENCHMARKS:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        BENCHMARKS[name]()
        os.chdir("/")
