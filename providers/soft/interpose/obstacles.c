// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/obstacles.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "check/tally.h"
#include "interpose/executable.h"

/* Every libibverbs has this part of a path. */
#define VERBS_MARK "infiniband_verbs"

/* A longer one goes unexamined: exec may be called on a signal handler's small stack. */
enum { MAX_PROGRAM_PATH = 512 };

enum obstacle {
	IS_PRIVILEGED,
	IS_STATIC,
	HAS_OTHER_CPU,
	HAS_OTHER_LIBC,
	IS_OUT_OF_SIGHT,
	REPLACES_GUEST_PRELOAD,
	HAS_ONLY_IOCTLS,
};

static const char *const explanations[] = {
	[IS_PRIVILEGED] =
		"it is setuid, setgid or has capabilities, so it and its children load no library of ours; the device needs no privilege, so run without it, or put sudo before `verbshim run`",
	[IS_STATIC] = "it is static; link the device in, with `verbshim cc --device`",
	[HAS_OTHER_CPU] = "it is for another architecture; name that with --target",
	[HAS_OTHER_LIBC] = "it is for another C library; name that with --target",
	[IS_OUT_OF_SIGHT] =
		"its user or its root directory can't read the fabric or the device's library; start `verbshim run` as that user, or in that root",
	[REPLACES_GUEST_PRELOAD] =
		"-E LD_PRELOAD replaces the device's library; set that in QEMU_SET_ENV instead",
	[HAS_ONLY_IOCTLS] =
		"its rdma-core was built with IOCTL_MODE=ioctl, and the device takes write() commands; build that with IOCTL_MODE=both, or give --source",
};

enum mark_action { MARK_TEST, MARK_SET };

/* Returns the path of the run's tallies, or NULL. */
static const char *tallies_of(const struct carrier *carrier, uint32_t *run)
{
	const char *setting = vshim_soft_carried(carrier, TALLY_SETTING);
	const char *colon = setting ? strchr(setting, ':') : NULL;

	*run = colon ? (uint32_t)strtoul(setting, NULL, 10) : 0;
	return colon ? colon + 1 : NULL;
}

/* Returns whether the mark was set before. A mark is for an obstacle, and for a file unless that is NULL. */
static SLOW_PATH bool mark(const struct carrier *carrier, enum mark_action action,
			   enum obstacle obstacle, const struct stat *file)
{
	char path[MAX_FABRIC_PATH + 128];
	uint32_t run;
	const char *tallies = tallies_of(carrier, &run);
	size_t length;
	int fd;

	if (!tallies || strlen(tallies) > MAX_FABRIC_PATH + 32)
		return false;
	length = (size_t)snprintf(path, sizeof(path), MARKS_PATH, tallies);
	if (action == MARK_SET && !access(tallies, F_OK))
		mkdir(path, 0700);
	snprintf(path + length, sizeof(path) - length,
		 "/%" PRIu32 "-%d-%" PRIx64 "-%" PRIx64 "-%" PRIx64 "-%" PRIx32, run, (int)obstacle,
		 file ? (uint64_t)file->st_dev : 0, file ? (uint64_t)file->st_ino : 0,
		 file ? (uint64_t)file->st_size : 0, file ? (uint32_t)file->st_ctime : 0);
	if (action == MARK_TEST)
		return !access(path, F_OK);
	fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	return fd < 0 ? errno == EEXIST : (close(fd), false);
}

/* The first open() fails unless the launcher is there. After the second, no write can raise SIGPIPE. */
static int open_reports(const struct carrier *carrier)
{
	char path[MAX_FABRIC_PATH + 64];
	uint32_t run;
	const char *tallies = tallies_of(carrier, &run);
	int fd;

	if (!tallies)
		return -1;
	snprintf(path, sizeof(path), REPORTS_PATH, tallies, run);
	fd = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
	return fd < 0 || close(fd) ? -1 : open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
}

/* The launcher prints the line if it can, as a test runner hides the output of a test that skips. */
static SLOW_PATH void tell(const struct carrier *carrier, enum obstacle obstacle, const char *name,
			   const struct stat *file)
{
	__attribute__((unused)) ssize_t written;
	char line[512];
	size_t length;
	int fifo;

	if (mark(carrier, MARK_SET, obstacle, file))
		return;
	snprintf(line, sizeof(line), "verbshim: the device can't reach %.250s: %s", name,
		 explanations[obstacle]);
	length = strlen(line);
	for (size_t i = 0; i < length; i++)
		if ((unsigned char)line[i] < ' ')
			line[i] = '?';
	fifo = open_reports(carrier);
	if (fifo < 0)
		line[length] = '\n';
	written = write(fifo < 0 ? STDERR_FILENO : fifo, line, length + 1);
	if (fifo >= 0)
		close(fifo);
}

/* As Linux sets AT_SECURE, on which the loader drops LD_PRELOAD. */
static bool gains_privilege(const char *path, const struct stat *file)
{
	bool sets_uid = file->st_mode & S_ISUID && file->st_uid != getuid();
	bool sets_gid =
		file->st_mode & S_ISGID && file->st_mode & S_IXGRP && file->st_gid != getgid();
	bool is_setid = (sets_uid || sets_gid) && prctl(PR_GET_NO_NEW_PRIVS, 0L, 0L, 0L, 0L) <= 0;
	struct statvfs mount;

	if (geteuid() != getuid() || getegid() != getgid())
		return true;

	/* Not every libc has getxattr(). */
	if (!is_setid &&
	    (!getuid() || syscall(SYS_getxattr, path, "security.capability", NULL, 0L) <= 0))
		return false;
	return statvfs(path, &mount) || !(mount.f_flag & ST_NOSUID);
}

/* A static compiler may be started thousands of times, so a run searches each file once. */
static void examine_static(const struct carrier *carrier, const char *name, int fd,
			   const struct stat *file)
{
	if (!mark(carrier, MARK_TEST, IS_STATIC, NULL) &&
	    !mark(carrier, MARK_SET, IS_STATIC, file) && vshim_soft_file_has(fd, VERBS_MARK) &&
	    !vshim_soft_file_has(fd, FABRIC_SETTING))
		tell(carrier, IS_STATIC, name, NULL);
}

/* Returns whether the run's library is for the program's CPU and another libc. */
static bool examine_abi(const struct carrier *carrier, const char *name, uint32_t abi)
{
	char *rest = (char *)vshim_soft_carried(carrier, ABIS_SETTING);
	bool has_cpu = false;

	if (!rest)
		return false;
	do {
		uint32_t ours = (uint32_t)strtoul(rest, &rest, 10);

		if ((ours ^ abi) > LIBC_MASK)
			continue;
		if (ours == abi || !(ours & LIBC_MASK) || !(abi & LIBC_MASK))
			return false;
		has_cpu = true;
	} while (*rest++ == ',');
	tell(carrier, has_cpu ? HAS_OTHER_LIBC : HAS_OTHER_CPU, name, NULL);
	return has_cpu;
}

enum file_type { FILE_OTHER, FILE_ELF, FILE_ELF_OF_OTHER_LIBC };

/* Copies the first bytes of a file that is not ELF to `start`, which has only zeros or is NULL. */
static enum file_type examine_file(const struct carrier *carrier, const char *path,
				   const char *name, char start[MAX_PROGRAM_PATH])
{
	enum file_type type = FILE_ELF;
	struct executable executable;
	struct stat file;
	bool is_elf;
	int fd;

	if (stat(path, &file) || !S_ISREG(file.st_mode) || !(file.st_mode & 0111))
		return FILE_OTHER;
	fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	is_elf = fd >= 0 && vshim_soft_read_executable(fd, &executable);
	if (is_elf && !executable.has_loader)
		examine_static(carrier, name, fd, &file);
	else if ((is_elf || fd < 0) && gains_privilege(path, &file))
		tell(carrier, IS_PRIVILEGED, name, &file);
	else if (!is_elf)
		type = FILE_OTHER;
	else if (examine_abi(carrier, name, executable.abi))
		type = FILE_ELF_OF_OTHER_LIBC;
	if (fd >= 0 && !is_elf && start && pread(fd, start, MAX_PROGRAM_PATH - 1, 0) < 0)
		*start = '\0';
	if (fd >= 0)
		close(fd);
	return type;
}

/*
 * Returns whether that is qemu-user, and the run has a library for its guest. The guest is the first of its
 * arguments that is a program.
 */
static bool examine_guest(const struct carrier *carrier, const char *path, char *const *argv)
{
	const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
	const char *library = vshim_soft_carried(carrier, GUEST_PRELOAD_SETTING);

	if (!argv || !*argv || strncmp(name, "qemu-", 5) != 0 || strstr(name, "system") ||
	    strstr(name, "kvm"))
		return false;
	for (argv++; *argv && examine_file(carrier, *argv, *argv, NULL) == FILE_OTHER; argv++) {
		struct slice preload = vshim_soft_guest_value(*argv, "LD_PRELOAD");

		if (library && preload.start && !vshim_soft_find_entries(preload, library))
			tell(carrier, REPLACES_GUEST_PRELOAD, path, NULL);
	}
	return library;
}

/* As execvp() searches. Returns NULL if it finds nothing. */
static const char *search_path(const char *name, char found[MAX_PROGRAM_PATH])
{
	const char *rest = vshim_soft_lookup(environ, "PATH");
	size_t length = strlen(name);
	struct stat file;

	for (rest = rest ? rest : "/bin:/usr/bin";; rest++) {
		size_t size = strcspn(rest, ":");

		if (size + length + 2 <= MAX_PROGRAM_PATH) {
			memcpy(found, rest, size);
			found[size] = '/';
			memcpy(found + size + !!size, name, length + 1);
			if (!access(found, X_OK) && !stat(found, &file) && S_ISREG(file.st_mode))
				return found;
		}
		rest += size;
		if (!*rest)
			return NULL;
	}
}

/* Returns the interpreter that a script's first line names, or NULL. */
static const char *interpreter_in(char *start)
{
	char *path = start + 2;

	if (strncmp(start, "#!", 2) != 0)
		return NULL;
	path += strspn(path, " \t");
	path[strcspn(path, " \t\n")] = '\0';
	return path;
}

/* The process may have changed its user, its root directory or its mounts since it started. */
static bool is_out_of_sight(const struct carrier *carrier, const char *setting)
{
	const char *path = vshim_soft_carried(carrier, setting);

	return path && access(path, R_OK) && (errno == EACCES || errno == ENOENT);
}

static void examine_program(struct carrier *carrier, const struct new_program *program)
{
	const char *path = program->path, *name = path, *interpreter;
	char found[MAX_PROGRAM_PATH], start[MAX_PROGRAM_PATH] = "";
	enum file_type type;

	if (program->searches_path && !strchr(path, '/') && !(path = search_path(name, found)))
		return;
	if (!strncmp(path, "/proc/self/fd/", 14) && program->argv && *program->argv)
		name = *program->argv;
	type = examine_file(carrier, path, name, start);
	if ((interpreter = interpreter_in(start)))
		type = examine_file(carrier, interpreter, interpreter, NULL);
	carrier->omits_library = type == FILE_ELF_OF_OTHER_LIBC ||
				 (type == FILE_ELF && examine_guest(carrier, path, program->argv));
	if (type == FILE_ELF && !carrier->omits_library &&
	    (is_out_of_sight(carrier, PRELOAD_SETTING) ||
	     is_out_of_sight(carrier, FABRIC_SETTING)) &&
	    !access(path, X_OK)) {
		tell(carrier, IS_OUT_OF_SIGHT, name, NULL);
		carrier->omits_library = true;
	}
}

void vshim_soft_examine(struct carrier *carrier, const struct new_program *program)
{
	int cause = errno, cancel_state;

	if (!program->path || !vshim_soft_stays_in_run(carrier))
		return;
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
	examine_program(carrier, program);
	pthread_setcancelstate(cancel_state, NULL);
	errno = cause;
}

void vshim_soft_tell_of_ioctls(const struct carrier *carrier)
{
	char path[MAX_PROGRAM_PATH] = "";
	int cause = errno, cancel_state;

	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
	tell(carrier, HAS_ONLY_IOCTLS,
	     readlink("/proc/self/exe", path, sizeof(path) - 1) > 0 ? path : "a program", NULL);
	pthread_setcancelstate(cancel_state, NULL);
	errno = cause;
}
