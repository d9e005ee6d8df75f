#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Dependencies point one way.
. "$ROOT/tests/lib.sh"

# may_include DIR OTHER...: of the project's headers, DIR includes only its own and the others'.
may_include()
{
	dir=$1
	(cd "$ROOT" && find "$@" -name '*.h') >allowed
	(cd "$ROOT" && find compat providers buildlib ci tests -name '*.h') >all
	echo compat/include/verbshim/arch/select.h >>all
	! grep -q '^compat/' allowed || echo compat/include/verbshim/arch/select.h >>allowed

	# A libc or rdma-core header that we wrap is theirs, not ours.
	grep -vE '^(compat/(adapters/)?overlay|buildlib/rdma-core|tests/e2e/miniature|tests/kernel)/' all >ours
	find "$ROOT/$dir" -name '*.[ch]' -exec sed -n 's/^#include [<"]\(.*\)[>"].*/\1/p' {} + |
		sort -u >included
	[ -s included ] || fail "$dir includes nothing"
	lacks included '\.\./'
	while read -r header; do
		[ -e "/usr/include/$header" ] || ! grep -q "/$header\$" ours ||
			grep -q "/$header\$" allowed || fail "$dir includes $header"
	done <included
}

# includes DIR: prints "A B" for each module A of DIR that includes the header of module B.
includes()
{
	(cd "$1" && grep -rE --include='*.[ch]' '^#[[:space:]]*include "' .) |
		sed 's|^\./||; s/:[^"]*"/ /; s/".*//' | while read -r file header; do
		beside=${file%"${file##*/}"}$header
		[ ! -e "$1/$beside" ] || header=$beside
		[ ! -e "$1/$header" ] || echo "${file%.[ch]} ${header%.h}"
	done
}

# references DIR OBJECTS: prints "A B" for each module A of DIR that uses a symbol of module B. A file
# that has no object below OBJECTS, as in a unity build, is compiled here.
references()
{
	rm -rf objects
	(cd "$1" && find . -name '*.c') | sed 's|^\./||' >sources
	if [ -d "$2" ]; then find "$2" -name '*.c.o'; fi >built
	while read -r file; do
		mkdir -p "objects/$(dirname "$file")"
		if object=$(grep -Fm 1 ".dir/$file.o" built); then
			ln -s "$object" "objects/$file"
		else
			# shellcheck disable=SC2046 # a list of words
			expect 0 cc -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DHAVE_RXE_AH_NUM=0 -DVERSION='""' \
				-I"$1" -I"$ROOT/compat" -I"$ROOT/compat/include" -I"$BUILD/compat/include" \
				-I"$BUILD/compat/adapters/include" $(pkg-config --cflags libnl-3.0) \
				-c "$1/$file" -o "objects/$file"
		fi
	done <sources
	(cd objects && xargs nm -AgP) <sources >table

	# A call of one of libc's functions is no use of the module that interposes on it.
	nm -DP --defined-only --without-symbol-versions "$(cc -print-file-name=libc.so.6)" >of_libc
	sed 's/\.c: / /' table | awk 'NR == FNR { is_libcs[$1]; next } !($2 in is_libcs)' of_libc - >symbols
	awk 'NR == FNR { if ($3 !~ /^[Uvw]$/) home[$2] = $1; next }
		$3 ~ /^[Uvw]$/ && $2 in home { print $1, home[$2] }' symbols symbols
}

# no_circles DIR [TOP]: no modules of DIR depend on each other in a circle. x.c and x.h are one module.
# Symbols count as well as includes, as a header that declares the functions of several files hides a circle.
no_circles()
{
	top=${2:-$ROOT}
	includes "$top/$1" >edges
	references "$top/$1" "$BUILD/$1" >>edges
	[ -s edges ] || fail "the modules of $1 do not use each other"
	tsort edges >/dev/null 2>"$work/err" || fail "$1 has a circle"
}

# circle_in DIR: no_circles finds a circle in that directory of the test's own.
circle_in()
{
	! (no_circles "$1" "$work") 2>complaint || fail "the circle in $1 was missed"
	has complaint "$1 has a circle"
}

mkdir -p by_include/below by_symbol
echo '#include "below/b.h"' >by_include/a.h
echo '#include "a.h"' >by_include/below/b.c
: >by_include/below/b.h
circle_in by_include
echo 'void a(void), b(void);' >by_symbol/all.h
printf '#include "all.h"\nvoid %s(void) { %s(); }\n' a b >by_symbol/a.c
printf '#include "all.h"\nvoid %s(void) { %s(); }\n' b a >by_symbol/b.c
circle_in by_symbol

no_circles ci/doctor
no_circles ci/verbshim
no_circles ci/vm
no_circles providers/soft

may_include compat
may_include providers compat
may_include buildlib compat providers
may_include tests/unit compat providers
may_include tests/conformance compat
may_include ci/doctor compat
may_include ci/vm
may_include ci/verbshim ci/vm providers/soft/nic

# in_order TOP DIR...: each directory of TOP includes only itself and those before it.
in_order()
{
	top=$1 below=none
	shift
	same "$(cd "$ROOT/$top" && printf '%s\n' */ | tr -d / | xargs)" "$(printf '%s\n' "$@" | sort | xargs)" \
		"the list of $top's directories"
	for dir; do
		below="$below|$dir"
		same "$(grep -rhoE '^#include "[a-z]+/' "$ROOT/$top/$dir" | grep -vE "\"($below|libc)/")" '' \
			"what $top/$dir has from above it"
	done
}

in_order ci/verbshim sys elf diag report audit conform explain fetch target build launch matrix compare vm cmd
in_order providers/soft base fabric memory core check nic uapi interpose run

# knows_nothing_of PATTERN DIR...: no file in those directories of the device includes such a header.
knows_nothing_of()
{
	pattern=$1
	shift
	same "$(cd "$ROOT/providers/soft" && grep -rE "^#include .($pattern)" "$@")" '' "what $* should not include"
}

knows_nothing_of 'rdma/' base fabric memory core check interpose run
knows_nothing_of 'fabric/' nic memory
knows_nothing_of 'core/|fabric/|nic/' interpose
knows_nothing_of 'nic/[a-z0-9_]*/' uapi run

# Only interpose/ and the launcher have variables that outlast a call. Constant tables of pointers are no such.
expect 0 nm -f sysv "$(find "$BUILD/providers/soft/CMakeFiles/soft_unit.dir" -name '*.o')"
has out '^vshim_soft_open '
lacks out 'OBJECT.*\|\.t?(data|bss)(\.rel|\.rel\.local)?$'

# In the command, one file starts processes.
same "$(cd "$ROOT/ci" && grep -rlE '\b(g_spawn_[a-z_]+|exec[lv]p?e?|fork|system|popen)\(' verbshim)" \
	verbshim/sys/proc.c
