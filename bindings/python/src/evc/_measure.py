# SPDX-License-Identifier: MIT
"""measure(), as a context manager and as a decorator."""
from __future__ import annotations

import functools
import inspect
import threading
import types
from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ._errors import UsageError
from ._meter import Meter
from ._plan import Plan
from ._result import Result, Value, to_pandas
from ._target import Names, plan_of

if TYPE_CHECKING:
    import pandas

Function = TypeVar("Function", bound=Callable[..., Any])
Steps = Generator[Any, Any, Any]


class _ThisThread(threading.local):
    meter: Meter | None = None
    """The one that is counting."""


class Measurement:
    """What measure() returns. It may be used many times, and by many threads.

    Each region opens its own counters and closes them, so that regions at other times
    have the whole PMU.
    """

    def __init__(self, plan: Plan, report: Callable[[Result], object] | None) -> None:
        self.plan = plan
        self.results: list[Result] = []
        """One for each region, as they ended. With `report`, only the last."""
        self._report = report
        self._thread = _ThisThread()

    @property
    def result(self) -> Result:
        """That of the region which ended last."""
        if not self.results:
            raise UsageError("no region has ended yet")
        return self.results[-1]

    def __getitem__(self, name: str) -> Value:
        return self.result[name]

    def __iter__(self) -> Iterator[Value]:
        return iter(self.result)

    def __contains__(self, name: object) -> bool:
        return name in self.result

    def __str__(self) -> str:
        return str(self.result) if self.results else repr(self)

    def __repr__(self) -> str:
        return f"<Measurement with {len(self.results)} results, of {self.plan!r}>"

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each count and metric of each region."""
        return to_pandas(self.results)

    def _finish(self, meter: Meter, label: str | None) -> None:
        result = meter._result(label)
        meter.close()
        if self._report is None:
            self.results.append(result)
        else:
            self.results[:] = [result]
            self._report(result)

    def _begin(self, thread: _ThisThread) -> Meter:
        thread.meter = meter = Meter(self.plan)
        return meter

    def _end(self, thread: _ThisThread, label: str | None, raising: bool) -> None:
        meter = thread.meter
        try:
            if meter is None:
                raise UsageError(
                    "the region began in another thread", code="wrong-thread"
                )
            meter.stop()
        except UsageError:
            # Another exception, such as a forked child's SystemExit, says more.
            if not raising:
                raise
        else:
            self._finish(meter, label)
        finally:
            thread.meter = None

    def __enter__(self) -> Measurement:
        if self._thread.meter:
            raise UsageError(
                "this thread is in a region of this measurement already:"
                " call measure() again for another"
            )
        self._begin(self._thread).start()
        return self

    def __exit__(self, kind: object, exception: object, traceback: object) -> None:
        self._end(self._thread, None, kind is not None)

    def __call__(self, function: Function) -> Function:
        """Makes each call a region, which includes the recursive calls within it.

        A generator or a coroutine is counted only while it runs. The new function has
        this object as its `measurement`.
        """
        label = getattr(function, "__qualname__", None) or repr(function)
        thread = _ThisThread()

        def plain(*args: Any, **kwargs: Any) -> Any:
            if thread.meter:
                return function(*args, **kwargs)
            raising = True
            try:
                self._begin(thread).start()
                value = function(*args, **kwargs)
                raising = False
                return value
            finally:
                self._end(thread, label, raising)

        def generator(*args: Any, **kwargs: Any) -> Steps:
            return (yield from self._steps(function(*args, **kwargs), thread, label))

        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            steps = function(*args, **kwargs).__await__()
            return await cast(Any, self._steps(steps, thread, label))

        wrapper: Any = plain
        if inspect.isasyncgenfunction(function) or isinstance(
            function, (type, staticmethod, classmethod)
        ):
            raise TypeError(
                f"cannot measure {label}: it must be a function, a generator function"
                " or a coroutine function"
            )
        if inspect.isgeneratorfunction(function):
            wrapper = generator
        elif inspect.iscoroutinefunction(function):
            wrapper = coroutine
        functools.update_wrapper(wrapper, function)
        wrapper.measurement = self
        return cast(Function, wrapper)

    @types.coroutine
    def _steps(self, steps: Steps, thread: _ThisThread, label: str) -> Steps:
        """As `yield from steps`, with a meter that is stopped at each suspension."""
        if thread.meter:
            return (yield from steps)
        meters: dict[threading.Thread, Meter] = {}
        resume: Callable[[Any], Any] = steps.send
        sent: Any = None
        try:
            while True:
                current = threading.current_thread()
                if current not in meters:
                    meters[current] = Meter(self.plan)
                outer, thread.meter = thread.meter, meters[current]
                try:
                    with meters[current]:
                        item = resume(sent)
                except StopIteration as end:
                    return end.value
                finally:
                    thread.meter = outer
                try:
                    resume, sent = steps.send, (yield item)
                except BaseException as exception:
                    resume, sent = steps.throw, exception
        finally:
            for meter in meters.values():
                self._finish(meter, label)


def measure(
    events: Names | Plan = (),
    *,
    metrics: Names = (),
    report: Callable[[Result], object] | None = None,
) -> Measurement:
    """Counts the calling thread in a `with` block, or in a decorated function.

    Results gather in the Measurement, or go one by one to `report`, such as `print`.
    """
    if callable(events):
        raise TypeError('name the events, as in @evc.measure("cycles")')
    return Measurement(plan_of(events, metrics), report)
