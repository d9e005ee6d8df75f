// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "harness/case.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct test_case *this_case;

static struct test_case *cases;
static size_t case_count;
static uint32_t random_state;

static void append(const struct test_case *pattern, enum transport transport, const char *prefix,
		   const char *name)
{
	struct test_case *added;

	/* Doubles at each power of two. */
	if (!(case_count & (case_count - 1))) {
		struct test_case *grown = realloc(cases, (2 * case_count + 1) * sizeof(*cases));

		if (!grown)
			abort();
		cases = grown;
	}
	added = &cases[case_count++];
	*added = *pattern;
	added->transport = transport;
	if (snprintf(added->name, sizeof(added->name), "%s%s", prefix, name) >=
	    (int)sizeof(added->name))
		abort();
}

void case_register(bool is_paired, struct test_case pattern, const char *format, ...)
{
	static const char *const prefixes[] = { [RC] = "rc/", [UC] = "uc/", [UD] = "ud/" };
	char name[sizeof(pattern.name)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(name, sizeof(name), format, arguments);
	va_end(arguments);
	pattern.is_paired = is_paired && !pattern.stays_alone;
	if (!pattern.transport)
		append(&pattern, RC, "", name);
	for (enum transport transport = RC; transport <= UD; transport <<= 1)
		if (pattern.transport & transport)
			append(&pattern, transport, prefixes[transport], name);
}

static int by_name(const void *one, const void *other)
{
	return strcmp(((const struct test_case *)one)->name,
		      ((const struct test_case *)other)->name);
}

const struct test_case *cases_all(size_t *count)
{
	qsort(cases, case_count, sizeof(*cases), by_name);
	*count = case_count;
	return cases;
}

void check_done(int result, const char *call, const char *file, int line)
{
	if (result)
		fail_at(file, line, "%s gave %d (%s)", call, result,
			strerror(result > 0 ? result : errno));
}

void *check_made(void *result, const char *call, const char *file, int line)
{
	if (!result)
		fail_at(file, line, "%s failed: %s", call, strerror(errno));
	return result;
}

void check_same(long long actual, long long wanted, const char *what, const char *file, int line)
{
	if (actual != wanted)
		fail_at(file, line, "%s is %lld, not %lld", what, actual, wanted);
}

uint32_t hash_text(uint32_t hash, const char *text)
{
	for (; *text; text++)
		hash = hash * 31 + (uint8_t)*text;
	return hash;
}

void random_start(uint32_t seed)
{
	random_state = hash_text(seed, this_case->name);
}

/* Marsaglia's xorshift, which gives the same numbers on every libc. */
static uint32_t next_random(uint32_t state)
{
	state += !state;
	state ^= state << 13;
	state ^= state >> 17;
	return state ^ state << 5;
}

uint32_t random_number(void)
{
	return random_state = next_random(random_state);
}

uint32_t random_save(void)
{
	return random_state;
}

void random_restore(uint32_t state)
{
	random_state = state;
}

void random_fill(uint8_t *bytes, size_t size, uint32_t seed)
{
	/* Without the multiplier, seeds from random_number() would give one sequence, shifted. */
	uint32_t state = seed * 0x9e3779b1;

	for (size_t at = 0; at < size; at += sizeof(state)) {
		uint32_t word = htonl(state = next_random(state));

		if (size - at >= sizeof(word))
			memcpy(bytes + at, &word, sizeof(word));
		else
			memcpy(bytes + at, &word, size - at);
	}
}
