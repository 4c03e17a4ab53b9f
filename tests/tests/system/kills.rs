//! SIGKILL during play loses no action that a client saw, and doubles none.

use std::fs;

use parlor_games::{AnyGame, Dice, Start, Stream};
use parlor_protocol::{Play, Variant};
use parlor_tests::{JsonClient, Pipe, Server, User};
use serde_json::{Value, json};

use crate::{Party, party, text};

/// A match whose whole course is known beforehand from its seed, dice included.
struct Scripted {
    id: Value,
    actions: Vec<String>,
    positions: Vec<String>,
    seen: usize,
}

impl Scripted {
    fn create(pipe: &mut Pipe, variant: Variant, seed: u64) -> Self {
        let (mut game, mut dice) = (
            AnyGame::new(Start::new(variant, seed)).unwrap(),
            Dice::new(seed, Stream::Computer(0)),
        );
        let (mut actions, mut positions) = (Vec::new(), vec![game.position()]);
        while let Some(action) = dice.pick(&game.actions()).filter(|_| actions.len() < 600) {
            game = game
                .play(game.read(&Play::Action(action)).unwrap())
                .unwrap();
            actions.push(action.to_string());
            positions.push(game.position());
        }
        let seats = vec!["me"; variant.game().seats()];
        let id = pipe.create(
            json!({"game": variant.game().as_str(), "variant": variant.as_str(), "seed": seed, "seats": seats}),
        );
        Self {
            id,
            actions,
            positions,
            seen: 0,
        }
    }

    fn left(&self) -> usize {
        self.actions.len() - self.seen
    }

    /// Checks what the server has kept, and counts its plies.
    fn check(&self, pipe: &mut Pipe) -> usize {
        let state = pipe.on(&self.id, "watch");
        let kept = state["ply"].as_u64().unwrap() as usize;
        assert!(
            kept >= self.seen,
            "{}: saw {}, but {kept} were kept",
            self.id,
            self.seen
        );
        assert_eq!(
            (&state["rev"], &state["actions"]),
            (&json!(kept), &json!(self.actions[..kept]))
        );
        assert_eq!(text(&state["position"]), self.positions[kept]);
        kept
    }
}

/// Someone who plays one match after another.
struct Player {
    user: User,
    pipe: Pipe,
    variant: Variant,
    game: Scripted,
}

struct Ordeal {
    server: Server,
    players: Vec<Player>,
    played_out: Vec<Scripted>,
    dice: Dice,
    /// How often a kill has come with moves still on their way.
    cut_short: usize,
}

impl Ordeal {
    fn new(players: u64) -> Self {
        let server = Server::start(&["--max-rate", "0"]);
        let variants = [Variant::Six, Variant::Deck, Variant::Generated]
            .into_iter()
            .cycle();
        let seat = |(number, variant)| {
            let user = User::new(&format!("player {number}"));
            let mut pipe = user.pipe(&server);
            Player {
                game: Scripted::create(&mut pipe, variant, number),
                user,
                pipe,
                variant,
            }
        };
        let players = (0..players).zip(variants).map(seat).collect();
        Self {
            server,
            players,
            played_out: Vec::new(),
            dice: Dice::new(1, Stream::Rolls),
            cut_short: 0,
        }
    }

    /// Everyone sends up to `ahead` moves at once, and the kill comes while one of them reads the replies.
    fn kill_during(&mut self, ahead: usize) {
        for Player { pipe, game, .. } in &mut self.players {
            for (rev, action) in game.actions.iter().enumerate().skip(game.seen).take(ahead) {
                pipe.send(json!({"cmd": "move", "match": game.id, "move": action, "rev": rev}));
            }
        }
        let sent: Vec<_> = self
            .players
            .iter()
            .map(|it| it.game.seen + it.game.left().min(ahead))
            .collect();
        let Player { pipe, game, .. } = &mut self.players[self.dice.below(sent.len())];
        for _ in 0..self.dice.below(ahead / 2).min(game.left()) {
            game.seen = pipe.reply()["rev"].as_u64().unwrap() as usize;
        }
        self.server.restart();
        for (
            Player {
                user,
                pipe,
                variant,
                game,
            },
            sent,
        ) in self.players.iter_mut().zip(sent)
        {
            while let Some(event) = pipe.read() {
                if event["match"] == game.id {
                    game.seen = event["rev"].as_u64().map_or(game.seen, |rev| rev as usize);
                }
            }
            *pipe = user.pipe(&self.server);
            let kept = game.check(pipe);
            self.cut_short += usize::from(kept < sent && kept < game.seen + 5);
            game.seen = kept;
            if game.left() == 0 {
                let next = Scripted::create(pipe, *variant, self.dice.below(1 << 30) as u64);
                self.played_out.push(std::mem::replace(game, next));
            }
        }
    }

    fn check_old_matches(&mut self) {
        for game in &self.played_out {
            game.check(&mut self.players[0].pipe);
        }
    }
}

#[test]
fn a_hundred_kills_lose_and_double_nothing() {
    let mut ordeal = Ordeal::new(3);
    (0..100).for_each(|_| ordeal.kill_during(30));
    ordeal.check_old_matches();
    assert!(ordeal.cut_short > 50, "the kills must land during play");
}

#[test]
#[ignore = "it takes tens of thousands of synced moves"]
fn nor_do_kills_while_the_journal_is_folded_and_the_log_checkpointed() {
    let mut ordeal = Ordeal::new(9);
    let file = ordeal.server.data().join("parlor.db");
    let size = || fs::metadata(&file).unwrap().len();
    let folded = || {
        let sql = rusqlite::Connection::open(&file).unwrap();
        sql.query_row("SELECT count(*) FROM logs", [], |row| row.get::<_, u32>(0))
            .unwrap()
    };
    // Only a checkpoint makes the file itself grow.
    let (at_first, mut kills) = (size(), 0);
    while folded() < 100 || size() == at_first {
        assert!(
            kills < 500,
            "{} matches are folded, and the file has {} bytes",
            folded(),
            size()
        );
        ordeal.kill_during(400);
        kills += 1;
    }
    ordeal.check_old_matches();
    assert!(ordeal.cut_short > kills, "the kills must land during play");
}

#[test]
fn a_computer_carries_on_after_a_kill_with_the_same_dice() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    let fields =
        |pace| json!({"game": "morris", "seed": 3, "seats": ["random", "me"], "pace_ms": pace});
    ada.create(fields(0));
    let expected = ada.push(|event| event["ply"] == 1)["last"].clone();
    let id = ada.create(fields(300));
    server.restart();
    assert_eq!(
        user.pipe(&server)
            .push(|event| event["match"] == id && event["ply"] == 1)["last"],
        expected
    );
}
