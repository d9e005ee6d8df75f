// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/nldev_stat.h"

#include "fabric/census.h"
#include "nic/counters.h"
#include "uapi/nldev_res.h"

enum { COUNTER_MODE_NONE };

/* Each counter has its value; or, if totals is NULL, its index. */
static int put_hw_counters(struct nl_request *request, const struct nldev_device *device,
			   const uint64_t *totals)
{
	const struct counter_group *group = counter_group_at(device->card, PORT_HW_COUNTERS);
	size_t table;

	if (!group || !nldev_names_port(request))
		return EINVAL;
	nldev_start(request, device);
	NL_PUT(request, NLDEV_PORT_INDEX, uint32_t, PORT_NUM);
	table = nl_nest_start(request, NLDEV_STAT_HWCOUNTERS);
	for_each_counter(counter, group) {
		size_t entry = nl_nest_start(request, NLDEV_STAT_HWCOUNTER_ENTRY);

		nl_put_string(request, NLDEV_STAT_HWCOUNTER_ENTRY_NAME, counter->name);
		if (totals)
			NL_PUT(request, NLDEV_STAT_HWCOUNTER_ENTRY_VALUE, uint64_t,
			       counter_value(counter, totals));
		else
			NL_PUT(request, NLDEV_STAT_HWCOUNTER_INDEX, uint32_t,
			       (uint32_t)(counter - group->counters));
		nl_nest_end(request, entry);
	}
	nl_nest_end(request, table);
	return 0;
}

static int put_port_stats(struct nl_request *request, const struct nldev_device *device)
{
	uint64_t totals[COUNTERS];
	struct census census;
	int error = census_open(&census, request->client->view);

	if (error)
		return error;
	error = census_counters(&census, (uint8_t)device->index, true, totals);
	census_close(&census);
	return error ? error : put_hw_counters(request, device, totals);
}

static int put_qp_counter_mode(struct nl_request *request, const struct nldev_device *device)
{
	if (!nl_get_u32(request, NLDEV_STAT_COUNTER_ID, &(uint32_t){ 0 }))
		return ENOENT;
	if (!nldev_names_port(request))
		return EINVAL;
	nldev_start(request, device);
	NL_PUT(request, NLDEV_PORT_INDEX, uint32_t, PORT_NUM);
	NL_PUT(request, NLDEV_STAT_MODE, uint32_t, COUNTER_MODE_NONE);
	return 0;
}

int nldev_put_stats(struct nl_request *request, const struct nldev_device *device)
{
	uint32_t subject = 0;

	if (nl_get_u32(request, NLDEV_STAT_RES, &subject) == ENOENT && !nl_is_dump(request))
		return put_port_stats(request, device);
	if (subject == NLDEV_RES_QP)
		return nl_is_dump(request) ? 0 : put_qp_counter_mode(request, device);
	return subject == NLDEV_RES_MR ? nldev_put_mr_stats(request, device) : EINVAL;
}

int nldev_put_stat_status(struct nl_request *request, const struct nldev_device *device)
{
	return put_hw_counters(request, device, NULL);
}
