// SPDX-License-Identifier: MIT

package evc

// #include <evc/evc.h>
import "C"

import (
	"errors"
	"fmt"
	"strings"
)

// Each *Error is one of these, to errors.Is.
var (
	ErrInvalid     = errors.New("evc: bad input")
	ErrUnavailable = errors.New("evc: not available on this target")
	ErrTooBig      = errors.New("evc: too big")
	ErrNoMemory    = errors.New("evc: out of memory")
	ErrSystem      = errors.New("evc: the operating system refused")
)

var (
	// ErrClosed is the error of a Target or a Meter that is not open.
	ErrClosed = errors.New("evc: use after Close")
	// ErrWrongGoroutine is the error of a Meter in another goroutine than its own.
	ErrWrongGoroutine = errors.New("evc: only the goroutine that opened a meter may use it; " +
		"open one in each goroutine")
	// ErrNoValue is what each *ValueError is, to errors.Is.
	ErrNoValue = errors.New("evc: no value")
)

var statusErrors = map[C.int]error{
	C.EVC_INVALID:     ErrInvalid,
	C.EVC_UNAVAILABLE: ErrUnavailable,
	C.EVC_TOO_BIG:     ErrTooBig,
	C.EVC_NO_MEMORY:   ErrNoMemory,
	C.EVC_SYSTEM:      ErrSystem,
}

// A Diagnostic is a warning, or the cause of an Error. Only its Code is the same in each release.
type Diagnostic struct {
	Code       string // such as "unknown-event"
	Message    string // the cause
	Hint       string // the cure, or ""
	Text       string // all of it, with a caret under the input, ready to print
	Input      string // the text that it is about, or ""
	Begin, End int    // it is about the bytes Input[Begin:End]
}

// String returns Text.
func (d Diagnostic) String() string { return d.Text }

// An Error tells why a call failed.
type Error struct {
	Diagnostic
	Warnings []Diagnostic // those that came before it
	status   error
}

// Error returns the cause and the cure on one line. Text has the caret too.
func (e *Error) Error() string { return "evc: " + withHint(e.Message, e.Hint) }

// Unwrap returns ErrInvalid, ErrUnavailable, ErrTooBig, ErrNoMemory or ErrSystem.
func (e *Error) Unwrap() error { return e.status }

func withHint(message, hint string) string {
	if hint == "" {
		return message
	}
	return message + " (" + hint + ")"
}

func codeName(code C.enum_evc_code) string {
	return C.GoString(C.evc_code_name(code))
}

func newError(status error, code C.enum_evc_code, format string, args ...any) *Error {
	message := fmt.Sprintf(format, args...)
	return &Error{
		Diagnostic: Diagnostic{Code: codeName(code), Message: message, Text: "error: " + message},
		status:     status,
	}
}

func invalid(code C.enum_evc_code, format string, args ...any) *Error {
	return newError(ErrInvalid, code, format, args...)
}

func (c *call) diagnostics(severity C.enum_evc_severity) []Diagnostic {
	var all []Diagnostic
	for i := C.size_t(0); ; i++ {
		diag := C.evc_diags_get(c.diags, i)
		if diag == nil {
			return all
		}
		if diag.severity != severity {
			continue
		}
		d := Diagnostic{
			Code:    codeName(diag.code),
			Message: C.GoString(diag.message),
			Hint:    C.GoString(diag.hint),
			Text:    strings.TrimSuffix(C.GoString(diag.text), "\n"),
		}
		input := c.parsed
		if diag.input < C.size_t(len(c.inputs)) {
			input = c.inputs[diag.input]
		}
		if int(diag.end) <= len(input) {
			d.Input, d.Begin, d.End = input, int(diag.begin), int(diag.end)
		}
		all = append(all, d)
	}
}

func (c *call) warnings() []Diagnostic {
	return c.diagnostics(C.EVC_SEVERITY_WARNING)
}

// statusError is for a function of libevc that gave no diagnostics.
func statusError(status C.int) error {
	return (&call{}).check(status)
}

// check turns what a function of libevc returned into an error.
func (c *call) check(status C.int) error {
	if status == C.EVC_OK {
		return nil
	}
	err := &Error{Warnings: c.warnings(), status: statusErrors[status]}
	if causes := c.diagnostics(C.EVC_SEVERITY_ERROR); len(causes) > 0 {
		err.Diagnostic = causes[len(causes)-1]
	} else {
		err.Message = C.GoString(C.evc_status_text(status))
		err.Text = "error: " + err.Message
	}
	return err
}
