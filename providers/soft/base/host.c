// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
#include "base/host.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

/*
 * A program's ThreadSanitizer would see the device's copies, but not the queues that order them. A
 * device that is itself built with the sanitizer hides nothing.
 */
#define TSAN_ANNOTATION(name)                                                                      \
	__attribute__((weak, visibility("default"))) void name(const char *, int)
TSAN_ANNOTATION(AnnotateIgnoreWritesBegin);
TSAN_ANNOTATION(AnnotateIgnoreWritesEnd);

#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#define HIDES_RACES false
#else
#define HIDES_RACES true
#endif

void interruptions_disable(struct interruptions *saved)
{
	sigset_t blocked;

	sigfillset(&blocked);
	sigdelset(&blocked, SIGSEGV);
	sigdelset(&blocked, SIGBUS);
	sigdelset(&blocked, SIGSYS);
	pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &saved->cancel_state);
	pthread_sigmask(SIG_BLOCK, &blocked, &saved->signals);
}

void interruptions_restore(const struct interruptions *saved)
{
	int cause = errno;

	pthread_sigmask(SIG_SETMASK, &saved->signals, NULL);
	pthread_setcancelstate(saved->cancel_state, NULL);
	errno = cause;
}

void *malloc_uninterrupted(size_t size)
{
	struct interruptions saved;
	void *memory;

	interruptions_disable(&saved);
	memory = malloc(size);
	interruptions_restore(&saved);
	return memory;
}

SLOW_PATH void free_uninterrupted(void *memory)
{
	struct interruptions saved;

	interruptions_disable(&saved);
	free(memory);
	interruptions_restore(&saved);
}

/* The key would cost a post a twentieth of its time. Other libcs may have no TLS, or none for a library. */
#if defined(__GLIBC__) && !defined(__UCLIBC__)
static _Thread_local volatile sig_atomic_t inside_mark __attribute__((tls_model("initial-exec")));

bool thread_is_inside(__attribute__((unused)) pthread_key_t key)
{
	return inside_mark;
}

static bool mark_thread(__attribute__((unused)) struct host *host, bool is_inside)
{
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	inside_mark = is_inside;
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	return true;
}
#else
bool thread_is_inside(pthread_key_t key)
{
	return pthread_getspecific(key);
}

static bool mark_thread(struct host *host, bool is_inside)
{
	return !pthread_setspecific(host->is_inside, is_inside ? host : NULL);
}
#endif

bool host_enter(struct host *host)
{
	if (thread_is_inside(host->is_inside) || !mark_thread(host, true))
		return false;
	if (HIDES_RACES && AnnotateIgnoreWritesBegin)
		AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
	return true;
}

void host_leave(struct host *host)
{
	if (HIDES_RACES && AnnotateIgnoreWritesEnd)
		AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
	mark_thread(host, false);
}

void host_lock(struct host *host)
{
	pthread_mutex_lock(&host->lock);
	STORE(host->lock_count, host->lock_count + 1, SEQ_CST);
}

void host_unlock(struct host *host)
{
	STORE(host->lock_count, host->lock_count + 1, RELEASE);
	pthread_mutex_unlock(&host->lock);
}

/* A placeholder is a directory, so a write to one fails with EBADF, as if the number were still free. */
void host_lock_to_open(struct host *host)
{
	struct pollfd standard[] = { { .fd = 0 }, { .fd = 1 }, { .fd = 2 } };
	struct interruptions saved;

	interruptions_disable(&saved);
	host_lock(host);
	host->opener = saved;
	STORE(host->open_count, host->open_count + 1, SEQ_CST);
	poll(standard, ARRAY_SIZE(standard), 0);
	for (size_t i = 0; i < ARRAY_SIZE(standard); i++)
		host->placeholders[i] =
			standard[i].revents & POLLNVAL ? open("/", O_RDONLY | O_CLOEXEC) : -1;
}

void host_unlock_after_open(struct host *host)
{
	struct interruptions saved = host->opener;
	int cause = errno;

	for (size_t i = 0; i < ARRAY_SIZE(host->placeholders); i++)
		if (host->placeholders[i] >= 0)
			close(host->placeholders[i]);
	STORE(host->open_count, host->open_count + 1, RELEASE);
	host_unlock(host);
	errno = cause;
	interruptions_restore(&saved);
}
