// SPDX-License-Identifier: MIT
/* From a CPU's identifier to what procfs and sysfs say on each CPU that has its events. */
#include "codegen.h"
#include "vendor.h"

#include <stdlib.h>

#define CPUINFO "/proc/cpuinfo"
#define STEPPINGS 16

struct subject {
	struct program *program;
	const char *id;
	strings words;
	int cpu;
};

static void add_fact(const struct subject *s, const char *path, const char *key, const char *globs)
{
	FOR_EACH(fact, s->program->facts)
		if (equal(fact->cpu, s->id) && equal(fact->path, path) && equal(fact->key, key))
			return;
	PUSH(&s->program->job->scratch, s->program->facts, { s->id, path, key, globs });
}

static bool has_same_tables(const struct subject *s, const char *id)
{
	FOR_EACH(shelf, *s->program->target->shelves)
		if (catalog_find_model(shelf->catalog, id) !=
		    catalog_find_model(shelf->catalog, s->id))
			return false;
	return true;
}

/* The stepping matters only where it tells two models apart, as Skylake from Cascade Lake. */
static void x86_facts(const struct subject *s)
{
	struct job *job = s->program->job;
	const char **word = s->words.at;
	struct text steppings = { .arena = &job->scratch };
	int alike = 0;

	add_fact(s, CPUINFO, "vendor_id", word[0]);
	add_fact(s, CPUINFO, "cpu family", word[1]);
	add_fact(s, CPUINFO, "model", job_printf(job, "%lu", strtoul(word[2], NULL, 16)));
	for (int i = 0; i < STEPPINGS; i++) {
		if (!has_same_tables(s,
				     job_printf(job, "%s-%s-%s-%X", word[0], word[1], word[2], i)))
			continue;
		text_separate(&steppings, "|");
		text_printf(&steppings, "%d", i);
		alike++;
	}
	if (alike < STEPPINGS)
		add_fact(s, CPUINFO, "stepping", text_string(&steppings));
}

/* Any variant and revision of the part. */
static void arm64_facts(const struct subject *s)
{
	struct job *job = s->program->job;
	const char *midr = text_lower(&job->scratch, s->id);

	add_fact(s, job_printf(job, CPU_DIR "/cpu%d/%s", s->cpu, arch_arm64.cpu_identity_file), "",
		 job_printf(job, "%.12s?%.4s?", midr, midr + 13));
}

static void powerpc_facts(const struct subject *s)
{
	struct job *job = s->program->job;

	add_fact(s, CPUINFO, "revision",
		 job_printf(job, "*(pvr %.4s *", text_lower(&job->scratch, s->id) + 2));
}

static void riscv_facts(const struct subject *s)
{
	add_fact(s, CPUINFO, "mvendorid", s->words.at[0]);
	add_fact(s, CPUINFO, "marchid", s->words.at[1]);
	add_fact(s, CPUINFO, "mimpid", s->words.at[2]);
}

static void s390_facts(const struct subject *s)
{
	add_fact(s, "/proc/sysinfo", "Type", s->words.at[1]);
}

/* --cpuid may name a CPU of any architecture, so the identifier's form decides. */
static const struct {
	const char *glob;
	size_t least_words;
	void (*add_facts)(const struct subject *s);
} forms[] = {
	{ "IBM,*", 2, s390_facts },
	{ "0x*-*", 3, riscv_facts },
	{ "0x????????????????", 1, arm64_facts },
	{ "0x????????", 1, powerpc_facts },
	{ "*-[0-9]*-*", 3, x86_facts },
};

const char *require_cpu(struct program *program, const struct portable_event *event)
{
	struct evc_target *target = program->target;
	const struct arch *arch = target_arch(target);
	struct subject s = { .program = program, .id = target_cpu_id(target) };

	if (event->event->flags & EVC_EVENT_CORE && event->event->cpus)
		s.cpu = (int)strtol(event->event->cpus, NULL, 10);
	if (arch->cpu_identity_file && !target->cpu_id_given)
		s.id = target_identify(target, arch, s.cpu);
	s.words = text_split(&program->job->scratch, s.id ?: "", "-,");
	FOR_ARRAY(form, forms) {
		if (s.words.count >= form->least_words && text_matches(form->glob, s.id)) {
			form->add_facts(&s);
			return s.id;
		}
	}
	job_fail(program->job, event->event->span,
		 "cannot emit '%s': its encoding is for one CPU, and %s does not tell which\n"
		 "give an identifier, as in --cpuid GenuineIntel-6-55-4",
		 event->name, target_noun(target));
}
