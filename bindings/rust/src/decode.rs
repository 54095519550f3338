// SPDX-License-Identifier: MIT
//! From an attr back to its name.

use crate::error::Diags;
use crate::ffi::{self, Owned};
use crate::{Diagnostic, Event, Result, Target};
use evc_sys as sys;

/// What an attr counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// The best name. It compiles back to the attr, but for `unexpressed` and `unknown`.
    pub name: String,
    /// `name` is an event's own, and not spelled from terms or numbers.
    pub exact: bool,
    /// A remark such as `"invalid-transaction"`.
    pub label: Option<String>,
    /// `None` if the target has no PMU of that type.
    pub pmu: Option<String>,
    /// Other names for the same.
    pub other_names: Vec<String>,
    /// `type`, `config`, and each other field that is set.
    pub fields: Vec<Field>,
    /// The config words, in the PMU's terms.
    pub terms: Vec<Field>,
    /// What is set, and `name` does not say.
    pub unexpressed: Vec<Field>,
    /// The names and values of what the input set, and this libevc has no field for.
    pub unknown: Vec<(String, String)>,
    /// strace left out all after the flags, which read as 0.
    pub abbreviated: bool,
    /// What the library warned of. Warnings about a text as a whole are with its first attr.
    pub warnings: Vec<Diagnostic>,
}

/// A field of an attr, or a term of a PMU.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: u64,
    /// Its width.
    pub bits: u32,
    /// What the value means.
    pub symbol: Option<String>,
}

impl Field {
    unsafe fn copy(field: *const sys::evc_field) -> Self {
        Self {
            name: ffi::text((*field).name),
            value: (*field).value,
            bits: (*field).bits,
            symbol: ffi::optional_text((*field).symbol),
        }
    }
}

impl Decoded {
    unsafe fn copy(decoded: &sys::evc_decoded, diags: &Diags) -> Self {
        Self {
            name: ffi::text(decoded.name),
            exact: decoded.exact,
            label: ffi::optional_text(decoded.label),
            pmu: ffi::optional_text(decoded.pmu),
            other_names: ffi::list(decoded.other_names, ffi::text),
            fields: ffi::list(decoded.fields, Field::copy),
            terms: ffi::list(decoded.terms, Field::copy),
            unexpressed: ffi::list(decoded.unexpressed, Field::copy),
            unknown: Vec::new(),
            abbreviated: false,
            warnings: diags.warnings(),
        }
    }
}

unsafe fn copy_unknown(field: *const sys::evc_unknown_field) -> (String, String) {
    (ffi::text((*field).name), ffi::text((*field).value))
}

impl Target {
    /// Names each attr in a text: `"type=4,config=0x1cd"`, an attr's bytes in hex, or the output of
    /// strace, `perf stat -vv` or `perf evlist -v`. There is at least one.
    pub fn decode(&self, text: &str) -> Result<Vec<Decoded>> {
        let text = ffi::c_string(text)?;
        let diags = Diags::new()?;
        // SAFETY: the text outlives the call.
        let attrs = unsafe {
            diags.make(sys::evc_attrs_free, |diags, attrs| {
                sys::evc_attrs_parse(text.as_ptr(), sys::EVC_FIND_ORDER, diags, attrs)
            })
        }?;
        self.decode_all(&attrs, diags)
    }

    /// Names a `struct perf_event_attr` of any release, in either byte order.
    pub fn decode_bytes(&self, bytes: &[u8]) -> Result<Decoded> {
        let (start, size) = (bytes.as_ptr().cast(), bytes.len());
        let diags = Diags::new()?;
        // SAFETY: it reads no more than `size` bytes, at any alignment.
        let attrs = unsafe {
            diags.make(sys::evc_attrs_free, |diags, attrs| {
                sys::evc_attrs_import(start, size, sys::EVC_FIND_ORDER, diags, attrs)
            })
        }?;
        Ok(self.decode_all(&attrs, diags)?.remove(0))
    }

    fn decode_all(&self, attrs: &Owned<sys::evc_attrs>, mut diags: Diags) -> Result<Vec<Decoded>> {
        let mut all = Vec::new();
        // SAFETY: each view is copied while its object lives.
        unsafe {
            for entry in ffi::until_null(|i| sys::evc_attrs_get(attrs.raw(), i)) {
                let decoded = diags.make(sys::evc_decoded_free, |diags, decoded| {
                    sys::evc_decode(self.raw(), (*entry).attr, diags, decoded)
                })?;
                all.push(Decoded {
                    unknown: ffi::list((*entry).unknown, copy_unknown),
                    abbreviated: (*entry).abbreviated,
                    ..Decoded::copy(&*decoded.raw(), &diags)
                });
                diags = Diags::new()?;
            }
        }
        Ok(all)
    }
}

impl Event<'_> {
    /// Names the event's attr, if it has one, with what else the plan knows of it.
    pub fn decode(&self) -> Result<Option<Decoded>> {
        let diags = Diags::new()?;
        // SAFETY: the view is asked for its attr, as the caller may have changed `self.attr`.
        unsafe {
            let event = self.raw();
            if (*event).attr.is_null() {
                return Ok(None);
            }
            let decoded = diags.make(sys::evc_decoded_free, |diags, decoded| {
                sys::evc_decode_event(self.plan.target().raw(), event, diags, decoded)
            })?;
            Ok(Some(Decoded::copy(&*decoded.raw(), &diags)))
        }
    }
}
