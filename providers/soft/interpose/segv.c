// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "interpose/segv.h"

#include <signal.h>

#include "interpose/state.h"
#include "uapi/mappings.h"

/* Any other SIGSEGV ends the process as it would have: a fault comes again, and a signal is sent again. */
static void handle_segv(int number, siginfo_t *info, __attribute__((unused)) void *context)
{
	if (info->si_code == SEGV_MAPERR &&
	    vshim_soft_resolve_fault(&vshim_soft_process, info->si_addr))
		return;
	signal(number, SIG_DFL);
	if (info->si_code <= 0)
		raise(number);
}

static void install_handler(void)
{
	struct sigaction action;

	if (sigaction(SIGSEGV, NULL, &action) || action.sa_handler != SIG_DFL)
		return;
	action = (struct sigaction){ .sa_sigaction = handle_segv,
				     .sa_flags = SA_SIGINFO | SA_ONSTACK };
	sigfillset(&action.sa_mask);
	sigaction(SIGSEGV, &action, NULL);
}

void vshim_soft_catch_faults(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, install_handler);
}
