// SPDX-License-Identifier: MIT
//! Regions, by software events, which every machine has.

use evc::{Meter, Request, State, Target};
use std::os::raw::{c_int, c_long, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, thread};

const PROT_READ_WRITE: c_int = 3;
const MAP_PRIVATE_ANONYMOUS: c_int = 0x22;
const MADV_NOHUGEPAGE: c_int = 15;

/// What the first use of a page of code or stack may add to a count.
const SLACK: u64 = 50;

extern "C" {
    fn getpagesize() -> c_int;
    fn mmap(at: *mut u8, size: usize, prot: c_int, flags: c_int, fd: c_int, _: c_long) -> *mut u8;
    fn madvise(at: *mut c_void, size: usize, advice: c_int) -> c_int;
    fn munmap(at: *mut c_void, size: usize) -> c_int;
}

fn touch(pages: usize) {
    // SAFETY: it writes only to memory that it has mapped.
    unsafe {
        let page = getpagesize() as usize;
        let (size, flags) = (pages * page, MAP_PRIVATE_ANONYMOUS);
        let memory = mmap(ptr::null_mut(), size, PROT_READ_WRITE, flags, -1, 0);
        assert_ne!(memory as isize, -1);
        madvise(memory.cast(), size, MADV_NOHUGEPAGE);
        (0..pages).for_each(|i| memory.add(i * page).write_volatile(1));
        munmap(memory.cast(), size);
    }
}

/// Its plan and its target are dropped, but for what it keeps of them.
fn fault_meter() -> Meter {
    evc::compile("faults").unwrap().meter().unwrap()
}

fn faults(meter: &mut Meter) -> u64 {
    meter.counts().unwrap()["faults"].count.unwrap()
}

#[track_caller]
fn assert_about(count: u64, least: u64) {
    assert!((least..least + SLACK).contains(&count), "{count}");
}

#[test]
fn a_region_has_an_exact_count() {
    let mut meter = fault_meter();
    // The first region also faults in its code, and the kernel may move a page in any.
    let counts = (0..20).map(|_| {
        meter.reset();
        meter.measure(|| touch(100));
        faults(&mut meter)
    });
    assert_eq!(counts.min(), Some(100));
}

#[test]
fn regions_add_up_and_leave_out_the_rest() {
    let mut meter = fault_meter();
    meter.measure(|| touch(300));
    touch(1000);
    let mut region = meter.start();
    touch(200);
    assert_about(region.counts().unwrap()["faults"].count.unwrap(), 500);
    touch(100);
    region.stop();
    touch(1000);
    assert_about(faults(&mut meter), 600);
    assert!(meter.needs_system_call().is_some());
}

#[test]
fn a_panic_ends_the_region() {
    let mut meter = fault_meter();
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        meter.measure(|| {
            touch(300);
            panic::resume_unwind(Box::new(()))
        })
    }));
    assert!(outcome.is_err());
    let at_panic = faults(&mut meter);
    touch(1000);
    assert!(at_panic >= 300);
    assert_eq!(faults(&mut meter), at_panic);
}

#[test]
fn each_thread_has_its_own_count() {
    let plan = &evc::compile("faults").unwrap();
    thread::scope(|scope| {
        for pages in [200, 400, 600] {
            scope.spawn(move || {
                let mut meter = plan.meter().unwrap();
                meter.measure(|| touch(pages));
                assert_about(faults(&mut meter), pages as u64);
            });
        }
    });
}

#[test]
fn metrics_are_computed() {
    let request = Request::from("faults").metrics("twice=2*faults,never=faults/0");
    let (result, counts) = evc::measure(request, || (touch(500), 7).1).unwrap();
    let faults = counts["faults"].value.unwrap();
    assert_eq!(result, 7);
    assert_eq!(counts.metric("Twice"), Some(2.0 * faults));
    assert_eq!(counts.metric("never"), None);
    assert!(counts.metrics[1].reason.is_some());
    assert!(counts.to_string().contains(&format!(" {faults}  ")));
}

#[test]
fn what_was_not_counted_is_not_zero() {
    let request = Request::new().metrics("m=software@config\\=9999@ + 1");
    let counts = evc::measure(request, || ()).unwrap().1;
    let none = &counts.outputs[0];
    assert_eq!(none.state, State::NotSupported);
    assert_eq!((none.count, none.value, none.raw), (None, None, None));
    assert!(none.errno.is_some() && !none.notes[0].code.is_empty());
    assert_eq!(counts.metric("m"), None);
    assert!(counts.metrics[0]
        .reason
        .as_ref()
        .unwrap()
        .starts_with(&none.name));
    let table = counts.to_string();
    assert!(table.contains("<not supported>") && table.contains(&none.notes[0].message));

    let unused = fault_meter().counts().unwrap();
    assert_eq!(unused["faults"].state, State::NotCounted);
    assert_eq!(unused["faults"].count, None);
}

#[test]
fn a_short_time_is_not_shown_as_zero() {
    let mut clock = evc::measure("task-clock", || ()).unwrap().1["task-clock"].clone();
    for (value, shown) in [(0.0012, " 1.20e-3 "), (0.0, " 0.00 "), (7.171, " 7.17 ")] {
        clock.value = Some(value);
        assert!(clock.to_string().contains(shown), "{clock}");
    }
}

/// tests/bindings/rust.sh runs this both with privilege and without.
#[test]
fn a_fallback_to_user_mode_shows() {
    let counts = evc::measure("faults,faults:k", || touch(10)).unwrap().1;
    let is_refused = counts["faults:k"].state == State::NotPermitted;
    let label = if is_refused { "faults:u" } else { "faults" };
    assert_eq!(counts["faults"].flags.user_only(), is_refused);
    assert_eq!(counts["faults"].label, label);
    assert_eq!(counts.to_string().contains("(user mode only)"), is_refused);
}

#[test]
#[should_panic(expected = "only of [\"faults\"]")]
fn an_unknown_name_is_told_the_known_ones() {
    let _ = &fault_meter().counts().unwrap()["cycles"];
}

#[test]
fn a_plan_for_another_machine_is_not_counted() {
    let plan = Target::open("power9").unwrap().compile("faults").unwrap();
    assert!(plan.meter().unwrap_err().message().contains("power9"));
}
