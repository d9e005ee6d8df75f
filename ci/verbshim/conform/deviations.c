// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "conform/deviations.h"

#include <stdlib.h>
#include <string.h>

#include "conform/ends.h"
#include "conform/results.h"
#include "report/cases.h"
#include "sys/files.h"
#include "sys/ini.h"
#include "sys/places.h"

/* A peer names its own driver, so the name must not lead out of our directory. */
static char *shipped_for(const json_t *report, enum run_end end)
{
	g_autofree char *name = g_strconcat(conform_fact(report, end, "driver"), ".ini", NULL);
	g_autofree char *dir = path_join(data_root(), "tests", "conformance", "deviations");

	return !strchr(name, '/') && path_exists(dir, name) ? path_join(dir, name) : NULL;
}

/* Compares as many parts as the bound has, so that 6.1.0-59 is at 6.1, and 6.12 above it. */
static int compare_to_bound(const char *version, const char *bound)
{
	while (*bound) {
		char *version_end, *bound_end;
		unsigned long ours = strtoul(version, &version_end, 10),
			      theirs = strtoul(bound, &bound_end, 10);

		if (ours != theirs)
			return ours < theirs ? -1 : 1;
		version = version_end + (*version_end == '.');
		bound = bound_end + (*bound_end == '.');
	}
	return 0;
}

enum fit { FITS, MAY_FIT, DOES_NOT_FIT };

/* Raises *fit to how the run's version fits the key's "FIRST-LAST" or "ONLY". */
static bool narrow(GKeyFile *file, const char *section, const char *key, const char *version,
		   enum fit *fit, GError **error)
{
	g_autofree char *range = ini_get(file, section, key, "-");
	g_auto(GStrv) bounds = g_strsplit(range, "-", 2);

	if (!*range ||
	    !g_regex_match_simple("^((\\d+\\.)*\\d+)?(-((\\d+\\.)*\\d+)?)?$", range, 0, 0) ||
	    (bounds[1] && compare_to_bound(bounds[0], bounds[1]) > 0))
		return fail(error, "[%s]: %s is \"%s\", and no range such as 5.10-6.1", section,
			    key, range);
	if (!*version && !g_str_equal(range, "-"))
		*fit = MAX(*fit, MAY_FIT);
	else if (*version && (compare_to_bound(version, bounds[0]) < 0 ||
			      compare_to_bound(version, bounds[1] ? bounds[1] : bounds[0]) > 0))
		*fit = DOES_NOT_FIT;
	return true;
}

/* As narrow(), for the port's link layer, which older output does not give. */
static bool narrow_to_link(GKeyFile *file, const char *section, const char *link, enum fit *fit,
			   GError **error)
{
	g_autofree char *wanted = ini_get(file, section, "link", "any");

	if (g_str_equal(wanted, "any"))
		return true;
	if (!g_str_equal(wanted, "infiniband") && !g_str_equal(wanted, "ethernet"))
		return fail(error, "[%s]: link is \"%s\", and not infiniband or ethernet", section,
			    wanted);
	if (!g_str_equal(wanted, link))
		*fit = *link ? DOES_NOT_FIT : MAX(*fit, MAY_FIT);
	return true;
}

/* The endings that a section excuses beside "normally", or NULL if its "ends" is not valid. */
static GStrv excused_endings(const char *ends)
{
	static const char *const abnormal[] = { "crashed",	"exited-early", "hung",
						"hung-in-body", "hung-at-exit", NULL };
	g_auto(GStrv) named = g_regex_split_simple("\\s+", ends, 0, 0);

	if (g_str_equal(ends, "yes"))
		return g_new0(char *, 1);
	if (g_str_equal(ends, "no"))
		return g_strdupv((char **)abnormal);
	for (char **ending = named; *ending; ending++)
		if (!g_strv_contains(abnormal, *ending))
			return NULL;
	return *named ? g_steal_pointer(&named) : NULL;
}

/* "hung" stands for both kinds of hang too. */
static bool names_ending(const char *const *endings, const char *ended)
{
	return g_strv_contains(endings, ended) ||
	       ((g_str_equal(ended, "hung-in-body") || g_str_equal(ended, "hung-at-exit")) &&
		g_strv_contains(endings, "hung"));
}

static bool excuses(enum fit fit, GStrv endings, const json_t *entry)
{
	const char *ended = report_get(entry, "ended");

	if (!g_str_equal(report_get(entry, "status"), "fail"))
		return fit == FITS;
	return fit != DOES_NOT_FIT && (g_str_equal(ended, "normally") ||
				       names_ending((const char *const *)endings, ended));
}

/* What a section says of one end's device. */
struct deviation {
	enum run_end end;
	enum fit fit;
	const char *reason, *side;
	GStrv endings;
};

/* Marks the runs of a case in which the deviation's end is on the deviation's side. */
static void apply_across(const json_t *by_name, const char *name, const struct deviation *deviation)
{
	bool is_own = deviation->end == THIS_END, has_side = *deviation->side;
	const char *const directions[][2] = { { "requester", is_own ? TO_PEER : FROM_PEER },
					      { "responder", is_own ? FROM_PEER : TO_PEER } };
	g_autofree char *reason =
		g_strconcat(is_own ? "at this end: " : "at the peer: ", deviation->reason, NULL);

	for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
		g_autofree char *whole = g_strconcat(directions[i][1], name, NULL);
		json_t *entry = json_object_get(by_name, whole);

		if (entry && (!has_side || g_str_equal(deviation->side, directions[i][0])) &&
		    excuses(has_side ? deviation->fit : MAX(deviation->fit, MAY_FIT),
			    deviation->endings, entry))
			report_set(entry, "deviation", reason);
	}
}

static bool apply_section(json_t *report, const json_t *by_name, enum run_end end, GKeyFile *file,
			  const char *section, GError **error)
{
	static const char *const sides[] = { "", "requester", "responder", "loopback", NULL };
	g_autofree char *side = ini_get(file, section, "side", "");
	g_autofree char *reason = ini_get(file, section, "reason", "");
	g_autofree char *cases = ini_get(file, section, "cases", "");
	g_autofree char *ends = ini_get(file, section, "ends", "yes");
	g_autofree char *builds = ini_get(file, section, "builds", "");
	g_auto(GStrv) names = g_strsplit_set(cases, " \t", -1);
	g_auto(GStrv) endings = excused_endings(ends);
	enum fit fit = *builds ? MAY_FIT : FITS;

	if (!*reason || !*cases)
		return fail(error, "[%s] needs a reason and cases", section);
	if (!endings)
		return fail(error, "[%s]: ends is yes, no, or endings such as hung-at-exit",
			    section);
	if (!g_strv_contains(sides, side))
		return fail(error, "[%s]: side is requester, responder or loopback", section);
	if (!narrow(file, section, "kernels", conform_fact(report, end, "kernel"), &fit, error) ||
	    !narrow(file, section, "releases", conform_fact(report, end, "rdma-core"), &fit,
		    error) ||
	    !narrow_to_link(file, section, conform_fact(report, end, "link"), &fit, error))
		return false;
	for (char **name = names; *name; name++) {
		json_t *entry = json_object_get(by_name, *name);

		if (conform_has_peer(report))
			apply_across(by_name, *name,
				     &(struct deviation){ end, fit, reason, side, endings });
		else if (entry && excuses(fit, endings, entry))
			report_set(entry, "deviation", reason);
		else if (!entry && **name && cases_were_chosen(report, *name))
			conform_add_problem(report, "The deviation [%s] names no case: %s", section,
					    *name);
	}
	return true;
}

static void judge(json_t *entry)
{
	const char *status = report_get(entry, "status");

	if (!*report_get(entry, "deviation"))
		return;
	if (g_str_equal(status, "fail")) {
		report_set(entry, "status", "known");
	} else if (g_str_equal(status, "pass")) {
		report_set(entry, "status", "fail");
		report_set(entry, "reason", "it passes, but is listed as a deviation");
	}
}

static bool apply_file(json_t *report, enum run_end end, const char *path, GError **error)
{
	static const char *const keys[] = { "reason", "cases", "kernels", "releases", "link",
					    "builds", "ends",  "side",	  NULL };
	g_autoptr(GKeyFile) file = g_key_file_new();
	json_auto_t *by_name = conform_index(report);
	g_auto(GStrv) sections = NULL;
	g_autofree char *name = g_path_get_basename(path);

	if (!ini_add_file(file, path, keys, error))
		return false;
	report_set(json_object_get(report, "run"),
		   end == PEER_END ? OF_PEER "deviations" : "deviations", name);
	sections = g_key_file_get_groups(file, NULL);
	for (char **section = sections; *section; section++) {
		if (!apply_section(report, by_name, end, file, *section, error)) {
			g_prefix_error(error, "%s: ", path);
			return false;
		}
	}
	return true;
}

bool conform_apply_deviations(json_t *report, const char *own_path, const char *peer_path,
			      GError **error)
{
	const char *const given[] = { [THIS_END] = own_path, [PEER_END] = peer_path };
	json_t *entry;
	size_t index;

	for (enum run_end end = THIS_END; end <= PEER_END; end++) {
		g_autofree char *path =
			given[end] ? g_strdup(given[end]) : shipped_for(report, end);

		if (path && (end == THIS_END || conform_has_peer(report)) &&
		    !apply_file(report, end, path, error))
			return false;
	}
	json_array_foreach(json_object_get(report, "cases"), index, entry)
		judge(entry);
	return true;
}
