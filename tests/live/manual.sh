# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A manual page has an entry for each flag of each --help, and for no other, and groff finds no fault.
set -eu
export LC_ALL=C
pages=$(dirname "$0")/../../docs/man
import=$(dirname "$EVC")/evc-import
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

flags() {
	grep -oE '(^|[ ,])--?[A-Za-z][a-z-]*' | tr -d ' ,' | sort -u
}

# compare PAGE takes the helps on stdin.
compare() {
	grep -oE '^ +(-[A-Za-z](, --[a-z-]+)?|--[a-z-]+)' | flags >"$scratch/help"
	sed -n '/^\.TP/{n;s/\\f[BIRP]//g;s/[\\"]//g;p}' "$pages/$1" | flags >"$scratch/$1"
	grep -qx -- --help "$scratch/help" || { echo "FAIL: no flags were found for $1" && exit 1; }
	diff -U 0 "$scratch/help" "$scratch/$1"
}

commands=$("$EVC" --help | sed -n '/^Commands/,/^$/s/^  \([a-z-]*\) .*/\1/p')
[ -n "$commands" ] || { echo "FAIL: evc --help names no commands" && exit 1; }
for form in '' --dump-attr $commands; do
	"$EVC" ${form:+"$form"} --help
done | compare evc.1

[ -x "$import" ] || { echo "SKIP live/manual: evc-import is not built; evc.1 passed" && exit 77; }
"$import" --help | compare evc-import.1

command -v groff >/dev/null || { echo "SKIP live/manual: there is no groff; the flags passed" && exit 77; }
! groff -man -ww -z "$pages"/*.[13] 2>&1 | grep .
