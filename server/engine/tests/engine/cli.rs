//! The `parlor-engine` command, run as a user runs it.

use std::{fs, path::Path, process::Command};

const WON: &str = "..X../..y../...../...../..Y.. 2 frog,horse mantis,ox dragon";

pub struct Run {
    pub succeeded: bool,
    pub out: String,
    pub errors: String,
}

pub fn run_in(home: &Path, arguments: &[&str], input: &[u8]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_parlor-engine"))
        .args(arguments)
        .env("PARLOR_HOME", home)
        .stdin(file.reopen().unwrap())
        .output()
        .unwrap();
    Run {
        succeeded: output.status.success(),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(arguments: &[&str], input: &[u8]) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

fn answer() -> String {
    format!("{WON}\twin 1\tox c4 c5\n")
}

#[test]
fn analyse_reads_each_usual_encoding() {
    let marked = format!("\u{feff}{WON}\r\n");
    let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for input in [WON.into(), marked.into_bytes(), little, big] {
        let run = run(&["analyse", "onitama"], &input);
        assert!(run.succeeded, "{}", run.errors);
        assert_eq!(run.out, answer());
    }
}

#[test]
fn analyse_refuses_an_overlong_line_and_goes_on() {
    let input = format!("{}\n{WON}\n", "x".repeat(1 << 20));
    let run = run(&["analyse", "onitama"], input.as_bytes());
    assert!(!run.succeeded);
    assert!(
        run.errors
            .starts_with("line 1: a line has at most 65536 bytes\n")
    );
    assert_eq!(run.out, answer());
}

#[test]
fn analyse_takes_no_more_threads_than_there_are_cores() {
    let run = run(&["analyse", "onitama", "--threads", "255"], WON.as_bytes());
    let cores = parlor_engine::cores();
    assert_eq!(
        run.errors.contains(&format!("--threads {cores},")),
        cores < 255
    );
    assert_eq!(run.out, answer());
}

#[test]
fn puzzles_repeat_by_seed_and_are_lines_that_analyse_agrees_with() {
    let puzzles = |seed| run(&["puzzles", "onitama", "--count", "3", "--seed", seed], b"").out;
    let lines = puzzles("5");
    assert_eq!(lines.lines().count(), 3);
    assert_eq!(lines, puzzles("5"));
    assert_ne!(lines, puzzles("6"));
    let positions: Vec<&str> = lines
        .lines()
        .flat_map(|line| line.split('\t').next())
        .collect();
    let analysed = run(
        &["analyse", "onitama", "--depth", "11"],
        positions.join("\n").as_bytes(),
    );
    assert_eq!(analysed.out, lines);
}

#[test]
fn solve_says_at_once_what_has_no_table() {
    let large =
        "xxxXxxx/......./......./......./......./......./yyyYyyy 1 crab,horse mantis,ox dragon";
    for (arguments, cause) in [
        (&["solve", "tribe"][..], "tribe has hidden dice"),
        (
            &["solve", "onitama", "--variant", "deck"],
            "give a --position",
        ),
        (
            &["solve", "onitama", "--position", large],
            "larger Onitama boards",
        ),
    ] {
        let run = run(arguments, b"");
        assert!(
            !run.succeeded && run.errors.contains(cause),
            "{}",
            run.errors
        );
    }
}
