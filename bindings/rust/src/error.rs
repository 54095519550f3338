// SPDX-License-Identifier: MIT
//! Errors and warnings.

use crate::ffi::{self, Owned};
use evc_sys as sys;
use std::ffi::OsStr;
use std::fmt;
use std::ops::Range;
use std::os::raw::c_int;
use std::ptr;

/// What a call of this crate returns, if it can fail.
pub type Result<T> = std::result::Result<T, Error>;

enumeration! {
    /// The broad cause of an [`Error`]. Its [`code`](Error::code) says more.
    ErrorKind: c_int {
        /// Bad input.
        Invalid = EVC_INVALID,
        /// Real on some machine, but not on this target.
        Unavailable = EVC_UNAVAILABLE,
        /// Over a limit, or too large for the caller's struct.
        TooBig = EVC_TOO_BIG,
        /// An allocation failed.
        NoMemory = EVC_NO_MEMORY,
        /// The operating system refused.
        System = EVC_SYSTEM,
    }
}

/// A warning, or what an error says. It displays as its `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A word such as `"unknown-event"`. The wording of the rest may change, but this does not.
    pub code: &'static str,
    /// The cause.
    pub message: String,
    /// The cure.
    pub hint: Option<String>,
    /// All of it, with the input underlined.
    pub text: String,
    /// The bytes of the input that it is about.
    pub span: Option<Range<usize>>,
    /// Which input of a [`Request`](crate::Request) that is, in the order of their adding.
    pub input: Option<usize>,
}

impl Diagnostic {
    unsafe fn copy(diag: &sys::evc_diag) -> Self {
        Self {
            code: ffi::static_text(sys::evc_code_name(diag.code)),
            message: ffi::text(diag.message),
            hint: ffi::optional_text(diag.hint),
            text: ffi::text(diag.text).trim_end().to_owned(),
            span: (diag.end != 0).then_some(diag.begin as usize..diag.end as usize),
            input: ffi::optional_index(diag.input),
        }
    }

    fn plain(code: &'static str, message: String) -> Self {
        Self {
            code,
            text: format!("error: {message}"),
            message,
            hint: None,
            span: None,
            input: None,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Why a call failed.
///
/// It displays with the input underlined, and the hint. So does `{:?}`, which is what `main` and
/// `unwrap` print; `{:#?}` shows the parts.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    diagnostic: Box<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A stable word for the cause, such as `"unknown-event"`.
    pub fn code(&self) -> &'static str {
        self.diagnostic.code
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.diagnostic.message
    }

    /// The cure.
    pub fn hint(&self) -> Option<&str> {
        self.diagnostic.hint.as_deref()
    }

    /// The bytes of the input that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.diagnostic.span.clone()
    }

    /// Which input of a [`Request`](crate::Request) is at fault, in the order of their adding.
    pub fn input(&self) -> Option<usize> {
        self.diagnostic.input
    }

    /// All of the above, in the form that a warning has.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    /// What the call warned of before it failed.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn new(kind: ErrorKind, diagnostic: Diagnostic) -> Self {
        Self {
            kind,
            diagnostic: Box::new(diagnostic),
            warnings: Vec::new(),
        }
    }

    /// For a failure that came with no message.
    pub(crate) fn from_status(status: c_int) -> Self {
        // SAFETY: it takes any number, and returns a static string.
        let message = unsafe { ffi::static_text(sys::evc_status_text(status)) };
        let diagnostic = Diagnostic::plain("system", message.to_owned());
        Self::new(ErrorKind::from_raw(status), diagnostic)
    }

    /// C would take the text to end at `position`.
    pub(crate) fn nul(text: &OsStr, position: usize) -> Self {
        let mut diagnostic = Diagnostic::plain("syntax", format!("{text:?} has a NUL byte"));
        diagnostic.span = Some(position..position + 1);
        Self::new(ErrorKind::Invalid, diagnostic)
    }

    pub(crate) fn in_input(mut self, input: usize) -> Self {
        self.diagnostic.input = Some(input);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = &self.diagnostic.text;
        f.write_str(text.strip_prefix("error: ").unwrap_or(text))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !f.alternate() {
            return fmt::Display::fmt(self, f);
        }
        f.debug_struct("Error")
            .field("kind", &self.kind)
            .field("diagnostic", &self.diagnostic)
            .field("warnings", &self.warnings)
            .finish()
    }
}

impl std::error::Error for Error {}

/// Gathers the messages of the calls that make one result.
pub(crate) struct Diags(Owned<sys::evc_diags>);

impl Diags {
    pub fn new() -> Result<Self> {
        // SAFETY: the object is new, and its function takes null.
        let diags = unsafe { Owned::new(sys::evc_diags_new(), sys::evc_diags_free) };
        if diags.raw().is_null() {
            return Err(Error::from_status(sys::EVC_NO_MEMORY));
        }
        Ok(Self(diags))
    }

    pub fn raw(&self) -> *mut sys::evc_diags {
        self.0.raw()
    }

    fn messages(&self, are_errors: bool) -> Vec<Diagnostic> {
        // SAFETY: the views last as long as `self`.
        unsafe {
            ffi::until_null(|i| sys::evc_diags_get(self.raw(), i))
                .filter(|&diag| ((*diag).severity == sys::EVC_SEVERITY_ERROR) == are_errors)
                .map(|diag| Diagnostic::copy(&*diag))
                .collect()
        }
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.messages(false)
    }

    pub fn check(&self, status: c_int) -> Result<()> {
        if status == sys::EVC_OK {
            return Ok(());
        }
        let mut error = match self.messages(true).pop() {
            Some(diagnostic) => Error::new(ErrorKind::from_raw(status), diagnostic),
            None => Error::from_status(status),
        };
        error.warnings = self.warnings();
        Err(error)
    }

    /// Runs a call that makes an object.
    ///
    /// # Safety
    /// If `call` succeeds, it has stored a new object whose function is `free`.
    pub unsafe fn make<T>(
        &self,
        free: unsafe extern "C" fn(*mut T),
        call: impl FnOnce(*mut sys::evc_diags, *mut *mut T) -> c_int,
    ) -> Result<Owned<T>> {
        let mut raw = ptr::null_mut();
        self.check(call(self.raw(), &mut raw))?;
        Ok(Owned::new(raw, free))
    }
}
