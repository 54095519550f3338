# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The Debian package names the libraries that evc needs, and serves clients once it is unpacked.
. "$(dirname "$0")/../support/install.sh"
need cpack dpkg-deb dpkg-shlibdeps file pkg-config readelf

quietly cpack --config "$build/CPackConfig.cmake" -B packages
set -- packages/evc_"$version"_*.deb
dpkg-deb -x "$1" unpacked
usr=$scratch/unpacked/usr

dpkg-deb -f "$1" Depends | grep -q 'libc6.*libjansson4' || fail "Depends lacks a linked library"
# Debian names a library's package after its soname.
loaded=$(grep -rhoE '"lib[a-z+]+\.so\.[0-9]+"' "$root/src" | sed -e 's/"//g' -e 's/\.so\.//' |
	sort -u | xargs | sed 's/ /, /g')
[ -n "$loaded" ] || fail "no library was found that the sources load"
[ "$(dpkg-deb -f "$1" Recommends)" = "$loaded" ] || fail "Recommends is not '$loaded'"
! dpkg-deb -c "$1" | grep -v ' root/root ' || fail "those are not root's"

expect_files "$usr/share" man/man1/evc.1.gz man/man1/evc-import.1.gz man/man3/libevc.3.gz \
	bash-completion/completions/evc zsh/vendor-completions/_evc doc/evc/copyright
"$usr/bin/evc" --dump-attr --target power9 cycles >/dev/null
"$usr/bin/evc-import" --version >/dev/null
expect_find_package "$usr"
expect_pkg_config "$usr"
