// SPDX-License-Identifier: MIT
//! Counts, and the metrics of them.

use crate::{ffi, Diagnostic, Error, Metric, Output, Plan, Result};
use evc_sys as sys;
use std::fmt;
use std::mem::size_of;
use std::ops::Index;
use std::os::raw::{c_int, c_uint};
use std::ptr;
use std::time::Duration;

enumeration! {
    /// Whether a [`Count`] has a value.
    State: c_uint {
        /// It has.
        Counted = EVC_COUNTED,
        /// It never had a counter. That is not a count of 0.
        NotCounted = EVC_NOT_COUNTED,
        /// This machine has no such event.
        NotSupported = EVC_NOT_SUPPORTED,
        /// The kernel forbids it to this process.
        NotPermitted = EVC_NOT_PERMITTED,
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Counted => "counted",
            Self::NotSupported => "not supported",
            Self::NotPermitted => "not permitted",
            Self::NotCounted | Self::Other(_) => "not counted",
        })
    }
}

flags! {
    /// How a value differs from a plain, exact count of what was asked for.
    CountFlags {
        /// It is an estimate, as it had to share its counter.
        scaled = EVC_COUNT_SCALED,
        /// It is too low: it shared a counter of one core type, and cannot be scaled.
        unscaled = EVC_COUNT_UNSCALED,
        /// It is a sum with a part missing.
        partial = EVC_COUNT_PARTIAL,
        /// It is of the time on certain CPUs only.
        some_cpus = EVC_COUNT_SOME_CPUS,
        /// It is of the machine, and not only of the task.
        system_wide = EVC_COUNT_SYSTEM_WIDE,
        /// It fell back to `:u`.
        user_only = EVC_COUNT_USER_ONLY,
        /// It is a level, and not a running total.
        gauge = EVC_COUNT_GAUGE,
        /// Its task never ran, so it is an exact 0.
        idle = EVC_COUNT_IDLE,
    }
}

enumeration! {
    /// Whether the value of a metric matters.
    Threshold: u32 {
        /// It has no threshold, or that needs a count that is missing.
        Unknown = EVC_THRESHOLD_UNKNOWN,
        /// It does not.
        Within = EVC_THRESHOLD_WITHIN,
        /// It does.
        Exceeded = EVC_THRESHOLD_EXCEEDED,
    }
}

/// Why an event was not counted, or not just as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// A stable word such as `"no-pmu"`.
    pub code: &'static str,
    /// The cause.
    pub message: String,
    /// The cure.
    pub hint: Option<String>,
}

impl Note {
    pub(crate) unsafe fn copy(note: *const sys::evc_note) -> Self {
        Self {
            code: ffi::static_text(sys::evc_code_name((*note).code)),
            message: ffi::text((*note).message),
            hint: ffi::optional_text((*note).hint),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

/// The count of one of a plan's outputs. Its numbers are `None` unless it was counted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// As it was typed.
    pub name: String,
    /// The same, with any fallback to `:u`. It is the name for a report.
    pub label: String,
    /// Whether it was counted.
    pub state: State,
    /// The occurrences, made up for any time without a counter.
    pub count: Option<u64>,
    /// `count` in `unit`. Only this has the sign of a gauge.
    pub value: Option<f64>,
    /// The occurrences while it had a counter.
    pub raw: Option<u64>,
    /// Empty for plain occurrences.
    pub unit: String,
    /// How long it was to be counted.
    pub enabled: Duration,
    /// How long it had a counter.
    pub running: Duration,
    /// Whether it is scaled, of user mode only, and so on.
    pub flags: CountFlags,
    /// Why it was not counted, or not just as it was typed.
    pub notes: Vec<Note>,
    /// What the kernel refused it with.
    pub errno: Option<i32>,
    /// Nobody typed it, but a metric needs it.
    pub for_metric: bool,
}

impl Count {
    unsafe fn copy(output: Output, count: &sys::evc_count) -> Self {
        let is_counted = count.state == sys::EVC_COUNTED;
        Self {
            name: output.name,
            label: ffi::text(count.name),
            state: State::from_raw(count.state),
            count: is_counted.then_some(count.scaled),
            value: is_counted.then_some(count.value),
            raw: is_counted.then_some(count.raw),
            unit: output.unit,
            enabled: Duration::from_nanos(count.enabled),
            running: Duration::from_nanos(count.running),
            flags: CountFlags(count.flags),
            notes: ffi::list(count.notes, Note::copy),
            errno: (count.errnum != 0).then_some(count.errnum),
            for_metric: output.for_metric,
        }
    }
}

/// The value of one of a plan's metrics.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MetricValue {
    /// Its name.
    pub name: String,
    /// The type of core that it is about, where there are several.
    pub pmu: Option<String>,
    /// `None` if there is a `reason`.
    pub value: Option<f64>,
    /// The unit of `value`, which may be empty.
    pub unit: String,
    /// Why it has no value, as in `"cycles was not counted"`.
    pub reason: Option<String>,
    /// Those that it takes from its inputs.
    pub flags: CountFlags,
    /// It takes a retire latency from a table, as a mean.
    pub estimate: bool,
    /// Whether its value matters.
    pub threshold: Threshold,
}

impl MetricValue {
    unsafe fn copy(metric: Metric, value: &sys::evc_metric_value, counts: &[Count]) -> Self {
        let reason = ffi::optional_text(value.reason);
        Self {
            name: metric.name,
            pmu: metric.pmu,
            value: reason.is_none().then_some(value.value),
            unit: metric.unit,
            reason: reason.map(|reason| match counts.get(value.failed_output) {
                Some(count) => format!("{} {reason}", count.name),
                None => reason,
            }),
            flags: CountFlags(value.flags),
            estimate: metric.flags.estimate(),
            threshold: Threshold::from_raw(value.threshold),
        }
    }
}

/// All that a plan measured. It displays as a table, and `counts["cycles"]` is one [`Count`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counts {
    /// One for each of the plan's outputs.
    pub outputs: Vec<Count>,
    /// One for each of the plan's metrics.
    pub metrics: Vec<MetricValue>,
    /// What was warned of, from the opening of the target on.
    pub warnings: Vec<Diagnostic>,
}

impl Counts {
    /// The first count of this name, as it was typed.
    pub fn get(&self, name: &str) -> Option<&Count> {
        self.outputs.iter().find(|count| count.name == name)
    }

    /// The value of the metric of this name, in any case.
    ///
    /// It is `None` unless there is just one, with a value. A hybrid has some metrics once for each
    /// type of core: look for those in [`metrics`](Self::metrics), which also has the reasons.
    pub fn metric(&self, name: &str) -> Option<f64> {
        let is_named = |metric: &&MetricValue| metric.name.eq_ignore_ascii_case(name);
        let mut named = self.metrics.iter().filter(is_named);
        match (named.next(), named.next()) {
            (Some(only), None) => only.value,
            _ => None,
        }
    }

    /// # Safety
    /// `output` gives a view for each index of the plan's outputs.
    pub(crate) unsafe fn copy(
        plan: &Plan,
        warnings: &[Diagnostic],
        output: impl Fn(usize) -> *const sys::evc_count,
        evaluate: impl Fn(usize, &mut sys::evc_metric_value) -> c_int,
    ) -> Result<Self> {
        let outputs: Vec<_> = (plan.outputs().enumerate())
            .map(|(i, planned)| Count::copy(planned, &*output(i)))
            .collect();
        let mut metrics = Vec::new();
        for (i, metric) in plan.metrics().enumerate() {
            let mut value = sys::evc_metric_value {
                size: size_of::<sys::evc_metric_value>(),
                value: 0.0,
                reason: ptr::null(),
                failed_output: 0,
                flags: 0,
                reserved: 0,
                threshold: 0,
            };
            match evaluate(i, &mut value) {
                sys::EVC_OK => metrics.push(MetricValue::copy(metric, &value, &outputs)),
                status => return Err(Error::from_status(status)),
            }
        }
        Ok(Self {
            outputs,
            metrics,
            warnings: [plan.target().warnings(), plan.warnings(), warnings].concat(),
        })
    }
}

impl Index<&str> for Counts {
    type Output = Count;

    /// Panics if no count has this name.
    #[track_caller]
    fn index(&self, name: &str) -> &Count {
        match self.get(name) {
            Some(count) => count,
            None => {
                let names: Vec<_> = self.outputs.iter().map(|count| &count.name).collect();
                panic!("there is no count of {name:?}, only of {names:?}")
            }
        }
    }
}

fn write_row(f: &mut fmt::Formatter, value: &str, unit: &str, name: &str) -> fmt::Result {
    match unit {
        "" => write!(f, "{value:>16}  {name}"),
        _ => write!(f, "{value:>16}  {name} [{unit}]"),
    }
}

fn write_remarks(f: &mut fmt::Formatter, flags: CountFlags) -> fmt::Result {
    let remarks = [
        (flags.scaled(), "scaled"),
        (flags.unscaled(), "shared its counter, not scaled"),
        (flags.partial(), "partial"),
        (flags.some_cpus(), "some CPUs"),
        (flags.system_wide(), "whole machine"),
        (flags.user_only(), "user mode only"),
    ];
    (remarks.iter().filter(|(holds, _)| *holds)).try_for_each(|(_, text)| write!(f, " ({text})"))
}

/// A value that is not 0 never looks like it.
fn decimal(value: f64, places: usize) -> String {
    if value != 0.0 && value.abs() < 0.01 {
        format!("{value:.2e}")
    } else {
        format!("{value:.places$}")
    }
}

/// One row of the table, without its notes.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let value = match (self.count, self.value) {
            (Some(count), _) if self.flags.0 & sys::EVC_COUNT_WHOLE != 0 => count.to_string(),
            (_, Some(value)) => decimal(value, 2),
            _ => format!("<{}>", self.state),
        };
        write_row(f, &value, &self.unit, &self.label)?;
        write_remarks(f, self.flags)
    }
}

/// One row of the table.
impl fmt::Display for MetricValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let value = match self.value {
            Some(value) => decimal(value, 3),
            None => "<no value>".into(),
        };
        write_row(f, &value, &self.unit, &self.name)?;
        let estimate = self.estimate.then_some("estimate");
        let remarks = [self.pmu.as_deref(), estimate, self.reason.as_deref()];
        (remarks.iter().flatten()).try_for_each(|remark| write!(f, " ({remark})"))?;
        write_remarks(f, self.flags)
    }
}

/// The warnings, a row for each count and metric, and then each note once. Each line is ended.
impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut notes: Vec<(&Note, Vec<&str>)> = Vec::new();
        for warning in &self.warnings {
            writeln!(f, "{warning}")?;
        }
        for count in &self.outputs {
            writeln!(f, "{count}")?;
            for note in &count.notes {
                match notes.iter_mut().find(|(seen, _)| *seen == note) {
                    Some((_, names)) => names.push(&count.label),
                    None => notes.push((note, vec![&count.label])),
                }
            }
        }
        for metric in &self.metrics {
            writeln!(f, "{metric}")?;
        }
        for (note, names) in notes {
            writeln!(f, "note: {}: {note}", names.join(", "))?;
        }
        Ok(())
    }
}
