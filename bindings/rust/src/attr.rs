// SPDX-License-Identifier: MIT
//! A `perf_event_attr` that depends on no kernel header.

use crate::error::Diags;
use crate::{ffi, Plan, Result};
use evc_sys as sys;
use std::marker::PhantomData;

/// The order of the bytes in an attr's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    /// This machine's.
    Host,
    /// The least significant first.
    Little,
    /// The most significant first.
    Big,
}

/// What `perf_event_open()` takes for an event. It borrows from its plan.
///
/// ```compile_fail,E0505
/// let plan = evc::compile("page-faults").unwrap();
/// let attr = plan.events().next().unwrap().attr.unwrap();
/// drop(plan);
/// attr.get("config");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Attr<'plan> {
    raw: *const sys::evc_attr,
    plan: PhantomData<&'plan Plan>,
}

// SAFETY: it is a part of a plan, which never changes.
unsafe impl Send for Attr<'_> {}
unsafe impl Sync for Attr<'_> {}

impl Attr<'_> {
    /// # Safety
    /// `raw` is null, or lives as long as the result.
    pub(crate) unsafe fn new(raw: *const sys::evc_attr) -> Option<Self> {
        let plan = PhantomData;
        (!raw.is_null()).then_some(Self { raw, plan })
    }

    /// A field, by the kernel's name for it: `"config"`, or `"exclude_kernel"`.
    pub fn get(self, field: &str) -> Option<u64> {
        let field = ffi::c_string(field).ok()?;
        let mut value = 0;
        // SAFETY: the plan is borrowed.
        let status = unsafe { sys::evc_attr_get(self.raw, field.as_ptr(), &mut value) };
        (status == sys::EVC_OK).then_some(value)
    }

    /// A `struct perf_event_attr` of `size` bytes, for this machine's kernel, with its `size` set.
    /// A field that is set and lies beyond that is [`TooBig`](crate::ErrorKind::TooBig).
    pub fn to_bytes(self, size: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; size];
        self.write(&mut bytes, ByteOrder::Host)?;
        Ok(bytes)
    }

    /// The same into all of `bytes`, in any order.
    pub fn write(self, bytes: &mut [u8], order: ByteOrder) -> Result<()> {
        let order = match order {
            ByteOrder::Host => sys::EVC_HOST_ORDER,
            ByteOrder::Little => sys::EVC_LITTLE_ENDIAN,
            ByteOrder::Big => sys::EVC_BIG_ENDIAN,
        };
        let (out, size) = (bytes.as_mut_ptr().cast(), bytes.len());
        let diags = Diags::new()?;
        // SAFETY: it writes no more than `size` bytes, at any alignment.
        diags.check(unsafe { sys::evc_attr_export(self.raw, order, out, size, diags.raw()) })
    }
}
