/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/*
 * The files of sysfs that differ between machines, or change with their addresses: GUIDs, LIDs, GIDs and interfaces. They are
 * written when a program looks, whether or not it has a device open.
 */
#ifndef SOFT_UAPI_MACHINE_VIEW_H
#define SOFT_UAPI_MACHINE_VIEW_H

/* A machine that the run has entered has a copy of the view, in a directory of the view with this name and its number. */
#define MACHINE_VIEW "/host-"

/*
 * Brings the calling thread's machine's view up to date. path is the run's view, to which this appends the name of the copy, if
 * it is one. Takes no lock of the process's, does not call malloc(), and keeps errno.
 */
void vshim_soft_update_view(char *path);

#endif
