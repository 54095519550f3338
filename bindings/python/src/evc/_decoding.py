# SPDX-License-Identifier: MIT
"""From an attr back to its name."""
from __future__ import annotations

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Union

from . import _abi as abi
from ._errors import InvalidError
from ._library import Handle, encode, lib, listed_texts, listed_views, optional_text
from ._library import text, views
from ._plan import Attr, Event

Decodable = Union[Event, Attr, str, bytes, Mapping[str, int]]


@dataclass(frozen=True)
class Decoded:
    """The names of an attr."""

    name: str
    """The best. It compiles back to the attr, but for `unexpressed` and `unknown`."""
    exact: bool
    """`name` is an event's own, and not spelled from terms or numbers."""
    label: str | None
    """A remark, such as "invalid-transaction"."""
    pmu: str | None
    other_names: tuple[str, ...]
    fields: dict[str, int]
    """The attr's type and config, and each other field that is set."""
    terms: dict[str, int]
    """The config words, in the PMU's fields."""
    unexpressed: dict[str, int]
    """What is set, and `name` does not say."""
    unknown: dict[str, str]
    """What is set, and has no place in any attr that evc knows."""
    abbreviated: bool
    """strace left out all fields after the flags, which were read as 0."""


def _fields(array: Any) -> dict[str, int]:
    return {text(field.name): field.value for field in listed_views(array)}


def _decode(function: Any, target: Handle, subject: Any, entry: Any = None) -> Decoded:
    with Handle(function, target, subject, free=lib.evc_decoded_free) as handle:
        view = abi.evc_decoded.from_address(handle.value or 0)
        unknown = listed_views(entry and entry.unknown)
        return Decoded(
            name=text(view.name),
            exact=view.exact,
            label=optional_text(view.label),
            pmu=optional_text(view.pmu),
            other_names=listed_texts(view.other_names),
            fields=_fields(view.fields),
            terms=_fields(view.terms),
            unexpressed=_fields(view.unexpressed),
            unknown={text(field.name): text(field.value) for field in unknown},
            abbreviated=bool(entry and entry.abbreviated),
        )


def _read_attrs(given: str | bytes | Mapping[str, int]) -> Handle:
    order, free = abi.EVC_FIND_ORDER, lib.evc_attrs_free
    if isinstance(given, (bytes, bytearray, memoryview, ctypes.Structure)):
        data = bytes(given)
        return Handle(lib.evc_attrs_import, data, len(data), order, free=free)
    if isinstance(given, Mapping):
        given = ",".join(f"{name}={value:#x}" for name, value in given.items())
    return Handle(lib.evc_attrs_parse, encode(given), order, free=free, sources=[given])


def decode_all(target: Handle, given: Decodable) -> list[Decoded]:
    if isinstance(given, Event):
        if given.attr is None:
            why = given.unavailable or "it is a tool event"
            raise InvalidError(f"'{given.name}' has no attr: {why}", code="not-an-attr")
        return [_decode(lib.evc_decode_event, target, given._view)]
    if isinstance(given, Attr):
        return [_decode(lib.evc_decode, target, given._address)]
    with _read_attrs(given) as attrs:
        entries = views(lib.evc_attrs_get, attrs)
        return [_decode(lib.evc_decode, target, e.attr, e) for e in entries]
