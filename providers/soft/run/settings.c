// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/settings.h"

#include <stdlib.h>

#include "fabric/port.h"
#include "nic/nics.h"
#include "run/die.h"

/* The CM's hop limit is 64. */
enum { MAX_ROUTERS = 63 };

#define LIMIT_NAME(name, member, least) #name,
#define FEATURE_NAME(name) #name,

static const char *const change_names[] = { CARD_LIMITS(LIMIT_NAME) CARD_FEATURES(FEATURE_NAME) };

static const char *value_of(const char *setting)
{
	return strchr(setting, '=') + 1;
}

static const char *name_of(const char *setting)
{
	return text_of("%.*s", (int)strcspn(setting, "="), setting);
}

static uint32_t links_of(const char *setting)
{
	if (!strcmp(value_of(setting), "infiniband"))
		return 1U << LINK_INFINIBAND;
	if (!strcmp(value_of(setting), "ethernet"))
		return 1U << LINK_ROCE | 1U << LINK_IWARP;
	die("--set %s: link_layer is infiniband or ethernet", setting);
}

/* Returns where the setting is kept. */
static const char **place_of(struct settings *settings, const char *setting)
{
	const char *name = name_of(setting), *names = "link_layer, mtu, routers";

	if (!strcmp(name, "link_layer"))
		return &settings->link_layer;
	if (!strcmp(name, "mtu"))
		return &settings->mtu;
	if (!strcmp(name, "routers"))
		return &settings->routers;
	for (size_t change = 0; change < CARD_CHANGES; change++) {
		if (!strcmp(name, change_names[change]))
			return &settings->changes[change];
		names = joined(names, ", ", change_names[change]);
	}
	die("--set %s: the settings are %s", setting, names);
}

void settings_add(struct settings *settings, const char *name_and_value)
{
	if (!strchr(name_and_value, '='))
		die("--set %s: give NAME=VALUE", name_and_value);
	*place_of(settings, name_and_value) = name_and_value;
	if (settings->link_layer)
		settings->links = links_of(settings->link_layer);
}

/* owner is the link or the model whose range that is. */
static uint32_t number_in(const char *setting, uint32_t least, uint32_t most, const char *owner)
{
	const char *text = value_of(setting);
	char *end;
	unsigned long long number = strtoull(text, &end, 10);

	if (!most)
		die("--set %s: %s has no %s to set", setting, owner, name_of(setting));
	if (*text < '0' || *text > '9' || *end || number < least || number > most)
		die("--set %s: on %s, %s is a number from %u to %u", setting, owner,
		    name_of(setting), least, most);
	return (uint32_t)number;
}

static void apply_to_port(const struct settings *settings, struct description *description)
{
	const struct port_traits *port = port_traits_of(description->link);

	if (settings->mtu)
		description->active_mtu = port_active_mtu(
			description->link,
			number_in(settings->mtu, mtu_bytes(IB_MTU_256) + port->mtu_overhead,
				  port->max_mtu, port->link_name));
	if (settings->routers)
		description->routers = (uint8_t)number_in(
			settings->routers, 0, description->link == LINK_ROCE ? MAX_ROUTERS : 0,
			port->link_name);
}

static void check_is_off(const char *setting)
{
	const char *value = value_of(setting);

	if (strcmp(value, "off") != 0 && strcmp(value, "no") != 0 && strcmp(value, "0") != 0)
		die("--set %s: a feature can only be taken away, by %s=off", setting,
		    name_of(setting));
}

#define LIMIT_RANGE(name, member, least) { least, most.member },

static uint32_t limit_of(const char *setting, enum card_change change, const struct card *model)
{
	const struct card most = card_at_most(model);
	const struct {
		uint32_t least, most;
	} ranges[] = { CARD_LIMITS(LIMIT_RANGE) };
	uint32_t limit = number_in(setting, ranges[change].least, ranges[change].most, model->name);

	if (model->fixed_limits & 1U << change)
		die("--set %s: %s's provider would not keep to that; use the default model",
		    setting, model->name);
	if (model->rounds_to_power & 1U << change && limit & (limit - 1))
		die("--set %s: on %s, that is a power of two", setting, model->name);
	if (model->rounds_below_power & 1U << change && limit & (limit + 1))
		die("--set %s: on %s, that is one less than a power of two", setting, model->name);
	return limit;
}

static void apply_to_card(const struct settings *settings, struct description *description)
{
	struct card_changes *changes = &description->changes;

	for (enum card_change change = 0; change < CARD_CHANGES; change++) {
		const char *setting = settings->changes[change];

		if (!setting)
			continue;
		changes->given |= htole32(1U << change);
		if (change < FIRST_FEATURE)
			changes->values[change] =
				htole32(limit_of(setting, change, card_at(description->nic)));
		else
			check_is_off(setting);
	}
}

void settings_apply(const struct settings *settings, struct description *description)
{
	apply_to_port(settings, description);
	apply_to_card(settings, description);
}
