// SPDX-License-Identifier: MIT

// Package evc compiles Linux perf event strings, and counts them. It is a binding of libevc, which
// it finds with pkg-config.
//
// Compile turns a Spec into a Plan. A plan measures a function, opens a Meter, counts a Command, or
// gives its attrs to a program that opens events by itself. A Target is a machine to compile for,
// to list the events of, and to decode attrs for.
//
// Only a Target and a Meter need closing. Package evcbench reports counters from a benchmark.
package evc

/*
#cgo pkg-config: evc
#include <evc/evc.h>
#include <stdlib.h>

#if EVC_VERSION_MAJOR == 0 && EVC_VERSION_MINOR < 2
#error "this module needs libevc 0.2 or later"
#endif
*/
import "C"

import (
	"strings"
	"unsafe"
)

// Version returns the version of libevc, such as "0.2.0".
func Version() string {
	return C.GoString(C.evc_version())
}

// A call owns the C memory of one operation: its arguments and its diagnostics.
type call struct {
	diags  *C.struct_evc_diags
	inputs []string // what a diagnostic's index refers to
	parsed string   // what one with no index does
	memory []unsafe.Pointer
	err    error // of the first bad argument
}

func newCall() *call {
	c := &call{diags: C.evc_diags_new()}
	if c.diags == nil {
		c.err = ErrNoMemory
	}
	return c
}

func (c *call) free() {
	for _, block := range c.memory {
		C.free(block)
	}
	C.evc_diags_free(c.diags)
}

// text copies s to C. Check c.err before using it: C would stop reading at a NUL.
func (c *call) text(s string) *C.char {
	if at := strings.IndexByte(s, 0); at >= 0 && c.err == nil {
		err := invalid(C.EVC_CODE_BAD_CALL, "%q has a NUL at byte %d", s, at)
		err.Input, err.Begin, err.End = s, at, at+1
		c.err = err
	}
	text := C.CString(s)
	c.memory = append(c.memory, unsafe.Pointer(text))
	return text
}

// optional is as text, but gives NULL for "".
func (c *call) optional(s string) *C.char {
	if s == "" {
		return nil
	}
	return c.text(s)
}

// texts copies a list to C, and ends it with NULL. It gives NULL for nil.
func (c *call) texts(list []string) **C.char {
	if list == nil {
		return nil
	}
	// It is zeroed, as the garbage collector looks at a pointer that Go overwrites.
	block := C.CBytes(make([]byte, (len(list)+1)*int(unsafe.Sizeof(uintptr(0)))))
	c.memory = append(c.memory, block)
	array := unsafe.Slice((**C.char)(block), len(list)+1)
	for i, s := range list {
		array[i] = c.text(s)
	}
	return &array[0]
}

// goList converts a list that ends with NULL.
func goList[From, To any](list **From, convert func(*From) To) []To {
	var all []To
	for ; list != nil && *list != nil; list = &unsafe.Slice(list, 2)[1] {
		all = append(all, convert(*list))
	}
	return all
}

func goStrings(list **C.char) []string {
	return goList(list, func(text *C.char) string { return C.GoString(text) })
}

// goIndex gives -1 for EVC_NONE.
func goIndex(index C.size_t) int {
	if index == C.EVC_NONE {
		return -1
	}
	return int(index)
}

func goIndexes(first *C.size_t, count C.size_t) []int {
	var all []int
	for _, index := range unsafe.Slice(first, count) {
		all = append(all, int(index))
	}
	return all
}
