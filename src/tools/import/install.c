// SPDX-License-Identifier: MIT
// Where evc finds a catalog by itself, by the XDG Base Directory Specification.
#include "sources.h"

#include <errno.h>
#include <sys/stat.h>

static const char *data_home(void)
{
	const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");

	if (data && *data == '/')
		return data;
	if (!home || *home != '/')
		refuse((struct location){ "evc-import", 0 },
		       "there is no folder to install in; set HOME or XDG_DATA_HOME to a full "
		       "path");
	return format("%s/.local/share", home);
}

const char *installed_path(const char *name)
{
	char *path = format("%s/evc/catalogs/%s.catalog", data_home(), name);

	for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		if (!is_folder(path) && mkdir(path, 0777) && errno != EEXIST)
			refuse((struct location){ path, 0 },
			       "cannot make the folder: %s; set XDG_DATA_HOME to another",
			       strerror(errno));
	}
	return path;
}
