//! A match as a client knows it: a snapshot on entering, kept current by updates.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Action, Clock, Id, Level, MatchEvent, Name, Note, OfferKind, Outcome, ParseError, Seat,
    Variant, View, club::BestRun, onitama::Cards,
};

/// Who sits in a seat.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Occupant {
    /// Nobody: the seat can be taken.
    Open,
    /// A person, whether or not they are connected.
    Person(Name),
    /// A computer of this level.
    Computer(Level),
}

impl Occupant {
    /// A computer's level, or else a person's name.
    ///
    /// # Errors
    ///
    /// If it is neither.
    pub fn named(text: &str) -> Result<Self, ParseError> {
        let computer = text.parse().map(Self::Computer);
        computer.or_else(|_| text.parse().map(Self::Person))
    }

    /// The name, if a person sits there.
    pub fn person(&self) -> Option<&Name> {
        if let Self::Person(name) = self {
            Some(name)
        } else {
            None
        }
    }

    /// The level, if a computer sits there.
    pub fn level(&self) -> Option<Level> {
        if let Self::Computer(level) = self {
            Some(*level)
        } else {
            None
        }
    }
}

impl fmt::Display for Occupant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.pad("(open)"),
            Self::Person(name) => name.fmt(f),
            Self::Computer(level) => level.fmt(f),
        }
    }
}

/// What never changes about a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Info {
    /// What is played.
    pub variant: Variant,
    /// The seat that acts in the starting position.
    pub first: Seat,
    /// Whether the match is kept out of the lobby.
    pub private: bool,
    /// Whether the `repetition` option is on.
    pub repetition: bool,
    /// The time control, if there is one.
    pub clock: Option<Clock>,
    /// The creator, who controls the match while no person sits in it.
    pub owner: Option<Name>,
    /// The one person who may take the open seat.
    pub invited: Option<Name>,
    /// The tournament that the match is a game of.
    pub tournament: Option<Id>,
    /// Whether its spectators get commentary.
    pub commentary: bool,
}

impl Info {
    /// Whether it has a clock in minutes, which its players sit at.
    pub fn is_timed(&self) -> bool {
        self.clock.is_some_and(|clock| !clock.is_days())
    }

    /// Whether it has a clock in days. Then nobody is absent, and the players come and go as they like.
    pub fn is_over_days(&self) -> bool {
        self.clock.is_some_and(Clock::is_days)
    }

    /// Whether a player who stays away on their own turn loses. Otherwise the other can only call the game off.
    pub fn absence_loses(&self) -> bool {
        self.clock.is_some() || self.tournament.is_some()
    }
}

word_enum! {
    /// Why a challenge came to nothing, though its sender had not called it off.
    Lapse, "a challenge's end" {
        /// Its receiver said no.
        Declined = "declined",
        /// Its receiver gave no answer in [time](crate::Challenge::DAYS).
        Expired = "expired",
    }
}

/// Who is in a match. It travels only when it changes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// One for each seat of the game.
    pub seats: Vec<Occupant>,
    /// For each seat, whether its occupant is present.
    pub connected: Vec<bool>,
    /// How many are watching.
    pub spectators: u32,
    /// The first few spectators.
    pub watchers: Vec<Name>,
    /// The player on turn has been away so long that the other may end the game: see [`Info::absence_loses`].
    pub claimable: bool,
    /// The rematch.
    pub next: Option<Id>,
    /// The person who has lent each seat to a computer. It is still theirs.
    pub lenders: [Option<Name>; 2],
    /// Each player's rating, before this game if it has changed them. `None` for one who has none.
    pub ratings: [Option<i32>; 2],
    /// For the seat on turn, if its player is away: how long until `claimable`, when this was sent.
    pub claimable_in_ms: [Option<u32>; 2],
    /// The round trip to each player, where the server has measured it.
    pub round_trips_ms: [Option<u32>; 2],
    /// The computers that an undo or a reset has taken out of their seats, until the next action.
    pub unseated: [Option<Level>; 2],
    /// Why the invited person never sat down.
    pub lapse: Option<Lapse>,
}

/// The position after a change. Everyone in the match gets the same bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// The match.
    pub id: Id,
    /// The revision. It only rises, where an undo lowers `ply`, so it tells one position of the
    /// match from all others.
    pub rev: u32,
    /// How many actions have been played and not undone.
    pub ply: u32,
    /// The position, the last action and the legal ones.
    pub view: View,
    /// What the last action caused.
    pub notes: Vec<Note>,
    /// `None` while the match goes on.
    pub result: Option<Outcome>,
    /// Each seat's time left when this was sent.
    pub clocks_ms: Option<[u32; 2]>,
    /// How much longer the clock on turn stands still, when this was sent: a first turn begins with free time.
    pub free_ms: u32,
    /// Whether the result goes into the ratings, as things stand.
    pub rated: bool,
    /// What the result did to the ratings.
    pub rating_changes: Option<[i32; 2]>,
    /// `None` in a game for two.
    pub run: Option<Box<Run>>,
}

/// What a game for one counts for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// For a daily map: its day since 1970.
    pub day: Option<u32>,
    /// Whether a win goes to the leaderboard.
    pub counts: bool,
    /// Once it is over: its player's row on that leaderboard, if they have one.
    pub best: Option<BestRun>,
    /// Once a daily expedition is over: its player's row among all expeditions, if they have one.
    pub personal_best: Option<BestRun>,
}

/// A proposal that waits for the other player's answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// What is proposed.
    pub kind: OfferKind,
    /// Who proposed it.
    pub from: Name,
}

/// The position after `ply` actions; ply 0 is the start.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ply {
    /// How many actions led here.
    pub ply: u32,
    /// The position, the last action and the legal ones.
    pub view: View,
    /// What the last action caused.
    pub notes: Vec<Note>,
}

/// All that a client knows of a match. [`apply`](Self::apply) keeps it current.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchState {
    /// What never changes.
    pub info: Info,
    /// Onitama's cards, if they were chosen.
    pub cards: Option<Cards>,
    /// Who is in it.
    pub roster: Roster,
    /// The present position.
    pub now: Update,
    /// Played and not undone.
    pub actions: Vec<Action>,
    /// The offer that stands, if any does.
    pub offer: Option<Offer>,
}

impl MatchState {
    /// The match's id.
    pub fn id(&self) -> Id {
        self.now.id
    }

    /// Takes in an event. One that is about another match changes nothing.
    pub fn apply(&mut self, event: &MatchEvent) {
        match event {
            _ if event.id() != self.id() => {}
            MatchEvent::Snapshot(state) => self.clone_from(state),
            MatchEvent::Update(update) => {
                self.actions.truncate(update.ply as usize);
                if self.actions.len() < update.ply as usize {
                    self.actions.extend(update.view.last());
                    self.roster.unseated = [None; 2];
                }
                if update.rev != self.now.rev {
                    self.offer = None;
                }
                if update.result.is_some() {
                    self.roster.claimable_in_ms = [None; 2];
                }
                self.now.clone_from(update);
            }
            MatchEvent::Roster(_, roster) => self.roster.clone_from(roster),
            MatchEvent::Offer(_, offer) => self.offer.clone_from(offer),
            MatchEvent::Chat { .. }
            | MatchEvent::Left(_)
            | MatchEvent::History(..)
            | MatchEvent::Analysis(_)
            | MatchEvent::Commentary(_)
            | MatchEvent::Record(_) => {}
        }
    }

    /// What a game for one counts for.
    pub fn run(&self) -> Option<Run> {
        self.now.run.as_deref().copied()
    }

    /// The seat on turn, until there is a result.
    pub fn turn(&self) -> Option<Seat> {
        self.now.result.is_none().then(|| self.now.view.seat())
    }

    /// Who sits in a seat; `None` for seat 2 of a one-player game.
    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.roster.seats.get(seat as usize)
    }

    /// Whether the seat's occupant is present.
    pub fn is_connected(&self, seat: Seat) -> bool {
        self.roster
            .connected
            .get(seat as usize)
            .is_some_and(|&connected| connected)
    }

    /// Whether this person sits in this seat.
    pub fn sits(&self, name: &Name, seat: Seat) -> bool {
        self.occupant(seat).and_then(Occupant::person) == Some(name)
    }

    /// The seats that this person sits in: none, one or both.
    pub fn seats_of(&self, name: &Name) -> Vec<Seat> {
        Seat::ALL
            .into_iter()
            .filter(|&seat| self.sits(name, seat))
            .collect()
    }

    /// What the result did to this player's rating.
    pub fn rating_change_of(&self, name: &Name) -> Option<i32> {
        let seat = Seat::ALL.into_iter().find(|&seat| self.sits(name, seat))?;
        Some(self.now.rating_changes?[seat])
    }

    /// Whether a seat is still open in an unfinished match.
    pub fn is_waiting(&self) -> bool {
        self.now.result.is_none() && self.roster.seats.contains(&Occupant::Open)
    }

    /// Whether the match is waiting for an action by this person.
    pub fn awaits(&self, name: &Name) -> bool {
        !self.is_waiting() && self.turn().is_some_and(|seat| self.sits(name, seat))
    }

    /// Whether two different people sit in the two seats.
    pub fn is_between_people(&self) -> bool {
        matches!(&self.roster.seats[..], [Occupant::Person(a), Occupant::Person(b)] if a != b)
    }

    /// Whether this person plays in the match or, with no person seated, made it.
    pub fn is_run_by(&self, name: &Name) -> bool {
        let mut people = self
            .roster
            .seats
            .iter()
            .filter_map(Occupant::person)
            .peekable();
        if people.peek().is_none() {
            self.info.owner.as_ref() == Some(name)
        } else {
            people.any(|p| p == name)
        }
    }

    /// The seat whose clock runs. Clocks start once both seats are taken.
    pub fn ticking(&self) -> Option<Seat> {
        self.turn()
            .filter(|_| self.now.clocks_ms.is_some() && !self.is_waiting())
    }

    /// What to call each seat: who sits there, or "Player N" where that would not tell them apart.
    pub fn names(&self) -> [String; 2] {
        Seat::ALL.map(|seat| match self.occupant(seat) {
            Some(who) if *who != Occupant::Open && Some(who) != self.occupant(!seat) => {
                who.to_string()
            }
            _ => format!("Player {seat}"),
        })
    }
}
