/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The counters of Linux's rxe driver, in its order. */
#ifndef SOFT_NIC_RXE_COUNTERS_H
#define SOFT_NIC_RXE_COUNTERS_H

#include "nic/counters.h"

/* Soft-RoCE sends each of the CM's MADs as a UD send, and counts a send that has failed too. */
static const struct card_counter rxe_counters[] = {
	COUNTER("sent_pkts", COUNT_TX_PACKETS),
	COUNTER("rcvd_pkts", COUNT_RX_PACKETS),
	COUNTER("duplicate_request", COUNT_DUPLICATE_REQUESTS),
	COUNTER("out_of_seq_request", COUNT_OUT_OF_SEQUENCE),
	COUNTER("rcvd_rnr_err", COUNT_RX_RNR_NAKS),
	COUNTER("send_rnr_err", COUNT_TX_RNR_NAKS),
	COUNTER("rcvd_seq_err", COUNT_RX_SEQUENCE_NAKS),
	NEVER_COUNTS("ack_deferred"),
	COUNTER("retry_exceeded_err", COUNT_SQ_RETRY_EXC_ERR),
	COUNTER("retry_rnr_exceeded_err", COUNT_SQ_RNR_RETRY_EXC_ERR),
	COUNTER("completer_retry_err", COUNT_RETRIES),
	COUNTER("send_err", COUNT_TX_DISCARDS),
	COUNTER("link_downed", COUNT_LINK_DOWNED),
	COUNTER("rdma_sends", COUNT_SEND_WRS, COUNT_SQ_SEND_ERRORS, COUNT_TX_MADS),
	COUNTER("rdma_recvs", COUNT_RECV_WRS, COUNT_RX_MADS),
	{ 0 },
};

static const struct counter_group rxe_counter_groups[] = {
	{ PORT_HW_COUNTERS, rxe_counters },
	CM_GROUPS,
	{ 0 },
};

#endif
