// SPDX-License-Identifier: MIT
/* From a function of a program or library to the offset in its file that the kernel wants. */
#include "binary.h"
#include "probe.h"
#include "suggest.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

typedef VEC(const struct function *) function_list;

struct function_search {
	struct job *job;
	const struct probe *probe;
	const struct binary *binary;
	const char *file;	    /* as typed */
	const char *name, *version; /* of name@version or name@@version */
	struct demangler *demangler;
	bool is_demangled; /* no symbol has the name as it is */
};

static const struct binary *read_binary(struct compiler *c, struct word file)
{
	struct arena *scratch = &c->job->scratch;
	struct binary *binary = map_get(&c->binaries, file.text);
	const char *problem;

	if (binary)
		return binary;
	problem = binary_obstacle(c->job);
	if (problem)
		job_fail_with(c->job, EVC_SYSTEM, EVC_CODE_NO_LIBRARY, file.span,
			      "cannot probe %s: %s", file.text, problem);
	binary = NEW(scratch, struct binary);
	problem = binary_read(scratch, file.text, binary);
	if (problem)
		job_fail(c->job, EVC_CODE_NO_FILE, file.span, "cannot probe %s: %s\n%s", file.text,
			 problem,
			 strchr(file.text, '/')
				 ? ""
				 : "give its path, which `command -v` or `ldd` shows");
	return *map_put(scratch, &c->binaries, file.text) = binary;
}

static const char *full_name(const struct function_search *s, const struct function *function)
{
	return job_printf(s->job, "%s%s%s", function->name, function->version ? "@" : "",
			  function->version ?: "");
}

static bool has_name(const struct function_search *s, const char *symbol)
{
	const char *plain = s->is_demangled ? demangle(s->demangler, symbol) : symbol;

	return plain == symbol ? equal(symbol, s->name) : demangled_name_is(plain, s->name);
}

static bool is_imported(const struct function_search *s)
{
	FOR_EACH(name, s->binary->imports)
		if (has_name(s, *name))
			return true;
	return false;
}

static _Noreturn void reject_name(const struct function_search *s)
{
	struct suggestions nearest = { .arena = &s->job->scratch, .typed = s->name };
	struct word typed = s->probe->function;
	const char *mangled = job_printf(s->job, "%zu%s", strlen(s->name), s->name);
	const char *among = "",
		   *otherwise = "it may have been inlined; `nm` lists those that remain";
	strings versions = { 0 };

	if (is_imported(s))
		job_fail(s->job, EVC_CODE_UNKNOWN_FUNCTION, typed.span,
			 "%s calls '%s', but does not define it\n"
			 "probe the library that does: `ldd %s` lists them",
			 s->file, s->name, s->file);
	FOR_EACH(function, s->binary->functions) {
		const char *plain = demangle(s->demangler, function->name);

		suggest(&nearest, function->name);
		if (plain != function->name)
			suggest(&nearest, arena_strndup(nearest.arena, plain, strcspn(plain, "(")));
		if (has_name(s, function->name))
			PUSH(nearest.arena, versions, full_name(s, function));
		else if (after(function->name, "_Z") && strstr(function->name, mangled))
			PUSH(nearest.arena, versions, plain);
	}
	if (versions.count)
		nearest.nearest = versions;
	if (s->binary->is_stripped) {
		among = " among those that it exports, and is stripped of the rest";
		otherwise = "probe a build with symbols, or give an offset in the file";
	}
	job_fail(s->job, EVC_CODE_UNKNOWN_FUNCTION, typed.span, "%s has no function '%s'%s\n%s",
		 s->file, typed.text, among, suggestions_hint(&nearest, otherwise));
}

/* Returns one function for each distinct address that has the name. */
static function_list functions_named(const struct function_search *s, bool old)
{
	function_list found = { 0 };

	FOR_EACH(function, s->binary->functions)
		if (has_name(s, function->name) &&
		    (s->version ? equal(function->version ?: "", s->version)
				: function->is_old_version == old) &&
		    !(found.count && found.at[found.count - 1]->address == function->address))
			PUSH(&s->job->scratch, found, function);
	return found;
}

static uint64_t offset_of(const struct function_search *s, const struct function *function,
			  uint64_t into)
{
	uint64_t offset;

	if (!binary_offset_of(s->binary, function->address + (into ?: function->entry), &offset))
		job_fail(s->job, EVC_CODE_BAD_VALUE, s->probe->location,
			 "this is outside the code of %s", s->file);
	return offset;
}

/* The most readable way to choose one of several functions. */
static const char *choice_of(const struct function_search *s, const function_list *found,
			     const struct function *function)
{
	const char *plain = demangle(s->demangler, function->name);
	size_t same_symbol = 0, same_plain = 0;

	FOR_EACH(other, *found) {
		same_symbol += equal((*other)->name, function->name);
		same_plain += demangled_name_is(demangle(s->demangler, (*other)->name), plain);
	}
	if (plain != function->name && same_plain == 1)
		return job_printf(s->job, "'%s'", plain);
	if (function->version || same_symbol == 1)
		return full_name(s, function);
	return job_printf(s->job, "%#" PRIx64, offset_of(s, function, 0));
}

static _Noreturn void reject_ambiguous_name(const struct function_search *s,
					    const function_list *found)
{
	const size_t most = 8;
	strings alternatives = { 0 };

	FOR_EACH(function, *found)
		PUSH(&s->job->scratch, alternatives,
		     alternatives.count <= most ? choice_of(s, found, *function) : "");
	job_fail(s->job, EVC_CODE_AMBIGUOUS, s->probe->function.span,
		 "%s has %zu functions called '%s'\nin place of the name, write %s", s->file,
		 found->count, s->name, text_list(&s->job->scratch, &alternatives, most, "or"));
}

static void warn_of_old_versions(const struct function_search *s, const struct function *chosen)
{
	function_list old = functions_named(s, true);

	FOR_EACH(function, old)
		if ((*function)->address != chosen->address)
			job_warn(s->job, EVC_CODE_SUSPICIOUS, s->probe->function.span,
				 "this is %s, and programs that were linked to %s are not counted",
				 full_name(s, chosen), full_name(s, *function));
}

static const struct function *find_function(const struct function_search *s)
{
	function_list found = functions_named(s, false);

	if (!found.count)
		found = functions_named(s, true);
	if (!found.count)
		reject_name(s);
	if (found.count > 1)
		reject_ambiguous_name(s, &found);
	if (found.at[0]->is_indirect)
		job_fail(s->job, EVC_CODE_BAD_VALUE, s->probe->function.span,
			 "'%s' is an IFUNC: it runs once, to choose the code that takes the calls\n"
			 "probe the variant for this CPU, by its name or its offset in the file",
			 s->name);
	warn_of_old_versions(s, found.at[0]);
	return found.at[0];
}

static uint64_t offset_by_name(struct function_search *s)
{
	char *rest = arena_strdup(&s->job->scratch, s->probe->function.text);
	const struct function *function;

	s->name = strsep(&rest, "@");
	s->version = rest && *rest == '@' ? rest + 1 : rest;
	s->is_demangled = !functions_named(s, false).count && !functions_named(s, true).count;
	function = find_function(s);
	if (function->size && s->probe->offset >= function->size)
		job_fail(s->job, EVC_CODE_BAD_VALUE, s->probe->location,
			 "this is past the end of '%s', which has %" PRIu64 " byte%s", s->name,
			 function->size, plural(function->size));
	return offset_of(s, function, s->probe->offset);
}

/* A probe at the wrong offset corrupts the program's data or its stack. */
static uint64_t checked_offset(const struct function_search *s)
{
	uint64_t offset = s->probe->offset, address, meant;
	const struct function *function;

	if (!binary_address_of(s->binary, offset, &address))
		job_fail(s->job, EVC_CODE_BAD_VALUE, s->probe->location,
			 "this offset is outside the code of %s\n%s", s->file,
			 binary_offset_of(s->binary, offset, &meant)
				 ? job_printf(s->job,
					      "if it is an address, its offset is %#" PRIx64, meant)
				 : "");
	function = binary_function_at(s->binary, address);
	if (s->probe->on_return && function && address > function->address + function->entry)
		job_fail(s->job, EVC_CODE_CONFLICT, s->probe->location,
			 "a return probe is set where its function begins, and this is inside '%s'",
			 demangle(s->demangler, function->name));
	return offset;
}

struct probe_location file_location(struct compiler *c, const struct probe *probe)
{
	struct demangler demangler = { .job = c->job };
	struct function_search s = { c->job, probe, .file = probe->file.text,
				     .demangler = &demangler };
	char path[PATH_MAX];
	uint64_t offset;

	if (c->target->name)
		return (struct probe_location){ s.file, probe->offset };
	s.binary = read_binary(c, probe->file);
	offset = probe->function.text ? offset_by_name(&s) : checked_offset(&s);
	/* The plan may be opened from another folder. */
	if (*s.file != '/' && realpath(s.file, path) && text_is_clean(path) && !strchr(path, '\t'))
		s.file = arena_strdup(&c->job->scratch, path);
	return (struct probe_location){ s.file, offset };
}
