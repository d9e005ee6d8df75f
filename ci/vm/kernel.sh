#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# kernel.sh FLAVOUR OUT: takes Debian's linux-image-FLAVOUR, as in "amd64" or "6.12-amd64", from this
# machine's APT sources, without root. OUT gets "vmlinuz", and "modules" with names that sort in
# loading order.
set -eu
PATH=$PATH:/usr/sbin:/sbin
flavour=$1 architecture=${1##*-} out=$2

mkdir -p lists/partial cache
: >status
set -- -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
	-o Dir::State::lists="$PWD/lists" -o Dir::State::status="$PWD/status" \
	-o Dir::Cache="$PWD/cache" -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)"

# One unreachable third-party source fails the update, and need not fail this.
apt-get "$@" -qq update || true
image=$(apt-cache "$@" depends "linux-image-$flavour" |
	sed -n 's/^ *Depends: \(linux-image-.*\)/\1/p')
[ -n "$image" ] || {
	echo "error: APT has no linux-image-$flavour, which is Debian's" >&2
	exit 1
}
apt-get "$@" -qq download "$image"
dpkg-deb -x ./*.deb kernel

release=${image#linux-image-}
[ -e kernel/lib ] || ln -s usr/lib kernel/lib
depmod -b kernel "$release"
cp "kernel/boot/vmlinuz-$release" "$out/vmlinuz"

# rxe asks for the checksum by name, and only when a device is made. Some kernels have it built in.
checksum=$(find kernel/lib/ -name 'crc32_generic.ko*')
modprobe -C /dev/null -d kernel -S "$release" --show-depends -a virtio_pci virtio_console \
	9pnet_virtio 9p overlay dummy veth ${checksum:+crc32_generic} rdma_rxe rdma_ucm >order
mkdir "$out/modules"
awk '$1 == "insmod" && !seen[$2]++ { print ++count + 100, $2 }' order | while read -r number file; do
	name=${file##*/}
	xz -dcf "$file" >"$out/modules/$number-${name%.xz}"
done
