# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A uprobe takes a name as C++ writes it.
. "$(dirname "$0")/../support/live.sh"
need_root "to set a probe"
[ -d $devices/uprobe ] || skip "this kernel has no uprobe PMU"
command -v g++ >/dev/null || skip "g++ is not installed"

cd "$scratch"
cat >a.cc <<'END'
namespace ns {
void f() {}
void g(int) {}
void g(int, const char *) {}
template <class T> T twice(T x) { return x + x; }
struct box {
	~box() {}
	int operator+(int) const { return 0; }
	__attribute__((abi_tag("v2"))) void tagged() {}
};
}
void legacy() __asm__("_ZN5crate4walk17h0123456789abcdefE");
void legacy() {}
#define TIMES(n, call) for (int i = 0; i < n; i++) call
int main()
{
	ns::box box;
	TIMES(2, ns::f());
	TIMES(3, ns::g(1));
	TIMES(4, ns::g(1, ""));
	TIMES(5, ns::twice(1));
	TIMES(6, box + 1);
	TIMES(7, box.tagged());
	TIMES(8, legacy());
}
END
g++ -O0 -o a a.cc

# calls NAME COUNT
calls() {
	count "{uprobe:./a:$1/name=calls/,faults}" -- ./a
	expect calls "$2"
}

calls ns::f 2
calls 'ns::f()' 2
calls _ZN2ns1fEv 2
calls 'ns::g(int)' 3
calls 'ns::g(int, char const*)' 4
calls 'ns::g(int,char const *)' 4
calls ns::twice 5
calls 'ns::twice<int>' 5
calls "'int ns::twice<int>(int)'" 5
calls ns::box::operator+ 6
calls "'ns::box::operator+(int) const'" 6
calls ns::box::tagged 7
calls crate::walk 8
calls ns::box::~box 1
count uprobe:./a:ns::f:u -- ./a
expect uprobe:./a:ns::f:u 2
count uprobe:./a:main::u -- ./a
expect uprobe:./a:main::u 1

# refused NAME TEXT
refused() {
	expect_status 125 "$EVC" "uprobe:./a:$1" -- true
	expect_text "$2"
}

refused ns::g "write 'ns::g(int)' or 'ns::g(int, char const*)'"
refused ns::twise "has no function 'ns::twise'"
refused f "did you mean 'ns::f()'?"
refused 'ns::g(long)' "has no function"
