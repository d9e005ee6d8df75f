/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_SYSFS_H
#define SOFT_RUN_SYSFS_H

#include "run/machine.h"

/* Creates sys/ and dev/ in that directory, for the card that the machine's description names. */
void sysfs_create(int directory, const struct machine *machine, bool is_emulated);

#endif
