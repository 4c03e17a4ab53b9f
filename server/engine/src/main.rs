use std::{io, process::ExitCode};

use clap::Parser;
use parlor_engine::cli::Cli;

fn main() -> ExitCode {
    match Cli::parse().run() {
        // A reader such as `head` that has seen enough is no failure.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_none_or(|e| e.kind() != io::ErrorKind::BrokenPipe) =>
        {
            eprintln!("parlor-engine: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
