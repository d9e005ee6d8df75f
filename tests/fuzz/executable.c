// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* What an exec is given: the input is the program's file, and its lines are the environment. */
#include "interpose/executable.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "interpose/carry.h"

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

enum { MAX_ENTRIES = 16 };

static char *const kept[] = { "VERBSHIM_FABRIC=/f",	     "VERBSHIM_TALLY=0:/t",
			      "VERBSHIM_PRELOAD=/p",	     "VERBSHIM_LIBRARIES=/a:/b",
			      "VERBSHIM_GUEST_PRELOAD=/g",   "VERBSHIM_ABIS=1",
			      "VERBSHIM_GUEST_LIBRARIES=/l", NULL };

static int check_environment(void *call, char *const envp[])
{
	const char *preload = vshim_soft_lookup(envp, "LD_PRELOAD");

	(void)call;
	REQUIRE(preload && strstr(preload, "/p") && !vshim_soft_is_cleaned(envp));
	REQUIRE(vshim_soft_guest_value(vshim_soft_lookup(envp, "QEMU_SET_ENV"), "LD_PRELOAD")
			.start);
	return 0;
}

/* A line's first byte chooses the variable. */
static void carry_lines(const char *data, size_t size)
{
	static const char *const names[] = { "LD_PRELOAD=", "LD_LIBRARY_PATH=", "QEMU_SET_ENV=",
					     "QEMU_SET_ENV=LD_PRELOAD=" };
	char *text = strndup(data, size), *rest = text, *envp[MAX_ENTRIES + 1] = { NULL };
	const char *line;

	for (size_t i = 0; i < MAX_ENTRIES && (line = strsep(&rest, "\n")) && *line; i++) {
		envp[i] = malloc(strlen(names[*line & 3]) + strlen(line));
		memcpy(stpcpy(envp[i], names[*line & 3]), line + 1, strlen(line));
	}
	vshim_soft_carry(&(struct carrier){ envp, kept, .is_guest = size & 1 }, check_environment,
			 NULL);
	for (size_t i = 0; envp[i]; i++)
		free(envp[i]);
	free(text);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	int fd = memfd_create("program", 0);
	struct executable executable;

	REQUIRE(write(fd, data, size) == (ssize_t)size);
	REQUIRE(!vshim_soft_read_executable(fd, &executable) ||
		(executable.abi & LIBC_MASK) <= LIBC_UCLIBC);
	REQUIRE(vshim_soft_file_has(fd, "libibverbs") == !!memmem(data, size, "libibverbs", 10));
	close(fd);
	carry_lines(data, size);
	return 0;
}
