/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * A requester on an impaired network: which of its requests and of their responses are lost, and how far it
 * has got. A QP has this only in a run that asks for loss, reordering or a partition.
 *
 * The ACK timer runs only while a packet is known to be missing, so a slow peer never causes a timeout. Past
 * a lost request the requester sends until one packet gets through, which is all that the responder needs
 * for its NAK. The responder would discard the rest.
 */
#ifndef SOFT_CORE_RECOVERY_H
#define SOFT_CORE_RECOVERY_H

#include "core/qp.h"

enum fate { FATE_ARRIVES, FATE_LOST, FATE_LATE };

enum { MAX_MARKED_WQES = 16 };

/* An outstanding WQE that a fault has singled out. */
struct marked_wqe {
	uint32_t psn;
	struct wqe_mishaps mishaps;
};

/* A packet, and how often it has been lost. */
struct losses {
	uint32_t psn, count;
};

/* What holds from one rewind of the SQ to the next. */
struct recovery_attempt {
	uint16_t number; /* the requester's */
	bool has_gap; /* a request is missing, of the message at gap_psn */
	bool is_gap_shown; /* a later request has got through */
	bool is_stalled; /* a response is missing */
	uint32_t gap_psn, lost_in_a_row;
	uint32_t late_ms; /* 0 unless the missing request is only late */

	/* These two outlast recovery_rewind(). */
	uint32_t acked_bytes; /* of the oldest WQE, by a NAK */
	uint32_t sent_until; /* the responder has seen no PSN from here on */
};

/* What holds until the QP is reset. */
struct recovery_era {
	bool has_begun;
	uint32_t first_psn;

	/* The request is the first that has never got through. Earlier ones are not lost again. */
	struct losses request, response;
	uint32_t naks; /* since the last progress */
	uint32_t marked_count;
	struct marked_wqe marked[MAX_MARKED_WQES];
};

struct recovery {
	struct qp *qp;
	uint32_t sender, eras;
	struct recovery_era era;
	struct recovery_attempt attempt;
	enum fate fate; /* of the request in hand */
	uint32_t late_ms; /* if that is FATE_LATE */
	struct late_packets late_datagrams;
	struct timer timer; /* the ACK timer; on UD, for the late datagrams */
};

/* With the node locked. The first returns an errno. Each does nothing on a sound network. */
INTERNAL int recovery_create(struct qp *qp);
INTERNAL void recovery_reset(struct qp *qp);
INTERNAL void recovery_destroy(struct qp *qp);

/* Once for each WQE. */
INTERNAL void recovery_start_wqe(struct qp *qp, const struct wqe_mishaps *mishaps);

/* For how long the WQE that is sent next is to be late; or 0. */
INTERNAL uint32_t recovery_late_ms(const struct qp *qp, const struct send_wqe *wqe);

/* On iWARP: returns whether TCP must send the WQE's last segment, or send that once more. */
INTERNAL bool recovery_stream_loses(struct qp *qp, const struct send_wqe *wqe);

/* Decides the request's fate, and cuts a send or write short where the fate of its packets changes. */
INTERNAL void recovery_judge_request(struct qp *qp, const struct send_wqe *wqe,
				     struct packet *request);

/* For that request, once it is built. Returns whether it must not be written to the flow. */
INTERNAL bool recovery_withholds(struct qp *qp, const struct flow *flow,
				 const struct packet *request, const void *payload);

/* For that request, once it has gone or been withheld. */
INTERNAL void recovery_note_request(struct qp *qp, const struct packet *request);

/* What arrives of a response. A read's is many packets. */
struct arrival {
	bool has_start; /* the first packet arrives, and so does the payload up to size */
	bool has_loss; /* the packet at size is lost */
	bool has_more; /* one after that arrives */
	uint32_t size;
};

INTERNAL struct arrival recovery_judge_response(struct qp *qp, const struct packet *response);

/* For a response of the oldest WQE's that lacks the packet at that offset in its payload. */
INTERNAL void recovery_note_lost_response(struct qp *qp, const struct packet *response,
					  uint32_t at);

/* The oldest WQE has completed, or more of it is acknowledged. */
INTERNAL void recovery_note_progress(struct qp *qp, uint32_t acked_bytes);

/* As sq_rewind(), but to the first packet that is not acknowledged. */
INTERNAL void recovery_rewind(struct qp *qp);

/* The present attempt, which is a new one if anything has rewound the SQ. */
INTERNAL struct recovery_attempt *recovery_attempt(const struct qp *qp);

/* Whether to send no more until a NAK or a timeout. */
INTERNAL bool recovery_holds_sq(const struct qp *qp);

/* Whether the oldest WQE waits for a packet that will not come. */
INTERNAL bool recovery_needs_timer(const struct qp *qp);

/* Whether the responder may have executed the oldest WQE. */
INTERNAL bool recovery_has_sent_oldest(const struct qp *qp);

#endif
