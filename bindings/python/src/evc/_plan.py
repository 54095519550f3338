# SPDX-License-Identifier: MIT
"""A plan, and its parts."""
from __future__ import annotations

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from . import _abi as abi
from ._library import Handle, call, encode, lib, optional_text, text, views

if TYPE_CHECKING:
    from ._target import Target

_PERF_ATTR_SIZE_VER7 = 128


class Attr:
    """A perf_event_attr. Its fields have the kernel's names, as in `attr.config`."""

    def __init__(self, address: int, owner: Handle) -> None:
        self._address = address
        self._owner = owner

    def __getattr__(self, name: str) -> int:
        value = ctypes.c_uint64()
        if name.startswith("_") or lib.evc_attr_get(self._address, encode(name), value):
            raise AttributeError(f"a perf_event_attr has no field {name!r}")
        return value.value

    def to_bytes(self, size: int) -> bytes:
        """The struct, in `size` bytes. A field beyond them is a TooBigError."""
        out = ctypes.create_string_buffer(size)
        order = abi.EVC_HOST_ORDER
        call(lambda diags: lib.evc_attr_export(self._address, order, out, size, diags))
        return out.raw

    def __bytes__(self) -> bytes:
        """The struct, in 128 bytes, or as many more as its fields need."""
        size = _PERF_ATTR_SIZE_VER7
        while True:
            out = ctypes.create_string_buffer(size)
            order = abi.EVC_HOST_ORDER
            status = lib.evc_attr_export(self._address, order, out, size, None)
            if status != abi.EVC_TOO_BIG:
                return self.to_bytes(size)
            size += 8

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Attr) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __repr__(self) -> str:
        return f"<Attr type={self.type} config={self.config:#x}>"


@dataclass(frozen=True)
class Event:
    """One perf_event_open() in waiting."""

    name: str | None
    """Its output's, as typed. None if evc added it because the kernel demands it."""
    attr: Attr | None
    """None for an unavailable event, and for a tool event such as duration_time."""
    unavailable: str | None
    """Why the target lacks it."""
    pmu: str | None
    cpus: str | None
    """The only CPUs that it may open on, as in "0-3,8"."""
    unit: str
    """Of the count times `scale`."""
    scale: float
    leader: int
    """The index of its group's leader. A lone event leads itself."""
    tracepoint: str | None
    filter: str | None
    probe: str | None
    """The file or kernel symbol that attr.config1 is to point to."""
    _view: Any = field(repr=False, compare=False)


@dataclass(frozen=True)
class Output:
    """What was asked for: the sum of the events whose indexes are `parts`."""

    name: str
    unit: str
    parts: tuple[int, ...]
    pmu: str | None
    """The kind of core, if nobody typed it and a metric needs it on that kind alone."""


@dataclass(frozen=True)
class Metric:
    """A formula over the outputs whose indexes are `inputs`."""

    name: str
    unit: str
    formula: str | None
    description: str | None
    unavailable: str | None
    """Why the target cannot have it."""
    pmu: str | None
    """The kind of core that it is about, where there are several."""
    inputs: tuple[int, ...]
    is_estimate: bool
    """It takes a latency from the vendor's table, and does not measure it."""


def _metric(view: Any) -> Metric:
    return Metric(
        name=text(view.name),
        unit=text(view.unit),
        formula=optional_text(view.formula),
        description=optional_text(view.description),
        unavailable=optional_text(view.unavailable),
        pmu=optional_text(view.pmu),
        inputs=tuple(view.inputs[: view.input_count]),
        is_estimate=bool(view.flags & abi.EVC_METRIC_ESTIMATE),
    )


class Plan:
    """What compile() makes. It never changes, so threads may share it."""

    def __init__(self, handle: Handle, target: Target, sources: Sequence[str]) -> None:
        self._handle = handle
        self._sources = sources
        self.target = target
        self.outputs = tuple(map(self._output, views(lib.evc_plan_output, handle)))
        self.metrics = tuple(map(_metric, views(lib.evc_plan_metric, handle)))
        self.events = tuple(map(self._event, views(lib.evc_plan_event, handle)))

    def _output(self, view: Any) -> Output:
        parts = tuple(view.parts[: view.part_count])
        pmu = None
        if view.flags & abi.EVC_OUTPUT_FOR_METRIC and len(parts) == 1:
            event = lib.evc_plan_event(self._handle, parts[0]).contents
            pmu = text(event.pmu) if event.flags & abi.EVC_EVENT_CORE_TYPE else None
        return Output(text(view.name), text(view.unit), parts, pmu)

    def _event(self, view: Any) -> Event:
        is_implied = view.output == abi.EVC_NONE
        return Event(
            name=None if is_implied else self.outputs[view.output].name,
            attr=Attr(view.attr, self._handle) if view.attr else None,
            unavailable=optional_text(view.unavailable),
            pmu=optional_text(view.pmu),
            cpus=optional_text(view.cpus),
            unit=text(view.unit),
            scale=view.scale,
            leader=view.leader,
            tracepoint=optional_text(view.tracepoint),
            filter=optional_text(view.filter),
            probe=optional_text(view.probe),
            _view=view,
        )

    def __repr__(self) -> str:
        return f"<Plan of {', '.join(map(repr, self._sources))} for {self.target!r}>"
