#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Ordinary users share a fabric just where its directory lets them write.
. "$ROOT/tests/lib.sh"
. "$ROOT/tests/e2e/hosts.inc"
[ "$(id -u)" -eq 0 ] || skip "only root can start the runs of several users"
stage_for_others
umask 077

# as USER GROUPS COMMAND...
as()
{
	user=$1 groups=$2
	shift 2
	setpriv --reuid "$user" --regid "$user" --groups "$groups" "$@"
}
ann=61001 bob=61002 eve=61003 team=61000

# starts FABRIC [WRAPPER...]: ann's server listens there.
starts()
{
	fabric=$1
	shift
	serve setpriv --reuid $ann --regid $ann --groups $team "$@" verbshim run --fabric "$fabric" -- \
		timeout 120 rping -s -C 3 -V
}

# A name, and a directory that the run has made, are one user's.
starts name
is_rejected 127.0.0.1 as $bob $team verbshim run --fabric name
pings 127.0.0.1 as $ann $team verbshim run --fabric name
starts tmp/new
refused "can't share a fabric in tmp/new: Permission denied" as $bob $team verbshim run --fabric tmp/new -- true
pings 127.0.0.1 as $ann $team verbshim run --fabric tmp/new

# shares DIRECTORY [WRAPPER...]: bob can join ann there, and capture what she sends. Eve can't reach a file of it.
shares()
{
	starts "$@"
	refused 'Permission denied' as $eve $eve verbshim run --fabric "$1" -- true
	expect 1 as $eve $eve test -w "$1/verbshim-fabric/locks"
	pings 127.0.0.1 as $bob $team verbshim run --fabric "$1" --pcap tmp/bob.pcap
	lacks err '^verbshim'
	same "$(ls -A "$1")" '' "what is left"
}
install -d -m 775 -g $team group
shares ./group
install -d -m 755 -o $ann listed
setfacl -m user:$bob:rwx listed
shares ./listed

# What one user's killed run leaves in a sticky directory does not hinder the next user.
install -d -m 1777 public
expect 137 as $eve $eve setsid --wait verbshim run --fabric ./public --devices 2 -- sh -c 'kill -KILL 0'
expect 0 flock --timeout 60 public/verbshim-fabric true
starts ./public
pings 127.0.0.1 as $bob $bob verbshim run --fabric ./public --devices 1

# As in rootless containers, each user is root in a namespace that lacks the directory's group.
as $ann $team unshare --map-root-user true || skip "an ordinary user can't make a user namespace"
install -d -m 2775 -g $team setgid
shares ./setgid unshare --map-root-user
starts name unshare --map-root-user
is_rejected 127.0.0.1 as $bob $team unshare --map-root-user verbshim run --fabric name
pings 127.0.0.1 as $ann $team verbshim run --fabric name
