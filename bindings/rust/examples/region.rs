// SPDX-License-Identifier: MIT
//! Counts what it takes to fill 16 MiB of fresh memory.
//!
//!     cargo run --example region -- '{cycles,instructions}:u' ipc

fn main() -> evc::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let events = arguments.next().unwrap_or_else(|| "page-faults".into());
    let request = arguments.fold(evc::Request::from(events), evc::Request::metrics);

    let (memory, counts) = evc::measure(request, || vec![1_u8; 16 << 20])?;
    print!("{counts}");
    // An optimizer would leave out work whose result is never used.
    let sum: usize = memory.into_iter().map(usize::from).sum();
    println!("for {sum} bytes");
    Ok(())
}
