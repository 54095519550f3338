// SPDX-License-Identifier: MIT
//! What a target has to offer.

use crate::error::Diags;
use crate::ffi::{self, CStrings};
use crate::{Diagnostic, Result, Target};
use evc_sys as sys;
use std::mem::size_of;
use std::os::raw::c_uint;

enumeration! {
    /// What an [`Entry`] is.
    EntryKind: c_uint {
        /// One of the kernel's generic hardware events.
        Hardware = EVC_ENTRY_HARDWARE,
        /// An event that the kernel counts by itself.
        Software = EVC_ENTRY_SOFTWARE,
        /// One of the kernel's generic cache events.
        Cache = EVC_ENTRY_CACHE,
        /// An event that evc reads by itself.
        Tool = EVC_ENTRY_TOOL,
        /// An event of transactional memory.
        Transaction = EVC_ENTRY_TRANSACTION,
        /// An event that a PMU's driver names.
        Sysfs = EVC_ENTRY_SYSFS,
        /// An event that only a catalog names.
        Vendor = EVC_ENTRY_VENDOR,
        /// A tracepoint.
        Tracepoint = EVC_ENTRY_TRACEPOINT,
        /// The form of a probe.
        Probe = EVC_ENTRY_PROBE,
        /// The form of a breakpoint.
        Breakpoint = EVC_ENTRY_BREAKPOINT,
        /// The form of a raw code.
        Raw = EVC_ENTRY_RAW,
        /// A PMU.
        Pmu = EVC_ENTRY_PMU,
        /// A term that every event takes.
        Term = EVC_ENTRY_TERM,
        /// A built-in machine.
        Target = EVC_ENTRY_TARGET,
        /// A CPU that a catalog knows.
        Model = EVC_ENTRY_MODEL,
        /// A metric.
        Metric = EVC_ENTRY_METRIC,
        /// A group of metrics.
        MetricGroup = EVC_ENTRY_METRIC_GROUP,
    }
}

flags! {
    /// What else is known of an [`Entry`].
    EntryFlags {
        /// The name shows a syntax, with capitals for what to fill in.
        form = EVC_ENTRY_IS_FORM,
        /// The vendor has replaced it.
        deprecated = EVC_ENTRY_IS_DEPRECATED,
        /// The vendor says that it can be sampled with `:p`.
        precise = EVC_ENTRY_IS_PRECISE,
        /// It can be sampled in no other way.
        precise_only = EVC_ENTRY_IS_PRECISE_ONLY,
        /// It is a core PMU, or a sysfs or vendor event of one.
        core = EVC_ENTRY_IS_CORE,
    }
}

/// Which entries to [list](Target::list).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    kinds: u64,
    flags: u64,
    pmu: Option<String>,
    globs: Vec<String>,
    search: Option<String>,
}

impl Query {
    /// Every kind of event.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only this kind, and others that are given so.
    pub fn kind(mut self, kind: EntryKind) -> Self {
        self.kinds |= 1 << kind.to_raw();
        self
    }

    /// Only what belongs to this PMU.
    pub fn pmu(mut self, pmu: impl Into<String>) -> Self {
        self.pmu = Some(pmu.into());
        self
    }

    /// Only names that this glob matches, or another that is given so, in any case. One without a
    /// wildcard matches any part of a name.
    pub fn glob(mut self, glob: impl Into<String>) -> Self {
        self.globs.push(glob.into());
        self
    }

    /// Only entries that have these words, or others of the same meaning. The best come first.
    pub fn search(mut self, words: impl Into<String>) -> Self {
        self.search = Some(words.into());
        self
    }

    /// The metrics and their groups too, if no kind is given.
    pub fn with_metrics(mut self) -> Self {
        self.flags |= sys::EVC_LIST_METRICS;
        self
    }

    /// The fields of tracepoints too, which cost the reading of a file for each.
    pub fn with_tracepoint_fields(mut self) -> Self {
        self.flags |= sys::EVC_LIST_TRACEPOINT_FIELDS;
        self
    }
}

/// The answer to a [`Query`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// In the order of their kinds, unless a search ranks them.
    pub entries: Vec<Entry>,
    /// Why there is none of a kind, or that no entry had all of a search's words.
    pub warnings: Vec<Diagnostic>,
}

impl IntoIterator for Listing {
    type Item = Entry;
    type IntoIter = std::vec::IntoIter<Entry>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

/// An event, a PMU, a metric, or another name that evc takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What it is.
    pub kind: EntryKind,
    /// As it is typed. An event's compiles, once each `?` has a value.
    pub name: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// Its PMU. Numbered uncore boxes share one name, without the number.
    pub pmu: Option<String>,
    /// The PMUs that `pmu` stands for.
    pub boxes: Vec<String>,
    /// The event in terms or numbers.
    pub encoding: Option<String>,
    /// What it means.
    pub description: Option<String>,
    /// The unit of its value times `scale`, which may be empty.
    pub unit: String,
    /// What to multiply its value by.
    pub scale: f64,
    /// A PMU's terms, those that an event needs a value for, or a tracepoint's own fields.
    pub fields: Vec<EntryField>,
    /// A metric's formula.
    pub formula: Option<String>,
    /// A formula that holds when a metric's value matters.
    pub threshold: Option<String>,
    /// The groups that a metric is in.
    pub groups: Vec<String>,
    /// The metrics that a group has.
    pub metrics: Vec<String>,
    /// What else is known of it.
    pub flags: EntryFlags,
}

impl Entry {
    unsafe fn copy(entry: &sys::evc_entry) -> Self {
        Self {
            kind: EntryKind::from_raw(entry.kind),
            name: ffi::text(entry.name),
            aliases: ffi::list(entry.aliases, ffi::text),
            pmu: ffi::optional_text(entry.pmu),
            boxes: ffi::list(entry.boxes, ffi::text),
            encoding: ffi::optional_text(entry.encoding),
            description: ffi::optional_text(entry.description),
            unit: ffi::text(entry.unit),
            scale: entry.scale,
            fields: ffi::list(entry.fields, EntryField::copy),
            formula: ffi::optional_text(entry.formula),
            threshold: ffi::optional_text(entry.threshold),
            groups: ffi::list(entry.groups, ffi::text),
            metrics: ffi::list(entry.metrics, ffi::text),
            flags: EntryFlags(entry.flags),
        }
    }
}

/// A term of a PMU, or a field of a tracepoint.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryField {
    /// Its name.
    pub name: String,
    /// As in `"config:0-7,32-35"`; for a tracepoint, the C type.
    pub layout: String,
    /// Its width.
    pub bits: u32,
}

impl EntryField {
    unsafe fn copy(field: *const sys::evc_entry_field) -> Self {
        Self {
            name: ffi::text((*field).name),
            layout: ffi::text((*field).layout),
            bits: (*field).bits,
        }
    }
}

impl Target {
    /// The target's events, or what else the query asks for.
    pub fn list(&self, query: &Query) -> Result<Listing> {
        let pmu = ffi::optional_c_string(&query.pmu)?;
        let globs = CStrings::new(&query.globs)?;
        let search = ffi::optional_c_string(&query.search)?;
        let options = sys::evc_list_options {
            size: size_of::<sys::evc_list_options>(),
            kinds: query.kinds,
            pmu: ffi::or_null(&pmu),
            globs: globs.raw(),
            flags: query.flags,
            search: ffi::or_null(&search),
        };
        let diags = Diags::new()?;
        // SAFETY: the strings outlive the call, and the listing outlives the copying.
        let entries = unsafe {
            let listing = diags.make(sys::evc_listing_free, |diags, listing| {
                sys::evc_list(self.raw(), &options, diags, listing)
            })?;
            ffi::until_null(|i| sys::evc_listing_entry(listing.raw(), i))
                .map(|entry| Entry::copy(&*entry))
                .collect()
        };
        let warnings = diags.warnings();
        Ok(Listing { entries, warnings })
    }

    /// The events and metrics that these words are about, as in `"L3 miss"`. The best come first.
    pub fn search(&self, words: &str) -> Result<Listing> {
        self.list(&Query::new().with_metrics().search(words))
    }
}
