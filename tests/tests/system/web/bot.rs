//! The bot in the docs that needs no Parlor program.

use std::{env, process::Command};

use parlor_games::{Dice, Stream};
use parlor_tests::{JsonClient, Running, Server, User, api::Api};
use serde_json::json;

use crate::{listing, random_move, text};

#[test]
#[ignore = "needs Python with websockets; PARLOR_PYTHON can name it"]
fn the_websocket_bot_plays_to_the_end_and_keeps_its_name() {
    let source = listing(
        include_str!("../../../../docs/bots.md"),
        "python",
        "websockets",
    );
    let (server, user) = (Server::start(&["--in-memory"]), User::new("bot"));
    let mut ada = Api::named(&server.address, "ada");
    let mut dice = Dice::new(1, Stream::Rolls);
    for _ in 0..2 {
        ada.ask(json!({"cmd": "quick", "game": "morris"}));
        let mut python = Command::new(env::var_os("PARLOR_PYTHON").unwrap_or("python3".into()));
        python.args(["-c", source, &server.address]).env_clear();
        python.envs(env::var_os("PATH").map(|path| ("PATH", path)));
        let mut bot = Running::start(python.current_dir(user.home.path()));

        let mut state = ada.push(|event| event["event"] == "state" && event["result"].is_null());
        while state["result"].is_null() {
            let rev = state["rev"].as_u64();
            state = if state["turn"] == state["yours"][0] {
                ada.ask(random_move(&state, &mut dice))
            } else {
                ada.push(|event| event["rev"].as_u64() > rev)
            };
        }
        assert_eq!(bot.line().as_deref(), Some(text(&state["outcome"])));
        let (status, errors) = bot.finish();
        assert!(status.success() && errors.is_empty(), "{errors}");
        ada.ask(json!({"cmd": "leave", "match": state["match"]}));
        ada.pushes.clear();
    }
}
