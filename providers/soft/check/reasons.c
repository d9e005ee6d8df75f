// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/reasons.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/race.h"
#include "check/trace.h"

/* A complaint that comes again so soon, as at each retry, is not kept twice. */
enum { REPEAT_MS = 1000 };

/* Returns the oldest complaint's index; or -1 if there is a recent one with that format. */
static int reasons_find_room(const struct reasons *reasons, const char *format, int64_t now)
{
	const struct reason *complaints = reasons->tally->complaints;
	int oldest = 0;

	for (int i = 0; i < MAX_COMPLAINTS; i++) {
		uint64_t time = le64toh(complaints[i].time);

		if (time && reasons->complainants[i].format == format &&
		    now - (int64_t)time < REPEAT_MS * NS_PER_MS)
			return -1;
		if (time < le64toh(complaints[oldest].time))
			oldest = i;
	}
	return oldest;
}

/* Returns the index of the complaint that has this text, or else room. */
static int reasons_find_same(const struct reasons *reasons, const char *text, int room)
{
	for (int i = 0; i < MAX_COMPLAINTS; i++)
		if (!strncmp(reasons->tally->complaints[i].text, text, MAX_REASON))
			return i;
	return room;
}

/* What follows an error completion is more likely to be its effect than any failure's cause. */
void reasons_complain(struct reasons *reasons, const char *format, va_list arguments)
{
	struct tally *tally = reasons->tally;
	int64_t now = clock_now();
	int cause = errno, at;

	pthread_mutex_lock(&reasons->lock);
	at = tally->reasons[REASON_WR].time ? -1 : reasons_find_room(reasons, format, now);
	if (at >= 0) {
		char text[MAX_REASON] = "";

		vsnprintf(text, sizeof(text), format, arguments);
		at = reasons_find_same(reasons, text, at);
		STORE(reasons->serial, reasons->serial + 1, RELAXED);
		reasons->complainants[at] =
			(struct complainant){ format, pthread_self(), reasons->serial };
		memcpy(tally->complaints[at].text, text, sizeof(text));
		tally->complaints[at].time = htole64((uint64_t)now);
	}
	pthread_mutex_unlock(&reasons->lock);
	errno = cause;
}

/* The verb's reason is its thread's latest complaint, which then explains nothing else. */
SLOW_PATH void reasons_fail_verb(struct reasons *reasons, uint32_t serial, int error)
{
	struct tally *tally = reasons->tally;
	struct reason *reason = &tally->reasons[error == EOPNOTSUPP ? REASON_WEAK : REASON_VERB];
	struct reason *latest = NULL;

	pthread_mutex_lock(&reasons->lock);
	for (size_t i = 0; i < MAX_COMPLAINTS; i++) {
		const struct complainant *each = &reasons->complainants[i];

		if (tally->complaints[i].time && (int32_t)(each->serial - serial) > 0 &&
		    pthread_equal(each->thread, pthread_self())) {
			latest = &tally->complaints[i];
			serial = each->serial;
		}
	}
	if (latest && !reason->time)
		*reason = *latest;
	if (latest)
		latest->time = 0;

	/* That failure explains a lack of QPs better, unless the program was only cleaning up. */
	if (latest && error != EBUSY && error != EOPNOTSUPP)
		tally->lacks_qp = false;
	pthread_mutex_unlock(&reasons->lock);
}

SLOW_PATH void reasons_fail_wr(struct reasons *reasons, const struct cqe *cqe)
{
	enum reason_type type = cqe->status == IB_WC_WR_FLUSH_ERR ? REASON_WEAK : REASON_WR;
	struct reason *reason = &reasons->tally->reasons[type];

	pthread_mutex_lock(&reasons->lock);
	reasons->tally->has_failed_cqe = true;
	if (!reason->time) {
		snprintf(reason->text, MAX_REASON, "QP %#x: a %s WR completes with %s", cqe->qp_num,
			 cqe->is_send ? "send" : "receive", wc_status_name(cqe->status));
		reason->time = htole64((uint64_t)clock_now());
	}
	pthread_mutex_unlock(&reasons->lock);
}
