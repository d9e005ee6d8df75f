// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "fabric/impairment.h"

#include "base/scramble.h"
#include "fabric/rendezvous.h"

enum { MAX_LATE_PACKETS = 1024 };

/* Has its peer's number, as the link may go meanwhile. */
struct late_packet {
	struct list_item item;
	uint32_t peer, endpoint;
	struct packet packet;
	uint8_t payload[];
};

void impairment_add(struct impairment *impairment, enum mishap mishap, uint32_t ppm)
{
	uint32_t *chance = &impairment->ppm[mishap];

	*chance += (uint32_t)((uint64_t)(PPM_CERTAIN - *chance) * ppm / PPM_CERTAIN);
}

bool impairment_strikes(const struct impairment *impairment, enum mishap mishap,
			struct passage passage)
{
	const uint32_t parts[] = { mishap,	    passage.sender, passage.era,
				   passage.message, passage.packet, passage.transmission };
	uint64_t number = impairment->seed;

	if (!impairment->ppm[mishap])
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
		number = scramble(number + 1) ^ parts[i];
	return roll_ppm(number) < impairment->ppm[mishap];
}

bool late_packets_add(struct late_packets *late, const struct flow *flow,
		      const struct packet *packet, const void *payload)
{
	struct late_packet *copy = late->count < MAX_LATE_PACKETS ?
					   malloc_uninterrupted(sizeof(*copy) + packet->size) :
					   NULL;

	if (!copy)
		return false;
	*copy = (struct late_packet){ .peer = flow->tx->link->peer,
				      .endpoint = flow->tx->endpoint,
				      .packet = *packet };
	memcpy(copy->payload, payload, packet->size);
	list_insert(&late->list, NULL, &copy->item);
	late->count++;
	ADD(flow->endpoint->fabric->queued_packets, 1);
	return true;
}

void late_packets_send(struct late_packets *late, struct endpoint *from)
{
	list_for_each(struct late_packet, each, &late->list, item) {
		struct link *link = fabric_link(from->fabric, each->peer);

		if (link)
			flow_send(flow_get(from, link, each->endpoint), &each->packet,
				  each->payload);
		list_del(&each->item);
		free_uninterrupted(each);
	}
	endpoint_announce(from);
	ADD(from->fabric->queued_packets, -(int)late->count);
	late->count = 0;
}
