// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The files that fabric/description.h lists. A description comes last, so a directory that has one is whole. */
#include "run/view.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/settings.h"
#include "fabric/machine.h"
#include "fabric/port.h"
#include "nic/nics.h"
#include "run/die.h"
#include "run/directory.h"
#include "run/files.h"
#include "run/sysfs.h"

#define FOR_DIRECTORY (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

/* Follows no link. Whoever can enter the directory may use the file, whatever the umask. Returns -1 with errno set. */
static int create_in_fabric(int dir, const char *name, mode_t mode)
{
	mode_t mask = umask(0);
	int fd = openat(dir, name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);

	umask(mask);

	/* A default ACL takes the umask's place. */
	if (fd >= 0)
		fchmod(fd, mode);
	return fd;
}

static int open_locks(int dir)
{
	int fd = create_in_fabric(dir, LOCKS_FILE, 0666);

	return fd < 0 && errno == EEXIST ? fabric_file_open(dir, LOCKS_FILE, O_RDWR) : fd;
}

/* Returns an errno. */
static int put_fabric(int dir, const struct card_request *request)
{
	enum link_type link = request_new_link(request);
	struct description description = {
		.format = FABRIC_FORMAT,
		.device_count = request->devices ? request->devices : 1,
		.link = (uint8_t)link,
		.nic = request->nic,
		.active_mtu = port_active_mtu(link, port_traits_of(link)->default_mtu),
	};
	int fd;

	settings_apply(&request->settings, &description);
	fd = create_in_fabric(dir, DESCRIPTION_FILE, 0644);
	if (fd < 0 || write(fd, &description, sizeof(description)) < 0 || close(fd))
		return errno;
	return 0;
}

/* Returns false if that directory is another card's view or another machine's, or has other settings. */
static bool put_view(int root, const char *name, const struct description *description,
		     bool is_emulated)
{
	struct description there;
	int view, error;

	put_directory(root, name);
	view = openat(root, name, FOR_DIRECTORY);
	if (view < 0)
		die("can't use a fabric's %s: %s", name, strerror(errno));
	error = description_read(view, &there);
	if (error == ENOENT) {
		sysfs_create(view, description, is_emulated);
		put_directory(view, EMPTY_DIRECTORY);
		put_bytes(view, DESCRIPTION_FILE, description, sizeof(*description));
	}
	close(view);
	return error ? error == ENOENT : !memcmp(&there, description, sizeof(there));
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
		*view = (struct view){ .fabric = fabric_of_view(path),
				       .path = path,
				       .nic = description.nic };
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

static void check_fabric(int error, const char *path)
{
	if (error == EPROTO)
		die_of_damage(path);
	if (error == EUSERS)
		die("the fabric in %s has %u hosts, and can have no more", path, MAX_MACHINES);
	if (error)
		die("can't use the fabric in %s: %s", path, strerror(error));
}

/* Others can resolve the machine's addresses from now on, before any program of its own has looked at them. */
static int join_machine(int locks, struct description *description)
{
	static struct machine_workspace work;
	int error = machine_join(locks, current_netns(), MEMBER_RUN, &description->machine);

	directory_keep(locks);
	return error ? error : machine_update(locks, description, description->machine, &work);
}

struct view view_create(const char *private, struct card_request request)
{
	const char *link = text_of("%s/" SHARED_LINK, private), *shared = realpath(link, NULL),
		   *name;
	const char *path = shared ? text_of("%s/" SHARED_DIRECTORY, shared) : private;
	int root = open(private, FOR_DIRECTORY);
	int dir = root < 0 ? -1 : open(path, FOR_DIRECTORY | O_NOFOLLOW);
	int locks = dir < 0 ? -1 : open_locks(dir);
	struct description description;
	unsigned int number = 0;

	check_fabric(locks < 0 || flock(locks, LOCK_EX) ? errno : 0, path);
	if (description_read(dir, &description) == ENOENT)
		check_fabric(put_fabric(dir, &request), path);
	if (description_read(dir, &description) || !card_at(description.nic))
		die_of_damage(path);
	if (!request.has_nic)
		request.nic = description.nic;
	request_check(&request, &description);
	describe_card(private, &request, &description);
	description.is_shared = !!shared;
	check_fabric(join_machine(locks, &description), path);
	do
		name = text_of("nic-%.*s", MAX_NIC_NAME,
			       text_of("%u-%s", number++, card_at(request.nic)->name));
	while (!put_view(root, name, &description, request.is_emulated));
	flock(locks, LOCK_UN);
	close(dir);
	close(root);
	return (struct view){ private, path, text_of("%s/%s", private, name), request.nic };
}
