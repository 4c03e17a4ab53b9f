//! A tournament, which is stored whole.

use parlor_protocol::{
    Outcome, Reason,
    club::Terms,
    tournament::{Format, Plan, Ruling, Stage, Status},
};

use super::{Form, Renaming, StoreError, put_version, take_list, take_version};
use crate::tournament::{Entrant, Game, Pairing, Round, Scoring, Tournament};

const VERSION: u8 = 4;

variants!(Format { 0 => RoundRobin, 1 => Swiss });
variants!(Stage { 0 => Open, 1 => Running, 2 => Finished });
variants!(Status { 0 => Playing, 1 => Away, 2 => Withdrawn, 3 => Removed });
variants!(Scoring { 0 => EntryOrder, 1 => Legacy, 2 => SharedPlaces });
fields! { Terms { variant, clock; rated: true, commentary: false } }
fields! { Plan { title, format, terms, rounds, players, games, size; season: None } }
fields! { Entrant { who, status, is_late } }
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
        self.scoring.put(out);
        self.changed.put(out);
        self.unclaimed_bye.put(out);
        self.plan.terms.rated.put(out);
        self.plan.terms.commentary.put(out);
        self.plan.season.put(out);
        self.date.put(out);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let version = take_version(bytes, VERSION)?;
        let mut tournament = match version {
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
                scoring: Form::take(bytes)?,
                changed: Form::take(bytes)?,
                unclaimed_bye: None,
                date: None,
            },
        };
        if version >= 3 {
            tournament.unclaimed_bye = Form::take(bytes)?;
            tournament.plan.terms.rated = Form::take(bytes)?;
        } else {
            upgrade_to_3(&mut tournament);
        }
        if version >= 4 {
            tournament.plan.terms.commentary = Form::take(bytes)?;
            tournament.plan.season = Form::take(bytes)?;
            tournament.date = Form::take(bytes)?;
        } else {
            tournament.date = tournament.changed;
        }
        if !names_only_entrants(&tournament) {
            let why = "a tournament's round names a player who never entered";
            return Err(StoreError::Damaged(why.into()));
        }
        Ok(tournament)
    }

    /// A title and a season's name are the organiser's words, and go with them.
    fn rename(&mut self, renaming: &Renaming) {
        if renaming.is_erasure() && self.organiser == renaming.old {
            (self.plan.title, self.plan.season) = (None, None);
        }
        if let Some(title) = &mut self.plan.title {
            *title = renaming
                .blank(title.as_str(), self.date.unwrap_or_default())
                .into();
        }
        if let Some(season) = &mut self.plan.season {
            *season = renaming.blank_season(season.as_str()).into();
        }
        self.organiser.rename(renaming);
        self.entrants.rename(renaming);
        self.removed.rename(renaming);
    }
}

fn upgrade_to_3(tournament: &mut Tournament) {
    if tournament.rounds.is_empty() {
        tournament.scoring = Scoring::SharedPlaces;
    }
    for entrant in &mut tournament.entrants {
        if tournament.removed.contains(&entrant.who) {
            entrant.status = Status::Removed;
        }
    }
}

/// Rounds name their players by index.
fn names_only_entrants(tournament: &Tournament) -> bool {
    tournament.rounds.iter().all(|round| {
        let paired = round.pairings.iter().flat_map(|pairing| &pairing.players);
        paired
            .chain(&round.byes)
            .chain(&tournament.unclaimed_bye)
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
        season: None,
    };
    let (organiser, stage) = (Form::take(bytes)?, Form::take(bytes)?);
    let entrants = take_list(bytes, |bytes| {
        Ok(Entrant {
            who: Form::take(bytes)?,
            status: match bool::take(bytes)? {
                true => Status::Withdrawn,
                false => Status::Playing,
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
        unclaimed_bye: None,
        scoring: Scoring::Legacy,
        rounds,
        changed: None,
        date: None,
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
