// SPDX-License-Identifier: MIT
//! Measuring regions of the calling thread's own code.

use crate::error::Diags;
use crate::ffi::Owned;
use crate::{Counts, Diagnostic, Note, Plan, Request, Result};
use evc_sys as sys;
use std::os::raw::c_int;
use std::ptr;

/// Counts events, or a whole [`Request`], in this thread while `region` runs.
///
/// It compiles and opens them at each call. To measure many regions, keep a [`Meter`].
pub fn measure<T>(request: impl Into<Request>, region: impl FnOnce() -> T) -> Result<(T, Counts)> {
    let mut meter = crate::compile(request)?.meter()?;
    let result = meter.measure(region);
    Ok((result, meter.counts()?))
}

impl Plan {
    /// Opens a stopped meter for the calling thread. The plan must be for this machine. An event
    /// that the kernel refuses is no error: its count says why.
    pub fn meter(&self) -> Result<Meter> {
        let diags = Diags::new()?;
        // SAFETY: the meter keeps the plan alive.
        let meter = unsafe {
            diags.make(sys::evc_meter_close, |diags, meter| {
                sys::evc_meter_open(self.target().raw(), self.raw(), 0, diags, meter)
            })
        }?;
        Ok(Meter {
            meter,
            plan: self.clone(),
            warnings: diags.warnings(),
        })
    }
}

/// A plan's counters, for the thread that opened them. Its regions add up, and beginning or ending
/// one allocates nothing.
///
/// It is not `Send`. Send the plan, and open a meter in each thread:
///
/// ```
/// let plan = evc::compile("page-faults").unwrap();
/// # let thread =
/// std::thread::spawn(move || drop(plan.meter()));
/// # thread.join().unwrap();
/// ```
///
/// ```compile_fail,E0277
/// let meter = evc::compile("page-faults").unwrap().meter();
/// std::thread::spawn(move || drop(meter));
/// ```
///
/// Nor is it `Sync`:
///
/// ```compile_fail,E0277
/// let meter = evc::compile("page-faults").unwrap().meter();
/// std::thread::scope(|scope| drop(scope.spawn(|| meter.is_ok())));
/// ```
///
/// # Panics
///
/// The child of a `fork()` may drop its copy. Measuring with it panics.
#[derive(Debug)]
pub struct Meter {
    // Fields are dropped in order, and the plan must outlive the meter.
    meter: Owned<sys::evc_meter>,
    plan: Plan,
    warnings: Vec<Diagnostic>,
}

#[inline]
fn assert_own(status: c_int) {
    assert!(status == sys::EVC_OK, "the meter is the parent process's");
}

impl Meter {
    /// Counts while `region` runs. If that panics, the region ends as the stack unwinds.
    #[inline]
    pub fn measure<T>(&mut self, region: impl FnOnce() -> T) -> T {
        let _region = self.start();
        region()
    }

    /// Counts until the result is dropped.
    #[inline]
    pub fn start(&mut self) -> Region<'_> {
        // SAFETY: here and below, `self` owns the meter and is borrowed.
        assert_own(unsafe { sys::evc_meter_start(self.meter.raw(), ptr::null_mut()) });
        Region(self)
    }

    /// The sum of the regions since the opening, or the last reset.
    pub fn counts(&mut self) -> Result<Counts> {
        let meter = self.meter.raw();
        // SAFETY: the views are copied before any call that changes them.
        unsafe {
            assert_own(sys::evc_meter_read(meter, ptr::null_mut()));
            Counts::copy(
                &self.plan,
                &self.warnings,
                |i| sys::evc_meter_output(meter, i),
                |i, value| sys::evc_meter_metric(meter, i, value),
            )
        }
    }

    /// Forgets what has been counted.
    pub fn reset(&mut self) {
        // SAFETY: as above.
        assert_own(unsafe { sys::evc_meter_reset(self.meter.raw(), ptr::null_mut()) });
    }

    /// Why beginning or ending a region would now take a system call, or `None` if it would not.
    pub fn needs_system_call(&self) -> Option<Note> {
        let mut why = ptr::null();
        // SAFETY: if the answer is no, `why` is a view of the meter.
        unsafe {
            let in_user_space = sys::evc_meter_in_user_space(self.meter.raw(), &mut why);
            (!in_user_space).then(|| Note::copy(why))
        }
    }

    /// What it counts.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the opening warned of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// A region that is being counted. It ends when this is dropped.
///
/// It is not `Send`, so neither is a future that holds one across an `await`.
///
/// ```compile_fail,E0277
/// let mut meter = evc::compile("page-faults").unwrap().meter().unwrap();
/// let region = meter.start();
/// std::thread::scope(|scope| drop(scope.spawn(move || drop(region))));
/// ```
#[derive(Debug)]
#[must_use = "the region ends when this is dropped"]
pub struct Region<'meter>(&'meter mut Meter);

impl Region<'_> {
    /// The meter's counts so far. The region goes on, and counts the copying too.
    pub fn counts(&mut self) -> Result<Counts> {
        self.0.counts()
    }

    /// Ends the region.
    #[inline]
    pub fn stop(self) {}
}

impl Drop for Region<'_> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the meter is borrowed. This fails only in a forked child, with nothing to stop.
        unsafe { sys::evc_meter_stop(self.0.meter.raw(), ptr::null_mut()) };
    }
}
