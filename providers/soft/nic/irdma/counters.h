/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The counters of Linux's irdma driver, in its order. */
#ifndef SOFT_NIC_IRDMA_COUNTERS_H
#define SOFT_NIC_IRDMA_COUNTERS_H

#include "nic/counters.h"

static const struct card_counter irdma_counters[] = {
	COUNTER("ip4InDiscards", COUNT_RX_DROPS),
	NEVER_COUNTS("ip4InTruncatedPkts"),
	NEVER_COUNTS("ip4OutNoRoutes"),
	NEVER_COUNTS("ip6InDiscards"),
	NEVER_COUNTS("ip6InTruncatedPkts"),
	NEVER_COUNTS("ip6OutNoRoutes"),
	NEVER_COUNTS("tcpRetransSegs"),
	NEVER_COUNTS("tcpInOptErrors"),
	NEVER_COUNTS("tcpInProtoErrors"),
	NEVER_COUNTS("rxVlanErrors"),
	COUNTER("ip4InOctets", COUNT_RX_IPV4_BYTES),
	COUNTER("ip4InPkts", COUNT_RX_IPV4_PACKETS),
	NEVER_COUNTS("ip4InReasmRqd"),
	COUNTER("ip4InMcastPkts", COUNT_RX_IPV4_MULTICAST_PACKETS),
	COUNTER("ip4OutOctets", COUNT_TX_IPV4_BYTES),
	COUNTER("ip4OutPkts", COUNT_TX_IPV4_PACKETS),
	NEVER_COUNTS("ip4OutSegRqd"),
	COUNTER("ip4OutMcastPkts", COUNT_TX_IPV4_MULTICAST_PACKETS),
	COUNTER("ip6InOctets", COUNT_RX_IPV6_BYTES),
	COUNTER("ip6InPkts", COUNT_RX_IPV6_PACKETS),
	NEVER_COUNTS("ip6InReasmRqd"),
	COUNTER("ip6InMcastPkts", COUNT_RX_IPV6_MULTICAST_PACKETS),
	COUNTER("ip6OutOctets", COUNT_TX_IPV6_BYTES),
	COUNTER("ip6OutPkts", COUNT_TX_IPV6_PACKETS),
	NEVER_COUNTS("ip6OutSegRqd"),
	COUNTER("ip6OutMcastPkts", COUNT_TX_IPV6_MULTICAST_PACKETS),
	NEVER_COUNTS("tcpInSegs"),
	NEVER_COUNTS("tcpOutSegs"),
	COUNTER("iwInRdmaReads", COUNT_RX_READS),
	COUNTER("iwInRdmaSends", COUNT_RX_SENDS),
	COUNTER("iwInRdmaWrites", COUNT_RX_WRITES),
	COUNTER("iwOutRdmaReads", COUNT_TX_READS),
	COUNTER("iwOutRdmaSends", COUNT_TX_SENDS),
	COUNTER("iwOutRdmaWrites", COUNT_TX_WRITES),
	COUNTER("iwRdmaBnd", COUNT_BIND_WRS),
	COUNTER("iwRdmaInv", COUNT_INVALIDATE_WRS),
	NEVER_COUNTS("cnpHandled"),
	NEVER_COUNTS("cnpIgnored"),
	NEVER_COUNTS("cnpSent"),
	COUNTER("ip4InMcastOctets", COUNT_RX_IPV4_MULTICAST_BYTES),
	COUNTER("ip4OutMcastOctets", COUNT_TX_IPV4_MULTICAST_BYTES),
	COUNTER("ip6InMcastOctets", COUNT_RX_IPV6_MULTICAST_BYTES),
	COUNTER("ip6OutMcastOctets", COUNT_TX_IPV6_MULTICAST_BYTES),
	COUNTER("RxUDP", COUNT_RX_PACKETS),
	COUNTER("TxUDP", COUNT_TX_PACKETS),
	NEVER_COUNTS("RxECNMrkd"),
	{ 0 },
};

static const struct counter_group irdma_counter_groups[] = {
	{ PORT_HW_COUNTERS, irdma_counters },
	CM_GROUPS,
	{ 0 },
};

#endif
