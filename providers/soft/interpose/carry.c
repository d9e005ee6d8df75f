// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The run's entry goes last in each list, so a program's own libraries keep their order, ASan's included.
 * An exec always starts one of this machine's programs, if only qemu-user. So the plain variables are for
 * those, and QEMU_SET_ENV has the guests'.
 */
#include "interpose/carry.h"

#include <alloca.h>
#include <string.h>

#include "base/settings.h"
#include "base/util.h"

/* AddressSanitizer would stop a program in which a library comes before its own. */
#define ASAN_OPTION "verify_asan_link_order=0"

enum variable { PRELOAD, LIBRARIES, DRIVERS, ASAN, GUEST_ROOT, GUEST_ITEMS, VARIABLES };

static const struct {
	const char *name;
	const char *setting; /* without which the run needs nothing there */
} variables[VARIABLES] = {
	[PRELOAD] = { "LD_PRELOAD", PRELOAD_SETTING },
	[LIBRARIES] = { "LD_LIBRARY_PATH", LIBRARIES_SETTING },
	[DRIVERS] = { "RDMAV_DRIVERS", PROVIDER_SETTING },
	[ASAN] = { "ASAN_OPTIONS", ABIS_SETTING },
	[GUEST_ROOT] = { "QEMU_LD_PREFIX", GUEST_ROOT_SETTING },
	[GUEST_ITEMS] = { "QEMU_SET_ENV", GUEST_PRELOAD_SETTING },
};

/* Counts all that it is given, and stores what it has room for. */
struct builder {
	char **entries;
	char *text;
	size_t count, max_count, length, max_length;
	bool has_changed;
};

static struct slice slice_of(const char *text)
{
	return (struct slice){ text, text ? strlen(text) : 0 };
}

static bool slice_equals(struct slice one, struct slice other)
{
	return one.length == other.length &&
	       (!one.length || !memcmp(one.start, other.start, one.length));
}

static const char *value_in(const char *entry, struct slice name)
{
	if (!name.start || strncmp(entry, name.start, name.length) != 0 ||
	    entry[name.length] != '=')
		return NULL;
	return entry + name.length + 1;
}

static const char *find_value(char *const envp[], struct slice name)
{
	const char *value = NULL;

	for (; envp && *envp && !value; envp++)
		value = value_in(*envp, name);
	return value;
}

const char *vshim_soft_lookup(char *const envp[], const char *name)
{
	return find_value(envp, slice_of(name));
}

bool vshim_soft_is_cleaned(char *const envp[])
{
	const char *fabric = vshim_soft_lookup(envp, FABRIC_SETTING);

	return !fabric || (*fabric && !vshim_soft_lookup(envp, TALLY_SETTING));
}

const char *vshim_soft_carried(const struct carrier *carrier, const char *name)
{
	const char *value = vshim_soft_lookup(carrier->envp, name);

	if (!value && vshim_soft_is_cleaned(carrier->envp))
		value = vshim_soft_lookup(carrier->kept, name);
	return value && *value ? value : NULL;
}

bool vshim_soft_stays_in_run(const struct carrier *carrier)
{
	const char *fabric = vshim_soft_carried(carrier, FABRIC_SETTING);

	return fabric && *fabric == '/';
}

struct slice vshim_soft_guest_value(const char *items, const char *name)
{
	struct slice found = { 0 };

	for (; items && *items; items += strcspn(items, ","), items += !!*items) {
		const char *value = value_in(items, slice_of(name));

		if (value)
			found = (struct slice){ value, strcspn(value, ",") };
	}
	return found;
}

static bool is_separator(char c)
{
	return c == ':' || c == ' ';
}

const char *vshim_soft_find_entries(struct slice list, const char *entries)
{
	size_t length = strlen(entries);

	for (size_t at = 0; length && at + length <= list.length; at++)
		if ((!at || is_separator(list.start[at - 1])) &&
		    !memcmp(list.start + at, entries, length) &&
		    (at + length == list.length || is_separator(list.start[at + length])))
			return list.start + at;
	return NULL;
}

static void put_entry(struct builder *builder, const char *entry)
{
	if (builder->count < builder->max_count)
		builder->entries[builder->count] = (char *)entry;
	builder->count++;
}

static void put_slice(struct builder *builder, struct slice slice)
{
	if (slice.length && builder->length + slice.length <= builder->max_length)
		memcpy(builder->text + builder->length, slice.start, slice.length);
	builder->length += slice.length;
}

static void put_text(struct builder *builder, const char *text)
{
	put_slice(builder, slice_of(text));
}

static void begin_variable(struct builder *builder, enum variable variable)
{
	put_entry(builder,
		  builder->length < builder->max_length ? builder->text + builder->length : NULL);
	put_text(builder, variables[variable].name);
	put_text(builder, "=");
	builder->has_changed = true;
}

static void end_variable(struct builder *builder)
{
	put_slice(builder, (struct slice){ "", 1 });
}

static bool lacks(struct slice list, const char *entries)
{
	return entries && !vshim_soft_find_entries(list, entries);
}

/* Puts the list without `unwanted`, and with `wanted` at its end if it lacks that. Either may be NULL. */
static void put_list(struct builder *builder, struct slice list, const char *wanted,
		     const char *unwanted)
{
	const char *found = unwanted ? vshim_soft_find_entries(list, unwanted) : NULL;
	size_t before = builder->length;

	if (found) {
		size_t head = (size_t)(found - list.start), end = head + strlen(unwanted);

		put_slice(builder, (struct slice){ list.start, head - !!head });
		end += !head && end < list.length;
		put_slice(builder, (struct slice){ list.start + end, list.length - end });
	} else {
		put_slice(builder, list);
	}
	if (lacks(list, wanted)) {
		put_text(builder, builder->length > before ? ":" : "");
		put_text(builder, wanted);
	}
}

static bool edit_list(struct builder *builder, enum variable variable, const char *value,
		      const char *wanted, const char *unwanted)
{
	struct slice list = slice_of(value);

	if (!lacks(list, wanted) && (!unwanted || lacks(list, unwanted)))
		return false;
	begin_variable(builder, variable);
	put_list(builder, list, wanted, unwanted);
	end_variable(builder);
	return true;
}

/* A guest means its own LD_PRELOAD and LD_LIBRARY_PATH for the guests that it starts. */
static bool edit_guest_items(struct builder *builder, const struct carrier *carrier,
			     const char *items)
{
	static const char *const settings[] = {
		[PRELOAD] = GUEST_PRELOAD_SETTING, [LIBRARIES] = GUEST_LIBRARIES_SETTING
	};
	bool has_begun = false;

	/* LD_PRELOAD comes last, so that a script can extend it. */
	for (int variable = LIBRARIES; variable >= PRELOAD; variable--) {
		const char *name = variables[variable].name;
		const char *wanted = vshim_soft_carried(carrier, settings[variable]);
		const char *own = carrier->is_guest ? vshim_soft_lookup(carrier->envp, name) : NULL;
		struct slice present = vshim_soft_guest_value(items, name), list = present;

		if (own && *own && !strchr(own, ',') && wanted && strcmp(own, wanted) != 0)
			list = slice_of(own);
		if (!wanted || (!lacks(list, wanted) && slice_equals(list, present)))
			continue;
		if (!has_begun) {
			begin_variable(builder, GUEST_ITEMS);
			put_text(builder, items);
		}
		put_text(builder, has_begun || (items && *items) ? "," : "");
		put_text(builder, name);
		put_text(builder, "=");
		put_list(builder, list, wanted, NULL);
		has_begun = true;
	}
	if (has_begun)
		end_variable(builder);
	return has_begun;
}

/* Returns false if the value will do as it is. That is NULL for a variable that is not set. */
static bool edit_variable(struct builder *builder, const struct carrier *carrier,
			  enum variable variable, const char *value)
{
	const char *wanted = vshim_soft_carried(carrier, variables[variable].setting);
	const char *unwanted = NULL;

	if (variable == PRELOAD && carrier->is_guest)
		unwanted = vshim_soft_carried(carrier, GUEST_PRELOAD_SETTING);
	if (variable == PRELOAD && carrier->omits_library)
		return edit_list(builder, variable, value, NULL, unwanted ? unwanted : wanted);
	if (variable == GUEST_ITEMS)
		return wanted && edit_guest_items(builder, carrier, value);
	if (variable == GUEST_ROOT && value)
		return false;
	if (variable == ASAN && wanted)
		wanted = ASAN_OPTION;
	return edit_list(builder, variable, value, wanted, unwanted);
}

/* A variable that is set twice is edited twice, as glibc's loader takes the last and getenv() the first. */
static void build(struct builder *builder, const struct carrier *carrier)
{
	bool is_cleaned = vshim_soft_is_cleaned(carrier->envp), is_set[VARIABLES] = { false };

	for (char *const *entry = carrier->envp; entry && *entry; entry++) {
		bool is_edited = false;

		for (enum variable variable = 0; variable < VARIABLES; variable++) {
			const char *value = value_in(*entry, slice_of(variables[variable].name));

			is_set[variable] |= !!value;
			is_edited |= value && edit_variable(builder, carrier, variable, value);
		}
		if (!is_edited)
			put_entry(builder, *entry);
	}
	for (enum variable variable = 0; variable < VARIABLES; variable++)
		if (!is_set[variable])
			edit_variable(builder, carrier, variable, NULL);
	for (char *const *entry = carrier->kept; is_cleaned && entry && *entry; entry++) {
		if (find_value(carrier->envp, (struct slice){ *entry, strcspn(*entry, "=") }))
			continue;
		put_entry(builder, *entry);
		builder->has_changed = true;
	}
	put_entry(builder, NULL);
}

int vshim_soft_carry(const struct carrier *carrier, int (*start)(void *call, char *const envp[]),
		     void *call)
{
	struct builder builder = { 0 };

	if (vshim_soft_stays_in_run(carrier))
		build(&builder, carrier);
	if (!builder.has_changed)
		return start(call, carrier->envp);

	/* The first pass has only measured. Another follows if a thread has since added to environ. */
	while (builder.count > builder.max_count || builder.length > builder.max_length) {
		char **entries = alloca(builder.count * sizeof(*entries));
		char *text = alloca(builder.length + 1);

		builder = (struct builder){ entries, text, .max_count = builder.count,
					    .max_length = builder.length };
		build(&builder, carrier);
	}
	return start(call, builder.entries);
}
