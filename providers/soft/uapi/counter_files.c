// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "uapi/counter_files.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/log.h"
#include "fabric/census.h"
#include "nic/counters.h"
#include "nic/nics.h"

#define DEVICES_DIRECTORY "/infiniband/"

/* Every open() comes here. Most names have a dot or start with a digit, and no counter's does. */
bool vshim_soft_is_counter_name(const char *name)
{
	if (*name < 'A' || strchr(name, '.'))
		return false;
	for (size_t row = 0; card_at(row); row++)
		for_each_counter_group(group, card_at(row))
			for_each_counter(counter, group)
				if (*counter->name == *name && !strcmp(counter->name, name))
					return true;
	return false;
}

/* path starts at a device's directory. */
static const struct card_counter *counter_at(const struct card *card, const char *path)
{
	for_each_counter_group(group, card) {
		size_t length = strlen(group->path);

		if (strncmp(path, group->path, length) != 0 || path[length] != '/')
			continue;
		for_each_counter(counter, group)
			if (!strcmp(counter->name, path + length + 1))
				return counter;
	}
	return NULL;
}

/* Two readers may have counted in either order, and a count must not go back. */
static void write_counter_file(const char *path, uint64_t value, bool may_fall)
{
	char text[sizeof("18446744073709551615\n")] = "";
	int fd = open(path, O_RDWR | O_NOFOLLOW | O_CLOEXEC), length;
	uint64_t old;

	if (fd < 0)
		return;
	flock(fd, LOCK_EX);
	old = read(fd, text, sizeof(text) - 1) > 0 ? strtoull(text, NULL, 10) : 0;
	length = snprintf(text, sizeof(text), "%" PRIu64 "\n", value);
	if ((value > old || (may_fall && value < old)) && file_size_is_allowed(sizeof(text)) &&
	    pwrite(fd, text, (size_t)length, 0) == length && value < old)
		(void)!ftruncate(fd, length);

	/* A child that was forked meanwhile has a copy of the file. */
	flock(fd, LOCK_UN);
	close(fd);
}

bool vshim_soft_refresh_counter(const char *view, const char *path)
{
	const char *name = strstr(path + strlen(view), DEVICES_DIRECTORY);
	const struct card_counter *counter = NULL;
	uint64_t totals[COUNTERS];
	const struct card *card;
	struct census census;
	unsigned long device = 0;
	bool is_gauge;
	char *rest;
	int error;

	if (!name || census_open(&census, view))
		return false;
	name += strlen(DEVICES_DIRECTORY);
	card = card_at(census.description.nic);
	if (card && !strncmp(name, card->device_name, strlen(card->device_name))) {
		device = strtoul(name + strlen(card->device_name), &rest, 10);
		counter = device < MAX_DEVICES && *rest == '/' ? counter_at(card, rest + 1) : NULL;
	}
	if (counter && counter->terms[0] != COUNT_NOTHING) {
		is_gauge = counter->terms[0] >= COUNT_ACTIVE_PDS;
		error = census_counters(&census, (uint8_t)device, is_gauge, totals);
		if (error)
			log_error("%s is out of date: %s", counter->name, strerror(error));
		else
			write_counter_file(path, counter_value(counter, totals), is_gauge);
	}
	census_close(&census);
	return counter;
}
