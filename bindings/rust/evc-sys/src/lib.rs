// SPDX-License-Identifier: MIT
//! The declarations of libevc that the crate `evc` uses. The headers in `<evc/evc.h>` state their
//! contracts.
//!
//! An enum of C is an integer here, as later releases add values. They add members at the end of
//! structs too, so reach a view only by the pointer that the library gave.
#![allow(non_camel_case_types)]

use std::marker::{PhantomData, PhantomPinned};
use std::os::raw::{c_char, c_int, c_uint, c_void};

#[macro_use]
mod declare;
#[cfg(test)]
mod probe;

constants! {
    EVC_NONE: usize = usize::MAX;

    // enum evc_status
    EVC_OK: c_int = 0;
    EVC_INVALID: c_int = -1;
    EVC_UNAVAILABLE: c_int = -2;
    EVC_TOO_BIG: c_int = -3;
    EVC_NO_MEMORY: c_int = -4;
    EVC_SYSTEM: c_int = -5;

    // enum evc_severity
    EVC_SEVERITY_ERROR: c_uint = 0;
    EVC_SEVERITY_WARNING: c_uint = 1;

    // enum evc_snapshot_flag
    EVC_SNAPSHOT_TRACEPOINTS: u64 = 1 << 0;

    // enum evc_byte_order
    EVC_HOST_ORDER: c_uint = 0;
    EVC_LITTLE_ENDIAN: c_uint = 1;
    EVC_BIG_ENDIAN: c_uint = 2;
    EVC_FIND_ORDER: c_uint = 3;

    // enum evc_input_kind
    EVC_INPUT_EVENTS: c_uint = 0;
    EVC_INPUT_SET: c_uint = 1;
    EVC_INPUT_TERMS: c_uint = 2;
    EVC_INPUT_FILTER: c_uint = 3;
    EVC_INPUT_CGROUPS: c_uint = 4;
    EVC_INPUT_METRICS: c_uint = 5;
    EVC_INPUT_METRIC_SET: c_uint = 6;
    EVC_INPUT_CPUS: c_uint = 7;
    EVC_INPUT_EACH_CGROUP: c_uint = 8;
    EVC_INPUT_PMU_FILTER: c_uint = 9;

    // enum evc_compile_flag
    EVC_STRICT: u32 = 1 << 0;
    EVC_ALL_USER: u32 = 1 << 1;
    EVC_ALL_KERNEL: u32 = 1 << 2;
    EVC_RATIOS: u32 = 1 << 3;
    EVC_WHOLE_CORES: u32 = 1 << 4;
    EVC_TARGET_CPU: u32 = 1 << 5;
    EVC_UNGROUPED_METRICS: u32 = 1 << 6;
    EVC_UNMERGED_METRICS: u32 = 1 << 7;
    EVC_NO_THRESHOLDS: u32 = 1 << 8;

    // enum evc_tool
    EVC_NO_TOOL: c_uint = 0;
    EVC_DURATION_TIME: c_uint = 1;
    EVC_USER_TIME: c_uint = 2;
    EVC_SYSTEM_TIME: c_uint = 3;
    EVC_OTHER_TOOL: c_uint = 4;

    // enum evc_event_flag
    EVC_EVENT_IMPLIED: u32 = 1 << 0;
    EVC_EVENT_CORE: u32 = 1 << 1;
    EVC_EVENT_CORE_TYPE: u32 = 1 << 2;
    EVC_EVENT_UNCORE: u32 = 1 << 3;
    EVC_EVENT_AUX: u32 = 1 << 4;
    EVC_EVENT_PER_PACKAGE: u32 = 1 << 5;
    EVC_EVENT_GAUGE: u32 = 1 << 6;
    EVC_EVENT_PER_CORE: u32 = 1 << 7;
    EVC_EVENT_WEAK: u32 = 1 << 8;
    EVC_EVENT_MOST_PRECISE: u32 = 1 << 9;
    EVC_EVENT_BPF: u32 = 1 << 10;
    EVC_EVENT_RETIRE_LATENCY: u32 = 1 << 11;
    EVC_EVENT_NO_REGROUP: u32 = 1 << 12;
    EVC_EVENT_LEVELS_TYPED: u32 = 1 << 13;
    EVC_EVENT_INHERIT_TYPED: u32 = 1 << 14;
    EVC_EVENT_RAW: u32 = 1 << 15;
    EVC_EVENT_NO_TIME: u32 = 1 << 16;
    EVC_EVENT_RATE_TYPED: u32 = 1 << 17;
    EVC_EVENT_AUTO_RELOAD: u32 = 1 << 18;

    // enum evc_output_flag
    EVC_OUTPUT_FOR_METRIC: u32 = 1 << 0;

    // enum evc_entry_kind
    EVC_ENTRY_HARDWARE: c_uint = 0;
    EVC_ENTRY_SOFTWARE: c_uint = 1;
    EVC_ENTRY_CACHE: c_uint = 2;
    EVC_ENTRY_TOOL: c_uint = 3;
    EVC_ENTRY_TRANSACTION: c_uint = 4;
    EVC_ENTRY_SYSFS: c_uint = 5;
    EVC_ENTRY_VENDOR: c_uint = 6;
    EVC_ENTRY_TRACEPOINT: c_uint = 7;
    EVC_ENTRY_PROBE: c_uint = 8;
    EVC_ENTRY_BREAKPOINT: c_uint = 9;
    EVC_ENTRY_RAW: c_uint = 10;
    EVC_ENTRY_PMU: c_uint = 11;
    EVC_ENTRY_TERM: c_uint = 12;
    EVC_ENTRY_TARGET: c_uint = 13;
    EVC_ENTRY_MODEL: c_uint = 14;
    EVC_ENTRY_METRIC: c_uint = 15;
    EVC_ENTRY_METRIC_GROUP: c_uint = 16;

    // enum evc_entry_flag
    EVC_ENTRY_IS_FORM: u32 = 1 << 0;
    EVC_ENTRY_IS_DEPRECATED: u32 = 1 << 1;
    EVC_ENTRY_IS_PRECISE: u32 = 1 << 2;
    EVC_ENTRY_IS_PRECISE_ONLY: u32 = 1 << 3;
    EVC_ENTRY_IS_CORE: u32 = 1 << 4;

    // enum evc_list_flag
    EVC_LIST_TRACEPOINT_FIELDS: u64 = 1 << 0;
    EVC_LIST_METRICS: u64 = 1 << 1;

    // enum evc_count_state
    EVC_COUNTED: c_uint = 0;
    EVC_NOT_COUNTED: c_uint = 1;
    EVC_NOT_SUPPORTED: c_uint = 2;
    EVC_NOT_PERMITTED: c_uint = 3;

    // enum evc_count_flag
    EVC_COUNT_SCALED: u32 = 1 << 0;
    EVC_COUNT_PARTIAL: u32 = 1 << 1;
    EVC_COUNT_SOME_CPUS: u32 = 1 << 2;
    EVC_COUNT_SYSTEM_WIDE: u32 = 1 << 3;
    EVC_COUNT_USER_ONLY: u32 = 1 << 4;
    EVC_COUNT_GAUGE: u32 = 1 << 5;
    EVC_COUNT_WHOLE: u32 = 1 << 6;
    EVC_COUNT_NO_ROW: u32 = 1 << 7;
    EVC_COUNT_UNSCALED: u32 = 1 << 8;
    EVC_COUNT_IDLE: u32 = 1 << 9;
    EVC_COUNT_PART_TIME: u32 = 1 << 10;

    // enum evc_metric_flag
    EVC_METRIC_RATIO: u32 = 1 << 0;
    EVC_METRIC_DEFAULT: u32 = 1 << 1;
    EVC_METRIC_ESTIMATE: u32 = 1 << 2;

    // enum evc_threshold
    EVC_THRESHOLD_UNKNOWN: c_uint = 0;
    EVC_THRESHOLD_WITHIN: c_uint = 1;
    EVC_THRESHOLD_EXCEEDED: c_uint = 2;
}

opaque! {
    evc_attr, evc_attrs, evc_command, evc_diags, evc_listing, evc_meter, evc_plan, evc_session,
    evc_target,
}

structs! {
    evc_span {
        text: *const c_char,
        begin: u32,
        end: u32,
    }
    evc_diag {
        severity: c_uint,
        message: *const c_char,
        hint: *const c_char,
        text: *const c_char,
        begin: u32,
        end: u32,
        code: c_uint,
        input: usize,
    }
    evc_target_options {
        size: usize,
        name: *const c_char,
        catalogs: *const *const c_char,
        cpu_id: *const c_char,
        catalog_folders: *const *const c_char,
        cache_folder: *const c_char,
        snapshot: *const c_void,
        snapshot_size: usize,
        sysfs_root: *const c_char,
        procfs_root: *const c_char,
    }
    evc_snapshot_options {
        size: usize,
        flags: u64,
    }
    evc_unknown_field {
        name: *const c_char,
        value: *const c_char,
    }
    evc_attr_entry {
        attr: *const evc_attr,
        name: *const c_char,
        pmu: *const c_char,
        begin: u32,
        end: u32,
        abbreviated: bool,
        unknown: *const *const evc_unknown_field,
    }
    evc_input {
        kind: c_uint,
        text: *const c_char,
    }
    evc_event {
        attr: *const evc_attr,
        unavailable: *const c_char,
        pmu: *const c_char,
        cpus: *const c_char,
        unit: *const c_char,
        scale: f64,
        leader: usize,
        output: usize,
        span: evc_span,
        flags: u32,
        tool: c_uint,
        group: *const c_char,
        tracepoint: *const c_char,
        metric_id: *const c_char,
        driver_config: *const c_char,
        most_samples: u64,
        filter: *const c_char,
        cgroup: *const c_char,
        probe: *const c_char,
        tool_config: u64,
        tool_name: *const c_char,
    }
    evc_output {
        name: *const c_char,
        unit: *const c_char,
        parts: *const usize,
        part_count: usize,
        span: evc_span,
        flags: u32,
    }
    evc_entry_field {
        name: *const c_char,
        layout: *const c_char,
        bits: c_uint,
    }
    evc_entry {
        kind: c_uint,
        flags: u32,
        name: *const c_char,
        aliases: *const *const c_char,
        term: *const c_char,
        pmu: *const c_char,
        boxes: *const *const c_char,
        encoding: *const c_char,
        description: *const c_char,
        unit: *const c_char,
        scale: f64,
        fields: *const *const evc_entry_field,
        formula: *const c_char,
        groups: *const *const c_char,
        metrics: *const *const c_char,
        threshold: *const c_char,
    }
    evc_list_options {
        size: usize,
        kinds: u64,
        pmu: *const c_char,
        globs: *const *const c_char,
        flags: u64,
        search: *const c_char,
    }
    evc_field {
        name: *const c_char,
        value: u64,
        bits: c_uint,
        symbol: *const c_char,
    }
    evc_decoded {
        name: *const c_char,
        exact: bool,
        label: *const c_char,
        pmu: *const c_char,
        other_names: *const *const c_char,
        fields: *const *const evc_field,
        terms: *const *const evc_field,
        unexpressed: *const *const evc_field,
    }
    evc_exit {
        status: c_int,
        signal: c_int,
        peak_memory: u64,
    }
    evc_session_options {
        size: usize,
        command: *const evc_command,
        flags: u32,
        aggregation: c_uint,
        cpus: *const c_char,
        processes: *const c_int,
        threads: *const c_int,
        left_out: *const bool,
        cache_level: u64,
    }
    evc_note {
        message: *const c_char,
        hint: *const c_char,
        code: c_uint,
    }
    evc_count {
        name: *const c_char,
        state: c_uint,
        flags: u32,
        raw: u64,
        scaled: u64,
        value: f64,
        enabled: u64,
        running: u64,
        notes: *const *const evc_note,
        cpu_count: usize,
        errnum: c_int,
    }
    evc_times {
        elapsed: u64,
        user: u64,
        system: u64,
    }
    evc_metric {
        name: *const c_char,
        unit: *const c_char,
        formula: *const c_char,
        description: *const c_char,
        unavailable: *const c_char,
        pmu: *const c_char,
        cgroup: *const c_char,
        inputs: *const usize,
        input_count: usize,
        main_output: usize,
        span: evc_span,
        flags: u32,
        threshold: *const c_char,
    }
    evc_metric_value {
        size: usize,
        value: f64,
        reason: *const c_char,
        failed_output: usize,
        flags: u32,
        reserved: u32,
        threshold: u32,
    }
}

functions! {
    fn evc_version() -> *const c_char;
    fn evc_status_text(status: c_int) -> *const c_char;
    fn evc_code_name(code: c_uint) -> *const c_char;
    fn evc_diags_new() -> *mut evc_diags;
    fn evc_diags_free(diags: *mut evc_diags);
    fn evc_diags_get(diags: *const evc_diags, index: usize) -> *const evc_diag;

    fn evc_target_open(
        options: *const evc_target_options,
        diags: *mut evc_diags,
        target: *mut *mut evc_target,
    ) -> c_int;
    fn evc_target_close(target: *mut evc_target);
    fn evc_target_builtin(index: usize) -> *const c_char;
    fn evc_target_snapshot(
        target: *mut evc_target,
        options: *const evc_snapshot_options,
        diags: *mut evc_diags,
        text: *mut *mut c_char,
    ) -> c_int;

    fn evc_attr_get(attr: *const evc_attr, field: *const c_char, value: *mut u64) -> c_int;
    fn evc_attr_export(
        attr: *const evc_attr,
        order: c_uint,
        out: *mut c_void,
        size: usize,
        diags: *mut evc_diags,
    ) -> c_int;
    fn evc_attrs_parse(
        text: *const c_char,
        order: c_uint,
        diags: *mut evc_diags,
        attrs: *mut *mut evc_attrs,
    ) -> c_int;
    fn evc_attrs_import(
        bytes: *const c_void,
        size: usize,
        order: c_uint,
        diags: *mut evc_diags,
        attrs: *mut *mut evc_attrs,
    ) -> c_int;
    fn evc_attrs_get(attrs: *const evc_attrs, index: usize) -> *const evc_attr_entry;
    fn evc_attrs_free(attrs: *mut evc_attrs);

    fn evc_compile_inputs(
        target: *mut evc_target,
        inputs: *const evc_input,
        count: usize,
        flags: u32,
        diags: *mut evc_diags,
        plan: *mut *mut evc_plan,
    ) -> c_int;
    fn evc_plan_free(plan: *mut evc_plan);
    fn evc_plan_event(plan: *const evc_plan, index: usize) -> *const evc_event;
    fn evc_plan_output(plan: *const evc_plan, index: usize) -> *const evc_output;
    fn evc_event_cpus(
        target: *mut evc_target,
        event: *const evc_event,
        diags: *mut evc_diags,
        cpus: *mut *mut c_int,
        count: *mut usize,
    ) -> c_int;
    fn evc_plan_metric(plan: *const evc_plan, index: usize) -> *const evc_metric;

    fn evc_list(
        target: *mut evc_target,
        options: *const evc_list_options,
        diags: *mut evc_diags,
        listing: *mut *mut evc_listing,
    ) -> c_int;
    fn evc_listing_free(listing: *mut evc_listing);
    fn evc_listing_entry(listing: *const evc_listing, index: usize) -> *const evc_entry;

    fn evc_decode(
        target: *mut evc_target,
        attr: *const evc_attr,
        diags: *mut evc_diags,
        decoded: *mut *mut evc_decoded,
    ) -> c_int;
    fn evc_decode_event(
        target: *mut evc_target,
        event: *const evc_event,
        diags: *mut evc_diags,
        decoded: *mut *mut evc_decoded,
    ) -> c_int;
    fn evc_decoded_free(decoded: *mut evc_decoded);

    fn evc_command_fork(
        argv: *const *mut c_char,
        diags: *mut evc_diags,
        command: *mut *mut evc_command,
    ) -> c_int;
    fn evc_command_free(command: *mut evc_command);
    fn evc_command_release(command: *mut evc_command, diags: *mut evc_diags) -> c_int;
    fn evc_command_wait(
        command: *mut evc_command,
        diags: *mut evc_diags,
        end: *mut *const evc_exit,
    ) -> c_int;

    fn evc_session_open(
        target: *mut evc_target,
        plan: *const evc_plan,
        options: *const evc_session_options,
        diags: *mut evc_diags,
        session: *mut *mut evc_session,
    ) -> c_int;
    fn evc_session_close(session: *mut evc_session);
    fn evc_session_start(session: *mut evc_session, diags: *mut evc_diags) -> c_int;
    fn evc_session_stop(session: *mut evc_session, diags: *mut evc_diags) -> c_int;
    fn evc_session_read(session: *mut evc_session, diags: *mut evc_diags) -> c_int;
    fn evc_session_output(
        session: *const evc_session,
        place: usize,
        index: usize,
    ) -> *const evc_count;
    fn evc_session_times(session: *const evc_session) -> *const evc_times;
    fn evc_session_metric(
        session: *const evc_session,
        place: usize,
        index: usize,
        value: *mut evc_metric_value,
    ) -> c_int;

    fn evc_meter_open(
        target: *mut evc_target,
        plan: *const evc_plan,
        flags: c_uint,
        diags: *mut evc_diags,
        meter: *mut *mut evc_meter,
    ) -> c_int;
    fn evc_meter_close(meter: *mut evc_meter);
    fn evc_meter_start(meter: *mut evc_meter, diags: *mut evc_diags) -> c_int;
    fn evc_meter_stop(meter: *mut evc_meter, diags: *mut evc_diags) -> c_int;
    fn evc_meter_read(meter: *mut evc_meter, diags: *mut evc_diags) -> c_int;
    fn evc_meter_reset(meter: *mut evc_meter, diags: *mut evc_diags) -> c_int;
    fn evc_meter_output(meter: *mut evc_meter, index: usize) -> *const evc_count;
    fn evc_meter_metric(meter: *mut evc_meter, index: usize, value: *mut evc_metric_value) -> c_int;
    fn evc_meter_in_user_space(meter: *const evc_meter, why: *mut *const evc_note) -> bool;
}
