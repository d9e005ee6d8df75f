// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The files that fabric/description.h lists. A description comes last, so a directory that has one is whole. */
#include "run/view.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/settings.h"
#include "fabric/port.h"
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

	machine_describe(&machine, request->devices ? request->devices : 1, link);
	machine.description.nic = request->nic;
	machine.description.active_mtu = port_active_mtu(link, port_traits_of(link)->default_mtu);
	settings_apply(&request->settings, &machine.description);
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

/* Returns false if that directory is another card's view, or has other settings. */
static bool put_view(int root, const char *name, const struct machine *machine, bool is_emulated)
{
	struct description there;
	int view, error;

	put_directory(root, name);
	view = openat(root, name, FOR_DIRECTORY);
	if (view < 0)
		die("can't use a fabric's %s: %s", name, strerror(errno));
	error = description_read(view, &there);
	if (error == ENOENT) {
		sysfs_create(view, machine, is_emulated);
		put_directory(view, EMPTY_DIRECTORY);
		put_description(view, machine);
	}
	close(view);
	return error ? error == ENOENT : !memcmp(&there, &machine->description, sizeof(there));
}

__attribute__((noreturn)) static void die_of_damage(const char *fabric)
{
	die("the fabric in %s is damaged, or of another release", fabric);
}

/* Returns the path of the view that this run is inside, or NULL. */
static const char *read_outer_view(struct description *description)
{
	const char *path = getenv(FABRIC_SETTING);
	int fd = path && *path == '/' ? open(path, FOR_DIRECTORY) : -1;

	if (fd < 0)
		return NULL;
	if (description_read(fd, description) || !card_at(description->nic))
		die_of_damage(path);
	close(fd);
	return text_of("%s", path);
}

static const char *fabric_of_view(const char *path)
{
	return text_of("%.*s", (int)(strrchr(path, '/') - path), path);
}

bool view_of_outer_run(struct view *view)
{
	struct description description;
	const char *path = read_outer_view(&description);

	if (path)
		*view = (struct view){ fabric_of_view(path), path, description.nic };
	return path;
}

/*
 * A run starts from the settings of the run that it is inside, if that is of this fabric, or else of the
 * fabric's first. Those of a card stay with its model.
 */
static void describe_card(const char *fabric, const struct card_request *request,
			  struct description *description)
{
	struct description outer;
	const char *path = read_outer_view(&outer);

	if (path && !strcmp(fabric_of_view(path), fabric))
		*description = outer;
	if (description->nic != request->nic)
		description->changes = (struct card_changes){ 0 };
	description->nic = request->nic;
	settings_apply(&request->settings, description);
}

struct view view_create(const char *fabric, struct card_request request)
{
	int root = open(fabric, FOR_DIRECTORY);
	int locks = root < 0 ? -1 : openat(root, LOCKS_FILE, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	struct machine machine;
	unsigned int number = 0;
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
	describe_card(fabric, &request, &machine.description);
	do
		name = text_of("nic-%.*s", MAX_NIC_NAME,
			       text_of("%u-%s", number++, card_at(request.nic)->name));
	while (!put_view(root, name, &machine, request.is_emulated));
	close(locks);
	close(root);
	return (struct view){ fabric, text_of("%s/%s", fabric, name), request.nic };
}
