# SPDX-License-Identifier: MIT
"""Counting a command."""
from __future__ import annotations

import contextlib
import ctypes
import os
import shlex
import signal
import threading
from dataclasses import dataclass
from functools import partial

from . import _abi as abi
from ._library import Handle, call, encode_path, lib, libc, several, string_array
from ._plan import Plan
from ._result import Result, read_values
from ._target import Names, Paths, plan_of

libc.signal.restype = ctypes.c_void_p
libc.signal.argtypes = [ctypes.c_int, ctypes.c_void_p]


@dataclass(frozen=True)
class CommandResult(Result):
    """What a command counted, and how it ended."""

    returncode: int
    """As in subprocess: its exit status, or -N after signal N."""
    elapsed: float
    user: float
    system: float
    """In seconds."""


def _new_lock() -> None:
    global _signals_lock
    _signals_lock = threading.Lock()


_signals_lock = threading.Lock()
os.register_at_fork(after_in_child=_new_lock)


def _fork(argv: list[bytes]) -> Handle:
    """As with subprocess, the program does not ignore the signals that Python does.

    An exec resets a handler, but not SIG_IGN. So during the fork they have a handler
    that does nothing, which makes no difference to Python's other threads.
    """
    numbers = signal.SIGPIPE, signal.SIGXFSZ
    ignored = [n for n in numbers if signal.getsignal(n) == signal.SIG_IGN]
    with _signals_lock:
        try:
            for number in ignored:
                libc.signal(number, libc.getpid)
            array = string_array(argv)
            return Handle(lib.evc_command_fork, array, free=lib.evc_command_free)
        finally:
            for number in ignored:
                libc.signal(number, int(signal.SIG_IGN))


def _wait(command: Handle) -> int:
    # The library would wait through Ctrl-C. It does explain a child that is lost.
    with contextlib.suppress(ChildProcessError):
        os.waitid(os.P_PID, lib.evc_command_pid(command), os.WEXITED | os.WNOWAIT)
    end = ctypes.POINTER(abi.evc_exit)()
    call(lambda diags: lib.evc_command_wait(command, diags, end))
    return int(-end.contents.signal or end.contents.status)


def run(
    argv: Paths, events: Names | Plan = (), *, metrics: Names = ()
) -> CommandResult:
    """Counts a program and its children, from its exec to its end.

    It has the caller's standard streams, folder and environment, and no shell. An
    exception during the wait, such as KeyboardInterrupt, kills it.
    """
    words = [encode_path(word) for word in several(argv)]
    plan = plan_of(events, metrics)
    with _fork(words) as command, Handle(
        lib.evc_session_open,
        plan.target._handle(),
        plan._handle,
        abi.evc_session_options(command=command),
        free=lib.evc_session_close,
        needs=(plan._handle, command),
        sources=plan._sources,
    ) as session:
        call(partial(lib.evc_session_start, session), plan._sources)
        call(partial(lib.evc_command_release, command))
        returncode = _wait(command)
        call(partial(lib.evc_session_stop, session), plan._sources)
        call(partial(lib.evc_session_read, session), plan._sources)
        counts, values = read_values(
            plan,
            partial(lib.evc_session_output, session, 0),
            partial(lib.evc_session_metric, session, 0),
        )
        times = lib.evc_session_times(session).contents
        return CommandResult(
            counts,
            values,
            label=shlex.join(map(os.fsdecode, words)),
            returncode=returncode,
            elapsed=times.elapsed / 1e9,
            user=times.user / 1e9,
            system=times.system / 1e9,
        )
