// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * Overruns two CQs from one place, and then exits with 0; or with the argument "abort", aborts.
 * With "post", the overrun comes in a post, which is an inline verb.
 */
#include <infiniband/verbs.h>
#include <stdlib.h>
#include <string.h>

enum { RECEIVES = 8 };

static struct ibv_cq *small_cq(struct ibv_context *context)
{
	return ibv_create_cq(context, 1, NULL, NULL, 0); /* the origin */
}

static int flush_into(struct ibv_pd *pd, struct ibv_cq *cq, int posts_late)
{
	struct ibv_qp_init_attr init = {
		.send_cq = cq, .recv_cq = cq, .cap = { 1, RECEIVES, 1, 1, 0 }, .qp_type = IBV_QPT_RC
	};
	struct ibv_qp_attr attr = { .qp_state = IBV_QPS_INIT, .port_num = 1 };
	struct ibv_qp *qp = cq ? ibv_create_qp(pd, &init) : NULL;
	struct ibv_recv_wr wr = { 0 }, *bad;
	int error = !qp || ibv_modify_qp(qp, &attr,
					 IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT |
						 IBV_QP_ACCESS_FLAGS);

	attr.qp_state = IBV_QPS_ERR;
	if (posts_late && !error)
		error = ibv_modify_qp(qp, &attr, IBV_QP_STATE);
	for (int i = 0; i < RECEIVES && !error; i++)
		error = ibv_post_recv(qp, &wr, &bad);
	return error || ibv_modify_qp(qp, &attr, IBV_QP_STATE); /* the misuse */
}

int main(int argc, char **argv)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);
	struct ibv_context *context = devices && *devices ? ibv_open_device(*devices) : NULL;
	struct ibv_pd *pd = context ? ibv_alloc_pd(context) : NULL;

	for (int i = 0; i < 2; i++)
		if (!pd || flush_into(pd, small_cq(context), !strcmp(argv[argc - 1], "post")))
			return 3;
	if (!strcmp(argv[argc - 1], "abort"))
		abort();
	return 0;
}
