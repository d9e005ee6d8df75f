#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# On LinuxThreads the device waits for none of libc's locks, and has a thread where libc can start none.
. "$ROOT/tests/lib.sh"
target=x86_64-uclibc-linuxthreads

expect 0 cmake -S "$ROOT" -B build -G Ninja -DCMAKE_TOOLCHAIN_FILE="$(toolchain $target)" \
	-DCMAKE_BUILD_TYPE=None -DVERBSHIM_WERROR=ON -DVERBSHIM_DEVICE=ON
expect 0 ninja -C build verbshim-soft-static

# A cloned thread may share its process ID with the program, and so miss the signal that ends such a wait.
expect 0 nm -uP "$(find build/providers/soft/CMakeFiles/soft_unit.dir -name '*.o')"
has out '^clone '
lacks out '^([cmv]|re)alloc|^(free|aligned_alloc|(posix_)?memalign|strn?dup|v?asprintf|realpath|glob(64)?) '
lacks out '^(f(d|re)?open(64)?|v?f?printf|f?puts|fwrite|getline|(open|scan)dir(64)?|localtime|syslog) '
lacks out '^(pthread_(mutex_(un|try)?lock|cond_|rwlock_|once)|sem_)'

# Prints whether libc starts a thread, and how many tasks an open device adds to the process.
cat >program.c <<'END'
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
static void *nothing(void *argument) { return argument; }
static int tasks(void)
{
	DIR *dir = opendir("/proc/self/task");
	int count = 0;

	while (readdir(dir))
		count++;
	closedir(dir);
	return count;
}
int main(void)
{
	int before = tasks(), device = open("/dev/infiniband/rdma_cm", O_RDWR), added = tasks() - before;
	pthread_t thread;

	if (device < 0 || close(device) || open("/dev/infiniband/rdma_cm", O_RDWR) < 0)
		return 1;
	printf("%s, %d\n", pthread_create(&thread, NULL, nothing, NULL) ? "no threads" : "threads", added);
	return 7;
}
END
expect 0 verbshim cc $target -- -static -pthread -o program program.c \
	@build/providers/soft/verbshim-soft.wraps "$(find build -name libverbshim-soft.a)"

# A thread of LinuxThreads is a process of its own, and a cloned one is a task of the program's.
expect 7 verbshim-run --no-adoption -- ./program
same "$(cat out)" 'threads, 0'
expect 7 verbshim-run --no-adoption -- qemu-x86_64 ./program
same "$(cat out)" 'no threads, 1'
