//! A tournament, which is stored whole.

use parlor_protocol::{
    Outcome, Reason,
    club::Terms,
    tournament::{Format, Plan, Ruling, Stage},
};

use super::{Form, StoreError, put_version, take_list, take_version};
use crate::tournament::{Attendance, Entrant, Game, Pairing, Round, TieBreaks, Tournament};

const VERSION: u8 = 2;

variants!(Format { 0 => RoundRobin, 1 => Swiss });
variants!(Stage { 0 => Open, 1 => Running, 2 => Finished });
variants!(Attendance { 0 => Playing, 1 => Away, 2 => Withdrawn });
variants!(TieBreaks { 0 => CountUnplayed, 1 => Legacy });
fields! { Terms { variant, clock; rated: true } }
fields! { Plan { title, format, terms, rounds, players, games, size } }
fields! { Entrant { who, attendance, is_late } }
fields! { Round { pairings, byes } }
fields! { Pairing { players, seed, games } }
fields! { Game { id, result, forfeited, ruling } }

/// It is stored as the nearest ending of a game.
impl Form for Ruling {
    fn put(&self, out: &mut Vec<u8>) {
        let ending = match *self {
            Self::Win(seat) => Outcome::win(seat, Reason::Resigned),
            Self::Forfeit(seat) => Outcome::win(seat, Reason::Abandoned),
            Self::Draw => Outcome::no_winner(Reason::Agreed),
        };
        ending.put(out);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let Outcome { winner, reason } = Form::take(bytes)?;
        Ok(match winner {
            Some(seat) if reason == Reason::Abandoned => Self::Forfeit(seat),
            Some(seat) => Self::Win(seat),
            None => Self::Draw,
        })
    }
}

impl Form for Tournament {
    fn put(&self, out: &mut Vec<u8>) {
        put_version(out, VERSION);
        self.id.put(out);
        self.plan.put(out);
        self.organiser.put(out);
        self.stage.put(out);
        self.paused.put(out);
        self.cancelled.put(out);
        self.entrants.put(out);
        self.removed.put(out);
        self.rounds.put(out);
        self.tie_breaks.put(out);
        self.changed.put(out);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let tournament = match take_version(bytes, VERSION)? {
            1 => take_version_1(bytes)?,
            _ => Self {
                id: Form::take(bytes)?,
                plan: Form::take(bytes)?,
                organiser: Form::take(bytes)?,
                stage: Form::take(bytes)?,
                paused: Form::take(bytes)?,
                cancelled: Form::take(bytes)?,
                entrants: Form::take(bytes)?,
                removed: Form::take(bytes)?,
                rounds: Form::take(bytes)?,
                tie_breaks: Form::take(bytes)?,
                changed: Form::take(bytes)?,
            },
        };
        if !names_only_entrants(&tournament) {
            let why = "a tournament's round names a player who never entered";
            return Err(StoreError::Damaged(why.into()));
        }
        Ok(tournament)
    }
}

/// Rounds name their players by index.
fn names_only_entrants(tournament: &Tournament) -> bool {
    tournament.rounds.iter().all(|round| {
        let paired = round.pairings.iter().flat_map(|pairing| &pairing.players);
        paired
            .chain(&round.byes)
            .all(|&player| player < tournament.entrants.len())
    })
}

fn take_version_1(bytes: &mut &[u8]) -> Result<Tournament, StoreError> {
    let id = Form::take(bytes)?;
    let plan = Plan {
        title: Form::take(bytes)?,
        format: Form::take(bytes)?,
        terms: Form::take(bytes)?,
        rounds: Form::take(bytes)?,
        players: <Option<u8> as Form>::take(bytes)?.map(u16::from),
        games: 1,
        size: None,
    };
    let (organiser, stage) = (Form::take(bytes)?, Form::take(bytes)?);
    let entrants = take_list(bytes, |bytes| {
        Ok(Entrant {
            who: Form::take(bytes)?,
            attendance: match bool::take(bytes)? {
                true => Attendance::Withdrawn,
                false => Attendance::Playing,
            },
            is_late: false,
        })
    })?;
    let rounds = take_list(bytes, |bytes| {
        Ok(Round {
            pairings: take_list(bytes, take_pairing_1)?,
            byes: Form::take(bytes)?,
        })
    })?;
    Ok(Tournament {
        id,
        plan,
        organiser,
        stage,
        paused: false,
        cancelled: stage == Stage::Finished && rounds.is_empty(),
        entrants,
        removed: Vec::new(),
        tie_breaks: match rounds.is_empty() {
            true => TieBreaks::CountUnplayed,
            false => TieBreaks::Legacy,
        },
        rounds,
        changed: None,
    })
}

/// It had one game, which has been dealt, and so needs no seed.
fn take_pairing_1(bytes: &mut &[u8]) -> Result<Pairing, StoreError> {
    let (mut game, players) = (Game::new(Form::take(bytes)?), Form::take(bytes)?);
    game.result = Form::take(bytes)?;
    game.forfeited = game.result.is_some_and(|it| it.reason == Reason::Abandoned);
    Ok(Pairing {
        players,
        seed: 0,
        games: vec![game],
    })
}
