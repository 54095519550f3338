# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A program that was built against an earlier release depends on each line of abi.txt: a constant's
# value, a member's offset and size, or the size of a struct that never grows.
# `EVC=build/evc sh tests/install/abi.sh --add` appends what is new, and changes no line.
. "$(dirname "$0")/../support/install.sh"
need clang

include=$root/src/include
frozen=$root/tests/install/abi.txt
[ -s "$frozen" ] || fail "there is no $frozen"

{
	cat <<'END'
#include <evc/evc.h>
#include <stdio.h>
#define CONSTANT(name) printf(#name " = %lld\n", (long long)name);
#define MEMBER(type, name) \
	printf(#type "." #name " at %zu, size %zu\n", offsetof(struct type, name), \
	       sizeof(((struct type *)0)->name));
#define SIZE(type) printf(#type " size %zu\n", sizeof(struct type));
int main(void) {
	if (sizeof(long) != 8)
		return 77;
	SIZE(evc_span) SIZE(evc_bytes) SIZE(evc_input)
END
	# In clang's tree, a declaration's name comes last before its type, which is in quotes.
	clang -Xclang -ast-dump -fno-color-diagnostics -fsyntax-only -I"$include" "$include/evc/evc.h" |
		sed "s/ '.*//" | awk '
			/-RecordDecl .* definition$/ && !/ union definition$/ { type = $(NF - 1) }
			/-FieldDecl / && type ~ /^evc_/ && $NF != "implicit" { print "MEMBER(" type ", " $NF ")" }
			/-EnumConstantDecl / && $NF ~ /^EVC_/ { print "CONSTANT(" $NF ")" }'
	echo '}'
} >layout.c
quietly "$CC" -I"$include" layout.c -o layout
./layout >now || {
	[ $? = 77 ] || fail "the layout cannot be printed"
	echo "SKIP $test_name: the list is for LP64" && exit 77
}

! grep -vxFf now "$frozen" || fail "those lines of abi.txt no longer hold, which breaks the ABI"
grep -vxFf "$frozen" now >new || exit 0
[ "${1-}" = --add ] || fail "abi.txt lacks these lines, which --add appends: $(cat new)"
cat new >>"$frozen"
