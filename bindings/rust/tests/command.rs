// SPDX-License-Identifier: MIT
//! Commands. A fork makes its parent's pages fault again, so regions are tested in another program.

use evc::{ErrorKind, Request};
use std::fs;
use std::os::unix::process::ExitStatusExt;

const SIGPIPE: i32 = 13;

#[test]
fn a_command_is_counted() {
    let plan = evc::compile(Request::from("faults").metrics("half=faults/2")).unwrap();
    let run = plan.count_command(["sh", "-c", "exit 3"]).unwrap();
    let faults = run.counts["faults"].value.unwrap();
    assert_eq!(run.status.code(), Some(3));
    assert!(faults > 0.0 && run.peak_memory > 0 && !run.elapsed.is_zero());
    assert_eq!(run.counts.metric("half"), Some(faults / 2.0));
}

#[test]
fn a_command_that_cannot_start_is_an_error() {
    let plan = evc::compile("faults").unwrap();
    let error = plan.count_command(["/no/such/program"]).unwrap_err();
    assert_eq!((error.kind(), error.code()), (ErrorKind::System, "command"));
    for words in [&[][..], &["true", "a\0b"]] {
        let error = plan.count_command(words).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
    }
}

#[test]
fn a_command_dies_of_sigpipe_and_its_parent_does_not() {
    let plan = evc::compile("faults").unwrap();
    let run = plan.count_command(["sh", "-c", "kill -PIPE $$"]).unwrap();
    assert_eq!(run.status.signal(), Some(SIGPIPE));

    let status = fs::read_to_string("/proc/self/status").unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = u64::from_str_radix(ignored.unwrap().trim(), 16).unwrap();
    assert_ne!(ignored & 1 << (SIGPIPE - 1), 0);
}

#[test]
fn a_plan_for_another_machine_runs_nothing() {
    let plan = evc::Target::open("power9").unwrap().compile("faults");
    let error = plan.unwrap().count_command(["true"]).unwrap_err();
    assert!(error.message().contains("power9"));
}
