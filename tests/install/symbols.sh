# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The headers, the version script, both libraries and the manual have the same functions.
. "$(dirname "$0")/../support/install.sh"
need nm readelf

# same WHAT compares the names on stdin with those that are declared.
same() {
	sort -u | diff -U 0 declared - || fail "the headers (-) and $1 (+) differ"
}

"$CC" -E -P -I"$root/src/include" "$root"/src/include/evc/*.h |
	grep -oE '\<evc_[a-z0-9_]+\(' | tr -d '(' | sort -u >declared
grep -qx evc_compile declared || fail "no functions were found in the headers"

sed -n 's/^[[:space:]]*\(evc_.*\);$/\1/p' "$root/src/libevc.map" | same src/libevc.map
# An export without a version keeps its whole line, and so differs. A node's own name is of type A.
nm -D --defined-only "$build/libevc.so" | grep -v ' A EVC_' |
	sed 's/.* T \(.*\)@@EVC_[0-9.]*$/\1/' | same libevc.so
# Names with two underscores are the compiler's, as for its sanitizers. No name in C has a dot.
nm -g --defined-only "$build/libevc.a" | awk 'NF == 3 && $3 !~ /^(__|evc\.)/ { print $3 }' | same libevc.a
grep '^| \[`<evc/' "$root/docs/library.md" | grep -oE '\<evc_[a-z0-9_]+' | same docs/library.md

readelf -d "$build/libevc.so" | grep -qF "soname: [libevc.so.${version%%.*}]" || fail "the soname is wrong"

cat "$root/README.md" "$root"/docs/*.md "$root"/docs/man/* | sed 's/\\f[BIRP]//g; s/^\.BR \(.*\) (/\1(/' |
	grep -oE '\<evc_[a-z0-9_]+\(' | tr -d '(' | sort -u | comm -13 declared - >unknown
[ ! -s unknown ] || fail "the docs name functions that do not exist: $(cat unknown)"
