// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/acks.h"

#include <sys/socket.h>

#include "interpose/libibverbs.h"

/* librdmacm's struct cma_id_private, whose start is the same in releases 28 to 65. */
struct user_cm_id {
	struct {
		void *verbs, *channel, *context, *qp;
		struct {
			struct sockaddr_storage src, dst;
			struct {
				uint64_t gids[4];
				uint16_t pkey;
			} ib;
			void *path_rec;
			int num_paths;
		} route;
		int ps;
		uint8_t port_num;
		void *event, *queues[6];
		int qp_type;
	} id;
	void *cma_dev, *connect;
	size_t connect_len;
	uint32_t events_completed, connect_error, sync;
	pthread_cond_t cond;
	pthread_mutex_t mutex;
	uint32_t handle;
};

_Static_assert(sizeof(struct user_cm_id) <= MAX_ACKED_OBJECT, "the largest of them");

static bool read_acks(pthread_mutex_t *mutex, const uint32_t *counts, size_t count,
		      struct acks *acks)
{
	pthread_mutex_lock(mutex);
	for (size_t i = 0; i < count; i++)
		acks->events[i] = counts[i];
	pthread_mutex_unlock(mutex);
	return true;
}

bool vshim_soft_count_acks(enum acked_type type, void *object, uint32_t handle, struct acks *acks)
{
	struct user_srq *srq = object;
	struct user_cm_id *id = object;
	struct user_cq *cq = object;
	struct user_qp *qp = object;

	*acks = (struct acks){ 0 };
	switch (type) {
	case ACKED_CQ:
		return cq->handle == handle && read_acks(&cq->mutex, cq->events_completed, 2, acks);
	case ACKED_QP:
		return qp->handle == handle &&
		       read_acks(&qp->mutex, &qp->events_completed, 1, acks);
	case ACKED_SRQ:
		return srq->handle == handle &&
		       read_acks(&srq->mutex, &srq->events_completed, 1, acks);
	default:
		acks->has_one_to_come = id->id.event;
		return id->handle == handle &&
		       read_acks(&id->mutex, &id->events_completed, 1, acks);
	}
}
