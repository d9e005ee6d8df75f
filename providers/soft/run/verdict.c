// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/verdict.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>

#include "run/die.h"

#define FOR_TALLIES (O_RDWR | O_APPEND | O_CLOEXEC)

/* Of a run's processes, and those of the runs inside it. */
struct totals {
	uint64_t payload[2];
	uint32_t findings, struck; /* a bit for each */
	struct reason reasons[REASON_TYPES];
	uint32_t pids[REASON_TYPES];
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

static void totals_add(struct totals *totals, const struct tally *tally)
{
	for (size_t i = 0; i < ARRAY_SIZE(tally->payload); i++)
		totals->payload[i] += le64toh(tally->payload[i]);
	for (uint32_t kind = 0; kind < FINDINGS; kind++)
		totals->findings |= (uint32_t) !!tally->has_found[kind] << kind;
	for (uint32_t i = 0; i < MAX_FAULTS; i++)
		totals->struck |= (uint32_t) !!tally->has_struck[i] << i;
	for (size_t type = 0; type < REASON_TYPES; type++) {
		struct reason *first = &totals->reasons[type];
		uint64_t time = le64toh(tally->reasons[type].time);

		if (!time || (first->time && first->time <= time))
			continue;
		*first = tally->reasons[type];
		first->time = time;
		totals->pids[type] = le32toh(tally->pid);
	}
}

/* A run's tally comes before those of its members, so one pass finds them all. */
static struct totals totals_of(const struct tallies *tallies)
{
	size_t count = (size_t)(lseek(tallies->fd, 0, SEEK_END) / (off_t)sizeof(struct tally));
	bool *is_member = calloc(max(count, tallies->run) + 1, sizeof(bool));
	struct totals totals = { 0 };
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

static void print_reason(const struct totals *totals, enum reason_type type, const char *title)
{
	if (totals->reasons[type].time)
		fprintf(stderr, "verbshim: %s, in process %u: %.*s\n", title, totals->pids[type],
			MAX_REASON, totals->reasons[type].text);
}

/* A failed verb may be a probe that the program got over, so a later error completion is printed too. */
static void print_reasons(const struct totals *totals)
{
	uint64_t verb = totals->reasons[REASON_VERB].time;
	uint64_t completion = totals->reasons[REASON_COMPLETION].time;

	if (!completion || verb < completion)
		print_reason(totals, REASON_VERB, "the first verb that failed");
	print_reason(totals, REASON_COMPLETION, "the first WR that failed");
	if (!verb && !completion)
		print_reason(totals, REASON_WEAK, "a possible cause");
}

bool verdict_give(const struct tallies *tallies, const struct demands *demands, bool has_succeeded)
{
	struct totals totals = totals_of(tallies);
	bool passes = check_faults(&totals, demands);

	if (has_succeeded) {
		passes &= check_payload(&totals, demands->payload);
		passes &= check_findings(&totals);
	}
	if (!passes || !has_succeeded)
		print_reasons(&totals);
	if (!tallies->run)
		unlink(tallies->path);
	return passes;
}
