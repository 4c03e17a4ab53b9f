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
    let mut visit = |name| {
        let (server, address) = Server::launch(command.env_remove("PARLOR_NO_TABLES"));
        let user = User::new(name);
        (Pipe::over(user.start(&["pipe", &address])), user, server)
    };
    let explore = json!({"cmd": "explore", "game": "morris", "variant": "nine", "position": WON});
    let is_known = |pipe: &mut Pipe| pipe.ask(explore.clone())["moves"][0]["value"] == "win 39";
    let (mut pipe, _ada, _builder) = visit("ada");
    assert!(!is_known(&mut pipe));
    let cached = owner.home.path().join("endings/nine-mens-morris.table");
    assert!((0..10_000).any(|_| is_known(&mut pipe) && cached.exists()));

    let (mut pipe, _bob, _reader) = visit("bob");
    assert!(is_known(&mut pipe), "the first answer uses a cached table");
}
