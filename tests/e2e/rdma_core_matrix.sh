#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Real rdma-core passes on the main targets.
. "$ROOT/tests/lib.sh"
set -- --target armel-uclibc-linuxthreads --target x86_64-glibc
[ -z "${TEST_FULL:-}" ] || set -- "$@" --target x86_64-uclibc-linuxthreads --target armhf-glibc \
	--target mips-glibc --target x86_64-musl

for release in 65.0 ${TEST_FULL:+56.1}; do
	expect 0 verbshim matrix --source "$release" --variant shim --cflags "$cflags" \
		--out report "$@"
	cat out
	providers=$(find "$(verbshim source "$release")/providers" -mindepth 1 -maxdepth 1 -type d |
		wc -l)
	same "$(cell report '[.status, (.providers | length)] | join(" ")' | uniq -c | xargs)" \
		"$(($# / 2)) pass $providers"
	same "$(cell report 'select(.reached != "conformed") | .target, .reached' | xargs)" \
		'' "what has not conformed"
	same "$(cell report 'del(.checks.headers_cxx) | .checks[].status' | sort -u)" \
		pass "every check"
	same "$(cell report '.checks | length' | sort -u)" 16 "the number of checks"
	same "$(cell report '["hfi1verbs", "mlx4", "mlx5", "rxe"] - .exercised | length' | sort -u)" 0 \
		"how many of the providers for every CPU moved no data"
	models=$(grep -c '^NIC(' "$ROOT/providers/soft/nic/nics.def")
	has out "^x86_64-glibc .* $providers built, $models moved data "
done
