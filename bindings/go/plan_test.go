// SPDX-License-Identifier: MIT

package evc

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"
)

const skylake, alderlake = "intel-skylakex", "intel-alderlake"

func TestAttrOfAVendorsEvent(t *testing.T) {
	target := open(t, skylake)
	event := must(target.Compile(Spec{Events: "mem_load_retired.l1_miss", UserOnly: true})).Events[0]
	is(t, target.Close(), nil)
	// Only the attr is left to keep the plan alive.
	runtime.GC()
	runtime.GC()
	equal(t, event.PMU, "cpu")
	equal(t, must(event.Attr.Field("config")), 0x8d1)
	equal(t, must(event.Attr.Field("exclude_kernel")), 1)
	is(t, errorOf(event.Attr.Field("colour")), ErrInvalid)

	type head struct {
		kind, size uint32
		config     uint64
	}
	bytes := must(event.Attr.Bytes(128))
	equal(t, len(bytes), 128)
	equal(t, *(*head)(unsafe.Pointer(&bytes[0])), head{4, 128, 0x8d1})
}

func TestAttrThatDoesNotFit(t *testing.T) {
	attr := must(open(t, skylake).Compile(Spec{Events: "cpu/event=1,config2=5/"})).Events[0].Attr
	is(t, errorOf(attr.Bytes(64)), ErrTooBig)
	for _, size := range []int{-1, 0, 1 << 30} {
		is(t, errorOf(attr.Bytes(size)), ErrInvalid)
	}
}

func TestHybridHasAGroupForEachKindOfCore(t *testing.T) {
	plan := must(open(t, alderlake).Compile(Spec{Events: "{cycles,instructions}"}))
	equal(t, len(plan.Events), 4)
	equal(t, plan.Outputs[1].Name, "instructions")
	equal(t, plan.Outputs[1].Events, []int{1, 3})
	for _, i := range plan.Outputs[1].Events {
		event := plan.Events[i]
		equal(t, []int{event.Leader, event.Output}, []int{i - 1, 1})
		equal(t, event.CPUs != "", true)
	}
	equal(t, plan.Events[1].PMU != plan.Events[3].PMU, true)
}

func TestMetricsBringTheirEvents(t *testing.T) {
	target := open(t, skylake)
	plan := must(target.Compile(Spec{Metrics: "ipc"}))
	equal(t, plan.Metrics[0].Name, "ipc")
	equal(t, len(plan.Metrics[0].Outputs), 2)
	equal(t, plan.Outputs[0].ForMetric, true)
	equal(t, len(must(target.Compile(Spec{Events: "cycles,instructions", Ratios: true})).Metrics) > 0, true)
}

func TestInputOfAMetricForOneKindOfCore(t *testing.T) {
	plan := must(open(t, alderlake).Compile(Spec{Events: "cycles", Metrics: "tma_retiring"}))
	equal(t, plan.Outputs[0].PMU, "")
	equal(t, len(plan.Metrics), 2)
	for _, metric := range plan.Metrics {
		equal(t, plan.Outputs[metric.Outputs[0]].PMU, metric.PMU)
	}
}

func TestUnavailableEvent(t *testing.T) {
	spec := Spec{Events: "cpum_cf/TX_C_TEND/"}
	event := must(open(t, skylake).Compile(spec)).Events[0]
	equal(t, event.Unavailable != "", true)
	is(t, errorOf(event.Attr.Bytes(128)), ErrUnavailable)
	is(t, errorOf(event.Attr.Field("type")), ErrUnavailable)
	spec.Strict = true
	is(t, errorOf(open(t, skylake).Compile(spec)), ErrUnavailable)
}

func TestErrorHasCodeSpanHintAndCaret(t *testing.T) {
	_, err := open(t, skylake).Compile(Spec{Events: "branches-misses,cycels"})
	is(t, err, ErrInvalid)
	e := as[*Error](t, err)
	equal(t, e.Code, "unknown-event")
	equal(t, e.Input[e.Begin:e.End], "cycels")
	equal(t, strings.Contains(e.Hint, "cycles"), true)
	equal(t, strings.Contains(e.Text, "^"), true)
	equal(t, err.Error(), "evc: "+e.Message+" ("+e.Hint+")")
	equal(t, len(e.Warnings), 1)

	equal(t, as[*Error](t, errorOf(Compile(Spec{Events: "{cycles"}))).Code, "syntax")
	is(t, errorOf(Compile(Spec{})), ErrInvalid)
}

func TestErrorNamesItsInput(t *testing.T) {
	e := as[*Error](t, errorOf(open(t, skylake).Compile(Spec{Events: "cycles", Metrics: "ipc,nonsense"})))
	equal(t, e.Input, "ipc,nonsense")
	equal(t, e.Input[e.Begin:e.End], "nonsense")
}

func TestWarnings(t *testing.T) {
	warnings := must(open(t, skylake).Compile(Spec{Events: "cycles,branches-misses"})).Warnings
	equal(t, len(warnings), 1)
	equal(t, warnings[0].Input[warnings[0].Begin:warnings[0].End], "branches-misses")
}

func TestNULIsAnError(t *testing.T) {
	const bad = "cycles\x00:u"
	target := open(t, skylake)
	plan := must(Compile(Spec{Events: "page-faults"}))
	count := func(command Command) error { return errorOf(plan.Count(context.Background(), command)) }
	for name, err := range map[string]error{
		"target":   errorOf(OpenTarget(bad)),
		"catalog":  errorOf(OpenTarget(skylake, bad)),
		"events":   errorOf(target.Compile(Spec{Events: bad})),
		"metrics":  errorOf(target.Compile(Spec{Metrics: bad})),
		"pmu":      errorOf(target.List(Query{PMU: bad})),
		"glob":     errorOf(target.List(Query{Globs: []string{"a", bad}})),
		"search":   errorOf(target.List(Query{Search: bad})),
		"text":     errorOf(target.DecodeText(bad)),
		"field":    errorOf(plan.Events[0].Attr.Field(bad)),
		"argument": count(Command{Args: []string{"true", bad}}),
		"variable": count(Command{Args: []string{"true"}, Env: []string{bad}}),
		"folder":   count(Command{Args: []string{"true"}, Dir: bad}),
	} {
		t.Run(name, func(t *testing.T) {
			is(t, err, ErrInvalid)
			equal(t, as[*Error](t, err).Begin, 6)
		})
	}
}

func TestClosedTarget(t *testing.T) {
	closed := open(t, skylake)
	is(t, closed.Close(), nil)
	for _, target := range []*Target{closed, {}} {
		is(t, errorOf(target.Compile(Spec{Events: "cycles"})), ErrClosed)
		is(t, errorOf(target.List(Query{})), ErrClosed)
		is(t, errorOf(target.DecodeText("type=0")), ErrClosed)
		is(t, errorOf(target.Snapshot()), ErrClosed)
		is(t, target.Close(), ErrClosed)
	}
}

func TestCloseWhileOthersCompile(t *testing.T) {
	target := open(t, skylake)
	var begun, ended sync.WaitGroup
	for i := 0; i < 4; i++ {
		begun.Add(1)
		ended.Add(1)
		go func() {
			defer ended.Done()
			_, err := target.Compile(Spec{Events: "cycles"})
			begun.Done()
			for err == nil {
				_, err = target.Compile(Spec{Events: "mem_load_retired.l1_miss"})
			}
			is(t, err, ErrClosed)
		}()
	}
	begun.Wait()
	is(t, target.Close(), nil)
	ended.Wait()
}

func TestTargets(t *testing.T) {
	equal(t, strings.Contains(strings.Join(TargetNames(), " "), skylake), true)
	is(t, errorOf(OpenTarget("intel-skylakey")), ErrInvalid)

	path := filepath.Join(t.TempDir(), "snapshot")
	is(t, os.WriteFile(path, []byte(must(open(t, skylake).Snapshot())), 0o600), nil)
	plan := must(open(t, path).Compile(Spec{Events: "mem_load_retired.l1_miss"}))
	equal(t, must(plan.Events[0].Attr.Field("config")), 0x8d1)
}

func TestOnlyThisMachinesPlanIsCounted(t *testing.T) {
	for _, plan := range []*Plan{must(open(t, skylake).Compile(Spec{Events: "page-faults"})), {}, nil} {
		is(t, errorOf(plan.OpenMeter()), ErrInvalid)
		is(t, errorOf(plan.Count(context.Background(), Command{Args: []string{"true"}})), ErrInvalid)
	}
	is(t, must(must(open(t, "").Compile(Spec{Events: "page-faults"})).OpenMeter()).Close(), nil)
}
