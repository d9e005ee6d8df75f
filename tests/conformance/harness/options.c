// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "harness/options.h"

#include <errno.h>
#include <fnmatch.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct options options = { .gid_index = UINT32_MAX, .seed = 1, .time_limit = 20, .jobs = 1 };

static const char usage[] =
	"Usage: verbshim-conformance [--listen ADDRESS | --peer HOST] [OPTION...]\n"
	"Checks an RDMA device against itself, or against another machine's, and prints TAP.\n\n"
	"  --list                Print each case's name and rule, and run none\n"
	"  --filter GLOB         Only the cases with such a name, as in 'rc/write/*'; repeats\n"
	"  --listen ADDRESS      Wait there for one peer; ADDRESS:PORT for a TCP port other than " DEFAULT_PORT
	"\n"
	"  --peer HOST           Run the cases both ways with the peer that listens at HOST or HOST:PORT\n"
	"  --device NAME         The default is the first with an active port\n"
	"  --port N              The default is the first that is active\n"
	"  --gid-index N         The default is a RoCE v2 GID with an IPv4 address, if there is one\n"
	"  --address IP          The device's, for the connection manager; InfiniBand needs it\n"
	"  --jobs N              Cases to run at once (default 1)\n"
	"  --seed N              For the data and the sequence numbers (default 1)\n"
	"  --time-limit SECONDS  For each case (default 20)\n"
	"  --version             Print the version\n\n"
	"Examples:\n"
	"  # Run every case, for `verbshim conform --tap board.tap` to report on\n"
	"  verbshim-conformance >board.tap\n"
	"  # Run some cases on one device\n"
	"  verbshim-conformance --device mlx5_0 --filter 'rc/write/*'\n"
	"  # On a board, wait for a server to run `verbshim conform --peer 192.0.2.7`\n"
	"  verbshim-conformance --listen 192.0.2.7\n";

__attribute__((noreturn)) static void misused(const char *complaint, const char *word)
{
	fprintf(stderr, "verbshim-conformance: %s: %s; see --help\n", word, complaint);
	exit(2);
}

__attribute__((noreturn)) static void answer(const char *text)
{
	exit(fputs(text, stdout) < 0 || fflush(stdout) ? 2 : 0);
}

static uint32_t number(const char *text, uint32_t least, uint32_t most)
{
	unsigned long long value;
	char *end;

	errno = 0;
	value = strtoull(text, &end, 10);
	if (*text < '0' || *text > '9' || *end || errno || value < least || value > most)
		misused("that is no number in the option's range", text);
	return (uint32_t)value;
}

static void add_filter(const char *glob)
{
	static size_t count;

	if (count == MOST_FILTERS || strpbrk(glob, " \r\n"))
		misused("there may be 64 filters, with no space in any", glob);
	options.filters[count++] = glob;
}

static void set_endpoint(const char *text, bool is_listening)
{
	if (options.role != ALONE)
		misused("give one --listen or one --peer", text);
	if (!endpoint_parse(&options.endpoint, text))
		misused("that is not HOST, HOST:PORT or [ADDRESS]:PORT", text);
	options.role = is_listening ? LISTENING : CONNECTING;
}

static void check_role(void)
{
	size_t filter_bytes = 0;

	for (const char **glob = options.filters; *glob; glob++)
		filter_bytes += strlen(*glob) + 1;
	if (options.role == CONNECTING && filter_bytes > MOST_FILTER_BYTES)
		misused("with a peer, the filters may have 2 KiB together", "--filter");
	if (options.role != ALONE && options.jobs > 1)
		misused("two machines run one case at a time", "--jobs");
	if (options.role == LISTENING && (options.filters[0] || options.seed != 1))
		misused("the peer chooses the cases and the seed", "--listen");
}

void options_parse(int argc, char **argv)
{
	static const struct option known[] = {
		{ "address", required_argument, NULL, 'a' },
		{ "device", required_argument, NULL, 'd' },
		{ "filter", required_argument, NULL, 'f' },
		{ "gid-index", required_argument, NULL, 'g' },
		{ "help", no_argument, NULL, 'h' },
		{ "jobs", required_argument, NULL, 'j' },
		{ "list", no_argument, NULL, 'l' },
		{ "listen", required_argument, NULL, 'L' },
		{ "peer", required_argument, NULL, 'P' },
		{ "port", required_argument, NULL, 'p' },
		{ "seed", required_argument, NULL, 's' },
		{ "time-limit", required_argument, NULL, 't' },
		{ "version", no_argument, NULL, 'v' },
		{ 0 },
	};

	/* `word` is the one being read, which optind may or may not have passed. */
	for (int option, word = 1; (option = getopt_long(argc, argv, "+:h", known, NULL)) != -1;
	     word = optind) {
		if (option == 'a')
			options.address = optarg;
		else if (option == 'd')
			options.device = optarg;
		else if (option == 'f')
			add_filter(optarg);
		else if (option == 'g')
			options.gid_index = number(optarg, 0, UINT8_MAX);
		else if (option == 'h')
			answer(usage);
		else if (option == 'j')
			options.jobs = number(optarg, 1, MOST_JOBS);
		else if (option == 'l')
			options.list = true;
		else if (option == 'L' || option == 'P')
			set_endpoint(optarg, option == 'L');
		else if (option == 'p')
			options.port = number(optarg, 1, UINT8_MAX);
		else if (option == 's')
			options.seed = number(optarg, 0, UINT32_MAX);
		else if (option == 't')
			options.time_limit = number(optarg, 1, 86400);
		else if (option == 'v')
			answer("verbshim-conformance " VERSION "\n");
		else
			misused(option == ':' ? "it needs a value" : "no such option", argv[word]);
	}
	if (optind < argc)
		misused("name cases with --filter", argv[optind]);
	check_role();
}

bool options_select(const struct test_case *test)
{
	if (options.role != ALONE && !test->is_paired)
		return false;
	for (const char **glob = options.filters; *glob; glob++)
		if (!fnmatch(*glob, test->name, 0))
			return true;
	return !options.filters[0];
}
