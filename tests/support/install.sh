# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What the tests of tests/install and tests/package share. Each works in a scratch folder, with a
# copy of tests/install/client. $EVC names the binary, and $CC and $CFLAGS are those that built it.
set -eu
export LC_ALL=C CC="${CC:-cc}" CFLAGS="${CFLAGS-}"
unset DESTDIR

root=$(realpath "$(dirname "$0")/../..")
build=$(dirname "$(realpath "${EVC:?must name the evc binary}")")
test_name=$(basename "$(dirname "$(realpath "$0")")")/$(basename "$0" .sh)
version=$("$EVC" --version | sed 's/.* //')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$root/tests/install/client" "$scratch"
cd "$scratch"
export build version

fail() {
	echo "FAIL: $*"
	exit 1
}

need() {
	for program; do
		command -v "$program" >/dev/null || { echo "SKIP $test_name: there is no $program" && exit 77; }
	done
}

quietly() {
	"$@" >log 2>&1 || { cat log && fail "$*"; }
}

# says TEXT COMMAND... runs a command that succeeds, and prints TEXT among the rest.
says() {
	expected=$1
	shift
	quietly "$@"
	grep -qF -- "$expected" log || { cat log && fail "$* does not say '$expected'"; }
}

# refuses TEXT COMMAND... is the same for one that fails, but not by a signal.
refuses() {
	expected=$1 status=0
	shift
	"$@" >log 2>&1 || status=$?
	[ $status -gt 0 ] && [ $status -lt 126 ] && grep -qF -- "$expected" log && return
	cat log
	fail "$* ends with $status, and should refuse with '$expected'"
}

is_sanitized() {
	case $CFLAGS in *-fsanitize=*) return 0 ;; esac
	return 1
}

# expect_client shared|static PROGRAM runs a build of client.c, and checks how it was linked.
expect_client() {
	linked=static
	! readelf -d "$2" | grep -qF "[libevc.so.${version%%.*}]" || linked=shared
	[ $linked = "$1" ] || fail "$2 has the $linked library, not the $1 one"
	output=$("$2") || fail "$2 failed: $output"
	[ "$output" = "$version $version type=4 config=0x1cd config1=0x40" ] || fail "$2 printed '$output'"
}

# expect_files FOLDER FILE...
expect_files() {
	folder=$1
	shift
	for file; do
		[ -s "$folder/$file" ] || fail "there is no $file in $folder"
	done
}

# expect_pkg_config PREFIX builds a client with each library, by what its evc.pc says.
# shellcheck disable=SC2046,SC2086 # lists of flags
expect_pkg_config() {
	PKG_CONFIG_LIBDIR=$(dirname "$(find "$1" -name evc.pc)")
	export PKG_CONFIG_LIBDIR
	[ "$(pkg-config --modversion evc)" = "$version" ] || fail "evc.pc has another version"

	quietly "$CC" $CFLAGS client/client.c $(pkg-config --cflags --libs evc) -o shared \
		-Wl,-rpath,"$(pkg-config --variable=libdir evc)"
	expect_client shared ./shared

	# A sanitizer's runtime cannot be in a program that is all static.
	if is_sanitized; then
		libraries=$(pkg-config --static --libs evc | sed 's/-levc/-l:libevc.a/')
	else
		libraries="-static $(pkg-config --static --libs evc)"
	fi
	quietly "$CC" $CFLAGS client/client.c $(pkg-config --cflags evc) $libraries -o static
	expect_client static ./static
}

# expect_find_package PREFIX does the same with its CMake package.
expect_find_package() {
	quietly cmake -S client -B found -DCMAKE_PREFIX_PATH="$1" -DVERSION="$version"
	grep -qF "evc_DIR:PATH=$1/" found/CMakeCache.txt || fail "another evc was found"
	quietly cmake --build found
	expect_client shared found/default
	expect_client static found/static
}
