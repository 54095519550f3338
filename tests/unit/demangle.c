// SPDX-License-Identifier: MIT
#include "demangle.h"
#include "suite.h"

static const char *const names[][2] = {
	{ "main", "main" },
	{ "i", "i" }, /* which is also how the type int is mangled */
	{ "_Znot_mangled", "_Znot_mangled" },
	{ "_ZN2ns1gEiPKc", "ns::g(int, char const*)" },
	{ "_ZN2ns5tableE", "ns::table" },
	{ "_ZN5crate4walk17h0123456789abcdefE", "crate::walk" },
	{ "_ZN5crate4walk17h0123456789abcdefE.llvm.123", "crate::walk" },
	{ "_ZN5crate4main28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE",
	  "crate::main::{{closure}}" },
	{ "_ZN33_$LT$a..B$u20$as$u20$c..Trait$GT$3run17h0123456789abcdefE",
	  "<a::B as c::Trait>::run" },
};

TEST_EACH(names_are_demangled, names)
{
	struct demangler demangler = { .job = &job };

	ck_assert_str_eq(demangle(&demangler, names[i][0]), names[i][1]);
}

TEST(rust_v0_is_demangled_or_the_package_is_named)
{
	static const char mangled[] = "_RNvNtCs1234_5crate4list4walk";
	struct demangler demangler = { .job = &job };
	const char *name = demangle(&demangler, mangled);

	ck_assert_str_eq(name, demangler.rust ? "crate::list::walk" : mangled);
	if (!demangler.rust)
		assert_contains(last_diag()->hint, "libbinutils");
}

static const struct {
	const char *name, *typed;
	bool matches;
} spellings[] = {
	{ "ns::f(int)", "ns::f", true },
	{ "ns::f(int)", "f", false },
	{ "ns::f(int)", "ns::f(long)", false },
	{ "ns::f(void (*)(int)) const", "ns::f", true },
	{ "ns::f(int) [clone .cold]", "ns::f", false },
	{ "ns::f(int) [clone .isra.0]", "ns::f", true },
	{ "ns::f(int)::{lambda()#1}::operator()() const", "ns::f", false },
	{ "unsigned int ns::f<a<int, char> >(int)", "ns::f", true },
	{ "unsigned int ns::f<a<int, char> >(int)", "ns::f<a<int,char>>", true },
	{ "(anonymous namespace)::f()", "(anonymous namespace)::f", true },
	{ "operator new(unsigned long)", "operator new", true },
	{ "operator new(unsigned long)", "new", false },
	{ "crate::walk::<u8>", "crate::walk", true },
	{ "a::operator()(int)", "a::operator()", true },
	{ "<a::B as c::Trait>::run", "<a::B as c::Trait>::run", true },
};

TEST_EACH(a_name_may_be_shortened, spellings)
{
	ck_assert_int_eq(demangled_name_is(spellings[i].name, spellings[i].typed),
			 spellings[i].matches);
}
