// SPDX-License-Identifier: MIT
// A user of emitted Rust: `client attrs`, `client PAGES` and `client hop`, as in client.c. It
// counts the first output, and opens each of its events alone.
mod counters;

use std::io::Read;
use std::os::unix::io::FromRawFd;
use std::{arch::asm, time::Instant};
use std::{env, fs::File, mem, process, ptr, slice};

extern "C" {
    fn syscall(number: isize, ...) -> isize;
    fn prctl(option: i32, ...) -> i32;
    fn sched_getaffinity(task: i32, size: usize, cpus: *mut u64) -> i32;
    fn sched_setaffinity(task: i32, size: usize, cpus: *const u64) -> i32;
}

const PERF_EVENT_OPEN: isize = if cfg!(target_arch = "x86_64") { 298 } else { 241 };
const PR_TASK_PERF_EVENTS_ENABLE: i32 = 32;
const PR_SET_THP_DISABLE: i32 = 41;

fn attr_of(event: &counters::Event) -> counters::Attr {
    event.attr().unwrap_or_else(|error| {
        eprintln!("{}", error);
        process::exit(1)
    })
}

fn print_attrs() {
    for event in &counters::EVENTS {
        let mut attr = attr_of(event);
        assert_eq!(attr.size as usize, mem::size_of_val(&attr));
        attr.size = 128;
        let bytes = unsafe { slice::from_raw_parts(&attr as *const _ as *const u8, 128) };
        println!("{}", bytes.iter().map(|b| format!("{:02x}", b)).collect::<String>());
    }
}

fn open(event: &counters::Event) -> File {
    let fd = unsafe { syscall(PERF_EVENT_OPEN, &attr_of(event), 0isize, -1isize, -1isize, 0isize) };
    assert!(fd >= 0);
    unsafe { File::from_raw_fd(fd as i32) }
}

fn hop() {
    let mut all = 0u64;
    unsafe { sched_getaffinity(0, 8, &mut all) };
    for cpu in (0..64).filter(|cpu| all >> cpu & 1 != 0) {
        unsafe { sched_setaffinity(0, 8, &(1 << cpu)) };
        let start = Instant::now();
        while start.elapsed().as_millis() < 20 {
            unsafe { asm!(".rept 1000", "nop", ".endr") };
        }
    }
}

fn count(pages: usize) {
    let events = counters::EVENTS.iter().filter(|e| e.output == 0 && e.can_run());
    let files: Vec<_> = events.map(open).collect();
    unsafe { prctl(PR_SET_THP_DISABLE, 1isize, 0isize, 0isize, 0isize) };
    let mut memory = vec![0u8; (pages + 1) * 4096];
    unsafe { prctl(PR_TASK_PERF_EVENTS_ENABLE) };
    // The allocator has touched the first page.
    for page in memory.chunks_mut(4096).skip(1) {
        unsafe { ptr::write_volatile(&mut page[0], 1) };
    }
    if pages == 0 {
        hop();
    }
    let mut sum = 0;
    for mut file in &files {
        let mut reading = [0u8; 24];
        file.read_exact(&mut reading).unwrap();
        sum += u64::from_ne_bytes(reading[..8].try_into().unwrap());
    }
    eprintln!("{} {} {}", sum, counters::OUTPUTS[0].unit, counters::OUTPUTS[0].name);
}

fn main() {
    match env::args().nth(1).unwrap().as_str() {
        "attrs" => print_attrs(),
        pages => count(pages.parse().unwrap_or(0)),
    }
}
