// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/checker.h"

#include <stdio.h>

#include "base/log.h"
#include "base/settings.h"
#include "check/trace.h"
#include "core/device.h"
#include "core/qp.h"

static struct checker *checker_of(struct observer *observer)
{
	return container_of(observer, struct checker, observer);
}

static const struct fault *strike(struct checker *checker, enum fault_kind kind, uint32_t nth)
{
	const struct fault *fault = faults_strike(&checker->faults, kind, nth);

	if (fault)
		STORE(checker->reporter.tally->has_struck[fault - checker->faults.each], true,
		      RELAXED);
	return fault;
}

static struct injection inject_into_wqe(struct observer *observer, struct qp *qp)
{
	struct checker *checker = checker_of(observer);
	uint32_t nth = ADD(checker->wqes, 1);
	struct injection injection = { 0 };
	const struct fault *fault;

	if (strike(checker, FAULT_REMOVE, nth))
		devices_remove(checker->node);
	if ((fault = strike(checker, FAULT_PORT_DOWN, nth)))
		devices_lose_port(qp->engine, fault->value);
	if ((fault = strike(checker, FAULT_ERROR, nth))) {
		explain(checker->node, "fault: send WR number %u fails", nth);
		injection.status = fault->value;
	} else if ((fault = strike(checker, FAULT_DELAY, nth))) {
		explain(checker->node, "fault: send WR number %u waits for %u ms", nth,
			fault->value);
		injection.delay_ms = fault->value;
	}
	return injection;
}

static bool inject_into_connect(struct observer *observer)
{
	struct checker *checker = checker_of(observer);

	return strike(checker, FAULT_REFUSE, ++checker->connects) &&
	       refuse(checker->node, true, "fault: a connection is refused");
}

static void count_traffic(struct observer *observer)
{
	checker_of(observer)->reporter.tally->payload[0] = htole64(1);
}

__attribute__((format(printf, 5, 0))) static void report(struct observer *observer,
							 const struct object *object,
							 enum finding finding, const void *culprit,
							 const char *format, va_list arguments)
{
	char text[400];

	vsnprintf(text, sizeof(text), format, arguments);
	report_finding(&checker_of(observer)->reporter, object, finding, culprit, text);
}

static struct barriers *barriers_of(struct observer *observer)
{
	return &checker_of(observer)->barriers;
}

static void check_queues(struct observer *observer, const struct qp *qp)
{
	barriers_check_qp(barriers_of(observer), qp);
}

static void check_command(struct observer *observer)
{
	barriers_take_command(barriers_of(observer));
}

static void withhold_cqe(struct observer *observer, uint8_t *slot, const uint8_t *cqe, size_t size,
			 size_t owner)
{
	barriers_withhold_cqe(barriers_of(observer), slot, cqe, size, owner);
}

static void check_barriers(struct checker *checker)
{
	checker->barriers.node = checker->node;
	checker->barriers.dropped = getenv(DROPPED_BARRIER_SETTING);
	checker->barriers.log = getenv(BARRIER_LOG_SETTING);
	vshim_spin_init(&checker->barriers.lock, PTHREAD_PROCESS_PRIVATE);
	checker->observer.reads_queues = check_queues;
	checker->observer.takes_command = check_command;
	checker->observer.writes_cqe = withhold_cqe;
}

int checker_init(struct checker *checker, struct node *node)
{
	const char *faults = getenv(FAULTS_SETTING), *seed = getenv(SEED_SETTING);

	checker->node = node;
	reporter_init(&checker->reporter, &node->host);
	checker->observer.finds = report;
	if (getenv(TRACE_SETTING))
		trace_listen(&checker->observer);
	if (getenv(PAYLOAD_SETTING))
		checker->observer.traffic_starts = count_traffic;
	if (getenv(BARRIERS_SETTING))
		check_barriers(checker);
	if (!faults)
		return 0;
	checker->faults.seed = seed ? (uint32_t)strtoul(seed, NULL, 10) : 1;
	checker->observer.wqe_starts = inject_into_wqe;
	checker->observer.connect_starts = inject_into_connect;
	if (!faults_parse(&checker->faults, faults))
		return 0;
	log_error(FAULTS_SETTING " is not as `verbshim run` sets it");
	return EINVAL;
}
