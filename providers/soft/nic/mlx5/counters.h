/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The counters of Linux's mlx5 driver, in its order. */
#ifndef SOFT_NIC_MLX5_COUNTERS_H
#define SOFT_NIC_MLX5_COUNTERS_H

#include "nic/counters.h"

static const struct card_counter mlx5_counters[] = {
	COUNTER("rx_write_requests", COUNT_RX_WRITES),
	COUNTER("rx_read_requests", COUNT_RX_READS),
	COUNTER("rx_atomic_requests", COUNT_RX_ATOMICS),
	COUNTER("rx_dct_connect", COUNT_RX_CONNECTS),
	COUNTER("out_of_buffer", COUNT_OUT_OF_BUFFER),
	COUNTER("out_of_sequence", COUNT_OUT_OF_SEQUENCE),
	COUNTER("duplicate_request", COUNT_DUPLICATE_REQUESTS),
	COUNTER("rnr_nak_retry_err", COUNT_RX_RNR_NAKS),
	COUNTER("packet_seq_err", COUNT_RX_SEQUENCE_NAKS),
	NEVER_COUNTS("implied_nak_seq_err"),
	COUNTER("local_ack_timeout_err", COUNT_ACK_TIMEOUTS),
	COUNTER("resp_local_length_error", COUNT_RQ_LOC_LEN_ERR),
	COUNTER("resp_cqe_error", COUNT_RQ_ERRORS, COUNT_RQ_FLUSHES),
	COUNTER("req_cqe_error", COUNT_SQ_ERRORS, COUNT_SQ_FLUSHES),
	COUNTER("req_remote_invalid_request", COUNT_SQ_REM_INV_REQ_ERR),
	COUNTER("req_remote_access_errors", COUNT_SQ_REM_ACCESS_ERR),
	COUNTER("resp_remote_access_errors", COUNT_TX_REMOTE_ACCESS_NAKS),
	COUNTER("resp_cqe_flush_error", COUNT_RQ_FLUSHES),
	COUNTER("req_cqe_flush_error", COUNT_SQ_FLUSHES),
	COUNTER("req_transport_retries_exceeded", COUNT_SQ_RETRY_EXC_ERR),
	COUNTER("req_rnr_retries_exceeded", COUNT_SQ_RNR_RETRY_EXC_ERR),
	NEVER_COUNTS("roce_adp_retrans"),
	NEVER_COUNTS("roce_adp_retrans_to"),
	NEVER_COUNTS("roce_slow_restart"),
	NEVER_COUNTS("roce_slow_restart_cnps"),
	NEVER_COUNTS("roce_slow_restart_trans"),
	NEVER_COUNTS("rp_cnp_ignored"),
	NEVER_COUNTS("rp_cnp_handled"),
	NEVER_COUNTS("np_ecn_marked_roce_packets"),
	NEVER_COUNTS("np_cnp_sent"),
	NEVER_COUNTS("rx_icrc_encapsulated"),
	{ 0 },
};

static const struct counter_group mlx5_counter_groups[] = {
	{ PORT_HW_COUNTERS, mlx5_counters },
	PMA_GROUP,
	CM_GROUPS,
	{ 0 },
};

#endif
