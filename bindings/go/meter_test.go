// SPDX-License-Identifier: MIT

package evc

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sort"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"evc.invalid/evc/internal/pages"
)

var faults = Spec{Events: "page-faults"}

// The runtime may fault in a region too, as when a stack grows. That is far fewer than manyPages.
const manyPages = 2000

func hasTouched(t *testing.T, result *Result, times float64) {
	t.Helper()
	equal(t, math.Floor(must(result.Value("page-faults"))/manyPages), times)
}

func TestRegionsThatSleepAndYield(t *testing.T) {
	const goroutines, regions = 5, 100
	plan := countable(t, faults)
	var ended sync.WaitGroup
	for g := 1; g <= goroutines; g++ {
		ended.Add(1)
		go func(count int) {
			defer ended.Done()
			var counts []float64
			for i := 0; i < regions; i++ {
				result, err := plan.Measure(func() {
					pages.Touch(count)
					time.Sleep(100 * time.Microsecond)
					pages.Touch(count)
					runtime.Gosched()
					pages.Touch(count)
				})
				if err != nil {
					t.Error(err)
					return
				}
				counts = append(counts, must(result.Value("page-faults")))
			}
			sort.Float64s(counts)
			equal(t, counts[0], float64(3*count))
		}(g)
	}
	ended.Wait()
}

func TestRegionsAddUp(t *testing.T) {
	meter := must(countable(t, faults).OpenMeter())
	defer meter.Close()
	is(t, meter.Start(), nil)
	pages.Touch(manyPages)
	first := must(meter.Result())
	is(t, meter.Stop(), nil)
	pages.Touch(manyPages)
	is(t, meter.Start(), nil)
	pages.Touch(manyPages)
	is(t, meter.Stop(), nil)
	hasTouched(t, must(meter.Result()), 2)
	hasTouched(t, first, 1)

	is(t, meter.Reset(), nil)
	is(t, meter.Start(), nil)
	hasTouched(t, must(meter.Result()), 0)
}

func TestOtherGoroutinesAreNotCounted(t *testing.T) {
	hasTouched(t, must(countable(t, faults).Measure(func() {
		inAnotherGoroutine(func() { pages.Touch(manyPages) })
	})), 0)
}

func TestNestedMeters(t *testing.T) {
	plan := countable(t, faults)
	hasTouched(t, must(plan.Measure(func() {
		hasTouched(t, must(plan.Measure(func() { pages.Touch(manyPages) })), 1)
		time.Sleep(time.Millisecond)
		pages.Touch(manyPages)
	})), 2)
}

func allMethodsFail(t *testing.T, meter *Meter, want error) {
	t.Helper()
	for _, err := range []error{meter.Start(), meter.Stop(), meter.Reset(), errorOf(meter.Result()), meter.Close()} {
		is(t, err, want)
	}
}

func TestWrongGoroutine(t *testing.T) {
	meter := must(countable(t, faults).OpenMeter())
	defer meter.Close()
	is(t, meter.Start(), nil)
	inAnotherGoroutine(func() { allMethodsFail(t, meter, ErrWrongGoroutine) })
	pages.Touch(manyPages)
	hasTouched(t, must(meter.Result()), 1)
}

// A new thread often gets the stack, and so the pthread_t, of one that has ended.
func TestMeterOfAGoroutineThatEnded(t *testing.T) {
	plan := must(Compile(faults))
	var meters []*Meter
	for i := 0; i < 20; i++ {
		inAnotherGoroutine(func() {
			own := must(plan.OpenMeter())
			for _, meter := range meters {
				allMethodsFail(t, meter, ErrWrongGoroutine)
			}
			meters = append(meters, own)
		})
	}
}

func TestClosedMeter(t *testing.T) {
	meter := must(must(Compile(faults)).OpenMeter())
	is(t, meter.Close(), nil)
	allMethodsFail(t, meter, ErrClosed)
	allMethodsFail(t, &Meter{}, ErrClosed)
	allMethodsFail(t, nil, ErrClosed)
}

func TestPanicClosesTheCounters(t *testing.T) {
	plan := countable(t, faults)
	before := descriptors()
	for i := 0; i < 50; i++ {
		func() {
			defer func() { equal(t, recover(), any("boom")) }()
			must(plan.Measure(func() { panic("boom") }))
		}()
	}
	equal(t, descriptors() <= before, true)
}

func TestMetric(t *testing.T) {
	plan := countable(t, Spec{Events: "page-faults", Metrics: `twice=2 * page\-faults,none=1 / (0 * page\-faults)`})
	result := must(plan.Measure(func() { pages.Touch(10) }))
	equal(t, must(result.Value("twice")), 2*must(result.Value("page-faults")))
	equal(t, float64(must(result.Counts[0].Raw())), must(result.Counts[0].Value()))
	is(t, errorOf(result.Value("none")), ErrNoValue)
	is(t, errorOf(result.Value("thrice")), ErrInvalid)
}

// No machine has both.
const absent = "cpum_cf/TX_C_TEND/,ibs_op//"

func TestWhatWasNotCountedIsNotZero(t *testing.T) {
	plan := countable(t, Spec{Events: absent, Metrics: "sum=cpum_cf@TX_C_TEND@ + msr@tsc@"})
	result := must(plan.Measure(func() {}))
	count := result.Counts[0]
	if runtime.GOARCH == "s390x" {
		count = result.Counts[1]
	}
	value, err := count.Value()
	equal(t, math.IsNaN(value), true)
	is(t, err, ErrNoValue)
	is(t, err, ErrUnavailable)
	is(t, errorOf(count.Raw()), ErrNoValue)
	equal(t, as[*ValueError](t, err).Code, count.Notes[0].Code)
	equal(t, strings.HasPrefix(count.String(), count.Name+": not supported: "), true)

	value, err = result.Value("sum")
	equal(t, math.IsNaN(value), true)
	is(t, err, ErrUnavailable)
	is(t, errorOf(Count{}.Value()), ErrNoValue)
}

// For a user without privilege, a note of the fallback to :u comes before the reason.
func TestMeterThatNeverRan(t *testing.T) {
	meter := must(countable(t, faults).OpenMeter())
	defer meter.Close()
	equal(t, as[*ValueError](t, errorOf(must(meter.Result()).Value("page-faults"))).Code, "switched-off")
}

func TestFallbackShows(t *testing.T) {
	result := must(countable(t, Spec{Events: "page-faults,page-faults:k"}).Measure(func() {}))
	forbidden := errors.Is(errorOf(result.Value("page-faults:k")), fs.ErrPermission)
	equal(t, result.Counts[0].Name == "page-faults:u", forbidden)
	equal(t, result.Counts[0].Flags == UserOnly, forbidden)
	is(t, errorOf(result.Value("page-faults")), nil)
}

func TestKernelsErrno(t *testing.T) {
	_, err := must(countable(t, Spec{Events: "software/config=999/u"}).Measure(func() {})).Counts[0].Value()
	is(t, err, ErrNoValue)
	is(t, err, syscall.ENOENT)
	equal(t, errors.Is(err, syscall.EACCES), false)
}

func TestStringShowsFlags(t *testing.T) {
	count := Count{Name: "cycles:u", Flags: Scaled | UserOnly, number: number{value: 1234567.8, known: true}}
	equal(t, count.String(), "cycles:u: 1234568 (scaled, user only)")
	count = Count{Name: "task-clock", Output: Output{Unit: "msec"}, number: number{value: 0.25, known: true}}
	equal(t, count.String(), "task-clock: 0.25 msec")
}

func TestStringExplainsAZero(t *testing.T) {
	result := must(countable(t, Spec{Events: "cs:u,migrations:u"}).Measure(func() {}))
	note := result.Counts[0].Notes[0].String()
	equal(t, result.String(), "cs:u: 0\nmigrations:u: 0\nnote: cs:u, migrations:u: "+note)
}

func TestStringShowsWarnings(t *testing.T) {
	result := must(countable(t, Spec{Events: "branches-misses"}).Measure(func() {}))
	equal(t, strings.HasPrefix(result.String(), result.Warnings[0].Text+"\nbranches-misses"), true)
}

func TestMetricOfSeveralKindsOfCore(t *testing.T) {
	result := Result{Metrics: []MetricValue{
		{Name: "ipc [cpu_core]", Metric: Metric{Name: "ipc"}, number: number{value: 3, known: true}},
		{Name: "ipc [cpu_atom]", Metric: Metric{Name: "ipc"}, number: number{value: 1, known: true}},
	}}
	is(t, errorOf(result.Value("ipc")), ErrInvalid)
	equal(t, must(result.Value("ipc [cpu_atom]")), 1)

	result = Result{Counts: []Count{
		{Name: "slots [cpu_core]", Output: Output{Name: "slots", ForMetric: true, PMU: "cpu_core"}},
		{Name: "slots [cpu_atom]", Output: Output{Name: "slots", ForMetric: true, PMU: "cpu_atom"},
			number: number{value: 5, known: true}},
	}}
	is(t, errorOf(result.Value("slots")), ErrInvalid)
	equal(t, must(result.Value("slots [cpu_atom]")), 5)
}

func TestResultAsJSON(t *testing.T) {
	plan := countable(t, Spec{Events: "page-faults,software/config=999/u", Metrics: `twice=2 * page\-faults`})
	result := must(plan.Measure(func() { pages.Touch(10) }))
	var got struct {
		Counts, Metrics []struct {
			Name  string
			Value *float64
			Error string
		}
	}
	is(t, json.Unmarshal(must(json.Marshal(result)), &got), nil)
	equal(t, *got.Counts[0].Value, must(result.Value("page-faults")))
	equal(t, got.Counts[0].Error, "")
	equal(t, got.Counts[1].Value, nil)
	equal(t, strings.HasPrefix(got.Counts[1].Error, "not supported: "), true)
	equal(t, got.Metrics[0].Name, "twice")
	equal(t, *got.Metrics[0].Value, must(result.Value("twice")))
}

func TestMetricWithAMeanLatencyIsAnEstimate(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the catalog is for x86")
	}
	countable(t, faults)
	catalog := filepath.Join(t.TempDir(), "catalog")
	is(t, os.WriteFile(catalog, []byte("evc-catalog 2\nmodel x86 mine\ncpu 0 *\npmu software\n"+
		"event slow config=2 retire-latency=5\n"), 0o600), nil)
	target := must(OpenTarget("", catalog))
	defer target.Close()
	result := must(must(target.Compile(Spec{Metrics: "mean=slow * slow:R,exact=slow"})).Measure(func() {}))
	equal(t, result.Metrics[0].Flags&Estimate, Estimate)
	equal(t, result.Metrics[1].Flags&Estimate, 0)
}
