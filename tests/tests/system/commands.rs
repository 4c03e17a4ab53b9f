//! Plain mode and the command lines.

use parlor_tests::{Server, User};
use serde_json::json;

use crate::{MORRIS_GAME, text};

fn answers(seats: &[usize]) -> String {
    MORRIS_GAME
        .iter()
        .filter(|(seat, _)| seats.contains(seat))
        .map(|(_, answer)| format!("{answer}\n"))
        .collect()
}

#[test]
fn plain_morris_has_the_prompts_and_refusals_of_the_rules() {
    let script = format!(
        "\u{feff}1\r\nHUMAN\r\n\r\nz\r\n{}",
        answers(&[0, 1])
            .to_uppercase()
            .replace('\n', " \r\n")
            .replacen("B E", "a\nB   E", 1)
    );
    let said = User::new("ada").says(&["play", "morris"], script);
    assert!(said.starts_with("Player 1: (1) human or (2) computer? 1\nPlayer 2: (1) human or (2) computer? HUMAN\n. --------- . --------- .    a --------- b --------- c\n"));
    assert!(
        said.contains("Player 1 [Put] (pos): \nPlayer 1 [Put] (pos): z\nInvalid Put-Movement.")
    );
    assert!(
        said.contains("Player 1 [Remove] (pos): K\n")
            && said.contains("Player 1 [Move] (from to): a\nInvalid Move-Movement.")
    );
    assert!(
        said.ends_with(
            "Player 2 has fewer than three men.\nCongratulation to the winner: Player 1!\n"
        ),
        "{said}"
    );
}

#[test]
fn piped_answers_wait_for_their_turn_across_a_network() {
    let (server, [ada, bob, cy]) = (Server::start(&[]), ["ada", "bob", "cy"].map(User::new));
    let mut first = ada.start(&["play", "morris", "--server", &server.address]);
    first.write(format!("1\n1\n{}", answers(&[0])));
    let invitation = first.until("parlor join");
    let id = invitation.rsplit(' ').next().unwrap();
    let mut watcher = cy.start(&["watch", &server.address, id]);
    watcher.until("a --------- b");
    let mut second = bob.start(&["join", &server.address, id]);
    second.write(format!("say good luck\n{}", answers(&[1])));
    first.until("<bob> good luck");
    watcher.until("Player 2 [Move] (from to): p o");
    for mut side in [first, second, watcher] {
        side.until("Congratulation to the winner: Player 1!");
        assert!(side.finish().0.success());
    }
}

#[test]
fn the_menu_plays_each_game_and_continues_it_later() {
    let ada = User::new("ada");
    let said = ada.says(
        &["--numeric"],
        "2\n0 2 1 2 crab\nmoves\nquit\n3\nD\nd\nd\n1\nquit\n1\n1\n2\nmode hvh\na\nundo\n",
    );
    for line in [
        "Spare, to 2",
        "4 0 3 1 mantis",
        "Your health: 90",
        "Back to ply 0.",
    ] {
        assert!(said.contains(line), "{line}: {said}");
    }
    let listed = ada.says(&[], "4\n1\n");
    assert!(
        listed.contains("Onitama, ply 1")
            && listed.contains("Actions so far: right, right, right, attack"),
        "{listed}"
    );
}

#[test]
fn a_host_goes_on_without_input_and_asks_before_it_quits() {
    let [ada, bob] = ["ada", "bob"].map(User::new);
    let mut host = ada.start(&["host"]);
    let address = host.until("listening on").replace("listening on ", "");
    assert!(
        host.until("Friends type")
            .ends_with(&format!("parlor join {address}"))
    );
    host.until("Fingerprint: ");
    let mut guest = parlor_tests::Pipe::over(bob.start(&["pipe", &address]));
    let id = guest.create(json!({"game": "tribe"}));
    host.until(text(&id));
    host.write("quit\nn\n");
    host.until("Matches still running: 1");
    assert_eq!(guest.play(&id, "down")["ply"], 1);
    host.write("quit\ny\n");
    assert!(host.finish().0.success());
    let (status, error) = guest.process.finish();
    assert!(
        status.code() == Some(1)
            && error.lines().count() == 1
            && error.contains("the host has stopped"),
        "{error}"
    );
}

#[test]
fn a_port_in_use_and_a_server_out_of_reach_are_one_clear_line() {
    let (mut server, ada) = (Server::start(&["--in-memory"]), User::new("ada"));
    assert!(
        ada.is_refused("parlor-server", &["--listen", &server.address])
            .contains("already in use")
    );
    assert!(
        ada.is_refused("parlor", &["join", &server.address, "zzzz"])
            .contains("no match zzzz")
    );
    server.process.signal("TERM");
    assert!(server.process.finish().0.success());
    // Port 1 is never handed out to a test that asks for any port.
    assert!(
        ada.is_refused("parlor", &["join", "127.0.0.1:1"])
            .contains("cannot reach")
    );
}

#[test]
fn wrong_usage_exits_with_2_and_help_has_examples() {
    let ada = User::new("ada");
    let wrong: [(_, &[&str]); 5] = [
        ("parlor", &["play", "chess"]),
        ("parlor", &["play", "morris", "--variant", "ten"]),
        ("parlor", &["--name", "best"]),
        ("parlor-server", &["--in-memory", "--data", "x"]),
        ("parlor-engine", &["perft", "morris", "deep"]),
    ];
    for (program, arguments) in wrong {
        assert_eq!(
            ada.run(program, arguments, "").status.code(),
            Some(2),
            "{arguments:?}"
        );
        assert!(
            String::from_utf8_lossy(&ada.run(program, &["--help"], "").stdout)
                .contains("Examples:")
        );
    }
}

#[test]
fn the_engine_counts_analyses_and_plays_an_outside_program() {
    let ada = User::new("ada");
    let engine = |arguments: &[&str], input: &str| {
        String::from_utf8(ada.run("parlor-engine", arguments, input).stdout).unwrap()
    };
    assert_eq!(
        engine(&["perft", "onitama", "3"], ""),
        "1 10\n2 120\n3 1476\n"
    );
    let won = "..X../..y../...../...../..Y.. 2 frog,horse mantis,ox dragon";
    let over = "..y../...../...../...../..Y.. 1 frog,horse dragon,mantis ox";
    assert_eq!(
        engine(
            &["analyse", "onitama", "--depth", "2"],
            &format!("{won}\r\n\n{over}")
        ),
        format!("{won}\twin 1\tox c4 c5\n{over}\tloss 0\t-\n")
    );
    let outside = format!(
        "cmd:{} analyse onitama --depth 3",
        parlor_tests::binary("parlor-engine").display()
    );
    assert_eq!(
        engine(
            &["match", "onitama", &outside, "random", "--games", "4"],
            ""
        ),
        "100.0% +/- 0.0 (+4 =0 -0)\n"
    );
}
