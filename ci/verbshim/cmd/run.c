// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <string.h>

#include "build/release.h"
#include "cmd/cmd.h"
#include "launch/launch.h"
#include "launch/models.h"
#include "launch/reach.h"
#include "sys/cache.h"
#include "sys/files.h"
#include "sys/host.h"
#include "sys/places.h"
#include "sys/proc.h"
#include "target/runner.h"
#include "target/toolchain.h"

#define DEFAULT_TARGET "x86_64-glibc"

struct request {
	char *target, *source, *fabric, *nic, *devices, *seed, *pcap;
	char **faults, **settings, **allowed, **argv;
	gboolean traces, checks_barriers;

	/* What those lead to. */
	GPtrArray *targets;
	char *toolchain, *device, *library_path;
};

/* The launcher's --require-traffic. GLib has optional values only for a callback, which is given no request. */
static char *traffic_option;

static gboolean take_traffic_option(const char *name, const char *bytes, G_GNUC_UNUSED void *data,
				    G_GNUC_UNUSED GError **error)
{
	g_free(traffic_option);
	traffic_option = g_strjoin("=", name, bytes, NULL);
	return TRUE;
}

static void request_clear(struct request *request)
{
	char *strings[] = { request->target,  request->source,	     request->fabric,
			    request->devices, request->seed,	     request->toolchain,
			    request->device,  request->library_path, request->nic,
			    request->pcap };

	for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
		g_free(strings[i]);
	g_strfreev(request->faults);
	g_strfreev(request->settings);
	g_strfreev(request->allowed);
	g_clear_pointer(&request->targets, g_ptr_array_unref);
}

static string_list *launcher_options(const struct request *request)
{
	const char *const valued[][2] = { { "--fabric", request->fabric },
					  { "--nic", request->nic },
					  { "--devices", request->devices },
					  { "--pcap", request->pcap },
					  { "--seed", request->seed } };
	string_list *options = list_new();

	for (size_t i = 0; i < G_N_ELEMENTS(valued); i++)
		if (valued[i][1])
			list_add(options, valued[i][0], valued[i][1], NULL);
	for (char **fault = request->faults; fault && *fault; fault++)
		list_add(options, "--fault", *fault, NULL);
	for (char **setting = request->settings; setting && *setting; setting++)
		list_add(options, "--set", *setting, NULL);
	for (char **kind = request->allowed; kind && *kind; kind++)
		list_add(options, "--allow", *kind, NULL);
	if (request->checks_barriers)
		list_add(options, "--check-barriers", NULL);
	if (traffic_option)
		list_add(options, traffic_option, NULL);
	if (request->traces)
		list_add(options, "--trace", NULL);
	return options;
}

static bool use_checking_build(struct request *request, const struct target *target,
			       const struct builder *builder, const char *provider, GError **error)
{
	g_autofree char *checking =
		release_checking_build(target, builder, request->source, provider, error);
	g_autofree char *rest = g_steal_pointer(&request->library_path);

	if (checking)
		request->library_path = g_strconcat(checking, ":", rest, NULL);
	return checking;
}

/* Its programs come first too. */
static bool use_rdma_core(struct request *request, const struct target *target,
			  const struct builder *builder, GError **error)
{
	const struct model *model = model_find(request->nic, error);
	g_autoptr(installation) installed =
		model ? release_open(target, builder, request->source, true, NULL, error) : NULL;
	g_autofree char *below = installed ? installation_dir_of(installed, "ibv_devices") : NULL;
	g_autofree char *path =
		below ? g_strconcat(installed->root, "/", below, ":", g_getenv("PATH"), NULL) :
			NULL;

	if (path)
		g_setenv("PATH", path, TRUE);
	if (installed &&
	    reach_check_source(request->argv[0], request->source, installed->libdir, error))
		request->library_path = launch_library_path(installed, model->provider, error);
	return request->library_path &&
	       (!request->checks_barriers ||
		use_checking_build(request, target, builder, model->provider, error));
}

static const struct target *prepare_target(struct request *request, GError **error)
{
	const struct target *target;
	g_autofree char *how = NULL;
	struct builder builder = { .jobs = host_jobs() };

	request->targets = targets_load(error);
	target = request->targets ?
			 targets_find(request->targets,
				      request->target ? request->target : DEFAULT_TARGET, error) :
			 NULL;
	if (!target)
		return NULL;
	how = runner_describe(target);
	if (!how) {
		fail(error, "no emulator runs the programs of %s", target->name);
		return NULL;
	}
	builder.toolchain = request->toolchain = toolchain_require(target, error);
	if (!builder.toolchain ||
	    (request->source && !use_rdma_core(request, target, &builder, error)))
		return NULL;
	if (request->target) {
		g_autofree char *dir = build_device(&builder, target->cflags, error);

		if (!dir)
			return NULL;
		request->device = path_join(dir, DEVICE_LIBRARY);
	}
	return target;
}

/* An emulator does not search PATH, and is given its program's LD_LIBRARY_PATH whole. */
static void adapt_to_emulator(struct request *request, const char *program)
{
	g_autofree char *ours = g_steal_pointer(&request->library_path);
	const char *users = g_getenv("LD_LIBRARY_PATH");

	request->library_path = ours ? g_strjoin(":", ours, users, NULL) : g_strdup(users);
	request->argv[0] = (char *)program;
}

static void launch(struct request *request, GError **error)
{
	g_autoptr(string_list) options = launcher_options(request);
	g_autofree char *machines_device = library_beside_us(DEVICE_LIBRARY);
	g_autoptr(string_list) command = NULL;
	const struct target *target = NULL;
	g_autofree char *program = NULL;
	bool is_machines;
	int holds;

	if ((request->target || request->source) && !(target = prepare_target(request, error)))
		return;
	if (!request->device)
		request->device = g_strdup(machines_device);
	if (target && !target_is_native(target))
		program = g_find_program_in_path(request->argv[0]);
	is_machines = !program || reach_suits(program, machines_device);
	if (program)
		adapt_to_emulator(request, program);
	holds = cache_hand_over();
	if (holds >= 0)
		list_addf(options, "--hold=%d", holds);
	command = launch_command(&(struct launch){ target, request->toolchain, request->device,
						   request->library_path, list_strings(options),
						   request->argv, is_machines },
				 error);
	if (command)
		proc_exec(list_strings(command), error);
}

static enum exit_status run(const struct command *self, char **argv, GError **error)
{
	__attribute__((cleanup(request_clear))) struct request request = { 0 };
	g_autofree char *nic_help =
		models_help("The card that it is a model of, by default the first");
	const GOptionEntry options[] = {
		{ "target", 0, 0, G_OPTION_ARG_FILENAME, &request.target,
		  "The program is this target's, and runs under its emulator", "T" },
		{ "source", 0, 0, G_OPTION_ARG_FILENAME, &request.source,
		  "Use this rdma-core, not this machine's: a release, directory or tarball", "S" },
		{ "allow", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.allowed,
		  "A finding of this kind is printed, but does not fail the run; repeats", "KIND" },
		{ "require-traffic", 0, G_OPTION_FLAG_OPTIONAL_ARG, G_OPTION_ARG_CALLBACK,
		  G_GNUC_EXTENSION(void *) take_traffic_option,
		  "Exit with 1 if the program succeeds and no payload has moved, or less than BYTES",
		  "BYTES" },
		{ "fabric", 0, 0, G_OPTION_ARG_FILENAME, &request.fabric,
		  "Share the device with your other runs that give this name; with a slash, with whoever can write to that directory",
		  "NAME" },
		{ "nic", 0, 0, G_OPTION_ARG_FILENAME, &request.nic, nic_help, "NIC" },
		{ "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.settings, MODELS_SET_HELP,
		  "NAME=VALUE" },
		{ "check-barriers", 0, 0, G_OPTION_ARG_NONE, &request.checks_barriers,
		  "Use a checking build of the source's provider, and report each barrier that it lacks",
		  NULL },
		{ "devices", 0, 0, G_OPTION_ARG_FILENAME, &request.devices,
		  "How many, up to 16 (default 1)", "N" },
		{ "trace", 0, 0, G_OPTION_ARG_NONE, &request.traces,
		  "Print each operation, and the reason for each error", NULL },
		{ "pcap", 0, 0, G_OPTION_ARG_FILENAME, &request.pcap,
		  "Write the traffic there, for Wireshark", "FILE" },
		{ "fault", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.faults,
		  "Inject KIND:WHEN[:VALUE], where WHEN is N for the Nth time, or P%; repeats. The kinds: error, delay, loss, response-loss, cm-loss, reorder, partition, port-down, remove, refuse, reg-mr, create-qp, modify-qp",
		  "FAULT" },
		{ "seed", 0, 0, G_OPTION_ARG_FILENAME, &request.seed,
		  "For faults that are percentages (default 1)", "N" },
		{ 0 },
	};
	g_auto(GStrv) operands =
		command_parse_until_dashes(self, options, argv, &request.argv, error);

	if (!operands)
		return EXIT_CANT_RUN;
	if (*operands || !request.argv || !*request.argv)
		return command_misused(self, "give -- and then the program", error);
	if (request.checks_barriers && (!request.source || !request.nic))
		return command_misused(
			self, "--check-barriers builds a provider, so give --source and --nic",
			error);
	launch(&request, error);
	return EXIT_CANT_RUN;
}

static const struct example examples[] = {
	{ "See the device", "-- ibv_devinfo" },
	{ "Run tests, and fail if they only skip themselves", "--require-traffic -- ctest" },
	{ "Fail each process's third request, and watch", "--fault error:3 --trace -- ./app" },
	{ "Lose one packet in a hundred", "--fault loss:1% --seed 7 -- ./app" },
	{ "Be one of several containers that have this directory",
	  "--fabric /run/fabric -- ./app" },
	{ "Capture its packets", "--pcap app.pcap -- ./app" },
	{ "A program for another CPU", "--target mips-glibc --source 65.0 -- ./app" },
	{ "Check the barriers of your own mlx5 provider",
	  "--source . --nic mlx5 --check-barriers -- ./app" },
	{ 0 },
};

const struct command cmd_run = {
	.name = "run",
	.operands = "-- PROGRAM ARGS",
	.summary = "Run a program with a software RDMA device, which needs no root",
	.examples = examples,
	.run = run,
};
