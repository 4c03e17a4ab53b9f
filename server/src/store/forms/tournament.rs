//! A tournament, which is stored whole.

use parlor_protocol::{
    Id, Name, Text, Variant,
    club::{Format, Plan, Stage, Terms},
    wire,
};
use serde::{Deserialize, Serialize};

use super::{
    Form, StoreError,
    parts::{ClockV1, OccupantV1, OutcomeV1},
    take_as, take_version, unknown,
};
use crate::tournament::{Entrant, Pairing, Round, Tournament};

impl Form for Tournament {
    fn put(&self, out: &mut Vec<u8>) {
        wire::put(out, &TournamentV1::from(self));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let tournament: Self = match take_version(bytes) {
            1 => take_as::<TournamentV1, _>(bytes)?,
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
        let paired = round.games.iter().flat_map(|game| &game.players);
        paired
            .chain(&round.byes)
            .all(|&player| player < tournament.entrants.len())
    })
}

#[derive(Serialize, Deserialize)]
struct TournamentV1 {
    id: Id,
    plan: PlanV1,
    organiser: Name,
    stage: Stage,
    entrants: Vec<EntrantV1>,
    rounds: Vec<RoundV1>,
}

#[derive(Serialize, Deserialize)]
struct PlanV1 {
    title: Option<Text>,
    format: Format,
    variant: Variant,
    clock: Option<ClockV1>,
    rounds: Option<u8>,
    players: Option<u8>,
}

#[derive(Serialize, Deserialize)]
struct EntrantV1 {
    who: OccupantV1,
    withdrawn: bool,
}

#[derive(Serialize, Deserialize)]
struct RoundV1 {
    games: Vec<PairingV1>,
    byes: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct PairingV1 {
    id: Id,
    players: [usize; 2],
    result: Option<OutcomeV1>,
}

impl From<&Tournament> for TournamentV1 {
    fn from(tournament: &Tournament) -> Self {
        // Every field is named, so that a new one must be given a place here before this compiles.
        let Tournament {
            id,
            plan,
            organiser,
            stage,
            entrants,
            rounds,
        } = tournament;
        Self {
            id: *id,
            plan: plan.into(),
            organiser: organiser.clone(),
            stage: *stage,
            entrants: entrants.iter().map(Into::into).collect(),
            rounds: rounds.iter().map(Into::into).collect(),
        }
    }
}

impl From<TournamentV1> for Tournament {
    fn from(form: TournamentV1) -> Self {
        Self {
            id: form.id,
            plan: form.plan.into(),
            organiser: form.organiser,
            stage: form.stage,
            entrants: form.entrants.into_iter().map(Into::into).collect(),
            rounds: form.rounds.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<&Plan> for PlanV1 {
    fn from(plan: &Plan) -> Self {
        Self {
            title: plan.title.clone(),
            format: plan.format,
            variant: plan.terms.variant,
            clock: plan.terms.clock.map(Into::into),
            rounds: plan.rounds,
            players: plan.players,
        }
    }
}

impl From<PlanV1> for Plan {
    fn from(form: PlanV1) -> Self {
        Self {
            title: form.title,
            format: form.format,
            terms: Terms {
                variant: form.variant,
                clock: form.clock.map(Into::into),
            },
            rounds: form.rounds,
            players: form.players,
        }
    }
}

impl From<&Entrant> for EntrantV1 {
    fn from(Entrant { who, withdrawn }: &Entrant) -> Self {
        Self {
            who: who.into(),
            withdrawn: *withdrawn,
        }
    }
}

impl From<EntrantV1> for Entrant {
    fn from(form: EntrantV1) -> Self {
        Self {
            who: form.who.into(),
            withdrawn: form.withdrawn,
        }
    }
}

impl From<&Round> for RoundV1 {
    fn from(Round { games, byes }: &Round) -> Self {
        Self {
            games: games.iter().map(Into::into).collect(),
            byes: byes.clone(),
        }
    }
}

impl From<RoundV1> for Round {
    fn from(form: RoundV1) -> Self {
        Self {
            games: form.games.into_iter().map(Into::into).collect(),
            byes: form.byes,
        }
    }
}

impl From<&Pairing> for PairingV1 {
    fn from(pairing: &Pairing) -> Self {
        let Pairing {
            id,
            players,
            result,
        } = *pairing;
        Self {
            id,
            players,
            result: result.map(Into::into),
        }
    }
}

impl From<PairingV1> for Pairing {
    fn from(form: PairingV1) -> Self {
        Self {
            id: form.id,
            players: form.players,
            result: form.result.map(Into::into),
        }
    }
}
