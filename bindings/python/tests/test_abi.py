# SPDX-License-Identifier: MIT
"""Holds evc._abi against the C headers, by compiling assertions about them."""
import ctypes
import os
import shlex
import subprocess

import pytest
from evc_backend import C_SOURCE

from evc import _abi as abi

PRELUDE = """\
#include <evc/evc.h>
#define HOLDS(claim) _Static_assert(claim, #claim)
#define MEMBER(type, name) (((struct type *)0)->name)
/* Enums and bool become int, as they do in arithmetic. */
#define KIND(value) __builtin_classify_type(1 ? (value) : (value))
"""


def named(prefix):
    return [item for item in vars(abi).items() if item[0].startswith(prefix)]


def zero(ctype):
    """A C expression of the same kind: a pointer, a double or an integer."""
    if issubclass(ctype, (ctypes._Pointer, ctypes.c_char_p, ctypes.c_void_p)):
        return "(void *)0"
    return "0.0" if ctype is ctypes.c_double else "1"


def same_type(expression, ctype):
    yield f"sizeof({expression}) == {ctypes.sizeof(ctype)}"
    if not issubclass(ctype, ctypes.Structure):
        yield f"KIND({expression}) == KIND({zero(ctype)})"


def struct_claims(name, struct):
    for member, ctype in struct._fields_:
        yield f"offsetof(struct {name}, {member}) == {getattr(struct, member).offset}"
        yield from same_type(f"MEMBER({name}, {member})", ctype)


def function_claims(name, result, *arguments):
    def argument(ctype):
        pointee = getattr(ctype, "_type_", None)
        if isinstance(pointee, type) and issubclass(pointee, ctypes.Structure):
            return f"(struct {pointee.__name__} *)0"
        return zero(ctype)

    call = f"{name}({', '.join(map(argument, arguments))})"
    if result is None:
        yield f"__builtin_types_compatible_p(__typeof__({call}), void)"
    else:
        yield from same_type(call, result)
        if issubclass(result, ctypes._Pointer):
            yield f"sizeof({call} == {argument(result)})"


def complaints(claims):
    source = PRELUDE + "".join(f"HOLDS({claim});\n" for claim in claims)
    compiler = shlex.split(os.environ.get("CC", "cc"))
    options = ["-std=gnu11", "-Werror", "-fsyntax-only", f"-I{C_SOURCE}/src/include"]
    done = subprocess.run(
        [*compiler, *options, "-xc", "-"], input=source, text=True, capture_output=True
    )
    return done.stderr if done.returncode else None


def test_constants():
    claims = [f"{name} == {value}{'U' * (value > 0)}" for name, value in named("EVC_")]
    assert len(claims) > 20
    assert complaints(claims) is None


def test_structs():
    claims = [claim for item in named("evc_") for claim in struct_claims(*item)]
    claims.append(f"sizeof(struct evc_input) == {ctypes.sizeof(abi.evc_input)}")
    assert len(claims) > 200
    assert complaints(claims) is None


def test_functions():
    items = abi.FUNCTIONS.items()
    claims = [claim for name, types in items for claim in function_claims(name, *types)]
    assert complaints(claims) is None


class wrong_span(ctypes.Structure):
    _fields_ = [("text", ctypes.c_double)]


@pytest.mark.parametrize(
    "claims",
    [
        struct_claims("evc_span", wrong_span),
        function_claims("evc_diags_free", None),
        function_claims("evc_diags_free", None, ctypes.c_int),
        function_claims("evc_diags_new", ctypes.c_int),
        function_claims("evc_list_kind", ctypes.POINTER(abi.evc_span), ctypes.c_size_t),
    ],
)
def test_the_probe_notices_a_difference(claims):
    assert complaints(claims)
