#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Drops each barrier of each modelled provider in turn. docs/barriers.md gives these counts, and the reasons.
. "$ROOT/tests/lib.sh"
needs_full_run

grep -v '^#' "$ROOT/tests/e2e/barriers.tsv" >table
expect 0 verbshim source 65.0
tree=$(cat out)

# The table has every barrier but those of mlx5's steering and VFIO, which no model reaches.
for nic in $(cut -f1 table | uniq); do
	grep -rnE --exclude='dr_*' --exclude='mlx5_vfio*' \
		'^[[:space:]]*(udma_[a-z_]+_barrier|mmio_(wc_[a-z]+|flush_writes))\(' "$tree/providers/$nic" |
		sed "s|.*/providers/$nic/\\([^:]*:[0-9]*\\):.*|$nic	\\1|"
done | sort >found
same "$(cut -f1,2 table | sort)" "$(cat found)" "the list of barriers"

for name in efa_srd irdma_queues; do
	expect 0 cc -o $name -I"$ROOT/tests/adapters" -I"$ROOT/tests/stress" "$ROOT/tests/device/$name.c" -lefa -libverbs
done

# checks STATUS NIC SETTING COMMAND...
checks()
{
	status=$1 model=$2 setting=$3
	shift 3
	expect "$status" env "$setting" verbshim run --source 65.0 --nic "$model" --check-barriers -- timeout 120 "$@" </dev/null
}

while IFS='	' read -r nic place outcome command; do
	[ "$outcome" != unreached ] || continue
	case $command in
	env\ * | ./*) ;;
	*) command="verbshim-conformance --filter $command" ;;
	esac
	site=providers/$nic/$place
	rm -f reached
	# shellcheck disable=SC2086 # a command and its arguments
	checks 0 "$nic" "VERBSHIM_BARRIER_LOG=$PWD/reached" $command
	has reached "^$site$"
	cat reached >>all-reached
	[ "$outcome" = caught ] && wanted=1 || wanted=0
	# shellcheck disable=SC2086
	checks $wanted "$nic" "VERBSHIM_DROPPED_BARRIER=$site" $command

	# efa reads a CQE with no conversion, so it takes the poison for a QP's number, and only fails.
	cat out err >said
	[ "$outcome" != caught ] || [ "$site" = providers/efa/verbs.c:602 ] ||
		has said "barrier: $nic: providers/$nic/[a-z]+\\.[ch]:[0-9]+: "
done <table

same "$(awk '$3 == "unreached" { print "providers/" $1 "/" $2 }' table | grep -Fxf all-reached)" '' "what is reached after all"
for nic in $(cut -f1 table | uniq); do
	has "$ROOT/docs/barriers.md" "$(awk -v nic="$nic" '$1 == nic { all++; count[$3]++ }
		END { printf "^\\| %s \\| %d \\| %d \\| %d \\|", nic, all, all - count["unreached"], count["caught"] }' table)"
done
