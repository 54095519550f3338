# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A parent project gets the library from a git URL, and nothing else of evc's.
. "$(dirname "$0")/../support/install.sh"
need cmake git make ninja gcc clang readelf

mkdir repository
cp -r "$root"/CMakeLists.txt "$root"/LICENSE "$root"/arch "$root"/cmake "$root"/completions \
	"$root"/docs "$root"/examples "$root"/grammar "$root"/src "$root"/tests repository
export GIT_CONFIG_GLOBAL=/dev/null
quietly git init -b main repository
quietly git -C repository add .
quietly git -C repository -c user.name=test -c user.email= commit -m 'The working tree'

# fetch FOLDER CMAKE_OPTION...
fetch() {
	folder=$1
	shift
	quietly cmake -S client -B "$folder" -DREPOSITORY="file://$scratch/repository" "$@"
	quietly cmake --build "$folder" --parallel "$(nproc)"
	expect_client static "$folder/static"

	grep -qx 'CMAKE_BUILD_TYPE:STRING=' "$folder/CMakeCache.txt" || fail "evc set the build type"
	ctest --test-dir "$folder" -N | grep -qx 'Total Tests: 0' || fail "evc added tests"
	[ ! -e "$folder/compile_commands.json" ] || fail "evc asked for compile commands"
	[ ! -e "$folder/CPackConfig.cmake" ] || fail "evc configured CPack"
	[ ! -e "$folder/_deps/evc-build/evc" ] || fail "the command was built"
	quietly cmake --install "$folder" --prefix "$folder/installed"
	[ "$(find "$folder/installed" ! -type d)" = "$folder/installed/bin/static" ] ||
		fail "evc installed files of its own"
	quietly cmake --install "$folder" --prefix "$folder/exported" --component wrapper
	says 'INTERFACE_LINK_LIBRARIES "evc::' cat "$folder/exported/lib/client.cmake"
}

fetch 'with make' -G 'Unix Makefiles' -DCMAKE_C_COMPILER=gcc -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
expect_client static 'with make/default'

fetch ninja -G Ninja -DCMAKE_C_COMPILER=clang -DBUILD_SHARED_LIBS=ON
expect_client shared ninja/default
flags=$(ninja -C ninja -t commands -s CMakeFiles/default.dir/client.c.o | sed 's/ -MD .*//; s/ -I[^ ]*//g')
[ "$(echo "${flags#* }" | xargs)" = '-Wall -Wconversion -pedantic -Werror -std=c99' ] ||
	fail "evc changed the parent's flags: $flags"
