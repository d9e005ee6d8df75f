# shellcheck shell=bash
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Completion for verbshim. Every name comes from the command itself, so none is repeated here.
# The helpers read $program, $command, $help and $typed, which _verbshim sets.

# Offers the lines of standard input that start with what is typed. Unlike compgen -W, it expands none.
_verbshim_offer()
{
	local name

	while IFS= read -r name; do
		[[ $name != "$typed"* ]] || COMPREPLY+=("$name")
	done
}

_verbshim_ask()
{
	LC_ALL=C "$program" "$@" 2>/dev/null
}

# matrix and compare build rdma-core, so a binary release is of no use to them.
_verbshim_releases()
{
	case $command in
	matrix | compare) _verbshim_ask source --pin --list | sed -n 's/^rdma-core-//p' ;;
	*) _verbshim_ask source --list ;;
	esac
}

# Takes the name that --help gives to an option's value, or to an operand.
_verbshim_value()
{
	case $1 in
	T | TARGET*) _verbshim_offer < <(_verbshim_ask targets | sed 's/ .*//') ;;
	V) _verbshim_offer < <(printf '%s\n' stock shim both) ;;
	NIC) _verbshim_offer < <(sed -n 's/^  --nic=NIC .*: //p' <<<"$help" | sed 's/, /\n/g') ;;
	FAULT)
		compopt -o nospace
		_verbshim_offer < <(sed -n 's/^  --fault=FAULT .*: //p' <<<"$help" | sed 's/, /:\n/g; s/$/:/')
		;;
	LEVEL) _verbshim_offer < <(printf '%s\n' linked loaded conformed) ;;
	S | BEFORE*)
		_verbshim_offer < <(_verbshim_releases)
		_verbshim_value FILE
		;;
	DIR*) compopt -o plusdirs -o filenames ;;
	FILE | LOG | PATH)
		compopt -o filenames
		mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
		;;
	esac
}

# _verbshim_setting [NAME]: offers the names that --help has for --set, or the values of that one.
_verbshim_setting()
{
	local settings

	settings=$(sed -n 's/^  --set=NAME=VALUE //p' <<<"$help" | grep -oE '[a-z_]+=[a-z|]+')
	if [[ $1 ]]; then
		_verbshim_offer < <(sed -n "s/^$1=//p" <<<"$settings" | tr '|' '\n')
	else
		compopt -o nospace
		_verbshim_offer < <(cut -d= -f1 <<<"$settings" | sed 's/$/=/')
	fi
}

# _verbshim_rest COMMAND COUNT: for the word that is COUNT after "--".
_verbshim_rest()
{
	if [[ $1 == run || $1 == vm ]] && [[ $2 -eq 1 && $typed != */* ]]; then
		_verbshim_offer < <(compgen -c -- "$typed")
	else
		compopt -o default
	fi
}

_verbshim()
{
	local program=${1/#\~\//$HOME/} typed=$2 command=${COMP_WORDS[1]} option help value at

	COMPREPLY=()
	if ((COMP_CWORD == 1)); then
		_verbshim_offer < <(_verbshim_ask --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p')
		[[ $typed != -* ]] || _verbshim_offer < <(printf '%s\n' --help --version)
		return
	fi
	for ((at = 2; at < COMP_CWORD; at++)); do
		if [[ ${COMP_WORDS[at]} == -- ]]; then
			_verbshim_rest "$command" $((COMP_CWORD - at))
			return
		fi
	done

	# Bash makes three words of --option=value.
	option=${COMP_WORDS[COMP_CWORD - 1]}
	[[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
	help=$(_verbshim_ask "$command" --help) || return
	value=
	if [[ $option =~ ^--[a-z-]+$ ]]; then
		value=$(sed -n "s/^  \(-., \)\{0,1\}$option=\([^ ]*\).*/\2/p" <<<"$help")
	fi

	if [[ $option == --set && $value ]]; then
		_verbshim_setting
	elif [[ ${COMP_LINE:0:COMP_POINT} =~ \ --set[\ =]+([a-z_]+)=[a-z]*$ ]]; then
		_verbshim_setting "${BASH_REMATCH[1]}"
	elif [[ $value ]]; then
		_verbshim_value "$value"
	elif [[ $typed == -* ]]; then
		_verbshim_offer < <(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
	else
		_verbshim_value "$(sed -n '2s/^[^]]*] //p' <<<"$help")"
	fi
}

complete -F _verbshim verbshim
