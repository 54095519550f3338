# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The README's examples work. A `console` block is a transcript, and an `sh` block has a command on
# each line, which must succeed and count all that this machine can. So must the examples of evc(1).
# The console blocks of docs are replayed too. unit/readme has the C block.
. "$(dirname "$0")/../support/live.sh"
root=$(realpath "$(dirname "$0")/../..")

# blocks LANGUAGE FILE...
blocks() {
	language=$1
	shift
	sed -n "/^\`\`\`$language\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$@"
}

# As root, the lines with sudo run too, with a tracefs of their own, and all is permitted.
failures=counted
if [ "$(id -u)" = 0 ]; then
	failures='counted|permitted'
	private_mounts
	mountpoint -q /sys/kernel/tracing || mount -t tracefs trace /sys/kernel/tracing
fi

blocks console "$root/README.md" "$root"/docs/*.md >"$scratch/README.t"
sh "$root/tests/golden/run" "$scratch/README.t" || fail "a console block of README.md or docs is out of date"

blocks sh "$root/README.md" >"$scratch/commands"
grep -q '^evc ' "$scratch/commands" || fail "README.md has no sh block that runs evc"
sed -n '/^\.EX/,/^\.EE/{/^\./d;s/\\-/-/g;s/\\(aq/'\''/g;p}' "$root/docs/man/evc.1" |
	grep 'evc ' >>"$scratch/commands"
mkdir "$scratch/bin" "$scratch/work"
ln -s "$(realpath "$EVC")" "$scratch/bin/evc"
cd "$scratch/work"
PATH=$scratch/bin:$PATH

left_out=0
while read -r line; do
	case $line in
	'') continue ;;
	'scripts/run '*) line="evc ${line#* }" ;; # it would build again
	scripts/*)
		[ -x "$root/${line%% *}" ] || fail "there is no ${line%% *}"
		continue
		;;
	'sudo '*)
		[ "$(id -u)" = 0 ] || { left_out=$((left_out + 1)) && continue; }
		line=${line#sudo }
		;;
	esac
	expect_status 0 sh -c "$line" </dev/null >"$scratch/output"
	! grep -qE "<not ($failures)>" "$report" || fail "an event was not counted"
done <"$scratch/commands"

[ $left_out = 0 ] || skip "$left_out examples need root; the others passed"
