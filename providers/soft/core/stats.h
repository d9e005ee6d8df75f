/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Counts a QP's packets and WRs, as its port would have had them. Each function needs the engine's lock. */
#ifndef SOFT_CORE_STATS_H
#define SOFT_CORE_STATS_H

#include "core/node.h"
#include "fabric/addresses.h"

enum { AETH_BYTES = 4, DETH_BYTES = 8, RETH_BYTES = 16, ATOMIC_ETH_BYTES = 28, IMMDT_BYTES = 4 };
enum { XRCETH_BYTES = 4, MAD_BYTES = 256 };

static inline struct counter_row *engine_counters(const struct engine *engine, uint8_t device)
{
	return ledger_row(&engine->node->ledger, device, engine->endpoint.index);
}

/* Returns this machine's address in that slot, or NULL. The slot may be one that a peer made up. */
static inline const struct interface_address *counted_address(const struct node *node, uint8_t slot)
{
	const struct address_slot *slots = node->fabric.addresses->own.slots;

	return slot < MAX_ADDRESSES && LOAD(slots[slot].state, ACQUIRE) != SLOT_FREE ?
		       &slots[slot].address :
		       NULL;
}

/* This and the next take an address of this machine's, or only its slot. */
static inline struct counter_row *address_counters(const struct engine *engine, uint16_t address)
{
	const struct interface_address *own = counted_address(engine->node, (uint8_t)address);

	return own ? engine_counters(engine, own->device) :
		     &engine->node->ledger.spare_rows[engine->endpoint.index];
}

static inline bool address_sends_ipv6(const struct node *node, uint16_t address)
{
	const struct interface_address *own = counted_address(node, (uint8_t)address);

	return node_link(node) == LINK_ROCE && own && !gid_is_ipv4(&own->ip);
}

static inline void count_packets(struct counter_row *row, enum direction way, bool is_ipv6,
				 uint32_t packets, uint32_t bytes)
{
	count_by(row, way + COUNT_TX_IPV4_PACKETS + is_ipv6, packets);
	count_by(row, way + COUNT_TX_IPV4_BYTES + is_ipv6, bytes);
}

static inline uint32_t packets_of(uint32_t bytes, uint8_t mtu)
{
	return bytes ? ((bytes - 1) >> (7 + mtu % 8)) + 1 : 1;
}

static inline uint32_t padded_payload(uint32_t bytes)
{
	return bytes + -bytes % 4;
}

/* For a message's first segment. Returns the bytes of the message's extended headers. */
static inline uint32_t count_message(struct counter_row *row, enum direction way,
				     const struct packet *request)
{
	static const struct {
		uint8_t counter, header_bytes;
	} kinds[WR_OPCODES] = {
		[IB_WR_SEND] = { COUNT_TX_SENDS, 0 },
		[IB_WR_SEND_WITH_IMM] = { COUNT_TX_SENDS, IMMDT_BYTES },
		[IB_WR_SEND_WITH_INV] = { COUNT_TX_SENDS, IMMDT_BYTES },
		[IB_WR_RDMA_WRITE] = { COUNT_TX_WRITES, RETH_BYTES },
		[IB_WR_RDMA_WRITE_WITH_IMM] = { COUNT_TX_WRITES, RETH_BYTES + IMMDT_BYTES },
		[IB_WR_RDMA_READ] = { COUNT_TX_READS, RETH_BYTES },
		[IB_WR_ATOMIC_CMP_AND_SWP] = { COUNT_TX_ATOMICS, ATOMIC_ETH_BYTES },
		[IB_WR_ATOMIC_FETCH_AND_ADD] = { COUNT_TX_ATOMICS, ATOMIC_ETH_BYTES },
		[WR_ATOMIC_WRITE] = { COUNT_TX_WRITES, RETH_BYTES },
	};

	count_one(row, way + kinds[request->opcode].counter);
	return kinds[request->opcode].header_bytes;
}

/* For each segment of a well-formed request. A read is one packet, however many segments ask for it. */
static inline void count_request_over(struct counter_row *row, enum direction way, bool is_ipv6,
				      const struct packet *request)
{
	uint32_t payload = request->kind == PACKET_UD	    ? request->length :
			   wr_is_rd_atomic(request->opcode) ? 0 :
							      request->size;
	uint32_t bytes = padded_payload(payload) + (request->kind == PACKET_UD ? DETH_BYTES : 0);
	uint32_t packets = request->kind == PACKET_UD ? 1 : packets_of(payload, request->mtu);

	if (request->kind == PACKET_RC && qpn_is_xrc_target(request->dest))
		bytes += packets * XRCETH_BYTES;
	if (!request->offset)
		bytes += count_message(row, way, request);
	else if (!payload)
		return;
	count_packets(row, way, is_ipv6, packets, bytes);
	if (request->kind == PACKET_UD && request->dest == IB_MULTICAST_QPN) {
		count_one(row, way + COUNT_TX_IPV4_MULTICAST_PACKETS + is_ipv6);
		count_by(row, way + COUNT_TX_IPV4_MULTICAST_BYTES + is_ipv6, bytes);
	}
}

/* For any request but a multicast one that is received, which names no address of ours. */
static inline void count_request(struct counter_row *row, enum direction way,
				 const struct node *node, const struct packet *request)
{
	uint8_t own = way == TX ? request->source_address : request->dest_address;

	count_request_over(row, way, address_sends_ipv6(node, own), request);
}

/* For a request that no QP takes. A port that is down has received nothing. */
static inline void count_dropped_request(const struct engine *engine, const struct packet *request)
{
	struct counter_row *row = address_counters(engine, request->dest_address);

	if (port_is_down(engine->node))
		return;
	count_request(row, RX, engine->node, request);
	count_one(row, COUNT_RX_DROPS);
}

/* Of a read's response, only the first and the last packet have an AETH. */
static inline void count_read_response(struct counter_row *row, enum direction way, bool is_ipv6,
				       const struct packet *response, uint8_t mtu)
{
	bool is_first = !response->offset,
	     is_last = response->offset + response->size >= response->length;
	uint32_t aeths = (uint32_t)is_first + (is_last && response->length > mtu_bytes(mtu));

	count_by(row, way + COUNT_TX_READ_RESPONSES, is_first);
	count_by(row, way + COUNT_TX_READ_BYTES, response->size);
	count_packets(row, way, is_ipv6, packets_of(response->size, mtu),
		      padded_payload(response->size) + aeths * AETH_BYTES);
}

/* address is this end's, and mtu the path's. AETH_DROPPED and AETH_LOST stand for silence, and so are no packets. */
static inline void count_response(struct counter_row *row, enum direction way,
				  const struct node *node, const struct packet *response,
				  uint16_t address, uint8_t mtu)
{
	static const uint8_t kinds[] = {
		[AETH_ACK] = COUNT_TX_ACKS,
		[AETH_RNR_NAK] = COUNT_TX_RNR_NAKS,
		[AETH_NAK_INVALID_REQUEST] = COUNT_TX_INVALID_REQUEST_NAKS,
		[AETH_NAK_REMOTE_ACCESS] = COUNT_TX_REMOTE_ACCESS_NAKS,
		[AETH_NAK_REMOTE_OPERATION] = COUNT_TX_REMOTE_OPERATION_NAKS,
		[AETH_NAK_PSN_SEQUENCE] = COUNT_TX_SEQUENCE_NAKS,
	};
	bool is_ipv6 = address_sends_ipv6(node, address);

	if (response->syndrome == AETH_ACK && response->opcode == IB_WR_RDMA_READ) {
		count_read_response(row, way, is_ipv6, response, mtu);
	} else if (response->syndrome < ARRAY_SIZE(kinds) && kinds[response->syndrome]) {
		count_one(row, way + kinds[response->syndrome]);
		count_packets(row, way, is_ipv6, 1, AETH_BYTES + response->size);
	}
}

static inline void count_send_error(struct counter_row *row, uint32_t opcode,
				    enum ib_wc_status status)
{
	static const uint8_t kinds[] = {
		[IB_WC_LOC_LEN_ERR] = COUNT_SQ_LOC_LEN_ERR,
		[IB_WC_LOC_QP_OP_ERR] = COUNT_SQ_LOC_QP_OP_ERR,
		[IB_WC_LOC_PROT_ERR] = COUNT_SQ_LOC_PROT_ERR,
		[IB_WC_WR_FLUSH_ERR] = COUNT_SQ_FLUSHES,
		[IB_WC_MW_BIND_ERR] = COUNT_SQ_MW_BIND_ERR,
		[IB_WC_REM_INV_REQ_ERR] = COUNT_SQ_REM_INV_REQ_ERR,
		[IB_WC_REM_ACCESS_ERR] = COUNT_SQ_REM_ACCESS_ERR,
		[IB_WC_REM_OP_ERR] = COUNT_SQ_REM_OP_ERR,
		[IB_WC_RETRY_EXC_ERR] = COUNT_SQ_RETRY_EXC_ERR,
		[IB_WC_RNR_RETRY_EXC_ERR] = COUNT_SQ_RNR_RETRY_EXC_ERR,
	};

	if (status < ARRAY_SIZE(kinds) && kinds[status])
		count_one(row, kinds[status]);
	count_by(row, COUNT_SQ_ERRORS, status != IB_WC_WR_FLUSH_ERR);
	count_by(row, COUNT_SQ_READ_ERRORS, opcode == IB_WR_RDMA_READ);
	count_by(row, COUNT_SQ_SEND_ERRORS, wr_is_send(opcode));
}

static inline void count_send_wqe(struct counter_row *row, const struct send_wqe *wqe,
				  enum ib_wc_status status)
{
	if (status) {
		count_send_error(row, wqe->opcode, status);
	} else if (wr_is_send(wqe->opcode)) {
		count_one(row, COUNT_SEND_WRS);
		count_by(row, COUNT_SEND_WR_BYTES, wqe->length);
	} else if (wqe->opcode == IB_WR_RDMA_READ) {
		count_one(row, COUNT_READ_WRS);
		count_by(row, COUNT_READ_WR_BYTES, wqe->length);
	} else if (wqe->opcode == IB_WR_BIND_MW) {
		count_one(row, COUNT_BIND_WRS);
	} else if (wqe->opcode == IB_WR_LOCAL_INV) {
		count_one(row, COUNT_INVALIDATE_WRS);
	}
}

/* bytes is the message's length, without a GRH. */
static inline void count_recv_wqe(struct counter_row *row, enum ib_wc_status status, uint32_t bytes)
{
	if (!status) {
		count_one(row, COUNT_RECV_WRS);
		count_by(row, COUNT_RECV_WR_BYTES, bytes);
		return;
	}
	count_one(row, status == IB_WC_WR_FLUSH_ERR ? COUNT_RQ_FLUSHES : COUNT_RQ_ERRORS);
	count_by(row, COUNT_RQ_LOC_LEN_ERR, status == IB_WC_LOC_LEN_ERR);
	count_by(row, COUNT_RQ_LOC_PROT_ERR, status == IB_WC_LOC_PROT_ERR);
}

#endif
