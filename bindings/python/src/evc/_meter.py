# SPDX-License-Identifier: MIT
"""Counters that stay open, for regions of the calling thread."""
from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ._errors import UsageError
from ._library import Handle, call, lib, lib_with_gil
from ._plan import Plan
from ._result import Result, read_values
from ._target import Names, plan_of

_start = lib_with_gil.evc_meter_start
_stop = lib_with_gil.evc_meter_stop


class Meter:
    """Counts the thread that made it, and no other. Its regions add up.

    Each `with meter:` is a region. A meter holds its counters until it is closed, even
    while it is stopped.
    """

    def __init__(self, events: Names | Plan = (), *, metrics: Names = ()) -> None:
        self.plan = plan = plan_of(events, metrics)
        self._handle: Handle | None = Handle(
            lib.evc_meter_open,
            plan.target._handle(),
            plan._handle,
            0,
            free=lib.evc_meter_close,
            needs=plan._handle,
            sources=plan._sources,
        )
        self._depth = 0
        self._was_started = False
        """By start(), outside any `with`: so the end of one must not stop it."""

    def _open_handle(self) -> Handle:
        handle = self._handle
        if handle is None:
            raise UsageError("the meter is closed")
        return handle

    def _call(self, function: Callable[..., int]) -> None:
        call(lambda diags: function(self._open_handle(), diags))

    # What follows a start and precedes a stop is counted. So these four try the call
    # bare, and repeat one that fails to learn why.

    def start(self) -> None:
        handle = self._handle
        if handle is None or _start(handle, None):
            self._call(_start)
        if not self._depth:
            self._was_started = True

    def stop(self) -> None:
        handle = self._handle
        if handle is None or _stop(handle, None):
            self._call(_stop)
        if not self._depth:
            self._was_started = False

    def __enter__(self) -> Meter:
        handle = self._handle
        if handle is None or _start(handle, None):
            self._call(_start)
        self._depth += 1
        return self

    def __exit__(self, kind: object, exception: object, traceback: object) -> None:
        # A region within a region must not end the outer one.
        self._depth -= 1
        if self._depth or self._was_started:
            return
        handle = self._handle
        if (handle is None or _stop(handle, None)) and not kind:
            self._call(_stop)

    def read(self) -> Result:
        """What it has counted so far. It need not be stopped."""
        self._call(lib_with_gil.evc_meter_read)
        return self._result(None)

    def _result(self, label: str | None) -> Result:
        handle = self._open_handle()
        counts, metrics = read_values(
            self.plan,
            partial(lib_with_gil.evc_meter_output, handle),
            partial(lib_with_gil.evc_meter_metric, handle),
        )
        return Result(counts, metrics, label)

    def reset(self) -> None:
        """Stops it, and forgets what it has counted."""
        self._call(lib_with_gil.evc_meter_reset)
        self._was_started = False

    def close(self) -> None:
        """Gives up its counters now, and not with its last reference."""
        self._handle = None
