// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Each provider that has a model moves checked data through it, and has its barriers where they belong. */
#include "elf/image.h"
#include "matrix/checks/suite.h"
#include "report/report.h"
#include "sys/files.h"

/*
 * Few, as an emulator translates the provider anew for each. Between them they use each field of a WQE and
 * a CQE, addresses above 4 GiB, and every kind of ring past its end. A card skips those that it lacks.
 */
static const char *const short_cases[] = {
	"channel/rearmed",
	"cq/poll/wraps",
	"cq_ex/receive_fields",
	"mr/iova/local",
	"mr/iova/remote",
	"rc/compare_swap/equal",
	"rc/receive/at_iova",
	"rc/srq/at_iova",
	"rc/wr/batch",
	"rc/wrap/*",
	"rc/write_imm/pieces",
	"ud/wrap/pieces",
	NULL,
};

static bool passes(const json_t *verdicts, const char *provider)
{
	return g_str_equal(report_get(verdicts, provider), PROVIDER_PASSES);
}

string_list *models_exercised(json_t *traffic)
{
	string_list *providers = list_new();

	for (const struct model *model = models_all(); model->name; model++)
		if (passes(traffic, model->provider) && !list_has(providers, model->provider))
			list_add(providers, model->provider, NULL);
	list_sort(providers);
	return providers;
}

/* Why the cell has nothing to run on that model, or NULL. */
static char *why_unsuited(const struct subject *subject, const struct model *model)
{
	g_autofree char *path = path_join(subject->installed->libdir, "libibverbs.so.1");
	g_autoptr(elf_image) image = image_open(path, NULL);
	const unsigned char *ident = image ? image->header.e_ident : NULL;

	if (!list_has(subject->installed->providers, model->provider))
		return g_strdup_printf("it installed no %s provider", model->provider);
	if (model->needs_netlink && !build_libnl_tree(subject->cell->source, subject->options))
		return g_strdup_printf("libibverbs can't match the %s provider without libnl",
				       model->provider);
	if (ident && ((model->needs_64_bits && ident[EI_CLASS] != ELFCLASS64) ||
		      (model->needs_little_endian && ident[EI_DATA] != ELFDATA2LSB)))
		return g_strdup_printf("%s works only on %s%sCPUs", model->name,
				       model->needs_64_bits ? "64-bit " : "",
				       model->needs_little_endian ? "little-endian " : "");
	return NULL;
}

char *without_model(struct subject *subject)
{
	char *obstacle = without_conformance(subject);

	return obstacle ? obstacle : why_unsuited(subject, subject->model);
}

bool check_whole_model(struct subject *subject, GError **error)
{
	json_auto_t *cases = NULL;

	if (suite_passes(subject, &(struct suite_run){ .model = subject->model }, &cases, error))
		return true;
	g_prefix_error(error, "on %s, ", subject->model->name);
	return false;
}

/* Returns false only for an error that is no verdict. */
static bool try_short_cases(struct subject *subject, const struct model *model,
			    const char *checking, json_t *verdicts, GError **error)
{
	const struct suite_run run = { model, short_cases, checking };
	GError *cause = NULL;

	if (suite_passes(subject, &run, NULL, &cause)) {
		report_set(verdicts, model->provider, PROVIDER_PASSES);
		return true;
	}
	report_set(verdicts, model->provider, cause->message);
	return absorb_verdict(cause, error);
}

/* Names every provider that fails, and gives the first one's reason. */
static bool sum_up(json_t *verdicts, const char *complaint, GError **error)
{
	g_autoptr(string_list) failed = list_new();
	g_autofree char *names = NULL;
	const char *provider;
	json_t *verdict;

	json_object_foreach(verdicts, provider, verdict)
		if (!passes(verdicts, provider))
			list_add(failed, provider, NULL);
	names = list_summary(failed, failed->len);
	return !failed->len || reject(error, "%s %s: %s", complaint, names,
				      report_get(verdicts, list_strings(failed)[0]));
}

bool check_models(struct subject *subject, GError **error)
{
	subject->traffic = json_object();
	for (const struct model *model = models_all(); model->name; model++) {
		g_autofree char *obstacle = why_unsuited(subject, model);

		if (!obstacle && !try_short_cases(subject, model, NULL, subject->traffic, error))
			return false;
	}
	if (!json_object_size(subject->traffic))
		return reject(error, "it installed no provider that has a model");
	return sum_up(subject->traffic, "data does not move correctly through", error);
}

/* Where data does not move, check_models() has said so, and a finding would only mislead. */
static bool can_check_barriers(const struct subject *subject, const struct model *model)
{
	return passes(subject->traffic, model->provider) &&
	       source_provider_has_barriers(subject->cell->source, model->provider);
}

char *without_barriers(struct subject *subject)
{
	if (!subject->traffic)
		return without_conformance(subject);
	for (const struct model *model = models_all(); model->name; model++)
		if (can_check_barriers(subject, model))
			return NULL;
	return g_strdup("no provider that has barriers moved data");
}

bool check_barriers(struct subject *subject, GError **error)
{
	const struct cell *cell = subject->cell;
	g_autoptr(string_list) providers = list_new();
	g_autofree char *checking = NULL;
	GError *cause = NULL;

	for (const struct model *model = models_all(); model->name; model++)
		if (can_check_barriers(subject, model))
			list_add(providers, model->provider, NULL);
	checking = build_checking_providers(subject->builder, cell->source, subject->options,
					    cell->with_shim, list_strings(providers), &cause);
	subject->barriers = json_object();
	if (!checking) {
		for (char **provider = list_strings(providers); *provider; provider++)
			report_set(subject->barriers, *provider, cause->message);
		g_propagate_error(error, cause);
		return false;
	}
	for (const struct model *model = models_all(); model->name; model++)
		if (list_has(providers, model->provider) &&
		    !try_short_cases(subject, model, checking, subject->barriers, error))
			return false;
	return sum_up(subject->barriers, "the barrier check fails for", error);
}
