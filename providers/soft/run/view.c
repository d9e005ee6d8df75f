// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The files that fabric/description.h lists. A description comes last, so a directory that has one is whole. */
#include "run/view.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/settings.h"
#include "nic/nics.h"
#include "run/die.h"
#include "run/files.h"
#include "run/sysfs.h"

#define INTERFACES_FILE "interfaces"
#define FOR_DIRECTORY (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

static void put_description(int root, const struct machine *machine)
{
	put_bytes(root, DESCRIPTION_FILE, &machine->description, sizeof(machine->description));
}

static void put_fabric(int root, const struct card_request *request)
{
	enum link_type link = request_new_link(request);
	struct machine machine;

	machine_describe(&machine, request->devices ? request->devices : 1);
	machine.description.link = (uint8_t)link;
	machine.description.nic = request->nic;
	put_bytes(root, INTERFACES_FILE, machine.interface_of, sizeof(machine.interface_of));
	put_description(root, &machine);
}

/* The machine as it was when the fabric was made, so that all its cards have the same addresses. */
static bool read_machine(int root, struct machine *machine)
{
	int fd = openat(root, INTERFACES_FILE, O_RDONLY | O_CLOEXEC);
	bool is_whole = fd >= 0 && read(fd, machine->interface_of, sizeof(machine->interface_of)) ==
					   sizeof(machine->interface_of);

	if (fd >= 0)
		close(fd);
	for (size_t i = 0; i < MAX_ADDRESSES; i++)
		machine->interface_of[i][sizeof(machine->interface_of[i]) - 1] = '\0';
	return is_whole && !description_read(root, &machine->description) &&
	       card_at(machine->description.nic);
}

static void put_view(int root, const char *name, const struct machine *machine, bool is_emulated)
{
	int view;

	put_directory(root, name);
	view = openat(root, name, FOR_DIRECTORY);
	if (view < 0)
		die("can't use a fabric's %s: %s", name, strerror(errno));
	if (faccessat(view, DESCRIPTION_FILE, F_OK, 0)) {
		sysfs_create(view, machine, is_emulated);
		put_directory(view, EMPTY_DIRECTORY);
		put_description(view, machine);
	}
	close(view);
}

__attribute__((noreturn)) static void die_of_damage(const char *fabric)
{
	die("the fabric in %s is damaged, or of another release", fabric);
}

bool view_of_outer_run(struct view *view)
{
	const char *path = getenv(FABRIC_SETTING);
	int fd = path && *path == '/' ? open(path, FOR_DIRECTORY) : -1;
	struct description description;

	if (fd < 0)
		return false;
	if (description_read(fd, &description) || !card_at(description.nic))
		die_of_damage(path);
	close(fd);
	*view = (struct view){ text_of("%.*s", (int)(strrchr(path, '/') - path), path),
			       text_of("%s", path), description.nic };
	return true;
}

struct view view_create(const char *fabric, struct card_request request)
{
	int root = open(fabric, FOR_DIRECTORY);
	int locks = root < 0 ? -1 : openat(root, LOCKS_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	struct machine machine;
	const char *name;

	if (locks < 0 || flock(locks, LOCK_EX))
		die("can't use the fabric in %s: %s", fabric, strerror(errno));
	if (faccessat(root, DESCRIPTION_FILE, F_OK, 0))
		put_fabric(root, &request);
	if (!read_machine(root, &machine))
		die_of_damage(fabric);
	if (!request.has_nic)
		request.nic = machine.description.nic;
	request_check(&request, &machine.description);
	machine.description.nic = request.nic;
	name = text_of("nic-%.*s", MAX_NIC_NAME, card_at(request.nic)->name);
	put_view(root, name, &machine, request.is_emulated);
	close(locks);
	close(root);
	return (struct view){ fabric, text_of("%s/%s", fabric, name), request.nic };
}
