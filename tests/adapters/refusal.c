// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The envelope's bytes, and the events that Soft-RoCE can't make. */
#include <verbshim/cm.h>

#include "support.h"

/* Version 1, as docs/reject.md gives it. Every later release must read this. */
static const uint8_t version_1[] = {
	'V', 'S',  'R',	 'J',  1,    4,	  2,   0,   0,	 1,    0,
	7,   0x58, 0x2c, 0x51, 0xff, 'b', 'u', 's', 'y', 0xca, 0xfe,
};

static uint8_t sent[256];
static size_t sent_length;

/* In place of the forwarder, which is weak. */
int rdma_reject(__attribute__((unused)) struct rdma_cm_id *id, const void *data, uint8_t length)
{
	memcpy(sent, data, sent_length = length);
	return 0;
}

/* Likewise. e2e/nic_siw.sh has Soft-iWARP, which has less room. */
int ibv_query_device(__attribute__((unused)) struct ibv_context *context,
		     struct ibv_device_attr *attr)
{
	*attr = (struct ibv_device_attr){ .vendor_id = 0x1425 };
	return 0;
}

static struct vshim_refusal read_event(enum rdma_cm_event_type type, int status, const void *data,
				       size_t length)
{
	const struct rdma_cm_event event = {
		.event = type,
		.status = status,
		.param.conn = { .private_data = data, .private_data_len = (uint8_t)length },
	};
	struct vshim_refusal refusal;

	assert_int_equal(vshim_read_refusal(&event, &refusal), 0);
	assert_int_equal(refusal.status, status);
	return refusal;
}

TEST(version_1_is_written_and_read)
{
	struct rdma_cm_id id = { .qp_type = IBV_QPT_RC };
	struct vshim_refusal refusal =
		read_event(RDMA_CM_EVENT_REJECTED, 28, version_1, sizeof(version_1));

	assert_true(refusal.enveloped);
	assert_int_equal(refusal.reason, 0x10007);
	assert_string_equal(refusal.text, "busy");
	assert_int_equal(refusal.length, 2);
	assert_memory_equal(refusal.data, "\xca\xfe", 2);

	assert_int_equal(vshim_reject(&id, 0x10007, "busy", "\xca\xfe", 2), 0);
	assert_int_equal(sent_length, sizeof(version_1));
	assert_memory_equal(sent, version_1, sizeof(version_1));
}

TEST(a_damaged_envelope_is_plain_data)
{
	for (size_t bit = 0; bit < 8 * sizeof(version_1); bit++) {
		uint8_t padded[148] = { 0 };
		struct vshim_refusal refusal;

		memcpy(padded, version_1, sizeof(version_1));
		padded[bit / 8] ^= (uint8_t)(1 << bit % 8);
		refusal = read_event(RDMA_CM_EVENT_REJECTED, 28, padded, sizeof(padded));
		assert_false(refusal.enveloped);
		assert_int_equal(refusal.reason, 28);
		assert_memory_equal(refusal.data, padded, sizeof(padded));
	}
	for (size_t length = 0; length < sizeof(version_1); length++)
		assert_false(read_event(RDMA_CM_EVENT_REJECTED, 28, version_1, length).enveloped);
}

TEST(iwarp_has_more_room_and_no_reasons)
{
	struct ibv_device device = { .transport_type = IBV_TRANSPORT_IWARP };
	struct ibv_context context = { .device = &device };
	struct rdma_cm_id id = { .verbs = &context, .qp_type = IBV_QPT_RC };
	struct vshim_refusal refusal;
	char message[300] = { 0 };

	memset(message, 'm', 239);
	assert_int_equal(vshim_reject(&id, VSHIM_REJECT_VENDOR_OPTION, message, NULL, 0), 0);
	refusal = read_event(RDMA_CM_EVENT_REJECTED, -ECONNREFUSED, sent, sent_length);
	assert_int_equal(refusal.reason, VSHIM_REJECT_VENDOR_OPTION);
	assert_string_equal(refusal.text, message);

	/* 256 is 0 in a byte. */
	for (size_t length = 240; length < sizeof(message); length++) {
		memset(message, 'm', length);
		assert_int_equal(vshim_reject(&id, 0, message, NULL, 0), -1);
		assert_int_equal(errno, EMSGSIZE);
	}
	assert_int_equal(vshim_reject(&id, 0, NULL, message, 256), -1);
	assert_int_equal(vshim_reject(&id, 0, "m", message, SIZE_MAX), -1);
	assert_int_equal(read_event(RDMA_CM_EVENT_REJECTED, -ECONNREFUSED, NULL, 9).reason, 28);
	assert_int_equal(read_event(RDMA_CM_EVENT_REJECTED, -ECONNRESET, "x", 1).reason, 28);
	assert_int_equal(read_event(RDMA_CM_EVENT_REJECTED, -ECONNRESET, NULL, 0).reason, 0);
}

TEST(an_errno_is_no_reason)
{
	struct vshim_refusal refusal = read_event(RDMA_CM_EVENT_UNREACHABLE, -ETIMEDOUT, NULL, 0);
	const struct rdma_cm_event established = { .event = RDMA_CM_EVENT_ESTABLISHED };

	assert_int_equal(refusal.reason, 0);
	assert_string_equal(refusal.text, strerror(ETIMEDOUT));
	refusal = read_event(RDMA_CM_EVENT_CONNECT_ERROR, -ECONNRESET, NULL, 0);
	assert_string_equal(refusal.text, strerror(ECONNRESET));
	assert_int_equal(vshim_read_refusal(&established, &refusal), -1);
	assert_int_equal(errno, EINVAL);
}

TEST(each_code_has_a_name_of_its_own)
{
	for (uint32_t reason = 1; reason <= 35; reason++)
		for (uint32_t other = 0; reason != 34 && other < reason; other++)
			assert_string_not_equal(vshim_reject_reason_str(reason),
						vshim_reject_reason_str(other));
	assert_string_equal(vshim_reject_reason_str(34), vshim_reject_reason_str(0xffff));
}

RUN_TESTS(cmocka_unit_test(version_1_is_written_and_read),
	  cmocka_unit_test(a_damaged_envelope_is_plain_data),
	  cmocka_unit_test(iwarp_has_more_room_and_no_reasons),
	  cmocka_unit_test(an_errno_is_no_reason),
	  cmocka_unit_test(each_code_has_a_name_of_its_own))
