// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * reject listen PORT COUNT: rejects the requests of COUNT callers, each request as its case says.
 * reject call PORT native|enveloped: makes each request, and checks what comes back. The last word
 * is how that listener should send the reason VSHIM_REJECT_VENDOR_OPTION.
 * With REJECT_ADDRESS in the environment, both use that address. Its device may be Soft-iWARP.
 */
#include <arpa/inet.h>
#include <verbshim/cm.h>

#include "check.h"

#define ADDRESS "192.0.2.1"
#define TIMEOUT_MS 20000
#define OWN_REASON 0x80010203

struct rejection {
	enum rdma_port_space space;
	uint32_t reason;
	const char *message;
	uint8_t length;
	bool is_fullest;
};

static const struct rejection ib_cases[] = {
	{ RDMA_PS_TCP, 0, NULL, 0, false },
	{ RDMA_PS_TCP, VSHIM_REJECT_CONSUMER, NULL, 148, true },
	{ RDMA_PS_TCP, VSHIM_REJECT_CONSUMER, "busy", 0, false },
	{ RDMA_PS_TCP, VSHIM_REJECT_VENDOR_OPTION, NULL, 5, false },
	{ RDMA_PS_TCP, OWN_REASON, "too old", 125, true },
	{ RDMA_PS_UDP, 0, NULL, 136, true },
	{ RDMA_PS_UDP, VSHIM_REJECT_VENDOR_OPTION, NULL, 5, false },
	{ RDMA_PS_UDP, OWN_REASON, NULL, VSHIM_REJECT_ROOM, true },
};

static const struct rejection siw_cases[] = {
	{ RDMA_PS_TCP, 0, NULL, 0, false },
	{ RDMA_PS_TCP, 0, NULL, 1, false },
	{ RDMA_PS_TCP, VSHIM_REJECT_CONSUMER, NULL, 251, true },
	{ RDMA_PS_TCP, VSHIM_REJECT_CONSUMER, "busy", 0, false },
	{ RDMA_PS_TCP, VSHIM_REJECT_VENDOR_OPTION, NULL, 5, false },
	{ RDMA_PS_TCP, OWN_REASON, "too old", 228, true },
};

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CASES ((uint8_t)(is_iwarp ? COUNT(siw_cases) : COUNT(ib_cases)))

static const struct rejection *cases;
static bool is_iwarp;
static struct rdma_event_channel *channel;
static struct sockaddr_in address = { .sin_family = AF_INET };
static uint8_t data[256];

static struct rdma_cm_event *next_event(void)
{
	struct rdma_cm_event *event;

	CHECK(!rdma_get_cm_event(channel, &event));
	return event;
}

static void listen_in(enum rdma_port_space space)
{
	struct rdma_cm_id *id;

	CHECK(!rdma_create_id(channel, &id, NULL, space));
	CHECK(!rdma_bind_addr(id, (struct sockaddr *)&address) && !rdma_listen(id, 8));
}

static void answer(void)
{
	struct rdma_cm_event *event = next_event();
	struct rdma_cm_id *id = event->id;
	const struct rejection *how;

	CHECK(event->event == RDMA_CM_EVENT_CONNECT_REQUEST);
	how = &cases[*(const uint8_t *)event->param.conn.private_data];
	CHECK(vshim_reject(id, 8, NULL, NULL, 0) == -1 && errno == EINVAL);
	CHECK(!how->is_fullest ||
	      (vshim_reject(id, how->reason, how->message, data, how->length + 1U) == -1 &&
	       errno == EMSGSIZE));
	CHECK(!vshim_reject(id, how->reason, how->message, data, how->length));
	CHECK(!rdma_ack_cm_event(event) && !rdma_destroy_id(id));
}

static void await(enum rdma_cm_event_type type)
{
	struct rdma_cm_event *event = next_event();

	CHECK(event->event == type && !rdma_ack_cm_event(event));
}

static void choose_cases(void)
{
	struct sockaddr_in any_port = { .sin_family = AF_INET, .sin_addr = address.sin_addr };
	struct rdma_cm_id *id;

	CHECK(!rdma_create_id(channel, &id, NULL, RDMA_PS_TCP));
	CHECK(!rdma_bind_addr(id, (struct sockaddr *)&any_port) && id->verbs);
	is_iwarp = id->verbs->device->transport_type == IBV_TRANSPORT_IWARP;
	cases = is_iwarp ? siw_cases : ib_cases;
	CHECK(!rdma_destroy_id(id));
}

/* iWARP needs a QP to ask for a connection. */
static int try_connect(uint8_t number, struct rdma_cm_id **id)
{
	struct ibv_qp_init_attr attr = { .cap = { 1, 1, 1, 1, 0 }, .qp_type = IBV_QPT_RC };
	struct rdma_conn_param request = { .private_data = &number,
					   .private_data_len = 1,
					   .qp_num = 99 };

	CHECK(!rdma_create_id(channel, id, NULL, cases[number].space));
	CHECK(!rdma_resolve_addr(*id, NULL, (struct sockaddr *)&address, TIMEOUT_MS));
	await(RDMA_CM_EVENT_ADDR_RESOLVED);
	CHECK(!rdma_resolve_route(*id, TIMEOUT_MS));
	await(RDMA_CM_EVENT_ROUTE_RESOLVED);
	CHECK(!is_iwarp || !rdma_create_qp(*id, NULL, &attr));
	return rdma_connect(*id, &request);
}

/* Also gives the private data as a peer without the adapters sees it. */
static void call(uint8_t number, struct vshim_refusal *refusal, uint8_t *raw)
{
	struct rdma_cm_event *event;
	struct rdma_cm_id *id;

	CHECK(!try_connect(number, &id));
	event = next_event();
	CHECK(!vshim_read_refusal(event, refusal));
	if (event->param.conn.private_data_len)
		memcpy(raw, event->param.conn.private_data, event->param.conn.private_data_len);
	CHECK(!rdma_ack_cm_event(event));
	if (id->qp)
		rdma_destroy_qp(id);
	CHECK(!rdma_destroy_id(id));
}

static void check_case(uint8_t number, bool vendor_option_is_native)
{
	const struct rejection *how = &cases[number];
	uint32_t reason = how->reason ? how->reason : VSHIM_REJECT_CONSUMER;
	bool connected = how->space == RDMA_PS_TCP;
	bool native = reason == VSHIM_REJECT_VENDOR_OPTION && connected && vendor_option_is_native;
	uint8_t raw[256] = { 0 }, padded[256] = { 0 };
	struct vshim_refusal refusal;

	call(number, &refusal, raw);
	CHECK(refusal.status == (is_iwarp  ? -ECONNRESET :
				 native	   ? VSHIM_REJECT_VENDOR_OPTION :
				 connected ? 28 :
					     2));

	/* Soft-iWARP reports a reject that has no data as it does a dropped connection. */
	if (is_iwarp && !how->reason && !how->length) {
		CHECK(!refusal.reason && !refusal.length &&
		      !strcmp(refusal.text, strerror(ECONNRESET)));
		return;
	}
	CHECK(refusal.reason == reason);
	CHECK(!strcmp(refusal.text, how->message ? how->message : vshim_reject_reason_str(reason)));
	CHECK(refusal.enveloped == (how->message || (reason != VSHIM_REJECT_CONSUMER && !native)));
	CHECK(refusal.length == (refusal.enveloped || is_iwarp ? how->length :
				 connected		       ? 148 :
								 136));
	memcpy(padded, data, how->length);
	CHECK(!memcmp(refusal.data, padded, refusal.length));
	CHECK(refusal.enveloped || !memcmp(raw, padded, sizeof(raw)));
}

static void check_nobody_listens(void)
{
	struct vshim_refusal refusal;
	uint8_t raw[256];

	address.sin_port = htons(9);
	if (is_iwarp) {
		CHECK(try_connect(0, &(struct rdma_cm_id *){ NULL }) == -1 &&
		      errno == ECONNREFUSED);
		return;
	}
	for (uint8_t number = 0; number < CASES; number += COUNT(ib_cases) - 1) {
		call(number, &refusal, raw);
		CHECK(refusal.reason == 8 && strstr(refusal.text, "nothing listens"));
	}
}

int main(int argc, char **argv)
{
	const char *given = getenv("REJECT_ADDRESS");

	CHECK(argc == 4 && (channel = rdma_create_event_channel()));
	address.sin_addr.s_addr = inet_addr(given ? given : ADDRESS);
	choose_cases();
	address.sin_port = htons((uint16_t)strtoul(argv[2], NULL, 10));
	for (size_t i = 0; i < sizeof(data); i++)
		data[i] = (uint8_t)(i * 7 + 1);

	if (!strcmp(argv[1], "listen")) {
		listen_in(RDMA_PS_TCP);
		if (!is_iwarp)
			listen_in(RDMA_PS_UDP);
		CHECK(puts("listening") >= 0 && !fflush(stdout));
		for (size_t left = strtoul(argv[3], NULL, 10) * CASES; left; left--)
			answer();
		return 0;
	}
	for (uint8_t number = 0; number < CASES; number++)
		check_case(number, !strcmp(argv[3], "native"));
	check_nobody_listens();
	return 0;
}
