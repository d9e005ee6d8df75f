// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* Opens the first device twice, and prints how each failed and how many descriptors were lost. */
#include <errno.h>
#include <infiniband/verbs.h>
#include <stdio.h>
#include <unistd.h>

static int lowest_free_descriptor(void)
{
	int fd = dup(STDOUT_FILENO);

	close(fd);
	return fd;
}

int main(void)
{
	struct ibv_device **devices = ibv_get_device_list(NULL);
	int before = lowest_free_descriptor();

	if (!devices || !devices[0])
		return 1;
	for (int i = 0; i < 2; i++) {
		errno = 0;
		if (ibv_open_device(devices[0]))
			fputs("opened ", stdout);
		else
			fputs(errno == EOPNOTSUPP ? "EOPNOTSUPP " : "other ", stdout);
	}
	printf("leaked %d\n", lowest_free_descriptor() - before);
	return 0;
}
