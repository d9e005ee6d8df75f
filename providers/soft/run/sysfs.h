/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_SYSFS_H
#define SOFT_RUN_SYSFS_H

#include "fabric/description.h"

/* Creates sys/ and dev/ in that directory, for the card that the description names. */
void sysfs_create(int directory, const struct description *description, bool is_emulated);

#endif
