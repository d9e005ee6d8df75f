// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "peer/protocol.h"

#include <verbshim/verbs.h>

static void code_abilities(struct message *message, struct abilities *abilities)
{
	CODE(message, abilities->transports, ALL);
	CODE(message, abilities->flags, UINT32_MAX);
	CODE(message, abilities->active_mtu, INT32_MAX);
	CODE(message, abilities->atomic_cap, INT32_MAX);
	CODE(message, abilities->max_sge, INT32_MAX);
	CODE(message, abilities->max_qp_rd_atom, INT32_MAX);
	CODE(message, abilities->max_qp_init_rd_atom, INT32_MAX);
	CODE(message, abilities->max_srq, INT32_MAX);
	CODE(message, abilities->max_srq_sge, INT32_MAX);
	CODE(message, abilities->max_mcast_grp, INT32_MAX);
	message->is_bad |= abilities->active_mtu < IBV_MTU_256 || !abilities->max_sge;
}

void code_greeting(struct message *message, struct greeting *greeting)
{
	code_text(message, greeting->version, sizeof(greeting->version));
	CODE(message, greeting->digest, UINT32_MAX);
	for (enum fact fact = 0; fact < FACT_COUNT; fact++)
		code_text(message, greeting->facts.values[fact], sizeof(*greeting->facts.values));
	code_abilities(message, &greeting->abilities);
	CODE(message, greeting->time_limit, UINT32_MAX);
	CODE(message, greeting->is_big_endian, true);
	CODE(message, greeting->is_iwarp, true);
	CODE(message, greeting->has_ipv4, true);
	CODE(message, greeting->has_ipv6, true);
	CODE(message, greeting->link_layer, UINT8_MAX);
	code_bytes(message, greeting->gid, sizeof(greeting->gid));
	CODE(message, greeting->lid, UINT16_MAX);
	code_bytes(message, &greeting->ipv4, sizeof(greeting->ipv4));
	code_bytes(message, &greeting->ipv6, sizeof(greeting->ipv6));
}

void code_plan(struct message *message, struct plan *plan)
{
	CODE(message, plan->seed, UINT32_MAX);
	code_bytes(message, plan->selected, sizeof(plan->selected));
	code_text(message, plan->filters, sizeof(plan->filters));
}

void code_outcome(struct message *message, struct outcome *outcome)
{
	CODE(message, outcome->verdict, SKIPPED);
	CODE(message, outcome->ending, NOT_RUN);
	CODE(message, outcome->turn, AWAITING_PEER);
	code_lines(message, outcome->text, sizeof(outcome->text));
	message->is_bad |= outcome->ending != ENDED_NORMALLY && outcome->verdict != FAILED;
}
