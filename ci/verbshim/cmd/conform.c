// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "cmd/cmd.h"
#include "conform/baseline.h"
#include "conform/deviations.h"
#include "conform/ends.h"
#include "conform/excerpt.h"
#include "conform/results.h"
#include "launch/launch.h"
#include "launch/models.h"
#include "report/cases.h"
#include "report/store.h"
#include "sys/files.h"
#include "sys/places.h"
#include "sys/proc.h"
#include "sys/scratch.h"

#define OWN_LOG "logs/suite.tap"

struct request {
	char *out, *device, *seed, *tap, *deviations, *baseline, *nic;
	char *listen, *peer, *peer_deviations;
	char **filters, **settings;
	char **for_suite;
};

static void request_clear(struct request *request)
{
	char *strings[] = { request->out,	 request->device,
			    request->seed,	 request->tap,
			    request->deviations, request->baseline,
			    request->nic,	 request->listen,
			    request->peer,	 request->peer_deviations };

	for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
		g_free(strings[i]);
	g_strfreev(request->filters);
	g_strfreev(request->settings);
}

/* Returns the command that runs argv on the model which --nic and --set describe. */
static string_list *on_model(const struct request *request, string_list *argv, GError **error)
{
	g_autofree char *device = library_beside_us(DEVICE_LIBRARY);
	g_autoptr(string_list) options = list_new();

	list_add(options, "--nic", request->nic, NULL);
	for (char **setting = request->settings; setting && *setting; setting++)
		list_add(options, "--set", *setting, NULL);
	return launch_command(&(struct launch){ .device = device,
						.options = list_strings(options),
						.argv = list_strings(argv),
						.is_machines = true },
			      error);
}

/* Returns the path of its output. */
static char *run_suite(const struct request *request, GError **error)
{
	g_autofree char *program =
		program_beside_us(SUITE_NAME, "cmocka, libibverbs and librdmacm", error);
	g_autofree char *path = path_join(request->out, OWN_LOG);
	g_autoptr(string_list) argv = list_new();
	g_autoptr(string_list) command = NULL;
	int status;

	if (!program)
		return NULL;
	list_add(argv, program, NULL);
	if (request->device)
		list_add(argv, "--device", request->device, NULL);
	if (request->listen)
		list_add(argv, "--listen", request->listen, NULL);
	if (request->peer)
		list_add(argv, "--peer", request->peer, NULL);
	if (request->seed)
		list_add(argv, "--seed", request->seed, NULL);
	for (char **glob = request->filters; glob && *glob; glob++)
		list_add(argv, "--filter", *glob, NULL);
	if (request->for_suite)
		list_add_all(argv, request->for_suite);
	command = request->nic ? on_model(request, argv, error) : g_array_ref(argv);
	if (!command)
		return NULL;
	say("running the suite; its results appear in %s", path);
	if (!proc_run(&(struct proc){ .argv = list_strings(command),
				      .whole_env = true,
				      .output = path },
		      &status, error))
		return NULL;
	if (status == EXIT_CANT_RUN) {
		fail(error, SUITE_NAME " could not run");
		return NULL;
	}
	return g_steal_pointer(&path);
}

static json_t *make_report(const struct request *request, GError **error)
{
	json_auto_t *baseline = NULL;
	json_auto_t *report = NULL;
	g_autofree char *output = NULL;
	g_autofree char *own_log = path_join(request->out, OWN_LOG);
	g_autofree char *log = NULL;
	gsize size;

	/* First, as it may be the report that this one replaces. */
	if (request->baseline &&
	    !(baseline = report_read(request->baseline, REPORT_OF_CASES, error)))
		return NULL;
	if (!report_make_dir(request->out, error))
		return NULL;
	output = request->tap ? g_strdup(request->tap) : run_suite(request, error);
	report = output ? conform_read_tap(output, error) : NULL;
	if (!report)
		return NULL;
	if (!conform_apply_deviations(report, request->deviations, request->peer_deviations, error))
		return NULL;
	if (baseline)
		conform_compare(report, baseline);

	/* That of an earlier run would be taken for this one's. */
	if (request->tap && !(g_file_get_contents(request->tap, &log, &size, error) &&
			      g_file_set_contents(own_log, log, (gssize)size, error)))
		return NULL;
	return json_incref(report);
}

static enum exit_status deliver(const struct request *request, GError **error)
{
	json_auto_t *report = make_report(request, error);
	g_autofree char *ends = NULL;
	g_autofree char *text = NULL;

	if (!report || !report_write(report, request->out, error))
		return EXIT_CANT_RUN;
	ends = conform_ends_as_text(report);
	text = cases_as_text(report);
	fputs(ends, stdout);
	print_highlighted(text, cases_highlights);
	return cases_pass(report) ? EXIT_ALL_WELL : EXIT_CHECK_FAILED;
}

static enum exit_status run(const struct command *self, char **argv, GError **error)
{
	__attribute__((cleanup(request_clear))) struct request request = { 0 };
	auto_scratch char *scratch = NULL;
	g_autofree char *nic_help = models_help("Use the software device, as a model of this card");
	const GOptionEntry options[] = {
		{ "out", 0, 0, G_OPTION_ARG_FILENAME, &request.out, "Where the report and logs go",
		  "DIR" },
		{ "device", 0, 0, G_OPTION_ARG_FILENAME, &request.device,
		  "The default is the first with an active port", "NAME" },
		{ "listen", 0, 0, G_OPTION_ARG_FILENAME, &request.listen,
		  "Wait at this address, or ADDRESS:PORT, for one peer; --out is then optional",
		  "ADDRESS" },
		{ "peer", 0, 0, G_OPTION_ARG_FILENAME, &request.peer,
		  "Run the cases both ways with the peer that listens at HOST or HOST:PORT",
		  "HOST" },
		{ "nic", 0, 0, G_OPTION_ARG_FILENAME, &request.nic, nic_help, "NIC" },
		{ "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.settings, MODELS_SET_HELP,
		  "NAME=VALUE" },
		{ "filter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.filters,
		  "Only the cases with such a name; repeats", "GLOB" },
		{ "seed", 0, 0, G_OPTION_ARG_FILENAME, &request.seed, "For the data (default 1)",
		  "N" },
		{ "tap", 0, 0, G_OPTION_ARG_FILENAME, &request.tap,
		  "Run nothing, and report on this saved output of " SUITE_NAME, "FILE" },
		{ "deviations", 0, 0, G_OPTION_ARG_FILENAME, &request.deviations,
		  "The device's known failures, in place of those that verbshim has", "FILE" },
		{ "peer-deviations", 0, 0, G_OPTION_ARG_FILENAME, &request.peer_deviations,
		  "The same for the peer's device", "FILE" },
		{ "baseline", 0, 0, G_OPTION_ARG_FILENAME, &request.baseline,
		  "Show what has changed since this report", "DIR" },
		{ 0 },
	};
	g_auto(GStrv) operands =
		command_parse_until_dashes(self, options, argv, &request.for_suite, error);

	if (!operands)
		return EXIT_CANT_RUN;
	if (request.listen && !request.out) {
		scratch = scratch_new(error);
		if (!scratch)
			return EXIT_CANT_RUN;
		request.out = g_strdup(scratch);
	}
	if (*operands || !request.out || !*request.out)
		return command_misused(self, "give --out, and name cases with --filter", error);
	if (request.tap &&
	    (request.device || request.filters || request.seed || request.for_suite ||
	     request.nic || request.settings || request.listen || request.peer))
		return command_misused(
			self, "--tap is a run that is over, so it takes no option for one", error);
	if (request.peer_deviations && !request.listen && !request.peer && !request.tap)
		return command_misused(self, "--peer-deviations is for a run with a peer", error);
	if (request.settings && !request.nic)
		return command_misused(self, "--set changes a model, so give --nic", error);
	return deliver(&request, error);
}

static const struct example examples[] = {
	{ "Some cases, on one device", "--device rxe0 --filter 'rc/*' --out report" },
	{ "On a model of a ConnectX-5", "--nic mlx5 --out report" },
	{ "On InfiniBand, whose connection manager needs an address",
	  "--out report -- --address 192.0.2.1" },
	{ "On a board, wait for a peer", "--listen 192.0.2.7" },
	{ "On a server, run the cases with that board", "--peer 192.0.2.7 --out report" },
	{ "A board's saved output, beside an earlier report",
	  "--tap board.tap --baseline report --out board" },
	{ 0 },
};

const struct command cmd_conform = {
	.name = "conform",
	.operands = "[-- OPTIONS OF " SUITE_NAME "]",
	.summary = "Run the conformance suite on a device",
	.examples = examples,
	.run = run,
};
