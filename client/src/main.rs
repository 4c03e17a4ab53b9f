use std::{
    io::{self, Write},
    process::ExitCode,
};

fn main() -> ExitCode {
    let Err(error) = parlor::run() else {
        return ExitCode::SUCCESS;
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    // A reader such as `head` that has seen enough is no failure.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let message = parlor_protocol::text::clean(&format!("{error:#}"));
    // The terminal may be gone.
    let _ = writeln!(io::stderr(), "parlor: {message}");
    ExitCode::FAILURE
}
