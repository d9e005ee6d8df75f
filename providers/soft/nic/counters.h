/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The counters that Linux's core gives to more than one driver, and how to find a card's. */
#ifndef SOFT_NIC_COUNTERS_H
#define SOFT_NIC_COUNTERS_H

#include "core/nic.h"

#define PORT_HW_COUNTERS "ports/1/hw_counters" /* the ones that `rdma statistic` shows */
#define DEVICE_HW_COUNTERS "hw_counters"

/* A row of a table, and one for an event that the device can't have. */
/* clang-format off */
#define COUNTER(name, ...) { name, { __VA_ARGS__ } }
#define NEVER_COUNTS(name) { name, { COUNT_NOTHING } }
/* clang-format on */

/* The performance manager's, for a driver that answers its MADs. */
static const struct card_counter pma_counters[] = {
	COUNTER("port_xmit_data", COUNT_TX_WORDS),
	COUNTER("port_rcv_data", COUNT_RX_WORDS),
	COUNTER("port_xmit_packets", COUNT_TX_PACKETS),
	COUNTER("port_rcv_packets", COUNT_RX_PACKETS),
	COUNTER("unicast_xmit_packets", COUNT_TX_UNICAST_PACKETS),
	COUNTER("unicast_rcv_packets", COUNT_RX_UNICAST_PACKETS),
	COUNTER("multicast_xmit_packets", COUNT_TX_MULTICAST_PACKETS),
	COUNTER("multicast_rcv_packets", COUNT_RX_MULTICAST_PACKETS),
	COUNTER("port_xmit_discards", COUNT_TX_DISCARDS),
	COUNTER("link_downed", COUNT_LINK_DOWNED),
	NEVER_COUNTS("symbol_error"),
	NEVER_COUNTS("link_error_recovery"),
	NEVER_COUNTS("port_rcv_errors"),
	NEVER_COUNTS("port_rcv_remote_physical_errors"),
	NEVER_COUNTS("port_rcv_switch_relay_errors"),
	NEVER_COUNTS("port_xmit_constraint_errors"),
	NEVER_COUNTS("port_rcv_constraint_errors"),
	NEVER_COUNTS("local_link_integrity_errors"),
	NEVER_COUNTS("excessive_buffer_overrun_errors"),
	NEVER_COUNTS("VL15_dropped"),
	NEVER_COUNTS("port_xmit_wait"),
	{ 0 },
};

/* clang-format off */
#define CM_MESSAGE_COUNTERS(REQ, REP, RTU, REJ, DREQ, DREP, SIDR_REQ, SIDR_REP) { \
	COUNTER("req", REQ), COUNTER("rep", REP), COUNTER("rtu", RTU), COUNTER("rej", REJ), \
	COUNTER("dreq", DREQ), COUNTER("drep", DREP), COUNTER("sidr_req", SIDR_REQ), \
	COUNTER("sidr_rep", SIDR_REP), NEVER_COUNTS("mra"), NEVER_COUNTS("lap"), \
	NEVER_COUNTS("apr"), { 0 } }

static const struct card_counter cm_tx_msgs[] = CM_MESSAGE_COUNTERS(
	COUNT_TX_CM_REQ, COUNT_TX_CM_REP, COUNT_TX_CM_RTU, COUNT_TX_CM_REJ,
	COUNT_TX_CM_DREQ, COUNT_TX_CM_DREP, COUNT_TX_CM_SIDR_REQ, COUNT_TX_CM_SIDR_REP);
static const struct card_counter cm_rx_msgs[] = CM_MESSAGE_COUNTERS(
	COUNT_RX_CM_REQ, COUNT_RX_CM_REP, COUNT_RX_CM_RTU, COUNT_RX_CM_REJ,
	COUNT_RX_CM_DREQ, COUNT_RX_CM_DREP, COUNT_RX_CM_SIDR_REQ, COUNT_RX_CM_SIDR_REP);
static const struct card_counter cm_tx_retries[] = CM_MESSAGE_COUNTERS(
	COUNT_CM_REQ_RETRIES, COUNT_CM_REP_RETRIES, 0, 0,
	COUNT_CM_DREQ_RETRIES, 0, COUNT_CM_SIDR_REQ_RETRIES, 0);
static const struct card_counter cm_rx_duplicates[] = CM_MESSAGE_COUNTERS(0, 0, 0, 0, 0, 0, 0, 0);

#define PMA_GROUP { "ports/1/counters", pma_counters }
#define CM_GROUPS \
	{ "ports/1/cm_tx_msgs", cm_tx_msgs }, { "ports/1/cm_rx_msgs", cm_rx_msgs }, \
	{ "ports/1/cm_tx_retries", cm_tx_retries }, { "ports/1/cm_rx_duplicates", cm_rx_duplicates }
/* clang-format on */

#define for_each_counter_group(group, card)                                                        \
	for (const struct counter_group *group = (card)->counter_groups; group && group->path;     \
	     group++)
#define for_each_counter(counter, group)                                                           \
	for (const struct card_counter *counter = (group)->counters; counter->name; counter++)

/* Returns NULL if the card has none at that path. */
static inline const struct counter_group *counter_group_at(const struct card *card,
							   const char *path)
{
	for_each_counter_group(group, card)
		if (!strcmp(group->path, path))
			return group;
	return NULL;
}

static inline uint64_t counter_value(const struct card_counter *counter,
				     const uint64_t totals[COUNTERS])
{
	return totals[counter->terms[0]] + totals[counter->terms[1]] + totals[counter->terms[2]];
}

#endif
