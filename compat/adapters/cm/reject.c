// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <unistd.h>

#include "binding.h"
#include "cm/envelope.h"

/* Private data in an IB CM REJ, in a SIDR REP, and as much as rdma_reject() takes. */
enum { ROOM_CONNECTED = 148, ROOM_DATAGRAM = 136, ROOM_IWARP = UINT8_MAX };

_Static_assert(VSHIM_REJECT_ROOM == ROOM_DATAGRAM - ENVELOPE_HEADER_SIZE, "the least room");

static size_t room_for(const struct rdma_cm_id *id)
{
	if (id->verbs && id->verbs->device->transport_type == IBV_TRANSPORT_IWARP)
		return ROOM_IWARP;
	return id->qp_type == IBV_QPT_UD ? ROOM_DATAGRAM : ROOM_CONNECTED;
}

/*
 * A kernel before 5.8 ignores the reason and sends 28. A later one checks the reason before it
 * looks for the identifier, so a request in which both are wrong tells them apart and does nothing.
 */
static bool kernel_sends_reasons(const struct rdma_cm_id *id)
{
	enum { COMMAND_REJECT = 9, HEADER_SIZE = 8, NO_SUCH_REASON = 1 };
	const struct {
		uint32_t command;
		uint16_t in, out;
		uint32_t id;
		uint8_t length, reason, reserved[2], data[256];
	} request = {
		.command = COMMAND_REJECT,
		.in = sizeof(request) - HEADER_SIZE,
		.id = UINT32_MAX,
		.reason = NO_SUCH_REASON,
	};

	return write(id->channel->fd, &request, sizeof(request)) < 0 && errno == EINVAL;
}

/*
 * Soft-iWARP adds MPA's 4 bytes for the IRD and the ORD to the length, in one byte. Past that it reports
 * success, and the peer gets a connection error with no data.
 */
static bool device_loses(const struct rdma_cm_id *id, size_t length)
{
	enum { ROOM_SOFT_IWARP = UINT8_MAX - 4, VENDOR_SOFT_IWARP = 0x626d74 };
	struct ibv_device_attr attr;

	return length > ROOM_SOFT_IWARP && !ibv_query_device(id->verbs, &attr) &&
	       attr.vendor_id == VENDOR_SOFT_IWARP;
}

static int fail(int cause)
{
	errno = cause;
	return -1;
}

int vshim_reject(struct rdma_cm_id *id, uint32_t reason, const char *message, const void *data,
		 size_t length)
{
	size_t room = room_for(id), message_length = message ? strnlen(message, room + 1) : 0;
	uint8_t packed[UINT8_MAX];
	bool natively;

	if (!reason)
		reason = VSHIM_REJECT_CONSUMER;
	if ((length && !data) ||
	    (reason < VSHIM_REJECT_APPLICATION && reason != VSHIM_REJECT_CONSUMER &&
	     reason != VSHIM_REJECT_VENDOR_OPTION))
		return fail(EINVAL);
	if (length > room)
		return fail(EMSGSIZE);

	/* Only a REJ has a field for the reason. */
	natively = reason == VSHIM_REJECT_VENDOR_OPTION && room == ROOM_CONNECTED &&
		   native_rdma_reject_ece() && kernel_sends_reasons(id);

	if (message_length || (reason != VSHIM_REJECT_CONSUMER && !natively)) {
		const struct envelope envelope = { reason, message, data, (uint8_t)message_length,
						   (uint8_t)length };

		if (ENVELOPE_HEADER_SIZE + message_length + length > room)
			return fail(EMSGSIZE);
		length = vshim_envelope_write(&envelope, packed);
		data = packed;
	}
	if (device_loses(id, length))
		return fail(EMSGSIZE);
	return natively ? native_rdma_reject_ece()(id, data, (uint8_t)length) :
			  rdma_reject(id, data, (uint8_t)length);
}
