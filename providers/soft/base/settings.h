/* SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only */
/* The environment variables by which verbshim-run speaks to the device. */
#ifndef SOFT_BASE_SETTINGS_H
#define SOFT_BASE_SETTINGS_H

#define FABRIC_SETTING "VERBSHIM_FABRIC" /* the run's view; without this there is no device */
#define ONE_PROVIDER_SETTING "VERBSHIM_RXE_ONLY"
#define TRACE_SETTING "VERBSHIM_TRACE"
#define FAULTS_SETTING "VERBSHIM_FAULTS"
#define SEED_SETTING "VERBSHIM_SEED"
#define MEMLOCK_SETTING "VERBSHIM_MEMLOCK" /* see memlock.h */
#define STOCK_SETTING "VERBSHIM_STOCK_PROVIDER" /* no bug of the provider's is worked round */
#define BARRIERS_SETTING "VERBSHIM_BARRIERS"
#define TALLY_SETTING "VERBSHIM_TALLY" /* INDEX:PATH, of the innermost run: see check/tally.h */
#define PAYLOAD_SETTING "VERBSHIM_PAYLOAD" /* the most bytes that a run requires */
#define ALLOWED_SETTING "VERBSHIM_ALLOWED" /* kinds of finding */

/* Set by a program before it opens the device: the kinds of misuse that it commits on purpose. */
#define INTENDED_SETTING "VERBSHIM_INTENDED"

/* For the test of that check: a barrier to ignore, as FILE:LINE; and a file that lists those reached. */
#define DROPPED_BARRIER_SETTING "VERBSHIM_DROPPED_BARRIER"
#define BARRIER_LOG_SETTING "VERBSHIM_BARRIER_LOG"

/* A directory of a view that has nothing in it. */
#define EMPTY_DIRECTORY "empty"

/* In /sys: the PCI host controller of the cards, and its node in the device tree. */
#define PCI_DIRECTORY "devices/verbshim"
#define DEVICE_TREE_NODE "firmware/devicetree/base/verbshim"

enum { MAX_FABRIC_PATH = 400, MAX_NIC_NAME = 16 };
enum { MAX_VIEW_PATH = MAX_FABRIC_PATH + sizeof("/nic-") + MAX_NIC_NAME };

#endif
