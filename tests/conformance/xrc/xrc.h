/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* For XRC's cases, a has the initiator QP. An end that receives has an XRC SRQ, and the target as its QP. */
#ifndef CONFORMANCE_XRC_H
#define CONFORMANCE_XRC_H

#include <fcntl.h>

#include "fixtures/traffic.h"

/* An empty file that has no name. Skips the case on a device without XRC, as the next two do. */
int xrc_file(void);

struct ibv_xrcd *try_xrcd(int fd, int flags);

/* One that no file names. */
struct ibv_xrcd *new_xrcd(void);

struct ibv_qp *new_target(struct ibv_xrcd *xrcd);
struct ibv_qp *try_open_target(struct ibv_xrcd *xrcd, uint32_t qp_num);

/* Gives the end its memory and an SRQ of that domain. */
void make_xrc_srq(struct end *end, struct ibv_xrcd *xrcd);
uint32_t srq_num_of(const struct end *end);
void make_initiator(void);

/* Connects a new initiator to b's QP, which then is in RTR. */
void xrc_join(void);

/* All that a and b need, in a new domain. */
struct ibv_xrcd *xrc_pair(void);

/* Each has the request name an SRQ, and returns the request. */
struct ibv_send_wr *for_srq(uint32_t srq_num, struct ibv_send_wr *wr);
struct ibv_send_wr *for_end(const struct end *end, struct ibv_send_wr *wr);

/* Sends a message from a to that end's SRQ, and checks all that follows. */
void xrc_send_works(const struct end *end);

/* The request fails, as the target refuses it. The specification's NAK for this has no one status in the verbs. */
void target_refuses(struct ibv_send_wr *wr);

#endif
