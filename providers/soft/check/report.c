// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "check/report.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>

#include "base/log.h"

struct draft {
	char text[MAX_REPORT];
	size_t length;
};

struct module {
	uintptr_t address; /* that is looked for */
	uintptr_t bias;
	const char *path;
	size_t index; /* 0 for the program itself */
};

/* Returns an errno. */
static int reporter_map_tally(struct reporter *reporter, int fd, uint32_t run)
{
	int32_t index = tally_append(fd, run);
	uint64_t offset = (uint64_t)index * sizeof(struct tally);
	size_t page = (size_t)getpagesize(), skipped = (size_t)(offset % page);
	int error = index < 0 ?
			    errno :
			    shm_map(reporter->host, &reporter->mapping, fd, offset - skipped, page);

	if (!error)
		reporter->tally = (void *)((char *)reporter->mapping.start + skipped);
	return error;
}

void reporter_init(struct reporter *reporter, struct host *host)
{
	uint32_t run = 0;
	const char *path = tally_of_run(&run);
	int fd, error;

	pthread_mutex_init(&reporter->stacks.lock, NULL);
	reporter->host = host;
	reporter->tally = &reporter->spare;
	reporter->allowed = findings_named(getenv(ALLOWED_SETTING));
	reporter->intended = findings_named(getenv(INTENDED_SETTING));
	if (!path)
		return;
	snprintf(reporter->fifo, sizeof(reporter->fifo), REPORTS_PATH, path, run);
	host_lock_to_open(host);
	fd = open(path, O_RDWR | O_APPEND | O_CLOEXEC);
	error = fd < 0 ? errno : reporter_map_tally(reporter, fd, run);
	if (fd >= 0)
		close(fd);
	host_unlock_after_open(host);

	/* The file goes when its run ends. */
	if (error && error != ENOENT)
		log_error("the run can't learn of this process's findings or traffic: %s",
			  strerror(error));
}

/* The first open() fails unless the launcher is there. After the second, no write can raise SIGPIPE. */
static bool report_send(struct reporter *reporter, const char *report)
{
	bool is_sent = false;
	int fd;

	host_lock_to_open(reporter->host);
	fd = open(reporter->fifo, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd >= 0 && !close(fd) &&
	    (fd = open(reporter->fifo, O_RDWR | O_NONBLOCK | O_CLOEXEC)) >= 0) {
		is_sent = write(fd, report, strlen(report) + 1) > 0;
		close(fd);
	}
	host_unlock_after_open(reporter->host);
	return is_sent;
}

/* Adds all of the text or none, and leaves that much room. */
PRINTF(3) static bool draft_add(struct draft *draft, size_t reserve, const char *format, ...)
{
	size_t room = sizeof(draft->text) - min(draft->length + reserve, sizeof(draft->text));
	va_list arguments;
	size_t length;

	va_start(arguments, format);
	length = (size_t)vsnprintf(draft->text + draft->length, room, format, arguments);
	va_end(arguments);
	draft->length += length < room ? length : 0;
	draft->text[draft->length] = '\0';
	return length < room;
}

static int match_module(struct dl_phdr_info *object, size_t size, void *argument)
{
	struct module *module = argument;

	(void)size;
	for (size_t i = 0; i < object->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &object->dlpi_phdr[i];

		if (segment->p_type == PT_LOAD &&
		    module->address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
			module->bias = object->dlpi_addr;
			module->path = object->dlpi_name ? object->dlpi_name : "";
			return 1;
		}
	}
	module->index++;
	return 0;
}

static struct module module_at(const void *address)
{
	struct module module = { .address = (uintptr_t)address };

	dl_iterate_phdr(match_module, &module);
	return module;
}

/* The launcher has another working directory, and a path must be one line. */
static bool draft_add_path(struct draft *draft, size_t reserve, const struct module *module)
{
	bool is_relative = module->index && *module->path != '/';
	char start[MAX_FABRIC_PATH] = "";
	size_t from = draft->length;
	bool fits;

	if (!module->index && readlink("/proc/self/exe", start, sizeof(start) - 1) < 0)
		*start = '\0';
	if (is_relative && !getcwd(start, sizeof(start)))
		*start = '\0';
	fits = draft_add(draft, reserve, " %s%s%s", start, is_relative && *start ? "/" : "",
			 module->index ? module->path : "");
	for (char *at = draft->text + from; (at = strchr(at, '\n'));)
		*at = '?';
	return fits;
}

/* A call ends just before its return address. The preloaded device's own calls are left out. */
static void draft_add_stack(struct draft *draft, size_t reserve, const char *title,
			    const struct stack *stack)
{
	size_t device = module_at(finding_kind(0)).index, previous = SIZE_MAX;

	for (size_t i = 0; stack && i < stack->count; i++) {
		struct module module = module_at((const char *)stack->calls[i] - 1);
		size_t before = draft->length;

		if (!module.path || (device && module.index == device))
			continue;
		if ((previous == SIZE_MAX && !draft_add(draft, reserve, "\n  %s:", title)) ||
		    !draft_add(draft, reserve, "\n%c%#lx", FRAME_MARK,
			       (unsigned long)(module.address - module.bias)) ||
		    (module.index != previous && !draft_add_path(draft, reserve, &module))) {
			draft->length = before;
			draft->text[before] = '\0';
			return;
		}
		previous = module.index;
	}
}

/* A kind's first report always goes out. Once the table is full, no others do. */
static bool report_is_new(struct reporter *reporter, const struct report *report)
{
	uint32_t hash = stack_hash(report->culprit) + 3 * stack_hash(report->origin);
	uint32_t key = hash / MAX_FINDINGS * MAX_FINDINGS + report->finding;
	bool has_kind = false, is_new = false;

	key |= 1U << 31;
	host_lock_to_open(reporter->host);
	for (size_t i = 0; i < ARRAY_SIZE(reporter->reported) && reporter->reported[i] != key;
	     i++) {
		if (reporter->reported[i]) {
			has_kind |= reporter->reported[i] % MAX_FINDINGS == report->finding;
			continue;
		}
		is_new = !has_kind || i < ARRAY_SIZE(reporter->reported) - FINDINGS;
		reporter->reported[i] = is_new ? key : 0;
		break;
	}
	host_unlock_after_open(reporter->host);
	return is_new;
}

/* A count that has reached its limit stays there. */
static void reporter_count(struct reporter *reporter, enum finding finding, int change)
{
	uint8_t *count = &reporter->tally->findings[finding];

	if (reporter->allowed & 1U << finding)
		return;
	host_lock_to_open(reporter->host);
	if (*count != UINT8_MAX)
		*count = (uint8_t)(*count + change);
	host_unlock_after_open(reporter->host);
}

static SLOW_PATH void report_print(struct reporter *reporter, const struct report *report)
{
	enum { RULE_ROOM = 320, STACK_ROOM = 1000 };
	const struct finding_kind *kind = finding_kind(report->finding);
	struct draft draft = { .length = 0 };
	char title[40];

	snprintf(title, sizeof(title), "The %s was made by", report->object);
	draft_add(&draft, 0, "verbshim: %s: %s (process %d)", kind->name, report->text,
		  (int)getpid());
	draft_add_stack(&draft, RULE_ROOM + 2 * STACK_ROOM, "It was done by", report->culprit);
	draft_add_stack(&draft, RULE_ROOM + STACK_ROOM, "It showed in", report->witness);
	draft_add_stack(&draft, RULE_ROOM, title, report->origin);
	draft_add(&draft, 0, "\n  Rule: %s", kind->rule);
	if (!report_send(reporter, draft.text))
		log_error("%s: %s", kind->name, report->text);
}

void report_capture(const struct reporter *reporter, struct stack *stack)
{
	stack->count = 0;
	if (!pthread_equal(pthread_self(), reporter->host->thread.id))
		stack_capture(stack);
}

/* Outside the device, close() would wait for the host's lock, which this file's functions hold. */
static bool reporter_enter(struct reporter *reporter, struct interruptions *saved)
{
	interruptions_disable(saved);
	return host_enter(reporter->host);
}

static void reporter_leave(struct reporter *reporter, const struct interruptions *saved,
			   bool was_outside)
{
	if (was_outside)
		host_leave(reporter->host);
	interruptions_restore(saved);
}

void report_finding(struct reporter *reporter, const struct report *report)
{
	struct interruptions saved;
	int cause = errno;
	bool was_outside;

	if (reporter->intended & 1U << report->finding)
		return;
	was_outside = reporter_enter(reporter, &saved);
	reporter_count(reporter, report->finding, 1);
	if (report_is_new(reporter, report))
		report_print(reporter, report);
	reporter_leave(reporter, &saved, was_outside);
	errno = cause;
}

void report_withdraw(struct reporter *reporter, enum finding finding, const char *why)
{
	struct interruptions saved;
	int cause = errno;
	bool was_outside;
	char line[200];

	if (reporter->intended & 1U << finding)
		return;
	was_outside = reporter_enter(reporter, &saved);
	reporter_count(reporter, finding, -1);
	snprintf(line, sizeof(line), "verbshim: process %d's %s is withdrawn: %s", (int)getpid(),
		 finding_name(finding), why);
	if (!report_send(reporter, line))
		log_error("%s is withdrawn: %s", finding_name(finding), why);
	reporter_leave(reporter, &saved, was_outside);
	errno = cause;
}
