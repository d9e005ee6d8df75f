/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef MATRIX_CHECKS_CHECK_H
#define MATRIX_CHECKS_CHECK_H

#include "build/installation.h"
#include "diag/tag.h"
#include "diag/tap.h"
#include "launch/models.h"
#include "matrix/cell.h"

#define PROVIDER_PASSES "pass"

/* A cell that has built. */
struct subject {
	const struct cell *cell;
	const struct builder *builder;
	const struct build_options *options; /* the run's, with the target's own */
	const struct installation *installed;
	const char *log; /* the cell's, in the report */

	/* While a check runs whose outcome is kept: see workspace.h. */
	const char *dir;
	const char *check_log;

	const struct model *model; /* while a check runs that is_for_each_nic */

	/* The checks fill these in. */
	struct installation *reference;
	GError *no_reference;
	struct tap_counts tests;
	json_t *cases; /* each conformance case's status, by its name */
	json_t *traffic, *barriers; /* by provider: PROVIDER_PASSES, or why it fails on its model */
	char *cause_tag; /* of the check that has just failed, or NULL */
};

/* Frees what the checks have filled in. */
static inline void subject_clear(struct subject *subject)
{
	g_clear_pointer(&subject->reference, installation_free);
	g_clear_error(&subject->no_reference);
	g_clear_pointer(&subject->cases, json_decref);
	g_clear_pointer(&subject->traffic, json_decref);
	g_clear_pointer(&subject->barriers, json_decref);
	g_clear_pointer(&subject->cause_tag, g_free);
}

/* For a check about to fail: the section of ci/explain/causes/ that says why. symbols may be NULL. */
static inline void subject_set_cause(struct subject *subject, const char *name,
				     string_list *symbols)
{
	g_free(subject->cause_tag);
	subject->cause_tag = tag_of_cause(name, symbols);
}

struct check {
	const char *name;
	bool (*run)(struct subject *subject, GError **error); /* a failure is a verdict */
	char *(*obstacle)(struct subject *subject); /* why it must be skipped, or NULL */
	bool (*applies)(const struct subject *subject); /* if not, it is left out, and is no skip */
	enum level proves; /* what the cell has reached once this passes */
	bool is_for_each_nic; /* of --nic; each outcome is named NAME_NIC */
	bool kept; /* it runs in a workspace, and only once: a failure too stays in the cache */
	bool reads_only_headers; /* so builds that install the same ones share its outcome */
	bool is_of_build; /* so it runs even with --build-only */
	bool optional; /* skipping it only limits what is proved; otherwise the cell is a skip too */
};

/* Ends with a row that has no name. */
extern const struct check checks[];

/* Builds the stock x86_64-glibc of the same source, as subject->reference. */
char *without_reference(struct subject *subject);
bool have_reference(const struct subject *subject, GError **error);

char *without_runner(struct subject *subject);
char *without_conformance(struct subject *subject);
char *without_model(struct subject *subject);
char *without_barriers(struct subject *subject);
char *without_cxx(struct subject *subject);
char *without_kernel_headers(struct subject *subject);
char *without_preload(struct subject *subject);
char *without_running_preload(struct subject *subject);
char *without_pkg_config(struct subject *subject);

/* Returns the providers that pass in subject->traffic, sorted. */
string_list *models_exercised(json_t *traffic);

bool has_archives(const struct subject *subject);

bool check_providers(struct subject *subject, GError **error);
bool check_files(struct subject *subject, GError **error);
bool check_interface(struct subject *subject, GError **error);
bool check_dependencies(struct subject *subject, GError **error);
bool check_segments(struct subject *subject, GError **error);
bool check_kernel_abi(struct subject *subject, GError **error);
bool check_headers(struct subject *subject, GError **error);
bool check_headers_cxx(struct subject *subject, GError **error);
bool check_consumer(struct subject *subject, GError **error);
bool check_static_consumer(struct subject *subject, GError **error);
bool check_preload_names(struct subject *subject, GError **error);
bool check_preload_forwards(struct subject *subject, GError **error);
bool check_loading(struct subject *subject, GError **error);
bool check_conformance(struct subject *subject, GError **error);
bool check_whole_model(struct subject *subject, GError **error);
bool check_models(struct subject *subject, GError **error);
bool check_barriers(struct subject *subject, GError **error);
bool check_shim_tests(struct subject *subject, GError **error);

#endif
