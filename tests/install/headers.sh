# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Each public header stands alone in strict C and C++, is in <evc/evc.h>, and needs no kernel header.
. "$(dirname "$0")/../support/install.sh"
need gcc g++ clang clang++

include=$root/src/include
for header in "$include"/evc/*.h; do
	name=${header##*/}
	printf '#include <evc/%s>\n' "$name" "$name" >"alone-${name%.h}.c"
	[ "$name" = evc.h ] || grep -qF "<evc/$name>" "$include/evc/evc.h" || fail "evc.h lacks $name"
done

# In C++, -Wshadow finds a function that hides a struct of the same name.
for compiler in 'gcc -std=c99' 'gcc -std=c11' 'clang -std=c99' 'clang -std=c11' \
	'g++ -x c++ -std=c++11' 'clang++ -x c++ -std=c++20'; do
	# shellcheck disable=SC2086 # a command with its flags
	quietly $compiler -Wall -Wextra -Wshadow -pedantic -Werror -fsyntax-only -I"$include" alone-*.c
done

gcc -M -I"$include" alone-evc.c >included
grep -q stdint.h included || fail "the compiler did not list what is included"
! grep -E '/(linux|asm|asm-generic)/[^ /]*\.h' included || fail "a kernel header is included"

# A function that is outside extern "C" would be asked for by a mangled name.
gcc -E -P -I"$include" alone-evc.c | grep -oE '\<evc_[a-z0-9_]+\(' | tr -d '(' |
	sed 's/.*/auto *use_& = \&&;/' | cat alone-evc.c - >uses.cc
quietly g++ -c -I"$include" uses.cc
nm -u uses.o >used
grep -q ' evc_compile$' used || fail "C++ does not ask for evc_compile"
! grep ' _Z' used || fail "those are declared outside EVC_BEGIN_DECLS"
