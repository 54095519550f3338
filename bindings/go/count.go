// SPDX-License-Identifier: MIT

package evc

// #include <evc/evc.h>
import "C"

import (
	"io/fs"
	"math"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Flags tell how a value is other than an exact count of what was typed.
type Flags uint32

// A metric has the flags of its inputs.
const (
	Scaled     Flags = C.EVC_COUNT_SCALED      // an estimate, as it had to share its counter
	Unscaled   Flags = C.EVC_COUNT_UNSCALED    // too low: it shared a counter of one core type
	Partial    Flags = C.EVC_COUNT_PARTIAL     // a sum with a part missing
	SomeCPUs   Flags = C.EVC_COUNT_SOME_CPUS   // of the time on certain CPUs only
	SystemWide Flags = C.EVC_COUNT_SYSTEM_WIDE // of the machine, and not only of the task
	UserOnly   Flags = C.EVC_COUNT_USER_ONLY   // it fell back to :u
	Gauge      Flags = C.EVC_COUNT_GAUGE       // a level, and not a total
	Estimate   Flags = 1 << 31                 // a metric that takes a mean latency from a table

	knownFlags = Scaled | Unscaled | Partial | SomeCPUs | SystemWide | UserOnly | Gauge
)

var flagNames = []struct {
	flag Flags
	name string
}{
	{Scaled, "scaled"}, {Unscaled, "unscaled"}, {Partial, "partial"}, {SomeCPUs, "some CPUs"},
	{SystemWide, "system-wide"}, {UserOnly, "user only"}, {Gauge, "gauge"}, {Estimate, "estimate"},
}

// String names the flags, as in "scaled, user only".
func (f Flags) String() string {
	var names []string
	for _, each := range flagNames {
		if f&each.flag != 0 {
			names = append(names, each.name)
		}
	}
	return strings.Join(names, ", ")
}

// A Note tells why an event was not counted, or not just as it was typed.
type Note struct {
	Code    string // the same in each release; "" if libevc gives none, as for a division by zero
	Message string
	Hint    string // the cure, or ""
}

// String returns the message with its hint.
func (n Note) String() string { return withHint(n.Message, n.Hint) }

// A ValueError tells why a count or a metric has no value. To errors.Is it is ErrNoValue, and its
// Errno. It is also ErrUnavailable if the machine lacks the event, and fs.ErrPermission if the
// kernel forbids it.
type ValueError struct {
	Name string
	Note
	Errno syscall.Errno // the kernel's, or 0
	state error
}

// Error returns the name, the cause and the cure on one line.
func (e *ValueError) Error() string { return "evc: " + e.Name + ": " + e.Note.String() }

// Is is for errors.Is.
func (e *ValueError) Is(target error) bool {
	return target == ErrNoValue || e.state != nil && target == e.state
}

// Unwrap returns Errno, or nil if that is 0.
func (e *ValueError) Unwrap() error {
	if e.Errno == 0 {
		return nil
	}
	return e.Errno
}

var states = map[C.enum_evc_count_state]struct {
	text string
	err  error
}{
	C.EVC_NOT_SUPPORTED: {"not supported", ErrUnavailable},
	C.EVC_NOT_PERMITTED: {"not permitted", fs.ErrPermission},
}

// A number is a value, or the reason that there is none. The zero number has no value.
type number struct {
	value float64
	known bool
	err   *ValueError
}

func (n number) get() (float64, error) {
	switch {
	case n.known:
		return n.value, nil
	case n.err != nil:
		return math.NaN(), n.err
	}
	return math.NaN(), ErrNoValue
}

func (n number) reason() string {
	if n.err == nil {
		return "no value"
	}
	return n.err.Note.String()
}

func (n number) format(name, unit string, flags Flags) string {
	if !n.known {
		return name + ": " + n.reason()
	}
	text := strconv.FormatFloat(n.value, 'g', 6, 64)
	if n.value == math.Trunc(n.value) || math.Abs(n.value) >= 1e5 {
		text = strconv.FormatFloat(n.value, 'f', 0, 64)
	}
	text = strings.TrimSpace(name + ": " + text + " " + unit)
	if flags != 0 {
		text += " (" + flags.String() + ")"
	}
	return text
}

// A Count is what was counted for an Output.
type Count struct {
	Name             string // the output's, with any fallback to ":u" and any "[PMU]"
	Output           Output
	Flags            Flags
	Enabled, Running time.Duration // their ratio is the share of the time that was measured
	Notes            []Note

	number number
	raw    uint64
}

// Value returns the count in the output's unit, made up for any time without a counter. If nothing
// was counted, it returns NaN and a *ValueError.
func (c Count) Value() (float64, error) { return c.number.get() }

// Raw returns what the counters read, with no scaling or unit. It fails as Value does.
func (c Count) Raw() (uint64, error) {
	_, err := c.Value()
	return c.raw, err
}

// String returns the name, and either the value with its unit and flags, or why there is none.
func (c Count) String() string { return c.number.format(c.Name, c.Output.Unit, c.Flags) }

func goNote(note *C.struct_evc_note) Note {
	return Note{codeName(note.code), C.GoString(note.message), C.GoString(note.hint)}
}

// isRemark tells if a note says how an event was opened, which is not why it has no count.
func isRemark(note Note) bool {
	switch note.Code {
	case codeName(C.EVC_CODE_USER_ONLY), codeName(C.EVC_CODE_FALLBACK),
		codeName(C.EVC_CODE_REGROUPED), codeName(C.EVC_CODE_WIDER_SCOPE),
		codeName(C.EVC_CODE_ESTIMATE):
		return true
	}
	return false
}

// withPMU tells apart the values of one name on a hybrid CPU, as the evc command does.
func withPMU(name, pmu string) string {
	if pmu == "" {
		return name
	}
	return name + " [" + pmu + "]"
}

func goCount(output Output, count *C.struct_evc_count) Count {
	c := Count{
		Name:    withPMU(C.GoString(count.name), output.PMU),
		Output:  output,
		Flags:   Flags(count.flags) & knownFlags,
		Enabled: time.Duration(count.enabled),
		Running: time.Duration(count.running),
		Notes:   goList(count.notes, goNote),
	}
	if count.state == C.EVC_COUNTED {
		c.number, c.raw = number{value: float64(count.value), known: true}, uint64(count.raw)
		return c
	}
	state, ok := states[count.state]
	if !ok {
		state.text = "not counted"
	}
	why := Note{Message: state.text}
	for _, note := range c.Notes {
		why = Note{note.Code, state.text + ": " + note.Message, note.Hint}
		if !isRemark(note) {
			break
		}
	}
	c.number.err = &ValueError{c.Name, why, syscall.Errno(count.errnum), state.err}
	return c
}
