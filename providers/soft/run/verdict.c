// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/verdict.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>

#include "run/die.h"

#define FOR_TALLIES (O_RDWR | O_APPEND | O_CLOEXEC)

enum { SHOWN_COMPLAINTS = 3 };

struct quote {
	uint64_t time;
	uint32_t pid;
	char text[MAX_REASON];
};

/* Of a run's processes, and those of the runs inside it. */
struct totals {
	uint64_t payload[2];
	uint32_t findings, struck; /* a bit for each */
	struct quote reasons[REASON_TYPES]; /* the first of each type */
	struct quote
		complaints[SHOWN_COMPLAINTS]; /* the latest before the deadline, oldest first */
	uint64_t deadline;
	uint32_t qp_limits[QP_LIMITS]; /* of a process that lacks a QP */
	bool has_failed_cqe, has_padded_private_data, lacks_qp, hid_pages_from_child;
};

struct tallies tallies_open(const char *fabric)
{
	uint32_t outer = 0;
	const char *path = tally_of_run(&outer);
	int fd = path ? open(path, FOR_TALLIES) : -1;
	struct tallies tallies;
	int32_t run;

	if (fd < 0) {
		char *name = text_of("%s/tallies-XXXXXX", fabric);

		fd = mkstemp(name);
		if (fd >= 0 && (fcntl(fd, F_SETFL, O_APPEND) || fcntl(fd, F_SETFD, FD_CLOEXEC)))
			fd = -1;
		path = name;
	}
	run = fd < 0 ? -1 : tally_append(fd, outer);
	if (run < 0)
		die("can't write %s: %s", path, strerror(errno));
	tallies = (struct tallies){ text_of("%s", path), fd, (uint32_t)run };
	if (setenv(TALLY_SETTING, text_of("%u:%s", tallies.run, tallies.path), 1))
		die("out of memory");
	return tallies;
}

static struct quote quote_of(const struct tally *tally, const struct reason *reason)
{
	struct quote quote = { le64toh(reason->time), le32toh(tally->pid), "" };

	memcpy(quote.text, reason->text, sizeof(quote.text) - 1);
	return quote;
}

static void totals_add_complaint(struct totals *totals, struct quote quote)
{
	struct quote *kept = totals->complaints;
	size_t at = 0;

	if (quote.time <= kept[0].time || quote.time > totals->deadline)
		return;
	for (; at + 1 < SHOWN_COMPLAINTS && kept[at + 1].time < quote.time; at++)
		kept[at] = kept[at + 1];
	kept[at] = quote;
}

static void totals_add(struct totals *totals, const struct tally *tally)
{
	for (size_t i = 0; i < ARRAY_SIZE(tally->payload); i++)
		totals->payload[i] += le64toh(tally->payload[i]);
	for (uint32_t kind = 0; kind < FINDINGS; kind++)
		totals->findings |= (uint32_t) !!tally->findings[kind] << kind;
	for (uint32_t i = 0; i < MAX_FAULTS; i++)
		totals->struck |= (uint32_t) !!tally->has_struck[i] << i;
	totals->has_failed_cqe |= !!tally->has_failed_cqe;
	totals->has_padded_private_data |= !!tally->has_padded_private_data;
	totals->hid_pages_from_child |= !!tally->hid_pages_from_child;
	totals->lacks_qp |= !!tally->lacks_qp;
	for (size_t i = 0; tally->lacks_qp && i < QP_LIMITS; i++)
		totals->qp_limits[i] = le32toh(tally->qp_limits[i]);
	for (size_t type = 0; type < REASON_TYPES; type++) {
		struct quote quote = quote_of(tally, &tally->reasons[type]);

		if (quote.time &&
		    (!totals->reasons[type].time || quote.time < totals->reasons[type].time))
			totals->reasons[type] = quote;
	}
	for (size_t i = 0; i < MAX_COMPLAINTS; i++)
		totals_add_complaint(totals, quote_of(tally, &tally->complaints[i]));
}

/* A run's tally comes before those of its members, so one pass finds them all. */
static struct totals totals_of(const struct tallies *tallies, uint64_t deadline)
{
	size_t count = (size_t)(lseek(tallies->fd, 0, SEEK_END) / (off_t)sizeof(struct tally));
	bool *is_member = calloc(max(count, tallies->run) + 1, sizeof(bool));
	struct totals totals = { .deadline = deadline };
	struct tally tally;

	if (!is_member)
		die("out of memory");
	is_member[tallies->run] = true;
	for (size_t i = tallies->run + 1; i < count; i++) {
		if (pread(tallies->fd, &tally, sizeof(tally), (off_t)i * (off_t)sizeof(tally)) < 0)
			die("can't read %s: %s", tallies->path, strerror(errno));
		is_member[i] = le32toh(tally.run) < i && is_member[le32toh(tally.run)];
		if (is_member[i])
			totals_add(&totals, &tally);
	}
	free(is_member);
	return totals;
}

static bool check_findings(const struct totals *totals)
{
	const char *excuses = NULL;

	for_each_bit(kind, totals->findings)
		excuses = joined(excuses, " ", text_of("--allow %s", finding_name(kind)));
	if (excuses)
		fprintf(stderr,
			"verbshim: the program succeeded, but misused the device; %s would excuse that\n",
			excuses);
	return !excuses;
}

/* A message between two of the run's processes is in both sums, and must count once. */
static bool check_payload(const struct totals *totals, uint64_t required)
{
	uint64_t moved = max(totals->payload[0], totals->payload[1]);

	if (moved >= required)
		return true;
	if (moved)
		fprintf(stderr,
			"verbshim: the program succeeded, but moved only %" PRIu64
			" of the %" PRIu64 " bytes that --require-traffic asks for\n",
			moved, required);
	else
		fputs("verbshim: the program succeeded, but moved no data through the device\n",
		      stderr);
	return false;
}

static bool check_faults(const struct totals *totals, const struct demands *demands)
{
	bool have_all_struck = true;

	for (uint32_t i = 0; i < MAX_FAULTS; i++) {
		if (!demands->faults[i] || totals->struck & 1U << i)
			continue;
		fprintf(stderr, "verbshim: --fault %s never struck, in any process\n",
			demands->faults[i]);
		have_all_struck = false;
	}
	return have_all_struck;
}

static void print_quote(const char *title, const struct quote *quote)
{
	if (quote->time)
		fprintf(stderr, "verbshim: %s, in process %u: %s\n", title, quote->pid,
			quote->text);
}

/*
 * A failed verb may be a probe that the program got over, so a later error completion is printed too.
 * The reason for that is among the complaints before it, and may be the peer's.
 */
static void print_reasons(const struct tallies *tallies, struct totals totals)
{
	uint64_t wr = totals.reasons[REASON_WR].time, verb = totals.reasons[REASON_VERB].time;

	if (wr)
		totals = totals_of(tallies, wr);
	if (!wr || verb < wr)
		print_quote("the first verb that failed", &totals.reasons[REASON_VERB]);
	print_quote("the first WR that failed", &totals.reasons[REASON_WR]);
	for (size_t i = 0; i < SHOWN_COMPLAINTS; i++)
		print_quote(wr ? "before that" : "a possible cause", &totals.complaints[i]);
	if (!wr && !verb)
		print_quote("a possible cause", &totals.reasons[REASON_WEAK]);
	if (!wr && totals.has_padded_private_data)
		fputs("verbshim: a possible cause: the CM pads private data with zeros, so private_data_len is more than was sent\n",
		      stderr);
	if (!wr && totals.lacks_qp)
		fprintf(stderr,
			"verbshim: a possible cause: a process created a CQ and then no QP. A provider refuses a QP beyond its card's limits: max_inline_data is %u, max_sge %u and max_qp_wr %u\n",
			totals.qp_limits[QP_LIMIT_INLINE], totals.qp_limits[QP_LIMIT_SGE],
			totals.qp_limits[QP_LIMIT_WR]);
	if (!wr && totals.hid_pages_from_child)
		fputs("verbshim: a possible cause: a process forked after ibv_fork_init() or MADV_DONTFORK, so its child lacks every page that an MR touches, with any other data in those pages\n",
		      stderr);
	if (totals.has_failed_cqe)
		fputs("verbshim: a possible cause: a failed completion's opcode, byte_len and wc_flags are undefined\n",
		      stderr);
}

bool verdict_give(const struct tallies *tallies, const struct demands *demands, bool has_succeeded)
{
	struct totals totals = totals_of(tallies, UINT64_MAX);
	bool passes = check_faults(&totals, demands);

	if (has_succeeded) {
		passes &= check_payload(&totals, demands->payload);
		passes &= check_findings(&totals);
	}
	if (!passes || !has_succeeded)
		print_reasons(tallies, totals);
	if (!tallies->run)
		unlink(tallies->path);
	return passes;
}
