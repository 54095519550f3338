# SPDX-License-Identifier: MIT
"""Compiling, listing and decoding."""
import gc
import pickle
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import in_child

import evc

L1_MISS = "mem_load_retired.l1_miss"


@pytest.fixture(scope="module")
def skylake():
    return evc.Target("intel-skylakex")


def test_compile(skylake):
    first, second = skylake.compile(f"{{cycles,{L1_MISS}}}:u").events
    assert (first.attr.type, first.attr.config, first.attr.exclude_kernel) == (0, 0, 1)
    assert (second.attr.type, second.attr.config) == (4, 0x8D1)
    assert (second.leader, second.pmu, second.scale) == (0, "cpu", 1)
    with pytest.raises(AttributeError, match="no field 'confg'"):
        second.attr.confg


def test_a_hybrid_has_an_event_for_each_kind_of_core():
    plan = evc.compile("cycles", metrics="ipc", target="intel-alderlake")
    cycles = plan.outputs[0]
    assert {plan.events[i].pmu for i in cycles.parts} == {"cpu_core", "cpu_atom"}
    (ipc,) = plan.metrics
    assert {plan.outputs[i].name for i in ipc.inputs} == {"cycles", "instructions"}


def test_an_implied_event_has_no_name():
    slots, typed = evc.compile("topdown-retiring", target="intel-icelakex").events
    assert (slots.name, slots.attr.config) == (None, 0x400)
    assert (typed.name, typed.leader) == ("topdown-retiring", 0)


def test_unavailable(skylake):
    (event,) = skylake.compile("cpum_cf/TX_C_TEND/").events
    assert event.attr is None and "IBM Z" in event.unavailable
    with pytest.raises(evc.InvalidError, match="has no attr"):
        skylake.decode(event)
    with pytest.raises(evc.UnavailableError, match="IBM Z"):
        skylake.compile("cpum_cf/TX_C_TEND/", strict=True)


def test_an_attr_outlives_its_plan_and_target():
    with evc.Target("intel-skylakex") as target:
        attr = target.compile(L1_MISS).events[0].attr
    gc.collect()
    assert struct.unpack_from("IIQ", bytes(attr)) == (4, 128, 0x8D1)
    assert struct.unpack_from("II", attr.to_bytes(64)) == (4, 64)
    with pytest.raises(evc.UsageError, match="target is closed"):
        target.compile("cycles")
    target.close()


def test_bytes_grow_with_the_fields(skylake):
    attr = skylake.compile("cpu/event=1,config3=5/").events[0].attr
    assert len(bytes(attr)) == 136
    with pytest.raises(evc.TooBigError, match="config3"):
        attr.to_bytes(128)


def test_snapshot(skylake, tmp_path):
    path = tmp_path / "machine é.txt"
    path.write_text(skylake.snapshot())
    copy = evc.compile(L1_MISS, target=path)
    assert copy.events == skylake.compile(L1_MISS).events


def test_another_cpus_tables():
    target = evc.Target("intel-skylakex", cpu_id="haswellx")
    event = target.compile("mem_load_uops_retired.l1_miss", strict=True).events[0]
    assert event.attr.config == 0x8D1


def test_a_missing_catalog_is_named(tmp_path):
    with pytest.raises(evc.Error, match="absent.catalog"):
        evc.Target("intel-skylakex", catalogs=tmp_path / "absent.catalog").list()


def test_list(skylake):
    assert "intel-skylakex" in evc.builtin_targets()
    (entry,) = skylake.list(L1_MISS)
    assert (entry.name, entry.kind, entry.pmu) == (L1_MISS, "vendor", "cpu")
    assert {entry.kind for entry in skylake.list(kinds="pmu")} == {"pmu"}
    assert {"software", "vendor", "metric"} < {entry.kind for entry in skylake.list()}
    assert {e.pmu for e in skylake.list(kinds="sysfs", pmu="msr")} == {"msr"}
    with pytest.raises(evc.InvalidError, match="the kinds are hardware, software"):
        skylake.list(kinds=["vendor", "vendors"])


def test_search(skylake):
    names = [entry.name for entry in skylake.search("L3 miss", kinds="vendor")]
    assert "mem_load_retired.l3_miss" in names and L1_MISS not in names


def test_decode(skylake):
    (event,) = skylake.compile(L1_MISS + ":u").events
    fields = {"type": 4, "config": 0x8D1, "exclude_kernel": 1, "exclude_hv": 1}
    text = "type=4,config=0x8d1,exclude_kernel=1,exclude_hv=1"
    for given in event, event.attr, bytes(event.attr), fields, text:
        decoded = skylake.decode(given)
        assert (decoded.name, decoded.exact) == (L1_MISS + ":u", True)
        assert decoded.terms == {"event": 0xD1, "umask": 8}


def test_decode_drops_nothing(skylake):
    decoded = skylake.decode({"type": 1, "config": 2, "wakeup_events": 7})
    assert decoded.unexpressed == {"wakeup_events": 7}
    from_the_future = struct.pack("IIQ", 1, 256, 2).ljust(255, b"\0") + b"\1"
    assert list(skylake.decode(from_the_future).unknown) == ["bytes 248-255"]


def test_decode_several(skylake):
    line = (
        "perf_event_open({type=PERF_TYPE_SOFTWARE, config=%d, ...}, 0, -1, -1, 0) = 3\n"
    )
    trace = line % 1 + line % 2
    first, second = skylake.decode_all(trace)
    assert (first.name, second.name) == ("task-clock", "page-faults")
    assert first.abbreviated
    with pytest.raises(evc.InvalidError, match="use decode_all"):
        skylake.decode(trace)


def test_a_target_works_in_a_child_and_after_pickling(skylake):
    def config(target):
        return target.compile(L1_MISS).events[0].attr.config

    assert in_child(lambda: config(skylake)) == 0x8D1
    assert config(pickle.loads(pickle.dumps(skylake))) == 0x8D1


def test_closing_a_target_that_other_threads_use():
    target = evc.Target("intel-skylakex")

    def search_until_closed():
        with pytest.raises(evc.UsageError):
            while True:
                assert target.search("L3 miss")

    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(search_until_closed) for _ in range(3)]
        target.search("branch")
        target.close()
    for search in searches:
        search.result()
