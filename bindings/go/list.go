// SPDX-License-Identifier: MIT

package evc

// #include <evc/evc.h>
import "C"

import "strings"

// A Query chooses what to list. The zero Query lists every event.
type Query struct {
	Kinds  []string // of Kinds(), such as "vendor" or "metric"; none for every kind of event
	PMU    string   // only what belongs to this PMU
	Globs  []string // only names that one of these matches; one with no wildcard matches any part
	Search string   // only entries with these words or their like; the best come first
}

// A Listing is the answer to a Query.
type Listing struct {
	Entries  []Entry
	Warnings []Diagnostic // such as why the target has none of a kind
}

// An Entry is an event, a metric, or another name that evc takes. What does not apply is empty.
type Entry struct {
	Kind        string
	Name        string // as it is typed
	Aliases     []string
	PMU         string
	Encoding    string // in terms or numbers
	Description string
	Scale       float64
	Unit        string
	Formula     string   // a metric's
	Groups      []string // those that a metric is in
	Metrics     []string // those that a group has
	Form        bool     // Name shows a syntax, with capitals for what to fill in
	Deprecated  bool
	Precise     bool // it can be sampled with :p
}

// Kinds returns the names of the kinds of entry.
func Kinds() []string {
	var names []string
	for i := C.size_t(0); C.evc_list_kind(i) != nil; i++ {
		names = append(names, C.GoString(C.evc_list_kind(i).name))
	}
	return names
}

func kindBit(kinds []string, name string) (C.uint64_t, error) {
	for i, kind := range kinds {
		if kind == name {
			return 1 << i, nil
		}
	}
	return 0, invalid(C.EVC_CODE_BAD_CALL, "unknown kind %q; there are %s", name,
		strings.Join(kinds, ", "))
}

// List lists or searches what the target has.
func (t *Target) List(query Query) (*Listing, error) {
	c := newCall()
	defer c.free()
	options := C.struct_evc_list_options{
		size:   C.sizeof_struct_evc_list_options,
		pmu:    c.optional(query.PMU),
		search: c.optional(query.Search),
	}
	if len(query.Globs) > 0 {
		options.globs = c.texts(query.Globs)
	}
	kinds := Kinds()
	for _, name := range query.Kinds {
		bit, err := kindBit(kinds, name)
		if err != nil {
			return nil, err
		}
		options.kinds |= bit
	}
	var listing *C.struct_evc_listing
	if err := c.on(t, func(target *C.struct_evc_target) C.int {
		return C.evc_list(target, &options, c.diags, &listing)
	}); err != nil {
		return nil, err
	}
	defer C.evc_listing_free(listing)
	entries := make([]Entry, C.evc_listing_count(listing))
	for i := range entries {
		entry := C.evc_listing_entry(listing, C.size_t(i))
		entries[i] = Entry{
			Kind:        kinds[entry.kind],
			Name:        C.GoString(entry.name),
			Aliases:     goStrings(entry.aliases),
			PMU:         C.GoString(entry.pmu),
			Encoding:    C.GoString(entry.encoding),
			Description: C.GoString(entry.description),
			Scale:       float64(entry.scale),
			Unit:        C.GoString(entry.unit),
			Formula:     C.GoString(entry.formula),
			Groups:      goStrings(entry.groups),
			Metrics:     goStrings(entry.metrics),
			Form:        entry.flags&C.EVC_ENTRY_IS_FORM != 0,
			Deprecated:  entry.flags&C.EVC_ENTRY_IS_DEPRECATED != 0,
			Precise:     entry.flags&C.EVC_ENTRY_IS_PRECISE != 0,
		}
	}
	return &Listing{entries, c.warnings()}, nil
}
