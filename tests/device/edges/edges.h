/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Each edge prints its name and what came of it, on a kernel or on the software device. */
#ifndef EDGES_H
#define EDGES_H

#include <errno.h>
#include <infiniband/verbs.h>
#include <stdio.h>
#include <stdlib.h>

enum { NO_HANDLE = 0x7ff8 };

extern struct ibv_context *context;
extern struct ibv_pd *pd;
extern struct ibv_cq *cq;
extern int ipv4_gid_index;
extern union ibv_gid ipv4_gid;

void show_error(const char *name, int error);
void show_number(const char *name, long number);

/* For a call that returns -1 or NULL, and sets errno. */
void show_status(const char *name, long status);
void show_made(const char *name, const void *made);

/* For what an edge needs beforehand. */
#define NEED(condition)                                                                            \
	((condition) ? (void)0 :                                                                   \
		       (fprintf(stderr, "%s:%d: not so: %s (errno %d)\n", __FILE__, __LINE__,      \
				#condition, errno),                                                \
			exit(1)))

void empty_mr_edges(void); /* comes first */
void verbs_edges(void);
void command_edges(void);
void cm_edges(void);
void ucma_edges(void);

#endif
