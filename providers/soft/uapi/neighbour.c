// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/neighbour.h"

#include "core/ah.h"
#include "fabric/addresses.h"
#include "uapi/file.h"

bool vshim_soft_find_mac(struct process *process, int fd, const struct neighbour_query *query,
			 uint8_t *mac, int *error)
{
	struct uapi *uapi = process_uapi(process);
	const struct file *file = uapi ? file_at(uapi, fd) : NULL;
	const struct context *context = file ? LOAD(file->context, RELAXED) : NULL;
	struct ah_attr attr = { .sgid_index = query->sgid_index,
				.port_num = query->port_num,
				.is_global = true };
	struct interruptions saved;
	struct av av;

	if (!context)
		return false;
	memcpy(&attr.dgid, query->dgid, sizeof(attr.dgid));
	memset(mac, 0, MAC_BYTES);
	*error = uapi_enter(uapi, &saved);
	if (*error)
		return true;
	*error = av_resolve_neighbour(context, &attr, &av);
	if (!*error && av.dest != NO_ADDRESS)
		device_mac(address_machine(av.dest), address_device(&uapi->node.fabric, av.dest),
			   mac);
	uapi_leave(uapi, &saved);
	return true;
}
