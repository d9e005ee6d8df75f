// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "launch/models.h"

#include <nic/nics.h>

static void *read_cards(void *unused G_GNUC_UNUSED)
{
	GArray *models = g_array_new(TRUE, TRUE, sizeof(struct model));
	const struct card *card;

	while ((card = card_at(models->len))) {
		struct model model = {
			.name = card->name,
			.provider = card->provider,
			.needs_64_bits = card->cpus & CPUS_64_BIT,
			.needs_little_endian = card->cpus & CPUS_LITTLE_ENDIAN,
			.needs_netlink = card->needs_netlink,
		};

		g_array_append_val(models, model);
	}
	return g_array_free(models, FALSE);
}

const struct model *models_all(void)
{
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, read_cards, NULL);
}

static char *join_names(void)
{
	GString *names = g_string_new(NULL);

	for (const struct model *model = models_all(); model->name; model++)
		g_string_append_printf(names, "%s%s", names->len ? ", " : "", model->name);
	return g_string_free(names, FALSE);
}

const struct model *model_find(const char *name, GError **error)
{
	g_autofree char *names = NULL;

	for (const struct model *model = models_all(); model->name; model++)
		if (!name || g_str_equal(model->name, name))
			return model;
	names = join_names();
	fail(error, "--nic %s: the models are %s", name, names);
	return NULL;
}

char *models_help(const char *lead)
{
	g_autofree char *names = join_names();

	return g_strconcat(lead, ": ", names, NULL);
}
