/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What the output says of a machine and its device. */
#ifndef CONFORMANCE_FACTS_H
#define CONFORMANCE_FACTS_H

enum fact {
	FACT_DEVICE,
	FACT_DRIVER,
	FACT_LINK,
	FACT_KERNEL,
	FACT_MACHINE,
	FACT_RELEASE,

	/* These are printed only for a pair of machines. */
	FACT_HOST,
	FACT_WORD_SIZE,
	FACT_BYTE_ORDER,
	FACT_GID,
	FACT_COUNT,
};

struct facts {
	char values[FACT_COUNT][80]; /* empty if unknown */
};

/* The device must have been chosen. */
void facts_gather(struct facts *facts);

/* Prints the facts before end as TAP comments, with the prefix before each key. */
void facts_print(const struct facts *facts, enum fact end, const char *prefix);

#endif
