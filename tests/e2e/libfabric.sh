#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# libfabric has each type of endpoint on each device, whatever interfaces the machine has.
. "$ROOT/tests/lib.sh"
# shellcheck source=tests/e2e/network.inc
. "$ROOT/tests/e2e/network.inc"
needs_full_run
needs_own_network
"$ROOT/ci/install-packages" libfabric-bin iproute2

# finds NETWORK DEVICES PROVIDER TYPE DOMAINS
finds()
{
	expect 0 on_network "$1" verbshim run --devices "$2" -- fi_info -p "$3" -t "$4"
	same "$(sed -n 's/^ *domain: //p' out | sort -u | xargs)" "$5"
}

# pings NETWORK DEVICES DOMAIN
pings()
{
	# shellcheck disable=SC2016 # for the inner shell
	expect 0 on_network "$1" verbshim run --devices "$2" --require-traffic=80000 -- timeout 180 sh -ec \
		'. "$0"; serve "$@"; "$@" 127.0.0.1; wait $!' "$ROOT/tests/servers/serve.inc" \
		fi_pingpong -p verbs -e msg -d "$3" -c -I 10 -S 4096
}

for network in loopback ethernet; do
	finds $network 1 verbs FI_EP_MSG rxe0
	finds $network 3 verbs FI_EP_MSG 'rxe0 rxe1 rxe2'
	finds $network 3 'verbs;ofi_rxm' FI_EP_RDM 'rxe0 rxe1 rxe2'
	finds $network 3 verbs FI_EP_DGRAM 'rxe0-dgram rxe1-dgram rxe2-dgram'
	pings $network 1 rxe0
	pings $network 3 rxe0
	pings $network 3 rxe2
done
