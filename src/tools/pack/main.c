// SPDX-License-Identifier: MIT
/* usage: pack OUTPUT CATALOG... The build runs it, to make the tables that evc embeds. */
#include "catalog.h"

#include <err.h>
#include <stdio.h>

static void pack(struct job *job, const char *output, const char *const *inputs, size_t count)
{
	size_t size;
	const struct catalog *catalog = catalog_load(&job->result, inputs, count, &size);
	FILE *out = fopen(output, "wb");

	if (!out || fwrite(catalog, 1, size, out) != size || fclose(out) != 0)
		err(1, "%s", output);
}

int main(int argc, char **argv)
{
	struct evc_diags *diags = evc_diags_new();
	const struct evc_diag *diag;
	struct job job;

	if (argc < 2)
		errx(2, "usage: pack OUTPUT CATALOG...");
	JOB_TRY(&job, diags)
		pack(&job, argv[1], (const char *const *)argv + 2, argc - 2);
	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);
	evc_diags_free(diags);
	return job_end(&job) != EVC_OK;
}
