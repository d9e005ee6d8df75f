/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
#ifndef SOFT_RUN_PROVIDER_H
#define SOFT_RUN_PROVIDER_H

/*
 * Has libibverbs load that provider, in place of an outer run's. It is in one of the libraries' directories;
 * or, if there are none, beside the outer run's. libraries and outer may be NULL.
 */
void provider_choose(const char *name, const char *libraries, const char *outer);

#endif
