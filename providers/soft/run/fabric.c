// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The files that fabric/description.h lists. A description comes last, so a directory that has one is whole. */
#include "run/fabric.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/settings.h"
#include "nic/nics.h"
#include "run/die.h"
#include "run/files.h"
#include "run/sysfs.h"

static void put_fabric(int root, const struct card_request *request)
{
	enum link_type link = request_new_link(request);
	struct machine machine;

	machine_describe(&machine, request->devices ? request->devices : 1);
	machine.description.link = (uint8_t)link;
	machine.description.nic = request->nic;
	sysfs_create(root, &machine, request->is_emulated);
	put_directory(root, EMPTY_DIRECTORY);
	put_bytes(root, DESCRIPTION_FILE, &machine.description, sizeof(machine.description));
}

const struct card *fabric_prepare(const char *fabric, struct card_request request)
{
	int root = open(fabric, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	int locks = root < 0 ? -1 : openat(root, LOCKS_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	struct description description;

	if (locks < 0 || flock(locks, LOCK_EX))
		die("can't use the fabric in %s: %s", fabric, strerror(errno));
	if (faccessat(root, DESCRIPTION_FILE, F_OK, 0))
		put_fabric(root, &request);
	if (description_read(root, &description) || !card_at(description.nic))
		die("the fabric in %s is damaged, or of another release", fabric);
	if (request.has_nic && request.nic != description.nic)
		die("that fabric is running, with --nic %s", card_at(description.nic)->name);
	request.nic = description.nic;
	request_check(&request, &description);
	close(locks);
	close(root);
	return card_at(description.nic);
}
