// SPDX-License-Identifier: MIT

package evc

// #include <evc/evc.h>
import "C"

import (
	"runtime"
	"unsafe"
)

// The kernel takes no attr that is larger than a page.
const maxAttrSize = 4096

// An Attr is an event's struct perf_event_attr.
type Attr struct {
	c     *C.struct_evc_attr
	owner *compiled
}

func (a *Attr) exists() error {
	if a == nil || a.c == nil {
		return newError(ErrUnavailable, C.EVC_CODE_NOT_AN_ATTR,
			"the event has no attr: it is unavailable, or a tool event")
	}
	return nil
}

// Field returns a field by the kernel's name for it, such as "config" or "exclude_kernel".
func (a *Attr) Field(name string) (uint64, error) {
	if err := a.exists(); err != nil {
		return 0, err
	}
	defer runtime.KeepAlive(a.owner)
	c := newCall()
	defer c.free()
	field := c.text(name)
	if c.err != nil {
		return 0, c.err
	}
	var value C.uint64_t
	if C.evc_attr_get(a.c, field, &value) != C.EVC_OK {
		return 0, invalid(C.EVC_CODE_BAD_CALL, "an attr has no field %q", name)
	}
	return uint64(value), nil
}

// Bytes returns the attr as perf_event_open takes it: a struct of that size, in this machine's byte
// order. It is ErrTooBig if a field that is set lies beyond the size.
func (a *Attr) Bytes(size int) ([]byte, error) {
	if err := a.exists(); err != nil {
		return nil, err
	}
	if size < 1 || size > maxAttrSize {
		return nil, invalid(C.EVC_CODE_BAD_CALL, "an attr cannot have %d bytes", size)
	}
	defer runtime.KeepAlive(a.owner)
	c := newCall()
	defer c.free()
	if c.err != nil {
		return nil, c.err
	}
	bytes := make([]byte, size)
	status := C.evc_attr_export(a.c, C.EVC_HOST_ORDER, unsafe.Pointer(&bytes[0]), C.size_t(size),
		c.diags)
	if err := c.check(status); err != nil {
		return nil, err
	}
	return bytes, nil
}
