#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The suite between two machines catches each fault that one of them has, and passes between the models.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/peer.inc"
needs_full_run
as_ordinary_user

# lost_completion would strike the message that is sent before any case, and so end the run.
verbshim-conformance --peer unused --list | cut -f1 >paired
awk 'NR == FNR { is_paired[$1]; next } $2 in is_paired && $1 != "lost_completion"' paired \
	"$ROOT/tests/faults/faults.tsv" >faults
has faults '^flipped_bit'
while read -r fault name; do
	with_fault "$fault" "$name" </dev/null
done <faults
echo "$(wc -l <faults) faults were caught"

for pair in irdma,bnxt_re,ethernet mlx4,rxe,ethernet hfi1,mlx5,infiniband qib,mlx4,infiniband siw,siw efa,efa; do
	IFS=, read -r listener caller layer <<END
$pair
END
	set -- ${layer:+--set "link_layer=$layer"}
	listening board on_fabric --nic "$listener" "$@" -- verbshim conform --listen 127.0.0.1:0
	expect 0 on_fabric --nic "$caller" "$@" --require-traffic -- verbshim conform --peer "$endpoint" --out models
	ends_with 0 "$pid"
	is_whole models
	echo "$pair: $(tail -n 1 out)"
done
