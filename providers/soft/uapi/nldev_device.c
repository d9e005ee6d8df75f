// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/nldev_device.h"

#include <stdarg.h>
#include <stdio.h>

#include "nic/nics.h"

struct nldev_text nldev_read(const struct nl_request *request, const char *format, ...)
{
	struct nldev_text line = { "" };
	va_list arguments;
	char path[160];

	va_start(arguments, format);
	vsnprintf(path, sizeof(path), format, arguments);
	va_end(arguments);
	request->client->read_sysfs(path, line.text, sizeof(line.text) - 1);
	line.text[strcspn(line.text, "\n")] = '\0';
	return line;
}

bool nldev_find(const struct nl_request *request, uint32_t index, struct nldev_device *device)
{
	device->index = index;
	device->name = nldev_read(request, NLDEV_UVERBS "ibdev", index);
	for (size_t row = 0; (device->card = card_at(row)); row++)
		if (!strncmp(device->name.text, device->card->device_name,
			     strlen(device->card->device_name)))
			return true;
	return false;
}

int nldev_find_named(const struct nl_request *request, struct nldev_device *device)
{
	uint32_t index, port = PORT_NUM;

	if (nl_get_u32(request, NLDEV_PORT_INDEX, &port) == ERANGE || port != PORT_NUM ||
	    nl_get_u32(request, NLDEV_DEV_INDEX, &index))
		return EINVAL;
	return nldev_find(request, index, device) ? 0 : EINVAL;
}

bool nldev_names_port(const struct nl_request *request)
{
	return !nl_get_u32(request, NLDEV_PORT_INDEX, &(uint32_t){ 0 });
}

void nldev_start(struct nl_request *request, const struct nldev_device *device)
{
	nl_start_entry(request);
	NL_PUT(request, NLDEV_DEV_INDEX, uint32_t, device->index);
	nl_put_string(request, NLDEV_DEV_NAME, device->name.text);
}
