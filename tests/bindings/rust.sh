# SPDX-License-Identifier: MIT
# shellcheck shell=sh disable=SC2030,SC2031 # each part has an environment of its own
# The Rust crates: their linters and tests, and a new project for each way of getting them.
. "$(dirname "$0")/../support/install.sh"
need cargo cargo-clippy cargo-fmt cmake git pkg-config readelf shellcheck
export CARGO_HOME="$scratch/cargo" GIT_CONFIG_GLOBAL=/dev/null RUSTDOCFLAGS=-Dwarnings
unset CARGO_TARGET_DIR EVC_LINK

# The working tree, as a repository.
mkdir repository
tar -C "$root" -c --exclude=bindings/rust/target --exclude=Cargo.lock CMakeLists.txt LICENSE arch \
	bindings/rust cmake grammar src | tar -C repository -x
quietly git init -b main repository
quietly git -C repository add .
quietly git -C repository -c user.name=test -c user.email= commit -m 'The working tree'

quietly cmake --install "$build" --prefix "$scratch/prefix"
installed=$(dirname "$(find "$scratch/prefix" -name evc.pc)")

check_crates() (
	export PKG_CONFIG_LIBDIR="$installed" EVC_LINK=static CARGO_TARGET_DIR="$scratch/target"
	set -- --manifest-path repository/bindings/rust/Cargo.toml
	quietly shellcheck "$root/bindings/rust/package"
	quietly cargo fmt "$@" --all -- --check
	quietly cargo clippy "$@" --offline --workspace --all-targets -- -D warnings
	quietly cargo doc "$@" --offline --workspace --no-deps
	quietly cargo test "$@" --offline --workspace

	# Without privilege, a count falls back to user mode.
	[ "$(id -u)" = 0 ] && [ "$(cat /proc/sys/kernel/perf_event_paranoid)" -le 2 ] || return 0
	quietly setpriv --bounding-set=-all --inh-caps=-all cargo test "$@" --offline --test count
)

# new_project FOLDER DEPENDENCY makes a project of the README's first program.
new_project() {
	quietly cargo new --vcs none "$1"
	echo "evc = $2" >>"$1/Cargo.toml"
	# shellcheck disable=SC2016 # Markdown
	sed -n '/^```rust/,/^```$/ { /^```$/q; /^```/!p; }' "$root/bindings/rust/README.md" >"$1/src/main.rs"
}

# expect_region shared|static FOLDER CARGO_OPTION... runs it, and checks how it was linked.
expect_region() (
	wanted=$1 name=$2
	shift 2
	cd "$name"
	quietly cargo run "$@"
	grep -q '^[1-9][0-9]* faults for 16777216 bytes' log || { cat log && fail "$name counted nothing"; }
	linked=static
	! readelf -d "target/debug/$name" | grep -qF '[libevc.so.' || linked=shared
	[ $linked = "$wanted" ] || fail "$name has the $linked library, not the $wanted one"
)

# The packages need neither flex nor bison, which fail here.
check_packages() (
	quietly "$root/bindings/rust/package" crates
	new_project packaged '"0.2"'
	sed -n "/^\[patch/,/^evc-sys/ { s|DIR|$scratch/crates|; p; }" "$root/bindings/rust/README.md" \
		>>packaged/Cargo.toml
	mkdir failing
	ln -s /bin/false failing/flex
	ln -s /bin/false failing/bison
	export PATH="$scratch/failing:$PATH" PKG_CONFIG_LIBDIR="$scratch/nothing"
	expect_region static packaged --offline
)

# Only the last of these builds the library, and without the time that optimizing takes.
check_git() (
	new_project cloned "{ git = \"file://$scratch/repository\" }"
	export PKG_CONFIG_LIBDIR="$installed"
	expect_region static cloned
	export EVC_LINK=shared LD_LIBRARY_PATH="$installed/.."
	expect_region shared cloned

	mkdir old
	sed 's/^Version:.*/Version: 0.1.0/' "$installed/evc.pc" >old/evc.pc
	export PKG_CONFIG_LIBDIR="$scratch/old"
	! cargo build --manifest-path cloned/Cargo.toml 2>log || fail "an older library was linked"
	grep -q 'libevc 0.1.0 is installed' log || { cat log && fail "its refusal has no reason"; }
	unset EVC_LINK LD_LIBRARY_PATH
	export CMAKE_BUILD_TYPE=None EVC_TABLES=none
	expect_region static cloned
	grep -qx 'EVC_TABLES:.*=none' cloned/target/debug/build/evc-sys-*/out/build/CMakeCache.txt ||
		fail "EVC_TABLES did not reach CMake"
)

[ $# -gt 0 ] || set -- crates packages git
for part; do
	"check_$part"
done
