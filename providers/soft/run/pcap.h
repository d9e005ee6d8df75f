/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* A file in libpcap's format, which ends after a whole frame even if a write fails. */
#ifndef SOFT_RUN_PCAP_H
#define SOFT_RUN_PCAP_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/util.h"

/* Wireshark reads InfiniBand only within the records of ERF, as ibdump writes it. */
enum pcap_link { PCAP_ETHERNET = 1, PCAP_INFINIBAND_IN_ERF = 197 };

struct pcap {
	int fd;
	enum pcap_link link;
	int error; /* of the first write that failed; nothing is written after that */
	bool is_regular;
	uint64_t written; /* bytes */
	size_t buffered;
	uint8_t buffer[256 * 1024];
};

/* Empties the file, leaves it to its user alone, and writes its header. Dies if it can't. */
void pcap_create(struct pcap *pcap, const char *path, enum pcap_link link);

/* time is in ns since 1970. */
void pcap_add(struct pcap *pcap, uint64_t time, const uint8_t *frame, size_t size);
void pcap_flush(struct pcap *pcap);

/* Returns the errno of the first failure. */
int pcap_close(struct pcap *pcap);

#endif
