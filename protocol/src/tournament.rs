//! A tournament as a client knows it, and who may do what in it. Its arbiters are its organiser and the server's owner.

use serde::{Deserialize, Serialize};

use crate::{
    Code, Id, Name, Occupant, Outcome, Record, Refusal, Role, Seat, Text, club::Terms,
    onitama::Size,
};

word_enum! {
    /// How a tournament pairs its players.
    Format, "a tournament format" {
        /// Everyone meets everyone else.
        RoundRobin = "round_robin",
        /// Each round pairs players with like scores.
        Swiss = "swiss",
    }
}

word_enum! {
    /// How far a tournament has come.
    Stage, "a stage" {
        /// It takes entries, and has not started.
        Open = "open",
        /// Its rounds are being played.
        Running = "running",
        /// It is over.
        Finished = "finished",
    }
}

/// A wish for a new tournament.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Its name; `None` leaves that to the server.
    pub title: Option<Text>,
    /// How players are paired.
    pub format: Format,
    /// The variant and the clock of every game.
    pub terms: Terms,
    /// For a Swiss; by default, enough to find one winner.
    pub rounds: Option<u8>,
    /// Starts by itself once this many have entered.
    pub players: Option<u16>,
    /// How many games each pairing plays. Every second one has the deal of the one before, with the seats swapped.
    pub games: u8,
    /// Onitama's board.
    pub size: Option<Size>,
}

impl Plan {
    /// One game a pairing, with every other choice left to the server.
    pub fn new(format: Format, terms: Terms) -> Self {
        Self {
            title: None,
            format,
            terms,
            rounds: None,
            players: None,
            games: 1,
            size: None,
        }
    }
}

/// A tournament in one line, as a list shows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentInfo {
    /// What requests call it.
    pub id: Id,
    /// Its name.
    pub title: Text,
    /// Who opened it.
    pub organiser: Name,
    /// How players are paired.
    pub format: Format,
    /// The variant and the clock of every game.
    pub terms: Terms,
    /// How far it has come.
    pub stage: Stage,
    /// How many have entered.
    pub players: u32,
    /// The round being played, from 1; 0 before the start.
    pub round: u32,
    /// How many rounds it has in all.
    pub rounds: u32,
}

/// One row of the standings. Scores are multiples of a quarter, which floats hold exactly.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// A person or a computer.
    pub player: Occupant,
    /// From 1, and shared by those who are level. `None` for one who was removed or struck.
    pub place: Option<u32>,
    /// Whether they left a round robin before playing half of their games, which so count for nobody.
    pub struck: bool,
    /// 1 for a win, and a half for a draw.
    pub points: f32,
    /// The sum of the opponents' points.
    pub buchholz: f32,
    /// The points of the opponents beaten, and half those of the opponents drawn with.
    pub sonneborn_berger: f32,
    /// Games won.
    pub wins: u32,
    /// Whether the player is still paired.
    pub status: Status,
}

word_enum! {
    /// Whether a player is paired, and if not, why.
    Status, "a status" {
        /// They are paired.
        Playing = "playing",
        /// They have missed a round. They are back when they connect or enter again.
        Away = "away",
        /// They have left, and may enter again.
        Withdrawn = "withdrawn",
        /// An arbiter has put them out.
        Removed = "removed",
    }
}

/// What an arbiter has made a game count as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    /// A win for this seat.
    Win(Seat),
    /// Half a point each.
    Draw,
    /// A win for this seat, whose opponent was removed during the game.
    Forfeit(Seat),
}

impl Ruling {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) | Self::Forfeit(seat) => Some(seat),
            Self::Draw => None,
        }
    }

    /// The score as PGN writes it.
    pub fn score(self) -> &'static str {
        self.winner().map_or("1/2-1/2", |seat| ["1-0", "0-1"][seat])
    }
}

/// One game of a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// The match.
    pub id: Id,
    /// Who plays, seat 1 first.
    pub seats: [Occupant; 2],
    /// The game's own result; `None` while it is being played.
    pub played: Option<Outcome>,
    /// What an arbiter has made it count as instead.
    pub ruling: Option<Ruling>,
}

impl Board {
    /// The score that counts; `None` while there is none.
    pub fn score(&self) -> Option<&'static str> {
        let ruled = self.ruling.map(Ruling::score);
        ruled.or(self.played.map(Outcome::score))
    }

    /// The seat that gets the point.
    pub fn winner(&self) -> Option<Seat> {
        match self.ruling {
            Some(ruling) => ruling.winner(),
            None => self.played?.winner,
        }
    }
}

/// The pairings of one round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Its games.
    pub boards: Vec<Board>,
    /// Who has no opponent in it.
    pub byes: Vec<Occupant>,
}

/// A whole tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    /// Its settings and its stage.
    pub info: TournamentInfo,
    /// Best first.
    pub standings: Vec<Standing>,
    /// Those in first place, once it has been played to its end. With no game played, there are none.
    pub winners: Vec<Occupant>,
    /// The rounds that have been paired, the first one first.
    pub rounds: Vec<Round>,
    /// See [`Plan::games`].
    pub games: u8,
    /// Onitama's board.
    pub size: Option<Size>,
    /// It starts by itself once this many have entered.
    pub starts_at: Option<u16>,
    /// Whether the next round is held back.
    pub paused: bool,
    /// Whether it was called off, and so has no winner.
    pub cancelled: bool,
    /// Those whom an arbiter has put out. One who was put out before the start is not in the standings.
    pub removed: Vec<Occupant>,
}

/// One game of a tournament, whole.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportedGame {
    /// Counted from 1.
    pub round: u32,
    /// Which of its pairing's games it is, from 1, if a pairing has several.
    pub game: Option<u8>,
    /// What was played.
    pub record: Record,
    /// What an arbiter has made it count as.
    pub ruling: Option<Ruling>,
}

/// Something that can be done to a tournament.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// Set what a game counts as.
    Rule,
    /// Put a player out.
    Remove,
    /// Let a removed player back in.
    Readmit,
    /// Hold the next round back.
    Pause,
    /// Let it begin.
    Resume,
    /// Change the title.
    Retitle,
}

impl Tournament {
    /// `None` for someone who has not entered.
    pub fn status_of(&self, player: &Occupant) -> Option<Status> {
        let listed = self.standings.iter().find(|row| row.player == *player);
        let removed = self.removed.contains(player).then_some(Status::Removed);
        listed.map(|row| row.status).or(removed)
    }

    /// Whether this person may do this now.
    pub fn may(&self, who: &Name, role: Role, ability: Ability) -> bool {
        self.check(who, role, ability).is_ok()
    }

    /// The same, with the reason.
    ///
    /// # Errors
    ///
    /// What the server answers, if they may not.
    pub fn check(&self, who: &Name, role: Role, ability: Ability) -> Result<(), Refusal> {
        use Ability::*;
        let info = &self.info;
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
            Rule if self.rounds.is_empty() => "no game has begun yet",
            Readmit if self.removed.is_empty() => "nobody has been removed",
            Pause if self.paused => "the tournament is paused already",
            Resume if !self.paused => "the tournament is not paused",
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
