/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The layout of the fabric's file of locks. Another user may write to the file, so nothing in it is trusted,
 * and it is never mapped. Its contents are the machines' records, and then the table of ports.
 *
 * The locks are in rows, and have nothing to do with the contents. They belong to the open file, so they survive
 * a move to another descriptor, and F_GETLK, which asks for the process, sees this process's own too.
 */
#ifndef SOFT_FABRIC_LOCKS_H
#define SOFT_FABRIC_LOCKS_H

#include <fcntl.h>

#include "base/util.h"

/* F_OFD_SETLK and F_OFD_SETLKW, which not every libc names. */
enum { TRY_LOCK = 37, WAIT_FOR_LOCK = 38 };
enum { ROW_BITS = 22, ROW_MASK = (1 << ROW_BITS) - 1 };
enum { PORTS_OFFSET = 1280 * 1024 };

enum lock_row { PORTS_ROW, PAIRS_ROW, MULTICAST_ROW, RECORDS_ROW, MEMBERS_ROW, FIRST_NODE_ROW };

static inline struct flock lock_range(uint32_t row, uint32_t start, uint32_t length, short type)
{
	return (struct flock){ .l_type = type,
			       .l_whence = SEEK_SET,
			       .l_start = (off_t)row << ROW_BITS | start,
			       .l_len = length };
}

#endif
