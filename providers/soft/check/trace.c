// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/trace.h"

#include "base/log.h"

const char *wc_status_name(uint32_t status)
{
	static const char *const names[] = {
		[IB_WC_SUCCESS] = "success",
		[IB_WC_LOC_LEN_ERR] = "a local length error",
		[IB_WC_LOC_QP_OP_ERR] = "a local QP operation error",
		[IB_WC_LOC_PROT_ERR] = "a local protection error",
		[IB_WC_WR_FLUSH_ERR] = "a flush, as the QP is in error",
		[IB_WC_MW_BIND_ERR] = "a bind error",
		[IB_WC_REM_INV_REQ_ERR] = "a remote invalid request error",
		[IB_WC_REM_ACCESS_ERR] = "a remote access error",
		[IB_WC_REM_OP_ERR] = "a remote operation error",
		[IB_WC_REM_INV_RD_REQ_ERR] = "no such QP at its destination",
		[IB_WC_REM_ABORT_ERR] = "its sender gone",
		[IB_WC_RETRY_EXC_ERR] = "its retries exceeded",
		[IB_WC_RNR_RETRY_EXC_ERR] = "its RNR retries exceeded",
	};

	return status < ARRAY_SIZE(names) && names[status] ? names[status] : "an error";
}

static void trace_send(const struct send_wqe *wqe, const struct cqe *cqe)
{
	log_error("QP %#x: %s of %u bytes, wr_id %#llx, completes with %s", cqe->qp_num,
		  wr_name(wqe->opcode), wqe->length, (unsigned long long)wqe->wr_id,
		  wc_status_name(cqe->status));
}

static void trace_recv(const struct cqe *cqe)
{
	log_error("QP %#x: receive of %u bytes, wr_id %#llx, completes with %s", cqe->qp_num,
		  cqe->byte_len, (unsigned long long)cqe->wr_id, wc_status_name(cqe->status));
}

static void trace_request(const struct packet *request)
{
	log_error("QP %#x: executes a %s of %u bytes at %#llx", request->dest,
		  wr_name(request->opcode), request->length, (unsigned long long)request->va);
}

void trace_listen(struct observer *observer)
{
	observer->narrate = log_line;
	observer->send_completes = trace_send;
	observer->recv_completes = trace_recv;
	observer->request_executes = trace_request;
}
