// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/report.h"

#include <fcntl.h>
#include <stdio.h>

#include "base/log.h"
#include "core/object.h"

/* Returns an errno. */
static int reporter_map_tally(struct reporter *reporter, int fd, uint32_t run)
{
	int32_t index = tally_append(fd, run);
	uint64_t offset = (uint64_t)index * sizeof(struct tally);
	size_t page = (size_t)getpagesize(), skipped = (size_t)(offset % page);
	int error = index < 0 ?
			    errno :
			    shm_map(reporter->host, &reporter->mapping, fd, offset - skipped, page);

	if (!error)
		reporter->tally = (void *)((char *)reporter->mapping.start + skipped);
	return error;
}

void reporter_init(struct reporter *reporter, struct host *host)
{
	uint32_t run = 0;
	const char *path = tally_of_run(&run);
	int fd, error;

	reporter->host = host;
	reporter->tally = &reporter->spare;
	reporter->allowed = findings_named(getenv(ALLOWED_SETTING));
	reporter->intended = findings_named(getenv(INTENDED_SETTING));
	if (!path)
		return;
	snprintf(reporter->fifo, sizeof(reporter->fifo), REPORTS_PATH, path, run);
	host_lock_to_open(host);
	fd = open(path, O_RDWR | O_APPEND | O_CLOEXEC);
	error = fd < 0 ? errno : reporter_map_tally(reporter, fd, run);
	if (fd >= 0)
		close(fd);
	host_unlock_after_open(host);

	/* The file goes when its run ends. */
	if (error && error != ENOENT)
		log_error("the run can't learn of this process's findings or traffic: %s",
			  strerror(error));
}

/* The first open() fails unless the launcher is there. After the second, no write can raise SIGPIPE. */
static bool report_send(struct reporter *reporter, const char *report)
{
	bool is_sent = false;
	int fd;

	host_lock_to_open(reporter->host);
	fd = open(reporter->fifo, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd >= 0 && !close(fd) &&
	    (fd = open(reporter->fifo, O_RDWR | O_NONBLOCK | O_CLOEXEC)) >= 0) {
		is_sent = write(fd, report, strlen(report) + 1) > 0;
		close(fd);
	}
	host_unlock_after_open(reporter->host);
	return is_sent;
}

void report_finding(struct reporter *reporter, const struct object *object, enum finding finding,
		    const void *culprit, const char *text)
{
	char report[MAX_REPORT];
	int cause = errno;

	(void)object;
	(void)culprit;
	if (reporter->intended & 1U << finding)
		return;
	if (!(reporter->allowed & 1U << finding))
		STORE(reporter->tally->has_found[finding], true, RELAXED);
	snprintf(report, sizeof(report), "verbshim: %s: %s", finding_name(finding), text);
	if (!report_send(reporter, report))
		log_error("%s: %s", finding_name(finding), text);
	errno = cause;
}
