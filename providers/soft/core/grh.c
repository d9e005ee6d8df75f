// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "core/grh.h"

/* Beyond its data, a datagram has a BTH, a DETH and an ICRC; and on RoCE a UDP header. */
enum { UD_OVERHEAD = 12 + 8 + 4, UDP_SIZE = 8 };
enum { IPV4_SIZE = 20, DONT_FRAGMENT = 0x4000, PROTOCOL_UDP = 17, PROTOCOL_IBA = 0x1b };

static void put_be16(uint8_t *at, uint32_t number)
{
	at[0] = (uint8_t)(number >> 8);
	at[1] = (uint8_t)number;
}

static uint32_t ipv4_checksum(const uint8_t *ipv4)
{
	uint32_t sum = 0;

	for (int i = 0; i < IPV4_SIZE; i += 2)
		sum += (uint32_t)ipv4[i] << 8 | ipv4[i + 1];
	while (sum >> 16)
		sum = (sum >> 16) + (sum & 0xffff);
	return ~sum;
}

void grh_write(uint8_t header[IB_GRH_BYTES], const struct packet *packet, const struct gid *from,
	       const struct gid *to)
{
	bool is_ip = route_header(packet->grh) == HEADER_IP;
	uint32_t size = (packet->length + 3) / 4 * 4 + UD_OVERHEAD + (is_ip ? UDP_SIZE : 0) +
			(packet->opcode == IB_WR_SEND_WITH_IMM ? 4 : 0);
	uint32_t flow_label =
		(uint32_t)(packet->grh >> ROUTE_FLOW_LABEL_SHIFT) & IB_FLOW_LABEL_MASK;
	uint8_t traffic_class = (uint8_t)(packet->grh >> ROUTE_TRAFFIC_CLASS_SHIFT);
	uint8_t hop_limit = (uint8_t)packet->grh;
	uint8_t *ipv4 = header + IB_GRH_BYTES - IPV4_SIZE;

	memset(header, 0, IB_GRH_BYTES);
	if (route_header(packet->grh) == HEADER_NONE)
		return;
	if (is_ip && gid_is_ipv4(to)) {
		put_be16(ipv4, 0x4500U | traffic_class);
		put_be16(ipv4 + 2, IPV4_SIZE + size);
		put_be16(ipv4 + 6, DONT_FRAGMENT);
		put_be16(ipv4 + 8, (uint32_t)hop_limit << 8 | PROTOCOL_UDP);
		memcpy(ipv4 + 12, from->bytes + 12, 4);
		memcpy(ipv4 + 16, to->bytes + 12, 4);
		put_be16(ipv4 + 10, ipv4_checksum(ipv4));
	} else {
		put_be16(header, 0x6000U | (uint32_t)traffic_class << 4 | flow_label >> 16);
		put_be16(header + 2, flow_label);
		put_be16(header + 4, size);
		header[6] = is_ip ? PROTOCOL_UDP : PROTOCOL_IBA;
		header[7] = hop_limit;
		memcpy(header + 8, from, sizeof(*from));
		memcpy(header + 24, to, sizeof(*to));
	}
}
