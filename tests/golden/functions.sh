# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What every transcript may call.

# on TARGET chooses the machine for `attr`.
on() {
	target=$1
}

# attr ARGUMENT... is `evc --dump-attr` with one line for each event: its name, then what is set.
# It leaves out the typed name and the symbols, which tests/golden/dump.t shows, and all of a metric
# but its name.
attr() {
	evc --dump-attr --target "$target" "$@" >.dump
	set -- $?
	awk '
	/^#/ { printf "%s%s ", (NR > 1 ? "\n" : ""), $0; next }
	/^metric / { printf "%s%s", (NR > 1 ? "\n" : ""), $0; in_metrics = 1 }
	in_metrics { next }
	/^  </ { printf "%s", substr($0, 2); next }
	/^  [a-z]/ { key = $1; sub(/^ *[a-z_]+ */, "") }
	{ sub(/^ */, "") }
	key == "typed" || key == "terms" || key == "pmu" { next }
	key == "attr" { sub(/ \(.*/, ""); sub(/ = /, "="); printf " %s", $0; next }
	/^counts a part of the machine/ { key = "uncore"; $0 = "" }
	key == "implied" { $0 = "" }
	{ printf " [%s%s]", key, ($0 == "" ? "" : " " $0) }
	END { if (NR) print "" }' .dump
	return "$1"
}

# pmus FILE PMU/PATH:LINE... writes a snapshot, and chooses it.
pmus() {
	on "$1"
	shift
	printf '/sys/bus/event_source/devices/%s\n' "$@" >"$target"
}

# put FILE LINE... writes a file, and makes its folder.
put() {
	mkdir -p "$(dirname "$1")"
	(shift && printf '%s\n' "$@") >"$1"
}

# import ARGUMENT... runs the evc-import that is beside evc.
import() {
	"$(dirname "$(realpath "$(command -v evc)")")/evc-import" "$@"
}
