# SPDX-License-Identifier: MIT
"""Linux perf events by name: count a region or a command, and compile, list and decode.

    with evc.measure("cycles,instructions", metrics="ipc") as m:
        work()
    print(m)
"""
from ._command import CommandResult, run
from ._decoding import Decoded
from ._errors import (
    Diagnostic,
    Error,
    EvcWarning,
    InvalidError,
    RefusedError,
    TooBigError,
    UnavailableError,
    UsageError,
)
from ._library import lib as _lib
from ._listing import Entry
from ._measure import Measurement, measure
from ._meter import Meter
from ._plan import Attr, Event, Metric, Output, Plan
from ._result import Count, MetricValue, Note, Result, Value, to_pandas
from ._target import Target, builtin_targets, compile

__version__: str = _lib.evc_version().decode()

__all__ = [
    "Attr",
    "CommandResult",
    "Count",
    "Decoded",
    "Diagnostic",
    "Entry",
    "Error",
    "EvcWarning",
    "Event",
    "InvalidError",
    "Measurement",
    "Meter",
    "Metric",
    "MetricValue",
    "Note",
    "Output",
    "Plan",
    "RefusedError",
    "Result",
    "Target",
    "TooBigError",
    "UnavailableError",
    "UsageError",
    "Value",
    "builtin_targets",
    "compile",
    "measure",
    "run",
    "to_pandas",
]
