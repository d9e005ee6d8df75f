#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
. "$ROOT/tests/lib.sh"
cd "$ROOT"
expect 0 find buildlib ci compat providers tests -name '*.[ch]' \
	-exec clang-format --dry-run --Werror {} +
