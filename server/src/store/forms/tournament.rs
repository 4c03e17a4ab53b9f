//! A tournament, which is stored whole.

use parlor_protocol::{
    Id, Name, Outcome, Reason, Text, Variant,
    club::{Format, Plan, Stage, Terms},
    family::tournaments::Options,
    onitama::Size,
};
use serde::{Deserialize, Serialize};

use super::{
    Form, StoreError,
    parts::{ClockV1, OccupantV1, OutcomeV1},
    put_marked, take_as, take_version, unknown,
};
use crate::tournament::{Attendance, Entrant, Game, Pairing, Round, TieBreaks, Tournament};

impl Form for Tournament {
    fn put(&self, out: &mut Vec<u8>) {
        put_marked(out, 2, &TournamentV2::from(self));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let tournament: Self = match take_version(bytes) {
            1 => take_as::<TournamentV1, TournamentV2>(bytes)?.into(),
            2 => take_as::<TournamentV2, _>(bytes)?,
            version => return Err(unknown("a tournament", version)),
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

fn all_into<T: Into<U>, U>(items: impl IntoIterator<Item = T>) -> Vec<U> {
    items.into_iter().map(Into::into).collect()
}

#[derive(Deserialize)]
struct TournamentV1 {
    id: Id,
    plan: PlanV1,
    organiser: Name,
    stage: Stage,
    entrants: Vec<EntrantV1>,
    rounds: Vec<RoundV1>,
}

#[derive(Deserialize)]
struct PlanV1 {
    title: Option<Text>,
    format: Format,
    variant: Variant,
    clock: Option<ClockV1>,
    rounds: Option<u8>,
    players: Option<u8>,
}

#[derive(Deserialize)]
struct EntrantV1 {
    who: OccupantV1,
    withdrawn: bool,
}

#[derive(Deserialize)]
struct RoundV1 {
    games: Vec<PairingV1>,
    byes: Vec<usize>,
}

#[derive(Deserialize)]
struct PairingV1 {
    id: Id,
    players: [usize; 2],
    result: Option<OutcomeV1>,
}

#[derive(Serialize, Deserialize)]
struct TournamentV2 {
    id: Id,
    plan: PlanV2,
    organiser: Name,
    stage: Stage,
    paused: bool,
    cancelled: bool,
    entrants: Vec<EntrantV2>,
    removed: Vec<OccupantV1>,
    rounds: Vec<RoundV2>,
    has_legacy_tie_breaks: bool,
    changed: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct PlanV2 {
    title: Option<Text>,
    format: Format,
    variant: Variant,
    clock: Option<ClockV1>,
    rounds: Option<u8>,
    players: Option<u16>,
    games: u8,
    size: Option<Size>,
}

#[derive(Serialize, Deserialize)]
struct EntrantV2 {
    who: OccupantV1,
    attendance: AttendanceV2,
    is_late: bool,
}

#[derive(Serialize, Deserialize)]
enum AttendanceV2 {
    Playing,
    Away,
    Withdrawn,
}

#[derive(Serialize, Deserialize)]
struct RoundV2 {
    pairings: Vec<PairingV2>,
    byes: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct PairingV2 {
    players: [usize; 2],
    seed: u64,
    games: Vec<GameV2>,
}

#[derive(Serialize, Deserialize)]
struct GameV2 {
    id: Id,
    result: Option<OutcomeV1>,
    forfeited: bool,
    ruling: Option<OutcomeV1>,
}

impl From<TournamentV1> for TournamentV2 {
    fn from(old: TournamentV1) -> Self {
        let entrant = |EntrantV1 { who, withdrawn }| EntrantV2 {
            who,
            attendance: if withdrawn {
                AttendanceV2::Withdrawn
            } else {
                AttendanceV2::Playing
            },
            is_late: false,
        };
        let round = |RoundV1 { games, byes }| RoundV2 {
            pairings: all_into(games),
            byes,
        };
        let has_begun = !old.rounds.is_empty();
        Self {
            id: old.id,
            plan: PlanV2 {
                title: old.plan.title,
                format: old.plan.format,
                variant: old.plan.variant,
                clock: old.plan.clock,
                rounds: old.plan.rounds,
                players: old.plan.players.map(Into::into),
                games: 1,
                size: None,
            },
            organiser: old.organiser,
            stage: old.stage,
            paused: false,
            cancelled: old.stage == Stage::Finished && !has_begun,
            entrants: old.entrants.into_iter().map(entrant).collect(),
            removed: Vec::new(),
            rounds: old.rounds.into_iter().map(round).collect(),
            has_legacy_tie_breaks: has_begun,
            changed: None,
        }
    }
}

impl From<PairingV1> for PairingV2 {
    fn from(old: PairingV1) -> Self {
        let result = old.result.map(Outcome::from);
        let game = GameV2 {
            id: old.id,
            result: result.map(Into::into),
            forfeited: result.is_some_and(|result| result.reason == Reason::Abandoned),
            ruling: None,
        };
        Self {
            players: old.players,
            // Its only game has been dealt.
            seed: 0,
            games: vec![game],
        }
    }
}

impl From<&Tournament> for TournamentV2 {
    fn from(tournament: &Tournament) -> Self {
        // Every field is named, so that a new one must be given a place here before this compiles.
        let Tournament {
            id,
            plan,
            options,
            organiser,
            stage,
            paused,
            cancelled,
            entrants,
            removed,
            rounds,
            tie_breaks,
            changed,
        } = tournament;
        Self {
            id: *id,
            plan: PlanV2 {
                title: plan.title.clone(),
                format: plan.format,
                variant: plan.terms.variant,
                clock: plan.terms.clock.map(Into::into),
                rounds: plan.rounds,
                players: options.players,
                games: options.games,
                size: options.size,
            },
            organiser: organiser.clone(),
            stage: *stage,
            paused: *paused,
            cancelled: *cancelled,
            entrants: all_into(entrants),
            removed: all_into(removed),
            rounds: all_into(rounds),
            has_legacy_tie_breaks: *tie_breaks == TieBreaks::Legacy,
            changed: *changed,
        }
    }
}

impl From<TournamentV2> for Tournament {
    fn from(form: TournamentV2) -> Self {
        let mut options = Options::default();
        options.games = form.plan.games;
        options.size = form.plan.size;
        options.players = form.plan.players;
        Self {
            id: form.id,
            plan: Plan {
                title: form.plan.title,
                format: form.plan.format,
                terms: Terms {
                    variant: form.plan.variant,
                    clock: form.plan.clock.map(Into::into),
                },
                rounds: form.plan.rounds,
                players: None,
            },
            options,
            organiser: form.organiser,
            stage: form.stage,
            paused: form.paused,
            cancelled: form.cancelled,
            entrants: all_into(form.entrants),
            removed: all_into(form.removed),
            rounds: all_into(form.rounds),
            tie_breaks: if form.has_legacy_tie_breaks {
                TieBreaks::Legacy
            } else {
                TieBreaks::CountUnplayed
            },
            changed: form.changed,
        }
    }
}

impl From<&Entrant> for EntrantV2 {
    fn from(
        Entrant {
            who,
            attendance,
            is_late,
        }: &Entrant,
    ) -> Self {
        Self {
            who: who.into(),
            attendance: match attendance {
                Attendance::Playing => AttendanceV2::Playing,
                Attendance::Away => AttendanceV2::Away,
                Attendance::Withdrawn => AttendanceV2::Withdrawn,
            },
            is_late: *is_late,
        }
    }
}

impl From<EntrantV2> for Entrant {
    fn from(form: EntrantV2) -> Self {
        Self {
            who: form.who.into(),
            attendance: match form.attendance {
                AttendanceV2::Playing => Attendance::Playing,
                AttendanceV2::Away => Attendance::Away,
                AttendanceV2::Withdrawn => Attendance::Withdrawn,
            },
            is_late: form.is_late,
        }
    }
}

impl From<&Round> for RoundV2 {
    fn from(Round { pairings, byes }: &Round) -> Self {
        let pairing = |Pairing {
                           players,
                           seed,
                           games,
                       }: &Pairing| PairingV2 {
            players: *players,
            seed: *seed,
            games: all_into(games),
        };
        Self {
            pairings: pairings.iter().map(pairing).collect(),
            byes: byes.clone(),
        }
    }
}

impl From<RoundV2> for Round {
    fn from(form: RoundV2) -> Self {
        let pairing = |PairingV2 {
                           players,
                           seed,
                           games,
                       }| Pairing {
            players,
            seed,
            games: all_into(games),
        };
        Self {
            pairings: form.pairings.into_iter().map(pairing).collect(),
            byes: form.byes,
        }
    }
}

impl From<&Game> for GameV2 {
    fn from(
        &Game {
            id,
            result,
            forfeited,
            ruling,
        }: &Game,
    ) -> Self {
        Self {
            id,
            result: result.map(Into::into),
            forfeited,
            ruling: ruling.map(Into::into),
        }
    }
}

impl From<GameV2> for Game {
    fn from(form: GameV2) -> Self {
        Self {
            id: form.id,
            result: form.result.map(Into::into),
            forfeited: form.forfeited,
            ruling: form.ruling.map(Into::into),
        }
    }
}
