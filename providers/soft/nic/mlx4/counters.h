/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The counters of Linux's mlx4 driver. The first two are the device's alone. */
#ifndef SOFT_NIC_MLX4_COUNTERS_H
#define SOFT_NIC_MLX4_COUNTERS_H

#include "nic/counters.h"

enum { MLX4_DEVICE_ONLY_COUNTERS = 2 };

static const struct card_counter mlx4_counters[] = {
	COUNTER("num_cqovf", COUNT_CQ_OVERRUNS),
	COUNTER("rq_num_udsdprd", COUNT_RX_DROPS),
	COUNTER("rq_num_lle", COUNT_RQ_LOC_LEN_ERR),
	COUNTER("sq_num_lle", COUNT_SQ_LOC_LEN_ERR),
	NEVER_COUNTS("rq_num_lqpoe"),
	COUNTER("sq_num_lqpoe", COUNT_SQ_LOC_QP_OP_ERR),
	COUNTER("rq_num_lpe", COUNT_RQ_LOC_PROT_ERR),
	COUNTER("sq_num_lpe", COUNT_SQ_LOC_PROT_ERR),
	COUNTER("rq_num_wrfe", COUNT_RQ_FLUSHES),
	COUNTER("sq_num_wrfe", COUNT_SQ_FLUSHES),
	COUNTER("sq_num_mwbe", COUNT_SQ_MW_BIND_ERR),
	NEVER_COUNTS("sq_num_bre"),
	COUNTER("sq_num_rire", COUNT_SQ_REM_INV_REQ_ERR),
	COUNTER("rq_num_rire", COUNT_TX_INVALID_REQUEST_NAKS),
	COUNTER("sq_num_rae", COUNT_SQ_REM_ACCESS_ERR),
	COUNTER("rq_num_rae", COUNT_TX_REMOTE_ACCESS_NAKS),
	COUNTER("sq_num_roe", COUNT_SQ_REM_OP_ERR),
	COUNTER("sq_num_tree", COUNT_SQ_RETRY_EXC_ERR),
	COUNTER("sq_num_rree", COUNT_SQ_RNR_RETRY_EXC_ERR),
	COUNTER("rq_num_rnr", COUNT_TX_RNR_NAKS),
	COUNTER("sq_num_rnr", COUNT_RX_RNR_NAKS),
	COUNTER("rq_num_oos", COUNT_OUT_OF_SEQUENCE),
	COUNTER("sq_num_oos", COUNT_RX_SEQUENCE_NAKS),
	COUNTER("rq_num_dup", COUNT_DUPLICATE_REQUESTS),
	COUNTER("sq_num_to", COUNT_ACK_TIMEOUTS),
	{ 0 },
};

static const struct counter_group mlx4_counter_groups[] = {
	{ DEVICE_HW_COUNTERS, mlx4_counters },
	{ PORT_HW_COUNTERS, mlx4_counters + MLX4_DEVICE_ONLY_COUNTERS },
	PMA_GROUP,
	CM_GROUPS,
	{ 0 },
};

#endif
