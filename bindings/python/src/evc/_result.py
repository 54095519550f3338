# SPDX-License-Identifier: MIT
"""Counts and the values of metrics, as plain data that outlives the counters."""
from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _abi as abi
from ._library import check, code_name, listed_views, optional_text, text
from ._plan import Metric, Output, Plan

if TYPE_CHECKING:
    import pandas

State = Literal["counted", "not_counted", "not_supported", "not_permitted"]

_STATES: dict[int, State] = {
    abi.EVC_COUNTED: "counted",
    abi.EVC_NOT_COUNTED: "not_counted",
    abi.EVC_NOT_SUPPORTED: "not_supported",
    abi.EVC_NOT_PERMITTED: "not_permitted",
}

_FLAGS = {
    abi.EVC_COUNT_SCALED: "scaled",
    abi.EVC_COUNT_UNSCALED: "unscaled",
    abi.EVC_COUNT_PARTIAL: "partial",
    abi.EVC_COUNT_SOME_CPUS: "some_cpus",
    abi.EVC_COUNT_SYSTEM_WIDE: "system_wide",
    abi.EVC_COUNT_USER_ONLY: "user_only",
    abi.EVC_COUNT_GAUGE: "gauge",
    abi.EVC_COUNT_IDLE: "idle",
}


@dataclass(frozen=True)
class Note:
    """Why something was not counted, or not just as it was typed."""

    message: str
    hint: str | None
    code: str


@dataclass(frozen=True)
class Value:
    """A count, or the value of a metric."""

    name: str
    """As it was typed."""
    value: float | None
    """In `unit`, and an int if no scale applies. None unless `state` is "counted"."""
    unit: str
    state: State
    flags: frozenset[str]
    """What to know of the value, such as "scaled" or "user_only"."""
    notes: tuple[Note, ...]

    def __float__(self) -> float:
        """The value, or NaN."""
        return math.nan if self.value is None else float(self.value)

    def _is_named(self, name: object) -> bool:
        return self.name == name


@dataclass(frozen=True)
class Count(Value):
    raw: int | None
    """As it was read: not made up for time without a counter, and not in `unit`."""
    enabled: int
    running: int
    """In nanoseconds."""
    errno: int | None
    """With which the kernel refused it, or a part of it."""

    @property
    def share(self) -> float:
        """The share of the time in which it had a counter, from 0 to 1."""
        if self.value is None:
            return 0.0
        return self.running / self.enabled if self.enabled else 1.0


@dataclass(frozen=True)
class MetricValue(Value):
    exceeds_threshold: bool | None
    """Whether the value matters. None if it has no threshold, or that is unknown."""

    def _is_named(self, name: object) -> bool:
        # A metric may be typed in any case, but has its table's spelling.
        return isinstance(name, str) and self.name.lower() == name.lower()


@dataclass(frozen=True)
class Result:
    """What one region counted. `result["cycles"]` finds a count, or else a metric."""

    counts: tuple[Count, ...]
    """In typed order, and then those that only a metric needs."""
    metrics: tuple[MetricValue, ...]
    label: str | None
    """The decorated function or the command, if it was either."""

    def __iter__(self) -> Iterator[Value]:
        yield from self.counts
        yield from self.metrics

    def __contains__(self, name: object) -> bool:
        return any(value._is_named(name) for value in self)

    def __getitem__(self, name: str) -> Value:
        for value in self:
            if value._is_named(name):
                return value
        names = ", ".join(value.name for value in self)
        raise KeyError(f"{name} is not among {names}")

    def __str__(self) -> str:
        """A table, and then each note once."""
        named: dict[Note, list[str]] = {}
        for value in self:
            for note in value.notes:
                named.setdefault(note, []).append(value.name)
        lines = [_line(value) for value in self]
        for note, names in named.items():
            lines.append(f"{', '.join(names)}: {note.message}")
            if note.hint:
                lines.append(f"  hint: {note.hint}")
        return "\n".join(lines)

    def to_pandas(self) -> pandas.DataFrame:
        return to_pandas([self])


def _line(value: Value) -> str:
    if value.value is None:
        number = f"<{value.state.replace('_', ' ')}>"
    elif isinstance(value.value, int):
        number = f"{value.value:,}"
    else:
        number = (
            f"{value.value:,.2f}" if abs(value.value) >= 1 else f"{value.value:#.3g}"
        )
    words = [value.unit, *sorted(value.flags)]
    if isinstance(value, Count) and 0 < value.share < 1:
        words.append(f"{value.share:.2%} of the time")
    remarks = ", ".join(filter(None, words))
    return f"{number:>18}  {value.name}" + (f"  ({remarks})" if remarks else "")


_COLUMNS = "region label name value unit state share flags notes".split()


def to_pandas(results: Iterable[Result]) -> pandas.DataFrame:
    """A row for each count and metric. `region` is the index of its result."""
    import pandas

    rows = [
        (
            region,
            result.label,
            value.name,
            float(value),
            value.unit,
            value.state,
            value.share if isinstance(value, Count) else math.nan,
            ",".join(sorted(value.flags)),
            "; ".join(note.message for note in value.notes),
        )
        for region, result in enumerate(results)
        for value in result
    ]
    frame = pandas.DataFrame(rows, columns=_COLUMNS)
    return frame.astype({"region": "int64", "value": "float64", "share": "float64"})


def _name(item: Output | Metric) -> str:
    """A hybrid may have one of the same name for each kind of core."""
    return f"{item.name} [{item.pmu}]" if item.pmu else item.name


def _flags(bits: int) -> frozenset[str]:
    return frozenset(name for bit, name in _FLAGS.items() if bits & bit)


def _count(output: Output, view: Any) -> Count:
    is_counted = view.state == abi.EVC_COUNTED
    value = view.scaled if view.flags & abi.EVC_COUNT_WHOLE else view.value
    return Count(
        name=_name(output),
        value=value if is_counted else None,
        unit=output.unit,
        state=_STATES.get(view.state, "not_counted"),
        flags=_flags(view.flags),
        notes=tuple(
            Note(text(note.message), optional_text(note.hint), code_name(note.code))
            for note in listed_views(view.notes)
        ),
        raw=view.raw if is_counted else None,
        enabled=view.enabled,
        running=view.running,
        errno=view.errnum or None,
    )


def _metric_value(metric: Metric, view: Any, counts: tuple[Count, ...]) -> MetricValue:
    state: State = "counted"
    notes = [note for index in metric.inputs for note in counts[index].notes]
    if metric.unavailable:
        state, notes = "not_supported", [Note(metric.unavailable, None, "unavailable")]
    elif view.reason:
        state, reason = "not_counted", text(view.reason)
        if view.failed_output != abi.EVC_NONE:
            reason = f"{counts[view.failed_output].name} {reason}"
        notes.insert(0, Note(reason, None, "no-reading"))
    is_known = view.threshold != abi.EVC_THRESHOLD_UNKNOWN
    exceeds = view.threshold == abi.EVC_THRESHOLD_EXCEEDED
    return MetricValue(
        name=_name(metric),
        value=view.value if state == "counted" else None,
        unit=metric.unit,
        state=state,
        flags=_flags(view.flags) | ({"estimate"} if metric.is_estimate else set()),
        notes=tuple(dict.fromkeys(notes)),
        exceeds_threshold=exceeds if is_known else None,
    )


def read_values(
    plan: Plan,
    get_count: Callable[[int], Any],
    evaluate: Callable[[int, Any], int],
) -> tuple[tuple[Count, ...], tuple[MetricValue, ...]]:
    """Copies the counts and metrics of a meter or a session."""
    counts = tuple(
        _count(output, get_count(index).contents)
        for index, output in enumerate(plan.outputs)
    )
    metrics = []
    for index, metric in enumerate(plan.metrics):
        view = abi.evc_metric_value()
        check(evaluate(index, view))
        metrics.append(_metric_value(metric, view, counts))
    return counts, tuple(metrics)
