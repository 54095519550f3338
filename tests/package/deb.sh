# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The Debian packages satisfy lintian, have the right files and relations, and serve clients once
# they are unpacked. Nothing is installed.
. "$(dirname "$0")/../support/install.sh"
need cpack dpkg-architecture dpkg-deb dpkg-shlibdeps file lintian pkg-config python3 readelf

(umask 077 && quietly cpack --config "$build/CPackConfig.cmake" -B packages)
lib=usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)

deb() {
	echo packages/"$1_$version"_*.deb
}

# expect_field PACKAGE FIELD PATTERN
expect_field() {
	value=$(dpkg-deb -f "$(deb "$1")" "$2")
	# shellcheck disable=SC2254 # a pattern
	case $value in $3) ;; *) fail "$2 of $1 is '$value', not '$3'" ;; esac
}

# expect_contents PACKAGE FILE... takes no account of the manual in usr/share/doc/evc.
expect_contents() {
	package=$1
	shift
	dpkg-deb -x "$(deb "$package")" "$package"
	dpkg-deb -x "$(deb "$package")" all
	expect_files "$package/usr/share/doc/$package" copyright changelog.gz
	printf '%s\n' "$@" | sort >expected
	find "$package" ! -type d ! -path "*/share/doc/$package/*" -printf '%P\n' |
		sed 's/evc-targets-.*/evc-targets-*/' | sort | diff expected - || fail "$package has other files"
}

[ "$(find packages -maxdepth 1 -name '*.deb' | wc -l)" = 3 ] || fail "there are not three packages"
lintian --no-cfg --allow-root --no-override --display-info --fail-on error,warning packages/*.deb \
	>tags 2>&1 || { cat tags && fail "lintian finds fault"; }
if grep -qx 'EVC_HARDEN:BOOL=ON' "$build/CMakeCache.txt"; then
	! grep hardening- tags || fail "those are not hardened"
fi

expect_contents evc usr/bin/evc usr/bin/evc-import usr/share/man/man1/evc.1.gz \
	usr/share/man/man1/evc-import.1.gz usr/share/bash-completion/completions/evc \
	usr/share/zsh/vendor-completions/_evc
expect_contents libevc0 "$lib/libevc.so.0" "$lib/libevc.so.$version"
# shellcheck disable=SC2046 # a list of files
expect_contents libevc-dev "$lib/libevc.so" "$lib/libevc.a" "$lib/pkgconfig/evc.pc" \
	"$lib/cmake/evc/evc-config.cmake" "$lib/cmake/evc/evc-config-version.cmake" \
	"$lib/cmake/evc/evc-targets.cmake" "$lib/cmake/evc/evc-targets-*" usr/share/man/man3/libevc.3.gz \
	$(find "$root/src/include" -name '*.h' -printf 'usr/include/%P\n')
python3 "$root/tests/support/links.py" evc/usr/share/doc/evc || fail "the manual has broken links"

expect_field evc Multi-Arch foreign
expect_field evc Depends "libevc0 (= $version)*libc6*libjansson4*"
expect_field libevc0 Depends 'libc6 (*'
expect_field libevc-dev Depends "libevc0 (= $version)*"
for package in libevc0 libevc-dev; do
	expect_field $package Multi-Arch same
	expect_field $package Breaks 'evc (<< 0.2.0)'
	expect_field $package Replaces 'evc (<< 0.2.0)'
done
[ "$(dpkg-deb -I "$(deb libevc0)" shlibs)" = "libevc 0 libevc0 (>= $version)" ] || fail "wrong shlibs"

# Debian names a library's package after its soname.
loaded=$(grep -rhoE --exclude-dir=tools '"lib[a-z+]+\.so\.[0-9]+"' "$root/src" |
	sed -e 's/"//g' -e 's/\.so\.//' | sort -u | xargs | sed 's/ /, /g')
[ -n "$loaded" ] || fail "no library was found that the sources load"
expect_field libevc0 Recommends "$loaded"
expect_field evc Recommends "libjansson4, $loaded"

evc/usr/bin/evc --dump-attr --target power9 cycles >/dev/null
evc/usr/bin/evc-import --version >/dev/null
expect_find_package "$scratch/all/usr"
expect_pkg_config "$scratch/all/usr"
