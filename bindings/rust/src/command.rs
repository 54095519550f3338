// SPDX-License-Identifier: MIT
//! Counting a command.

// clippy 1.63 finds such a constant inside of thread_local!.
#![allow(clippy::declare_interior_mutable_const)]

use crate::error::Diags;
use crate::ffi::{CStrings, Owned};
use crate::{Counts, Error, Plan, Result};
use evc_sys as sys;
use std::cell::Cell;
use std::ffi::OsStr;
use std::mem::size_of;
use std::os::raw::c_int;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::ptr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// How a command ran.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// From its `exec` on, with its threads and children.
    pub counts: Counts,
    /// How it ended.
    pub status: ExitStatus,
    /// Its time by the clock.
    pub elapsed: Duration,
    /// Its CPU time in user mode.
    pub user: Duration,
    /// Its CPU time in the kernel.
    pub system: Duration,
    /// Its largest resident size in bytes, which is at least what it had of this process's memory
    /// before its `exec`.
    pub peak_memory: u64,
}

const SIGPIPE: c_int = 13;
const SIG_DFL: usize = 0;

type ForkHandler = Option<extern "C" fn()>;

extern "C" {
    fn pthread_atfork(prepare: ForkHandler, parent: ForkHandler, child: ForkHandler) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
}

thread_local! {
    static IS_FORKING_COMMAND: Cell<bool> = const { Cell::new(false) };
}

/// A Rust program ignores SIGPIPE, and `exec` keeps that. Like `std::process`, undo it in the child
/// alone: in the parent, another thread may be writing to a pipe.
extern "C" fn restore_sigpipe() {
    if IS_FORKING_COMMAND.with(Cell::get) {
        // SAFETY: signal() may be called after a fork.
        unsafe { signal(SIGPIPE, SIG_DFL) };
    }
}

fn add_fork_handler() -> Result<()> {
    static IS_ADDED: Mutex<bool> = Mutex::new(false);

    let mut is_added = IS_ADDED.lock().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the handler takes no lock, and does nothing in a fork of anyone else's.
    if !*is_added && unsafe { pthread_atfork(None, None, Some(restore_sigpipe)) } != 0 {
        return Err(Error::from_status(sys::EVC_NO_MEMORY));
    }
    *is_added = true;
    Ok(())
}

fn fork(argv: &CStrings, diags: &Diags) -> Result<Owned<sys::evc_command>> {
    add_fork_handler()?;
    IS_FORKING_COMMAND.with(|is_forking| is_forking.set(true));
    // SAFETY: the words are only read, and the child never returns to Rust.
    let command = unsafe {
        diags.make(sys::evc_command_free, |diags, command| {
            sys::evc_command_fork(argv.raw().cast(), diags, command)
        })
    };
    IS_FORKING_COMMAND.with(|is_forking| is_forking.set(false));
    command
}

fn exit_status(end: &sys::evc_exit) -> ExitStatus {
    ExitStatus::from_raw(match end.signal {
        0 => end.status << 8,
        signal => signal,
    })
}

impl Plan {
    /// Runs a command to its end, and counts it. The plan must be for this machine.
    ///
    /// The first word is looked up in `PATH`. The command has this process's folder, environment
    /// and standard streams, and the default action for `SIGPIPE`. One that cannot be started is an
    /// error. One that fails is not: see its [`status`](Run::status).
    pub fn count_command(&self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Run> {
        let diags = Diags::new()?;
        let command = fork(&CStrings::new(words)?, &diags)?;
        let options = sys::evc_session_options {
            size: size_of::<sys::evc_session_options>(),
            command: command.raw(),
            flags: 0,
            aggregation: 0,
            cpus: ptr::null(),
            processes: ptr::null(),
            threads: ptr::null(),
            left_out: ptr::null(),
            cache_level: 0,
        };
        let mut end = ptr::null();
        // SAFETY: the session is dropped before its command and its plan, and after its views.
        unsafe {
            let session = diags.make(sys::evc_session_close, |diags, session| {
                sys::evc_session_open(self.target().raw(), self.raw(), &options, diags, session)
            })?;
            diags.check(sys::evc_session_start(session.raw(), diags.raw()))?;
            diags.check(sys::evc_command_release(command.raw(), diags.raw()))?;
            diags.check(sys::evc_command_wait(command.raw(), diags.raw(), &mut end))?;
            diags.check(sys::evc_session_stop(session.raw(), diags.raw()))?;
            diags.check(sys::evc_session_read(session.raw(), diags.raw()))?;

            let times = *sys::evc_session_times(session.raw());
            Ok(Run {
                counts: Counts::copy(
                    self,
                    &diags.warnings(),
                    |i| sys::evc_session_output(session.raw(), 0, i),
                    |i, value| sys::evc_session_metric(session.raw(), 0, i, value),
                )?,
                status: exit_status(&*end),
                elapsed: Duration::from_nanos(times.elapsed),
                user: Duration::from_nanos(times.user),
                system: Duration::from_nanos(times.system),
                peak_memory: (*end).peak_memory,
            })
        }
    }
}
