// SPDX-License-Identifier: MIT

// Package evcbench reports perf counters from a benchmark, beside its ns/op:
//
//	func BenchmarkSort(b *testing.B) {
//		data := load()
//		defer evcbench.Start(b, evc.Spec{Events: "cycles,instructions", Metrics: "ipc"}).Report()
//		for i := 0; i < b.N; i++ {
//			sortCopy(data)
//		}
//	}
//
// Only the benchmark's own goroutine is counted. So the work of b.RunParallel is not, nor that of
// b.Run: call Start within each sub-benchmark.
package evcbench

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"evc.invalid/evc"
)

// Counters count while a benchmark's timer runs. A testing.B tells nobody when its timer stops, so
// call StopTimer, StartTimer and ResetTimer here, and not on b.
type Counters struct {
	b       *testing.B
	meter   *evc.Meter
	began   time.Time     // of the running region; zero if there is none
	counted time.Duration // of the regions that have ended
}

// Start resets and starts b's timer, and starts counting. A bad spec fails the benchmark. An event
// that cannot be counted here does not.
func Start(b *testing.B, spec evc.Spec) *Counters {
	b.Helper()
	b.StopTimer()
	c := &Counters{b: b}
	plan, err := evc.Compile(spec)
	c.must(err)
	c.meter, err = plan.OpenMeter()
	c.must(err)
	b.Cleanup(c.Report)
	b.ResetTimer()
	c.StartTimer()
	return c
}

// StartTimer starts b's timer and the counters.
func (c *Counters) StartTimer() {
	c.b.StartTimer()
	if c.began.IsZero() {
		c.began = time.Now()
	}
	c.must(c.meter.Start())
}

// StopTimer stops the counters and b's timer.
func (c *Counters) StopTimer() {
	c.must(c.meter.Stop())
	if !c.began.IsZero() {
		c.counted += time.Since(c.began)
		c.began = time.Time{}
	}
	c.b.StopTimer()
}

// ResetTimer zeroes b's timer and the counters. If they were running, they go on.
func (c *Counters) ResetTimer() {
	running := !c.began.IsZero()
	c.must(c.meter.Reset())
	c.began, c.counted = time.Time{}, 0
	c.b.ResetTimer()
	if running {
		c.StartTimer()
	}
}

// Report stops the timer, closes the counters, and reports each event per op, and each metric as it
// is. One with no value is left out, and the log says why. The unit of a value that is not an exact
// count of what was typed says so, as in "cycles:u/op" and "cycles(scaled)/op".
//
// If the benchmark does not call Report, its cleanup does, and a little of package testing is
// counted too. A second call does nothing.
func (c *Counters) Report() {
	c.b.Helper()
	if c.meter == nil {
		return
	}
	c.StopTimer()
	result, err := c.meter.Result()
	c.must(c.meter.Close())
	c.meter = nil
	c.must(err)
	if c.b.N == 0 {
		return
	}
	c.checkTimer()
	c.report(result)
}

func (c *Counters) report(result *evc.Result) {
	c.b.Helper()
	var missing, remarks reasons
	for _, count := range result.Counts {
		if count.Output.ForMetric {
			continue
		}
		value, err := count.Value()
		if missing.addError(err) {
			continue
		}
		for _, note := range count.Notes {
			remarks.add(count.Name, note)
		}
		// The name has the ":u".
		name := unit(count.Name, count.Output.Unit, count.Flags&^evc.UserOnly)
		if count.Flags&evc.Gauge == 0 {
			value, name = value/float64(c.b.N), name+"/op"
		}
		c.b.ReportMetric(value, name)
	}
	for _, metric := range result.Metrics {
		if value, err := metric.Value(); !missing.addError(err) {
			c.b.ReportMetric(value, unit(metric.Name, metric.Metric.Unit, metric.Flags))
		}
	}
	for _, warning := range result.Warnings {
		subject := warning.Input[warning.Begin:warning.End]
		if subject == "" {
			subject = "warning"
		}
		remarks.add(subject, evc.Note{Message: warning.Message, Hint: warning.Hint})
	}
	// Package testing cuts a benchmark's log to ten lines, so what matters most comes first.
	for _, reason := range append(missing, remarks...) {
		c.logOnce(fmt.Sprintf("evc: %s: %v", reason.names, reason.note))
	}
}

// A reason is a line of the log: a note, and all that it is about.
type reason struct {
	names string
	note  evc.Note
}

type reasons []reason

func (r *reasons) add(name string, note evc.Note) {
	for i := range *r {
		if known := &(*r)[i]; known.note == note {
			known.names += ", " + name
			return
		}
	}
	*r = append(*r, reason{name, note})
}

// addError takes the error of a Value method, and tells if there was one.
func (r *reasons) addError(err error) bool {
	var why *evc.ValueError
	if errors.As(err, &why) {
		r.add(why.Name, why.Note)
	}
	return err != nil
}

// unit makes one word, as ReportMetric demands.
func unit(name, unit string, flags evc.Flags) string {
	if flags&evc.UserOnly != 0 {
		name += ":u"
	}
	name = strings.TrimSpace(name + " " + unit)
	if flags &^= evc.UserOnly; flags != 0 {
		name += "(" + strings.ReplaceAll(flags.String(), ", ", ",") + ")"
	}
	return strings.Join(strings.Fields(name), "-")
}

// checkTimer tells if b's timer was stopped or reset without the counters, which Go 1.20 and later
// let it see. The margin is for b.Loop, which does both just inside of them.
func (c *Counters) checkTimer() {
	c.b.Helper()
	timer, ok := any(c.b).(interface{ Elapsed() time.Duration })
	if ok && c.counted > timer.Elapsed()*11/10+time.Millisecond {
		c.logOnce("evc: the counts include work that was not timed " +
			"(call StopTimer and ResetTimer on the Counters, and not on b)")
	}
}

// A benchmark's function runs several times, and would say the same each time.
var logged sync.Map

func (c *Counters) logOnce(message string) {
	c.b.Helper()
	if _, seen := logged.LoadOrStore([2]string{c.b.Name(), message}, nil); !seen {
		c.b.Log(message)
	}
}

func (c *Counters) must(err error) {
	if err == nil {
		return
	}
	c.b.Helper()
	var cause *evc.Error
	if errors.As(err, &cause) {
		c.b.Fatal("\n" + cause.Text)
	}
	c.b.Fatal(err)
}
