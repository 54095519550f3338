# SPDX-License-Identifier: MIT
import gc
import mmap

import pytest
from support import FAULTS, PAGES, in_child, in_thread, open_descriptors, touch, touches

import evc


def test_a_count_is_exact():
    meter = evc.Meter(FAULTS)
    counts = []
    for _ in range(10):
        with mmap.mmap(-1, PAGES * mmap.PAGESIZE) as memory:
            meter.reset()
            with meter:
                for page in range(PAGES):
                    memory[page * mmap.PAGESIZE] = 1
        counts.append(meter.read()[FAULTS].value)
    assert min(counts) == PAGES and type(counts[0]) is int


def test_regions_add_up():
    meter = evc.Meter(FAULTS)
    with meter:
        touch()
    touch()
    meter.start()
    touch()
    assert touches(meter.read()) == 2
    touch()
    meter.stop()
    assert touches(meter.read()) == 3


def test_an_inner_region_does_not_end_the_outer():
    with evc.Meter(FAULTS) as meter:
        with meter:
            touch()
        touch()
    touch()
    assert touches(meter.read()) == 2


def test_an_inner_region_does_not_end_a_start():
    meter = evc.Meter(FAULTS)
    meter.start()
    with meter:
        touch()
    touch()
    meter.stop()
    touch()
    assert touches(meter.read()) == 2


@pytest.mark.parametrize("end", ["stop", "reset"])
def test_a_region_that_paused_still_ends(end):
    meter = evc.Meter(FAULTS)
    meter.start()
    getattr(meter, end)()
    with meter:
        meter.stop()
        touch()
        meter.start()
        touch()
    touch()
    assert touches(meter.read()) == 1


def test_other_threads_are_left_out():
    with evc.Meter(FAULTS) as meter:
        in_thread(touch)
    assert touches(meter.read()) == 0


CALLS = ["start", "stop", "read", "reset", "__enter__"]


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize("elsewhere", [in_thread, in_child])
def test_only_its_thread_may_use_it(name, elsewhere):
    with evc.Meter(FAULTS) as meter:
        touch()
    with pytest.raises(evc.UsageError, match="thread that opened it") as caught:
        elsewhere(getattr(meter, name))
    assert caught.value.code == "wrong-thread"
    assert touches(meter.read()) == 1


def test_a_child_may_close_its_copy():
    meter = evc.Meter(FAULTS)
    in_child(meter.close)
    with meter:
        touch()
    assert touches(meter.read()) == 1


@pytest.mark.parametrize("name", CALLS)
def test_use_after_close(name):
    meter = evc.Meter(FAULTS)
    meter.close()
    meter.close()
    with pytest.raises(evc.UsageError, match="meter is closed"):
        getattr(meter, name)()


def test_closing_and_collecting_give_up_the_counters():
    plan = evc.compile("cs,faults")
    evc.Meter(plan)
    gc.collect()
    before = open_descriptors()
    meter = evc.Meter(plan)
    assert open_descriptors() == before + 2
    in_thread(meter.close)
    assert open_descriptors() == before
    meter = evc.Meter(plan)
    meter.cycle = meter
    del meter
    gc.collect()
    assert open_descriptors() == before


def test_a_plan_for_another_machine_is_refused():
    plan = evc.compile("cycles", target="intel-skylakex")
    with pytest.raises(evc.InvalidError, match="this machine"):
        evc.Meter(plan)
    with pytest.raises(evc.InvalidError, match="this machine"):
        evc.run("true", plan)
