#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# ci/demo passes in a root of each supported Debian that has nothing but APT, and the checkout.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/clean_root.inc"
repository "$PWD/verbshim.git"

for suite in bookworm trixie; do
	clean_root ''
	has root/etc/os-release "^VERSION_CODENAME=$suite\$"
	git clone -q verbshim.git root/work/verbshim

	# The demo downloads, so it gets this machine's way to the network: a site may have its own CA.
	cp /etc/hosts /etc/resolv.conf root/etc
	[ ! -d /usr/local/share/ca-certificates ] || cp -RL /usr/local/share/ca-certificates root/usr/local/share
	# shellcheck disable=SC2016 # that shell expands it
	expect 0 unshare --mount sh -c 'mount -t proc proc root/proc && mount --rbind /dev root/dev &&
		exec chroot root "$@"' sh env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin \
		http_proxy="${http_proxy:-}" https_proxy="${https_proxy:-}" no_proxy="${no_proxy:-}" \
		/work/verbshim/ci/demo
	has out '^verbshim supplies: pthread_spin_'
	has out ' 18 built, 7 moved data '
	has out '^100 iters in '
	rm -rf root
done
