// SPDX-License-Identifier: MIT
/* The only user of libelf, but for libdw.c, which opens a file with it. */
#include "binary.h"
#include "library.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

static const struct library libelf = { "libelf.so.1", "libelf1", "EVC_ELF" };

#ifdef LIBRARY_LEFT_OUT

const char *binary_obstacle(struct job *job)
{
	return library_left_out(job, &libelf);
}

static const char *read_descriptor(struct arena *arena, const char *path, int fd,
				   struct binary *binary)
{
	(void)path, (void)fd, (void)binary;
	return binary_obstacle(arena->job);
}

#else

#include <gelf.h>

#define OLD_VERSION 0x8000

/* clang-format off */
#define LIBELF(X) \
	X(elf_version) X(elf_begin) X(elf_end) X(elf_nextscn) X(elf_getdata) X(elf_strptr) \
	X(gelf_getehdr) X(gelf_getphdr) X(gelf_getshdr) X(gelf_getsym) X(gelf_getversym) \
	X(gelf_getverdef) X(gelf_getverdaux) X(gelf_getnote) X(elf_getshdrstrndx)
/* clang-format on */

struct libelf {
	LIBELF(LIBRARY_MEMBER)
};

struct elf_reader {
	struct libelf lib;
	Elf *elf;
	GElf_Ehdr header;
	const char *path;
	struct arena *arena;
	struct binary *binary;
};

struct elf_section {
	Elf_Data *data; /* NULL if the file has none such */
	size_t names;	/* the section that has its strings */
};

/* Wraps the calls that read the file, whose NULL means either "not there" or "out of memory". */
#define LOAD(r, function, ...) loaded(r, (errno = 0, (r)->lib.function(__VA_ARGS__)))

static void *loaded(const struct elf_reader *r, void *result)
{
	if (!result && errno == ENOMEM)
		job_abort(r->arena->job, EVC_NO_MEMORY);
	return result;
}

static struct elf_section find_section(const struct elf_reader *r, GElf_Word type)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = r->lib.elf_nextscn(r->elf, section));)
		if (LOAD(r, gelf_getshdr, section, &header) && header.sh_type == type)
			return (struct elf_section){ LOAD(r, elf_getdata, section, NULL),
						     header.sh_link };
	return (struct elf_section){ 0 };
}

static char *copy_name(const struct elf_reader *r, struct elf_section section, size_t offset)
{
	return arena_strdup(r->arena, LOAD(r, elf_strptr, r->elf, section.names, offset));
}

static void read_segments(struct elf_reader *r)
{
	GElf_Phdr header;

	for (int i = 0, loads = 0; LOAD(r, gelf_getphdr, r->elf, i, &header); i++) {
		if (header.p_type != PT_LOAD)
			continue;
		if (!loads++)
			r->binary->base = header.p_vaddr - header.p_offset;
		if (header.p_flags & PF_X && header.p_filesz)
			PUSH(r->arena, r->binary->segments,
			     { header.p_vaddr, header.p_offset, header.p_filesz });
	}
}

static void find_build_id(struct elf_reader *r, Elf_Data *notes)
{
	size_t at = 0, name, content;
	GElf_Nhdr note;

	while ((at = r->lib.gelf_getnote(notes, at, &note, &name, &content))) {
		const char *bytes = notes->d_buf;

		if (note.n_type != NT_GNU_BUILD_ID || note.n_namesz != sizeof(ELF_NOTE_GNU) ||
		    memcmp(bytes + name, ELF_NOTE_GNU, sizeof(ELF_NOTE_GNU)) != 0)
			continue;
		r->binary->build_id = arena_copy(r->arena, bytes + content, note.n_descsz);
		r->binary->build_id_size = note.n_descsz;
	}
}

static void read_notes(struct elf_reader *r)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = r->lib.elf_nextscn(r->elf, section));)
		if (LOAD(r, gelf_getshdr, section, &header) && header.sh_type == SHT_NOTE)
			find_build_id(r, LOAD(r, elf_getdata, section, NULL));
}

/* It has a file's name, padding, and a checksum in the last four bytes. */
static void read_debug_link(struct elf_reader *r, const Elf_Data *link)
{
	uint32_t sum;
	size_t room;

	if (!link || !link->d_buf || link->d_size <= sizeof(sum))
		return;
	room = link->d_size - sizeof(sum);
	memcpy(&sum, (const char *)link->d_buf + room, sizeof(sum));
	r->binary->debug_link = arena_strndup(r->arena, link->d_buf, strnlen(link->d_buf, room));
	r->binary->debug_link_checksum =
		r->header.e_ident[EI_DATA] == ELFDATA2MSB ? be32toh(sum) : le32toh(sum);
}

static void find_debug_sections(struct elf_reader *r)
{
	GElf_Shdr header;
	size_t names;

	if (r->lib.elf_getshdrstrndx(r->elf, &names) != 0)
		return;
	for (Elf_Scn *section = NULL; (section = r->lib.elf_nextscn(r->elf, section));) {
		const char *name;

		if (!LOAD(r, gelf_getshdr, section, &header) || header.sh_type == SHT_NOBITS)
			continue;
		name = LOAD(r, elf_strptr, r->elf, names, header.sh_name) ?: "";
		if (equal(name, ".gnu_debuglink"))
			read_debug_link(r, LOAD(r, elf_getdata, section, NULL));
		else if (equal(name, ".debug_line") || equal(name, ".zdebug_line"))
			r->binary->dwarf_path = arena_strdup(r->arena, r->path);
	}
}

static const char *version_name(const struct elf_reader *r, struct elf_section definitions,
				size_t number)
{
	GElf_Verdef version;
	GElf_Verdaux name;

	for (size_t at = 0; at <= INT32_MAX; at += version.vd_next) {
		if (!r->lib.gelf_getverdef(definitions.data, (int)at, &version))
			break;
		if (version.vd_ndx == number &&
		    r->lib.gelf_getverdaux(definitions.data, (int)(at + version.vd_aux), &name))
			return copy_name(r, definitions, name.vda_name);
		if (!version.vd_next)
			break;
	}
	return NULL;
}

/* .symtab writes a version into the name, and .dynsym has a table of them beside it. */
static void split_version(char *name, struct function *function)
{
	function->name = strsep(&name, "@");
	function->is_old_version = name && *name != '@';
	function->version = name && *name == '@' ? name + 1 : name;
}

static struct function describe(const struct elf_reader *r, const GElf_Sym *symbol, char *name)
{
	struct function function = {
		.address = symbol->st_value,
		.size = symbol->st_size,
		.is_indirect = GELF_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC,
		.is_local = GELF_ST_BIND(symbol->st_info) == STB_LOCAL,
	};

	split_version(name, &function);
	if (r->header.e_machine == EM_PPC64)
		function.entry = PPC64_LOCAL_ENTRY_OFFSET(symbol->st_other);
	if (r->header.e_machine == EM_ARM)
		function.address &= ~BIT(0); /* which marks Thumb code */
	return function;
}

static bool is_function(const GElf_Sym *symbol)
{
	return GELF_ST_TYPE(symbol->st_info) == STT_FUNC ||
	       GELF_ST_TYPE(symbol->st_info) == STT_GNU_IFUNC;
}

static void add_variable(struct elf_reader *r, struct elf_section table, const GElf_Sym *symbol)
{
	bool has_place = symbol->st_shndx != SHN_UNDEF && symbol->st_shndx != SHN_ABS;
	char *name = has_place && symbol->st_size ? copy_name(r, table, symbol->st_name) : NULL;

	if (name)
		PUSH(r->arena, r->binary->variables,
		     { strsep(&name, "@"), symbol->st_value, symbol->st_size });
}

/* False if the file has no such table. */
static bool read_symbols(struct elf_reader *r, GElf_Word type)
{
	struct elf_section table = find_section(r, type),
			   definitions = find_section(r, SHT_GNU_verdef);
	Elf_Data *versions = type == SHT_DYNSYM ? find_section(r, SHT_GNU_versym).data : NULL;
	GElf_Versym version;
	GElf_Sym symbol;

	for (int i = 0; r->lib.gelf_getsym(table.data, i, &symbol); i++) {
		char *name = is_function(&symbol) ? copy_name(r, table, symbol.st_name) : NULL;
		struct function function;

		if (GELF_ST_TYPE(symbol.st_info) == STT_OBJECT)
			add_variable(r, table, &symbol);
		if (!name)
			continue;
		function = describe(r, &symbol, name);
		if (symbol.st_shndx == SHN_UNDEF) {
			PUSH(r->arena, r->binary->imports, function.name);
			continue;
		}
		if (r->lib.gelf_getversym(versions, i, &version) && version > VER_NDX_GLOBAL) {
			function.version = version_name(r, definitions, version & ~OLD_VERSION);
			function.is_old_version = version & OLD_VERSION;
		}
		PUSH(r->arena, r->binary->functions, function);
	}
	return table.data;
}

/* Puts the best-known name of an address first: malloc before __libc_malloc. */
static int compare_functions(const void *a, const void *b)
{
	const struct function *x = a, *y = b;

	return COMPARE(x->address, y->address) ?: COMPARE(x->is_local, y->is_local) ?:
	       COMPARE(x->is_old_version, y->is_old_version) ?:
	       COMPARE(strspn(x->name, "_"), strspn(y->name, "_")) ?: strcmp(x->name, y->name) ?:
	       COMPARE(!x->version, !y->version);
}

static int compare_variables(const void *a, const void *b)
{
	const struct variable *x = a, *y = b;

	return COMPARE(x->address, y->address) ?:
	       COMPARE(strspn(x->name, "_"), strspn(y->name, "_")) ?: strcmp(x->name, y->name);
}

static const char *read_contents(struct elf_reader *r)
{
	if (!LOAD(r, gelf_getehdr, r->elf, &r->header))
		return "it is not an ELF file";
	read_segments(r);
	read_notes(r);
	find_debug_sections(r);
	read_symbols(r, SHT_DYNSYM);
	r->binary->is_stripped = !read_symbols(r, SHT_SYMTAB);
	SORT(r->binary->functions, compare_functions);
	SORT(r->binary->variables, compare_variables);
	return NULL;
}

static void end_elf(void *reader)
{
	const struct elf_reader *r = reader;

	r->lib.elf_end(r->elf);
}

static const char *read_descriptor(struct arena *arena, const char *path, int fd,
				   struct binary *binary)
{
	struct job *job = arena->job;
	struct elf_reader *r =
		NEW(&job->scratch, struct elf_reader); /* the job may outlast this frame */
	const char *problem;

	*r = (struct elf_reader){ .path = path, .arena = arena, .binary = binary };
	problem = LIBRARY_LOAD(job, &libelf, LIBELF, &r->lib);
	if (problem)
		return problem;
	r->lib.elf_version(EV_CURRENT);
	r->elf = LOAD(r, elf_begin, fd, ELF_C_READ, NULL);
	job_hold(job, end_elf, r);
	problem = read_contents(r);
	job_release(job);
	return problem;
}

const char *binary_obstacle(struct job *job)
{
	struct libelf lib;

	return LIBRARY_LOAD(job, &libelf, LIBELF, &lib);
}

#endif

const char *binary_read_debug_file(struct arena *arena, const char *path, struct binary *binary)
{
	const char *problem;
	struct stat status;
	int fd;

	*binary = (struct binary){ 0 };
	/* Merely opening a device or a FIFO can block, or do something. */
	if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
		return "it is not a regular file";
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return strerror(errno);
	job_hold_fd(arena->job, fd);
	problem = read_descriptor(arena, path, fd, binary);
	job_release(arena->job);
	return problem;
}

const char *binary_read(struct arena *arena, const char *path, struct binary *binary)
{
	const char *problem = binary_read_debug_file(arena, path, binary);

	return problem || binary->segments.count ? problem : "it has no code that can be loaded";
}
