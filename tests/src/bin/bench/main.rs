//! The load benchmark. It drives `parlor-server` as a separate process over loopback, and a bare relay
//! beside it in the same run.

mod browser;
mod bystander;
mod client;
mod flood;
mod floor;
mod kernel;
mod load;
mod nuisance;
mod peer;
mod race;
mod report;
mod scenarios;
mod script;
mod subject;
mod table;

use std::time::Duration;

use anyhow::Result;
use clap::{Parser, ValueEnum, value_parser};
use report::Report;
use scenarios::{Scale, Scenario};

/// Measures parlor-server against a bare tokio relay. Run it with --release.
#[derive(Parser)]
struct Cli {
    /// [default: all but soak and earlier]
    scenarios: Vec<Scenario>,
    /// Runs of each; the median and the spread are reported
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..=100))]
    runs: u32,
    /// Seconds for each measurement
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u64).range(1..=60))]
    seconds: u64,
    /// One brief run at a fiftieth of the size, to show that the benchmark works
    #[arg(long)]
    smoke: bool,
    #[arg(long)]
    json: bool,
    #[arg(long, hide = true)]
    be_the_floor: bool,
    #[arg(long, hide = true)]
    with_disk: bool,
    #[arg(long, hide = true)]
    drive: Option<String>,
}

fn main() -> Result<()> {
    let mut cli = Cli::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if cli.be_the_floor {
        return Ok(floor::serve(cli.with_disk)?);
    }
    subject::this_program()?;
    // Built now, while every core can help.
    parlor_tests::binary("parlor-server");
    if let Some(load) = cli.drive {
        return serde_json::from_str::<load::Load>(&load)?.drive();
    }
    if cli.scenarios.is_empty() {
        cli.scenarios.extend(
            Scenario::value_variants()
                .iter()
                .filter(|&&scenario| cli.smoke || scenario != Scenario::Soak)
                .filter(|&&scenario| scenario != Scenario::Earlier),
        );
    }
    let scale = if cli.smoke {
        Scale {
            time: Duration::from_millis(250),
            shrink: 50,
        }
    } else {
        Scale {
            time: Duration::from_secs(cli.seconds),
            shrink: 1,
        }
    };
    let (mut report, mut outcome) = (Report::default(), Ok(()));
    for scenario in cli.scenarios {
        let runs = if cli.smoke || scenario == Scenario::Soak {
            1
        } else {
            cli.runs
        };
        for run in 1..=runs {
            eprintln!("{scenario:?}: run {run} of {runs}");
            outcome = outcome.and_then(|()| scenario.run(scale, &mut report));
        }
    }
    println!(
        "{}",
        if cli.json {
            report.json().to_string()
        } else {
            report.table()
        }
    );
    outcome
}
