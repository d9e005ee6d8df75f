// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/settings.h"
#include "check/tally.h"
#include "nic/nics.h"
#include "run/capture.h"
#include "run/die.h"
#include "run/directory.h"
#include "run/preload.h"
#include "run/program.h"
#include "run/provider.h"
#include "run/reports.h"
#include "run/verdict.h"
#include "run/view.h"

static const char usage[] =
	"Usage: verbshim-run [OPTION...] -- PROGRAM [ARGUMENT...]\n"
	"Runs it with a software RDMA device.\n\n"
	"  --allow KIND       A finding of this kind does not fail the run; repeats\n"
	"  --require-traffic[=BYTES]\n"
	"                     Exit 1 if it succeeds and less payload has moved (default 1)\n"
	"  --fabric NAME      Share the device with your other runs that give this name\n"
	"  --fabric DIR/      With a slash: share it with whoever can write to that directory\n"
	"  --nic NAME         The card that it is a model of (default rxe)\n"
	"  --set NAME=VALUE   Change the card: link_layer, mtu, routers, a limit or a verb; repeats\n"
	"  --devices N        How many (default 1)\n"
	"  --trace            Print each operation, and the reason for each error\n"
	"  --pcap FILE        Write the traffic there, for Wireshark\n"
	"  --fault FAULT      Inject KIND:WHEN[:VALUE], as verbshim-run(1) lists them; repeats\n"
	"  --seed N           The same seed strikes the same requests (default 1)\n"
	"  --check-barriers   Check the barriers of a provider that was built for that\n"
	"  --preload FILE     The device's library; without it, the device must be linked in\n"
	"  --for-glibc FILE   The one for this machine's programs, if that is for another libc or CPU\n"
	"  --emulated         The library is for what qemu-user runs\n"
	"  --hold FD          That descriptor stays open while the program runs, which does not get it\n"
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
	struct demands demands;
	struct capture capture;
	bool leaves_orphans;
	int held;
} options = { .held = -1 };

static void add_to_setting(const char *name, const char *separator, const char *value)
{
	if (setenv(name, joined(getenv(name), separator, value), 1))
		die("out of memory");
}

static uint64_t number_of(const char *option, const char *text, uint64_t least, uint64_t most)
{
	char *end;
	unsigned long long number = strtoull(text, &end, 10);

	if (*text < '0' || *text > '9' || *end || number < least || number > most)
		die("--%s takes a number from %" PRIu64 " to %" PRIu64, option, least, most);
	return number;
}

static void add_fault(const char *text)
{
	struct faults given = { 0 }, all = { 0 };
	const char *complaint = faults_parse(&given, text);

	add_to_setting(FAULTS_SETTING, " ", text);
	if (complaint || (complaint = faults_parse(&all, getenv(FAULTS_SETTING))))
		die("--fault %s: %s", text, complaint);
	for (uint32_t i = all.count - given.count; i < all.count; i++) {
		int length = (int)strcspn(text, " ");

		if (!all.each[i].is_percentage)
			options.demands.faults[i] = text_of("%.*s", length, text);
		text += length + !!text[length];
	}
}

static void allow(const char *name)
{
	const char *names = NULL;

	for (enum finding kind = 0; kind < FINDINGS; kind++) {
		if (!strcmp(name, finding_name(kind))) {
			add_to_setting(ALLOWED_SETTING, ",", name);
			return;
		}
		names = joined(names, ", ", finding_name(kind));
	}
	die("--allow %s: the kinds are %s", name, names);
}

/* A process stops counting when it has moved enough for every run that it is inside. */
static void require_traffic(const char *bytes)
{
	const char *outer = getenv(PAYLOAD_SETTING);

	options.demands.payload = bytes ? number_of("require-traffic", bytes, 1, INT64_MAX) : 1;
	if (!outer || strtoull(outer, NULL, 10) < options.demands.payload)
		setenv(PAYLOAD_SETTING, text_of("%" PRIu64, options.demands.payload), 1);
}

static void hold(const char *number)
{
	options.held = (int)number_of("hold", number, STDERR_FILENO + 1, INT32_MAX);
	if (fcntl(options.held, F_SETFD, FD_CLOEXEC))
		die("--hold %s: that descriptor is not open", number);
}

__attribute__((noreturn)) static void answer(const char *text)
{
	exit(fputs(text, stdout) < 0 || fflush(stdout) ? 2 : 0);
}

static const struct option known[] = {
	{ "allow", required_argument, NULL, 'a' },
	{ "check-barriers", no_argument, NULL, 'b' },
	{ "devices", required_argument, NULL, 'd' },
	{ "emulated", no_argument, NULL, 'e' },
	{ "fabric", required_argument, NULL, 'f' },
	{ "fault", required_argument, NULL, 'F' },
	{ "for-glibc", required_argument, NULL, 'g' },
	{ "help", no_argument, NULL, 'h' },
	{ "hold", required_argument, NULL, 'H' },
	{ "nic", required_argument, NULL, 'N' },
	{ "no-adoption", no_argument, NULL, 'n' },
	{ "pcap", required_argument, NULL, 'P' },
	{ "preload", required_argument, NULL, 'p' },
	{ "require-traffic", optional_argument, NULL, 'r' },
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
		if (option == 'a')
			allow(optarg);
		else if (option == 'b')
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
		else if (option == 'H')
			hold(optarg);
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
		else if (option == 'P')
			options.capture.path = optarg;
		else if (option == 'r')
			require_traffic(optarg);
		else if (option == 's')
			setenv(SEED_SETTING,
			       text_of("%" PRIu64, number_of("seed", optarg, 0, UINT32_MAX)), 1);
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
		preload_libraries(options.libraries);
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

/* If standard error is closed, no file of ours may take its number. The program still finds it closed. */
static void reserve_stderr(void)
{
	while (fcntl(STDERR_FILENO, F_GETFD) < 0 && open("/", O_RDONLY | O_CLOEXEC) >= 0)
		;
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
	struct program program = { 0 };
	struct tallies tallies;
	struct view view;
	bool is_captured, passes;
	int status;

	parse(argc, argv);
	reserve_stderr();
	die_set_cleanup(directory_leave);
	lift_memlock_limit();
	view = enter_view();
	capture_start(&options.capture, &view);
	tallies = tallies_open(view.fabric);
	if (options.preload)
		preload_device(view.fabric, options.preload, options.for_glibc,
			       options.request.is_emulated);

	program.argv = argv + optind;
	program.adopts_orphans = !options.leaves_orphans;
	program.held = options.held;
	program.tallies = tallies.fd;
	program.reports = reports_open(&tallies);
	status = program_run(&program);
	reports_close(program.reports, &tallies);
	is_captured = capture_finish(&options.capture);
	passes = verdict_give(&tallies, &options.demands, !status);
	if (!status && !(is_captured && passes))
		_exit(is_captured ? 1 : 2);
	_exit(end_as(status));
}
