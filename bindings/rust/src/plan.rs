// SPDX-License-Identifier: MIT
//! Compiling, and the plan that comes of it.

use crate::error::Diags;
use crate::ffi::{self, Owned};
use crate::{Attr, Diagnostic, Request, Result, Target};
use evc_sys as sys;
use std::ptr;
use std::sync::Arc;

/// Compiles events, or a whole [`Request`], for this machine.
pub fn compile(request: impl Into<Request>) -> Result<Plan> {
    Target::host()?.compile(request)
}

impl Target {
    /// Compiles events, or a whole [`Request`]. An event that the target lacks is no error unless
    /// the request is [`strict`](Request::strict): see its [`unavailable`](Event::unavailable).
    pub fn compile(&self, request: impl Into<Request>) -> Result<Plan> {
        let Request { inputs, flags } = request.into();
        let mut texts = Vec::new();
        for (i, (kind, text)) in inputs.iter().enumerate() {
            texts.push((*kind, ffi::c_string(text).map_err(|e| e.in_input(i))?));
        }
        let inputs: Vec<_> = texts
            .iter()
            .map(|(kind, text)| sys::evc_input {
                kind: *kind,
                text: text.as_ptr(),
            })
            .collect();
        let diags = Diags::new()?;
        // SAFETY: the texts outlive the call, which copies them.
        let plan = unsafe {
            diags.make(sys::evc_plan_free, |diags, plan| {
                let count = inputs.len();
                sys::evc_compile_inputs(self.raw(), inputs.as_ptr(), count, flags, diags, plan)
            })
        }?;
        Ok(Plan(Arc::new(Compiled {
            plan,
            target: self.clone(),
            warnings: diags.warnings(),
        })))
    }
}

/// The events to open for a request, the outputs that are their sums, and metrics of those.
///
/// It never changes. A clone is the same plan, and threads may share it.
#[derive(Clone, Debug)]
pub struct Plan(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    plan: Owned<sys::evc_plan>,
    target: Target,
    warnings: Vec<Diagnostic>,
}

impl Plan {
    /// Its events. One name may be several: on a hybrid, `cycles` is one for each type of core.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        // SAFETY: the views last as long as the plan, which is borrowed.
        ffi::until_null(|i| unsafe { sys::evc_plan_event(self.raw(), i) })
            .enumerate()
            .map(|(index, event)| unsafe { Event::copy(self, index, &*event) })
    }

    /// What was asked for, in that order, and then what the metrics need.
    pub fn outputs(&self) -> impl Iterator<Item = Output> + '_ {
        // SAFETY: as above.
        ffi::until_null(|i| unsafe { sys::evc_plan_output(self.raw(), i) })
            .map(|output| unsafe { Output::copy(&*output) })
    }

    /// Its metrics, in the order that they were asked for.
    pub fn metrics(&self) -> impl Iterator<Item = Metric> + '_ {
        // SAFETY: as above.
        ffi::until_null(|i| unsafe { sys::evc_plan_metric(self.raw(), i) })
            .map(|metric| unsafe { Metric::copy(&*metric) })
    }

    /// The machine that it is for.
    pub fn target(&self) -> &Target {
        &self.0.target
    }

    /// What the compiler warned of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    pub(crate) fn raw(&self) -> *const sys::evc_plan {
        self.0.plan.raw()
    }
}

flags! {
    /// What a plan knows of an event besides its attr.
    EventFlags {
        /// evc added it, because the kernel demands it.
        implied = EVC_EVENT_IMPLIED,
        /// It is on a PMU of the CPU's cores.
        core = EVC_EVENT_CORE,
        /// That PMU is one of several types of core.
        core_type = EVC_EVENT_CORE_TYPE,
        /// It counts a piece of the machine, and never a task.
        uncore = EVC_EVENT_UNCORE,
        /// Its PMU writes a trace to an AUX buffer.
        aux = EVC_EVENT_AUX,
        /// Every CPU of a package reads the same counter.
        per_package = EVC_EVENT_PER_PACKAGE,
        /// It is a level, and not a running total.
        gauge = EVC_EVENT_GAUGE,
        /// It is to be summed over a core's threads.
        per_core = EVC_EVENT_PER_CORE,
        /// `:W`, so its group may be broken up.
        weak = EVC_EVENT_WEAK,
        /// `:P`, so `precise_ip` is to be as high as opens.
        most_precise = EVC_EVENT_MOST_PRECISE,
        /// `u`, `k` or `h` was asked for.
        levels_typed = EVC_EVENT_LEVELS_TYPED,
    }
}

/// One `perf_event_open()` in waiting.
#[derive(Clone, Debug)]
pub struct Event<'plan> {
    /// `None` for an unavailable event, and for a [`tool`](Self::tool) event.
    pub attr: Option<Attr<'plan>>,
    /// Why the target lacks it.
    pub unavailable: Option<String>,
    /// The name of one that evc reads by itself, such as `duration_time`.
    pub tool: Option<String>,
    /// Its PMU.
    pub pmu: Option<String>,
    /// The only CPUs that it may open on, as in `"0-3,8"`.
    pub cpus: Option<String>,
    /// The unit of its count times `scale`; empty for plain occurrences.
    pub unit: String,
    /// What to multiply its count by.
    pub scale: f64,
    /// The index of its group's leader, which comes first. A lone event leads itself.
    pub leader: usize,
    /// The index of the output that it is a part of, unless it is implied.
    pub output: Option<usize>,
    /// What else is known of it.
    pub flags: EventFlags,
    /// `"system:name"`, whose id is the attr's `config`.
    pub tracepoint: Option<String>,
    /// What to give to `PERF_EVENT_IOC_SET_FILTER`.
    pub filter: Option<String>,
    /// The file or kernel symbol that the attr's `config1` is to point to.
    pub probe: Option<String>,
    pub(crate) plan: &'plan Plan,
    index: usize,
}

impl<'plan> Event<'plan> {
    /// The CPUs on which to open it, each with a pid of -1, so as to count all of the machine once.
    pub fn system_wide_cpus(&self) -> Result<Vec<i32>> {
        let target = self.plan.target().raw();
        let diags = Diags::new()?;
        let (mut raw, mut count) = (ptr::null_mut(), 0);
        // SAFETY: after a success the array is ours, for free().
        unsafe {
            diags.check(sys::evc_event_cpus(
                target,
                self.raw(),
                diags.raw(),
                &mut raw,
                &mut count,
            ))?;
            let cpus = ffi::array(raw, count);
            ffi::free(raw.cast());
            Ok(cpus)
        }
    }

    /// A view of the plan, and never null.
    pub(crate) fn raw(&self) -> *const sys::evc_event {
        // SAFETY: the plan is borrowed.
        unsafe { sys::evc_plan_event(self.plan.raw(), self.index) }
    }

    unsafe fn copy(plan: &'plan Plan, index: usize, event: &sys::evc_event) -> Self {
        Self {
            attr: Attr::new(event.attr),
            unavailable: ffi::optional_text(event.unavailable),
            tool: ffi::optional_text(event.tool_name),
            pmu: ffi::optional_text(event.pmu),
            cpus: ffi::optional_text(event.cpus),
            unit: ffi::text(event.unit),
            scale: event.scale,
            leader: event.leader,
            output: ffi::optional_index(event.output),
            flags: EventFlags(event.flags),
            tracepoint: ffi::optional_text(event.tracepoint),
            filter: ffi::optional_text(event.filter),
            probe: ffi::optional_text(event.probe),
            plan,
            index,
        }
    }
}

/// What was asked for: one row of a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// As it was typed.
    pub name: String,
    /// Empty for plain occurrences.
    pub unit: String,
    /// The indexes of the events that it is the sum of.
    pub parts: Vec<usize>,
    /// Nobody typed it, but a metric needs it.
    pub for_metric: bool,
}

impl Output {
    unsafe fn copy(output: &sys::evc_output) -> Self {
        Self {
            name: ffi::text(output.name),
            unit: ffi::text(output.unit),
            parts: ffi::array(output.parts, output.part_count),
            for_metric: output.flags & sys::EVC_OUTPUT_FOR_METRIC != 0,
        }
    }
}

flags! {
    /// What else is known of a metric.
    MetricFlags {
        /// It came of [`Request::ratios`], and was not asked for by name.
        ratio = EVC_METRIC_RATIO,
        /// It takes a retire latency from a table, as a mean.
        estimate = EVC_METRIC_ESTIMATE,
    }
}

/// A formula over a plan's outputs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Metric {
    /// Its name.
    pub name: String,
    /// The unit of its value, which may be empty.
    pub unit: String,
    /// As it was written.
    pub formula: Option<String>,
    /// What it means.
    pub description: Option<String>,
    /// Why the target cannot have it.
    pub unavailable: Option<String>,
    /// The type of core that it is about, where there are several.
    pub pmu: Option<String>,
    /// The indexes of the outputs that it reads.
    pub inputs: Vec<usize>,
    /// A formula that holds when its value matters.
    pub threshold: Option<String>,
    /// What else is known of it.
    pub flags: MetricFlags,
}

impl Metric {
    unsafe fn copy(metric: &sys::evc_metric) -> Self {
        Self {
            name: ffi::text(metric.name),
            unit: ffi::text(metric.unit),
            formula: ffi::optional_text(metric.formula),
            description: ffi::optional_text(metric.description),
            unavailable: ffi::optional_text(metric.unavailable),
            pmu: ffi::optional_text(metric.pmu),
            inputs: ffi::array(metric.inputs, metric.input_count),
            threshold: ffi::optional_text(metric.threshold),
            flags: MetricFlags(metric.flags),
        }
    }
}
