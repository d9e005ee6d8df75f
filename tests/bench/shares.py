# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
"""Where the time of a short message goes, by perf's samples of the requester."""
import re
from collections import Counter

from device import perftest
from measure import output

# The first that matches "library function file" has the sample. perftest calibrates its clock in the vDSO.
PARTS: dict[str, str] = {
    "": r"^\[vdso\]",
    "perftest": r"^ib_",
    "the provider, with its spinlocks": r"^lib(rxe|ibverbs)|pthread_spin",
    "the kernel": r"^\[",
    "the checks": r"_polled |_name_post |report_cqes |watch|unfenced|digest|news\.h| (checker|cqs)\.c$",
    "the device's locks": r" (lock|futex_mutex|spinlock)\.h$",
    "the ring, with its fence and cache misses": r" (ring|endpoint)\.c$| packet\.h$",
    "the rest of the device": r"",
}


def shares() -> None:
    for program, count in ("ib_send_bw", 10000000), ("ib_write_bw", 10000000), ("ib_send_lat", 2000000):
        perftest(program, 8, count, 0, profiler=["perf", "record", "-e", "cpu-clock", "-o", "samples"])
        samples: Counter[str] = Counter()
        for line in output("perf", "report", "-i", "samples", "--stdio", "-q", "-t", " ",
                           "-F", "sample,dso,sym,srcfile").splitlines():
            if line.strip():
                number, *place = line.split()
                samples[next(part for part, pattern in PARTS.items()
                             if re.search(pattern, " ".join(place)))] += int(number)
        del samples[""]
        print(f"\nThe client of {program}, with 8 bytes")
        for part, number_of_part in samples.most_common():
            print(f"  {part:44}{100 * number_of_part / samples.total():8.1f}%")
