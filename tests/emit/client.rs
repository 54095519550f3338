// SPDX-License-Identifier: MIT
// A user of emitted Rust: `client attrs` and `client PAGES`, as in client.c, for the first event.
mod counters;

use std::io::Read;
use std::os::unix::io::FromRawFd;
use std::{env, fs::File, mem, ptr, slice};

extern "C" {
    fn syscall(number: isize, ...) -> isize;
    fn prctl(option: i32, ...) -> i32;
}

const PERF_EVENT_OPEN: isize = if cfg!(target_arch = "x86_64") { 298 } else { 241 };
const PR_TASK_PERF_EVENTS_ENABLE: i32 = 32;
const PR_SET_THP_DISABLE: i32 = 41;

fn print_attrs() {
    for event in &counters::EVENTS {
        let mut attr = event.attr().unwrap();
        assert_eq!(attr.size as usize, mem::size_of_val(&attr));
        attr.size = 128;
        let bytes = unsafe { slice::from_raw_parts(&attr as *const _ as *const u8, 128) };
        println!("{}", bytes.iter().map(|b| format!("{:02x}", b)).collect::<String>());
    }
}

fn count(pages: usize) {
    let attr = counters::EVENTS[0].attr().unwrap();
    let fd = unsafe { syscall(PERF_EVENT_OPEN, &attr, 0isize, -1isize, -1isize, 0isize) };
    assert!(fd >= 0);
    unsafe { prctl(PR_SET_THP_DISABLE, 1isize, 0isize, 0isize, 0isize) };
    let mut memory = vec![0u8; (pages + 1) * 4096];
    unsafe { prctl(PR_TASK_PERF_EVENTS_ENABLE) };
    // The allocator has touched the first page.
    for page in memory.chunks_mut(4096).skip(1) {
        unsafe { ptr::write_volatile(&mut page[0], 1) };
    }
    let mut reading = [0u8; 24];
    unsafe { File::from_raw_fd(fd as i32) }.read_exact(&mut reading).unwrap();
    let value = u64::from_ne_bytes(reading[..8].try_into().unwrap());
    eprintln!("{} {} {}", value, counters::OUTPUTS[0].unit, counters::OUTPUTS[0].name);
}

fn main() {
    match env::args().nth(1).unwrap().parse() {
        Ok(pages) => count(pages),
        Err(_) => print_attrs(),
    }
}
