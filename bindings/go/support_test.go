// SPDX-License-Identifier: MIT

package evc

import (
	"errors"
	"os"
	"reflect"
	"strconv"
	"testing"

	"evc.invalid/evc/internal/pages"
)

// With TOUCH_PAGES, the test binary is a command to count. Another goroutine does its work.
func TestMain(m *testing.M) {
	if count, err := strconv.Atoi(os.Getenv("TOUCH_PAGES")); err == nil {
		inAnotherGoroutine(func() { pages.Touch(count) })
		return
	}
	os.Exit(m.Run())
}

func inAnotherGoroutine(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got the error %v, want %v", err, want)
	}
}

func as[T error](t *testing.T, err error) (found T) {
	t.Helper()
	if !errors.As(err, &found) {
		t.Fatalf("got the error %v, want a %T", err, found)
	}
	return found
}

func open(t *testing.T, name string) *Target {
	target := must(OpenTarget(name))
	t.Cleanup(func() { target.Close() })
	return target
}

// countable compiles a spec, and skips the test where the kernel lets this user count nothing.
func countable(t *testing.T, spec Spec) *Plan {
	t.Helper()
	_, err := must(must(Compile(Spec{Events: "page-faults"})).Measure(func() {})).Value("page-faults")
	var refusal *ValueError
	if errors.As(err, &refusal) && refusal.Errno != 0 {
		t.Skip(err)
	}
	return must(Compile(spec))
}

func descriptors() int {
	return len(must(os.ReadDir("/proc/self/fd")))
}
