/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The counters of Linux's hfi1 and qib drivers. Of hfi1's, the model has those of packets and of rdmavt, and none of the chip's parts. */
#ifndef SOFT_NIC_HFI1_COUNTERS_H
#define SOFT_NIC_HFI1_COUNTERS_H

#include "nic/counters.h"

static const struct card_counter hfi1_counters[] = {
	COUNTER("TxPkt", COUNT_TX_PACKETS),
	COUNTER("TxWords", COUNT_TX_WORDS),
	COUNTER("RxPkt", COUNT_RX_PACKETS),
	COUNTER("RxWords", COUNT_RX_WORDS),
	COUNTER("SwLinkDown", COUNT_LINK_DOWNED),
	COUNTER("XmitDscd", COUNT_TX_DISCARDS),
	COUNTER("RcResend", COUNT_RETRIES),
	COUNTER("RnrNak", COUNT_RX_RNR_NAKS),
	COUNTER("OtherNak", COUNT_RX_INVALID_REQUEST_NAKS, COUNT_RX_REMOTE_ACCESS_NAKS,
		COUNT_RX_REMOTE_OPERATION_NAKS),
	COUNTER("RcTimeOut", COUNT_ACK_TIMEOUTS),
	COUNTER("PktDrop", COUNT_RX_DROPS),
	COUNTER("RcSeqNak", COUNT_OUT_OF_SEQUENCE),
	COUNTER("RcDupRew", COUNT_DUPLICATE_REQUESTS),
	COUNTER("SeqNak", COUNT_RX_SEQUENCE_NAKS),
	COUNTER("RcAcks", COUNT_RX_ACKS),
	{ 0 },
};

static const struct card_counter qib_counters[] = {
	COUNTER("rc_resends", COUNT_RETRIES),
	COUNTER("rc_acks", COUNT_RX_ACKS),
	NEVER_COUNTS("rc_qacks"),
	NEVER_COUNTS("rc_delayed_comp"),
	COUNTER("seq_naks", COUNT_RX_SEQUENCE_NAKS),
	NEVER_COUNTS("rdma_seq"),
	COUNTER("rnr_naks", COUNT_RX_RNR_NAKS),
	COUNTER("other_naks", COUNT_RX_INVALID_REQUEST_NAKS, COUNT_RX_REMOTE_ACCESS_NAKS,
		COUNT_RX_REMOTE_OPERATION_NAKS),
	COUNTER("rc_timeouts", COUNT_ACK_TIMEOUTS),
	NEVER_COUNTS("loop_pkts"),
	COUNTER("pkt_drops", COUNT_RX_DROPS),
	NEVER_COUNTS("dmawait"),
	NEVER_COUNTS("unaligned"),
	COUNTER("rc_dupreq", COUNT_DUPLICATE_REQUESTS),
	COUNTER("rc_seqnak", COUNT_OUT_OF_SEQUENCE),
	NEVER_COUNTS("rc_crwaits"),
	{ 0 },
};

static const struct counter_group hfi1_counter_groups[] = {
	{ PORT_HW_COUNTERS, hfi1_counters },
	PMA_GROUP,
	CM_GROUPS,
	{ 0 },
};

static const struct counter_group qib_counter_groups[] = {
	{ "ports/1/diag_counters", qib_counters },
	PMA_GROUP,
	CM_GROUPS,
	{ 0 },
};

#endif
