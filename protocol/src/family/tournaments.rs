//! Running a tournament: more settings, an arbiter, and results to take away.
//!
//! The arbiters of a tournament are its organiser and the server's owner. [`Seen::check`] says who may do what.

use serde::{Deserialize, Serialize};

use super::details::Role;
use crate::{
    Code, Id, Name, Occupant, Outcome, Record, Refusal, Seat, Text,
    club::{Format, Plan, Played, Stage, Standing, Tournament},
    onitama::Size,
};

/// From client to server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Makes a tournament, and follows it. The reply is the tournament.
    Open(Plan, Options),
    /// Gives an arbiter's order. The reply is the tournament.
    Arbitrate(Id, Order),
    /// Asks for [`Event::Crosstable`].
    Crosstable(Id),
    /// Asks for [`Event::Games`]: those of one round, counted from 1, or all.
    Games(Id, Option<u32>),
    /// Asks for [`Event::Results`].
    Results,
}

impl Request {
    /// The request that opens a tournament: the first release's, if that can say it all.
    pub fn open(mut plan: Plan, mut options: Options) -> super::AnyRequest {
        if let Some(players) = options.players.and_then(|it| u8::try_from(it).ok()) {
            (plan.players, options.players) = (Some(players), None);
        }
        if options == Options::default() {
            crate::Request::OpenTournament(plan).into()
        } else {
            Self::Open(plan, options).into()
        }
    }
}

/// The settings that a [`Plan`] has no room for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// How many games each pairing plays. Every second one has the deal of the one before, with the seats swapped.
    pub games: u8,
    /// Onitama's board.
    pub size: Option<Size>,
    /// It starts by itself once this many have entered. This comes before the plan's number.
    pub players: Option<u16>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            games: 1,
            size: None,
            players: None,
        }
    }
}

/// What an arbiter can order, beside starting and cancelling.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Sets or corrects what a game counts as, also after the tournament. One that is being played is called off.
    Result {
        /// The match.
        game: Id,
        /// `None` for a draw.
        winner: Option<Seat>,
    },
    /// Puts a player out, who loses a game that they are playing.
    Remove(Occupant),
    /// Lets a removed player back in.
    Readmit(Occupant),
    /// Holds the next round back.
    Pause,
    /// Lets it begin.
    Resume,
    /// Changes the title; `None` leaves it to the server.
    Title(Option<Text>),
}

/// From server to client.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Comes just before each [`Event::Tournament`](crate::Event::Tournament).
    Details(Id, Details),
    /// All that a crosstable is made of.
    Crosstable(Box<Tournament>, Details),
    /// A tournament's games, in order of round and board.
    Games {
        /// The tournament.
        id: Id,
        /// Its title.
        title: Text,
        /// Unfinished ones too.
        games: Vec<ExportedGame>,
    },
    /// The server's latest public results, newest first.
    Results(Vec<Played>),
}

/// One game of a tournament, whole.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ExportedGame {
    /// Counted from 1.
    pub round: u32,
    /// Which of its pairing's games it is, from 1, if a pairing has several.
    pub game: Option<u8>,
    /// What was played.
    pub record: Record,
    /// What an arbiter has made it count as.
    pub ruling: Option<Outcome>,
}

impl ExportedGame {
    /// A pairing's only game, with no ruling.
    pub fn new(round: u32, record: Record) -> Self {
        Self {
            round,
            game: None,
            record,
            ruling: None,
        }
    }
}

/// More about a tournament. The default stands in where a server does not speak this family.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    /// Its further settings.
    pub options: Options,
    /// Whether the next round is held back.
    pub paused: bool,
    /// Whether it was called off, and so has no winner.
    pub cancelled: bool,
    /// The boards whose result is an arbiter's, each with the game's own result.
    pub rulings: Vec<(Id, Option<Outcome>)>,
    /// Those who have missed a round, and are not back.
    pub away: Vec<Occupant>,
    /// Those whom an arbiter has put out. One who was put out before the start is not in the standings.
    pub removed: Vec<Occupant>,
}

/// Whether a player is paired, and if not, why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// They are paired.
    Playing,
    /// They have missed a round. They are back when they connect or enter again.
    Away,
    /// They have left, and may enter again.
    Withdrawn,
    /// An arbiter has put them out.
    Removed,
}

impl Status {
    /// The word for it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Away => "away",
            Self::Withdrawn => "withdrawn",
            Self::Removed => "removed",
        }
    }
}

/// Something that can be done to a tournament.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ability {
    /// Enter oneself, or come back.
    Enter,
    /// Leave it.
    Withdraw,
    /// Enter a computer.
    Add,
    /// Start the first round.
    Start,
    /// Call it off.
    Cancel,
    /// [`Order::Result`].
    Rule,
    /// [`Order::Remove`].
    Remove,
    /// [`Order::Readmit`].
    Readmit,
    /// [`Order::Pause`].
    Pause,
    /// [`Order::Resume`].
    Resume,
    /// [`Order::Title`].
    Retitle,
}

/// A tournament together with its details.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Seen<'a> {
    /// What every client is told.
    pub tournament: &'a Tournament,
    /// The rest.
    pub details: &'a Details,
}

impl<'a> Seen<'a> {
    /// The details must be this tournament's.
    pub fn new(tournament: &'a Tournament, details: &'a Details) -> Self {
        Self {
            tournament,
            details,
        }
    }

    /// The status in a row of the standings.
    pub fn status(self, row: &Standing) -> Status {
        if !row.withdrawn {
            Status::Playing
        } else if self.details.removed.contains(&row.player) {
            Status::Removed
        } else if self.details.away.contains(&row.player) {
            Status::Away
        } else {
            Status::Withdrawn
        }
    }

    /// `None` for someone who has not entered.
    pub fn status_of(self, player: &Occupant) -> Option<Status> {
        let mut rows = self.tournament.standings.iter();
        let listed = rows.find(|row| row.player == *player);
        let removed = self.details.removed.contains(player);
        let status = listed.map(|row| self.status(row));
        status.or(removed.then_some(Status::Removed))
    }

    /// Whether this board's result is an arbiter's.
    pub fn is_ruled(self, game: Id) -> bool {
        self.details.rulings.iter().any(|&(id, _)| id == game)
    }

    /// The first in the standings, once the tournament has been played to its end.
    pub fn winner(self) -> Option<&'a Standing> {
        let Tournament { info, rounds, .. } = self.tournament;
        let is_decided = info.stage == Stage::Finished && !self.details.cancelled;
        let first = self.tournament.standings.first();
        first.filter(|_| is_decided && !rounds.is_empty())
    }

    /// Whether this person may do this now.
    pub fn may(self, who: &Name, role: Role, ability: Ability) -> bool {
        self.check(who, role, ability).is_ok()
    }

    /// The same, with the reason.
    ///
    /// # Errors
    ///
    /// What the server answers, if they may not.
    pub fn check(self, who: &Name, role: Role, ability: Ability) -> Result<(), Refusal> {
        use Ability::*;
        let (info, details) = (&self.tournament.info, self.details);
        let is_arbiter = role == Role::Owner || info.organiser == *who;
        let is_closed = info.stage == Stage::Running && info.format == Format::RoundRobin;
        let mine = self.status_of(&Occupant::Person(who.clone()));
        let why = match ability {
            _ if role == Role::Guest => "a guest can only look and watch; choose a name first",
            Enter | Withdraw | Add | Start | Cancel if info.stage == Stage::Finished => {
                return Err(over());
            }
            Enter | Withdraw if mine == Some(Status::Removed) => "an arbiter has removed you",
            Enter if mine == Some(Status::Playing) => "you have entered already",
            Enter if mine.is_none() && is_closed => "the round robin has started",
            Withdraw if mine.is_none() => "you have not entered",
            Withdraw if mine == Some(Status::Withdrawn) => "you have withdrawn already",
            Enter | Withdraw => return Ok(()),
            _ if !is_arbiter => "only the organiser or the server's owner can do that",
            Remove | Readmit | Pause | Resume if info.stage == Stage::Finished => {
                return Err(over());
            }
            Add if is_closed => "the round robin has started",
            Start if info.stage == Stage::Running => "the tournament has started",
            Start if info.players < 2 => "a tournament needs two players",
            Rule if self.tournament.rounds.is_empty() => "no game has begun yet",
            Readmit if details.removed.is_empty() => "nobody has been removed",
            Pause if details.paused => "the tournament is paused already",
            Resume if !details.paused => "the tournament is not paused",
            Add | Start | Cancel | Rule | Remove | Readmit | Pause | Resume | Retitle => {
                return Ok(());
            }
        };
        Err(Code::NotAllowed.because(why))
    }
}

fn over() -> Refusal {
    Code::Finished.because("the tournament is over")
}
