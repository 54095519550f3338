# SPDX-License-Identifier: MIT
import asyncio
import gc
import inspect
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import FAULTS, in_child, in_thread, open_descriptors, touch, touches

import evc


@pytest.fixture
def m():
    return evc.measure(FAULTS)


def all_touches(measurement):
    return [touches(result) for result in measurement.results]


def test_with(m):
    with m as same:
        with pytest.raises(evc.UsageError, match="no region has ended"):
            m.result
        touch()
    touch()
    assert same is m and FAULTS in m and touches(m) == 1
    assert list(m) == [m[FAULTS]]


def test_each_region_has_a_result_and_keeps_no_counter(m):
    with m:
        pass
    gc.collect()
    before = open_descriptors()
    for times in 2, 1:
        with m:
            for _ in range(times):
                touch()
    assert all_touches(m) == [0, 2, 1]
    assert open_descriptors() == before


def test_a_region_that_raises_is_counted(m):
    @m
    def fail():
        touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), m:
        touch()
        fail()
    assert all_touches(m) == [1, 2]


def test_nesting(m):
    with m:
        touch()
        with evc.measure(FAULTS) as inner:
            touch()
        with pytest.raises(evc.UsageError, match="already"), m:
            pass
    assert (all_touches(m), all_touches(inner)) == ([2], [1])


def test_a_region_cannot_end_in_another_thread_or_process(m):
    with m:
        for elsewhere in in_thread, in_child:
            with pytest.raises(evc.UsageError, match="thread"):
                elsewhere(lambda: m.__exit__(None, None, None))
        assert in_child(lambda: m.__exit__(SystemExit, SystemExit(), None)) is None
    assert len(m.results) == 1


def test_decorator():
    @evc.measure(FAULTS)
    def work(times, *, answer=42):
        """Its own words."""
        touch()
        return work(times - 1, answer=answer) if times > 1 else answer

    assert (work(3), work(1, answer=7)) == (42, 7)
    assert all_touches(work.measurement) == [3, 1]
    assert work.measurement.result.label == work.__qualname__
    assert work.__doc__ == "Its own words."
    assert list(inspect.signature(work).parameters) == ["times", "answer"]
    assert in_child(lambda: work(2) and work.measurement.result[FAULTS].value) > 0


def test_methods(m):
    class Worker:
        @m
        def work(self):
            touch()
            return self

    worker = Worker()
    assert worker.work() is worker and all_touches(m) == [1]


def test_report():
    reported = []
    work = evc.measure(FAULTS, report=reported.append)(touch)
    work()
    work(1)
    assert [touches(result) for result in reported] == [1, 0]
    assert work.measurement.results == reported[-1:]


def test_threads_each_count_their_own(m):
    all_inside = threading.Barrier(3)

    @m
    def work(times):
        all_inside.wait()
        for _ in range(times):
            touch()
        all_inside.wait()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, [1, 2, 3]))
    assert sorted(all_touches(m)) == [1, 2, 3]


def test_a_generator_is_counted_while_it_runs(m):
    @m
    def produce():
        touch()
        try:
            sent = yield "first"
            yield sent
        except ValueError:
            touch()
        return "done"

    assert inspect.isgeneratorfunction(produce)
    generator = produce()
    assert next(generator) == "first"
    touch()
    assert generator.send("echo") == "echo"
    with pytest.raises(StopIteration, match="done"):
        generator.throw(ValueError())
    abandoned = produce()
    next(abandoned)
    abandoned.close()
    assert all_touches(m) == [2, 1]


def test_a_recursive_generator_is_one_region(m):
    @m
    def walk(depth):
        touch()
        yield depth
        if depth:
            yield from walk(depth - 1)

    assert list(walk(2)) == [2, 1, 0]
    assert all_touches(m) == [3]


def test_a_generator_has_a_result_for_each_thread(m):
    @m
    def produce():
        yield touch()
        yield touch(), touch()

    generator = produce()
    next(generator)
    in_thread(lambda: list(generator))
    assert all_touches(m) == [1, 2]


def test_coroutines_do_not_count_each_other(m):
    @m
    async def work(times):
        for _ in range(times):
            touch()
            await asyncio.sleep(0)
        return times

    @m
    async def wait_for_ever():
        await asyncio.Event().wait()

    async def main():
        waiting = asyncio.ensure_future(wait_for_ever())
        answers = await asyncio.gather(work(1), work(3))
        waiting.cancel()
        with pytest.raises(asyncio.CancelledError):
            await waiting
        return answers

    assert inspect.iscoroutinefunction(work)
    assert asyncio.run(main()) == [1, 3]
    assert all_touches(m) == [1, 3, 0]


def test_what_cannot_be_decorated(m):
    async def stream():
        yield

    for thing in stream, staticmethod(touch), dict:
        with pytest.raises(TypeError, match="cannot measure"):
            m(thing)


def test_nothing_but_evc_is_imported():
    code = "import evc, sys; sys.exit('pandas' in sys.modules)"
    assert evc.run([sys.executable, "-c", code], FAULTS).returncode == 0
