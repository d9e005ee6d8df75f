#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# A default cell on a 32-bit CPU catches each of ten faults that compile without a word, and names the provider.
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/e2e/planted.inc
. "$ROOT/tests/e2e/planted.inc"
needs_full_run
set -- verbshim matrix --source 65.0 --target armhf-glibc --variant shim --cflags "$cflags" --out report

expect 0 "$@"
cell report '.exercised[]' | grep -v '^mlx[45]$' >others

# A cell tries each provider alone, so one build serves for a fault in each of two.
while IFS='|' read -r kind file5 function5 edit5 && IFS='|' read -r _ file4 function4 edit4; do
	plant mlx5.patch "$file5" "$function5" "$edit5"
	plant mlx4.patch "$file4" "$function4" "$edit4"
	expect 1 "$@" --patch mlx5.patch --patch mlx4.patch </dev/null
	cell report .reason | tee reason
	has reason '^data does not move correctly through mlx5, mlx4: '
	same "$(cell report '.exercised[]')" "$(cat others)" "what moves data despite a fault of $kind"
done <<'END'
byte order|mlx5/qp.c|set_raddr_seg|s/htobe32\(rkey\)/rkey/
byte order|mlx4/cq.c|mlx4_parse_cqe|s/be32toh\(cqe->byte_cnt\)/cqe->byte_cnt/
byte order|mlx5/cq.c|mlx5_cq_read_wc_byte_len|s/be32toh//
byte order|mlx4/qp.c|set_atomic_seg|s/htobe64\((wr->wr.atomic.swap)\)/\1/
truncation|mlx5/srq.c|mlx5_post_srq_recv|s/htobe64\(/&(uintptr_t)/
truncation|mlx4/qp.c|set_raddr_seg|s/htobe64\(/&(uintptr_t)/
ring wrap|mlx5/qp.c|_mlx5_post_send|s/dpseg == qend/0/
truncation|mlx4/qp.c|__set_data_seg|s/htobe64\(/&(uintptr_t)/
ring wrap|mlx5/qp.c|set_data_inl_seg|s/wqe \+ len > qend/0/
ring wrap|mlx4/qp.c|_mlx4_post_recv|s/\(ind \+ 1\) & \(qp->rq.wqe_cnt - 1\)/ind + 1/; s/qp->rq.head & \(qp->rq.wqe_cnt - 1\)/qp->rq.head/
END
