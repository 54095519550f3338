# SPDX-License-Identifier: MIT
"""What the binding uses of <evc/evc.h>, under its C names.

tests/test_abi.py holds all of it against the headers. A view may end early here, as it
is only ever reached by pointer.
"""
from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_uint,
    c_uint32,
    c_uint64,
    c_void_p,
    sizeof,
)
from typing import Any

EVC_NONE = c_size_t(-1).value

EVC_OK = 0
EVC_INVALID = -1
EVC_UNAVAILABLE = -2
EVC_TOO_BIG = -3
EVC_NO_MEMORY = -4
EVC_SYSTEM = -5

EVC_SEVERITY_WARNING = 1
EVC_HOST_ORDER = 0
EVC_FIND_ORDER = 3
EVC_SNAPSHOT_TRACEPOINTS = 1 << 0
EVC_INPUT_EVENTS = 0
EVC_INPUT_METRICS = 5
EVC_STRICT = 1 << 0
EVC_EVENT_CORE_TYPE = 1 << 2
EVC_OUTPUT_FOR_METRIC = 1 << 0
EVC_ENTRY_IS_DEPRECATED = 1 << 1
EVC_LIST_METRICS = 1 << 1
EVC_METRIC_ESTIMATE = 1 << 2
EVC_THRESHOLD_UNKNOWN = 0
EVC_THRESHOLD_EXCEEDED = 2

EVC_COUNTED = 0
EVC_NOT_COUNTED = 1
EVC_NOT_SUPPORTED = 2
EVC_NOT_PERMITTED = 3

EVC_COUNT_SCALED = 1 << 0
EVC_COUNT_PARTIAL = 1 << 1
EVC_COUNT_SOME_CPUS = 1 << 2
EVC_COUNT_SYSTEM_WIDE = 1 << 3
EVC_COUNT_USER_ONLY = 1 << 4
EVC_COUNT_GAUGE = 1 << 5
EVC_COUNT_WHOLE = 1 << 6
EVC_COUNT_UNSCALED = 1 << 8
EVC_COUNT_IDLE = 1 << 9

enum = c_int
strings = POINTER(c_char_p)


class Sized(Structure):
    """A struct of the caller's, which begins with its size."""

    def __init__(self, **members: Any) -> None:
        super().__init__(size=sizeof(self), **members)


class evc_span(Structure):
    _fields_ = [("text", c_void_p), ("begin", c_uint32), ("end", c_uint32)]


class evc_diag(Structure):
    _fields_ = [
        ("severity", enum),
        ("message", c_char_p),
        ("hint", c_char_p),
        ("text", c_char_p),
        ("begin", c_uint32),
        ("end", c_uint32),
        ("code", enum),
        ("input", c_size_t),
    ]


class evc_target_options(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("name", c_char_p),
        ("catalogs", strings),
        ("cpu_id", c_char_p),
        ("catalog_folders", strings),
    ]


class evc_snapshot_options(Sized):
    _fields_ = [("size", c_size_t), ("flags", c_uint64)]


class evc_input(Structure):
    _fields_ = [("kind", enum), ("text", c_char_p)]


class evc_event(Structure):
    _fields_ = [
        ("attr", c_void_p),
        ("unavailable", c_char_p),
        ("pmu", c_char_p),
        ("cpus", c_char_p),
        ("unit", c_char_p),
        ("scale", c_double),
        ("leader", c_size_t),
        ("output", c_size_t),
        ("span", evc_span),
        ("flags", c_uint32),
        ("tool", enum),
        ("group", c_char_p),
        ("tracepoint", c_char_p),
        ("metric_id", c_char_p),
        ("driver_config", c_char_p),
        ("most_samples", c_uint64),
        ("filter", c_char_p),
        ("cgroup", c_char_p),
        ("probe", c_char_p),
    ]


class evc_output(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("unit", c_char_p),
        ("parts", POINTER(c_size_t)),
        ("part_count", c_size_t),
        ("span", evc_span),
        ("flags", c_uint32),
    ]


class evc_metric(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("unit", c_char_p),
        ("formula", c_char_p),
        ("description", c_char_p),
        ("unavailable", c_char_p),
        ("pmu", c_char_p),
        ("cgroup", c_char_p),
        ("inputs", POINTER(c_size_t)),
        ("input_count", c_size_t),
        ("main_output", c_size_t),
        ("span", evc_span),
        ("flags", c_uint32),
    ]


class evc_metric_value(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("value", c_double),
        ("reason", c_char_p),
        ("failed_output", c_size_t),
        ("flags", c_uint32),
        ("reserved", c_uint32),
        ("threshold", c_uint32),
    ]


class evc_kind(Structure):
    _fields_ = [("name", c_char_p)]


class evc_entry(Structure):
    _fields_ = [
        ("kind", enum),
        ("flags", c_uint32),
        ("name", c_char_p),
        ("aliases", strings),
        ("term", c_char_p),
        ("pmu", c_char_p),
        ("boxes", strings),
        ("encoding", c_char_p),
        ("description", c_char_p),
        ("unit", c_char_p),
        ("scale", c_double),
        ("fields", c_void_p),
        ("formula", c_char_p),
        ("groups", strings),
        ("metrics", strings),
    ]


class evc_list_options(Sized):
    _fields_ = [
        ("size", c_size_t),
        ("kinds", c_uint64),
        ("pmu", c_char_p),
        ("globs", strings),
        ("flags", c_uint64),
        ("search", c_char_p),
    ]


class evc_unknown_field(Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class evc_attr_entry(Structure):
    _fields_ = [
        ("attr", c_void_p),
        ("name", c_char_p),
        ("pmu", c_char_p),
        ("begin", c_uint32),
        ("end", c_uint32),
        ("abbreviated", c_bool),
        ("unknown", POINTER(POINTER(evc_unknown_field))),
    ]


class evc_field(Structure):
    _fields_ = [("name", c_char_p), ("value", c_uint64)]


class evc_decoded(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("exact", c_bool),
        ("label", c_char_p),
        ("pmu", c_char_p),
        ("other_names", strings),
        ("fields", POINTER(POINTER(evc_field))),
        ("terms", POINTER(POINTER(evc_field))),
        ("unexpressed", POINTER(POINTER(evc_field))),
    ]


class evc_exit(Structure):
    _fields_ = [("status", c_int), ("signal", c_int)]


class evc_session_options(Sized):
    _fields_ = [("size", c_size_t), ("command", c_void_p)]


class evc_note(Structure):
    _fields_ = [("message", c_char_p), ("hint", c_char_p), ("code", enum)]


class evc_count(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("state", enum),
        ("flags", c_uint32),
        ("raw", c_uint64),
        ("scaled", c_uint64),
        ("value", c_double),
        ("enabled", c_uint64),
        ("running", c_uint64),
        ("notes", POINTER(POINTER(evc_note))),
        ("cpu_count", c_size_t),
        ("errnum", c_int),
    ]


class evc_times(Structure):
    _fields_ = [("elapsed", c_uint64), ("user", c_uint64), ("system", c_uint64)]


ptr = c_void_p

# The type of each function's result, and then those of its arguments.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "evc_version": (c_char_p,),
    "evc_status_text": (c_char_p, c_int),
    "evc_code_name": (c_char_p, enum),
    "evc_diags_new": (ptr,),
    "evc_diags_free": (None, ptr),
    "evc_diags_get": (POINTER(evc_diag), ptr, c_size_t),
    "evc_target_open": (c_int, POINTER(evc_target_options), ptr, ptr),
    "evc_target_close": (None, ptr),
    "evc_target_builtin": (c_char_p, c_size_t),
    "evc_target_snapshot": (c_int, ptr, POINTER(evc_snapshot_options), ptr, ptr),
    "evc_compile_inputs": (
        c_int,
        ptr,
        POINTER(evc_input),
        c_size_t,
        c_uint32,
        ptr,
        ptr,
    ),
    "evc_plan_free": (None, ptr),
    "evc_plan_event": (POINTER(evc_event), ptr, c_size_t),
    "evc_plan_output": (POINTER(evc_output), ptr, c_size_t),
    "evc_plan_metric": (POINTER(evc_metric), ptr, c_size_t),
    "evc_attr_get": (c_int, ptr, c_char_p, POINTER(c_uint64)),
    "evc_attr_export": (c_int, ptr, enum, ptr, c_size_t, ptr),
    "evc_attrs_parse": (c_int, c_char_p, enum, ptr, ptr),
    "evc_attrs_import": (c_int, ptr, c_size_t, enum, ptr, ptr),
    "evc_attrs_get": (POINTER(evc_attr_entry), ptr, c_size_t),
    "evc_attrs_free": (None, ptr),
    "evc_decode": (c_int, ptr, ptr, ptr, ptr),
    "evc_decode_event": (c_int, ptr, POINTER(evc_event), ptr, ptr),
    "evc_decoded_free": (None, ptr),
    "evc_list_kind": (POINTER(evc_kind), c_size_t),
    "evc_list": (c_int, ptr, POINTER(evc_list_options), ptr, ptr),
    "evc_listing_free": (None, ptr),
    "evc_listing_entry": (POINTER(evc_entry), ptr, c_size_t),
    "evc_command_fork": (c_int, strings, ptr, ptr),
    "evc_command_free": (None, ptr),
    "evc_command_pid": (c_int, ptr),
    "evc_command_release": (c_int, ptr, ptr),
    "evc_command_wait": (c_int, ptr, ptr, POINTER(POINTER(evc_exit))),
    "evc_session_open": (c_int, ptr, ptr, POINTER(evc_session_options), ptr, ptr),
    "evc_session_close": (None, ptr),
    "evc_session_start": (c_int, ptr, ptr),
    "evc_session_stop": (c_int, ptr, ptr),
    "evc_session_read": (c_int, ptr, ptr),
    "evc_session_output": (POINTER(evc_count), ptr, c_size_t, c_size_t),
    "evc_session_metric": (c_int, ptr, c_size_t, c_size_t, POINTER(evc_metric_value)),
    "evc_session_times": (POINTER(evc_times), ptr),
    "evc_meter_open": (c_int, ptr, ptr, c_uint, ptr, ptr),
    "evc_meter_close": (None, ptr),
    "evc_meter_start": (c_int, ptr, ptr),
    "evc_meter_stop": (c_int, ptr, ptr),
    "evc_meter_read": (c_int, ptr, ptr),
    "evc_meter_reset": (c_int, ptr, ptr),
    "evc_meter_output": (POINTER(evc_count), ptr, c_size_t),
    "evc_meter_metric": (c_int, ptr, c_size_t, POINTER(evc_metric_value)),
}
