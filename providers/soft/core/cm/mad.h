/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* For `run --pcap`: a CM message as the MAD that Linux's CM would send to QP 1. */
#ifndef SOFT_CORE_CM_MAD_H
#define SOFT_CORE_CM_MAD_H

#include "core/cm/id.h"

/* The attribute IDs. On UD, a REQ stands for a SIDR_REQ, and a REP or a REJ for a SIDR_REP. */
enum mad_attribute {
	MAD_REQ = 0x10,
	MAD_REJ = 0x12,
	MAD_REP,
	MAD_RTU,
	MAD_DREQ,
	MAD_DREP,
	MAD_SIDR_REQ,
	MAD_SIDR_REP,
};

struct mad_message {
	const struct cm_id *id; /* the sender */
	const struct conn_param *param;
	uint32_t node, peer; /* of the two cm_ids */
	enum mad_attribute attribute;
	uint8_t reject_reason;
};

INTERNAL void mad_capture(const struct mad_message *message);

#endif
