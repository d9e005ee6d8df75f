// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/request.h"

#include "fabric/port.h"
#include "nic/nics.h"
#include "run/die.h"

#define ALL_LINKS ((1U << LINK_TYPES) - 1)

/* Returns the names of the models that can have one of those links. */
static const char *models_with(uint32_t links)
{
	const char *names = NULL;
	const struct card *card;

	for (size_t row = 0; (card = card_at(row)); row++)
		if (card->links & links)
			names = joined(names, ", ", card->name);
	return names ? names : "none";
}

void request_nic(struct card_request *request, const char *name)
{
	const struct card *card;
	uint8_t row = 0;

	while ((card = card_at(row)) && strcmp(card->name, name) != 0)
		row++;
	if (!card)
		die("--nic %s: the models are %s", name, models_with(ALL_LINKS));
	request->nic = row;
	request->has_nic = true;
}

void request_setting(struct card_request *request, const char *name_and_value)
{
	settings_add(&request->settings, name_and_value);
}

/* Returns a bit for each link that the card has and the run allows. */
static uint32_t possible_links(const struct card_request *request)
{
	const struct card *card = card_at(request->nic);
	const struct settings *settings = &request->settings;
	uint32_t links = card->links & (settings->link_layer ? settings->links : ALL_LINKS);

	if (!links)
		die("--set %s: %s has no such link; the models that do are %s",
		    settings->link_layer, card->name, models_with(settings->links));
	return links;
}

enum link_type request_new_link(const struct card_request *request)
{
	enum link_type usual = card_at(request->nic)->default_link;
	uint32_t links = possible_links(request);

	return links & 1U << usual ? usual : (enum link_type)__builtin_ctz(links);
}

void request_check(const struct card_request *request, const struct description *running)
{
	if (request->devices && request->devices != running->device_count)
		die("that fabric is running, with --devices %u", running->device_count);
	if (!(possible_links(request) & 1U << running->link))
		die("that fabric is running on %s, and this run's %s is on %s",
		    port_traits_of(running->link)->link_name, card_at(request->nic)->name,
		    port_traits_of(request_new_link(request))->link_name);
}
