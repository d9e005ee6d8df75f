// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/injector.h"

#include "base/log.h"
#include "core/device.h"
#include "core/qp.h"

static const struct fault *note_strike(struct injector *injector, const struct fault *fault)
{
	if (fault)
		STORE(injector->tally->has_struck[fault - injector->faults.each], true, RELAXED);
	return fault;
}

static const struct fault *strike(struct injector *injector, enum fault_kind kind, uint32_t nth)
{
	return note_strike(injector, faults_strike(&injector->faults, kind, nth));
}

/* Returns the value of the fault that names the Nth time, or 0. The fabric rolls for percentages itself. */
static uint32_t strike_by_count(struct injector *injector, enum fault_kind kind, uint32_t nth)
{
	const struct fault *fault =
		note_strike(injector, faults_find_nth(&injector->faults, kind, nth));

	return fault ? fault->value : 0;
}

static void partition_timer_fires(struct timer *timer)
{
	struct node *node = container_of(timer, struct injector, partition_timer)->node;

	narrate(node, "fault: the partition is over");
	STORE(node->impairment.is_partitioned, false, RELEASE);

	/* On iWARP packets wait for every engine, and the background thread may have passed some by. */
	fabric_wake(&node->fabric);
}

static void inject_partition(struct injector *injector, struct engine *engine)
{
	const struct fault *fault =
		strike(injector, FAULT_PARTITION, ADD(injector->wqes_and_connects, 1));
	int *is_partitioned = &injector->node->impairment.is_partitioned;

	if (!fault || __atomic_exchange_n(is_partitioned, true, __ATOMIC_ACQ_REL))
		return;
	explain(injector->node, "fault: a partition cuts the process off");
	if (fault->value)
		engine_start_timer(engine, &injector->partition_timer, fault->value * NS_PER_MS,
				   partition_timer_fires);
}

/* A fault that the transport would hide has not struck. */
static struct wqe_mishaps inject_mishaps(struct injector *injector, const struct qp *qp,
					 uint32_t nth)
{
	struct wqe_mishaps mishaps = { .lost_requests =
					       strike_by_count(injector, FAULT_LOSS, nth) };

	if (qp->stream)
		return mishaps;
	mishaps.late_ms = strike_by_count(injector, FAULT_REORDER, nth);
	if (qp_type_is_reliable(qp->type))
		mishaps.lost_responses = strike_by_count(injector, FAULT_RESPONSE_LOSS, nth);
	return mishaps;
}

static struct injection inject_into_wqe(struct injector *injector, struct qp *qp,
					const struct send_wqe *wqe)
{
	uint32_t nth = ADD(injector->wqes, 1);
	struct injection injection = { 0 };
	const struct fault *fault;

	if (strike(injector, FAULT_REMOVE, nth))
		devices_remove(injector->node);
	if ((fault = strike(injector, FAULT_PORT_DOWN, nth)))
		devices_lose_port(qp->engine, fault->value);
	inject_partition(injector, qp->engine);
	if ((fault = strike(injector, FAULT_ERROR, nth))) {
		explain(injector->node, "fault: send WR number %u fails", nth);
		injection.status = fault->value;
		return injection;
	}
	if ((fault = strike(injector, FAULT_DELAY, nth))) {
		narrate(injector->node, "fault: send WR number %u waits for %u ms", nth,
			fault->value);
		injection.delay_ms = fault->value;
	}
	if (!wr_is_local(wqe->opcode))
		injection.mishaps = inject_mishaps(injector, qp, nth);
	return injection;
}

static bool inject_into_connect(struct injector *injector)
{
	inject_partition(injector, cm_engine(injector->node));
	return strike(injector, FAULT_REFUSE, ++injector->connects) &&
	       refuse(injector->node, true, "fault: a connection is refused");
}

static uint32_t inject_into_cm_message(struct injector *injector)
{
	return strike_by_count(injector, FAULT_CM_LOSS, ++injector->cm_messages);
}

static int inject_into_verb(struct injector *injector, enum fallible_verb verb)
{
	static const struct {
		enum fault_kind kind;
		const char *name;
	} verbs[FALLIBLE_VERBS] = {
		[VERB_REG_MR] = { FAULT_REG_MR, "ibv_reg_mr" },
		[VERB_CREATE_QP] = { FAULT_CREATE_QP, "ibv_create_qp" },
		[VERB_MODIFY_QP] = { FAULT_MODIFY_QP, "ibv_modify_qp" },
	};
	uint32_t nth = ++injector->verbs[verb];
	const struct fault *fault = strike(injector, verbs[verb].kind, nth);

	if (!fault)
		return 0;
	return refuse(injector->node, (int)fault->value, "fault: call number %u of %s() fails: %s",
		      nth, verbs[verb].name, strerror((int)fault->value));
}

static void impair_by(struct impairment *impairment, const struct fault *fault)
{
	enum fault_kind kind = fault->kind;
	uint32_t ppm = fault->is_percentage ? fault->when : 0;

	impairment->is_on |= kind == FAULT_LOSS || kind == FAULT_RESPONSE_LOSS ||
			     kind == FAULT_REORDER || kind == FAULT_PARTITION;
	if (kind == FAULT_LOSS)
		impairment_add(impairment, REQUEST_IS_LOST, ppm);
	if (kind == FAULT_LOSS || kind == FAULT_RESPONSE_LOSS)
		impairment_add(impairment, RESPONSE_IS_LOST, ppm);
	if (kind == FAULT_LOSS || kind == FAULT_CM_LOSS)
		impairment_add(impairment, CM_MESSAGE_IS_LOST, ppm);
	if (kind == FAULT_REORDER && ppm) {
		impairment_add(impairment, REQUEST_IS_LATE, ppm);
		impairment->late_ms = max(impairment->late_ms, fault->value);
	}
}

int injector_init(struct injector *injector, struct node *node, struct tally *tally)
{
	const char *faults = getenv(FAULTS_SETTING), *seed = getenv(SEED_SETTING);
	struct observer *observer = node->observer;

	if (!faults)
		return 0;
	if (faults_parse(&injector->faults, faults)) {
		log_error(FAULTS_SETTING " is not as `verbshim run` sets it");
		return EINVAL;
	}
	injector->node = node;
	injector->tally = tally;
	injector->faults.seed = node->impairment.seed =
		seed ? (uint32_t)strtoul(seed, NULL, 10) : 1;
	for (uint32_t i = 0; i < injector->faults.count; i++)
		impair_by(&node->impairment, &injector->faults.each[i]);
	allow_races(&node->impairment.is_partitioned, sizeof(int));
	observer->injector = injector;
	observer->wqe_starts = inject_into_wqe;
	observer->connect_starts = inject_into_connect;
	observer->cm_message_starts = inject_into_cm_message;
	observer->verb_starts = inject_into_verb;
	return 0;
}
