// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Prints TAP, as docs/conformance.md describes it. The status is 0 only if a case passed and none failed. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "fixtures/device.h"
#include "harness/lanes.h"
#include "harness/options.h"

#define FORMAT 1

static int bail_out(const char *cause)
{
	printf("Bail out! %s\n", cause);
	return 1;
}

/* The library's file is libibverbs.so.1.ABI.RELEASE.PATCH. A static program has none. */
static void print_release(void)
{
	static const char stem[] = "/libibverbs.so.1.";
	FILE *maps = fopen("/proc/self/maps", "r");
	const char *found = NULL;
	char line[PATH_MAX];

	while (maps && !found && fgets(line, sizeof(line), maps))
		found = strstr(line, stem);
	if (found && (found = strchr(found + strlen(stem), '.')))
		printf("# rdma-core: %.*s\n", (int)strspn(found + 1, "0123456789."), found + 1);
	if (maps)
		fclose(maps);
}

static const char *link_layer_name(uint8_t link_layer)
{
	return link_layer == IBV_LINK_LAYER_INFINIBAND ? "infiniband" :
	       link_layer == IBV_LINK_LAYER_ETHERNET   ? "ethernet" :
							 "unspecified";
}

static void print_facts(void)
{
	struct utsname system = { 0 };

	uname(&system);
	printf("# device: %s\n# driver: %s\n", chosen.name, chosen.driver);
	printf("# link: %s\n", link_layer_name(chosen.link.link_layer));
	printf("# kernel: %s\n# machine: %s\n", system.release, system.machine);
	print_release();
	printf("# seed: %u\n", options.seed);
	for (const char **glob = options.filters; *glob; glob++)
		printf("# filter: %s\n", *glob);
}

static void print_result(size_t number, const struct test_case *test, struct outcome *outcome)
{
	static const char *const endings[] = {
		[ENDED_NORMALLY] = "normally",	 [CRASHED] = "crashed",
		[EXITED_EARLY] = "exited-early", [HUNG_IN_BODY] = "hung-in-body",
		[HUNG_AT_EXIT] = "hung-at-exit", [NOT_RUN] = "not-run",
	};
	char *rest = NULL, *line = strtok_r(outcome->text, "\n", &rest);

	printf("%sok %zu - %s", outcome->verdict == FAILED ? "not " : "", number, test->name);
	if (outcome->verdict == SKIPPED)
		printf(" # SKIP %s", line);
	printf("\n# rule: %s\n", test->rule);
	if (outcome->verdict != FAILED)
		return;
	printf("# ended: %s\n", endings[outcome->ending]);
	for (; line; line = strtok_r(NULL, "\n", &rest))
		printf("# why: %s\n", line);
}

static int run(const struct test_case *cases, size_t count, size_t selected)
{
	size_t number = 0, tally[SKIPPED + 1] = { 0 };
	const char *obstacle = selected ? device_choose() : "No case has such a name; see --list.";
	struct outcome outcome;

	printf("TAP version 13\n# verbshim-conformance: %d\n", FORMAT);
	if (obstacle)
		return bail_out(obstacle);
	print_facts();
	printf("1..%zu\n", selected);
	if (!lanes_start(cases, count))
		return bail_out("The jobs can't be started.");
	for (const struct test_case *test = cases; test < cases + count; test++) {
		if (!options_select(test->name))
			continue;
		lanes_take(test, &outcome);
		print_result(++number, test, &outcome);
		tally[outcome.verdict]++;
	}
	printf("# %zu passed, %zu failed, %zu skipped\n", tally[PASSED], tally[FAILED],
	       tally[SKIPPED]);
	if (!tally[PASSED] && !tally[FAILED])
		puts("# Nothing ran. Choose other cases, or a device that has what these need.");
	return !tally[PASSED] || tally[FAILED];
}

int main(int argc, char **argv)
{
	size_t count, selected = 0;
	const struct test_case *cases = cases_all(&count);
	int status;

	options_parse(argc, argv);
	for (const struct test_case *test = cases; test < cases + count; test++) {
		if (!options_select(test->name))
			continue;
		selected++;
		if (options.list)
			printf("%s\t%s\n", test->name, test->rule);
	}
	status = options.list ? !selected : run(cases, count, selected);
	return fflush(stdout) || ferror(stdout) ? 2 : status;
}
