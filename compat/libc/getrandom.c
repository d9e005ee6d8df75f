// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

static void close_keeping_errno(int fd)
{
	int saved_errno = errno;

	close(fd);
	errno = saved_errno;
}

/* /dev/urandom answers even before it is seeded. /dev/random is readable only afterwards. */
static int wait_for_entropy(unsigned int flags)
{
	struct pollfd pool = { .fd = open("/dev/random", O_RDONLY | O_CLOEXEC), .events = POLLIN };
	int ready;

	if (pool.fd < 0)
		return -1;
	ready = poll(&pool, 1, flags & GRND_NONBLOCK ? 0 : -1);
	close_keeping_errno(pool.fd);
	if (!ready)
		errno = EAGAIN;
	return ready > 0 ? 0 : -1;
}

/* For kernels, or kernel headers, older than 3.17. */
static ssize_t read_device(void *buffer, size_t size, unsigned int flags)
{
	ssize_t count;
	int fd;

	if (flags & ~(unsigned int)(GRND_NONBLOCK | GRND_RANDOM)) {
		errno = EINVAL;
		return -1;
	}
	if (wait_for_entropy(flags))
		return -1;
	fd = open(flags & GRND_RANDOM ? "/dev/random" : "/dev/urandom",
		  O_RDONLY | O_CLOEXEC | (flags & GRND_NONBLOCK ? O_NONBLOCK : 0));
	if (fd < 0)
		return -1;
	count = read(fd, buffer, size);
	close_keeping_errno(fd);
	return count;
}

ssize_t vshim_getrandom(void *buffer, size_t size, unsigned int flags)
{
#ifdef SYS_getrandom
	ssize_t count = syscall(SYS_getrandom, buffer, size, flags);

	if (count >= 0 || errno != ENOSYS)
		return count;
#endif
	return read_device(buffer, size, flags);
}
