use std::process::ExitCode;

use clap::Parser;
use parlor_server::cli::Cli;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("parlor-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}
