# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The layers that cmake/library.cmake declares are those of the objects' symbols, and of the manual.
. "$(dirname "$0")/../support/install.sh"
need nm

# One line for each layer: its name, and those that it uses.
sed -n 's/^evc_layer(\([a-z]*\)\( USES [a-z ]*\)\?.*/\1\2/p' "$root/cmake/library.cmake" |
	sed -e 's/ USES//' -e 's/ *$//' >declared
[ "$(wc -l <declared)" -gt 5 ] || fail "no layers were found"

while read -r layer _; do
	# An object whose source has gone may still lie in the build.
	(cd "$build/CMakeFiles/evc-$layer.dir" && find . -name '*.o') | while read -r object; do
		[ -e "$root/${object%.o}" ] || [ -e "$build/${object%.o}" ] || continue
		nm -g -P "$build/CMakeFiles/evc-$layer.dir/$object" | sed "s|^|$layer $object |"
	done
done <declared >symbols

# A layer may use another's constants alone, so its headers count as symbols too.
while read -r layer _; do
	folder=$root/src/$layer
	[ -d "$folder" ] || folder=$root/$layer
	find "$folder" -name '*.h' -printf "$layer - %f T\n"
	grep -r '^#include "' "$folder" | sed "s/:#include \"\(.*\)\".*/ \1 U/; s/^/$layer /"
done <declared >>symbols

awk '
	FILENAME == "declared" {
		for (i = 2; i <= NF; i++) {
			declared[$1, $i] = allowed[$1, $i] = 1
			for (layer in layers)
				if (($i, layer) in allowed) allowed[$1, layer] = 1
		}
		layers[$1] = 1
		next
	}
	$4 == "U" { users[$1, $2, $3] = 1; next }
	{ owner[$3] = $1 }
	END {
		for (key in users) {
			split(key, use, SUBSEP)
			if (!(use[3] in owner) || (from = owner[use[3]]) == use[1]) continue
			used[use[1], from] = 1
			if (!((use[1], from) in allowed)) print use[2] " uses " use[3] " of " from
			if (use[3] ~ /^arch_(x86|arm64|s390|powerpc|riscv)$/)
				print use[2] " tests for " use[3] ", which is for a descriptor to say"
		}
		for (key in declared)
			if (!(key in used) && split(key, edge, SUBSEP)) print edge[1] " does not use " edge[2]
	}' declared symbols >faults
[ ! -s faults ] || fail "$(cat faults)"

# shellcheck disable=SC2016 # Markdown's quotes
sed -n 's/^| `\(src\/\)\?\([a-z]*\)` | .* | \([a-z, ]*\) |$/\2 \3/p' "$root/docs/architecture.md" |
	sed -e 's/,//g' -e 's/ libc$//' | sort >documented
sort declared | diff - documented || fail "docs/architecture.md has other layers"

twice=$(find "$root/src" "$root/arch" -name '*.[ch]' -exec cat {} + |
	sed -nE 's/^(static |extern )?(const )?(struct|enum|union) ([a-z_0-9]+) \{.*/\4/p' | sort | uniq -d)
[ -z "$twice" ] || fail "these tags are defined twice: $twice"
