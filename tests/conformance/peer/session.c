// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/session.h"

#include <stdio.h>
#include <string.h>

#include "fixtures/traffic.h"
#include "harness/tap.h"
#include "peer/greeting.h"
#include "peer/link.h"
#include "peer/outcomes.h"

/* Each failure may take seconds, so after this many in a row the path is probed again. */
#define FAILURES_BEFORE_PROBE 8

static struct greeting own, peer;

/* The peer's case began when ours did, so it has ended or been killed by then. */
static int64_t deadline(void)
{
	return now_ms() + options.time_limit * 1000LL + KILL_WAIT_MS + 1000;
}

/* Passes over the steps that this end's case did not get to. Returns NULL, or what is wrong with the peer. */
static const char *receive(struct message *message, enum message_type type)
{
	int64_t until = deadline();

	do {
		const char *problem = link_peek(message, until);

		if (problem)
			return problem;
		link_consume(message);
	} while (type == OUTCOME && message->type == STEP && now_ms() < until);
	return message->type == type ? NULL : "it has sent a message out of turn";
}

static const char *check_whole(const struct message *message)
{
	return message_is_whole(message) ? NULL : "it has sent a malformed message";
}

static const char *lost(const char *when, const char *problem)
{
	return problem ? sentence("The peer was lost %s: %s.", when, problem) : NULL;
}

/* The device is chosen first, so that a machine without one says so at once. */
static const char *meet(void)
{
	const struct endpoint *endpoint = &options.endpoint;
	const char *problem = device_choose(NULL);
	struct in_addr address;

	if (problem)
		return problem;
	fflush(stdout);
	if (options.role == LISTENING && (problem = link_accept(endpoint)))
		return sentence("The suite can't listen on %s, port %s: %s.", endpoint->host,
				endpoint->port, problem);
	if (options.role == CONNECTING && (problem = link_connect(endpoint, deadline())))
		return sentence("The peer at %s, port %s, can't be reached: %s. "
				"Start it first, with --listen.",
				endpoint->host, endpoint->port, problem);
	return link_own_ipv4(&address) ? device_choose(&address) : NULL;
}

static const char *greet(const struct test_case *cases, size_t count)
{
	struct message message = { .type = GREETING };
	const char *problem;

	greeting_make(&own, cases, count);
	facts_print(&own.facts, FACT_COUNT, "");
	code_greeting(&message, &own);
	if ((problem = link_send(&message, deadline())) || (problem = receive(&message, GREETING)))
		return lost("before its greeting", problem);
	code_greeting(&message, &peer);
	if (*peer.version && (problem = greeting_compare_programs(&own, &peer)))
		return problem;
	if (!*peer.version || !message_is_whole(&message))
		return "The peer's greeting is malformed.";
	facts_print(&peer.facts, FACT_COUNT, "peer-");
	problem = greeting_compare_devices(&own, &peer);
	if (!problem)
		greeting_adopt(&peer);
	return problem;
}

static void make_plan(struct plan *plan, const struct test_case *const *paired, size_t count)
{
	plan->seed = options.seed;
	for (size_t i = 0; i < count; i++)
		plan->selected[i / 8] |= (uint8_t)(options_select(paired[i]) << i % 8);
	for (const char **glob = options.filters; *glob; glob++) {
		size_t used = strlen(plan->filters);

		snprintf(plan->filters + used, sizeof(plan->filters) - used, "%s%s",
			 used ? " " : "", *glob);
	}
}

static bool is_selected(const struct plan *plan, size_t index)
{
	return plan->selected[index / 8] >> index % 8 & 1;
}

static const char *agree_on(struct plan *plan, const struct test_case *const *paired, size_t count)
{
	struct message message = { .type = PLAN };
	size_t selected = 0;
	const char *problem;

	if (options.role == CONNECTING) {
		make_plan(plan, paired, count);
		code_plan(&message, plan);
		problem = link_send(&message, deadline());
	} else if (!(problem = receive(&message, PLAN))) {
		code_plan(&message, plan);
		problem = check_whole(&message);
	}
	if (problem)
		return lost("after its greeting", problem);
	options.seed = plan->seed;
	printf("# seed: %u\n", plan->seed);
	if (*plan->filters)
		printf("# filter: %s\n", plan->filters);
	for (size_t i = 0; i < count; i++)
		selected += is_selected(plan, i);
	tap_plan(2 * selected);
	return NULL;
}

/* In the first of a case's two runs, the machine that connected is the requester. */
static enum side side_in(int run)
{
	return (run == 0) == (options.role == CONNECTING) ? REQUESTER : RESPONDER;
}

static const char *run_with_peer(const struct test_case *test, enum side side,
				 struct outcome *merged)
{
	struct message message = { .type = OUTCOME };
	struct outcome ours, theirs = { 0 };
	const char *problem;

	steps_play(side);
	isolate(test, &ours);
	code_outcome(&message, &ours);
	if (!(problem = link_send(&message, deadline())) &&
	    !(problem = receive(&message, OUTCOME))) {
		code_outcome(&message, &theirs);
		problem = check_whole(&message);
	}
	if (problem)
		return sentence("The peer was lost in %s: %s.", test->name, problem);
	outcomes_merge(merged, &ours, &theirs);
	return NULL;
}

/* Whatever else is wrong with the message is for the cases to find. */
static void something_arrives(void)
{
	pair();
	offer(&b, inbox(&b, REMOTE, 8));
	post(request(IBV_WR_SEND, 8));
	next_completion(b.recv_cq);
	memory_excuse(b.memory, b.size);
}

static const char *probe(void)
{
	static const struct test_case test = { .name = "the first message",
					       .body = something_arrives,
					       .transport = RC,
					       .falls_back_to_ud = true };
	struct outcome outcome = { 0 };

	for (int run = 0; run < 2; run++) {
		const char *problem = run_with_peer(&test, side_in(run), &outcome);

		if (problem)
			return problem;
		if (outcome.verdict != FAILED)
			continue;
		outcome.text[strcspn(outcome.text, "\n")] = '\0';
		return sentence("No RDMA message gets %s the peer; %.300s. %s",
				side_in(run) == REQUESTER ? "to" : "here from", outcome.text,
				strncmp(chosen.driver, "verbshim", strlen("verbshim")) != 0 ?
					"Check the link, and each end's --device and --gid-index." :
					"Give both ends of the software device one --fabric.");
	}
	return NULL;
}

static const char *run_both_ways(const struct test_case *test)
{
	static unsigned int failures;
	struct outcome outcome = { 0 };

	for (int run = 0; run < 2; run++) {
		const char *problem = run_with_peer(test, side_in(run), &outcome);

		if (problem)
			return problem;
		failures = outcome.verdict == FAILED ? failures + 1 : 0;
		tap_result(side_in(run) == REQUESTER ? "to_peer/" : "from_peer/", test, &outcome);
	}
	if (failures < FAILURES_BEFORE_PROBE)
		return NULL;
	failures = 0;
	return probe();
}

int session_run(const struct test_case *cases, size_t count)
{
	static const struct test_case *paired[MAX_PAIRED_CASES];
	struct plan plan = { 0 };
	size_t paired_count = 0;
	const char *problem;

	for (const struct test_case *test = cases; test < cases + count; test++) {
		if (test->is_paired && paired_count == COUNT(paired))
			return tap_bail_out("The suite has more cases than a plan can hold.");
		if (test->is_paired)
			paired[paired_count++] = test;
	}
	if ((problem = meet()) || (problem = greet(cases, count)) ||
	    (problem = agree_on(&plan, paired, paired_count)) || (problem = probe()))
		return tap_bail_out(problem);
	for (size_t i = 0; i < paired_count; i++)
		if (is_selected(&plan, i) && (problem = run_both_ways(paired[i])))
			return tap_bail_out(problem);
	return tap_finish();
}
