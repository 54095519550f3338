// SPDX-License-Identifier: MIT
//! The machine that events are compiled for.

use crate::error::Diags;
use crate::ffi::{self, CStrings, Owned};
use crate::{Diagnostic, Result};
use evc_sys as sys;
use std::ffi::{OsStr, OsString};
use std::mem::size_of;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::Arc;

/// A machine: this one, a built-in one, or a snapshot of one.
///
/// It keeps what it reads, so open a new one to see a change in the machine. A clone is the same
/// target. Threads may share it, and their calls then take turns.
#[derive(Clone, Debug)]
pub struct Target(Arc<Opened>);

#[derive(Debug)]
struct Opened {
    target: Owned<sys::evc_target>,
    warnings: Vec<Diagnostic>,
}

/// A target in the format that [`Target::open`] reads from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// The contents for the file.
    pub text: String,
    /// What the library warned of.
    pub warnings: Vec<Diagnostic>,
}

impl Target {
    /// This machine.
    pub fn host() -> Result<Self> {
        TargetOptions::new().open()
    }

    /// One of the [built-in machines](Self::builtin_names), or a snapshot file.
    pub fn open(name: impl AsRef<OsStr>) -> Result<Self> {
        TargetOptions::new().name(name).open()
    }

    /// The names of the built-in machines, such as `"intel-alderlake"`.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        // SAFETY: it takes any index, and the names are static.
        ffi::until_null(|i| unsafe { sys::evc_target_builtin(i) })
            .map(|name| unsafe { ffi::static_text(name) })
    }

    /// What the opening warned of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// Describes the target, but for its tracepoints.
    pub fn snapshot(&self) -> Result<Snapshot> {
        self.snapshot_with(0)
    }

    /// Describes the target and its tracepoints, which needs tracefs.
    pub fn snapshot_with_tracepoints(&self) -> Result<Snapshot> {
        self.snapshot_with(sys::EVC_SNAPSHOT_TRACEPOINTS)
    }

    fn snapshot_with(&self, flags: u64) -> Result<Snapshot> {
        let size = size_of::<sys::evc_snapshot_options>();
        let options = sys::evc_snapshot_options { size, flags };
        let diags = Diags::new()?;
        let mut raw = ptr::null_mut();
        // SAFETY: after a success the text is ours, for free().
        let text = unsafe {
            let status = sys::evc_target_snapshot(self.raw(), &options, diags.raw(), &mut raw);
            diags.check(status)?;
            let text = ffi::text(raw);
            ffi::free(raw.cast());
            text
        };
        let warnings = diags.warnings();
        Ok(Snapshot { text, warnings })
    }

    pub(crate) fn raw(&self) -> *mut sys::evc_target {
        self.0.target.raw()
    }
}

/// How to open a [`Target`] from other sources than the usual ones.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct TargetOptions {
    name: Option<OsString>,
    cpu_id: Option<String>,
    catalogs: Vec<PathBuf>,
    catalog_folders: Vec<PathBuf>,
    cache_folder: Option<PathBuf>,
    snapshot: Option<Vec<u8>>,
    sysfs_root: Option<PathBuf>,
    procfs_root: Option<PathBuf>,
}

impl TargetOptions {
    /// This machine, with the built-in tables.
    pub fn new() -> Self {
        Self::default()
    }

    /// A built-in machine or a snapshot file, in place of this machine.
    pub fn name(mut self, name: impl AsRef<OsStr>) -> Self {
        self.name = Some(name.as_ref().to_owned());
        self
    }

    /// The contents of a snapshot, in place of this machine. A name is then only for messages.
    pub fn snapshot(mut self, contents: impl Into<Vec<u8>>) -> Self {
        self.snapshot = Some(contents.into());
        self
    }

    /// Where this machine's sysfs is mounted, as at `/host/sys` in a container.
    pub fn sysfs_root(mut self, folder: impl AsRef<Path>) -> Self {
        self.sysfs_root = Some(folder.as_ref().to_owned());
        self
    }

    /// Where this machine's procfs is mounted.
    pub fn procfs_root(mut self, folder: impl AsRef<Path>) -> Self {
        self.procfs_root = Some(folder.as_ref().to_owned());
        self
    }

    /// Whose tables to use: `"GenuineIntel-6-55-4"`, or `"skylakex"`.
    pub fn cpu_id(mut self, cpu_id: impl Into<String>) -> Self {
        self.cpu_id = Some(cpu_id.into());
        self
    }

    /// Adds a file of events, which come before the built-in ones.
    pub fn catalog(mut self, file: impl AsRef<Path>) -> Self {
        self.catalogs.push(file.as_ref().to_owned());
        self
    }

    /// Adds a folder of installed catalogs, which add to the built-in tables. It need not exist.
    pub fn catalog_folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.catalog_folders.push(folder.as_ref().to_owned());
        self
    }

    /// Where to keep packed copies of catalogs, which open much sooner.
    pub fn cache_folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.cache_folder = Some(folder.as_ref().to_owned());
        self
    }

    /// Opens the target.
    pub fn open(&self) -> Result<Target> {
        let name = ffi::optional_c_string(&self.name)?;
        let cpu_id = ffi::optional_c_string(&self.cpu_id)?;
        let catalogs = CStrings::new(&self.catalogs)?;
        let catalog_folders = CStrings::new(&self.catalog_folders)?;
        let cache_folder = ffi::optional_c_string(&self.cache_folder)?;
        let sysfs_root = ffi::optional_c_string(&self.sysfs_root)?;
        let procfs_root = ffi::optional_c_string(&self.procfs_root)?;
        let snapshot = self.snapshot.as_deref();
        let options = sys::evc_target_options {
            size: size_of::<sys::evc_target_options>(),
            name: ffi::or_null(&name),
            catalogs: catalogs.raw(),
            cpu_id: ffi::or_null(&cpu_id),
            catalog_folders: catalog_folders.raw(),
            cache_folder: ffi::or_null(&cache_folder),
            snapshot: snapshot.map_or(ptr::null(), |bytes| bytes.as_ptr().cast()),
            snapshot_size: snapshot.map_or(0, <[u8]>::len),
            sysfs_root: ffi::or_null(&sysfs_root),
            procfs_root: ffi::or_null(&procfs_root),
        };
        let diags = Diags::new()?;
        // SAFETY: the strings outlive the call, which copies them.
        let target = unsafe {
            diags.make(sys::evc_target_close, |diags, target| {
                sys::evc_target_open(&options, diags, target)
            })
        }?;
        let warnings = diags.warnings();
        Ok(Target(Arc::new(Opened { target, warnings })))
    }
}
