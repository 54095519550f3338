# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A report's functions, lines and globals, from a C++ program and from its debug file.
. "$(dirname "$0")/../support/live.sh"
for tool in g++ objcopy readelf jq; do
	command -v $tool >/dev/null || skip "$tool is not installed"
done
private_mounts

cd "$scratch"
cat >a.cc <<'END'
#include <atomic>
namespace ns {
alignas(65536) std::atomic<char> zeroed[64][65536];
alignas(65536) volatile char filled[8][65536] = { { 1 } };
static inline __attribute__((always_inline)) void touch(int page)
{
	zeroed[page][64].store(1, std::memory_order_relaxed);
}
__attribute__((noinline)) void walk(int pages)
{
	for (int page = 0; page < pages; page++)
		touch(page);
}
}
int main(int argc, char **)
{
	ns::walk(63 + argc);
	for (int page = 0; page < 8; page++)
		ns::filled[page][0] = EDITION;
}
END

# build NAME FLAG... makes NAME, which is stripped, and NAME.debug.
build() {
	name=$1
	shift
	g++ -O1 -g -DEDITION=1 "$@" -o "$name.whole" a.cc
	objcopy --only-keep-debug "$name.whole" "$name.debug"
	objcopy --strip-all --add-gnu-debuglink="$name.debug" "$name.whole" "$name"
}

record() {
	program=$1
	count mem -e minor-faults:u -c 1 -o data -- "./$1"
}

replay() {
	ran="the report on $program $*"
	"$EVC" mem -i data --json --sort line --rows all "$@" >json 2>"$report" || fail "it fails"
	jq '.warnings // empty' json >>"$report"
}

holds() {
	jq -e "$1" json >/dev/null || fail "this does not hold: $1"
}

has_function() {
	holds '.code[0] | .function == "ns::walk(int)" and .samples == 64'
}

# The store is in <atomic>, which touch() calls on line 7, which walk() calls on line 12.
has_names() {
	has_function
	holds '[.. | objects | select(.file)][0] | (.file | endswith("a.cc")) and .line == 7 and .samples == 64'
	holds '[.pages[] | select(.variable == "ns::zeroed") | .variable_offset % 65536] == [range(64) | 64]'
	holds '[.pages[] | select(.variable == "ns::filled")] | length == 8'
}

has_no_names() {
	holds '[.. | strings | select(test("ns::|a[.]cc"))] == []'
}

build a -Wl,--build-id
build other -Wl,--build-id -O2
build plain -Wl,--build-id=none -no-pie

for built in a.whole plain.whole plain a; do
	record $built
	replay
	has_names
done

# The debug file is beside the program, or in .debug, and must be of the same build.
mkdir .debug
mv a.debug .debug
replay
has_names
mv .debug/a.debug kept
cp other.debug a.debug
replay
has_no_names
expect_text "a.debug is not used: it is of another build"
rm a.debug

# A server is not asked, though this one would have the file.
id=$(readelf -n a | awk '/Build ID/ { print $3 }')
mkdir -p "server/buildid/$id"
cp kept "server/buildid/$id/debuginfo"
export DEBUGINFOD_URLS="file://$scratch/server" DEBUGINFOD_CACHE_PATH="$scratch/cache"
replay
has_no_names

# Under another root, by build id.
by_id=root/usr/lib/debug/.build-id/$(echo "$id" | sed 's|..|&/|').debug
mkdir -p "root$scratch" "$(dirname "$by_id")"
mv a "root$scratch"
mv kept "$by_id"
replay --symfs root
has_names
cp other.whole "root$scratch/a"
replay --symfs root
has_no_names
expect_text "its build id is not the recorded one"

# Without a build id, the link's checksum decides.
record plain
echo >>plain.debug
replay
has_no_names
expect_text "plain.debug is not used"

record a.whole
: >empty
bind_over empty "$(realpath "$(g++ -print-file-name=libdw.so.1)")"
replay
has_function
holds '[.. | objects | select(.file)] == []'
expect_text "install the package libdw1"
if uname -m | grep -qx 'x86_64\|aarch64'; then
	count mem -e minor-faults:u -c 1 -g -o data -- ./a.whole
	expect_text "the callers of functions without a frame are missing"
fi
