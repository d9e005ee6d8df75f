/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* Declaring cases. Each runs in a process of its own, so it need not clean up. */
#ifndef CONFORMANCE_CASE_H
#define CONFORMANCE_CASE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define IS_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

enum transport { RC = 1 << 0, UC = 1 << 1, UD = 1 << 2, CONNECTED = RC | UC, ALL = RC | UC | UD };

struct test_case {
	char name[80]; /* never changes once released: deviation files and reports hold it */
	const char *rule; /* where it is laid down, a colon, and what it says */
	void (*body)(void);
	enum transport transport; /* of the QPs that the fixtures make; RC if 0 */
	bool falls_back_to_ud; /* on a device that has no RC */
	bool is_paired; /* it also runs on two machines; case_add() sets this */
	bool stays_alone; /* in a file of such cases, it has only one side, or needs both on one port */
	const char *misuse; /* the kinds of finding that it causes on purpose, or NULL */
	int parameter[2];
};

/* The one that this process runs. */
extern const struct test_case *this_case;

/* Adds a copy for each transport, whose name starts with "rc/" and so on; or one as it is, for 0. */
__attribute__((format(printf, 3, 4))) void case_register(bool is_paired, struct test_case pattern,
							 const char *name, ...);

/* A file defines PAIRED_CASES, before it includes anything, if its bodies keep to peer/step.h. */
#ifdef PAIRED_CASES
#define case_add(...) case_register(true, __VA_ARGS__)
#else
#define case_add(...) case_register(false, __VA_ARGS__)
#endif

/* Sorted by name. */
const struct test_case *cases_all(size_t *count);

#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b

/* What follows is a function that calls case_add(). */
#define FAMILY() __attribute__((constructor)) static void JOIN(family_, __LINE__)(void)

/* What follows is the body. */
#define CASE(name, rule) CASE_ON(0, name, rule)
#define CASE_ON(transports, name, rule) CASE_WITH(name, rule, .transport = (transports))
#define CASE_ALONE(transports, name, rule)                                                         \
	CASE_WITH(name, rule, .transport = (transports), .stays_alone = true)
#define CASE_RC_OR_UD(name, rule) CASE_WITH(name, rule, .falls_back_to_ud = true)
#define CASE_MISUSING(kinds, name, rule) CASE_WITH(name, rule, .misuse = (kinds))
#define CASE_WITH(name, text, ...)                                                                 \
	static void JOIN(body_, __LINE__)(void);                                                   \
	FAMILY()                                                                                   \
	{                                                                                          \
		case_add((struct test_case){ .rule = text,                                         \
					     .body = JOIN(body_, __LINE__),                        \
					     __VA_ARGS__ },                                        \
			 name);                                                                    \
	}                                                                                          \
	static void JOIN(body_, __LINE__)(void)

/* Only for what the device does not advertise or the library lacks, which it must name. */
__attribute__((noreturn)) void skip_because(const char *reason);

static inline void need(bool available, const char *otherwise)
{
	if (!available)
		skip_because(otherwise);
}

/* Fails the case unless the condition holds. Unlike cmocka's own, it is known not to return then. */
#define CHECK(condition) ((condition) ? (void)0 : FAIL("not so: %s", #condition))
#define FAIL(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)

__attribute__((noreturn, format(printf, 3, 4))) void fail_at(const char *file, int line,
							     const char *format, ...);

/* For calls that give 0 on success, and for those that give a pointer. A failure shows errno. */
#define DONE(call) check_done(call, #call, __FILE__, __LINE__)
#define MADE(call) ((__typeof__(call))check_made(call, #call, __FILE__, __LINE__))

void check_done(int result, const char *call, const char *file, int line);
void *check_made(void *result, const char *call, const char *file, int line);

#define SAME(actual, wanted)                                                                       \
	check_same((long long)(actual), (long long)(wanted), #actual, __FILE__, __LINE__)

void check_same(long long actual, long long wanted, const char *what, const char *file, int line);

/* From the seed and the case's name alone, so a case does the same whichever others run. */
void random_start(uint32_t seed);
uint32_t random_number(void);
uint32_t random_save(void);
void random_restore(uint32_t state);

/* The same bytes on every CPU, from that seed alone. */
void random_fill(uint8_t *bytes, size_t size, uint32_t seed);

uint32_t hash_text(uint32_t hash, const char *text);

#endif
