# SPDX-License-Identifier: MIT
"""The library's diagnostics, as exceptions and warnings."""
from __future__ import annotations


class Diagnostic(Exception):
    """An error or a warning. Its str() has the input, underlined, and the hint."""

    message: str
    """The cause."""
    hint: str | None
    """The cure."""
    code: str
    """A word that never changes, such as "unknown-event"."""
    source: str | None
    """The string that it is about."""
    span: tuple[int, int] | None
    """The part of `source` that it is about, as the two ends of a slice."""

    def __init_subclass__(cls) -> None:
        # A traceback should name the class as a program would catch it.
        if cls.__module__ == __name__:
            cls.__module__ = "evc"

    # Unpickling calls this with `text` alone, and then restores the rest.
    def __init__(
        self,
        text: str,
        *,
        message: str | None = None,
        hint: str | None = None,
        code: str = "bad-call",
        source: str | None = None,
        span: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(text)
        self.message = text if message is None else message
        self.hint = hint
        self.code = code
        self.source = source
        self.span = span


class EvcWarning(Diagnostic, UserWarning):
    """The call succeeded, but may not do what was meant."""


class Error(Diagnostic):
    """The base of evc's errors."""


class InvalidError(Error, ValueError):
    """Bad input."""


class UnavailableError(Error):
    """It is real on some machine, but not on this target."""


class TooBigError(Error, ValueError):
    """It is over a limit."""


class RefusedError(Error):
    """The operating system refused."""


class UsageError(Error, RuntimeError):
    """An object was used after its closing, or in a thread that does not own it."""
