// SPDX-License-Identifier: MIT
/* The matcher and the packer against searches that try everything, and metrics' groups. */
#include "dice.h"
#include "explainer.h"
#include "plans.h"
#include "text.h"

#define MAX_CONSTRAINTS 8

static const struct shared_register registers[] = { { "single", 1 }, { "double", 2 } };

struct match_problem {
	const struct constraint *constraints[MAX_CONSTRAINTS];
	size_t count;
};

/* The counters that an event occupies if it starts at `counter`; 0 if it may not. */
static counter_mask footprint(const struct constraint *constraint, unsigned int counter)
{
	counter_mask taken = BIT(counter);

	if (constraint->takes_pair && counter < FIRST_FIXED)
		taken = counter % 2 ? 0 : taken | BIT(counter + 1);
	return taken & ~constraint->counters ? 0 : taken;
}

static bool registers_suffice(const struct match_problem *p)
{
	FOR_ARRAY(on, registers) {
		uint64_t values = 0;

		for (size_t i = 0; i < p->count; i++)
			for (size_t j = 0; j < p->constraints[i]->claim_count; j++)
				if (p->constraints[i]->claims[j].on == on)
					values |= BIT(p->constraints[i]->claims[j].value);
		if (count_counters(values) > on->copies)
			return false;
	}
	return true;
}

static bool keeps_limits(const struct match_problem *p, counter_mask used)
{
	for (size_t i = 0; i < p->count; i++)
		if (p->constraints[i]->max_general &&
		    count_counters(used & ANY_GENERAL) > p->constraints[i]->max_general)
			return false;
	return true;
}

static bool try_all(const struct match_problem *p, size_t next, counter_mask used)
{
	if (next == p->count)
		return keeps_limits(p, used);
	for (counter_mask left = p->constraints[next]->counters; left; left &= left - 1) {
		counter_mask taken = footprint(p->constraints[next], __builtin_ctzll(left));

		if (taken && !(taken & used) && try_all(p, next + 1, used | taken))
			return true;
	}
	return false;
}

static const struct constraint *random_constraint(uint64_t *dice, unsigned int general,
						  bool with_pairs)
{
	struct constraint *constraint = NEW(arena, struct constraint);

	constraint->counters = low_bits(general);
	if (with_pairs)
		constraint->takes_pair = !roll_below(dice, 3);
	else if (roll_below(dice, 4))
		constraint->counters &= roll(dice);
	if (!roll_below(dice, 3))
		constraint->counters |= FIXED(roll_below(dice, 3));
	if (!roll_below(dice, 12))
		constraint->max_general = 1 + roll_below(dice, general);
	FOR_ARRAY(on, registers)
		if (!roll_below(dice, 4))
			constraint->claims[constraint->claim_count++] =
				(struct claim){ on, roll_below(dice, 3) };
	return constraint;
}

static void assert_is_a_solution(const struct match_problem *p, const uint8_t *chosen)
{
	counter_mask used = 0;

	for (size_t i = 0; i < p->count; i++) {
		counter_mask taken = footprint(p->constraints[i], chosen[i]);

		if (!taken || taken & used)
			ck_abort_msg("constraint %zu cannot have counter %u", i, chosen[i]);
		used |= taken;
	}
	ck_assert(keeps_limits(p, used));
}

TEST_TIMES(the_matcher_agrees_with_brute_force, 4)
{
	const int rounds = 10000;
	uint64_t dice = i;
	int fitting = 0;

	for (int round = 0; round < rounds; round++) {
		struct match_problem p = { .count = 1 + roll_below(&dice, MAX_CONSTRAINTS) };
		unsigned int general = 2 + roll_below(&dice, 5);
		uint8_t chosen[MAX_CONSTRAINTS];
		bool fits;

		for (size_t j = 0; j < p.count; j++)
			p.constraints[j] = random_constraint(&dice, general, i == 0);
		fits = match(p.constraints, p.count, chosen);
		if (fits != (registers_suffice(&p) && try_all(&p, 0, 0)))
			ck_abort_msg("in round %d, the matcher says %d", round, fits);
		if (fits)
			assert_is_a_solution(&p, chosen);
		fitting += fits;
	}
	ck_assert_int_gt(fitting, rounds / 5);
	ck_assert_int_lt(fitting, rounds * 4 / 5);
}

static void release_explanation(void *explanation)
{
	evc_explanation_free(explanation);
}

static struct evc_explanation *explanation_of(struct evc_target *target,
					      const struct evc_plan *plan)
{
	struct evc_explanation *explanation;

	assert_ok(evc_explain(target, plan, 0, diags, &explanation));
	at_test_end(release_explanation, explanation);
	return explanation;
}

/* Events with every kind of constraint that their machine has. */
static const struct {
	const char *machine, *events;
} pools[] = {
	{ "intel-haswell",
	  "cycles instructions ref-cycles r1 r2 r148 r1c0 r2cd r1d1 r2d1 cycles-ct" },
	{ "intel-skylakex", "cycles instructions ref-cycles r1 r1c0 cycles-ct LLC-loads LLC-stores "
			    "LLC-load-misses node-loads node-stores frontend_retired.dsb_miss "
			    "frontend_retired.l1i_miss" },
	{ "intel-sapphirerapids", "cycles r1d1 r2d1 r4d1 r4a4 r8a4 rc4 rc5 LLC-loads LLC-stores "
				  "LLC-load-misses" },
	{ "amd-zen4", "cycles instructions r103 r203 r403" },
	{ "power9",
	  "cycles instructions r100f0 r200f0 r300f0 r200f2 r400f0 r4090 r10132 r1020132" },
};

#define MAX_MEMBERS 10

/* Bit i of a set stands for member i. */
struct subsets {
	bool fits[1 << MAX_MEMBERS];
	size_t fewest[1 << MAX_MEMBERS];
};

static void try_all_partitions(struct evc_target *target, const struct evc_plan *plan,
			       struct subsets *s)
{
	size_t count = evc_plan_event_count(plan);
	const struct constraint *members[MAX_MEMBERS];
	struct pmu *pmu;

	target_enter(&job, target);
	pmu = target_pmu(target, evc_plan_event(plan, 0)->pmu);
	for (size_t i = 0; i < count; i++)
		members[i] = event_constraint(pmu, evc_plan_event(plan, i));
	for (uint64_t set = 0; set < BIT(count); set++) {
		const struct constraint *constraints[MAX_MEMBERS];
		size_t size = 0;

		for (size_t i = 0; i < count; i++)
			if (set & BIT(i))
				constraints[size++] = members[i];
		s->fits[set] = constraints_fit(pmu, constraints, size) == FIT_YES;
		s->fewest[set] = set ? count : 0;
		for (uint64_t part = set; part; part = (part - 1) & set)
			if (s->fits[part])
				s->fewest[set] = MIN(s->fewest[set], 1 + s->fewest[set & ~part]);
	}
	job_release(&job);
}

static const char *random_group(uint64_t *dice, const strings *pool, size_t count)
{
	struct text text = { .arena = arena };

	while (count--) {
		text_separate(&text, ",");
		text_add(&text, pool->at[roll_below(dice, pool->count)]);
	}
	return job_printf(&job, "{%s}", text.data);
}

static void assert_is_split_well(const struct evc_explanation *explanation, const struct subsets *s,
				 const char *text)
{
	const struct evc_verdict *verdict = evc_explanation_group(explanation, 0);
	uint64_t all = low_bits(verdict->size), colliding = 0;
	uint64_t parts[MAX_MEMBERS] = { 0 }, passes[MAX_MEMBERS] = { 0 };

	ck_assert_msg((verdict->fit == EVC_FITS) == s->fits[all], "%s", text);
	ck_assert_msg(verdict->part_count == s->fewest[all], "%s", text);
	ck_assert_msg(evc_explanation_passes(explanation)->count == s->fewest[all], "%s", text);
	ck_assert_msg(evc_explanation_passes(explanation)->is_minimal, "%s", text);
	for (size_t i = 0; i < verdict->size; i++) {
		const struct evc_assignment *member = evc_explanation_event(explanation, i);

		ck_assert_msg(MAX(member->part, member->pass) < s->fewest[all], "%s", text);
		parts[member->part] |= BIT(i);
		passes[member->pass] |= BIT(i);
		colliding |= member->collides ? BIT(i) : 0;
	}
	ck_assert_msg(s->fits[colliding] == s->fits[all], "%s", text);
	for (size_t i = 0; i < verdict->size; i++) {
		ck_assert_msg(s->fits[parts[i]] && s->fits[passes[i]], "%s", text);
		ck_assert_msg(!(colliding & BIT(i)) || s->fits[colliding & ~BIT(i)], "%s", text);
	}
}

TEST_EACH(no_fewer_groups_would_do, pools)
{
	struct evc_target *target = target_named(pools[i].machine);
	strings pool = text_split(arena, pools[i].events, " ");
	struct subsets *s = NEW(arena, struct subsets);
	uint64_t dice = i;
	int hard = 0;

	for (int round = 0; round < 200; round++) {
		const char *text =
			random_group(&dice, &pool, 3 + roll_below(&dice, MAX_MEMBERS - 2));
		const struct evc_plan *plan = plan_of(target, text);
		const struct evc_explanation *explanation = explanation_of(target, plan);

		try_all_partitions(target, plan, s);
		assert_is_split_well(explanation, s, text);
		hard += evc_explanation_group(explanation, 0)->part_count > 2;
	}
	ck_assert_int_gt(hard, 5);
}

static void release_plan(void *plan)
{
	evc_plan_free(plan);
}

static const struct evc_plan *plan_of_sums(struct evc_target *target, uint64_t *dice,
					   const strings *pool)
{
	struct evc_input inputs[6];
	struct evc_plan *plan;

	FOR_ARRAY(input, inputs) {
		struct text text = { .arena = arena };

		text_printf(&text, "m%td=0", input - inputs);
		for (size_t count = 2 + roll_below(dice, 5); count; count--) {
			text_add(&text, "+");
			for (const char *c = pool->at[roll_below(dice, pool->count)]; *c; c++)
				text_printf(&text, *c == '-' ? "\\%c" : "%c", *c);
		}
		*input = (struct evc_input){ EVC_INPUT_METRICS, text.data };
	}
	assert_ok(evc_compile_inputs(target, inputs, ARRAY_SIZE(inputs), 0, diags, &plan));
	at_test_end(release_plan, plan);
	return plan;
}

/* Returns whether the metric's events fit one group. */
static bool assert_together_if_it_fits(struct evc_target *target, const struct evc_plan *plan,
				       const struct evc_metric *metric)
{
	struct text names = { .arena = arena };
	const struct evc_plan *as_typed;
	uint64_t leaders = 0;
	bool fits;

	for (size_t i = 0; i < metric->input_count; i++) {
		const struct evc_output *input = evc_plan_output(plan, metric->inputs[i]);

		text_separate(&names, ",");
		text_add(&names, input->name);
		leaders |= BIT(evc_plan_event(plan, input->parts[0])->leader);
	}
	as_typed = plan_of(target, job_printf(&job, "{%s}", names.data));
	fits = evc_explanation_group(explanation_of(target, as_typed), 0)->fit == EVC_FITS;
	ck_assert_msg(fits == (count_counters(leaders) == 1), "%s", metric->formula);
	return fits;
}

TEST_EACH(a_formula_has_one_group_if_it_fits, pools)
{
	struct evc_target *target = target_named(pools[i].machine);
	strings pool = text_split(arena, pools[i].events, " ");
	int outcomes[2] = { 0 };
	uint64_t dice = i;

	for (int round = 0; round < 40; round++) {
		const struct evc_plan *plan = plan_of_sums(target, &dice, &pool);
		const struct evc_explanation *explanation = explanation_of(target, plan);
		const struct evc_verdict *group;

		for (size_t j = 0; (group = evc_explanation_group(explanation, j)); j++)
			ck_assert_int_eq(group->fit, EVC_FITS);
		for (size_t j = 0; j < evc_plan_metric_count(plan); j++)
			outcomes[assert_together_if_it_fits(target, plan,
							    evc_plan_metric(plan, j))]++;
	}
	ck_assert(outcomes[false] > 5 && outcomes[true] > 5);
}

TEST(each_part_has_room_for_its_own_leader)
{
	struct evc_target *target = target_named("intel-sapphirerapids");
	const char *loads = "cpu/mem-loads,ldlat=4/p,cpu/mem-loads,ldlat=8/p";
	const struct evc_plan *six =
		plan_of(target, job_printf(&job, "{%s,r1,r2,r3,r4,r5,r6}", loads));
	const struct evc_plan *seven =
		plan_of(target, job_printf(&job, "{%s,r1,r2,r3,r4,r5,r6,r7}", loads));

	/* Each load needs its own part, where its leader takes one of counters 0-3. */
	ck_assert_uint_eq(evc_explanation_group(explanation_of(target, six), 0)->part_count, 2);
	ck_assert_uint_eq(evc_explanation_group(explanation_of(target, seven), 0)->part_count, 3);
}

TEST(an_event_without_a_counter_is_counted_in_the_pass_of_its_group)
{
	struct evc_target *target = target_named("amd-zen4");
	const struct evc_plan *plan =
		plan_of(target, "{r1,r2,r4,r5,faults},{cs,r6,r7,r8,r9,task-clock},cpu-clock");
	const struct evc_explanation *explanation = explanation_of(target, plan);
	static const size_t passes[] = { 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0 };

	ck_assert_uint_eq(evc_plan_output_count(plan), ARRAY_SIZE(passes));
	for (size_t j = 0; j < ARRAY_SIZE(passes); j++) {
		const struct evc_output *output = evc_plan_output(plan, j);
		const struct evc_assignment *event =
			evc_explanation_event(explanation, output->parts[0]);

		ck_assert_uint_eq(event->effective_pass, passes[j]);
		ck_assert_uint_eq(event->pass, *output->name == 'r' ? passes[j] : EVC_NONE);
	}
}

TEST(unknown_flags_are_refused)
{
	struct evc_target *target = target_named("power9");
	struct evc_explanation *explanation;

	ck_assert(evc_explain(target, plan_of(target, "cycles"), 1 << 20, diags, &explanation));
	assert_contains(last_diag()->message, "does not know the flags");
}
