// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/checker.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/log.h"
#include "base/settings.h"
#include "check/trace.h"
#include "core/device.h"
#include "core/qp.h"

static struct injection inject_into_wqe(struct observer *observer, struct qp *qp)
{
	struct checker *checker = container_of(observer, struct checker, observer);
	const struct faults *faults = &checker->faults;
	uint32_t nth = ADD(checker->wqes, 1);
	struct injection injection = { 0 };
	const struct fault *fault;

	if (faults_strike(faults, FAULT_REMOVE, nth))
		devices_remove(checker->node);
	if ((fault = faults_strike(faults, FAULT_PORT_DOWN, nth)))
		devices_lose_port(qp->engine, fault->value);
	if ((fault = faults_strike(faults, FAULT_ERROR, nth))) {
		explain(checker->node, "fault: send WR number %u fails", nth);
		injection.status = fault->value;
	} else if ((fault = faults_strike(faults, FAULT_DELAY, nth))) {
		explain(checker->node, "fault: send WR number %u waits for %u ms", nth,
			fault->value);
		injection.delay_ms = fault->value;
	}
	return injection;
}

static bool inject_into_connect(struct observer *observer)
{
	struct checker *checker = container_of(observer, struct checker, observer);

	return faults_strike(&checker->faults, FAULT_REFUSE, ++checker->connects) &&
	       refuse(checker->node, true, "fault: a connection is refused");
}

/* For --require-traffic: creates a file for each run that has asked. */
static void record_traffic(struct observer *observer)
{
	struct host *host = &container_of(observer, struct checker, observer)->node->host;
	char path[MAX_FABRIC_PATH + NAME_MAX];

	host_lock_to_open(host);
	for (const char *rest = getenv(TRAFFIC_SETTING); rest && *rest;) {
		size_t length = strcspn(rest, "\n");
		int fd;

		snprintf(path, sizeof(path), "%.*s", (int)length, rest);
		fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
		if (fd >= 0)
			close(fd);
		rest += length + !!rest[length];
	}
	host_unlock_after_open(host);
}

__attribute__((format(printf, 5, 0))) static void
log_finding(struct observer *observer, const struct object *object, enum finding finding,
	    const void *culprit, const char *format, va_list arguments)
{
	char text[200];

	(void)observer;
	(void)object;
	(void)culprit;
	vsnprintf(text, sizeof(text), format, arguments);
	log_error("%s: %s", finding_name(finding), text);
}

static struct barriers *barriers_of(struct observer *observer)
{
	return &container_of(observer, struct checker, observer)->barriers;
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
	checker->observer.finds = log_finding;
	if (getenv(TRACE_SETTING))
		trace_listen(&checker->observer);
	if (getenv(TRAFFIC_SETTING))
		checker->observer.traffic_starts = record_traffic;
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
