// SPDX-License-Identifier: MIT
/* Probes, which the kprobe and uprobe PMUs set for as long as their events are open. */
#include "probe.h"
#include "roots.h"
#include "suggest.h"

static bool is_named(const struct kernel_function *function, const char *name)
{
	const char *rest = function->module ? after(name, function->module) : NULL;

	return equal(function->name, rest && *rest == ':' ? rest + 1 : name);
}

/* The address of each function of that name; none if the target cannot tell. Fails on a typo. */
static strings find_kernel_function(struct compiler *c, struct word name)
{
	struct suggestions nearest = { .arena = &c->job->scratch, .typed = name.text };
	strings addresses = { 0 };

	if (!c->kernel_functions.count)
		c->kernel_functions = kallsyms_functions(c->target);
	FOR_EACH(function, c->kernel_functions)
		if (is_named(function, name.text))
			PUSH(nearest.arena, addresses,
			     job_printf(c->job, "0x%s", function->address));
	if (addresses.count || !c->kernel_functions.count)
		return addresses;
	FOR_EACH(function, c->kernel_functions)
		suggest(&nearest, function->name);
	job_fail(
		c->job, EVC_CODE_UNKNOWN_FUNCTION, name.span,
		"this kernel has no function '%s'\n%s", name.text,
		suggestions_hint(&nearest,
				 job_printf(c->job,
					    "it may be inlined, or in a module that is not loaded; "
					    "%s lists them",
					    target_path(c->target, KALLSYMS))));
}

/* Linux before 6.6 would take the first of several, and say nothing. */
static struct probe_location kernel_location(struct compiler *c, const struct probe *probe)
{
	struct word name = probe->function;
	strings addresses = name.text ? find_kernel_function(c, name) : (strings){ 0 };

	if (addresses.count > 1)
		job_fail(c->job, EVC_CODE_AMBIGUOUS, name.span,
			 "this kernel has %zu functions called '%s'\ngive the address of one: %s",
			 addresses.count, name.text,
			 equal(addresses.at[0], addresses.at[1])
				 ? job_printf(c->job, "%s shows them to root",
					      target_path(c->target, KALLSYMS))
				 : text_list(&c->job->scratch, &addresses, 4, "or"));
	return (struct probe_location){ name.text, probe->offset };
}

static const char *why_unavailable(struct compiler *c, const struct probe *probe,
				   const struct pmu *pmu)
{
	if (!pmu)
		return job_printf(c->job, "%s has no %s PMU, which needs Linux 4.17 with %s",
				  target_noun(c->target), probe->in_file ? "uprobe" : "kprobe",
				  probe->in_file ? "CONFIG_UPROBE_EVENTS" : "CONFIG_KPROBE_EVENTS");
	if (probe->in_file && probe->function.text && c->target->name)
		return "a snapshot has no programs to look a function up in; "
		       "give its offset in the file";
	return NULL;
}

static void set_return_bit(struct compiler *c, const struct node *node, struct draft *draft)
{
	const struct format *bit = pmu_format(draft->pmu, "retprobe", strlen("retprobe"));
	uint64_t wanted = bit && node->probe->on_return ? bit->mask : 0;

	if (!bit && node->probe->on_return)
		job_fail(c->job, EVC_CODE_UNKNOWN_TERM, node->name.span,
			 "the %s PMU of %s has no 'retprobe' field", draft->pmu->name,
			 target_noun(c->target));
	if (bit && attr_get(&draft->attr, config_words[bit->word]) & bit->mask & ~wanted)
		job_fail(c->job, EVC_CODE_CONFLICT, node->span,
			 "a term makes this a return probe\nwrite %cretprobe: instead",
			 *node->name.text);
	if (bit)
		attr_or(&draft->attr, config_words[bit->word], wanted);
}

static void set_location(struct compiler *c, const struct node *node, struct draft *draft)
{
	struct probe_location location =
		(node->probe->in_file ? file_location : kernel_location)(c, node->probe);

	if (attr_get(&draft->attr, ATTR_CONFIG1) || attr_get(&draft->attr, ATTR_CONFIG2))
		job_fail(c->job, EVC_CODE_CONFLICT, node->span,
			 "config1 and config2 say where a probe is, so no term may set them");
	draft->event.probe = arena_strdup(&c->job->result, location.name);
	attr_set(&draft->attr, ATTR_CONFIG2, location.offset);
}

void select_probe(struct compiler *c, const struct node *node)
{
	struct pmu *pmu = target_pmu(c->target, node->probe->in_file ? "uprobe" : "kprobe");
	const char *reason = why_unavailable(c, node->probe, pmu);
	struct draft draft = new_draft(node, pmu);
	struct pmu_mismatch mismatch;

	if (reason) {
		add_unavailable(c, node, reason);
		return;
	}
	attr_set(&draft.attr, ATTR_SAMPLE_PERIOD, 1);
	if (!configure_on_pmu(c, node, NULL, &draft, &mismatch)) {
		explain_mismatch(c, node, &mismatch);
		return;
	}
	set_return_bit(c, node, &draft);
	set_location(c, node, &draft);
	keep_draft(c, &draft);
}
