// SPDX-License-Identifier: MIT

package evc

// #include <evc/evc.h>
import "C"

import "unsafe"

// Decoded is the name of an attr.
type Decoded struct {
	Name        string // the best one; it compiles back to the attr, but for Unexpressed
	Exact       bool   // Name is an event's own, and not spelled from terms or numbers
	Label       string // a remark such as "invalid-transaction", or ""
	PMU         string // "" if the target has none of that type
	OtherNames  []string
	Fields      []Field        // type, config, and each other that is set
	Terms       []Field        // the config words, in the PMU's fields
	Unexpressed []Field        // what is set, and Name does not say
	Unknown     []UnknownField // what is set, and libevc does not know
	Abbreviated bool           // strace left out all after the flags, which read as 0
	Warnings    []Diagnostic
}

// A Field is a part of an attr.
type Field struct {
	Name   string
	Value  uint64
	Symbol string // what the value means, or ""
}

// An UnknownField is a part of an attr that is newer than libevc, as the input has it.
type UnknownField struct {
	Name, Value string
}

// Decode names the bytes of one struct perf_event_attr, of any size and in either byte order.
func (t *Target) Decode(attr []byte) (*Decoded, error) {
	if len(attr) == 0 {
		return nil, invalid(C.EVC_CODE_BAD_CALL, "an attr cannot have 0 bytes")
	}
	c := newCall()
	defer c.free()
	all, err := t.decode(c, func(attrs **C.struct_evc_attrs) C.int {
		return C.evc_attrs_import(unsafe.Pointer(&attr[0]), C.size_t(len(attr)),
			C.EVC_FIND_ORDER, c.diags, attrs)
	})
	if err != nil {
		return nil, err
	}
	return &all[0], nil
}

// DecodeText names each attr in a text: "type=4,config=0x1cd", bytes in hex, or the output of
// strace, perf stat -vv or perf evlist -v. It gives at least one.
func (t *Target) DecodeText(text string) ([]Decoded, error) {
	c := newCall()
	defer c.free()
	c.parsed = text
	input := c.text(text)
	return t.decode(c, func(attrs **C.struct_evc_attrs) C.int {
		return C.evc_attrs_parse(input, C.EVC_FIND_ORDER, c.diags, attrs)
	})
}

func (t *Target) decode(c *call, read func(**C.struct_evc_attrs) C.int) ([]Decoded, error) {
	if c.err != nil {
		return nil, c.err
	}
	var attrs *C.struct_evc_attrs
	if err := c.check(read(&attrs)); err != nil {
		return nil, err
	}
	defer C.evc_attrs_free(attrs)
	var all []Decoded
	for i := C.size_t(0); C.evc_attrs_get(attrs, i) != nil; i++ {
		entry := C.evc_attrs_get(attrs, i)
		var decoded *C.struct_evc_decoded
		if err := c.on(t, func(target *C.struct_evc_target) C.int {
			return C.evc_decode(target, entry.attr, c.diags, &decoded)
		}); err != nil {
			return nil, err
		}
		all = append(all, goDecoded(entry, decoded, c.warnings()))
		C.evc_decoded_free(decoded)
		C.evc_diags_clear(c.diags)
	}
	return all, nil
}

func goDecoded(entry *C.struct_evc_attr_entry, d *C.struct_evc_decoded, warnings []Diagnostic) Decoded {
	return Decoded{
		Name:        C.GoString(d.name),
		Exact:       bool(d.exact),
		Label:       C.GoString(d.label),
		PMU:         C.GoString(d.pmu),
		OtherNames:  goStrings(d.other_names),
		Fields:      goList(d.fields, goField),
		Terms:       goList(d.terms, goField),
		Unexpressed: goList(d.unexpressed, goField),
		Unknown:     goList(entry.unknown, goUnknownField),
		Abbreviated: bool(entry.abbreviated),
		Warnings:    warnings,
	}
}

func goField(field *C.struct_evc_field) Field {
	return Field{C.GoString(field.name), uint64(field.value), C.GoString(field.symbol)}
}

func goUnknownField(field *C.struct_evc_unknown_field) UnknownField {
	return UnknownField{C.GoString(field.name), C.GoString(field.value)}
}
