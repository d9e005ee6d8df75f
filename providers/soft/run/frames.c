// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The formats are those of the InfiniBand specification's chapters 5, 7 and 9, and of its annex A17 for RoCE v2. */
#include "run/frames.h"

#include "base/wire.h"
#include "fabric/port.h"
#include "run/crc.h"

enum { LRH_SIZE = 8, GRH_SIZE = 40, IPV4_SIZE = 20, UDP_SIZE = 8, BTH_SIZE = 12, ICRC_SIZE = 4 };
enum { ETHERTYPE_IPV4 = 0x0800, ETHERTYPE_IPV6 = 0x86dd };
enum { DONT_FRAGMENT = 0x4000, PROTOCOL_UDP = 17, PROTOCOL_IBA = 0x1b };
enum { ROCE_PORT = 4791, FIRST_SOURCE_PORT = 0xc000 };
enum { LNH_BTH = 2, LNH_GRH = 3, PSN_MASK = 0xffffff };

/* What a packet has after its BTH, and whether it may be solicited. */
enum {
	RETH = 1 << 0,
	ATOMIC_ETH = 1 << 1,
	AETH = 1 << 2,
	ATOMIC_ACK_ETH = 1 << 3,
	IMMDT_OR_IETH = 1 << 4,
	PAYLOAD = 1 << 5,
	SOLICITS = 1 << 6,
};

static const uint8_t parts_of[BTH_OPERATIONS] = {
	[BTH_SEND_FIRST] = PAYLOAD,
	[BTH_SEND_MIDDLE] = PAYLOAD,
	[BTH_SEND_LAST] = PAYLOAD | SOLICITS,
	[BTH_SEND_LAST_IMM] = IMMDT_OR_IETH | PAYLOAD | SOLICITS,
	[BTH_SEND_LAST_INV] = IMMDT_OR_IETH | PAYLOAD | SOLICITS,
	[BTH_SEND_ONLY] = PAYLOAD | SOLICITS,
	[BTH_SEND_ONLY_IMM] = IMMDT_OR_IETH | PAYLOAD | SOLICITS,
	[BTH_SEND_ONLY_INV] = IMMDT_OR_IETH | PAYLOAD | SOLICITS,
	[BTH_WRITE_FIRST] = RETH | PAYLOAD,
	[BTH_WRITE_MIDDLE] = PAYLOAD,
	[BTH_WRITE_LAST] = PAYLOAD,
	[BTH_WRITE_LAST_IMM] = IMMDT_OR_IETH | PAYLOAD | SOLICITS,
	[BTH_WRITE_ONLY] = RETH | PAYLOAD,
	[BTH_WRITE_ONLY_IMM] = RETH | IMMDT_OR_IETH | PAYLOAD | SOLICITS,
	[BTH_READ_REQUEST] = RETH,
	[BTH_READ_RESPONSE_FIRST] = AETH | PAYLOAD,
	[BTH_READ_RESPONSE_MIDDLE] = PAYLOAD,
	[BTH_READ_RESPONSE_LAST] = AETH | PAYLOAD,
	[BTH_READ_RESPONSE_ONLY] = AETH | PAYLOAD,
	[BTH_ACKNOWLEDGE] = AETH,
	[BTH_ATOMIC_ACKNOWLEDGE] = AETH | ATOMIC_ACK_ETH,
	[BTH_COMPARE_SWAP] = ATOMIC_ETH,
	[BTH_FETCH_ADD] = ATOMIC_ETH,
	[BTH_ATOMIC_WRITE] = RETH | PAYLOAD,
};

/* By its Only operation, those of a message that takes several packets. */
static const struct {
	uint8_t first, middle, last;
} series_of[BTH_OPERATIONS] = {
	[BTH_SEND_ONLY] = { BTH_SEND_FIRST, BTH_SEND_MIDDLE, BTH_SEND_LAST },
	[BTH_SEND_ONLY_IMM] = { BTH_SEND_FIRST, BTH_SEND_MIDDLE, BTH_SEND_LAST_IMM },
	[BTH_SEND_ONLY_INV] = { BTH_SEND_FIRST, BTH_SEND_MIDDLE, BTH_SEND_LAST_INV },
	[BTH_WRITE_ONLY] = { BTH_WRITE_FIRST, BTH_WRITE_MIDDLE, BTH_WRITE_LAST },
	[BTH_WRITE_ONLY_IMM] = { BTH_WRITE_FIRST, BTH_WRITE_MIDDLE, BTH_WRITE_LAST_IMM },
	[BTH_READ_RESPONSE_ONLY] = { BTH_READ_RESPONSE_FIRST, BTH_READ_RESPONSE_MIDDLE,
				     BTH_READ_RESPONSE_LAST },
};

/* One packet of a record. */
struct piece {
	const struct tap_record *record;
	const uint8_t *payload;
	uint32_t size, psn;
	uint8_t operation;
	bool is_last;
};

static uint8_t transport_of(const struct tap_record *record)
{
	return record->opcode & BTH_TRANSPORT_MASK;
}

static bool is_request(uint8_t operation)
{
	return operation < BTH_READ_RESPONSE_FIRST || operation > BTH_ATOMIC_ACKNOWLEDGE;
}

/* Each put_ function returns the end of what it has written. */
static uint8_t *put_bth(uint8_t *at, const struct piece *piece)
{
	const struct tap_record *record = piece->record;
	uint8_t transport = transport_of(record);
	bool solicits = record->solicited && parts_of[piece->operation] & SOLICITS;
	bool wants_ack = piece->is_last && is_request(piece->operation) &&
			 (transport == BTH_RC || transport == BTH_XRC);

	at = put_be(at, 1, transport | piece->operation);
	at = put_be(at, 1, (uint32_t)solicits << 7 | (-piece->size % 4) << 4);
	at = put_be(at, 2, IB_DEFAULT_PKEY);
	at = put_be(at, 4, record->dest_qp & PSN_MASK);
	return put_be(at, 4, (uint32_t)wants_ack << 31 | (piece->psn & PSN_MASK));
}

/* From the BTH to the padding. */
static uint8_t *put_transport(uint8_t *at, const struct piece *piece)
{
	const struct tap_record *record = piece->record;
	uint8_t parts = parts_of[piece->operation];

	at = put_bth(at, piece);
	if (transport_of(record) == BTH_UD)
		at = put_be(put_be(at, 4, record->key), 4, record->source_qp & PSN_MASK);
	if (transport_of(record) == BTH_XRC && is_request(piece->operation))
		at = put_be(at, 4, record->srq & PSN_MASK);
	if (parts & (RETH | ATOMIC_ETH))
		at = put_be(put_be(at, 8, record->va), 4, record->key);
	if (parts & RETH)
		at = put_be(at, 4, record->length);
	if (parts & ATOMIC_ETH)
		at = put_be(put_be(at, 8, record->swap_add), 8, record->compare);
	if (parts & AETH)
		at = put_be(put_be(at, 1, record->syndrome), 3, record->msn);
	if (parts & ATOMIC_ACK_ETH)
		at = put_be(at, 8, record->swap_add);
	if (parts & IMMDT_OR_IETH)
		at = put_be(at, 4, record->imm);
	return put_be(put_copy(at, piece->payload, piece->size), -piece->size % 4, 0);
}

/* A GRH is an IPv6 header. */
static uint8_t *put_grh(uint8_t *at, const struct tap_record *record, size_t size, uint8_t protocol)
{
	at = put_be(at, 4,
		    6U << 28 | (uint32_t)record->traffic_class << 20 |
			    (record->flow_label & 0xfffff));
	at = put_be(at, 2, size);
	at = put_be(at, 1, protocol);
	at = put_be(at, 1, record->hop_limit);
	at = put_copy(at, &record->from.gid, sizeof(struct gid));
	return put_copy(at, &record->to.gid, sizeof(struct gid));
}

static uint8_t *put_ipv4(uint8_t *start, const struct tap_record *record, size_t size)
{
	uint8_t *at = put_be(start, 2, 0x4500U | record->traffic_class);

	at = put_be(at, 2, IPV4_SIZE + size);
	at = put_be(at, 4, DONT_FRAGMENT);
	at = put_be(at, 4, (uint32_t)record->hop_limit << 24 | PROTOCOL_UDP << 16);
	at = put_copy(at, record->from.gid.bytes + 12, 4);
	at = put_copy(at, record->to.gid.bytes + 12, 4);
	put_be(start + 10, 2, ~internet_sum(0, start, IPV4_SIZE));
	return at;
}

/* A group's MAC comes from its IP address. */
static uint8_t *put_ethernet(uint8_t *at, const struct tap_record *record)
{
	const struct gid *to = &record->to.gid;

	if (!gid_is_multicast(to))
		at = put_copy(at, record->to.mac, MAC_BYTES);
	else if (gid_is_ipv4(to))
		at = put_copy(put_be(at, 4, 0x01005e00U | (to->bytes[13] & 0x7f)), to->bytes + 14,
			      2);
	else
		at = put_copy(put_be(at, 2, 0x3333), to->bytes + 12, 4);
	at = put_copy(at, record->from.mac, MAC_BYTES);
	return put_be(at, 2, gid_is_ipv4(to) ? ETHERTYPE_IPV4 : ETHERTYPE_IPV6);
}

/* As Linux chooses it: from the flow label, or else from the two QP numbers. */
static uint32_t udp_source_port(const struct tap_record *record)
{
	uint64_t label = record->flow_label;

	if (!label) {
		label = (uint64_t)record->source_qp * record->dest_qp;
		label ^= label >> 20;
		label ^= label >> 40;
	}
	return (uint32_t)((label ^ (label & 0xfffff) >> 14) & 0x3fff) | FIRST_SOURCE_PORT;
}

/*
 * The ICRC covers the packet from its network header to `end`, with ones in place of the LRH and of each field
 * that a switch or router may change.
 */
static uint8_t *put_icrc(const uint8_t *network, const uint8_t *bth, uint8_t *end, bool has_udp)
{
	uint8_t masked[LRH_SIZE + GRH_SIZE + UDP_SIZE + BTH_SIZE], *header = masked + LRH_SIZE;
	size_t size = (size_t)(bth - network);

	memset(masked, 0xff, LRH_SIZE);
	memcpy(header, network, size + BTH_SIZE);
	if (size == IPV4_SIZE + UDP_SIZE) {
		header[1] = header[8] = header[10] = header[11] = 0xff;
	} else if (size) {
		header[0] |= 0x0f;
		header[1] = header[2] = header[3] = header[7] = 0xff;
	}
	if (has_udp)
		header[size - 2] = header[size - 1] = 0xff;
	header[size + 4] = 0xff;
	return put_le(end, ICRC_SIZE,
		      crc32_add(crc32_add(0, masked, LRH_SIZE + size + BTH_SIZE), bth + BTH_SIZE,
				(size_t)(end - bth) - BTH_SIZE));
}

/* Cards leave the UDP checksum 0. IPv6 forbids that, and Wireshark would mark each packet as an error. */
static uint8_t *put_roce_frame(uint8_t *frame, const struct piece *piece)
{
	const struct tap_record *record = piece->record;
	bool is_ipv4 = gid_is_ipv4(&record->to.gid);
	uint8_t *ip = put_ethernet(frame, record), *udp = ip + (is_ipv4 ? IPV4_SIZE : GRH_SIZE);
	uint8_t *end = put_transport(udp + UDP_SIZE, piece);
	uint32_t size = (uint32_t)(end - udp) + ICRC_SIZE;
	uint16_t sum;

	if (is_ipv4)
		put_ipv4(ip, record, size);
	else
		put_grh(ip, record, size, PROTOCOL_UDP);
	put_be(put_be(udp, 4, udp_source_port(record) << 16 | ROCE_PORT), 4, size << 16);
	end = put_icrc(ip, udp + UDP_SIZE, end, true);
	if (!is_ipv4) {
		sum = internet_sum(size + PROTOCOL_UDP, ip + 8, 2 * sizeof(struct gid) + size);
		put_be(udp + 6, 2, sum == UINT16_MAX ? sum : ~sum);
	}
	return end;
}

static uint8_t *put_infiniband_frame(uint8_t *frame, const struct piece *piece)
{
	const struct tap_record *record = piece->record;
	uint8_t *grh = frame + LRH_SIZE, *bth = grh + (record->has_grh ? GRH_SIZE : 0);
	uint8_t *end = put_transport(bth, piece), *at = frame;

	at = put_be(at, 2, (record->sl & 0xfU) << 4 | (record->has_grh ? LNH_GRH : LNH_BTH));
	at = put_be(at, 2, record->to.lid);
	at = put_be(at, 2, ((size_t)(end - frame) + ICRC_SIZE) / 4);
	put_be(at, 2, record->from.lid);
	if (record->has_grh)
		put_grh(grh, record, (size_t)(end - bth) + ICRC_SIZE, PROTOCOL_IBA);
	end = put_icrc(grh, bth, end, false);
	return put_le(end, 2, vcrc_of(frame, (size_t)(end - frame)));
}

static uint32_t next_gsi_psn(struct wire *wire, const uint8_t *mac)
{
	size_t port = 0;

	while (port < wire->gsi_count && memcmp(wire->gsi[port].mac, mac, MAC_BYTES) != 0)
		port++;
	if (port == ARRAY_SIZE(wire->gsi))
		port--;
	else if (port == wire->gsi_count)
		memcpy(wire->gsi[wire->gsi_count++].mac, mac, MAC_BYTES);
	return wire->gsi[port].psn++;
}

static bool record_is_sound(const struct tap_record *record, size_t size)
{
	uint8_t operation = record->opcode % BTH_OPERATIONS, transport = transport_of(record);

	if (record->mtu < IB_MTU_256 || record->mtu > IB_MTU_4096 || !parts_of[operation] ||
	    (transport != BTH_RC && transport != BTH_UC && transport != BTH_UD &&
	     transport != BTH_XRC))
		return false;
	if (!(parts_of[operation] & PAYLOAD))
		return !size && !record->offset;
	if (operation == BTH_ATOMIC_WRITE)
		return size == sizeof(uint64_t) && size == record->length && !record->offset;
	return series_of[operation].last && record->offset <= record->length &&
	       size <= record->length - record->offset;
}

bool frames_of_record(struct wire *wire, const struct tap_record *record, const uint8_t *payload,
		      size_t size)
{
	uint8_t frame[MAX_FRAME], only = record->opcode % BTH_OPERATIONS;
	struct piece piece = { .record = record, .payload = payload };
	uint32_t offset = record->offset, mtu;

	if (!record_is_sound(record, size))
		return false;
	mtu = mtu_bytes(record->mtu);
	piece.psn = record->source_qp == GSI_QPN ? next_gsi_psn(wire, record->from.mac) :
						   record->psn + offset / mtu;
	do {
		uint8_t *end;

		piece.size = (uint32_t)min(size, mtu);
		piece.is_last =
			!(parts_of[only] & PAYLOAD) || offset + piece.size == record->length;
		if (piece.is_last)
			piece.operation = offset ? series_of[only].last : only;
		else
			piece.operation = offset ? series_of[only].middle : series_of[only].first;
		end = wire->link == LINK_INFINIBAND ? put_infiniband_frame(frame, &piece) :
						      put_roce_frame(frame, &piece);
		wire->carry(wire, frame, (size_t)(end - frame));
		offset += piece.size;
		size -= piece.size;
		piece.payload += piece.size;
		piece.psn++;
	} while (size);
	return true;
}
