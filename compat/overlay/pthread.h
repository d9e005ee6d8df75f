/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#pragma GCC system_header
#include_next <pthread.h>

#ifndef VSHIM_OVERLAY_PTHREAD_H
#define VSHIM_OVERLAY_PTHREAD_H
#include <verbshim/config.h>

#if VSHIM_SUPPLIES_SPINLOCK
#include <verbshim/spinlock.h>
#define pthread_spin_init vshim_spin_init
#define pthread_spin_destroy vshim_spin_destroy
#define pthread_spin_lock vshim_spin_lock
#define pthread_spin_trylock vshim_spin_trylock
#define pthread_spin_unlock vshim_spin_unlock
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* libc's own macros show whether the program has asked for the types that these need. */
#if VSHIM_SUPPLIES_BARRIER && defined(PTHREAD_BARRIER_SERIAL_THREAD)
int vshim_barrier_init(pthread_barrier_t *, const pthread_barrierattr_t *, unsigned int);
int vshim_barrier_destroy(pthread_barrier_t *);
int vshim_barrier_wait(pthread_barrier_t *);
int vshim_barrierattr_init(pthread_barrierattr_t *);
int vshim_barrierattr_destroy(pthread_barrierattr_t *);
int vshim_barrierattr_getpshared(const pthread_barrierattr_t *, int *);
int vshim_barrierattr_setpshared(pthread_barrierattr_t *, int);
#define pthread_barrier_init vshim_barrier_init
#define pthread_barrier_destroy vshim_barrier_destroy
#define pthread_barrier_wait vshim_barrier_wait
#define pthread_barrierattr_init vshim_barrierattr_init
#define pthread_barrierattr_destroy vshim_barrierattr_destroy
#define pthread_barrierattr_getpshared vshim_barrierattr_getpshared
#define pthread_barrierattr_setpshared vshim_barrierattr_setpshared
#endif

#if VSHIM_SUPPLIES_THREAD_AFFINITY && defined(CPU_SETSIZE)
int vshim_setaffinity(pthread_t, size_t, const cpu_set_t *);
int vshim_getaffinity(pthread_t, size_t, cpu_set_t *);
#define pthread_setaffinity_np vshim_setaffinity
#define pthread_getaffinity_np vshim_getaffinity
#endif

#if VSHIM_SUPPLIES_THREAD_NAME && defined(_GNU_SOURCE)
int vshim_setname(pthread_t, const char *);
#define pthread_setname_np vshim_setname
#endif

#if VSHIM_SUPPLIES_COND_CLOCK
int vshim_cond_init(pthread_cond_t *, const pthread_condattr_t *);
int vshim_cond_timedwait(pthread_cond_t *, pthread_mutex_t *, const struct timespec *);
#ifdef __cplusplus
/* Calls only: libstdc++ makes weak references to these names, which no archive would satisfy. */
#define pthread_cond_init(...) vshim_cond_init(__VA_ARGS__)
#define pthread_cond_timedwait(...) vshim_cond_timedwait(__VA_ARGS__)
#else
#define pthread_cond_init vshim_cond_init
#define pthread_cond_timedwait vshim_cond_timedwait
#endif
#endif

#ifdef __cplusplus
}
#endif

#endif
