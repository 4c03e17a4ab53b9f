//! Ending tables on a server.

use parlor_tests::{JsonClient, Pipe, Server, User};
use serde_json::json;

/// A win in 39 turns, which no search finds.
const WON: &str = ".#..#.....###.@..@@..@#. 1 0 0";

#[test]
#[ignore = "builds the whole table"]
fn the_coach_answers_at_once_and_exactly_once_its_table_is_built() {
    let owner = User::new("owner");
    let mut command = owner.command("parlor-server", &["--in-memory"]);
    let (_server, address) = Server::launch(command.env_remove("PARLOR_NO_TABLES"));
    let ada = User::new("ada");
    let mut pipe = Pipe::over(ada.start(&["pipe", &address]));
    let explore = json!({"cmd": "explore", "game": "morris", "variant": "nine", "position": WON});
    let mut is_known = || pipe.ask(explore.clone())["moves"][0]["value"] == "win 39";
    assert!(!is_known());
    assert!((0..2000).any(|_| is_known()));
}
