# SPDX-License-Identifier: MIT
"""Loading libevc, and the rules that all calls to it share."""
from __future__ import annotations

import bisect
import ctypes
import itertools
import os
import sys
import warnings
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FrameType
from typing import Any, NoReturn, Union

from . import _abi as abi
from . import _errors as errors

SONAME = "libevc.so.0"
OLDEST_RELEASE = (0, 2)
PACKAGE = os.path.dirname(__file__)

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]


def _load(kind: type[ctypes.CDLL]) -> Any:
    """Loads the wheel's library, or else the system's."""
    carried = os.path.join(PACKAGE, SONAME)
    try:
        library = kind(carried if os.path.exists(carried) else SONAME)
    except OSError as error:
        raise ImportError(f"evc cannot load its C library: {error}") from None
    library.evc_version.restype = ctypes.c_char_p
    found = library.evc_version().decode()
    if tuple(map(int, found.split(".")[:2])) < OLDEST_RELEASE:
        raise ImportError(f"libevc {found} is older than this binding")
    for name, (result, *arguments) in abi.FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


lib = _load(ctypes.CDLL)
# For a meter's calls, which must not wait for another thread at the edge of a region.
lib_with_gil = _load(ctypes.PyDLL)
libc = ctypes.CDLL(None)
libc.free.restype, libc.free.argtypes = None, [ctypes.c_void_p]


def text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def optional_text(data: bytes | None) -> str | None:
    return None if data is None else text(data)


def encode(string: str) -> bytes:
    """Makes a C string, which would otherwise end unnoticed at a NUL."""
    if not isinstance(string, str):
        raise TypeError(f"expected a str, not {type(string).__name__}")
    at = string.find("\0")
    if at >= 0:
        raise errors.InvalidError(
            f"there is a NUL at index {at} of {string!r}",
            code="syntax",
            source=string,
            span=(at, at + 1),
        )
    return string.encode("utf-8", "surrogateescape")


def encode_path(path: Path) -> bytes:
    encode(os.fsdecode(path))
    return os.fsencode(path)


def several(items: Any) -> list[Any]:
    """Takes one string or path as a list of one, and not as its characters."""
    return [items] if isinstance(items, (str, bytes, os.PathLike)) else list(items)


def string_array(items: Iterable[bytes]) -> ctypes.Array[ctypes.c_char_p]:
    ended = [*items, None]
    return (ctypes.c_char_p * len(ended))(*ended)


def until_null(get: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """Walks a getter that takes an index last, and returns NULL past the end."""
    return itertools.takewhile(bool, (get(*arguments, i) for i in itertools.count()))


def views(get: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    return (pointer.contents for pointer in until_null(get, *arguments))


def listed_views(array: Any) -> Iterator[Any]:
    return views(array.__getitem__) if array else iter(())


def listed_texts(array: Any) -> tuple[str, ...]:
    return tuple(map(text, until_null(array.__getitem__))) if array else ()


def code_name(code: int) -> str:
    return text(lib.evc_code_name(code))


def _slice_of(source: str, begin: int, end: int) -> tuple[int, int]:
    """Turns offsets in bytes into offsets in characters, rounding outwards."""
    if source.isascii():
        return begin, end
    sizes = (len(encode(character)) for character in source)
    starts = list(itertools.accumulate(sizes, initial=0))
    return bisect.bisect_right(starts, begin) - 1, bisect.bisect_left(starts, end)


_ERRORS: dict[int, type[errors.Error]] = {
    abi.EVC_INVALID: errors.InvalidError,
    abi.EVC_UNAVAILABLE: errors.UnavailableError,
    abi.EVC_TOO_BIG: errors.TooBigError,
    abi.EVC_SYSTEM: errors.RefusedError,
}


def _diagnostic(diag: Any, status: int, sources: Sequence[str]) -> errors.Diagnostic:
    code = code_name(diag.code)
    kind: type[errors.Diagnostic] = _ERRORS.get(status, errors.Error)
    if diag.severity == abi.EVC_SEVERITY_WARNING:
        kind = errors.EvcWarning
    elif code == "wrong-thread":
        kind = errors.UsageError
    index = 0 if len(sources) == 1 else diag.input
    source = span = None
    if index < len(sources):
        source = sources[index]
        span = _slice_of(source, diag.begin, diag.end) if diag.end else None
    return kind(
        # Python prints the class where the library has "error: " or "warning: ".
        text(diag.text).partition(": ")[2].rstrip("\n"),
        message=text(diag.message),
        hint=optional_text(diag.hint),
        code=code,
        source=source,
        span=span,
    )


def _warn(warning: errors.EvcWarning) -> None:
    """Blames the first caller that is outside of this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and os.path.dirname(frame.f_code.co_filename) == PACKAGE:
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)


def check(status: int) -> None:
    if status == abi.EVC_NO_MEMORY:
        raise MemoryError
    if status != abi.EVC_OK:
        raise _ERRORS.get(status, errors.Error)(text(lib.evc_status_text(status)))


def call(function: Callable[[int], Any], sources: Sequence[str] = ()) -> None:
    """Gives `function` a struct evc_diags, and warns and raises as that then says."""
    diags = lib.evc_diags_new()
    if not diags:
        raise MemoryError
    try:
        status = function(diags)
        said = [
            _diagnostic(d, status, sources) for d in views(lib.evc_diags_get, diags)
        ]
    finally:
        lib.evc_diags_free(diags)
    for diagnostic in said:
        if isinstance(diagnostic, errors.EvcWarning):
            _warn(diagnostic)
        elif status != abi.EVC_NO_MEMORY:
            raise diagnostic
    check(status)


def _free(free: Callable[[int], None], address: int, pid: int, needs: object) -> None:
    # In a forked child, freeing a command would kill the parent's process, and another
    # thread may have left a target half changed.
    if os.getpid() == pid or free is lib.evc_meter_close:
        free(address)


class Handle(ctypes.c_void_p):
    """An object of the library's.

    It is freed with its last reference, so never during a call in another thread. Only
    a handle that no other code can reach may be freed sooner, by a `with` statement.
    """

    def __init__(
        self,
        make: Callable[..., int],
        *arguments: Any,
        free: Callable[[int], None],
        needs: object = None,
        sources: Sequence[str] = (),
    ) -> None:
        """Calls make(*arguments, diags, &object). `needs` will outlive the object."""

        def make_and_own(diags: int) -> int:
            status = make(*arguments, diags, ctypes.byref(self))
            if self.value:
                self._free = weakref.finalize(
                    self, _free, free, self.value, os.getpid(), needs
                )
                # A daemon thread may still be using it.
                self._free.atexit = False
            return status

        try:
            call(make_and_own, sources)
        except BaseException:
            # A warning may be raised as an error, whose traceback would hold on to it.
            if self.value:
                self._free()
            raise

    def __reduce__(self) -> NoReturn:
        # ctypes would copy the address, which would dangle.
        raise TypeError(
            "a plan, its attrs and its meters cannot be pickled or deeply copied:"
            " pass the event string, or bytes(attr)"
        )

    def __enter__(self) -> Handle:
        return self

    def __exit__(self, *exception: object) -> None:
        self._free()
