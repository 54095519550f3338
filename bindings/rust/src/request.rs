// SPDX-License-Identifier: MIT
//! What to compile.

use evc_sys as sys;
use std::os::raw::c_uint;

/// Events and metrics for one [`Plan`](crate::Plan), in order. A string converts into a request
/// for those events.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    pub(crate) inputs: Vec<(c_uint, String)>,
    pub(crate) flags: u32,
}

impl Request {
    /// An empty request.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds events in perf's syntax, such as `"{cycles,instructions}:u,page-faults"`.
    pub fn events(self, events: impl Into<String>) -> Self {
        self.input(sys::EVC_INPUT_EVENTS, events)
    }

    /// Adds metrics, groups of them and formulas, with their events: `"ipc,kib=faults*4"`.
    pub fn metrics(self, metrics: impl Into<String>) -> Self {
        self.input(sys::EVC_INPUT_METRICS, metrics)
    }

    /// Adds a set of events: `"default"`, `"transaction"`, or `"detailed-1"` to `"detailed-3"`.
    pub fn set(self, name: impl Into<String>) -> Self {
        self.input(sys::EVC_INPUT_SET, name)
    }

    /// Gives terms such as `"period=1000"` to the events that are added after this.
    pub fn terms(self, terms: impl Into<String>) -> Self {
        self.input(sys::EVC_INPUT_TERMS, terms)
    }

    /// Gives a filter such as `"fd == 1"` to the tracepoints of the last [`events`](Self::events).
    pub fn filter(self, filter: impl Into<String>) -> Self {
        self.input(sys::EVC_INPUT_FILTER, filter)
    }

    /// Counts an event only on this PMU, or type of core such as `"atom"`, if that has it.
    pub fn pmu(self, pmu: impl Into<String>) -> Self {
        self.input(sys::EVC_INPUT_PMU_FILTER, pmu)
    }

    /// Makes an event that the target lacks an error.
    pub fn strict(self) -> Self {
        self.flag(sys::EVC_STRICT)
    }

    /// Gives `:u` to the events that name no privilege level.
    pub fn all_user(self) -> Self {
        self.flag(sys::EVC_ALL_USER)
    }

    /// Gives `:k` to the events that name no privilege level.
    pub fn all_kernel(self) -> Self {
        self.flag(sys::EVC_ALL_KERNEL)
    }

    /// Adds the usual metrics of the events, such as IPC.
    pub fn ratios(self) -> Self {
        self.flag(sys::EVC_RATIOS)
    }

    fn input(mut self, kind: c_uint, text: impl Into<String>) -> Self {
        self.inputs.push((kind, text.into()));
        self
    }

    fn flag(mut self, flag: u32) -> Self {
        self.flags |= flag;
        self
    }
}

impl<T: AsRef<str>> From<T> for Request {
    fn from(events: T) -> Self {
        Self::new().events(events.as_ref())
    }
}
