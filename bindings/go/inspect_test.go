// SPDX-License-Identifier: MIT

package evc

import (
	"strings"
	"testing"
)

func TestList(t *testing.T) {
	target := open(t, skylake)
	entries := must(target.List(Query{PMU: "cpu", Globs: []string{"mem_load_retired.l1_m*"}})).Entries
	equal(t, len(entries), 1)
	equal(t, []string{entries[0].Name, entries[0].Kind, entries[0].PMU},
		[]string{"mem_load_retired.l1_miss", "vendor", "cpu"})
	equal(t, entries[0].Precise, true)

	metrics := must(target.List(Query{Kinds: []string{"metric"}, Globs: []string{"ipc"}})).Entries
	equal(t, strings.Contains(metrics[0].Formula, "instructions"), true)
	equal(t, len(must(target.List(Query{Globs: []string{"no such name"}})).Entries), 0)
	equal(t, len(must(target.List(Query{Kinds: []string{"tracepoint"}})).Warnings), 1)
	is(t, errorOf(target.List(Query{Kinds: []string{"vendr"}})), ErrInvalid)
}

func TestSearch(t *testing.T) {
	var here *Target
	best := must(here.List(Query{Kinds: []string{"software"}, Search: "context switch"})).Entries[0]
	equal(t, best.Name, "context-switches")
	equal(t, best.Aliases, []string{"cs"})
}

func TestDecodeBytes(t *testing.T) {
	target := open(t, skylake)
	bytes := must(must(target.Compile(Spec{Events: "cpu/event=0xd1,umask=8/u"})).Events[0].Attr.Bytes(256))
	decoded := must(target.Decode(bytes))
	equal(t, decoded.Name, "mem_load_retired.l1_miss:u")
	equal(t, decoded.Exact, true)
	equal(t, decoded.Terms, []Field{{Name: "event", Value: 0xd1}, {Name: "umask", Value: 8}})

	bytes[255] = 1
	equal(t, len(must(target.Decode(bytes)).Unknown), 1)
	is(t, errorOf(target.Decode(bytes[:3])), ErrInvalid)
	is(t, errorOf(target.Decode(nil)), ErrInvalid)
}

func TestDecodeText(t *testing.T) {
	target := open(t, skylake)
	equal(t, must(target.DecodeText("type=4,config=0x8d1"))[0].Name, "mem_load_retired.l1_miss")
	e := as[*Error](t, errorOf(target.DecodeText("type=4,config=zebra")))
	equal(t, e.Input[e.Begin:e.End], "zebra")
}
