// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The ways to reach sysfs and /dev/infiniband on a fabric of one rxe device, through libc alone. Prints "done". */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"

#define DEVICE "/sys/class/infiniband/rxe0"
#define REAL_DEVICE "/sys/devices/virtual/infiniband/rxe0"

static bool is_node_type(int dir, const char *path)
{
	int fd = openat(dir, path, O_RDONLY);
	char text[16] = "";

	return fd >= 0 && read(fd, text, sizeof(text) - 1) > 0 && !close(fd) &&
	       !strcmp(text, "1: CA\n");
}

static bool is_same_file(int dir, const char *path, const char *other)
{
	struct stat one, two;

	return !fstatat(dir, path, &one, 0) && !stat(other, &two) && one.st_dev == two.st_dev &&
	       one.st_ino == two.st_ino;
}

static void check_spellings(void)
{
	static const char *const paths[] = {
		DEVICE "/node_type",
		REAL_DEVICE "/node_type",
		"//sys/./class//infiniband/rxe0/node_type",
		"/dev/../sys/class/net/../infiniband/rxe0/ports/1/../../node_type",
		DEVICE "/subsystem/rxe0/node_type",
		DEVICE "/../../../../class/infiniband/rxe0/node_type",
		"/sys/class/infiniband_verbs/../infiniband/rxe0/node_type",
		"/sys/class/net/lo/../../infiniband/rxe0/node_type",
		"/proc/self/root" DEVICE "/node_type",
		"link/infiniband/rxe0/node_type",
	};

	CHECK(!symlink("/sys/class", "link"));
	for (size_t i = 0; i < sizeof(paths) / sizeof(*paths); i++)
		if (!is_node_type(AT_FDCWD, paths[i]))
			check_failed(paths[i], __FILE__, __LINE__);
	CHECK(!unlink("link"));
	CHECK(is_same_file(AT_FDCWD, "/sys/class/infiniband/../net", "/sys/class/net"));
}

static void check_errors(void)
{
	CHECK(access("/sys/class/infiniband/rxe1/../rxe0", F_OK) && errno == ENOENT);
	CHECK(access(DEVICE "/node_type/", F_OK) && errno == ENOTDIR);
	CHECK(access(DEVICE "/node_type/../node_type", F_OK) && errno == ENOTDIR);
	CHECK(access("/sys/absent/../class/infiniband", F_OK) && errno == ENOENT);
	CHECK(open(DEVICE "/node_type", O_WRONLY) == -1 && errno == EACCES);
	CHECK(!fopen(DEVICE "/node_type", "w") && errno == EACCES);
	CHECK(!symlink("infiniband", "infiniband"));
	CHECK(access("infiniband/rxe0", F_OK) && errno == ELOOP && !unlink("infiniband"));
}

static void check_relative(void)
{
	int class = open("/sys/class", O_RDONLY), device = open(DEVICE, O_RDONLY), node;
	char path[PATH_MAX];
	struct stat status;

	CHECK(is_node_type(class, "infiniband/rxe0/node_type"));
	CHECK(is_node_type(device, "node_type") && is_node_type(device, "../rxe0/node_type"));
	CHECK(is_same_file(device, "../../net/lo", "/sys/class/net/lo"));
	CHECK(!chdir("/sys") && is_node_type(AT_FDCWD, "class/infiniband/rxe0/node_type"));
	CHECK(!chdir("class/infiniband/rxe0") && is_node_type(AT_FDCWD, "node_type"));
	CHECK(getcwd(path, sizeof(path)) && !strcmp(path, REAL_DEVICE));
	CHECK(realpath("ports/..", path) && !strcmp(path, REAL_DEVICE));
	CHECK(!chdir("../..") && is_same_file(AT_FDCWD, ".", "/sys/devices/virtual"));

	/* The node refuses a short command, which the file that stands in for it would take. */
	CHECK(!chdir("/dev/infiniband") && !lstat("uverbs0", &status) && S_ISCHR(status.st_mode));
	CHECK(realpath("./rdma_cm", path) && !strcmp(path, "/dev/infiniband/rdma_cm"));
	node = open("rdma_cm", O_RDWR);
	CHECK(node >= 0 && write(node, "", 1) == -1 && errno == EINVAL);
	CHECK(!close(node) && !close(device) && !close(class));
}

static int is_of_rdma(const struct dirent *entry)
{
	return !strncmp(entry->d_name, "infiniband", strlen("infiniband"));
}

static void check_listings(void)
{
	DIR *dir = opendir("/sys/class");
	struct dirent **entries;
	glob_t found;

	CHECK(dir);
	for (int round = 0, count = 0; round < 2; round++, count = 0) {
		for (const struct dirent *entry; (entry = readdir(dir));)
			count += is_of_rdma(entry) && entry->d_type == DT_DIR;
		CHECK(count == 2);
		rewinddir(dir);
	}
	CHECK(!closedir(dir));
	CHECK(scandir("/sys/class/", &entries, is_of_rdma, alphasort) == 2);
	CHECK(!strcmp(entries[1]->d_name, "infiniband_verbs"));
	CHECK(!glob("/sys/class/infiniband/*/ports/*/state", 0, NULL, &found));
	CHECK(found.gl_pathc == 1 && !strcmp(*found.gl_pathv, DEVICE "/ports/1/state"));
#ifdef __GLIBC__
	CHECK(!glob("/sys/cl*/infinib?nd/r*", 0, NULL, &found));
	CHECK(found.gl_pathc == 1 && !strcmp(*found.gl_pathv, DEVICE));
#endif
}

static int level_of_state(const char *path, const struct stat *status, int type, struct FTW *place)
{
	(void)status, (void)type;
	if (strcmp(path, REAL_DEVICE "/ports/1/state") != 0)
		return 0;
	CHECK(!strcmp(path + place->base, "state"));
	return place->level;
}

static void check_nftw(void)
{
	CHECK(nftw(REAL_DEVICE, level_of_state, 8, FTW_PHYS) == 3);
	CHECK(nftw("/sys/devices/virtual", level_of_state, 8, FTW_PHYS | FTW_DEPTH) == 5);
}

/* Under qemu-user, a 32-bit glibc's fts lists no directory of ext4, whose offsets overflow it. */
#if defined(__GLIBC__) && defined(__LP64__)
#define HAS_FTS
#include <fts.h>

static void check_fts(int flags)
{
	FTS *walk =
		fts_open((char *[]){ (char[]){ REAL_DEVICE }, NULL }, FTS_PHYSICAL | flags, NULL);
	int count = 0;

	CHECK(walk);
	for (const FTSENT *entry; (entry = fts_read(walk));) {
		CHECK(!strncmp(entry->fts_path, REAL_DEVICE, strlen(REAL_DEVICE)));
		CHECK(entry->fts_pathlen == strlen(entry->fts_path));
		count += !strcmp(entry->fts_path, REAL_DEVICE "/node_type") &&
			 is_node_type(AT_FDCWD, entry->fts_accpath);
	}
	CHECK(count == 1 && !fts_close(walk));
}
#endif

int main(void)
{
	check_spellings();
	check_errors();
	check_relative();
	check_listings();
	check_nftw();
#ifdef HAS_FTS
	check_fts(0);
	check_fts(FTS_NOCHDIR);
#endif
	return puts("done") < 0;
}
