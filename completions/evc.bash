# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# bash completion for evc. Commands and options come from --help, and all other names from `evc list`.

# Sets `words` to the line up to the cursor, unquoted. COMP_WORDS is also cut at each = and :.
_evc_split() {
	local line=${COMP_LINE:0:COMP_POINT} word='' quote='' char i

	for ((i = 0; i < ${#line}; i++)); do
		char=${line:i:1}
		case $quote$char in
		\\) i=$((i + 1)) word+=${line:i:1} ;;
		\' | \") quote=$char ;;
		\'\' | \"\") quote= ;;
		[[:space:]]) [[ -z $word ]] || words+=("${word/#\~\//$HOME/}") && word= ;;
		*) word+=$char ;;
		esac
	done
	words+=("$word")
}

# Sets `usage`, and adds to `nouns` (commands or kinds) and to each option's `value` and `section`.
_evc_read_help() {
	local line heading name
	local option='^  (-.)?,? *(--[a-zA-Z0-9-]+)?( ([^ ]+))?'

	{
		read -r usage
		while IFS= read -r line; do
			if [[ $line == [A-Z]*: ]]; then
				heading=$line
			elif [[ $line == '  -'* || $line == '      --'* ]] && [[ $line =~ $option ]]; then
				for name in "${BASH_REMATCH[@]:1:2}"; do
					[[ -z $name ]] || value[$name]=${BASH_REMATCH[4]} section[$name]=$heading
				done
			elif [[ $heading == Commands* || $heading == Kinds* ]] && [[ $line =~ ^\ \ ([a-z-]+) ]]; then
				nouns+=("${BASH_REMATCH[1]}")
			fi
		done
	} < <("${words[0]}" "$@" --help 2>/dev/null)
}

# Proposes each line of stdin that goes on from `typed`. Readline replaces only `tail`.
_evc_propose() {
	local name

	while IFS= read -r name; do
		[[ -z $name || $name != "$typed"* ]] || COMPREPLY+=("$tail${name#"$typed"}")
	done
}

_evc_list() {
	_evc_propose < <("${words[0]}" list "${target[@]}" "$@" 2>/dev/null)
}

# An event string may go on, so no space follows it. One does follow a command or a kind.
_evc_events() {
	((${#COMPREPLY[@]})) || compopt -o nospace
	_evc_list --complete="$typed"
}

# A list of metrics may go on too.
_evc_metrics() {
	typed=${typed##*,}
	compopt -o nospace
	_evc_list --names metric metricgroup
}

_evc_value() {
	case $1:${value[$1]-} in
	--target:*) _evc_list --names target && compopt -o default ;;
	--cpuid:*) _evc_list --names model ;;
	*:PMU) _evc_list --names pmu ;;
	*:EVENT*) _evc_events ;;
	*:METRIC*) _evc_metrics ;;
	*:*FILE* | *:*DIR* | *:*PATH*) compopt -o default ;;
	*:[a-z]*\|*) _evc_propose <<<"${value[$1]//|/$'\n'}" ;;
	esac
}

# The command to measure begins at word $1.
_evc_measured() {
	if (($1 == ${#words[@]} - 1)) && [[ $typed != */* ]]; then
		_evc_propose < <(compgen -c -- "$typed")
	fi
	compopt -o default
}

_evc() {
	local tail=$2 typed usage word command='' option='' i=1
	local -a words=() nouns=() target=()
	local -A value=() section=()

	COMPREPLY=()
	_evc_split
	typed=${words[-1]}
	_evc_read_help
	if ((${#words[@]} > 2)) && [[ " ${nouns[*]} " == *" ${words[1]} "* ]]; then
		command=${words[i++]} nouns=() value=()
		_evc_read_help "$command"
	else
		_evc_read_help --dump-attr
	fi
	for (( ; i < ${#words[@]} - 1; i++)); do
		word=${words[i]}
		if [[ $option ]]; then
			[[ ${section[$option]} != @(Target|Event tables): ]] || target+=("$option" "$word")
			option=
		elif [[ $word == -- ]]; then
			_evc_measured $((i + 1))
			return
		elif [[ $word == --*=* ]]; then
			[[ ${section[${word%%=*}]-} != @(Target|Event tables): ]] || target+=("$word")
		elif [[ $word == -* ]]; then
			option=${value[$word]:+$word}
		elif [[ $usage == *'[--] COMMAND'* ]]; then
			_evc_measured "$i"
			return
		fi
	done

	if [[ $option ]]; then
		_evc_value "$option"
	elif [[ $typed == --*=* ]]; then
		option=${typed%%=*} typed=${typed#*=}
		_evc_value "$option"
	elif [[ $typed == -* ]]; then
		_evc_propose < <(printf '%s\n' "${!value[@]}")
	elif [[ $usage == *'[--] COMMAND'* ]]; then
		_evc_measured "$i"
	else
		[[ -z $command && $i -gt 1 ]] || _evc_propose < <(printf '%s\n' "${nouns[@]}")
		[[ $usage != *EVENT* && $usage != *GLOB* ]] || _evc_events
	fi
}

complete -F _evc evc
