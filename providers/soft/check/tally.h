/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * What a run's verdict rests on. A run and the runs inside it share one file of tallies. Each launcher
 * appends one, whose index names the run. Each process that opens the device appends one and maps it, so
 * writing there takes no descriptor or system call, and survives any end of the process.
 *
 * Numbers are little-endian, as an emulated program's byte order may not be the launcher's.
 */
#ifndef SOFT_CHECK_TALLY_H
#define SOFT_CHECK_TALLY_H

#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/settings.h"
#include "check/faults.h"
#include "core/finding.h"

enum { MAX_FINDINGS = 32, MAX_REASON = 232, MAX_COMPLAINTS = 5 };

enum reason_type {
	REASON_WR, /* an error completion */
	REASON_VERB,
	REASON_WEAK, /* a flush or a verb that the card lacks, which runs that succeed have too */
	REASON_TYPES
};

enum qp_limit { QP_LIMIT_INLINE, QP_LIMIT_SGE, QP_LIMIT_WR, QP_LIMITS };

struct reason {
	uint64_t time; /* CLOCK_MONOTONIC, in ns; 0 if there is no text */
	char text[MAX_REASON];
};

struct tally {
	uint32_t run; /* the index of the enclosing run's tally */
	uint32_t pid;
	uint64_t payload[2]; /* in bytes, by enum role */
	uint8_t findings[MAX_FINDINGS]; /* how many of each kind that is not allowed */
	uint8_t has_struck[MAX_FAULTS];
	struct reason reasons[REASON_TYPES]; /* the first of each type */
	struct reason complaints[MAX_COMPLAINTS]; /* the latest of explain(), in no order */
	uint32_t qp_limits[QP_LIMITS]; /* the card's */
	uint8_t has_failed_cqe, has_padded_private_data, lacks_qp, hid_pages_from_child;
	uint8_t unused[40];
};

_Static_assert(sizeof(struct tally) == 2048, "no tally straddles a page, on any CPU");
_Static_assert((int)FINDINGS <= (int)MAX_FINDINGS, "each kind has a place");

/*
 * A run's launcher takes reports on a FIFO, named for the file's path and the run's index. A report is the
 * lines to print, and ends with a NUL. A line that starts with FRAME_MARK stands for a call: an offset in
 * hex, and then a space and the module's path, unless that is the previous call's.
 */
#define REPORTS_PATH "%s-%u"
enum { FRAME_MARK = '@', MAX_REPORT = 4096 /* PIPE_BUF */ };

/* Returns the file's path, or NULL outside a run. */
static inline const char *tally_of_run(uint32_t *run)
{
	char *rest = getenv(TALLY_SETTING);

	if (!rest)
		return NULL;
	*run = (uint32_t)strtoul(rest, &rest, 10);
	return *rest == ':' ? rest + 1 : NULL;
}

/* fd has O_APPEND. Returns the new tally's index, or -1 with errno set. */
static inline int32_t tally_append(int fd, uint32_t run)
{
	struct tally tally = { .run = htole32(run), .pid = htole32((uint32_t)getpid()) };
	off_t end = lseek(fd, 0, SEEK_END);
	struct rlimit limit;
	ssize_t size;

	/* A write past the limit would raise SIGXFSZ. */
	if (!getrlimit(RLIMIT_FSIZE, &limit) && (uint64_t)end + sizeof(tally) > limit.rlim_cur)
		return fail_with(EFBIG);
	size = write(fd, &tally, sizeof(tally));
	if (size < 0)
		return -1;
	end = lseek(fd, 0, SEEK_CUR);
	if (size != sizeof(tally) || end % size)
		return fail_with(ENOSPC);
	return (int32_t)(end / size - 1);
}

/* A bit for each kind in a list of names that commas or spaces part. The list may be NULL. */
static inline uint32_t findings_named(const char *list)
{
	uint32_t kinds = 0;

	while (list && *list) {
		size_t length = strcspn(list, ", ");

		for (enum finding kind = 0; kind < FINDINGS; kind++)
			if (strlen(finding_name(kind)) == length &&
			    !memcmp(finding_name(kind), list, length))
				kinds |= 1U << kind;
		list += length + !!list[length];
	}
	return kinds;
}

#endif
