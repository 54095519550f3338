// SPDX-License-Identifier: MIT
#![doc = include_str!("../README.md")]
#![warn(missing_docs, missing_debug_implementations)]

#[macro_use]
mod values;

mod attr;
mod command;
mod count;
mod decode;
mod error;
mod ffi;
mod list;
mod meter;
mod plan;
mod request;
mod target;

pub use attr::{Attr, ByteOrder};
pub use command::Run;
pub use count::{Count, CountFlags, Counts, MetricValue, Note, State, Threshold};
pub use decode::{Decoded, Field};
pub use error::{Diagnostic, Error, ErrorKind, Result};
pub use list::{Entry, EntryField, EntryFlags, EntryKind, Listing, Query};
pub use meter::{measure, Meter, Region};
pub use plan::{compile, Event, EventFlags, Metric, MetricFlags, Output, Plan};
pub use request::Request;
pub use target::{Snapshot, Target, TargetOptions};

/// The version of the libevc in use, such as `"0.2.0"`.
pub fn version() -> &'static str {
    // SAFETY: the string is static.
    unsafe { ffi::static_text(evc_sys::evc_version()) }
}
