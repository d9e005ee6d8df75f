// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/*
 * The writer has a session of its own and blocks every signal, so it outlives a run that is killed, even by
 * its process group. It ends when the launcher asks or dies, after the last record that was sent by then.
 */
#include "run/capture.h"

#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "fabric/packet.h"
#include "fabric/port.h"
#include "run/die.h"
#include "run/frames.h"
#include "run/pcap.h"
#include "run/program.h"

enum { FINISH_SIGNAL = SIGTERM, RECORDS_IN_BATCH = 256 };

struct writer {
	struct wire wire;
	int dir, socket;
	uint32_t number;
	uint64_t time; /* of the latest frame */
	uint64_t dc_segments, damaged;
	struct pcap file;
};

static uint64_t time_of_day(void)
{
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	return (uint64_t)(now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec);
}

static void writer_add_frame(struct wire *wire, const uint8_t *frame, size_t size)
{
	struct writer *writer = container_of(wire, struct writer, wire);

	pcap_add(&writer->file, writer->time, frame, size);
}

/*
 * Returns false if no record waits. Two senders may read the clock in one order and reach the socket in the
 * other, so a frame's time is never before that of the frame ahead of it.
 */
static bool writer_take_record(struct writer *writer)
{
	static struct {
		struct tap_record record;
		uint8_t payload[MAX_PAYLOAD];
	} got;
	ssize_t size = recv(writer->socket, &got, sizeof(got), MSG_DONTWAIT | MSG_TRUNC);
	uint64_t now = time_of_day();

	if (size <= 0)
		return false;
	if ((size_t)size < sizeof(got.record) || (size_t)size > sizeof(got)) {
		writer->damaged++;
		return true;
	}
	tap_record_convert(&got.record);
	writer->time = max(writer->time, min(got.record.time, now));
	if ((got.record.opcode & BTH_TRANSPORT_MASK) == BTH_VENDOR)
		writer->dc_segments++;
	else if (!frames_of_record(&writer->wire, &got.record, got.payload,
				   (size_t)size - sizeof(got.record)))
		writer->damaged++;
	return true;
}

static bool launcher_is_done(int signals, pid_t launcher)
{
	struct signalfd_siginfo about;

	while (read(signals, &about, sizeof(about)) > 0)
		if ((pid_t)about.ssi_pid == launcher)
			return true;
	return getppid() != launcher;
}

/* The file is brought up to date before each wait, so a reader can follow it. */
static void writer_follow_run(struct writer *writer, pid_t launcher)
{
	struct pollfd sources[] = { { -1, POLLIN, 0 }, { writer->socket, POLLIN, 0 } };
	sigset_t finish;

	sigemptyset(&finish);
	sigaddset(&finish, FINISH_SIGNAL);
	sources[0].fd = signalfd(-1, &finish, SFD_NONBLOCK);
	if (sources[0].fd < 0 || prctl(PR_SET_PDEATHSIG, FINISH_SIGNAL))
		writer->file.error = errno;
	while (!writer->file.error && !launcher_is_done(sources[0].fd, launcher)) {
		poll(sources, ARRAY_SIZE(sources), -1);
		for (int count = 0; count < RECORDS_IN_BATCH && writer_take_record(writer);)
			count++;
		pcap_flush(&writer->file);
	}
}

__attribute__((noreturn)) static void writer_run(struct writer *writer, const char *path,
						 pid_t launcher)
{
	int error;

	setsid();
	prctl(PR_SET_NAME, "capture-writer");
	close_all_but((int[]){ writer->dir, writer->socket, writer->file.fd, STDERR_FILENO }, 4);
	writer_follow_run(writer, launcher);
	unlinkat(writer->dir, text_of(CAPTURE_SOCKET, writer->number), 0);
	shutdown(writer->socket, SHUT_RD);
	while (writer_take_record(writer))
		;
	error = pcap_close(&writer->file);
	if (error)
		fprintf(stderr, "verbshim: can't write %s: %s; it ends after %" PRIu64 " bytes\n",
			path, strerror(error), writer->file.written);
	if (writer->dc_segments)
		fprintf(stderr, "verbshim: %s lacks the DC traffic, whose format is not public\n",
			path);
	if (writer->damaged)
		fprintf(stderr, "verbshim: %s lacks %" PRIu64 " messages that came damaged\n", path,
			writer->damaged);
	_exit(error || writer->damaged ? 2 : 0);
}

/* Whoever can enter the fabric may send to a process of this run, and so must be able to tell the capture. */
static void writer_listen(struct writer *writer, const char *fabric)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	int failed;

	writer->dir = open(fabric, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	writer->socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	if (writer->dir < 0 || writer->socket < 0)
		die("can't start the capture: %s", strerror(errno));
	do {
		mode_t mask = umask(0111);

		writer->number = (uint32_t)time_of_day() | 1;
		snprintf(address.sun_path, sizeof(address.sun_path),
			 "/proc/self/fd/%d/" CAPTURE_SOCKET, writer->dir, writer->number);
		failed = bind(writer->socket, (struct sockaddr *)&address, sizeof(address));
		umask(mask);
	} while (failed && errno == EADDRINUSE);
	if (failed)
		die("can't start the capture: %s", strerror(errno));
}

static enum link_type link_of(const struct view *view)
{
	int dir = open(view->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct description description;

	if (dir < 0 || description_read(dir, &description))
		die("can't read the description of %s", view->path);
	close(dir);
	return description.link;
}

/* Returns the capture's number. */
static uint32_t start_writer(struct capture *capture, const struct view *view)
{
	static struct writer writer = { .wire.carry = writer_add_frame };
	enum link_type link = link_of(view);
	pid_t launcher = getpid();
	sigset_t all, before;

	if (link != LINK_ROCE && link != LINK_INFINIBAND)
		die("--pcap shows RoCE and InfiniBand, and this card's link is %s; --trace prints its operations",
		    port_traits_of(link)->link_name);
	if (!strcmp(capture->path, "-"))
		die("--pcap -: standard output is the program's, so name a file or a FIFO");
	writer.wire.link = link;
	pcap_create(&writer.file, capture->path,
		    link == LINK_INFINIBAND ? PCAP_INFINIBAND_IN_ERF : PCAP_ETHERNET);
	writer_listen(&writer, view->sockets);
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	capture->is_regular = writer.file.is_regular;
	capture->writer = fork();
	if (!capture->writer)
		writer_run(&writer, capture->path, launcher);
	if (capture->writer < 0)
		die("can't start the capture: %s", strerror(errno));
	sigprocmask(SIG_SETMASK, &before, NULL);
	close(writer.file.fd);
	close(writer.socket);
	close(writer.dir);
	return writer.number;
}

/* An enclosing run's capture is kept only if it is of this fabric. */
void capture_start(struct capture *capture, const struct view *view)
{
	struct captures outer = captures_named(getenv(CAPTURE_SETTING));
	const char *list = "";
	size_t count = 0;

	for (size_t i = 0; i < MAX_NESTED_CAPTURES; i++) {
		if (!outer.numbers[i] ||
		    access(text_of("%s/" CAPTURE_SOCKET, view->sockets, outer.numbers[i]), F_OK))
			continue;
		list = text_of("%s%08x ", list, outer.numbers[i]);
		count++;
	}
	if (capture->path && count == MAX_NESTED_CAPTURES)
		die("--pcap: %u runs around this one have a capture, and that is the most",
		    MAX_NESTED_CAPTURES);
	if (capture->path)
		list = text_of("%s%08x ", list, start_writer(capture, view));
	if (*list ? setenv(CAPTURE_SETTING, list, 1) : unsetenv(CAPTURE_SETTING))
		die("out of memory");
}

/* A FIFO's reader may never take the rest, so that wait can be interrupted. */
bool capture_finish(const struct capture *capture)
{
	sigset_t interrupts;
	int status = 0;

	if (!capture->path)
		return true;
	sigemptyset(&interrupts);
	sigaddset(&interrupts, SIGINT);
	sigaddset(&interrupts, SIGTERM);
	kill(capture->writer, FINISH_SIGNAL);
	if (!capture->is_regular)
		sigprocmask(SIG_UNBLOCK, &interrupts, NULL);
	waitpid(capture->writer, &status, 0);
	if (WIFSIGNALED(status))
		fprintf(stderr, "verbshim: %s is incomplete, as signal %d killed its writer\n",
			capture->path, WTERMSIG(status));
	return !status;
}
