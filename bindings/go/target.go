// SPDX-License-Identifier: MIT

package evc

/*
#include <evc/evc.h>
#include <stdlib.h>
*/
import "C"

import (
	"runtime"
	"sync"
	"unsafe"
)

// A Target is a machine that events are compiled for. It keeps what it has read of the machine.
// Goroutines may share one, and their calls then take turns.
//
// A nil *Target is this machine, read anew for each call.
type Target struct {
	Warnings []Diagnostic // of opening it

	name  string
	mutex sync.Mutex
	c     *C.struct_evc_target
}

// TargetNames returns the names of the built-in machines.
func TargetNames() []string {
	var names []string
	for i := C.size_t(0); C.evc_target_builtin(i) != nil; i++ {
		names = append(names, C.GoString(C.evc_target_builtin(i)))
	}
	return names
}

// OpenTarget opens a built-in machine by its name, a snapshot by its path, or this machine by "".
// The catalogs are files with more events.
func OpenTarget(name string, catalogs ...string) (*Target, error) {
	c := newCall()
	defer c.free()
	options := C.struct_evc_target_options{
		size:     C.sizeof_struct_evc_target_options,
		name:     c.optional(name),
		catalogs: c.texts(catalogs),
	}
	if c.err != nil {
		return nil, c.err
	}
	var opened *C.struct_evc_target
	if err := c.check(C.evc_target_open(&options, c.diags, &opened)); err != nil {
		return nil, err
	}
	t := &Target{Warnings: c.warnings(), name: name, c: opened}
	runtime.SetFinalizer(t, (*Target).Close)
	return t, nil
}

// Close frees the target. All that came of it stays usable.
func (t *Target) Close() error {
	if t == nil {
		return nil
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.c == nil {
		return ErrClosed
	}
	C.evc_target_close(t.c)
	t.c = nil
	return nil
}

// on calls a function of libevc with the target, unless an argument was bad.
func (c *call) on(t *Target, function func(*C.struct_evc_target) C.int) error {
	if c.err != nil {
		return c.err
	}
	if t == nil {
		return c.check(function(nil))
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.c == nil {
		return ErrClosed
	}
	return c.check(function(t.c))
}

// Snapshot describes the machine in a text. OpenTarget reads that from a file, on any machine.
func (t *Target) Snapshot() (string, error) {
	c := newCall()
	defer c.free()
	var text *C.char
	err := c.on(t, func(target *C.struct_evc_target) C.int {
		return C.evc_target_snapshot(target, nil, c.diags, &text)
	})
	defer C.free(unsafe.Pointer(text))
	return C.GoString(text), err
}
