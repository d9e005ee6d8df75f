// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "matrix/checks/check.h"

/* Fails for the files of one installation that the other lacks. */
static bool check_subset(const struct installation *some, const struct installation *all,
			 const char *complaint, GError **error)
{
	g_autoptr(string_list) strays = list_missing(some->files, all->files);
	g_autofree char *names = list_summary(strays, 4);

	return !strays->len || reject(error, "%s %s", complaint, names);
}

bool check_files(struct subject *subject, GError **error)
{
	return have_reference(subject, error) &&
	       check_subset(subject->reference, subject->installed, "it does not install", error) &&
	       check_subset(subject->installed, subject->reference, "it also installs", error);
}
