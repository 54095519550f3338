#!/bin/sh
# SPDX-License-Identifier: MIT
# No input gets a control character into what any command prints.
. "$(dirname "$0")/../support/live.sh"
cd "$scratch"
import=$(dirname "$EVC")/evc-import

# clean COMMAND... allows newlines, and tabs that are not the input's. C1 controls are \302\200-\237 in
# UTF-8, and a lone \200-\237 is no UTF-8 at all.
clean() {
	status=0
	"$@" >output 2>&1 </dev/null || status=$?
	case $status in
	0 | 1 | 2 | 12[5-7]) ;;
	*) fail "$(echo "$*" | cat -v) gave $status: $(cat -v output)" ;;
	esac
	if grep -aqP '[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]|x\t' output ||
		! iconv -f UTF-8 -t UTF-8 output >/dev/null 2>&1; then
		echo "FAIL: $(echo "$*" | cat -v) prints"
		cat -vT output | grep -E '\^[][A-Z?]|M-' | head -n 5
		failed=1
	fi
}

# shown COMMAND... also makes sure that the input got as far as being printed.
shown() {
	clean "$@"
	grep -aq 'x[^y]\{0,6\}y' output || fail "$(echo "$*" | cat -v) does not show it: $(cat -v output)"
}

in_both_forms() {
	clean "$EVC" "$@"
	clean "$EVC" "$@" --json
}

in_each_format() {
	for format in table csv perf-json json prometheus; do
		shown "$EVC" stat --format $format "$@"
	done
}

options_of() {
	"$EVC" "$@" --help | sed -n 's/^ *\(-., \)\?\(--[a-z-]*\) [A-Z].*/\2/p'
}

try_options() {
	for command in '' stat mem explain list decode emit snapshot; do
		# shellcheck disable=SC2086 # no word at all, for the default command
		for option in $(options_of $command); do
			case $option in
			--pre | --post | --field-separator) ;; # a shell's, and the user's own choice
			--complete) ;;
			*) clean "$EVC" $command "$option" "no/$x" cs ;;
			esac
		done
		# shellcheck disable=SC2086
		clean "$EVC" $command "--$x" && clean "$EVC" $command "-$c" && clean "$EVC" $command "$x"
	done
	clean "$EVC" list --complete "$x,cyc"
}

try_strings() {
	for text in "$x" "cs:$x" "cs/name=$x/" "cs/name='$x'/" "cs/metric-id='$x'/" "$x{cs}" "$x/a/" \
		"cpu/@$x/" "$x:$x" "uprobe:/$x:0x10" "uprobe:/bin/sh:$x" "kprobe:$x" "cs,${c}cs" "{cs$c,cs}"; do
		in_both_forms --dump-ast "$text"
		in_both_forms --dump-attr "$text"
		in_both_forms explain --target intel-haswell "$text"
		clean "$EVC" emit "$text"
		clean "$EVC" "$text" -- true
		printf '%s\n' "$text" >"file$x"
		in_both_forms --dump-attr -f "file$x"
	done
	for text in "$x=1" "a=1+${c}1" "a=software@name\\=$x@" "a=strcmp_cpuid_str($x)"; do
		in_both_forms --dump-attr -M "$text"
		clean "$EVC" -M "$text" -- true
	done
	in_both_forms --dump-attr -e cs -G "$x"
	in_both_forms --dump-attr -e sched:switch --filter "comm == \"$x\"" --target plain
	in_both_forms --dump-attr -e sched:switch --filter "comm ==$c\"a\"" --target plain
	in_both_forms explain cycles --target intel-haswell --cpuid "$x"
	clean "$EVC" emit cycles --target intel-haswell --cpuid "$x"
	clean "$EVC" snapshot --target intel-haswell --cpuid "$x"
	clean env "EVC_CATALOG=$x" "$EVC" list
	clean env "NAME=no/$x" "$EVC" -o '%q{NAME}' cs -- true
}

try_files() {
	cp plain "plain$x"
	for line in cpu/events/"$x":event=1 "cpu/events/one.unit:$x" "$x/type:7" "cpu/format/$x:config1:0" \
		"cpu/caps/pmu_name:$x" "cpu/events/two:$x=1" "cpu/cpus:$x"; do
		echo "$devices/$line"
	done | cat plain - >"machine$x"
	printf '%s\n' 'evc-catalog 1' 'model x86 m' 'cpu 1 *' 'pmu core' \
		"event three event=3 unit=x$percent" "metric four unit=x$percent = three" >"escaped$x"
	printf '%s\n' "about $x" "metric five unavailable $x" "metric six = 1 +${c}1" |
		cat "escaped$x" - >"catalog$x"
	for file in "--target=plain$x" "--target=machine$x" "--catalog=escaped$x" "--catalog=catalog$x"; do
		set -- --target=plain --cpuid=GenuineIntel-6-1-1 "$file"
		in_both_forms list -v "$@"
		clean "$EVC" list -v pmu metric "$@"
		in_both_forms --dump-attr -e one,three -M four,five,six "$@"
		in_both_forms --dump-attr -e 'one,cpu/two/' "$@"
		in_both_forms --dump-attr -e three -M four "$@"
		in_both_forms explain one "$@"
		in_both_forms decode type=4,config=1 "$@"
		clean "$EVC" emit one "$@"
	done
	printf '%s\n' "$x: type: 1, config: 2, $x: $x" "perf_event_open({type=1, config=2, new=$x}" >"attrs$x"
	in_both_forms decode "attrs$x"
	in_both_forms decode -f "attrs$x"
	in_both_forms decode "type=1,new=$x"
	in_both_forms decode --data-src "$x"
	printf '%s\n' "code 1 0x1000 0x1000 0 /$x" "data 1 0x8000 0x1000 0 $x" \
		'sample 1 1 0x1010 0x8040 30 0x1000800442' | "$PROGRAMS/recording" "data$x"
	shown "$EVC" mem -i "data$x"
	shown "$EVC" mem -i "data$x" --json
	in_both_forms decode "data$x"
}

try_tasks() {
	cp "$(command -v sleep)" "$x"
	"./$x" 60 &
	in_each_format -e cs --per-thread -p $! -- "./$x" 0
	shown "$EVC" cs -- true "$x"
	kill $!
	clean "$EVC" cs -- "no$x"
	shown "$EVC" mem -e faults -c 1 -o "taken$x" -- "./$x" 0
	in_both_forms mem -i "taken$x"
	in_both_forms decode "taken$x"
}

try_importing() {
	mkdir -p "tree$x/x86/m"
	printf '%s\n' Family-model,Version,Filename,EventType "GenuineIntel-6-1$x,v1,m,core" "GenuineIntel-6-2,v1,$x,core" >"tree$x/x86/mapfile.csv"
	clean "$import" "tree$x"
	printf '%s\n' Family-model,Version,Filename,EventType GenuineIntel-6-1,v1,m,core >"tree$x/x86/mapfile.csv"
	for key in EventName BriefDescription Unit ScaleUnit Compat Filter UMask ArchStdEvent MetricName \
		MetricExpr MetricGroup; do
		case $key in
		Metric*) entry='{MetricName: "a", MetricExpr: "1"}' ;;
		*) entry='{EventName: "a", EventCode: "1"}' ;;
		esac
		jq -n --arg x "1$x" "[$entry + {$key: \$x}]" >"tree$x/x86/m/$x.json"
		clean "$import" "tree$x"
	done
	jq -n --arg x "$x" '[{EventName: "a", BriefDescription: $x}]' >"tree$x/x86/m/$x.json"
	shown "$import" --source ours "tree$x"
	echo "[$x" >"tree$x/x86/m/$x.json"
	clean "$import" "tree$x"
	clean "$import" "--$x"
}

printf '%s\n' /proc/sys/kernel/arch:x86_64 "$devices/cpu/type:4" "$devices/cpu/format/event:config:0-7" \
	"$devices/cpu/events/one:event=1" /sys/kernel/tracing/events/sched/switch/id:1 >plain

failed=0
c=$(printf '\033\302\233\233\r')
x=x${c}y
try_options

# One at a time, as a reader that refuses one would hide the others.
for case in '\033:%1b' '\302\233:%c2%9b' '\233:%9b' '\r:%0d' '\t:%09'; do
	# shellcheck disable=SC2059 # it has the escape
	c=$(printf "${case%:*}") percent=${case#*:}
	x=x${c}y
	try_strings
	try_files
	try_tasks
	[ ! -x "$import" ] || try_importing
done
exit $failed
