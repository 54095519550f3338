# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A static program links with no warning, takes only what it uses, and loads no library.
. "$(dirname "$0")/../support/install.sh"
need nm
! is_sanitized || { echo "SKIP $test_name: a sanitizer cannot be in a static program" && exit 77; }

libraries=$(sed -n 's/^Libs.private://p' "$build/generated/evc/evc.pc")
# shellcheck disable=SC2086 # lists of flags
quietly "$CC" $CFLAGS -static -Wl,--fatal-warnings -I"$root/src/include" "$root/examples/static.c" \
	"$build/libevc.a" $libraries -o static

says 'type=1 config=0x2' ./static
says 'type=4 config=0x8d1' ./static mem_load_retired.l1_miss skylake

nm static >symbols
grep -q ' evc_encode$' symbols || fail "the program has no symbols"
! grep -E ' evc_(session|recording|emit|list)' symbols || fail "the program does not use those"

grep -Eq '^EVC_ELF:STRING=(AUTO|DLOPEN)$' "$build/CMakeCache.txt" || exit 0
refuses 'a static program cannot load libelf.so.1' ./static "uprobe:$scratch/static:main"
