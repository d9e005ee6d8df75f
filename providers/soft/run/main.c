// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/settings.h"
#include "check/faults.h"
#include "nic/nics.h"
#include "run/die.h"
#include "run/directory.h"
#include "run/preload.h"
#include "run/program.h"
#include "run/provider.h"
#include "run/view.h"

static const char usage[] =
	"Usage: verbshim-run [OPTION...] -- PROGRAM [ARGUMENT...]\n"
	"Runs it with a software RDMA device.\n\n"
	"  --require-traffic  Exit 1 if it succeeds and no data has moved\n"
	"  --fabric NAME      Share the device with your other runs that give this name\n"
	"  --nic NAME         The card that it is a model of (default rxe)\n"
	"  --set NAME=VALUE   Change the card: link_layer=infiniband or ethernet; repeats\n"
	"  --devices N        How many (default 1)\n"
	"  --trace            Print each operation, and the reason for each error\n"
	"  --fault FAULT      Inject KIND:WHEN[:VALUE], as verbshim-run(1) lists them; repeats\n"
	"  --seed N           The same seed strikes the same requests (default 1)\n"
	"  --check-barriers   Check the barriers of a provider that was built for that\n"
	"  --preload FILE     The device's library; without it, the device must be linked in\n"
	"  --for-glibc FILE   The one for glibc's programs, if that is for another libc's\n"
	"  --emulated         The library is for what qemu-user runs\n"
	"  --no-adoption      Orphans go to init, as LinuxThreads needs, and may lose the fabric\n"
	"  --libraries PATH   Goes first in the program's LD_LIBRARY_PATH\n"
	"  --rxe-only         libibverbs finds no other provider in its configuration\n"
	"  --version          Print the version\n\n"
	"Examples:\n"
	"  # Show the device, on a board\n"
	"  verbshim-run --preload /usr/lib/verbshim/libverbshim-soft.so -- ibv_devinfo\n"
	"  # Test a static program that has the device linked in\n"
	"  verbshim-run --require-traffic -- ./app\n";

static struct {
	const char *fabric, *preload, *for_glibc, *libraries;
	struct card_request request;
	bool requires_traffic, leaves_orphans;
} options;

static void add_to_setting(const char *name, const char *separator, const char *value)
{
	if (setenv(name, joined(getenv(name), separator, value), 1))
		die("out of memory");
}

static uint32_t number_of(const char *option, const char *text, uint32_t least, uint32_t most)
{
	char *end;
	unsigned long long number = strtoull(text, &end, 10);

	if (*text < '0' || *text > '9' || *end || number < least || number > most)
		die("--%s takes a number from %u to %u", option, least, most);
	return (uint32_t)number;
}

static void add_fault(const char *text)
{
	const char *complaint = faults_parse(&(struct faults){ 0 }, text);

	add_to_setting(FAULTS_SETTING, " ", text);
	if (complaint || (complaint = faults_parse(&(struct faults){ 0 }, getenv(FAULTS_SETTING))))
		die("--fault %s: %s", text, complaint);
}

__attribute__((noreturn)) static void answer(const char *text)
{
	exit(fputs(text, stdout) < 0 || fflush(stdout) ? 2 : 0);
}

static const struct option known[] = {
	{ "check-barriers", no_argument, NULL, 'b' },
	{ "devices", required_argument, NULL, 'd' },
	{ "emulated", no_argument, NULL, 'e' },
	{ "fabric", required_argument, NULL, 'f' },
	{ "fault", required_argument, NULL, 'F' },
	{ "for-glibc", required_argument, NULL, 'g' },
	{ "help", no_argument, NULL, 'h' },
	{ "nic", required_argument, NULL, 'N' },
	{ "no-adoption", no_argument, NULL, 'n' },
	{ "preload", required_argument, NULL, 'p' },
	{ "require-traffic", no_argument, NULL, 'r' },
	{ "libraries", required_argument, NULL, 'l' },
	{ "rxe-only", no_argument, NULL, 'x' },
	{ "seed", required_argument, NULL, 's' },
	{ "set", required_argument, NULL, 'S' },
	{ "trace", no_argument, NULL, 't' },
	{ "version", no_argument, NULL, 'v' },
	{ 0 },
};

static void parse(int argc, char **argv)
{
	/* `word` is the one being read, which optind may or may not have passed. */
	for (int option, word = 1; (option = getopt_long(argc, argv, "+:h", known, NULL)) != -1;
	     word = optind) {
		if (option == 'b')
			setenv(BARRIERS_SETTING, "1", 1);
		else if (option == 'd')
			options.request.devices =
				(uint8_t)number_of("devices", optarg, 1, MAX_DEVICES);
		else if (option == 'e')
			options.request.is_emulated = true;
		else if (option == 'f')
			options.fabric = optarg;
		else if (option == 'F')
			add_fault(optarg);
		else if (option == 'g')
			options.for_glibc = optarg;
		else if (option == 'h')
			answer(usage);
		else if (option == 'l')
			options.libraries = joined(optarg, ":", options.libraries);
		else if (option == 'x')
			setenv(ONE_PROVIDER_SETTING, "1", 1);
		else if (option == 'n')
			options.leaves_orphans = true;
		else if (option == 'N')
			request_nic(&options.request, optarg);
		else if (option == 'p')
			options.preload = optarg;
		else if (option == 'r')
			options.requires_traffic = true;
		else if (option == 's')
			setenv(SEED_SETTING,
			       text_of("%u", number_of("seed", optarg, 0, UINT32_MAX)), 1);
		else if (option == 'S')
			request_setting(&options.request, optarg);
		else if (option == 't')
			setenv(TRACE_SETTING, "1", 1);
		else if (option == 'v')
			answer("verbshim-run " VERSION "\n");
		else
			die("%s: %s; see --help", argv[word],
			    option == ':' ? "it needs a value" : "no such option");
	}
	if (optind == argc)
		die("give -- and then the program; see --help");
}

static void preload(const char *fabric)
{
	const char *library = preload_name(fabric, options.preload, options.for_glibc);
	const char *already;

	/* AddressSanitizer would stop a program in which a library comes before its own. */
	setenv("ASAN_OPTIONS", joined("verify_asan_link_order=0", ":", getenv("ASAN_OPTIONS")), 1);
	already = getenv("LD_PRELOAD");
	if (options.request.is_emulated)
		add_to_setting("QEMU_SET_ENV", ",", text_of("LD_PRELOAD=%s", library));
	else if (!already || !strstr(already, library))
		add_to_setting("LD_PRELOAD", ":", library);
}

/* A run inside another shares its fabric and its rdma-core, and has its card unless it names one. */
static struct view enter_view(void)
{
	struct view outer, view;
	bool is_inside = view_of_outer_run(&outer), shares = is_inside && !options.fabric;

	if (shares && !options.request.has_nic) {
		options.request.nic = outer.nic;
		options.request.has_nic = true;
	}
	view = view_create(shares ? outer.fabric : directory_enter(options.fabric),
			   options.request);
	setenv(FABRIC_SETTING, view.path, 1);
	if (options.libraries)
		setenv("LD_LIBRARY_PATH", joined(options.libraries, ":", getenv("LD_LIBRARY_PATH")),
		       1);
	provider_choose(card_at(view.nic)->provider, options.libraries,
			is_inside ? card_at(outer.nic)->provider : NULL);
	return view;
}

/* See base/memlock.h. A run inside another keeps the limit that it is given. */
static void lift_memlock_limit(void)
{
	struct rlimit limit;

	if (getenv(FABRIC_SETTING) || getrlimit(RLIMIT_MEMLOCK, &limit))
		return;
	limit.rlim_cur = limit.rlim_max;
	if (limit.rlim_max != RLIM_INFINITY) {
		limit.rlim_cur -= !!limit.rlim_max;
		setenv(MEMLOCK_SETTING, text_of("%llu", (unsigned long long)limit.rlim_cur), 1);
	}
	setrlimit(RLIMIT_MEMLOCK, &limit);
}

/* Of the same signal, and with no core of our own. */
static int end_as(int status)
{
	sigset_t only;

	if (!WIFSIGNALED(status))
		return WEXITSTATUS(status);
	setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
	signal(WTERMSIG(status), SIG_DFL);
	sigemptyset(&only);
	sigaddset(&only, WTERMSIG(status));
	raise(WTERMSIG(status));
	sigprocmask(SIG_UNBLOCK, &only, NULL);
	return 128 + WTERMSIG(status);
}

/* It frees nothing, and so ends with _exit(), past any check for leaks. */
int main(int argc, char **argv)
{
	struct outcome outcome;
	const char *traffic;
	struct view view;

	parse(argc, argv);
	die_set_cleanup(directory_leave);
	lift_memlock_limit();
	view = enter_view();
	traffic = text_of("%s/traffic-%d", view.fabric, (int)getpid());
	unlink(traffic);
	if (options.requires_traffic)
		add_to_setting(TRAFFIC_SETTING, "\n", traffic);
	if (options.preload)
		preload(view.fabric);

	outcome = program_run(&(struct program){ argv + optind, traffic, !options.leaves_orphans });
	if (outcome.status || outcome.has_moved_data || !options.requires_traffic)
		_exit(end_as(outcome.status));
	fputs("verbshim: the program succeeded, but moved no data through the device\n", stderr);
	_exit(1);
}
