// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/faults.h"

#include <string.h>

#include "base/scramble.h"
#include "core/verbs.h"

enum { MAX_FAULT_COUNT = 999999999, HOUR_MS = 3600000, MAX_LOSSES = 1000, MAX_ERRNO = 4095 };

enum value_type { VALUE_NONE, VALUE_STATUS, VALUE_MS, VALUE_LOSSES, VALUE_ERRNO };

static const struct {
	uint32_t most;
	const char *complaint;
} value_types[] = {
	[VALUE_NONE] = { 0, "that kind takes no value" },
	[VALUE_STATUS] = { IB_WC_GENERAL_ERR, "its value is a status from 1 to 21" },
	[VALUE_MS] = { HOUR_MS, "its value is from 1 to 3600000 ms" },
	[VALUE_LOSSES] = { MAX_LOSSES,
			   "its value is how often the Nth is lost, from 1 to 1000, and a percentage takes none" },
	[VALUE_ERRNO] = { MAX_ERRNO,
			  "its value is an errno: a number, or a name such as ENOMEM, EINVAL, EFAULT, EPERM or ETIMEDOUT" },
};

static const struct {
	const char *name;
	enum value_type value_type;
	uint32_t usual_value;
} fault_kinds[FAULT_KINDS] = {
	[FAULT_ERROR] = { "error:", VALUE_STATUS, IB_WC_RETRY_EXC_ERR },
	[FAULT_DELAY] = { "delay:", VALUE_MS, 100 },
	[FAULT_PORT_DOWN] = { "port-down:", VALUE_MS, 0 },
	[FAULT_REMOVE] = { "remove:", VALUE_NONE, 0 },
	[FAULT_REFUSE] = { "refuse:", VALUE_NONE, 0 },
	[FAULT_LOSS] = { "loss:", VALUE_LOSSES, 1 },
	[FAULT_RESPONSE_LOSS] = { "response-loss:", VALUE_LOSSES, 1 },
	[FAULT_CM_LOSS] = { "cm-loss:", VALUE_LOSSES, 1 },
	[FAULT_REORDER] = { "reorder:", VALUE_MS, 10 },
	[FAULT_PARTITION] = { "partition:", VALUE_MS, 0 },
	[FAULT_REG_MR] = { "reg-mr:", VALUE_ERRNO, ENOMEM },
	[FAULT_CREATE_QP] = { "create-qp:", VALUE_ERRNO, ENOMEM },
	[FAULT_MODIFY_QP] = { "modify-qp:", VALUE_ERRNO, EINVAL },
};

/* The device reads a name itself, as the numbers differ between CPUs. */
/* clang-format off */
#define NAMED_ERRNO(name) { #name, name }
/* clang-format on */
static const struct {
	const char *name;
	uint32_t number;
} errno_names[] = {
	NAMED_ERRNO(EACCES),	NAMED_ERRNO(EAGAIN),	  NAMED_ERRNO(EBUSY),
	NAMED_ERRNO(EEXIST),	NAMED_ERRNO(EFAULT),	  NAMED_ERRNO(EHOSTUNREACH),
	NAMED_ERRNO(EINTR),	NAMED_ERRNO(EINVAL),	  NAMED_ERRNO(EIO),
	NAMED_ERRNO(ENETDOWN),	NAMED_ERRNO(ENETUNREACH), NAMED_ERRNO(ENODATA),
	NAMED_ERRNO(ENODEV),	NAMED_ERRNO(ENOENT),	  NAMED_ERRNO(ENOMEM),
	NAMED_ERRNO(ENOSPC),	NAMED_ERRNO(ENOSYS),	  NAMED_ERRNO(EOPNOTSUPP),
	NAMED_ERRNO(EOVERFLOW), NAMED_ERRNO(EPERM),	  NAMED_ERRNO(EREMOTEIO),
	NAMED_ERRNO(ETIMEDOUT),
};

static bool take_word(const char **text, const char *word)
{
	if (strncmp(*text, word, strlen(word)) != 0)
		return false;
	*text += strlen(word);
	return true;
}

/* Returns 0 unless there is one from 1 to most. */
static uint32_t take_number(const char **text, uint32_t most)
{
	uint64_t number = 0;

	for (; **text >= '0' && **text <= '9' && number <= most; ++*text)
		number = number * 10 + (uint64_t)(**text - '0');
	return number <= most ? (uint32_t)number : 0;
}

/* Returns parts per million, or 0 unless there is a percentage up to 100, with up to four decimals. */
static uint32_t take_percentage(const char **text)
{
	const char *at = *text;
	uint32_t ppm = 0;

	for (; *at >= '0' && *at <= '9' && ppm <= PPM_CERTAIN; at++)
		ppm = ppm * 10 + (uint32_t)(*at - '0') * PPM_PER_PERCENT;
	if (take_word(&at, "."))
		for (uint32_t unit = PPM_PER_PERCENT / 10; unit && *at >= '0' && *at <= '9';
		     unit /= 10)
			ppm += (uint32_t)(*at++ - '0') * unit;
	if (!take_word(&at, "%") || !ppm || ppm > PPM_CERTAIN)
		return 0;
	*text = at;
	return ppm;
}

/* Returns 0 unless there is one that the fault can take. */
static uint32_t take_value(const char **text, const struct fault *fault)
{
	enum value_type type = fault_kinds[fault->kind].value_type;

	for (size_t i = 0; type == VALUE_ERRNO && i < ARRAY_SIZE(errno_names); i++)
		if (take_word(text, errno_names[i].name))
			return errno_names[i].number;
	return type == VALUE_LOSSES && fault->is_percentage ?
		       0 :
		       take_number(text, value_types[type].most);
}

static const char *take_fault(const char **text, struct fault *fault)
{
	for (fault->kind = 0; !take_word(text, fault_kinds[fault->kind].name);)
		if (++fault->kind == FAULT_KINDS)
			return "it starts with error:, delay:, loss:, response-loss:, cm-loss:, reorder:, partition:, port-down:, remove:, refuse:, reg-mr:, create-qp: or modify-qp:";
	fault->when = take_percentage(text);
	fault->is_percentage = fault->when;
	if (!fault->is_percentage &&
	    (!(fault->when = take_number(text, MAX_FAULT_COUNT)) || **text == '%' || **text == '.'))
		return "it needs a count from 1, or a percentage from 0.0001% to 100%";
	fault->value = fault_kinds[fault->kind].usual_value;
	if (take_word(text, ":") && !(fault->value = take_value(text, fault)))
		return value_types[fault_kinds[fault->kind].value_type].complaint;
	return !**text || take_word(text, " ") ? NULL : "there is more after its end";
}

const char *faults_parse(struct faults *faults, const char *text)
{
	do {
		const char *complaint = faults->count == MAX_FAULTS ?
						"there may be 16 faults" :
						take_fault(&text, &faults->each[faults->count]);

		if (complaint)
			return complaint;
		faults->count++;
	} while (*text);
	return NULL;
}

const struct fault *faults_strike(const struct faults *faults, enum fault_kind kind, uint64_t nth)
{
	for (uint32_t i = 0; i < faults->count; i++) {
		const struct fault *fault = &faults->each[i];
		uint32_t roll = roll_ppm((uint64_t)faults->seed << 32 ^ nth * MAX_FAULTS ^ i);

		if (fault->kind == kind &&
		    (fault->is_percentage ? roll < fault->when : nth == fault->when))
			return fault;
	}
	return NULL;
}

const struct fault *faults_find_nth(const struct faults *faults, enum fault_kind kind, uint64_t nth)
{
	for (const struct fault *fault = faults->each; fault < faults->each + faults->count;
	     fault++)
		if (fault->kind == kind && !fault->is_percentage && fault->when == nth)
			return fault;
	return NULL;
}
