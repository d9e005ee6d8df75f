// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Listing, opening and querying devices. */
#include <fcntl.h>

#include "fixtures/pair.h"

static struct ibv_device *find_in(struct ibv_device **list)
{
	while (*list && strcmp(ibv_get_device_name(*list), chosen.name) != 0)
		list++;
	return MADE(*list);
}

CASE("device/list/count", "ibv_get_device_list(3): the count is that of the entries before NULL")
{
	int count = -1, entries = 0;
	struct ibv_device **list = MADE(ibv_get_device_list(&count));

	while (list[entries])
		entries++;
	SAME(count, entries);
}

CASE("device/list/without_count", "ibv_get_device_list(3): the count may be left out")
{
	find_in(MADE(ibv_get_device_list(NULL)));
}

CASE("device/list/freed_after_open",
     "ibv_get_device_list(3): a device that is open outlives the list")
{
	struct ibv_device **list = MADE(ibv_get_device_list(NULL));
	struct ibv_context *opened = MADE(ibv_open_device(find_in(list)));

	ibv_free_device_list(list);
	CHECK(!strcmp(ibv_get_device_name(opened->device), chosen.name));
	MADE(ibv_alloc_pd(opened));
}

CASE("device/guid", "ibv_get_device_guid(3): the GUID is the node's, and is not zero")
{
	CHECK(chosen.device.node_guid);
	SAME(ibv_get_device_guid(context()->device), chosen.device.node_guid);
}

CASE("device/node_type",
     "ibv_get_device_list(3): a device with the IB transport is a channel adapter")
{
	need(context()->device->transport_type == IBV_TRANSPORT_IB,
	     "the device has another transport");
	SAME(context()->device->node_type, IBV_NODE_CA);
}

CASE("device/open/twice", "ibv_open_device(3): each context is separate, and outlives another")
{
	struct ibv_context *other = open_device();

	pair();
	CHECK(other != context() && other->async_fd != context()->async_fd);
	DONE(ibv_close_device(other));
	MADE(ibv_alloc_pd(context()));
}

static int open_descriptors(void)
{
	int count = 0;

	for (int fd = 0; fd < 1024; fd++)
		count += fcntl(fd, F_GETFD) >= 0;
	return count;
}

CASE("device/open/repeatedly", "ibv_open_device(3): closing gives back the descriptors")
{
	int before;

	/* The first time, libc may take some for good. */
	DONE(ibv_close_device(open_device()));
	before = open_descriptors();
	for (int i = 0; i < 8; i++)
		DONE(ibv_close_device(open_device()));
	SAME(open_descriptors(), before);
}

CASE("device/open/vectors", "ibv_create_cq(3): a context has at least one completion vector")
{
	CHECK(context()->num_comp_vectors >= 1);
}

CASE("device/close/with_resources",
     "ibv_open_device(3): a context may be closed with resources in it")
{
	pair();
	DONE(ibv_close_device(context()));
}

CASE("device/query/limits", "ibv_query_device(3): the limits allow a QP, a CQ, an MR and a PD")
{
	const struct ibv_device_attr *has = &chosen.device;

	CHECK(has->max_qp > 0 && has->max_qp_wr > 0 && has->max_sge > 0 && has->max_pd > 0);
	CHECK(has->max_cq > 0 && has->max_cqe > 0 && has->max_mr > 0 && has->max_mr_size > 0);
	CHECK(has->page_size_cap && has->atomic_cap <= IBV_ATOMIC_GLOB);
	CHECK(has->max_pkeys || chosen.is_iwarp);
}

CASE("device/query/read_resources",
     "ibv_query_device(3): one QP's share of read resources is within the whole")
{
	CHECK(chosen.device.max_qp_rd_atom <= chosen.device.max_res_rd_atom);
}

CASE("device/query/windows",
     "ibv_query_device(3): a device that advertises windows has room for one")
{
	NEED_CAPABILITY(IBV_DEVICE_MEM_WINDOW);
	CHECK(chosen.device.max_mw > 0);
}

CASE("device/query/extended", "ibv_query_device_ex(3): orig_attr is what ibv_query_device gives")
{
	struct ibv_device_attr_ex extended;

	DONE(ibv_query_device_ex(context(), NULL, &extended));
	SAME(extended.orig_attr.node_guid, chosen.device.node_guid);
	SAME(extended.orig_attr.max_qp, chosen.device.max_qp);
	SAME(extended.orig_attr.device_cap_flags, chosen.device.device_cap_flags);
	SAME(vshim_device_port_count(&extended), chosen.device.phys_port_cnt);
}

CASE("device/query/unknown_mask", "ibv_query_device_ex(3): an unknown bit of comp_mask is refused")
{
	struct ibv_device_attr_ex extended;

	CHECK(ibv_query_device_ex(context(), &(struct ibv_query_device_ex_input){ 1U << 31 },
				  &extended));
}

CASE("device/rates/multiples", "ibv_rate_to_mult(3): a rate is a multiple of 2.5 Gbit/s, and back")
{
	SAME(ibv_rate_to_mult(IBV_RATE_40_GBPS), 16);
	SAME(mult_to_ibv_rate(4), IBV_RATE_10_GBPS);
}

CASE("device/rates/megabits", "ibv_rate_to_mbps(3): a rate is a number of Mbit/s, and back")
{
	SAME(ibv_rate_to_mbps(IBV_RATE_5_GBPS), 5000);
	SAME(mbps_to_ibv_rate(20000), IBV_RATE_20_GBPS);
}

CASE("pd/context", "ibv_alloc_pd(3): a PD belongs to the context that made it")
{
	struct ibv_pd *pd = MADE(ibv_alloc_pd(context()));

	CHECK(pd->context == context());
	DONE(ibv_dealloc_pd(pd));
}

CASE("pd/distinct", "ibv_alloc_pd(3): each PD is a new one")
{
	struct ibv_pd *first = domain();

	CHECK(MADE(ibv_alloc_pd(context()))->handle != first->handle);
}

CASE("pd/many", "ibv_query_device(3): many PDs may exist at once, and go in any order")
{
	struct ibv_pd *pds[32];

	for (size_t i = 0; i < COUNT(pds); i++)
		pds[i] = MADE(ibv_alloc_pd(context()));
	for (size_t i = 0; i < COUNT(pds); i++)
		DONE(ibv_dealloc_pd(pds[i * 7 % COUNT(pds)]));
}
