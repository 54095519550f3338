// SPDX-License-Identifier: MIT

package evc

/*
#include <evc/evc.h>
*/
import "C"

import (
	"runtime"
)

// A Spec says what to compile. It has events, metrics or both.
type Spec struct {
	Events   string // such as "{cycles,instructions}:u,page-faults"
	Metrics  string // metrics, groups of them and "name=formula", separated by commas
	Strict   bool   // an event that the target lacks is ErrUnavailable
	UserOnly bool   // events that name no privilege level get :u
	Ratios   bool   // add the usual metrics of the events, such as IPC
}

// A Plan is a compiled Spec. It never changes, needs no closing, and may be shared by goroutines.
// Its fields are copies: to change them changes nothing that is counted.
type Plan struct {
	Events   []Event
	Outputs  []Output // in typed order
	Metrics  []Metric
	Warnings []Diagnostic

	compiled *compiled
}

// compiled owns a plan of libevc. Whoever uses its pointers keeps it alive meanwhile.
type compiled struct {
	c          *C.struct_evc_plan
	targetName string
}

// An Event is one call of perf_event_open. A string that does not apply is "".
type Event struct {
	Name        string // its output's
	Attr        *Attr  // nil if it is unavailable, or a tool event such as duration_time
	Unavailable string // why the target lacks it
	PMU         string
	CPUs        string  // the only ones that it may open on, as in "0-3,8"
	Scale       float64 // a count times this is in Unit
	Unit        string
	Leader      int    // the index of its group's first event, which may be its own
	Output      int    // an index, or -1 if it is there only because the kernel demands it
	Uncore      bool   // it counts a piece of the machine, never a task
	Tracepoint  string // "system:name"
	Filter      string // for PERF_EVENT_IOC_SET_FILTER
	Probe       string // the file or kernel symbol that config1 is to point to
}

// An Output is one thing that was asked for. It is the sum of its events, of which cycles has two
// on a hybrid CPU.
type Output struct {
	Name      string
	Unit      string
	Events    []int  // indexes
	ForMetric bool   // nobody typed it, but a metric needs it
	PMU       string // the kind of core, if a metric needs it on that kind alone
}

// A Metric is a formula over outputs.
type Metric struct {
	Name        string
	Unit        string
	Formula     string
	Description string
	Unavailable string // why the target cannot have it, or ""
	PMU         string // the kind of core that it is about, where there are several
	Outputs     []int  // indexes
	Estimate    bool   // it takes a mean latency from a table, and does not measure it
}

// Compile compiles for this machine.
func Compile(spec Spec) (*Plan, error) {
	return (*Target)(nil).Compile(spec)
}

// Compile compiles for the target. An event that it lacks is no error, unless the spec is strict.
func (t *Target) Compile(spec Spec) (*Plan, error) {
	c := newCall()
	defer c.free()
	var inputs []C.struct_evc_input
	add := func(kind C.enum_evc_input_kind, text string) {
		inputs = append(inputs, C.struct_evc_input{kind: kind, text: c.text(text)})
		c.inputs = append(c.inputs, text)
	}
	if spec.Events != "" || spec.Metrics == "" {
		add(C.EVC_INPUT_EVENTS, spec.Events)
	}
	if spec.Metrics != "" {
		add(C.EVC_INPUT_METRICS, spec.Metrics)
	}
	var plan *C.struct_evc_plan
	if err := c.on(t, func(target *C.struct_evc_target) C.int {
		return C.evc_compile_inputs(target, &inputs[0], C.size_t(len(inputs)), spec.flags(),
			c.diags, &plan)
	}); err != nil {
		return nil, err
	}
	owner := &compiled{c: plan}
	if t != nil {
		owner.targetName = t.name
	}
	runtime.SetFinalizer(owner, func(owner *compiled) { C.evc_plan_free(owner.c) })
	p := &Plan{Warnings: c.warnings(), compiled: owner}
	for i := C.size_t(0); i < C.evc_plan_output_count(plan); i++ {
		p.Outputs = append(p.Outputs, goOutput(plan, i))
	}
	for i := C.size_t(0); i < C.evc_plan_event_count(plan); i++ {
		p.Events = append(p.Events, p.goEvent(C.evc_plan_event(plan, i)))
	}
	for i := C.size_t(0); i < C.evc_plan_metric_count(plan); i++ {
		p.Metrics = append(p.Metrics, goMetric(C.evc_plan_metric(plan, i)))
	}
	return p, nil
}

func (spec Spec) flags() (flags C.uint32_t) {
	if spec.Strict {
		flags |= C.EVC_STRICT
	}
	if spec.UserOnly {
		flags |= C.EVC_ALL_USER
	}
	if spec.Ratios {
		flags |= C.EVC_RATIOS
	}
	return flags
}

func goOutput(plan *C.struct_evc_plan, index C.size_t) Output {
	output := C.evc_plan_output(plan, index)
	o := Output{
		Name:      C.GoString(output.name),
		Unit:      C.GoString(output.unit),
		Events:    goIndexes(output.parts, output.part_count),
		ForMetric: output.flags&C.EVC_OUTPUT_FOR_METRIC != 0,
	}
	if o.ForMetric && len(o.Events) == 1 {
		if event := C.evc_plan_event(plan, *output.parts); event.flags&C.EVC_EVENT_CORE_TYPE != 0 {
			o.PMU = C.GoString(event.pmu)
		}
	}
	return o
}

func (p *Plan) goEvent(event *C.struct_evc_event) Event {
	e := Event{
		Unavailable: C.GoString(event.unavailable),
		PMU:         C.GoString(event.pmu),
		CPUs:        C.GoString(event.cpus),
		Scale:       float64(event.scale),
		Unit:        C.GoString(event.unit),
		Leader:      int(event.leader),
		Output:      goIndex(event.output),
		Uncore:      event.flags&C.EVC_EVENT_UNCORE != 0,
		Tracepoint:  C.GoString(event.tracepoint),
		Filter:      C.GoString(event.filter),
		Probe:       C.GoString(event.probe),
	}
	if e.Output >= 0 {
		e.Name = p.Outputs[e.Output].Name
	}
	if event.attr != nil {
		e.Attr = &Attr{c: event.attr, owner: p.compiled}
	}
	return e
}

func goMetric(metric *C.struct_evc_metric) Metric {
	return Metric{
		Name:        C.GoString(metric.name),
		Unit:        C.GoString(metric.unit),
		Formula:     C.GoString(metric.formula),
		Description: C.GoString(metric.description),
		Unavailable: C.GoString(metric.unavailable),
		PMU:         C.GoString(metric.pmu),
		Outputs:     goIndexes(metric.inputs, metric.input_count),
		Estimate:    metric.flags&C.EVC_METRIC_ESTIMATE != 0,
	}
}

// countable refuses another machine's plan, whose encodings would count something else here.
func (p *Plan) countable() error {
	if p == nil || p.compiled == nil {
		return invalid(C.EVC_CODE_BAD_CALL, "the plan did not come from Compile")
	}
	if name := p.compiled.targetName; name != "" {
		return invalid(C.EVC_CODE_BAD_CALL,
			"only this machine can be counted on, and the plan is for %s", name)
	}
	return nil
}
