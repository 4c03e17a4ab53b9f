//! Measures several loads side by side. A machine's speed drifts from second to second, so they take short
//! turns and all meet the same conditions. Each is driven by a process of its own, since one process may not
//! have enough files open for them all.

use std::{process::Command, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use parlor_tests::Running;

use crate::{
    load::{Load, Measured},
    subject::this_program,
};

/// The pause before a turn, in which the kernel sends the acknowledgements that the last one left pending.
const SETTLING: Duration = Duration::from_millis(60);

/// The process that drives one load. It plays a turn for each line that it is sent.
struct Driver(Running);

impl Driver {
    /// Returns after a turn that warms everything up, and does not count.
    fn start(load: Load) -> Result<Self> {
        let mut command = Command::new(this_program()?);
        if load.earlier {
            // Only its own `bench` speaks an earlier server's wire.
            let folder = std::env::var_os("PARLOR_EARLIER").context("set PARLOR_EARLIER")?;
            let folder = std::fs::canonicalize(folder)?;
            let bench = folder.join("bench");
            ensure!(bench.exists(), "{} is missing", bench.display());
            command = Command::new(bench);
            command.env("PARLOR_PROGRAMS", folder);
        }
        let mut driver = Self(Running::start(
            command.arg("--drive").arg(serde_json::to_string(&load)?),
        ));
        driver.report().map(|_| driver)
    }

    fn turn(&mut self) -> Result<Measured> {
        std::thread::sleep(SETTLING);
        self.0.write("\n");
        self.report()
    }

    fn report(&mut self) -> Result<Measured> {
        match self.0.line_within(Duration::from_secs(300)) {
            Some(line) => Ok(serde_json::from_str(&line)?),
            None => bail!("{}", self.0.finish().1.trim()),
        }
    }
}

/// A driver that was killed could not stop its subject.
impl Drop for Driver {
    fn drop(&mut self) {
        self.0.finish();
    }
}

/// Gives each load `time` in all.
pub fn race<const N: usize>(loads: [Load; N], time: Duration) -> Result<[Measured; N]> {
    let mut drivers = loads
        .into_iter()
        .map(Driver::start)
        .collect::<Result<Vec<_>>>()?;
    let mut measured = Vec::new();
    let turn = loads.iter().map(|load| load.turn).min().unwrap_or(time);
    for _ in 0..time.as_millis().div_ceil(turn.as_millis()) {
        measured = drivers
            .iter_mut()
            .map(Driver::turn)
            .collect::<Result<_>>()?;
    }
    measured.try_into().ok().context("a load went unmeasured")
}
