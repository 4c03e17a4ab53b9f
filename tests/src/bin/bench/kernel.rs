//! What the benchmark asks of Linux. Elsewhere it builds, so that the tests do, and refuses to run.

#[cfg(not(target_os = "linux"))]
pub use elsewhere::*;
#[cfg(target_os = "linux")]
pub use linux::*;

#[cfg(target_os = "linux")]
mod linux {
    use std::{fs, sync::OnceLock, time::Duration};

    use anyhow::{Context, Result};
    use nix::{time::clock_getcpuclockid, unistd::Pid};
    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    /// The generator's core, and the subject's. On a machine with one, they share it.
    fn shares() -> Result<[CpuSet; 2]> {
        static ALLOWED: OnceLock<rustix::io::Result<CpuSet>> = OnceLock::new();
        let mut rest = (*ALLOWED.get_or_init(|| sched_getaffinity(None)))?;
        let Some(first) = (0..CpuSet::MAX_CPU)
            .find(|&core| rest.is_set(core))
            .filter(|_| rest.count() > 1)
        else {
            return Ok([rest; 2]);
        };
        let mut own = CpuSet::new();
        own.set(first);
        rest.unset(first);
        Ok([own, rest])
    }

    /// Runs `start` on the subject's cores, which a process that it starts inherits, and then moves this
    /// thread to the generator's. Left alone, the kernel now and then wakes the subject behind the generator,
    /// and that wait of milliseconds would be most of every tail, the floor's too.
    pub fn apart<T>(start: impl FnOnce() -> T) -> Result<T> {
        let [generator, subject] = shares()?;
        sched_setaffinity(None, &subject)?;
        let started = start();
        sched_setaffinity(None, &generator)?;
        Ok(started)
    }

    /// Lowers this thread's priority.
    pub fn give_way() -> Result<()> {
        Ok(rustix::process::setpriority_process(None, 19)?)
    }

    /// The time that all of a process's threads have spent on a processor, in the kernel too.
    pub fn cpu(process: u32) -> Result<Duration> {
        Ok(clock_getcpuclockid(Pid::from_raw(process.try_into()?))?
            .now()?
            .into())
    }

    pub fn resident_kib(process: u32) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{process}/status"))?;
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use anyhow::{Result, bail};

    const WHY: &str = "the benchmark needs Linux";

    pub fn apart<T>(_: impl FnOnce() -> T) -> Result<T> {
        bail!(WHY)
    }

    pub fn give_way() -> Result<()> {
        bail!(WHY)
    }

    pub fn cpu(_: u32) -> Result<std::time::Duration> {
        bail!(WHY)
    }

    pub fn resident_kib(_: u32) -> Result<f64> {
        bail!(WHY)
    }
}
