// SPDX-License-Identifier: MIT
/* evc_encode() says what it could not put in the attr. */
#include "plans.h"

#include <linux/perf_event.h>

static const struct {
	const char *text, *warning;
} losses[] = {
	{ "cycles/cpu=1/", "cpu=" },
	{ "faults/cpu=0-1/", "cpu=" },
	{ "cycles:b", ":b" },
	{ "{cycles}:b", ":b" },
	{ "cycles:R", ":R" },
	{ "cycles:P", ":P" },
	{ "cycles/percore/", "percore" },
	{ "cycles/nr=5/", "nr=" },
	{ "cycles/@sink/", "@term" },
	{ "cycles/metric-id=x/", "metric-id=" },
	{ "cycles/name=x/", "name=" },
	{ "power/energy-pkg/", "scale" },
};

TEST_EACH(what_only_a_plan_keeps_is_reported, losses)
{
	struct perf_event_attr attr;

	assert_ok(evc_encode(target_named("intel-skylakex"), losses[i].text, &attr, sizeof(attr),
			     diags));
	ck_assert_msg(strstr(last_diag()->message, losses[i].warning), "%s: '%s'", losses[i].text,
		      last_diag()->message);
	ck_assert_ptr_null(evc_diags_get(diags, 1));
}

static const char *const whole[] = {
	"task-clock",
	"cpu_atom/cycles/uppD",
	"cycles/cpu=cpu_core/",
	"uncore_arb_0/event=1/",
	"faults/period=9,call-graph=fp/",
	" mem:0x1000:w ",
};

TEST_EACH(what_an_attr_holds_earns_no_warning, whole)
{
	struct perf_event_attr attr;

	assert_ok(
		evc_encode(target_named("intel-alderlake"), whole[i], &attr, sizeof(attr), diags));
	ck_assert_str_eq(last_diag()->message, "");
}
