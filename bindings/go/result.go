// SPDX-License-Identifier: MIT

package evc

/*
#include <evc/evc.h>

// cgo cannot name a member of an anonymous union.
static size_t failed_output(const struct evc_metric_value *value)
{
	return value->failed_output;
}
*/
import "C"

import (
	"fmt"
	"math"
	"runtime"
	"strings"
)

// A Result has the counts and metrics of a region or a command. It is a copy, and never changes.
type Result struct {
	Counts   []Count       // one for each of the plan's outputs
	Metrics  []MetricValue // one for each of its metrics
	Warnings []Diagnostic  // of compiling the plan, and of opening its counters
	Exit     *Exit         // nil for a region
}

// A MetricValue is what a Metric came to.
type MetricValue struct {
	Name     string // the metric's, as in "ipc"; with its PMU if it has one, as in "ipc [cpu_atom]"
	Metric   Metric
	Flags    Flags
	Exceeded bool // it has a threshold, and is known to be beyond it

	number number
}

// Value returns the value in the metric's unit. If it has none, it returns NaN and a *ValueError.
func (m MetricValue) Value() (float64, error) { return m.number.get() }

// String is as that of a Count.
func (m MetricValue) String() string { return m.number.format(m.Name, m.Metric.Unit, m.Flags) }

// Value returns the value of the count or metric with this name, as it was typed. If there is no
// value, it returns NaN and an error. So it does if each kind of core has its own by that name.
func (r *Result) Value(name string) (float64, error) {
	var names []string
	var found []number
	for _, count := range r.Counts {
		if name == count.Name || name == count.Output.Name {
			if !count.Output.ForMetric {
				return count.Value()
			}
			found = append(found, count.number)
		}
		names = append(names, count.Name)
	}
	for _, metric := range r.Metrics {
		if strings.EqualFold(name, metric.Name) {
			return metric.Value()
		}
		if strings.EqualFold(name, metric.Metric.Name) {
			found = append(found, metric.number)
		}
		names = append(names, metric.Name)
	}
	if len(found) == 1 {
		return found[0].get()
	}
	var code C.enum_evc_code = C.EVC_CODE_AMBIGUOUS
	if len(found) == 0 {
		code = C.EVC_CODE_NO_MATCH
	}
	return math.NaN(), invalid(code, "the result has %d values named %q; its names are %s",
		len(found), name, strings.Join(names, ", "))
}

// String returns the warnings, a line for each count and metric, and then the notes.
func (r *Result) String() string {
	var lines []string
	for _, warning := range r.Warnings {
		lines = append(lines, warning.Text)
	}
	for _, count := range r.Counts {
		lines = append(lines, count.String())
	}
	for _, metric := range r.Metrics {
		lines = append(lines, metric.String())
	}
	return strings.Join(append(lines, r.noteLines()...), "\n")
}

// noteLines has each note once. A count with no value has already said why, in its own line.
func (r *Result) noteLines() []string {
	var notes []Note
	names := map[Note][]string{}
	for _, count := range r.Counts {
		if !count.number.known {
			continue
		}
		for _, note := range count.Notes {
			if names[note] == nil {
				notes = append(notes, note)
			}
			names[note] = append(names[note], count.Name)
		}
	}
	var lines []string
	for _, note := range notes {
		lines = append(lines, fmt.Sprintf("note: %s: %v", strings.Join(names[note], ", "), note))
	}
	return lines
}

// result copies from a meter or a session of the plan.
func (p *Plan) result(warnings []Diagnostic, output func(C.size_t) *C.struct_evc_count,
	evaluate func(C.size_t, *C.struct_evc_metric_value) C.int) (*Result, error) {
	defer runtime.KeepAlive(p)
	plan := p.compiled.c
	r := &Result{Warnings: append(append([]Diagnostic(nil), p.Warnings...), warnings...)}
	for i := C.size_t(0); i < C.evc_plan_output_count(plan); i++ {
		r.Counts = append(r.Counts, goCount(goOutput(plan, i), output(i)))
	}
	for i := C.size_t(0); i < C.evc_plan_metric_count(plan); i++ {
		value := C.struct_evc_metric_value{size: C.sizeof_struct_evc_metric_value}
		if err := statusError(evaluate(i, &value)); err != nil {
			return nil, err
		}
		r.Metrics = append(r.Metrics, r.goMetricValue(goMetric(C.evc_plan_metric(plan, i)), &value))
	}
	return r, nil
}

func (r *Result) goMetricValue(metric Metric, value *C.struct_evc_metric_value) MetricValue {
	m := MetricValue{
		Name:     withPMU(metric.Name, metric.PMU),
		Metric:   metric,
		Flags:    Flags(value.flags) & knownFlags,
		Exceeded: value.threshold == C.EVC_THRESHOLD_EXCEEDED,
	}
	if metric.Estimate {
		m.Flags |= Estimate
	}
	if value.reason == nil {
		m.number = number{value: float64(value.value), known: true}
		return m
	}
	err := ValueError{Note: Note{Message: C.GoString(value.reason)}}
	if metric.Unavailable != "" {
		err.Code, err.state = codeName(C.EVC_CODE_UNAVAILABLE), ErrUnavailable
	}
	if i := goIndex(C.failed_output(value)); i >= 0 {
		input := r.Counts[i]
		if input.number.err != nil {
			err = *input.number.err
			err.Message = input.Name + " is " + err.Message
		} else {
			err.Message = input.Name + " " + err.Message
		}
	}
	err.Name = m.Name
	m.number.err = &err
	return m
}
