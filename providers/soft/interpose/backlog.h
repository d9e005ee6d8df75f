/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The rest of a netlink dump that is longer than its socket's queue. As in Linux, each read brings more. */
#ifndef SOFT_INTERPOSE_BACKLOG_H
#define SOFT_INTERPOSE_BACKLOG_H

#include <stdbool.h>
#include <stddef.h>

struct backlog;

/* Puts a datagram in the socket's queue. Returns false if there is no room. */
typedef bool datagram_sender(int fd, const void *datagram, size_t size);

/* *backlog starts as NULL. Returns false for lack of memory. */
bool vshim_soft_backlog_add(struct backlog **backlog, const void *datagram, size_t size);

/* Gives the backlog to the socket; or frees it and returns false, if too many sockets have one. */
bool vshim_soft_backlog_keep(struct backlog *backlog, int fd);

/* Sends as much of the socket's backlog as fits. Returns whether any is left, and keeps errno. */
bool vshim_soft_backlog_send(int fd, datagram_sender *send_datagram);

#endif
