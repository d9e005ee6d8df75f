// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The port's counters in sysfs. Both ends are on the one port, and no other case may run meanwhile. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fixtures/cm.h"

struct counter {
	char path[160];
	long long start;
};

static long long value_of(const struct counter *counter)
{
	FILE *file = MADE(fopen(counter->path, "r"));
	char line[32];

	CHECK(fgets(line, sizeof(line), file) && !fclose(file));
	return strtoll(line, NULL, 10);
}

/* Returns false if the port has no such counter. */
static bool try_watch(struct counter *counter, const char *name)
{
	snprintf(counter->path, sizeof(counter->path), "/sys/class/infiniband/%s/ports/1/%s",
		 chosen.name, name);
	if (access(counter->path, R_OK))
		return false;
	counter->start = value_of(counter);
	return true;
}

static struct counter watch(const char *name)
{
	struct counter counter;

	if (!try_watch(&counter, name))
		FAIL("there is no %s", counter.path);
	return counter;
}

/* Linux keeps a value for some milliseconds, and a driver may count after it has completed the WR. */
static long long rise(const struct counter *counter, long long wanted)
{
	int64_t end = now_ms() + patience_ms();

	while (value_of(counter) - counter->start < wanted && now_ms() < end)
		pause_ms(1);
	return value_of(counter) - counter->start;
}

#define HAS_RISEN(counter, wanted) SAME(rise(&(counter), wanted), wanted)

/* Unlike works(), it sends nothing more. */
static void works_alone(struct ibv_send_wr *wr)
{
	expect_effect(wr, NULL);
	completes(post(wr), IBV_WC_SUCCESS);
}

CASE_RC_OR_UD("any/packets", "verbshim: each driver counts packets, under its own names")
{
	static const char *const names[] = {
		"counters/port_xmit_packets", "counters/port_rcv_packets", "hw_counters/sent_pkts",
		"hw_counters/rcvd_pkts",      "hw_counters/tx_pkts",	   "hw_counters/rx_pkts",
		"hw_counters/TxUDP",	      "hw_counters/RxUDP",	   "hw_counters/TxPkt",
		"hw_counters/RxPkt",
	};
	struct counter counters[COUNT(names)];
	size_t count = 0;

	NOT_ON_IWARP("counters of packets");
	for (size_t i = 0; i < COUNT(names); i++)
		count += try_watch(&counters[count], names[i]);
	CHECK(count >= 2);
	pair();
	for (int i = 0; i < 3; i++)
		works(request(IBV_WR_SEND, 100));
	while (count--)
		HAS_RISEN(counters[count], qp_type() == IBV_QPT_RC ? 6 : 3);
}

CASE("rxe/packets", "verbshim: a message is packets of the path MTU, and its ACK is one more")
{
	struct counter sent = watch("hw_counters/sent_pkts"), got = watch("hw_counters/rcvd_pkts");
	struct counter sends = watch("hw_counters/rdma_sends");
	struct counter receives = watch("hw_counters/rdma_recvs");

	a.link.path_mtu = b.link.path_mtu = IBV_MTU_256;
	pair();
	works(request(IBV_WR_SEND, 513));
	HAS_RISEN(sent, 3 + 1);
	works_alone(request(IBV_WR_RDMA_WRITE, 512));
	HAS_RISEN(sent, 4 + 2 + 1);
	works_alone(request(IBV_WR_RDMA_READ, 1000));
	HAS_RISEN(sent, 7 + 1 + 4);
	works_alone(fetch_add(1, 2));
	HAS_RISEN(sent, 12 + 1 + 1);
	HAS_RISEN(got, 14);
	HAS_RISEN(sends, 1);
	HAS_RISEN(receives, 1);
}

CASE("rxe/rnr", "verbshim: each RNR NAK counts at both ends, and the last as a failure")
{
	struct counter sent = watch("hw_counters/send_rnr_err");
	struct counter got = watch("hw_counters/rcvd_rnr_err");
	struct counter failures = watch("hw_counters/retry_rnr_exceeded_err");

	a.link.rnr_retry = 2;
	pair();
	completes(post(request(IBV_WR_SEND, 100)), IBV_WC_RNR_RETRY_EXC_ERR);
	HAS_RISEN(failures, 1);
	HAS_RISEN(sent, 3);
	HAS_RISEN(got, 3);
}

CASE("rxe/silence", "verbshim: a peer that never answers counts as one failure")
{
	struct counter failures = watch("hw_counters/retry_exceeded_err");
	struct counter sends = watch("hw_counters/rdma_sends");

	a.link.timeout = 8;
	a.link.retry_cnt = 2; /* Soft-RoCE takes 7 as for ever */
	pair_in_reset();
	move(&a, IBV_QPS_RTS);
	completes(post(request(IBV_WR_SEND, 100)), IBV_WC_RETRY_EXC_ERR);
	HAS_RISEN(failures, 1);
	HAS_RISEN(sends, 1);
}

CASE("rxe/cm", "verbshim: a connection is a REQ, a REP and an RTU")
{
	struct counter messages[] = { watch("cm_tx_msgs/req"), watch("cm_rx_msgs/req"),
				      watch("cm_tx_msgs/rep"), watch("cm_rx_msgs/rep"),
				      watch("cm_tx_msgs/rtu"), watch("cm_rx_msgs/rtu") };
	struct counter rejects = watch("cm_tx_msgs/rej");

	cm_accept(NULL, 0);
	for (size_t i = 0; i < COUNT(messages); i++)
		HAS_RISEN(messages[i], 1);
	HAS_RISEN(rejects, 0);
}

CASE("rxe/no_listener", "verbshim: a REQ for a port that nobody has is answered by a REJ")
{
	struct counter sent = watch("cm_tx_msgs/req"), got = watch("cm_rx_msgs/rej");

	cm_resolve_address(htobe16(7001));
	DONE(cm_try_call(NULL, 0));
	notice_of(cm.caller_channel, RDMA_CM_EVENT_REJECTED);
	HAS_RISEN(sent, 1);
	HAS_RISEN(got, 1);
}

/* Each of these rules starts with the --fault that it is run with. */
static void send_is_repeated(long long duplicates)
{
	struct counter sent = watch("hw_counters/sent_pkts"), got = watch("hw_counters/rcvd_pkts");
	struct counter retries = watch("hw_counters/completer_retry_err");
	struct counter repeats = watch("hw_counters/duplicate_request");

	a.link.timeout = 8;
	pair();
	works(request(IBV_WR_SEND, 100));
	HAS_RISEN(retries, 1);
	HAS_RISEN(repeats, duplicates);
	HAS_RISEN(sent, 3 + duplicates);
	HAS_RISEN(got, 2 + duplicates);
}

CASE("fault/request", "loss:1 is a packet that is sent and not received, and a retry")
{
	send_is_repeated(0);
}

CASE("fault/response", "response-loss:1 is that, and a duplicate")
{
	send_is_repeated(1);
}

CASE("fault/rep", "cm-loss:2 is a REP that is sent twice and received once")
{
	struct counter sent = watch("cm_tx_msgs/rep"), got = watch("cm_rx_msgs/rep");
	struct counter retries = watch("cm_tx_retries/rep");

	cm_accept(NULL, 0);
	HAS_RISEN(retries, 1);
	HAS_RISEN(sent, 2);
	HAS_RISEN(got, 1);
}

CASE("fault/port_down", "port-down:1:1 is a link that has gone down")
{
	struct counter downs = watch("hw_counters/link_downed");

	a.link.timeout = 16;
	pair();
	works(request(IBV_WR_SEND, 100));
	HAS_RISEN(downs, 1);
}

CASE("mlx5/words", "verbshim: on InfiniBand, data counts in words from the LRH to the ICRC")
{
	struct counter sent = watch("counters/port_xmit_data"),
		       got = watch("counters/port_rcv_data");
	enum { HEADERS = 8 + 12 + 4, WRITE = HEADERS + 16 + 104, ACK = HEADERS + 4 };

	pair();
	works_alone(request(IBV_WR_RDMA_WRITE, 101));
	HAS_RISEN(sent, (WRITE + ACK) / 4);
	HAS_RISEN(got, (WRITE + ACK) / 4);
}

CASE("mlx5/access", "verbshim: a bad rkey counts at the requester and at the responder")
{
	struct counter errors[] = { watch("hw_counters/req_remote_access_errors"),
				    watch("hw_counters/resp_remote_access_errors"),
				    watch("hw_counters/req_cqe_error") };
	struct ibv_send_wr *wr;

	pair();
	wr = request(IBV_WR_RDMA_WRITE, 100);
	wr->wr.rdma.rkey ^= 1;
	completes(post(wr), IBV_WC_REM_ACCESS_ERR);
	for (size_t i = 0; i < COUNT(errors); i++)
		HAS_RISEN(errors[i], 1);
}

static long long next_value(FILE *file)
{
	char line[32];

	CHECK(fgets(line, sizeof(line), file));
	return strtoll(line, NULL, 10);
}

CASE("file/again", "verbshim: a file that is kept open is current at each read from its start")
{
	struct counter sends = watch("hw_counters/rdma_sends");
	FILE *file = MADE(fopen(sends.path, "r"));
	char line[32] = "";

	DONE(setvbuf(file, NULL, _IONBF, 0));
	pair();
	works(request(IBV_WR_SEND, 1));
	CHECK(pread(fileno(file), line, sizeof(line) - 1, 0) > 0);
	SAME(strtoll(line, NULL, 10), sends.start + 1);
	works(request(IBV_WR_SEND, 1));
	SAME(lseek(fileno(file), 0, SEEK_SET), 0);
	SAME(next_value(file), sends.start + 2);
	works(request(IBV_WR_SEND, 1));
	DONE(fseek(file, 0, SEEK_SET));
	SAME(next_value(file), sends.start + 3);
	works(request(IBV_WR_SEND, 1));
	DONE(fseeko(file, 0, SEEK_SET));
	SAME(next_value(file), sends.start + 4);
	works(request(IBV_WR_SEND, 1));
	rewind(file);
	SAME(next_value(file), sends.start + 5);
	DONE(fclose(file));
}
