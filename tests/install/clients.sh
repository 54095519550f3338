# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# An installed tree is whole, names no folder of the build, and serves clients after a move.
. "$(dirname "$0")/../support/install.sh"
need cmake make pkg-config readelf c++

# With a component named, the install_manifest.txt of a real installation is left alone.
quietly env DESTDIR="$scratch/stage" cmake --install "$build" --prefix /opt/evc --component Unspecified
prefix=$scratch/moved
mv stage/opt/evc "$prefix"
rmdir stage/opt stage || fail "files were installed outside the prefix"

expect_files "$prefix/share" man/man1/evc.1 man/man3/libevc.3 bash-completion/completions/evc \
	zsh/site-functions/_evc doc/evc/LICENSE doc/evc/library.md doc/evc/examples/encode.c
diff -r "$root/src/include" "$prefix/include"
"$prefix/bin/evc" --dump-attr --target power9 cycles >/dev/null
if [ -e "$build/evc-import" ]; then
	expect_files "$prefix" share/man/man1/evc-import.1
	"$prefix/bin/evc-import" --version >/dev/null
fi
# A sanitizer's messages name the sources in full.
is_sanitized || ! grep -rlF -e "$root/src/" -e "$root/arch/" -e "$build/generated" -e /opt/evc "$prefix" || fail "those hold a path"

expect_find_package "$prefix"
expect_pkg_config "$prefix"

# shellcheck disable=SC2046 # a list of flags
quietly c++ -c -x c++ client/client.c $(pkg-config --cflags evc) -o client.o
# shellcheck disable=SC2046,SC2086 # the same compiler as the library's, for its sanitizers
quietly "$CC" $CFLAGS client.o $(pkg-config --libs evc) -o cxx \
	-Wl,-rpath,"$(pkg-config --variable=libdir evc)"
expect_client shared ./cxx

sed -n '/^\.EX/,/^\.EE/{/^\./d;s/\\-/-/g;s/\\&//;s/\\e/\\/g;p}' "$prefix/share/man/man3/libevc.3" >manual.c
for source in manual.c "$prefix"/share/doc/evc/examples/*.c; do
	# shellcheck disable=SC2046,SC2086 # lists of flags
	quietly "$CC" $CFLAGS -Wall -Werror "$source" $(pkg-config --cflags --libs evc)
done
