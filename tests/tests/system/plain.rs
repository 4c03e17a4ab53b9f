//! Plain mode at a terminal and in scripts, and input that tries to hold the client up.

use std::{fs, io::Read, sync::mpsc, thread};

use parlor_lessons::{Lesson, Task};
use parlor_tests::{JsonClient, PATIENCE, Server, Terminal, User};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use serde_json::json;

use crate::{Party, party, text};

const SIZE: (u16, u16) = (100, 60);
const ONITAMA: &str = include_str!("../../fixtures/onitama-1.txt");
const HOT_SEAT: [&str; 7] = ["play", "morris", "--p1", "me", "--p2", "me", "--plain"];

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn reset_asks_a_person_first_and_a_script_never() {
    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &HOT_SEAT, SIZE);
    terminal.wait_for("Player 1 [Put]").press("a\r");
    terminal.wait_for("Player 2 [Put]").press("reset\r");
    terminal.wait_for("so far? (y/n)").press("n\rhistory\r");
    terminal.wait_for("Actions so far: put a");
    terminal.press("reset\ry\r").wait_for("Back to ply 0.");

    let said = User::new("bob").says(&HOT_SEAT, "a\nreset\n");
    assert!(said.contains("Back to ply 0.") && !said.contains("(y/n)"));
}

#[test]
fn a_game_opened_from_the_record_is_read_only() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "morris", "seats": ["me", "me"]}));
    ada.play(&id, "a");
    let ended = ada.on(&id, "resign");
    let script = format!("watch {}\nundo\nreset\n", text(&id));
    let said = user.says(&["join", &server.address], script);
    assert_eq!(said.matches("but not changed").count(), 2, "{said}");
    assert_eq!(ada.on(&id, "watch")["rev"], ended["rev"]);
}

#[test]
fn a_hang_up_closes_cleanly_also_at_the_password() {
    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &HOT_SEAT, SIZE);
    terminal.wait_for("Player 1 [Put]").signal("HUP");
    assert!(terminal.ends_cleanly());

    let server = Server::start(&["--in-memory", "--password", "sesame"]);
    let mut terminal = Terminal::open(&ada, &["join", &server.address, "--plain"], SIZE);
    terminal.wait_for("Password:").signal("HUP");
    assert!(terminal.ends_cleanly());
}

#[test]
fn each_lesson_is_played_to_its_end_and_a_wrong_answer_is_told_the_right_one() {
    let said = User::new("ada").says(&["--plain"], "11\nmorris\nb\n");
    assert!(said.contains("Try this here: a"), "{said}");
    for variant in Lesson::ALL {
        let steps = Lesson::of(variant).steps;
        let answers = steps.iter().filter_map(|step| match step.task {
            Task::Play(action) | Task::Find(action) => Some(format!("{action}\n")),
            Task::Read | Task::Wait => None,
        });
        let answers: String = answers.collect();
        let script = format!(
            "lesson {} {variant}\nno idea at all\nboard\n{answers}",
            variant.game()
        );
        let said = User::new("ada")
            .says(&["--plain"], script)
            .replace('\n', " ");
        assert_eq!(said.matches("Sorry").count(), 1, "{said}");
        assert!(said.contains(steps.last().unwrap().text), "{said}");
    }
}

#[test]
fn a_match_that_begins_takes_neither_the_analysis_nor_the_line_that_is_being_typed() {
    let (server, ada) = (Server::start(&["--in-memory"]), User::new("ada"));
    let mut bob = User::new("bob").pipe(&server);
    let mut terminal = Terminal::open(&ada, &["join", &server.address, "--plain"], SIZE);
    terminal.wait_for("lobby>").press("analyse morris\r");
    let id = ada.pipe(&server).create(json!({"game": "morris"}));
    terminal
        .wait_for("analysis>")
        .press("k\rcomment a corner\rlist\r");
    terminal.wait_for("{a corner}").press("b");
    bob.on(&id, "join");
    terminal.wait_for("Press Enter").press("\r");
    terminal
        .wait_for("not saved:")
        .wait_for("Player 1 [Put]")
        .press("c\r");
    assert_eq!(bob.push(|it| it["ply"] == 1)["last"], "put c");
}

#[test]
fn a_password_can_be_corrected_and_is_not_shown() {
    let server = Server::start(&["--in-memory", "--password", "sésame"]);
    let (ada, join) = (User::new("ada"), ["join", &server.address, "--plain"]);
    let mut terminal = Terminal::open(&ada, &join, SIZE);
    terminal.wait_for("Password:").press("sésamy\x7fe\r");
    assert!(!terminal.wait_for("lobby>").text().contains("sam"));
    assert!(terminal.press("quit\r").ends_cleanly());
}

#[test]
fn a_host_whose_terminal_vanishes_without_a_signal_closes_cleanly() {
    let ada = User::new("ada");
    let like = ada.command("parlor", &[]);
    let mut command = CommandBuilder::new(like.get_program());
    command.args(["host", "--plain"]);
    command.env_clear();
    for (name, value) in like.get_envs() {
        command.env(name, value.unwrap());
    }
    command.set_controlling_tty(false);
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut reader = pty.master.try_clone_reader().unwrap();
    let mut shown = Vec::new();
    while !shown.ends_with(b"lobby> ") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    drop((reader, pty.master));

    let (sender, ended) = mpsc::channel();
    let mut killer = child.clone_killer();
    thread::spawn(move || sender.send(child.wait().unwrap()));
    let status = ended.recv_timeout(PATIENCE);
    if status.is_err() {
        killer.kill().unwrap();
    }
    assert!(status.unwrap().success());
}

#[test]
fn piped_utf_16_is_read_by_plain_mode_and_the_pipe() {
    let (server, ada) = (Server::start(&["--in-memory"]), User::new("ada"));
    let script = "\u{feff}a\r\nk\r\nhistory\r\n";
    assert!(ada.says(&HOT_SEAT, utf16(script)).contains("put a, put k"));
    let command = "\u{feff}{\"cmd\":\"list\",\"id\":\"李\"}\r\n";
    let said = ada.says(&["pipe", &server.address], utf16(command));
    assert!(
        said.contains("\"matches\"") && said.contains('李'),
        "{said}"
    );
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_with_its_line_unless_only_a_comment_is() {
    let ada = User::new("ada");
    let file = ada.home.path().join("game.txt");
    let latin_1: Vec<u8> = ONITAMA.chars().map(|letter| letter as u8).collect();
    for (bytes, line) in [(latin_1, "line 6:"), (utf16(ONITAMA), "line 1:")] {
        fs::write(&file, bytes).unwrap();
        let error = ada.is_refused("parlor", &["replay", "game.txt"]);
        assert!(error.contains(line) && error.contains("UTF-8"), "{error}");
    }
    fs::write(&file, [b"; d\xe9j\xe0 vu\n", ONITAMA.as_bytes()].concat()).unwrap();
    assert!(
        ada.says(&["replay", "game.txt"], "")
            .contains("0-1 resigned")
    );
}

#[test]
fn a_tag_of_a_megabyte_is_refused_or_passed_over_without_delay() {
    let ada = User::new("ada");
    let masters = "a9 ".repeat(300_000);
    let position = "x".repeat(1_000_000);
    let long_position =
        format!("[Game \"onitama\"]\n[Position \"{position}\"]\n[Masters \"{masters}\"]");
    fs::write(ada.home.path().join("position.txt"), long_position).unwrap();
    let (status, error) = ada.start(&["replay", "position.txt"]).finish();
    assert!(!status.success() && error.contains("too long"), "{error}");

    let long_masters = ONITAMA.replace("[Masters \"", &format!("[Masters \"{masters}"));
    fs::write(ada.home.path().join("masters.txt"), long_masters).unwrap();
    ada.start(&["replay", "masters.txt"]).until("0-1 resigned");
}

#[test]
fn a_signal_is_heard_while_a_file_is_being_read() {
    let ada = User::new("ada");
    for arguments in [["replay", "-"], ["identity", "import"]] {
        let mut process = ada.start(&arguments);
        // This is more than a pipe holds, so the program has begun to read when the write returns.
        process.write(" ".repeat(1 << 20));
        process.signal("TERM");
        assert_eq!(process.line(), None);
        assert!(process.finish().0.success());
    }
}

#[test]
fn a_game_says_whether_it_is_rated_and_what_it_did_to_the_ratings() {
    let server = Server::start(&["--in-memory"]);
    let (ada, mut bob) = (User::new("ada"), User::new("bob").pipe(&server));
    for (flags, stakes) in [(&[][..], "Rated"), (&["--casual"], "Casual")] {
        let play = [
            "play", "morris", "--p1", "me", "--p2", "open", "--clock", "5+3",
        ];
        let mut game = ada.start(&[&play[..], &["--server", &server.address], flags].concat());
        let heading = game.until("Match ");
        let id = json!(heading.split([' ', ':']).nth(1));
        bob.on(&id, "join");
        game.until(&format!("Player 2: bob   {stakes}"));
        game.write("a\n");
        bob.push(|event| event["match"] == id && event["ply"] == 1);
        bob.play(&id, "b");
        bob.on(&id, "resign");
        let first = game.until_any(&["Ratings: ", "Congratulation"]);
        assert_eq!(
            first.starts_with("Ratings: ada +"),
            stakes == "Rated",
            "{first}"
        );
    }
}

#[test]
fn a_puzzles_slower_win_is_told_from_a_wrong_answer() {
    let (server, user) = (Server::start(&["--in-memory"]), User::new("ada"));
    let mut ada = user.pipe(&server);
    let position = "..X../...../..Y../...../..... 2 cobra,mantis crane,elephant tiger";
    let id = ada.create(json!({"game": "onitama", "position": position, "seats": ["me", "me"]}));
    ada.play(&id, "crane c3 b2");
    ada.on(&id, "resign");
    let script = "puzzle onitama missed\ncrane c3 b2\nelephant c3 b4\n";
    let said = user.says(&["join", &server.address], script);
    let (slower, wrong) = said.split_once("puzzle> elephant").unwrap();
    assert!(
        slower.contains("That wins too") && !slower.contains("Your puzzle rating"),
        "{said}"
    );
    assert!(
        !wrong.contains("That wins too") && wrong.contains("Your puzzle rating"),
        "{said}"
    );
}
