#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# index.html, in a real browser.
. "$ROOT/tests/lib.sh"
needs_full_run
command -v chromedriver >/dev/null || skip "there is no chromium"
. "$ROOT/tests/e2e/awkward_report.inc"

expect 0 /usr/bin/python3 "$ROOT/tests/e2e/browse.py" whole/index.html armhf-glibc
same "$(sed -n 1p out)" "target;$tree stock;$tree shim"
has out '^closed: fail 0 of 2 built, 0 moved data does not build; [0-9] supplied$'
has out '^error: .*#error "<script>x</script> ]]> &amp; \| ``'
has out '^foreign elements: 0$'
has out '^log: \$ cmake '

# The command that the page shows gives that cell again.
expect 1 sh -c "$(sed -n 's/^command: //p' out)"
same "$(cell report tojson)" "$(cell whole 'select(.target + .variant == "armhf-glibcshim") | tojson')"
