/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* What a file tells of how it will be loaded. Nothing here allocates, or takes much stack. */
#ifndef SOFT_INTERPOSE_EXECUTABLE_H
#define SOFT_INTERPOSE_EXECUTABLE_H

#include <stdbool.h>
#include <stdint.h>

/* An ABI is a number: e_machine, the ELF class and the byte order, above these bits, which are the libc. */
enum { LIBC_UNKNOWN, LIBC_GLIBC, LIBC_MUSL, LIBC_UCLIBC, LIBC_MASK = 0xf };

struct executable {
	uint32_t abi;
	bool has_loader;
};

/* Returns false unless the file is an ELF program or library, of any CPU. */
bool vshim_soft_read_executable(int fd, struct executable *executable);

/* Returns whether the file has that text, which is shorter than 64 bytes. */
bool vshim_soft_file_has(int fd, const char *text);

#endif
