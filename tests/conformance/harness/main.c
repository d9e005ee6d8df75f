// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <stdio.h>

#include "fixtures/device.h"
#include "harness/facts.h"
#include "harness/lanes.h"
#include "harness/options.h"
#include "harness/tap.h"
#include "peer/session.h"

static int run_alone(const struct test_case *cases, size_t count, size_t selected)
{
	const char *obstacle = device_choose(NULL);
	struct outcome outcome;
	struct facts facts;

	if (obstacle)
		return tap_bail_out(obstacle);
	facts_gather(&facts);
	facts_print(&facts, FACT_HOST, "");
	printf("# seed: %u\n", options.seed);
	for (const char **glob = options.filters; *glob; glob++)
		printf("# filter: %s\n", *glob);
	tap_plan(selected);
	if (!lanes_start(cases, count))
		return tap_bail_out("The jobs can't be started.");
	for (const struct test_case *test = cases; test < cases + count; test++) {
		if (!options_select(test))
			continue;
		lanes_take(test, &outcome);
		tap_result("", test, &outcome);
	}
	return tap_finish();
}

static int run(const struct test_case *cases, size_t count, size_t selected)
{
	tap_start();
	if (!selected)
		return tap_bail_out(
			options.role == ALONE ?
				"No case has such a name; see --list." :
				"No case of that name runs on two machines; add --list.");
	return options.role == ALONE ? run_alone(cases, count, selected) :
				       session_run(cases, count);
}

int main(int argc, char **argv)
{
	size_t count, selected = 0;
	const struct test_case *cases = cases_all(&count);
	int status;

	options_parse(argc, argv);
	for (const struct test_case *test = cases; test < cases + count; test++) {
		if (!options_select(test))
			continue;
		selected++;
		if (options.list)
			printf("%s\t%s\n", test->name, test->rule);
	}
	status = options.list ? !selected : run(cases, count, selected);
	return fflush(stdout) || ferror(stdout) ? 2 : status;
}
