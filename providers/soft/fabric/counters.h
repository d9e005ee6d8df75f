/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What a port counts. A card gives sums of these under its driver's names: see struct card_counter. */
#ifndef SOFT_FABRIC_COUNTERS_H
#define SOFT_FABRIC_COUNTERS_H

#include <endian.h>

#include "base/util.h"

/*
 * What is counted both ways. Packets are those of the path MTU, with ACKs and the CM's MADs; on a link
 * without IP they count as IPv4. A row holds the bytes between the BTH and the ICRC, and
 * census_counters() adds the rest. The four kinds of request are whole messages, each time that they go.
 */
#define COUNTERS_OF(WAY)                                                                           \
	COUNT_##WAY##_IPV4_PACKETS, COUNT_##WAY##_IPV6_PACKETS, COUNT_##WAY##_IPV4_BYTES,          \
		COUNT_##WAY##_IPV6_BYTES, COUNT_##WAY##_SENDS, COUNT_##WAY##_WRITES,               \
		COUNT_##WAY##_READS, COUNT_##WAY##_ATOMICS, COUNT_##WAY##_ACKS,                    \
		COUNT_##WAY##_READ_RESPONSES, COUNT_##WAY##_READ_BYTES,                            \
		COUNT_##WAY##_IPV4_MULTICAST_PACKETS, COUNT_##WAY##_IPV6_MULTICAST_PACKETS,        \
		COUNT_##WAY##_IPV4_MULTICAST_BYTES, COUNT_##WAY##_IPV6_MULTICAST_BYTES,            \
		COUNT_##WAY##_RNR_NAKS, COUNT_##WAY##_INVALID_REQUEST_NAKS,                        \
		COUNT_##WAY##_REMOTE_ACCESS_NAKS, COUNT_##WAY##_REMOTE_OPERATION_NAKS,             \
		COUNT_##WAY##_SEQUENCE_NAKS, COUNT_##WAY##_CM_REQ, COUNT_##WAY##_CM_REP,           \
		COUNT_##WAY##_CM_RTU, COUNT_##WAY##_CM_REJ, COUNT_##WAY##_CM_DREQ,                 \
		COUNT_##WAY##_CM_DREP, COUNT_##WAY##_CM_SIDR_REQ, COUNT_##WAY##_CM_SIDR_REP,       \
		COUNT_##WAY##_MADS

enum counter {
	COUNT_NOTHING, /* for an event that the device can't have */

	/* WRs that have succeeded. */
	COUNT_SEND_WRS,
	COUNT_SEND_WR_BYTES,
	COUNT_RECV_WRS,
	COUNT_RECV_WR_BYTES,
	COUNT_READ_WRS,
	COUNT_READ_WR_BYTES,
	COUNT_BIND_WRS,
	COUNT_INVALIDATE_WRS,

	COUNTERS_OF(TX),
	COUNTERS_OF(RX),

	/* The transport's trouble. */
	COUNT_ACK_TIMEOUTS,
	COUNT_RETRIES, /* times that a requester has gone back, after a timeout or a NAK */
	COUNT_DUPLICATE_REQUESTS,
	COUNT_OUT_OF_SEQUENCE, /* requests whose PSN is ahead of the expected one */
	COUNT_OUT_OF_BUFFER, /* messages that found no receive WQE */
	COUNT_RX_CONNECTS, /* of a DC or SRD initiator */
	COUNT_RX_DROPS, /* packets that no QP would take */
	COUNT_TX_DISCARDS, /* packets that the port could not send */
	COUNT_CM_REQ_RETRIES,
	COUNT_CM_REP_RETRIES,
	COUNT_CM_DREQ_RETRIES,
	COUNT_CM_SIDR_REQ_RETRIES,
	COUNT_LINK_DOWNED,
	COUNT_CQ_OVERRUNS,

	/* WRs that have failed. The first of each queue has all but the flushed. */
	COUNT_SQ_ERRORS,
	COUNT_SQ_FLUSHES,
	COUNT_SQ_LOC_LEN_ERR,
	COUNT_SQ_LOC_QP_OP_ERR,
	COUNT_SQ_LOC_PROT_ERR,
	COUNT_SQ_MW_BIND_ERR,
	COUNT_SQ_REM_INV_REQ_ERR,
	COUNT_SQ_REM_ACCESS_ERR,
	COUNT_SQ_REM_OP_ERR,
	COUNT_SQ_RETRY_EXC_ERR,
	COUNT_SQ_RNR_RETRY_EXC_ERR,
	COUNT_SQ_READ_ERRORS,
	COUNT_SQ_SEND_ERRORS,
	COUNT_RQ_ERRORS,
	COUNT_RQ_FLUSHES,
	COUNT_RQ_LOC_LEN_ERR,
	COUNT_RQ_LOC_PROT_ERR,
	STORED_COUNTERS,

	/* A reader derives the rest. A word is 4 bytes. */
	COUNT_TX_PACKETS = STORED_COUNTERS,
	COUNT_TX_BYTES,
	COUNT_TX_WORDS,
	COUNT_TX_UNICAST_PACKETS,
	COUNT_TX_MULTICAST_PACKETS,
	COUNT_RX_PACKETS,
	COUNT_RX_BYTES,
	COUNT_RX_WORDS,
	COUNT_RX_UNICAST_PACKETS,
	COUNT_RX_MULTICAST_PACKETS,
	COUNT_ACTIVE_PDS,
	COUNT_ACTIVE_AHS,
	COUNT_ACTIVE_MRS,
	COUNT_ACTIVE_MWS,
	COUNT_ACTIVE_CQS,
	COUNT_ACTIVE_SRQS,
	COUNT_ACTIVE_QPS,
	COUNTERS
};

/* Added to a counter of what is sent, these give the same of what is received. */
enum direction { TX, RX = COUNT_RX_IPV4_PACKETS - COUNT_TX_IPV4_PACKETS };

/* One engine's counts for one device, in little-endian. Only the holder of that engine's lock writes them. */
struct counter_row {
	_Alignas(CACHE_PAIR) uint64_t values[STORED_COUNTERS];
};

static inline void count_by(struct counter_row *row, uint32_t counter, uint64_t amount)
{
	row->values[counter] = htole64(le64toh(row->values[counter]) + amount);
}

static inline void count_one(struct counter_row *row, uint32_t counter)
{
	count_by(row, counter, 1);
}

#endif
