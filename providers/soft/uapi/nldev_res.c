// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/nldev_res.h"

#include <netinet/in.h>
#include <rdma/rdma_user_cm.h>

#include "base/capability.h"
#include "core/cm/id.h"
#include "fabric/census.h"

/* Room for one more range of an SRQ's QPs, and for what ends the message. */
enum { SRQ_RANGE_ROOM = 64 };

struct resource_query;

/* How one command shows its resources. */
struct resource_kind {
	enum resource_type type;
	uint16_t table, entry, id; /* attributes */
	void (*put)(const struct resource_query *query, const struct census_process *process,
		    const struct resource *resource);
};

struct resource_query {
	struct nl_request *request;
	const struct nldev_device *device;
	const struct resource_kind *kind;
	bool shows_keys; /* Linux gives them only to an administrator */
	uint32_t wanted; /* unless the request is a dump */
	bool is_found;
};

static void put_le32(const struct resource_query *query, uint16_t type, uint32_t value)
{
	NL_PUT(query->request, type, uint32_t, le32toh(value));
}

/* slot is as a record has it. */
static void put_reference(const struct resource_query *query, uint16_t type,
			  const struct census_process *process, uint32_t slot)
{
	if (slot)
		NL_PUT(query->request, type, uint32_t, resource_id(process, le32toh(slot)));
}

static void put_qp_attrs(const struct resource_query *query, const struct census_process *process,
			 const struct resource *qp)
{
	bool is_connected = qp->qp_type == IB_QPT_RC || qp->qp_type == IB_QPT_UC;

	if (qp->qp.has_port)
		NL_PUT(query->request, NLDEV_PORT_INDEX, uint32_t, PORT_NUM);
	put_reference(query, NLDEV_RES_PDN, process, qp->pd);
	if (is_connected) {
		put_le32(query, NLDEV_RES_RQPN, qp->qp.dest_qpn);
		put_le32(query, NLDEV_RES_RQ_PSN, qp->qp.rq_psn);
	}
	put_le32(query, NLDEV_RES_SQ_PSN, qp->qp.sq_psn);
	if (is_connected || qp->qp_type == IB_QPT_XRC_INI)
		NL_PUT(query->request, NLDEV_RES_PATH_MIG_STATE, uint8_t, qp->qp.path_mig_state);
	NL_PUT(query->request, NLDEV_RES_TYPE, uint8_t, qp->qp_type);
	NL_PUT(query->request, NLDEV_RES_STATE, uint8_t, qp->state);
}

/* Linux gives a whole sockaddr_storage. */
static void put_cm_address(struct nl_request *request, uint16_t type,
			   struct resource_address address)
{
	union {
		struct sockaddr_storage storage;
		struct sockaddr_in ipv4;
		struct sockaddr_in6 ipv6;
	} out = { 0 };

	if (!address.family)
		return;
	out.ipv4.sin_family = address.family == 4 ? AF_INET : AF_INET6;
	out.ipv4.sin_port = htobe16(le16toh(address.port));
	if (address.family == 4)
		memcpy(&out.ipv4.sin_addr, address.ip.bytes + 12, sizeof(out.ipv4.sin_addr));
	else
		memcpy(&out.ipv6.sin6_addr, &address.ip, sizeof(address.ip));
	nl_put(request, type, &out, sizeof(out));
}

/* Until a cm_id has a destination, Linux shows the wildcard of its source's family. */
static void put_cm_id_attrs(const struct resource_query *query,
			    __attribute__((unused)) const struct census_process *process,
			    const struct resource *id)
{
	static const uint16_t spaces[CM_PORT_SPACES] = { [CM_PS_TCP] = RDMA_PS_TCP,
							 [CM_PS_UDP] = RDMA_PS_UDP,
							 [CM_PS_IB] = RDMA_PS_IB,
							 [CM_PS_IPOIB] = RDMA_PS_IPOIB };
	struct nl_request *request = query->request;
	struct resource_address dst = id->cm_id.dst;

	if (id->device != EVERY_DEVICE)
		NL_PUT(request, NLDEV_PORT_INDEX, uint32_t, PORT_NUM);
	if (id->cm_id.qpn) {
		put_le32(query, NLDEV_RES_LQPN, id->cm_id.qpn);
		NL_PUT(request, NLDEV_RES_TYPE, uint8_t, id->qp_type);
	}
	NL_PUT(request, NLDEV_RES_PS, uint32_t,
	       spaces[le32toh(id->cm_id.port_space) % CM_PORT_SPACES]);
	NL_PUT(request, NLDEV_RES_STATE, uint8_t, id->state);
	dst.family = dst.family ? dst.family : id->cm_id.src.family;
	put_cm_address(request, NLDEV_RES_SRC_ADDR, id->cm_id.src);
	put_cm_address(request, NLDEV_RES_DST_ADDR, dst);
}

static void put_cq_attrs(const struct resource_query *query, const struct census_process *process,
			 const struct resource *cq)
{
	put_le32(query, NLDEV_RES_CQE, cq->cqe);
	NL_PUT(query->request, NLDEV_RES_USECNT, uint64_t, cq->users);
	NL_PUT(query->request, NLDEV_DEV_DIM, uint8_t, false);
	put_reference(query, NLDEV_RES_CTXN, process, cq->context);
}

static void put_mr_attrs(const struct resource_query *query, const struct census_process *process,
			 const struct resource *mr)
{
	if (query->shows_keys) {
		put_le32(query, NLDEV_RES_RKEY, mr->mr.rkey);
		put_le32(query, NLDEV_RES_LKEY, mr->mr.lkey);
	}
	NL_PUT(query->request, NLDEV_RES_MRLEN, uint64_t, le64toh(mr->mr.length));
	put_reference(query, NLDEV_RES_PDN, process, mr->pd);
}

static void put_pd_attrs(const struct resource_query *query, const struct census_process *process,
			 const struct resource *pd)
{
	if (query->shows_keys)
		NL_PUT(query->request, NLDEV_RES_LOCAL_DMA_LKEY, uint32_t, 0);
	NL_PUT(query->request, NLDEV_RES_USECNT, uint64_t, pd->users);
	put_reference(query, NLDEV_RES_CTXN, process, pd->context);
}

static void put_qpn_range(struct nl_request *request, uint32_t first, uint32_t last)
{
	size_t nest;

	if (!first || nl_room(request) < SRQ_RANGE_ROOM)
		return;
	nest = nl_nest_start(request, NLDEV_RES_QP_ENTRY);
	NL_PUT(request, first == last ? NLDEV_RES_LQPN : NLDEV_MIN_RANGE, uint32_t, first);
	if (first != last)
		NL_PUT(request, NLDEV_MAX_RANGE, uint32_t, last);
	nl_nest_end(request, nest);
}

/* The SRQ's QPs are given as ranges of numbers, as many as a datagram holds. */
static void put_srq_attrs(const struct resource_query *query, const struct census_process *process,
			  const struct resource *srq)
{
	uint32_t first = 0, last = 0;
	size_t nest;

	NL_PUT(query->request, NLDEV_RES_TYPE, uint8_t, srq->qp_type);
	put_reference(query, NLDEV_RES_PDN, process, srq->pd);
	put_reference(query, NLDEV_RES_CQN, process, srq->srq_cq);
	nest = nl_nest_start(query->request, NLDEV_RES_QP);
	for (const struct resource *qp = process->records; qp < process->records + process->slots;
	     qp++) {
		if (qp->type != RESOURCE_QP ||
		    le32toh(qp->qp.srq) != (size_t)(srq - process->records))
			continue;
		if (!first || le32toh(qp->qp.qpn) != last + 1) {
			put_qpn_range(query->request, first, last);
			first = le32toh(qp->qp.qpn);
		}
		last = le32toh(qp->qp.qpn);
	}
	put_qpn_range(query->request, first, last);
	nl_nest_end(query->request, nest);
}

static bool is_on_port(const struct resource *resource)
{
	return resource->type == RESOURCE_QP ? resource->qp.has_port :
					       resource->device != EVERY_DEVICE;
}

static void visit_resource(void *argument, const struct census_process *process,
			   const struct resource *resource)
{
	struct resource_query *query = argument;
	const struct resource_kind *kind = query->kind;
	struct nl_request *request = query->request;
	bool is_dump = nl_is_dump(request);
	size_t table = 0, entry = 0;
	uint32_t id = kind->type == RESOURCE_QP ?
			      le32toh(resource->qp.qpn) :
			      resource_id(process, (uint32_t)(resource - process->records));

	if (resource->type != kind->type ||
	    (!is_dump && (id != query->wanted || query->is_found)) ||
	    (nldev_names_port(request) && !is_on_port(resource)))
		return;
	query->is_found = true;
	if (kind->type == RESOURCE_SRQ)
		nl_flush(request);
	nldev_start(request, query->device);
	if (is_dump) {
		table = nl_nest_start(request, kind->table);
		entry = nl_nest_start(request, kind->entry);
	}
	NL_PUT(request, kind->id, uint32_t, id);
	if (kind->put)
		kind->put(query, process, resource);
	if (process->pid)
		NL_PUT(request, NLDEV_RES_PID, uint32_t, process->pid);
	if (is_dump) {
		nl_nest_end(request, entry);
		nl_nest_end(request, table);
	}
}

static int put_resources_of_kind(struct nl_request *request, const struct nldev_device *device,
				 const struct resource_kind *kind)
{
	struct resource_query query = { request, device, kind, has_capability(CAP_NET_ADMIN),
					0,	 false };
	struct census census;
	int error;

	if (!nl_is_dump(request) && nl_get_u32(request, kind->id, &query.wanted))
		return EINVAL;
	error = census_open(&census, request->client->view);
	if (error)
		return error;
	error = census_resources(&census, (uint8_t)device->index, visit_resource, &query);
	census_close(&census);
	return error || query.is_found || nl_is_dump(request) ? error : ENOENT;
}

/* clang-format off */
#define RESOURCE_KIND(type, NAME, id, put) \
	{ type, NLDEV_RES_##NAME, NLDEV_RES_##NAME##_ENTRY, id, put }
/* clang-format on */

int nldev_put_resources(struct nl_request *request, const struct nldev_device *device)
{
	static const struct resource_kind kinds[] = {
		[NLDEV_CMD_RES_QP_GET] =
			RESOURCE_KIND(RESOURCE_QP, QP, NLDEV_RES_LQPN, put_qp_attrs),
		[NLDEV_CMD_RES_CM_ID_GET] =
			RESOURCE_KIND(RESOURCE_CM_ID, CM_ID, NLDEV_RES_CM_IDN, put_cm_id_attrs),
		[NLDEV_CMD_RES_CQ_GET] =
			RESOURCE_KIND(RESOURCE_CQ, CQ, NLDEV_RES_CQN, put_cq_attrs),
		[NLDEV_CMD_RES_MR_GET] =
			RESOURCE_KIND(RESOURCE_MR, MR, NLDEV_RES_MRN, put_mr_attrs),
		[NLDEV_CMD_RES_PD_GET] =
			RESOURCE_KIND(RESOURCE_PD, PD, NLDEV_RES_PDN, put_pd_attrs),
		[NLDEV_CMD_RES_CTX_GET] =
			RESOURCE_KIND(RESOURCE_CONTEXT, CTX, NLDEV_RES_CTXN, NULL),
		[NLDEV_CMD_RES_SRQ_GET] =
			RESOURCE_KIND(RESOURCE_SRQ, SRQ, NLDEV_RES_SRQN, put_srq_attrs),
	};

	return put_resources_of_kind(request, device, &kinds[nl_command(request)]);
}

int nldev_put_mr_stats(struct nl_request *request, const struct nldev_device *device)
{
	static const struct resource_kind kind =
		RESOURCE_KIND(RESOURCE_MR, MR, NLDEV_RES_MRN, NULL);

	return put_resources_of_kind(request, device, &kind);
}

int nldev_put_summary(struct nl_request *request, const struct nldev_device *device)
{
	static const struct {
		const char *name;
		enum resource_type type;
	} shown[] = { { "pd", RESOURCE_PD },  { "cq", RESOURCE_CQ },
		      { "qp", RESOURCE_QP },  { "cm_id", RESOURCE_CM_ID },
		      { "mr", RESOURCE_MR },  { "ctx", RESOURCE_CONTEXT },
		      { "srq", RESOURCE_SRQ } };
	uint64_t counts[RESOURCE_TYPES];
	struct census census;
	int error = census_open(&census, request->client->view);
	size_t table;

	if (error)
		return error;
	error = census_summary(&census, (uint8_t)device->index, counts);
	census_close(&census);
	if (error)
		return error;
	nldev_start(request, device);
	table = nl_nest_start(request, NLDEV_RES_SUMMARY);
	for (size_t i = 0; i < ARRAY_SIZE(shown); i++) {
		size_t entry = nl_nest_start(request, NLDEV_RES_SUMMARY_ENTRY);

		nl_put_string(request, NLDEV_RES_SUMMARY_ENTRY_NAME, shown[i].name);
		NL_PUT(request, NLDEV_RES_SUMMARY_ENTRY_CURR, uint64_t, counts[shown[i].type]);
		nl_nest_end(request, entry);
	}
	nl_nest_end(request, table);
	return 0;
}
