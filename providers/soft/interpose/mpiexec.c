// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * MPI uses a NIC only between hosts, and a run's ranks are on one. So mpiexec, however deep in a run it
 * starts, gets the variables that send its ranks through the device. One that the user has set stays.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "interpose/redirect.h"

/* uClibc may not know the program's name, and mpiexec never has the device linked in. */
#if !defined(__UCLIBC__) && !defined(SOFT_STATIC)
static const struct {
	const char *name, *value;
} mpi_defaults[] = {
	/* Neither UCX nor MPICH may use shared memory. */
	{ "UCX_TLS", "^sm" },
	{ "MPIR_CVAR_NOLOCAL", "1" },

	/* UCX 1.13's check needs the IP version in wc.sl, which only rxe and mlx5 give. */
	{ "UCX_UD_VERBS_ETH_DGID_CHECK", "n" },

	/* UCX 1.22's strong fence reads with an rkey that only mlx5's DEVX gives. UCX 1.13 lacks the variable. */
	{ "UCX_FENCE_MODE", "weak" },
	{ "UCX_WARN_UNUSED_ENV_VARS", "n" },

	/* Debian's Open MPI excludes UCX, and any Open MPI takes it only for Mellanox's cards. */
	{ "OMPI_MCA_pml", "" },
	{ "OMPI_MCA_osc", "" },
	{ "OMPI_MCA_opal_common_ucx_tls", "any" },
	{ "OMPI_MCA_opal_common_ucx_devices", "any" },

	/* The one-sided components "sm" and "rdma" have up to 101, and would use shared memory. */
	{ "OMPI_MCA_osc_ucx_priority", "102" },

	/* The machine stands for a cluster, so Open MPI 4 and 5 may start more ranks than it has cores. */
	{ "OMPI_MCA_rmaps_base_oversubscribe", "1" },
	{ "PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe" },
};

/* A distribution adds a suffix, as in mpiexec.mpich. */
static bool is_mpiexec(const char *name)
{
	static const char *const names[] = { "mpiexec", "mpirun", "orterun", "prterun" };
	size_t length = strcspn(name, ".");

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (strlen(names[i]) == length && !memcmp(name, names[i], length))
			return true;
	return false;
}

__attribute__((constructor)) static void prepare_mpiexec(void)
{
	const char *name = program_invocation_short_name;

	if (!name || !is_mpiexec(name) || !fabric_path())
		return;
	for (size_t i = 0; i < ARRAY_SIZE(mpi_defaults); i++)
		if (setenv(mpi_defaults[i].name, mpi_defaults[i].value, false))
			fprintf(stderr,
				"verbshim: can't set %s, so MPI may not use the device: %m\n",
				mpi_defaults[i].name);
}
#endif
