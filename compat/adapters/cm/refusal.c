// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* For POSIX's strerror_r(), which always writes to its buffer. */
#undef _GNU_SOURCE
#define _DEFAULT_SOURCE

#include <stdio.h>
#include <verbshim/cm.h>

#include "cm/envelope.h"

enum { NO_QP = 1, UNSUPPORTED = 5, INVALID_SERVICE = 8, REDIRECT = 24, INVALID_VERSION = 31 };

/* By their numbers in the InfiniBand Architecture Specification, volume 1, section 12.6.7.2. */
static const char *const reasons[] = {
	[NO_QP] = "no QP is available",
	[2] = "no end-to-end context is available",
	[3] = "no resources are available",
	[4] = "timed out",
	[UNSUPPORTED] = "the request is not supported",
	[6] = "invalid communication ID",
	[7] = "invalid communication instance",
	[INVALID_SERVICE] = "invalid service ID: nothing listens there",
	[9] = "invalid transport service type",
	[10] = "stale connection",
	[11] = "the reliable datagram channel does not exist",
	[12] = "the primary remote port's GID is rejected",
	[13] = "the primary remote port's LID is rejected",
	[14] = "invalid primary service level",
	[15] = "invalid primary traffic class",
	[16] = "invalid primary hop limit",
	[17] = "invalid primary packet rate",
	[18] = "the alternate remote port's GID is rejected",
	[19] = "the alternate remote port's LID is rejected",
	[20] = "invalid alternate service level",
	[21] = "invalid alternate traffic class",
	[22] = "invalid alternate hop limit",
	[23] = "invalid alternate packet rate",
	[REDIRECT] = "redirected to another port and CM",
	[25] = "redirected to another port",
	[26] = "invalid path MTU",
	[27] = "too few responder resources",
	[VSHIM_REJECT_CONSUMER] = "rejected by the application",
	[29] = "the RNR retry count is rejected",
	[30] = "duplicate local communication ID",
	[INVALID_VERSION] = "the class version is not supported",
	[32] = "invalid primary flow label",
	[33] = "invalid alternate flow label",
	[VSHIM_REJECT_VENDOR_OPTION] = "a vendor option is not supported",
};

const char *vshim_reject_reason_str(uint32_t reason)
{
	if (reason >= VSHIM_REJECT_APPLICATION)
		return "a reason of the application's own";
	if (reason >= sizeof(reasons) / sizeof(reasons[0]) || !reasons[reason])
		return "unknown reason";
	return reasons[reason];
}

/* A datagram service answers with a SIDR status, which has numbers of its own. */
static uint32_t reason_of_sidr(uint32_t status)
{
	static const uint8_t equivalent[] = {
		0, INVALID_SERVICE, VSHIM_REJECT_CONSUMER, NO_QP, REDIRECT, INVALID_VERSION,
	};

	return status < sizeof(equivalent) ? equivalent[status] : 0;
}

/*
 * iWARP has no reasons. Most drivers report MPA's reject as ECONNREFUSED. siw and erdma say ECONNRESET, as
 * all do for a connection that the peer has dropped, but only a reject has private data.
 */
static bool is_mpa_reject(const struct rdma_cm_event *event, size_t length)
{
	return event->event == RDMA_CM_EVENT_REJECTED &&
	       (event->status == -ECONNREFUSED || (event->status == -ECONNRESET && length));
}

static uint32_t reason_of(const struct rdma_cm_event *event, size_t length)
{
	if (is_mpa_reject(event, length))
		return VSHIM_REJECT_CONSUMER;
	if (event->status <= 0 || event->status >= VSHIM_REJECT_APPLICATION)
		return 0;
	if (event->event == RDMA_CM_EVENT_UNREACHABLE)
		return reason_of_sidr((uint32_t)event->status);
	return event->event == RDMA_CM_EVENT_REJECTED ? (uint32_t)event->status : 0;
}

int vshim_read_refusal(const struct rdma_cm_event *event, struct vshim_refusal *refusal)
{
	/* param.ud starts with the same two members. */
	const uint8_t *data = event->param.conn.private_data;
	size_t length = data ? event->param.conn.private_data_len : 0;
	struct envelope envelope = { 0 };

	if (event->event != RDMA_CM_EVENT_REJECTED && event->event != RDMA_CM_EVENT_UNREACHABLE &&
	    event->event != RDMA_CM_EVENT_CONNECT_ERROR) {
		errno = EINVAL;
		return -1;
	}
	*refusal = (struct vshim_refusal){ .reason = reason_of(event, length),
					   .status = event->status };
	if (vshim_envelope_read(&envelope, data, length)) {
		refusal->enveloped = true;
		refusal->reason = envelope.reason;
		data = envelope.data;
		length = envelope.data_length;
	}
	if (length)
		memcpy(refusal->data, data, length);
	refusal->length = length;

	if (envelope.message_length)
		memcpy(refusal->text, envelope.message, envelope.message_length);
	else if (!refusal->reason && event->status < 0 && event->status > -4096)
		strerror_r(-event->status, refusal->text, sizeof(refusal->text));
	if (!refusal->text[0])
		snprintf(refusal->text, sizeof(refusal->text), "%s",
			 vshim_reject_reason_str(refusal->reason));
	return 0;
}
