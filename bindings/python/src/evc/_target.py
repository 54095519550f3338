# SPDX-License-Identifier: MIT
"""The machine that events are compiled for."""
from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable
from typing import Any, Union

from . import _abi as abi
from . import _decoding, _listing
from ._decoding import Decodable, Decoded
from ._errors import InvalidError, UsageError
from ._library import Handle, Path, encode, encode_path, lib, libc, several
from ._library import string_array, text, until_null
from ._listing import Entry
from ._plan import Plan

Names = Union[str, Iterable[str]]
Paths = Union[Path, Iterable[Path]]


def builtin_targets() -> list[str]:
    """The names of the built-in machines."""
    return [text(name) for name in until_null(lib.evc_target_builtin)]


class Target:
    """This machine, a built-in one by its name, or the one in a snapshot file.

    It keeps what it has read of the machine. Threads may share it. A forked child, and
    a pickled copy, open it anew.

    `catalogs` are files with more events, `catalog_folders` hold installed ones, and
    `cpu_id` chooses the tables of another CPU, such as "skylakex".
    """

    def __init__(
        self,
        name: Path | None = None,
        *,
        catalogs: Paths = (),
        catalog_folders: Paths = (),
        cpu_id: str | None = None,
    ) -> None:
        self._name = None if name is None else encode_path(name)
        self._catalogs = [encode_path(path) for path in several(catalogs)]
        self._folders = [encode_path(path) for path in several(catalog_folders)]
        self._cpu_id = None if cpu_id is None else encode(cpu_id)
        self._closed = False
        self._opened: tuple[int, Handle] | None = None
        self._handle()

    def _handle(self) -> Handle:
        opened = self._opened
        if self._closed:
            raise UsageError("the target is closed")
        # At a fork, another thread may have held the lock of the parent's.
        if opened is None or opened[0] != os.getpid():
            options = abi.evc_target_options(
                name=self._name,
                catalogs=string_array(self._catalogs),
                cpu_id=self._cpu_id,
                catalog_folders=string_array(self._folders),
            )
            handle = Handle(lib.evc_target_open, options, free=lib.evc_target_close)
            opened = self._opened = os.getpid(), handle
        return opened[1]

    def close(self) -> None:
        """Frees it now, not with its last reference. Its plans can still be read."""
        self._closed, self._opened = True, None

    def __enter__(self) -> Target:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_opened": None}

    def __repr__(self) -> str:
        return (
            "Target()" if self._name is None else f"Target({os.fsdecode(self._name)!r})"
        )

    def compile(
        self, events: Names = (), *, metrics: Names = (), strict: bool = False
    ) -> Plan:
        """Compiles event strings, and metrics or "name=formula"s.

        An event that the target lacks stays in the plan, and says why. With `strict`,
        it is an UnavailableError.
        """
        inputs = [(abi.EVC_INPUT_EVENTS, source) for source in several(events)]
        inputs += [(abi.EVC_INPUT_METRICS, source) for source in several(metrics)]
        if not inputs:
            raise TypeError("give events, metrics or both")
        structs = [abi.evc_input(kind, encode(source)) for kind, source in inputs]
        array = (abi.evc_input * len(structs))(*structs)
        sources = [source for _, source in inputs]
        handle = Handle(
            lib.evc_compile_inputs,
            self._handle(),
            array,
            len(array),
            abi.EVC_STRICT if strict else 0,
            free=lib.evc_plan_free,
            sources=sources,
        )
        return Plan(handle, self, sources)

    def decode(self, attr: Decodable) -> Decoded:
        """Names an attr.

        That is a plan's event or attr, the struct's bytes, a mapping of its fields, or
        a text: "type=4,config=0x1cd", or the output of strace or of `perf stat -vv`.
        """
        decoded = self.decode_all(attr)
        if len(decoded) > 1:
            message, hint = f"there are {len(decoded)} attrs", "use decode_all()"
            raise InvalidError(
                f"{message}: {hint}", message=message, hint=hint, code="several-events"
            )
        return decoded[0]

    def decode_all(self, attrs: Decodable) -> list[Decoded]:
        """As decode(), for a text that may hold several."""
        return _decoding.decode_all(self._handle(), attrs)

    def snapshot(self, *, tracepoints: bool = False) -> str:
        """Describes the machine, in a text that Target() reads from a file."""
        flags = abi.EVC_SNAPSHOT_TRACEPOINTS if tracepoints else 0
        options = abi.evc_snapshot_options(flags=flags)
        make = lib.evc_target_snapshot
        with Handle(make, self._handle(), options, free=libc.free) as snapshot:
            return text(ctypes.string_at(snapshot))

    def search(
        self, words: str, *, kinds: Names = (), pmu: str | None = None
    ) -> list[Entry]:
        """The events and metrics that mean this, such as "L3 miss", best first."""
        return _listing.entries(self._handle(), (), words, kinds, pmu)

    # This comes last, as it hides the built-in name from annotations.
    def list(
        self, *globs: str, kinds: Names = (), pmu: str | None = None
    ) -> list[Entry]:
        """The events and metrics, or the entries of other `kinds`, such as "pmu".

        A glob matches in any case, and one without a wildcard any part of a name.
        """
        return _listing.entries(self._handle(), globs, None, kinds, pmu)


def compile(
    events: Names = (),
    *,
    metrics: Names = (),
    target: Target | Path | None = None,
    strict: bool = False,
) -> Plan:
    """Target(target).compile(), for a single use."""
    opened = target if isinstance(target, Target) else Target(target)
    return opened.compile(events, metrics=metrics, strict=strict)


def plan_of(events: Names | Plan, metrics: Names) -> Plan:
    if not isinstance(events, Plan):
        return compile(events, metrics=metrics)
    if several(metrics):
        raise TypeError("a plan has its own metrics: give them to compile()")
    return events
