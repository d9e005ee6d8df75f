// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "run/pcap.h"

#include <endian.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/wire.h"
#include "run/die.h"

#define NANOSECOND_MAGIC 0xa1b23c4dU

enum { MAJOR_VERSION = 2, MINOR_VERSION = 4, SNAP_LENGTH = 262144, FRAME_HEADER = 16 };
enum { ERF_HEADER = 16, ERF_INFINIBAND = 21, ERF_VARYING_LENGTH = 4 };
enum { NS_PER_SECOND = 1000 * 1000 * 1000 };

/* Of the buffer's first `done` bytes, how many are whole frames. The file's header goes by itself. */
static size_t whole_frames_in(const struct pcap *pcap, size_t done)
{
	size_t whole = 0;
	uint32_t size;

	while (pcap->written && done - whole >= FRAME_HEADER) {
		memcpy(&size, pcap->buffer + whole + FRAME_HEADER - sizeof(size), sizeof(size));
		if (done - whole - FRAME_HEADER < le32toh(size))
			break;
		whole += FRAME_HEADER + le32toh(size);
	}
	return whole;
}

void pcap_flush(struct pcap *pcap)
{
	size_t done = 0;

	while (!pcap->error && done < pcap->buffered) {
		ssize_t size = write(pcap->fd, pcap->buffer + done, pcap->buffered - done);

		if (size > 0)
			done += (size_t)size;
		else if (!size || errno != EINTR)
			pcap->error = size ? errno : ENOSPC;
	}
	pcap->written += pcap->error ? whole_frames_in(pcap, done) : done;
	pcap->buffered = 0;
	if (pcap->error && done && pcap->is_regular && ftruncate(pcap->fd, (off_t)pcap->written))
		pcap->error = errno;
}

/* Its time is in seconds, with 32 bits of fraction. */
static uint8_t *put_erf_header(uint8_t *at, uint64_t time, size_t size)
{
	at = put_le(at, 4, (time % NS_PER_SECOND << 32) / NS_PER_SECOND);
	at = put_le(at, 4, time / NS_PER_SECOND);
	at = put_be(at, 2, ERF_INFINIBAND << 8 | ERF_VARYING_LENGTH);
	return put_be(put_be(at, 2, ERF_HEADER + size), 4, size);
}

void pcap_add(struct pcap *pcap, uint64_t time, const uint8_t *frame, size_t size)
{
	bool is_in_erf = pcap->link == PCAP_INFINIBAND_IN_ERF;
	size_t whole = size + (is_in_erf ? ERF_HEADER : 0);
	uint8_t *at;

	if (sizeof(pcap->buffer) - pcap->buffered < FRAME_HEADER + whole)
		pcap_flush(pcap);
	at = put_le(pcap->buffer + pcap->buffered, 4, time / NS_PER_SECOND);
	at = put_le(at, 4, time % NS_PER_SECOND);
	at = put_le(put_le(at, 4, whole), 4, whole);
	put_copy(is_in_erf ? put_erf_header(at, time, size) : at, frame, size);
	pcap->buffered += FRAME_HEADER + whole;
}

int pcap_close(struct pcap *pcap)
{
	pcap_flush(pcap);
	return close(pcap->fd) && !pcap->error ? errno : pcap->error;
}

/* A file system that has no modes or no locks refuses those calls, and the file is then used as it is. */
static void take_regular_file(int fd, const char *path, const struct stat *status)
{
	if (flock(fd, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
		die("--pcap %s: another run is writing that file", path);
	if (status->st_mode & 077 && fchmod(fd, status->st_mode & 0700) &&
	    status->st_uid != geteuid() && status->st_size)
		die("--pcap %s: that file is another user's, and can't be made private", path);
	if (ftruncate(fd, 0))
		die("can't write %s: %s", path, strerror(errno));
}

void pcap_create(struct pcap *pcap, const char *path, enum pcap_link link)
{
	uint8_t *at = pcap->buffer;
	sigset_t raised_by_write, before;
	struct stat status;

	pcap->fd = open(path, O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC, 0600);
	if (pcap->fd < 0 || fstat(pcap->fd, &status))
		die("can't write %s: %s", path, strerror(errno));
	pcap->link = link;
	pcap->is_regular = S_ISREG(status.st_mode);
	if (pcap->is_regular)
		take_regular_file(pcap->fd, path, &status);
	at = put_le(at, 4, NANOSECOND_MAGIC);
	at = put_le(put_le(at, 2, MAJOR_VERSION), 2, MINOR_VERSION);
	at = put_le(put_le(put_le(at, 8, 0), 4, SNAP_LENGTH), 4, link);
	pcap->buffered = (size_t)(at - pcap->buffer);

	sigemptyset(&raised_by_write);
	sigaddset(&raised_by_write, SIGPIPE);
	sigaddset(&raised_by_write, SIGXFSZ);
	sigprocmask(SIG_BLOCK, &raised_by_write, &before);
	pcap_flush(pcap);
	if (pcap->error)
		die("can't write %s: %s", path, strerror(pcap->error));
	sigprocmask(SIG_SETMASK, &before, NULL);
}
