// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "conform/ends.h"

#include <string.h>

const char *conform_fact(const json_t *report, enum run_end end, const char *key)
{
	g_autofree char *whole = g_strconcat(end == PEER_END ? OF_PEER : "", key, NULL);

	return report_get(json_object_get(report, "run"), whole);
}

bool conform_has_peer(const json_t *report)
{
	return *conform_fact(report, THIS_END, "byte-order");
}

const char *conform_case_name(const char *name)
{
	if (g_str_has_prefix(name, TO_PEER))
		return name + strlen(TO_PEER);
	return g_str_has_prefix(name, FROM_PEER) ? name + strlen(FROM_PEER) : name;
}

static void append_end(GString *text, const json_t *report, enum run_end end)
{
	const char *release = conform_fact(report, end, "rdma-core");

	if (!*conform_fact(report, end, "byte-order"))
		return;
	g_string_append_printf(
		text, "%s: %s, %s, %s-bit %s, rdma-core %s, %s (%s)\n",
		end == PEER_END ? "the peer" : "this end", conform_fact(report, end, "host"),
		conform_fact(report, end, "machine"), conform_fact(report, end, "word-size"),
		conform_fact(report, end, "byte-order"), *release ? release : "unknown",
		conform_fact(report, end, "device"), conform_fact(report, end, "driver"));
}

char *conform_ends_as_text(const json_t *report)
{
	GString *text = g_string_new(NULL);

	append_end(text, report, THIS_END);
	append_end(text, report, PEER_END);
	return g_string_free(text, FALSE);
}
