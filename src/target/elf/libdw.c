// SPDX-License-Identifier: MIT
/* The only user of libdw. It calls nothing of libdwfl, which is the part that asks debuginfod. */
#include "cfi.h"
#include "library.h"
#include "lines.h"

static const struct library libdw = { "libdw.so.1", "libdw1", "EVC_DW" };

#ifdef LIBRARY_LEFT_OUT

const char *lines_open(struct job *job, const char *path, struct dwarf_reader **reader)
{
	(void)path, (void)reader;
	return library_left_out(job, &libdw);
}

const char *cfi_problem(struct job *job)
{
	return library_left_out(job, &libdw);
}

struct cfi_reader *cfi_open(struct arena *arena, const char *path)
{
	(void)arena, (void)path;
	return NULL;
}

bool lines_find(struct dwarf_reader *reader, uint64_t address, struct source_line *line)
{
	(void)reader, (void)address, (void)line;
	return false;
}

void cfi_close(struct cfi_reader *reader)
{
	(void)reader;
}

struct return_rule cfi_return_rule(const struct cfi_reader *reader, uint64_t address)
{
	(void)reader, (void)address;
	return (struct return_rule){ 0 };
}

#else

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define DEEPEST_SCOPE 256

/* clang-format off */
#define LIBDW(X) \
	X(dwarf_begin) X(dwarf_end) X(dwarf_errmsg) X(dwarf_get_units) X(dwarf_ranges) \
	X(dwarf_getsrc_die) X(dwarf_linesrc) X(dwarf_lineno) X(dwarf_getsrcfiles) X(dwarf_filesrc) \
	X(dwarf_child) X(dwarf_siblingof) X(dwarf_tag) X(dwarf_haspc) X(dwarf_attr_integrate) \
	X(dwarf_formudata) X(dwarf_formstring)
/* clang-format on */

struct libdw {
	LIBDW(LIBRARY_MEMBER)
};

/* Code of a compilation unit, or of a function. */
struct dwarf_range {
	uint64_t begin, end;
	Dwarf_Die die;
	struct dwarf_ranges *functions; /* of a unit, and shared by its ranges */
};

struct dwarf_ranges {
	VEC(struct dwarf_range) by_address;
	bool is_read;
};

struct dwarf_reader {
	struct libdw lib;
	struct job *job;
	Dwarf *dwarf;
	struct dwarf_ranges units;
};

static int compare_ranges(const void *a, const void *b)
{
	const struct dwarf_range *x = a, *y = b;

	return COMPARE(x->begin, y->begin);
}

static int compare_with_range(const void *key, const void *element)
{
	const struct dwarf_range *range = element;
	const uint64_t *address = key;

	return *address < range->begin ? -1 : *address >= range->end;
}

static struct dwarf_range *range_at(const struct dwarf_ranges *ranges, uint64_t address)
{
	if (!ranges->by_address.count)
		return NULL;
	return bsearch(&address, ranges->by_address.at, ranges->by_address.count,
		       sizeof(struct dwarf_range), compare_with_range);
}

/* The linker leaves code that it has discarded at address 0. */
static void add_ranges(struct dwarf_reader *r, struct dwarf_ranges *ranges, Dwarf_Die *die,
		       struct dwarf_ranges *functions)
{
	Dwarf_Addr base, begin, end;

	for (ptrdiff_t at = 0; (at = r->lib.dwarf_ranges(die, at, &base, &begin, &end)) > 0;)
		if (begin && begin < end)
			PUSH(&r->job->scratch, ranges->by_address, { begin, end, *die, functions });
}

/* Clang writes no .debug_aranges, on which dwarf_addrdie() depends. */
static void read_units(struct dwarf_reader *r)
{
	Dwarf_CU *unit = NULL;
	Dwarf_Die die;

	while (r->lib.dwarf_get_units(r->dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0)
		add_ranges(r, &r->units, &die, NEW(&r->job->scratch, struct dwarf_ranges));
	SORT(r->units.by_address, compare_ranges);
}

/* A function may be in a namespace, in a class or in another function. */
static void add_functions(struct dwarf_reader *r, struct dwarf_ranges *functions, Dwarf_Die *parent,
			  int depth)
{
	Dwarf_Die die;

	if (depth == DEEPEST_SCOPE || r->lib.dwarf_child(parent, &die) != 0)
		return;
	do {
		if (r->lib.dwarf_tag(&die) == DW_TAG_subprogram)
			add_ranges(r, functions, &die, NULL);
		add_functions(r, functions, &die, depth + 1);
	} while (r->lib.dwarf_siblingof(&die, &die) == 0);
}

static struct dwarf_range *function_at(struct dwarf_reader *r, struct dwarf_range *unit,
				       uint64_t address)
{
	if (!unit->functions->is_read) {
		unit->functions->is_read = true;
		add_functions(r, unit->functions, &unit->die, 0);
		SORT(unit->functions->by_address, compare_ranges);
	}
	return range_at(unit->functions, address);
}

static bool enter_scope(const struct dwarf_reader *r, Dwarf_Die *scope, uint64_t address)
{
	if (r->lib.dwarf_child(scope, scope) != 0)
		return false;
	while (r->lib.dwarf_haspc(scope, address) <= 0)
		if (r->lib.dwarf_siblingof(scope, scope) != 0)
			return false;
	return true;
}

static Dwarf_Word number_of(const struct dwarf_reader *r, Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;
	Dwarf_Word number;

	return r->lib.dwarf_formudata(r->lib.dwarf_attr_integrate(die, name, &attribute), &number)
		       ? 0
		       : number;
}

static const char *text_of(const struct dwarf_reader *r, Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;

	return r->lib.dwarf_formstring(r->lib.dwarf_attr_integrate(die, name, &attribute));
}

static const char *calling_file(const struct dwarf_reader *r, Dwarf_Die *unit, Dwarf_Die *call)
{
	Dwarf_Files *files;

	if (r->lib.dwarf_getsrcfiles(unit, &files, NULL) != 0)
		return NULL;
	return r->lib.dwarf_filesrc(files, number_of(r, call, DW_AT_call_file), NULL, NULL);
}

static bool is_system_file(const char *file)
{
	static const char *const folders[] = { "/usr/include/", "/include/c++/", "/lib/gcc/",
					       "/lib/clang/",	"/rustc/",	 "/rustlib/src/" };

	FOR_ARRAY(folder, folders)
		if (strstr(file, *folder))
			return true;
	return false;
}

/* Lines are offered from the outermost call inwards. */
static void offer_line(struct source_line *best, struct source_line line)
{
	if (line.file && line.number && (!best->file || !is_system_file(line.file)))
		*best = line;
}

/* Offers the line of each inlined call, and returns the function that the innermost one calls. */
static const char *offer_calls(struct dwarf_reader *r, struct dwarf_range *unit, uint64_t address,
			       struct source_line *best)
{
	const struct dwarf_range *function = function_at(r, unit, address);
	const char *inlined = NULL;
	Dwarf_Die scope;

	if (!function)
		return NULL;
	for (scope = function->die; enter_scope(r, &scope, address);) {
		if (r->lib.dwarf_tag(&scope) != DW_TAG_inlined_subroutine)
			continue;
		offer_line(best,
			   (struct source_line){ calling_file(r, &unit->die, &scope),
						 number_of(r, &scope, DW_AT_call_line), inlined });
		inlined = text_of(r, &scope, DW_AT_linkage_name) ?: text_of(r, &scope, DW_AT_name);
	}
	return inlined;
}

bool lines_find(struct dwarf_reader *r, uint64_t address, struct source_line *line)
{
	struct dwarf_range *unit = range_at(&r->units, address);
	Dwarf_Line *row = unit ? r->lib.dwarf_getsrc_die(&unit->die, address) : NULL;
	const char *inlined;
	int number;

	*line = (struct source_line){ 0 };
	if (!row || r->lib.dwarf_lineno(row, &number) != 0)
		return false;
	inlined = offer_calls(r, unit, address, line);
	offer_line(line,
		   (struct source_line){ r->lib.dwarf_linesrc(row, NULL, NULL), number, inlined });
	return line->file;
}

static void end_dwarf(void *reader)
{
	const struct dwarf_reader *r = reader;

	r->lib.dwarf_end(r->dwarf);
}

const char *lines_open(struct job *job, const char *path, struct dwarf_reader **reader)
{
	struct dwarf_reader *r = NEW(&job->scratch, struct dwarf_reader);
	const char *problem = LIBRARY_LOAD(job, &libdw, LIBDW, &r->lib);
	int fd;

	if (problem)
		return problem;
	r->job = job;
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return strerror(errno);
	job_hold_fd(job, fd);
	r->dwarf = r->lib.dwarf_begin(fd, DWARF_C_READ);
	if (!r->dwarf)
		return r->lib.dwarf_errmsg(-1);
	job_hold(job, end_dwarf, r);
	read_units(r);
	*reader = r;
	return NULL;
}

/* libdw reads .eh_frame from an Elf of its caller's, and brings libelf with it. */
/* clang-format off */
#define LIBDW_CFI(X) \
	X(elf_version) X(elf_begin) X(elf_cntl) X(elf_end) X(elf64_getehdr) X(dwarf_getcfi_elf) \
	X(dwarf_cfi_end) X(dwarf_cfi_addrframe) X(dwarf_frame_info) X(dwarf_frame_cfa) \
	X(dwarf_frame_register)
/* clang-format on */

#define DWARF_RSP 7
#define DWARF_LR 30

struct libdw_cfi {
	LIBDW_CFI(LIBRARY_MEMBER)
};

struct cfi_reader {
	struct libdw_cfi lib;
	Elf *elf;
	Dwarf_CFI *cfi;
	bool has_link_register;
};

const char *cfi_problem(struct job *job)
{
	struct libdw_cfi lib;

	return LIBRARY_LOAD(job, &libdw, LIBDW_CFI, &lib);
}

struct cfi_reader *cfi_open(struct arena *arena, const char *path)
{
	struct cfi_reader *r = NEW(arena, struct cfi_reader);
	const Elf64_Ehdr *header;
	int fd;

	if (LIBRARY_LOAD(arena->job, &libdw, LIBDW_CFI, &r->lib))
		return NULL;
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return NULL;
	r->lib.elf_version(EV_CURRENT);
	r->elf = r->lib.elf_begin(fd, ELF_C_READ, NULL);
	header = r->lib.elf64_getehdr(r->elf);
	r->has_link_register = header && header->e_machine == EM_AARCH64;
	if (r->has_link_register || (header && header->e_machine == EM_X86_64))
		r->cfi = r->lib.dwarf_getcfi_elf(r->elf);
	r->lib.elf_cntl(r->elf, ELF_C_FDDONE);
	close(fd);
	if (r->cfi)
		return r;
	r->lib.elf_end(r->elf);
	return NULL;
}

void cfi_close(struct cfi_reader *r)
{
	r->lib.dwarf_cfi_end(r->cfi);
	r->lib.elf_end(r->elf);
}

/*
 * On arm64, a function has no frame until it saves the link register. On x86-64, it has none while
 * its canonical frame address is told from the stack pointer.
 */
static struct return_rule rule_of_frame(const struct cfi_reader *r, Dwarf_Frame *frame)
{
	Dwarf_Op room[3], *cfa, *saved;
	Dwarf_Addr end;
	Dwarf_Word offset;
	size_t count;
	int column = r->lib.dwarf_frame_info(frame, NULL, &end, NULL);

	if (column < 0 || r->lib.dwarf_frame_register(frame, column, room, &saved, &count) != 0)
		return (struct return_rule){ 0 };
	if (r->has_link_register) {
		bool is_unchanged = column == DWARF_LR && !count && !saved;

		return (struct return_rule){ is_unchanged ? end : 0, IN_LINK_REGISTER };
	}
	if (count != 2 || saved[0].atom != DW_OP_call_frame_cfa ||
	    saved[1].atom != DW_OP_plus_uconst)
		return (struct return_rule){ 0 };
	if (r->lib.dwarf_frame_cfa(frame, &cfa, &count) != 0 || count != 1 ||
	    cfa->atom != DW_OP_bregx || cfa->number != DWARF_RSP)
		return (struct return_rule){ 0 };
	offset = cfa->number2 + saved[1].number;
	return (struct return_rule){ offset <= UINT16_MAX ? end : 0, offset };
}

struct return_rule cfi_return_rule(const struct cfi_reader *r, uint64_t address)
{
	struct return_rule rule = { 0 };
	Dwarf_Frame *frame;

	if (r->lib.dwarf_cfi_addrframe(r->cfi, address, &frame) != 0)
		return rule;
	rule = rule_of_frame(r, frame);
	free(frame);
	return rule;
}

#endif
