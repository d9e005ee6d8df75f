#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The lock and the ring hold on a weak memory with the orders that their sources give, and fail with
# any one barrier weakened.
. "$ROOT/tests/lib.sh"
command -v spin >/dev/null || skip "no spin"

cp "$ROOT"/tests/model/*.pml .
ring=$ROOT/providers/soft/fabric/ring.c
cat "$ROOT/compat/libc/spinlock.c" "$ROOT/compat/include/verbshim/spinlock.h" >lock.c
atomic='\b(__atomic_|__sync_|atomic_|VSHIM_ARCH_TEST_AND_SET)\w*\('

# Prints "NAME ORDER" for each operation, under the name that ring.pml knows it by.
ring_orders()
{
	awk '/^[a-z].*\(/ { caller = $0; sub(/\(.*/, "", caller); sub(/.*[ *]/, "", caller); n = 0 }
	/^\t/ { text = text $0 }
	/[;{]$/ {
		while (match(text, /(load|store|fence)\(/)) {
			name = substr(text, RSTART, RLENGTH - 1)
			if (substr(text, 1, RSTART - 1) ~ /signal_$/)
				name = "signal_" name
			text = substr(text, RSTART + RLENGTH)
			if (name !~ /fence/) {
				field = text
				sub(/[[,].*/, "", field)
				sub(/.*[>.]/, "", field)
				name = name "_" field
			}
			match(text, /(RELAXED|ACQUIRE|RELEASE|ACQ_REL|SEQ_CST)\)/)
			print caller "_" (++n) "_" name, substr(text, RSTART, RLENGTH - 1)
		}
		text = ""
	}' "$ring"
}

# The same for lock.pml. What it does not know is left as it is.
lock_orders()
{
	take=$(sed -n 's/^#define VSHIM_ARCH_TEST_AND_SET(word) //p' "$ROOT/compat/arch/select.h")
	grep -ohE "${atomic}[^)]*\)?" lock.c |
		sed -E -e "s/^VSHIM_ARCH_TEST_AND_SET.*/$take/" \
			-e 's/^__sync_lock_test_and_set\(.*/lock_take ACQUIRE/' \
			-e 's/^__sync_lock_release\(.*/lock_release RELEASE/' \
			-e 's/^__atomic_exchange_n\(.*, 1, __ATOMIC_(.*)\)/lock_take \1/' \
			-e 's/^__atomic_store_n\(.*, 0, __ATOMIC_(.*)\)/lock_release \1/' \
			-e 's/^__atomic_load_n\(.*, __ATOMIC_(.*)\)/lock_look \1/' | sort -u
}

# build MODEL BOUND...
build()
{
	model=$1
	shift
	{
		for bound; do
			echo "#define ${bound%=*} ${bound#*=}"
		done
		awk '{ print "#define", $1, "BARRIER(" NR ", " $2 ")" }' orders
		echo "#include \"$model.pml\""
	} >whole.pml
	expect 0 spin -a whole.pml
	expect 0 cc -w ${TEST_FULL:+-O1} -DSAFETY -DNOREDUCE -DCOLLAPSE -DVECTORSZ=4096 -o pan pan.c
}

holds()
{
	expect 0 env WEAKENED=0 ./pan -n -m100000 -w22
	has out 'errors: 0$'
	lacks out 'too small|not completed|out of memory'
}

# breaks NUMBER...: with each of those barriers weakened, and not by outgrowing the model.
breaks()
{
	[ $# -gt 0 ] || fail "there is no barrier to weaken"
	for barrier; do
		expect 0 env WEAKENED="$barrier" ./pan -n -m100000 -w22
		has out 'assertion violated'
		lacks out 'assertion violated.*(newest.*\+1\)<|array index)'
	done
}

# barriers PATTERN: the numbers of the operations with such a name that order anything.
barriers()
{
	awk -v names="$1" '$1 ~ names && $1 !~ /signal_fence/ && $2 != "RELAXED" { print NR }' orders
}

same "$(grep -E "$atomic|asm|volatile|_Atomic" "$ring" | tr -d '\t')" "\
#define load(shared, order) le32toh(__atomic_load_n(shared, __ATOMIC_##order))
#define store(shared, value, order) __atomic_store_n(shared, htole32(value), __ATOMIC_##order)
#define fence(order) __atomic_thread_fence(__ATOMIC_##order)
__atomic_signal_fence(__ATOMIC_SEQ_CST);" "what ring.c's atomics are made of"
same "$(grep -cE '\*lock = ' lock.c)" 1 "the count of plain stores to the lock, with vshim_spin_init()'s,"

{ ring_orders && lock_orders; } >orders
while read -r name _; do
	grep -qwF -- "$name" ring.pml lock.pml || fail "the model does not know $name"
done <orders
same "$(cut -d ' ' -f 1 orders | uniq -d)" '' "what has more than one order"
grep -ohE '\b(lock_\w+|\w+_[0-9]_\w+)' ring.pml lock.pml >known
while read -r name; do
	grep -q "^$name " orders || fail "the source no longer has $name"
done <known

of_waking='^(waits_for_room|ring_ask_to_be_woken|ring_before_waking)_'

build litmus
holds
breaks 1 2 3 4 5 6 7 8 9

build lock THREADS=2 ROUNDS=3
holds
# shellcheck disable=SC2046 # lists of numbers
breaks $(barriers ^lock_)

build packets SLOTS=2 LANES=1 PACKETS=3
holds
# shellcheck disable=SC2046
breaks $(barriers . | grep -vxF "$(barriers "^lock_|$of_waking")")
breaks "$(sed -n 's/^#define STAMP_GROWS_OLD //p' ring.pml)"

build waking SLOTS=1 PACKETS=3 PARKS=0 WRITER_POLLS=1 READER_POLLS=0
holds
# shellcheck disable=SC2046
breaks $(barriers "$of_waking")

build waking SLOTS=2 PACKETS=2 PARKS=1 WRITER_POLLS=0 READER_POLLS=1
holds

[ -n "${TEST_FULL:-}" ] || exit 0
build lock THREADS=3 ROUNDS=2
holds
build packets SLOTS=2 LANES=2 PACKETS=4
holds
build waking SLOTS=2 PACKETS=3 PARKS=1 WRITER_POLLS=0 READER_POLLS=0
holds
build waking SLOTS=1 PACKETS=3 PARKS=0 WRITER_POLLS=1 READER_POLLS=1
holds
