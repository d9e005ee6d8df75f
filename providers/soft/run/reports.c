// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/reports.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

#include "run/die.h"
#include "run/symbols.h"

enum { MAX_FRAMES = 64 };

int reports_open(const struct tallies *tallies)
{
	const char *path = text_of(REPORTS_PATH, tallies->path, tallies->run);
	int fifo = mkfifo(path, 0600) ? -1 : open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);

	if (fifo < 0)
		die("can't make %s: %s", path, strerror(errno));
	return fifo;
}

static bool starts_with(const char *text, const char *start)
{
	return !strncmp(text, start, strlen(start));
}

static bool is_in_rdma_core(const struct frame *frame)
{
	const char *slash = strrchr(frame->module, '/'), *name = slash ? slash + 1 : frame->module;

	return starts_with(name, "libibverbs.so") || starts_with(name, "librdmacm.so");
}

/* The device's own frames are here only in a static program, where nothing but their names marks them. */
static bool is_in_device(const struct frame *frame)
{
	return frame->places && (starts_with(frame->places->function, "vshim_soft_") ||
				 starts_with(frame->places->function, "__wrap_") ||
				 starts_with(frame->places->function, "ours_"));
}

/* A name with no line may be only the nearest that a stripped library exports. */
static bool has_sure_name(const struct frame *frame, const struct place *place)
{
	return place->line || !strstr(frame->module, ".so") ||
	       starts_with(place->function, "ibv_") || starts_with(place->function, "rdma_");
}

/*
 * With DWARF 5, binutils 2.40 puts the functions that open a unit in the unit's own file, though they came from a
 * header. Those are mostly the inline verbs, so a verb's line in a program counts only if it is a header's.
 */
static bool has_sure_line(const struct frame *frame, const struct place *place)
{
	const char *name = place->function + strspn(place->function, "_");

	return place->line &&
	       (!starts_with(name, "ibv_") || is_in_rdma_core(frame) || strstr(place->line, ".h:"));
}

/* Returns whether the frame is main()'s. */
static bool print_frame(FILE *out, const struct frame *frame)
{
	const struct place *place = frame->places;

	if (!place || !has_sure_name(frame, place)) {
		fprintf(out, "    %s+%s\n", frame->module, frame->offset);
		return false;
	}
	for (; place; place = place->caller) {
		if (has_sure_line(frame, place))
			fprintf(out, "    %s at %s\n", place->function, place->line);
		else
			fprintf(out, "    %s in %s+%s\n", place->function, frame->module,
				frame->offset);
		if (!strcmp(place->function, "main"))
			return true;
	}
	return false;
}

/* From the verb that the program called, to main(). */
static void print_stack(FILE *out, struct frame *frames, size_t count)
{
	size_t first = 0;

	for (size_t i = 0; i < count; i++)
		if (is_in_rdma_core(&frames[i]))
			first = i;
	symbols_find(frames + first, count - first);
	for (size_t i = first; i + 1 < count; i++)
		if (is_in_device(&frames[i]))
			first = i + 1;
	for (size_t i = first; i < count && !print_frame(out, &frames[i]); i++)
		;
}

static void print_lines(FILE *out, char *report)
{
	struct frame frames[MAX_FRAMES];
	const char *module = "";
	size_t count = 0;

	for (char *line; (line = strsep(&report, "\n"));) {
		if (*line != FRAME_MARK) {
			print_stack(out, frames, count);
			count = 0;
			fprintf(out, "%s\n", line);
		} else if (count < MAX_FRAMES) {
			frames[count].offset = strsep(&line, " ") + 1;
			frames[count++].module = module = line ? line : module;
		}
	}
	print_stack(out, frames, count);
}

/* In one write, so that the program's output does not come between the lines. */
static void print_report(char *report)
{
	char *text = NULL;
	size_t size = 0;
	FILE *out = open_memstream(&text, &size);

	print_lines(out ? out : stderr, report);
	if (out && !fclose(out))
		fwrite(text, 1, size, stderr);
	free(text);
}

/* Each report was written whole, so an empty FIFO has given up only whole ones. */
void reports_print(int fifo)
{
	char *reports = NULL;
	size_t end = 0;
	ssize_t size;

	do {
		reports = realloc(reports, end + MAX_REPORT + 1);
		if (!reports)
			die("out of memory");
		size = read(fifo, reports + end, MAX_REPORT);
		end += size > 0 ? (size_t)size : 0;
	} while (size > 0);
	reports[end] = '\0';
	for (size_t at = 0, next; at < end; at = next) {
		next = at + strlen(reports + at) + 1;
		print_report(reports + at);
	}
	free(reports);
}

void reports_close(int fifo, const struct tallies *tallies)
{
	unlink(text_of(REPORTS_PATH, tallies->path, tallies->run));
	reports_print(fifo);
	close(fifo);
}
