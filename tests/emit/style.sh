# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Whatever the events, emitted code satisfies strict warnings, and each language's own checkers.
. "$(dirname "$0")/../support/emit.sh"
for program in gcc g++ clang rustfmt clippy-driver gofmt go; do
	need $program
done
cd "$scratch" || exit

gcc_warnings='-Wall -Wextra -pedantic -Wshadow -Wconversion -Wsign-conversion -Wcast-qual
	-Wcast-align=strict -Wundef -Wformat=2 -Wformat-signedness -Wdouble-promotion -Wfloat-equal
	-Wlogical-op -Wduplicated-cond -Wduplicated-branches -Wredundant-decls -Wwrite-strings'
clang_warnings='-Weverything -Wno-padded -Wno-declaration-after-statement -Wno-c++98-compat-pedantic'

# check PREFIX EMIT_ARGUMENT...
check() {
	prefix=$1
	shift
	for suffix in h rs go; do
		"$EVC" emit --prefix "$prefix" -o "$prefix.$suffix" "$@"
	done

	echo "#include \"$prefix.h\"" >user.c
	for compiler in "gcc -std=c99 $gcc_warnings -Wc++-compat -Wstrict-prototypes -Wbad-function-cast" \
		"g++ -x c++ -std=c++11 $gcc_warnings -Wold-style-cast -Wuseless-cast -Wzero-as-null-pointer-constant" \
		"clang -std=c99 $clang_warnings" "clang -x c++ -std=c++20 $clang_warnings"; do
		$compiler -Werror -fsyntax-only user.c || fail "${compiler%% -W*} warns of $prefix.h"
	done

	rustfmt --check "$prefix.rs" || fail "rustfmt would change $prefix.rs"
	clippy-driver --edition 2021 --crate-type lib --emit metadata -D warnings "$prefix.rs" ||
		fail "clippy warns of $prefix.rs"

	[ -z "$(gofmt -s -l "$prefix.go")" ] || fail "gofmt would change: $(gofmt -s -d "$prefix.go")"
	GOCACHE=$scratch/cache go vet "$prefix.go" || fail "go vet warns of $prefix.go"
}

long=$(printf 'long_%.0s' $(seq 40))name
check a --target power9 cs/name=a/
check "$long" --target intel-skylakex "cs/name=a/,faults/name=$long/,cs/name='é \"x'/"
check many --target intel-alderlake \
	"{cycles,instructions}:u,inst_retired.any_p,power/energy-pkg/,mem:0xffffffffffffff00/8:w,$(seq -s , -f cpu_atom/r%g/ 200)"
