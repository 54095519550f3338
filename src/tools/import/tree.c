// SPDX-License-Identifier: MIT
// Finds the architectures and their models in a kernel's source.
#include "import.h"

#include <errno.h>
#include <fnmatch.h>

/* sys folders lie at most this deep, as in VENDOR/CHIP/sys. */
enum {
	SYS_DEPTH = 4
};

/* clang-format off */
static const struct mapfile_arch arches[] = {
	{ .name = "x86", .has_stepping = true },
	{ .name = "arm64", .has_midr = true },
	{ .name = "s390" },
	{ .name = "powerpc" },
	{ .name = "riscv" },
};
/* clang-format on */

/* Where the architectures may be, relative to the folder that the user names. */
static const char *const subfolders[] = { "/tools/perf/pmu-events/arch", "/pmu-events/arch",
					  "/arch", "" };

struct tree_walk {
	const json_t *globs;
	struct model model;
	json_t *folders; /* of the architecture's models so far, by name */
	json_t *models;
};

static const char *last_component(const char *path)
{
	char *copy = format("%s", path), *slash;

	while ((slash = strrchr(copy, '/')) && !slash[1])
		*slash = '\0';
	return slash ? slash + 1 : copy;
}

static bool matches(const json_t *glob, const char *name)
{
	return fnmatch(json_string_value(glob), name, FNM_CASEFOLD) == 0;
}

static bool is_wanted(const struct tree_walk *walk, const char *name)
{
	for (size_t i = 0; i < json_array_size(walk->globs); i++)
		if (matches(json_array_get(walk->globs, i), name))
			return true;
	return false;
}

static bool has_match(const json_t *models, const json_t *glob)
{
	for (size_t i = 0; i < json_array_size(models); i++)
		if (matches(glob, member(json_array_get(models, i), "name")))
			return true;
	return false;
}

static void add_model(struct tree_walk *walk, const char *name, const char *folder,
		      const char *cpu_lines)
{
	const char *other = member(walk->folders, name);
	struct location location = { folder, 0 };
	char *text;

	if (!is_wanted(walk, name))
		return;
	if (!is_word(name))
		refuse(location, "a model's name must be one word of ASCII; rename the folder");
	if (other)
		refuse(location, "%s is also called %s; rename one of them", other, name);
	json_object_set_new(walk->folders, name, json_string_nocheck(folder));

	walk->model.name = name;
	walk->model.folder = folder;
	walk->model.cpu_lines = cpu_lines;
	text = import_model(&walk->model);
	if (text)
		json_array_append_new(walk->models,
				      must(json_pack("{ss ss ss}", "arch", walk->model.arch, "name",
						     name, "text", text)));
	free(text);
}

static void add_sys_models(struct tree_walk *walk, const char *folder, int depth)
{
	json_t *paths = list_folder(folder, "*"), *item;
	size_t i;

	json_array_foreach(paths, i, item) {
		const char *path = json_string_value(item);

		if (!is_folder(path))
			continue;
		if (strcmp(last_component(path), "sys") == 0)
			add_model(walk, format("%s-sys", last_component(folder)), path, NULL);
		else if (depth < SYS_DEPTH)
			add_sys_models(walk, path, depth + 1);
	}
	json_decref(paths);
}

static bool add_arch(struct tree_walk *walk, const struct mapfile_arch *arch, const char *folder)
{
	json_t *mapfile, *cpu_lines;
	const char *path;

	if (!is_file(format("%s/mapfile.csv", folder)))
		return false;
	mapfile = read_mapfile(arch, folder);
	walk->model.arch = arch->name;
	walk->model.standard = read_standard_entries(folder);
	walk->folders = must(json_object());

	json_object_foreach(mapfile, path, cpu_lines) {
		add_model(walk, last_component(path), format("%s/%s", folder, path),
			  json_string_value(cpu_lines));
	}
	add_sys_models(walk, folder, 1);

	json_decref(walk->folders);
	json_decref(walk->model.standard);
	json_decref(mapfile);
	return true;
}

/* It comes last, so that a CPU's own metric of the same name wins. */
static void add_common(struct tree_walk *walk, const char *folder)
{
	if (!is_folder(folder))
		return;
	walk->model.arch = ANY_ARCH;
	walk->model.standard = NULL;
	walk->folders = must(json_object());
	add_model(walk, "common", folder, NULL);
	json_decref(walk->folders);
}

json_t *import_tree(const char *folder, const json_t *globs, struct contents contents)
{
	struct tree_walk walk = { .globs = globs, .model.contents = contents };
	struct location location = { folder, 0 };
	char *real = realpath(folder, NULL);
	bool found = false;

	if (!real)
		refuse(location, "cannot read it: %s", strerror(errno));
	walk.models = must(json_array());
	for (size_t i = 0; i < ARRAY_SIZE(arches); i++)
		if (strcmp(last_component(real), arches[i].name) == 0)
			found = add_arch(&walk, &arches[i], folder);
	free(real);

	for (size_t subfolder = 0; subfolder < ARRAY_SIZE(subfolders) && !found; subfolder++) {
		for (size_t i = 0; i < ARRAY_SIZE(arches); i++)
			found |= add_arch(
				&walk, &arches[i],
				format("%s%s/%s", folder, subfolders[subfolder], arches[i].name));
		if (found)
			add_common(&walk,
				   format("%s%s/common/common", folder, subfolders[subfolder]));
	}

	if (!found)
		refuse(location,
		       "found no ARCH/mapfile.csv for x86, arm64, s390, powerpc or riscv; "
		       "name a kernel's source folder, or its tools/perf/pmu-events");
	for (size_t i = 0; i < json_array_size(globs); i++)
		if (!has_match(walk.models, json_array_get(globs, i)))
			refuse(location, "no model that matches '%s' has events",
			       json_string_value(json_array_get(globs, i)));
	return walk.models;
}
