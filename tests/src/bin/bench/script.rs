//! Random legal games, worked out before the clock starts. Checking an update is then a comparison of bytes,
//! and Parlor's players cost no more to drive than the floor's. A slower generator makes any server look
//! slower, the floor too.

use anyhow::{Context, Result};
use parlor_games::{AnyGame, Dice, Start, Stream, Table};
use parlor_protocol::{
    Action, Event, Id, MAX_PLIES, MatchEvent, Run, Seat, Update, Variant, View, wire,
};

/// The seed of every match.
pub const SEED: u64 = 0;
const GAMES: usize = 256;
/// The bytes that say that an event is about a match, and is an update.
const TAGS: usize = 2;

pub struct Ply {
    pub seat: Seat,
    pub action: Action,
    /// The update that must follow, encoded, with the match's id cut out from after its tags.
    update: Vec<u8>,
}

impl Ply {
    /// `id` is encoded, and `event` is a frame without its length and its delivery.
    pub fn is_followed_by(&self, event: &[u8], id: &[u8]) -> bool {
        let (tag, rest) = self.update.split_at(TAGS);
        event
            .strip_prefix(tag)
            .and_then(|event| event.strip_prefix(id))
            == Some(rest)
    }

    /// The length of the update's whole frame.
    pub fn frame_len(&self, id: &[u8]) -> usize {
        wire::PREFIX + 1 + self.update.len() + id.len()
    }
}

pub struct Scripts {
    pub variant: Variant,
    games: Vec<Vec<Ply>>,
}

impl Scripts {
    pub fn random(variant: Variant) -> Result<Self> {
        let mut dice = Dice::new(SEED, Stream::Computer(0));
        let games = (0..GAMES).map(|_| play(variant, |game| dice.pick(&game.actions())));
        Ok(Self {
            variant,
            games: games.collect::<Result<_>>()?,
        })
    }

    /// One game of Morris that steers clear of mills, and so lasts until the move limit.
    pub fn endless() -> Result<Self> {
        let (variant, mut dice) = (Variant::Six, Dice::new(SEED, Stream::Computer(0)));
        let is_calm = |game: AnyGame| !game.is_mid_turn() && game.outcome().is_none();
        loop {
            let plies = play(variant, |game| {
                let (calm, wild): (Vec<_>, _) = game
                    .actions()
                    .into_iter()
                    .partition(|&action| game.play(action).is_ok_and(is_calm));
                dice.pick(&calm).or(wild.first().copied())
            })?;
            if plies.len() == MAX_PLIES as usize {
                return Ok(Self {
                    variant,
                    games: vec![plies],
                });
            }
        }
    }

    /// They come round again.
    pub fn game(&self, number: usize) -> &[Ply] {
        &self.games[number % self.games.len()]
    }
}

fn play(variant: Variant, mut choose: impl FnMut(&AnyGame) -> Option<Action>) -> Result<Vec<Ply>> {
    let (mut table, mut plies) = (
        Table::new(AnyGame::new(Start::new(variant, SEED))?, false),
        Vec::new(),
    );
    while table.outcome().is_none() {
        let (seat, action) = (
            table.game().turn(),
            choose(table.game()).context("no action")?,
        );
        table.play(action)?;
        let (id, ply) = (Id::from_number(0, 1), table.ply());
        let (view, notes, result) = (
            table.view_at(ply, true),
            table.notes_at(ply),
            table.outcome(),
        );
        let run = matches!(view, View::Tribe(_)).then_some(Run {
            day: None,
            counts: false,
            best: None,
            personal_best: None,
        });
        let mut update = wire::encode(&Event::Match(MatchEvent::Update(Update {
            id,
            rev: ply,
            ply,
            view,
            notes,
            result,
            clocks_ms: None,
            free_ms: 0,
            rated: false,
            rating_changes: None,
            run: run.map(Box::new),
        })));
        update.drain(TAGS..TAGS + wire::encode(&id).len());
        plies.push(Ply {
            seat,
            action,
            update,
        });
    }
    Ok(plies)
}
