// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
char loaded_buffer[1 << 20];
