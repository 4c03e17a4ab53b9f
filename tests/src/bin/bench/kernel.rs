//! Keeps the load generator and its subject on different cores. Left alone, the kernel now and then wakes the
//! subject behind the generator, and that wait of milliseconds would be most of every tail, the floor's too.

use std::sync::OnceLock;

use anyhow::Result;
use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

/// The generator's core, and the subject's. On a machine with one, they share it.
fn shares() -> Result<[CpuSet; 2]> {
    static ALLOWED: OnceLock<rustix::io::Result<CpuSet>> = OnceLock::new();
    let mut rest = (*ALLOWED.get_or_init(|| sched_getaffinity(None)))?;
    let Some(first) = (0..CpuSet::MAX_CPU).find(|&core| rest.is_set(core)).filter(|_| rest.count() > 1)
    else {
        return Ok([rest; 2]);
    };
    let mut own = CpuSet::new();
    own.set(first);
    rest.unset(first);
    Ok([own, rest])
}

/// Runs `start` on the subject's cores, which a process that it starts inherits, and then moves this thread
/// to the generator's.
pub fn apart<T>(start: impl FnOnce() -> T) -> Result<T> {
    let [generator, subject] = shares()?;
    sched_setaffinity(None, &subject)?;
    let started = start();
    sched_setaffinity(None, &generator)?;
    Ok(started)
}
