// SPDX-License-Identifier: MIT
#include "demangle.h"
#include "suite.h"
#include "text.h"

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

static const char *const rust_v0[][2] = {
	{ "_RNvNtCs1234_5crate4list4walk", "crate::list::walk" },
	{ "_RNvCs1_1a1fCs2_1b.llvm.123", "a::f" },
	{ "_RNCNvC1a4mains_0B3_", "a::main::{closure#1}" },
	{ "_RNvMC1aNtB2_1B3new", "<a::B>::new" },
	{ "_RNvXC1aNtB2_1BNtC1c5Trait3run", "<a::B as c::Trait>::run" },
	{ "_RINvC1a1fRShQeThEAtj3_Kln2_Kb1_E",
	  "a::f::<&[u8], &mut str, (u8,), [u16; 3], -2, true>" },
	{ "_RINvC1a1fFG_UKCRL0_hEmE", "a::f::<for<'a> unsafe extern \"C\" fn(&'a u8) -> u32>" },
	{ "_RINvC1a1fDINtC1b2FnTEEp6OutputhNtC1b4SendEL_E",
	  "a::f::<dyn b::Fn<(), Output = u8> + b::Send>" },
};

TEST_EACH(rust_v0_is_demangled, rust_v0)
{
	struct demangler demangler = { .job = &job };

	ck_assert_str_eq(demangle(&demangler, rust_v0[i][0]), rust_v0[i][1]);
}

/* A name that is cut short is refused, unless a whole path is left. */
TEST_EACH(rust_v0_is_not_read_past_its_end, rust_v0)
{
	for (size_t length = strlen("_R"); length < strlen(rust_v0[i][0]); length++) {
		const char *plain = demangle_rust_v0(
			&job.scratch, arena_strndup(&job.scratch, rust_v0[i][0], length));

		ck_assert(!plain || equal(plain, rust_v0[i][1]));
	}
}

static const char *const unsound[] = {
	"_RNvB_1f",
	"_RNvB9_1f",
	"_RNvC1a99f",
	"_RNvC1au3abc",
	"_RINvC1a1fRL5_hE",
	"_RINvC1a1fTB7_B7_EE",
	"_RNvCszzzzzzzzzzzzzzzzzz_1a1f",
	"_RNvC1a1f!",
	"_RNvNvC1a1\3021\240",
	"_RINvC1a1fKb2_E",
	"_RINvC1a1fKc100000041_E",
	"_RINvC1a1fKhn1_E",
};

TEST_EACH(unsound_rust_v0_stays_mangled, unsound)
{
	struct demangler demangler = { .job = &job };

	ck_assert_str_eq(demangle(&demangler, unsound[i]), unsound[i]);
}

static const char *repeated(const char *piece, size_t count)
{
	struct text text = { .arena = arena };

	while (count--)
		text_add(&text, piece);
	return text.data;
}

/* The words of a nested path are shown on the way out of it. */
TEST(a_rust_v0_name_has_a_longest_length)
{
	const char *word = job_printf(&job, "40000%s", repeated("x", 40000));

	ck_assert_ptr_nonnull(demangle_rust_v0(arena, job_printf(&job, "_RNvC1a%s", word)));
	ck_assert_ptr_null(demangle_rust_v0(arena, job_printf(&job, "_RNvNvC1a%s%s", word, word)));
}

/* The zeros of a crate's hash are not shown, but each reference reads them again. */
TEST(references_cannot_multiply_the_work)
{
	const char *path = job_printf(&job, "_RICs%s_1a", repeated("0", 50000));

	ck_assert_str_eq(demangle_rust_v0(arena, job_printf(&job, "%sB0_E", path)), "a::<a>");
	ck_assert_ptr_null(
		demangle_rust_v0(arena, job_printf(&job, "%s%sE", path, repeated("B0_", 100))));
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
