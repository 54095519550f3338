// SPDX-License-Identifier: MIT
//! Owning the library's objects, copying from its views, and making its strings.

use crate::{Error, Result};
use evc_sys as sys;
use std::ffi::{CStr, CString, OsStr};
use std::os::raw::{c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

extern "C" {
    pub fn free(pointer: *mut c_void);
}

/// An object of the library's. It is neither `Send` nor `Sync`.
#[derive(Debug)]
pub struct Owned<T> {
    raw: *mut T,
    free: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// # Safety
    /// Nothing else owns `raw`, and `free` is its function.
    pub unsafe fn new(raw: *mut T, free: unsafe extern "C" fn(*mut T)) -> Self {
        Self { raw, free }
    }

    #[inline]
    pub fn raw(&self) -> *mut T {
        self.raw
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the caller of `new` promised it.
        unsafe { (self.free)(self.raw) }
    }
}

// SAFETY: a plan never changes, and the calls on a target take turns.
unsafe impl Send for Owned<sys::evc_plan> {}
unsafe impl Sync for Owned<sys::evc_plan> {}
unsafe impl Send for Owned<sys::evc_target> {}
unsafe impl Sync for Owned<sys::evc_target> {}

/// # Safety
/// `raw` is null or a C string.
pub unsafe fn optional_text(raw: *const c_char) -> Option<String> {
    (!raw.is_null()).then(|| CStr::from_ptr(raw).to_string_lossy().into_owned())
}

/// # Safety
/// `raw` is null or a C string.
pub unsafe fn text(raw: *const c_char) -> String {
    optional_text(raw).unwrap_or_default()
}

/// # Safety
/// `raw` is null or a static C string.
pub unsafe fn static_text(raw: *const c_char) -> &'static str {
    if raw.is_null() {
        return "";
    }
    CStr::from_ptr(raw).to_str().unwrap_or_default()
}

pub fn optional_index(index: usize) -> Option<usize> {
    (index != sys::EVC_NONE).then_some(index)
}

/// # Safety
/// `raw` has `count` items. It may be null if that is 0.
pub unsafe fn array<T: Copy>(raw: *const T, count: usize) -> Vec<T> {
    (0..count).map(|i| *raw.add(i)).collect()
}

/// What a getter gives, up to its first null.
pub fn until_null<T>(get: impl FnMut(usize) -> *const T) -> impl Iterator<Item = *const T> {
    (0..).map(get).take_while(|item| !item.is_null())
}

/// # Safety
/// `raw` is null, or a list that ends with null. `copy` is safe for each of its items.
pub unsafe fn list<T, U>(raw: *const *const T, copy: unsafe fn(*const T) -> U) -> Vec<U> {
    if raw.is_null() {
        return Vec::new();
    }
    until_null(|i| *raw.add(i)).map(|item| copy(item)).collect()
}

pub fn c_string(text: impl AsRef<OsStr>) -> Result<CString> {
    let text = text.as_ref();
    CString::new(text.as_bytes()).map_err(|error| Error::nul(text, error.nul_position()))
}

pub fn optional_c_string(text: &Option<impl AsRef<OsStr>>) -> Result<Option<CString>> {
    text.as_ref().map(c_string).transpose()
}

pub fn or_null(text: &Option<CString>) -> *const c_char {
    text.as_deref().map_or(ptr::null(), CStr::as_ptr)
}

/// C strings in a list that ends with null.
pub struct CStrings {
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl CStrings {
    pub fn new(texts: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Self> {
        let strings: Vec<_> = texts.into_iter().map(c_string).collect::<Result<_>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr());
        Ok(Self {
            pointers: pointers.chain([ptr::null()]).collect(),
            _strings: strings,
        })
    }

    pub fn raw(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}
