// SPDX-License-Identifier: MIT

package evcbench

import (
	"flag"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"evc.invalid/evc"
	"evc.invalid/evc/internal/pages"
)

// With :u, the unit is the same for any user.
var faults = evc.Spec{Events: "page-faults:u"}

const manyPages = 1000

func needCounters(t *testing.T) {
	plan, err := evc.Compile(faults)
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Measure(func() {})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := result.Counts[0].Value(); err != nil {
		t.Skip(err)
	}
}

func TestPerOp(t *testing.T) {
	needCounters(t)
	benchtime := flag.Lookup("test.benchtime").Value
	defer benchtime.Set(benchtime.String())
	if err := benchtime.Set("4x"); err != nil {
		t.Fatal(err)
	}
	loop := func(b *testing.B) {
		for i := 0; i < b.N; i++ {
			pages.Touch(manyPages)
		}
	}
	for name, benchmark := range map[string]func(*testing.B){
		"Report": func(b *testing.B) {
			pages.Touch(8 * manyPages)
			c := Start(b, faults)
			loop(b)
			c.Report()
			pages.Touch(8 * manyPages)
		},
		"Cleanup": func(b *testing.B) {
			Start(b, faults)
			loop(b)
		},
		"ResetTimer": func(b *testing.B) {
			c := Start(b, faults)
			defer c.Report()
			loop(b)
			c.ResetTimer()
			loop(b)
		},
		"ResetTimer while stopped": func(b *testing.B) {
			c := Start(b, faults)
			defer c.Report()
			c.StopTimer()
			c.ResetTimer()
			loop(b)
			c.StartTimer()
			loop(b)
		},
		"StopTimer": func(b *testing.B) {
			c := Start(b, faults)
			defer c.Report()
			for i := 0; i < b.N; i++ {
				c.StopTimer()
				pages.Touch(manyPages)
				c.StartTimer()
				pages.Touch(manyPages)
			}
		},
	} {
		extra := testing.Benchmark(benchmark).Extra
		if len(extra) != 1 || math.Floor(extra["page-faults:u/op"]/manyPages) != 1 {
			t.Errorf("%s: got %v, want %d page faults", name, extra, manyPages)
		}
	}
}

func BenchmarkMissing(b *testing.B) {
	defer Start(b, evc.Spec{
		Events:  "page-faults:u,software/config=999,name=absent/u,software/config=998,name=gone/u",
		Metrics: `seven=7 + 0 * page\-faults:u,none=1 / (0 * page\-faults:u)`,
	}).Report()
	for i := 0; i < b.N; i++ {
		pages.Touch(1)
	}
}

func BenchmarkUntimed(b *testing.B) {
	defer Start(b, faults).Report()
	time.Sleep(10 * time.Millisecond)
	b.StopTimer()
	b.ResetTimer()
}

func BenchmarkFromEnvironment(b *testing.B) {
	events := os.Getenv("EVENTS")
	if events == "" {
		b.Skip("EVENTS is not set")
	}
	defer Start(b, evc.Spec{Events: events}).Report()
	for i := 0; i < b.N; i++ {
		pages.Touch(1)
	}
}

// expectOutput runs a benchmark as go test does, and counts how often it prints each text.
func expectOutput(t *testing.T, benchmark string, fails bool, want map[string]int) {
	t.Helper()
	output, err := exec.Command(os.Args[0], "-test.run=^$", "-test.benchtime=3x", "-test.bench="+benchmark).Output()
	if (err != nil) != fails {
		t.Errorf("the benchmark ended with %v:\n%s", err, output)
	}
	for text, count := range want {
		if strings.Count(string(output), text) != count {
			t.Errorf("want %q %d times in:\n%s", text, count, output)
		}
	}
}

func TestMissingCountIsExplainedOnce(t *testing.T) {
	needCounters(t)
	expectOutput(t, "Missing", false, map[string]int{
		"page-faults:u/op": 1, "7.000 seven": 1, "absent/op": 0,
		"evc: absent, gone: not supported: ": 1, "evc: none: ": 1, "none": 1,
	})
}

func TestBadSpecFailsWithACaret(t *testing.T) {
	t.Setenv("EVENTS", "cycels")
	expectOutput(t, "FromEnvironment", true, map[string]int{"unknown event 'cycels'": 1, "^": 1})
}

func TestWarningIsLogged(t *testing.T) {
	t.Setenv("EVENTS", "page-faults,branches-misses")
	expectOutput(t, "FromEnvironment", false, map[string]int{"evc: branches-misses: 'branches-misses' ": 1})
}

func TestUntimedWorkIsLogged(t *testing.T) {
	if _, ok := any(&testing.B{}).(interface{ Elapsed() time.Duration }); ok {
		expectOutput(t, "Untimed", false, map[string]int{"work that was not timed": 1})
	} else {
		expectOutput(t, "Untimed", false, map[string]int{"work that was not timed": 0})
	}
}

func TestUnitShowsFlags(t *testing.T) {
	for want, got := range map[string]string{
		"task-clock-msec":        unit("task-clock", "msec", 0),
		"ipc:u(scaled)":          unit("ipc", "", evc.Scaled|evc.UserOnly),
		"a-b(partial,some-CPUs)": unit("a\tb", "", evc.Partial|evc.SomeCPUs),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
