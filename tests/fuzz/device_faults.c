// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* The text of --fault. Whatever is accepted is in range, and means the same once it is written out again. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scramble.h"
#include "check.h"
#include "check/faults.h"
#include "fuzz.h"

static const char *const kind_names[FAULT_KINDS] = {
	"error",   "delay",   "port-down", "remove", "refuse",	  "loss",      "response-loss",
	"cm-loss", "reorder", "partition", "reg-mr", "create-qp", "modify-qp",
};

static void check_fault(const struct faults *faults, const struct fault *fault)
{
	struct faults again = { 0 };
	char text[64];

	CHECK(fault->kind < FAULT_KINDS && fault->when);
	if (fault->is_percentage) {
		CHECK(fault->when <= PPM_CERTAIN);
		CHECK(fault->when < PPM_CERTAIN || faults_strike(faults, fault->kind, 1));
		snprintf(text, sizeof(text), "%s:%u.%04u%%", kind_names[fault->kind],
			 fault->when / PPM_PER_PERCENT, fault->when % PPM_PER_PERCENT);
	} else {
		CHECK(faults_strike(faults, fault->kind, fault->when));
		CHECK(faults_find_nth(faults, fault->kind, fault->when));
		snprintf(text, sizeof(text), "%s:%u", kind_names[fault->kind], fault->when);
	}
	CHECK(!faults_parse(&again, text) && again.count == 1);
	CHECK(again.each->kind == fault->kind && again.each->when == fault->when &&
	      again.each->is_percentage == fault->is_percentage);
}

static void check_text(const char *text)
{
	struct faults faults = { 0 };

	CHECK(faults_parse(&faults, text) || faults.count);
	CHECK(faults.count <= MAX_FAULTS);
	for (const struct fault *fault = faults.each; fault < faults.each + faults.count; fault++)
		check_fault(&faults, fault);
}

/* The fuzzer would seldom guess a word, so each input is tried again with its bytes standing for words. */
static void check_words(const uint8_t *data, size_t size)
{
	static const char *const words[] = { "0", "1", "5", "9",   "100",   "999",
					     ".", "%", ":", "EIO", "ENOMEM" };
	char text[1024] = "";

	for (size_t i = 0, length = 0; i < size && length < sizeof(text) - 32; i++) {
		if (!i || data[i] >= 256 - 2 * FAULT_KINDS)
			length += (size_t)sprintf(text + length, "%s%s:", i ? " " : "",
						  kind_names[data[i] % FAULT_KINDS]);
		else
			length += (size_t)sprintf(text + length, "%s",
						  words[data[i] % ARRAY_SIZE(words)]);
	}
	check_text(text);
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	char *text = strndup(data, size);

	check_text(text);
	check_words((const uint8_t *)data, size);
	free(text);
	return 0;
}
