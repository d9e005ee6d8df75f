// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/checker.h"

#include <stdio.h>

#include "base/settings.h"
#include "check/trace.h"
#include "core/qp.h"

static struct checker *checker_of(struct observer *observer)
{
	return container_of(observer, struct checker, observer);
}

static bool count_payload(struct observer *observer, enum role role, uint32_t bytes)
{
	struct checker *checker = checker_of(observer);
	uint64_t *count = &checker->reporter.tally->payload[role], sum;

	pthread_mutex_lock(&checker->payload_lock);
	sum = le64toh(*count) + bytes;
	*count = htole64(sum);
	pthread_mutex_unlock(&checker->payload_lock);
	return sum >= checker->required_payload;
}

__attribute__((format(printf, 2, 0))) static void take_reason(struct observer *observer,
							      const char *format, va_list arguments)
{
	va_list copy;

	va_copy(copy, arguments);
	reasons_complain(&checker_of(observer)->reasons, format, copy);
	va_end(copy);
	if (observer->narrate)
		observer->narrate(format, arguments);
}

__attribute__((format(printf, 5, 0))) static void
take_finding(struct observer *observer, const struct object *object, enum finding finding,
	     const void *culprit, const char *format, va_list arguments)
{
	static const char *const types[] = {
		[OBJECT_PD] = "PD", [OBJECT_AH] = "AH",	  [OBJECT_MR] = "MR",
		[OBJECT_CQ] = "CQ", [OBJECT_SRQ] = "SRQ", [OBJECT_QP] = "QP"
	};
	struct reporter *reporter = &checker_of(observer)->reporter;
	struct stack earlier = { 1, { culprit } }, running;
	char text[400];

	vsnprintf(text, sizeof(text), format, arguments);
	report_capture(reporter, &running);
	report_finding(reporter, &(struct report){ finding, text, culprit ? &earlier : NULL,
						   &running, types[object->type], object->origin });
}

static const struct stack *keep_origin(struct observer *observer)
{
	return stack_keep(&checker_of(observer)->reporter.stacks);
}

/* A provider refuses a QP without the device, so a CQ that no QP follows is the only sign of that. */
static void take_new_cq(struct observer *observer)
{
	const struct card *card = checker_of(observer)->node->nic->card;
	struct tally *tally = checker_of(observer)->reporter.tally;

	tally->qp_limits[QP_LIMIT_INLINE] = htole32(card->max_inline_data);
	tally->qp_limits[QP_LIMIT_SGE] = htole32(card->max_sge);
	tally->qp_limits[QP_LIMIT_WR] = htole32(card->max_qp_wr);
	tally->lacks_qp = true;
}

static void take_new_qp(struct observer *observer, const struct qp *qp)
{
	checker_of(observer)->reporter.tally->lacks_qp = false;
	cqs_note_new_qp(&checker_of(observer)->cqs, qp);
}

static void take_end_of_object(struct observer *observer, const struct object *object)
{
	struct checker *checker = checker_of(observer);
	const struct mr *mr = (const struct mr *)object;

	if (object->type == OBJECT_QP)
		cqs_note_destroyed_qp(&checker->cqs, (const struct qp *)object);
	else if (object->type == OBJECT_CQ)
		cqs_note_destroyed_cq(&checker->cqs, (const struct cq *)object);
	else if (object->type == OBJECT_MR && mr->type == MR_TYPE_MR)
		dead_mrs_add(&checker->dead_mrs, &checker->reporter, mr);
}

static void take_cqe(struct observer *observer, struct cq *cq, struct engine *engine,
		     const struct cqe *cqe)
{
	if (cqe->status)
		reasons_fail_wr(&checker_of(observer)->reasons, cqe);
	cqs_note_cqe(&checker_of(observer)->cqs, cq, engine, cqe);
}

static void take_unknown_lkey(struct observer *observer, const struct accessor *who, uint32_t lkey,
			      uint64_t address)
{
	struct checker *checker = checker_of(observer);

	dead_mrs_check(&checker->dead_mrs, &checker->reporter, who, lkey, address);
}

static void take_padding(struct observer *observer)
{
	checker_of(observer)->reporter.tally->has_padded_private_data = true;
}

static void check_for_misuse(struct checker *checker)
{
	reporter_init(&checker->reporter, &checker->node->host);
	pthread_mutex_init(&checker->reasons.lock, NULL);
	checker->reasons.tally = checker->reporter.tally;
	checker->cqs.node = checker->node;
	checker->cqs.reporter = &checker->reporter;
	checker->observer.explain = take_reason;
	checker->observer.finds = take_finding;
	checker->observer.origin = keep_origin;
	checker->observer.cq_is_made = take_new_cq;
	checker->observer.qp_is_made = take_new_qp;
	checker->observer.object_ends = take_end_of_object;
	checker->observer.cqe_is_posted = take_cqe;
	checker->observer.lkey_is_unknown = take_unknown_lkey;
	checker->observer.pads_private_data = take_padding;
}

static void check_payload(struct checker *checker, const char *required)
{
	pthread_mutex_init(&checker->payload_lock, NULL);
	checker->required_payload = strtoull(required, NULL, 10);
	checker->observer.payload_moves = count_payload;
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
	const char *payload = getenv(PAYLOAD_SETTING);

	checker->node = node;
	check_for_misuse(checker);
	if (getenv(TRACE_SETTING))
		trace_listen(&checker->observer);
	if (payload)
		check_payload(checker, payload);
	if (getenv(BARRIERS_SETTING))
		check_barriers(checker);
	return injector_init(&checker->injector, node, checker->reporter.tally);
}
