# SPDX-License-Identifier: MIT
"""What a target has to offer."""
from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _abi as abi
from ._errors import InvalidError
from ._library import Handle, encode, lib, listed_texts, optional_text, several
from ._library import string_array, text, views

_KINDS = [text(kind.name) for kind in views(lib.evc_list_kind)]


@dataclass(frozen=True)
class Entry:
    """An event, a metric, or another name that evc takes."""

    name: str
    """As it is typed."""
    kind: str
    """Such as "hardware", "vendor" or "metric"."""
    description: str | None
    pmu: str | None
    encoding: str | None
    unit: str
    scale: float
    aliases: tuple[str, ...]
    formula: str | None
    groups: tuple[str, ...]
    """Those that a metric is in."""
    metrics: tuple[str, ...]
    """Those that a group has."""
    is_deprecated: bool


def _entry(view: Any) -> Entry:
    return Entry(
        name=text(view.name),
        kind=_KINDS[view.kind],
        description=optional_text(view.description),
        pmu=optional_text(view.pmu),
        encoding=optional_text(view.encoding),
        unit=text(view.unit),
        scale=view.scale,
        aliases=listed_texts(view.aliases),
        formula=optional_text(view.formula),
        groups=listed_texts(view.groups),
        metrics=listed_texts(view.metrics),
        is_deprecated=bool(view.flags & abi.EVC_ENTRY_IS_DEPRECATED),
    )


def _kind_bit(kind: str) -> int:
    if kind not in _KINDS:
        message, hint = f"unknown kind {kind!r}", f"the kinds are {', '.join(_KINDS)}"
        raise InvalidError(
            f"{message}: {hint}", message=message, hint=hint, code="bad-value"
        )
    return 1 << _KINDS.index(kind)


def entries(
    target: Handle,
    globs: Iterable[str],
    words: str | None,
    kinds: str | Iterable[str],
    pmu: str | None,
) -> list[Entry]:
    patterns = [encode(glob) for glob in globs]
    options = abi.evc_list_options(
        kinds=sum({_kind_bit(kind) for kind in several(kinds)}),
        pmu=None if pmu is None else encode(pmu),
        globs=string_array(patterns) if patterns else None,
        flags=abi.EVC_LIST_METRICS,
        search=None if words is None else encode(words),
    )
    with Handle(lib.evc_list, target, options, free=lib.evc_listing_free) as listing:
        return [_entry(view) for view in views(lib.evc_listing_entry, listing)]
