/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The port's counters of Linux's efa driver, in its order. The device's are of an admin queue, which the model lacks. */
#ifndef SOFT_NIC_EFA_COUNTERS_H
#define SOFT_NIC_EFA_COUNTERS_H

#include "nic/counters.h"

static const struct card_counter efa_counters[] = {
	COUNTER("tx_bytes", COUNT_TX_BYTES),
	COUNTER("tx_pkts", COUNT_TX_PACKETS),
	COUNTER("rx_bytes", COUNT_RX_BYTES),
	COUNTER("rx_pkts", COUNT_RX_PACKETS),
	COUNTER("rx_drops", COUNT_RX_DROPS, COUNT_OUT_OF_BUFFER),
	COUNTER("send_bytes", COUNT_SEND_WR_BYTES),
	COUNTER("send_wrs", COUNT_SEND_WRS),
	COUNTER("recv_bytes", COUNT_RECV_WR_BYTES),
	COUNTER("recv_wrs", COUNT_RECV_WRS),
	COUNTER("rdma_read_wrs", COUNT_READ_WRS),
	COUNTER("rdma_read_bytes", COUNT_READ_WR_BYTES),
	COUNTER("rdma_read_wr_err", COUNT_SQ_READ_ERRORS),
	COUNTER("rdma_read_resp_bytes", COUNT_TX_READ_BYTES),
	{ 0 },
};

static const struct counter_group efa_counter_groups[] = {
	{ PORT_HW_COUNTERS, efa_counters },
	{ 0 },
};

#endif
