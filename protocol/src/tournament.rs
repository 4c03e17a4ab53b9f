//! A tournament as a client knows it, and who may do what in it. Its arbiters are its organiser and the server's owner.

use serde::{Deserialize, Serialize};

use crate::{
    Clock, Code, Id, Name, Occupant, Outcome, Record, Refusal, Role, Seat, Text, club::Terms,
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

/// How many rounds it takes so many players to meet each other once. No tournament has more.
pub fn most_rounds(players: usize) -> usize {
    players.max(2).next_multiple_of(2) - 1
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
    /// The name of the season that it is part of.
    pub season: Option<Text>,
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
    /// The clock for someone who chooses none. Without one, an idle player holds everyone up.
    pub const USUAL_CLOCK: Clock = Clock::new(300, 3);

    /// One game a pairing, with every other choice left to the server.
    pub fn new(format: Format, terms: Terms) -> Self {
        Self {
            title: None,
            season: None,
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
    /// The name of the season that it is part of.
    pub season: Option<Text>,
    /// When it started, or else was opened, in seconds since 1970. The oldest stored ones have none.
    pub date: Option<u64>,
    /// Those in first place, once it has been played to its end. With no game played, there are none.
    pub winners: Vec<Occupant>,
    /// Whether the next round is held back.
    pub paused: bool,
    /// Whether it was called off, and so has no winner.
    pub cancelled: bool,
}

/// The title of a tournament that has been given none.
pub fn default_title(organiser: &Name) -> Text {
    format!("{organiser}'s tournament").into()
}

/// A server's tournaments and seasons.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Programme {
    /// The unfinished ones, then the latest finished ones.
    pub tournaments: Vec<TournamentInfo>,
    /// The names of the latest seasons, newest first.
    pub seasons: Vec<Text>,
    /// The tournament that a projector should show.
    pub featured: Option<Id>,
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
    /// Whether one of its players is struck, so that it counts for nobody.
    pub struck: bool,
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

/// What a tournament waits for between two rounds, and for how many more milliseconds when this was sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    /// The end of the break.
    NextRound(u32),
    /// Those who are away, without whom it has too few to pair.
    Players(u32),
}

impl Wait {
    /// How long it still lasts.
    pub fn millis(self) -> u32 {
        let (Self::NextRound(millis) | Self::Players(millis)) = self;
        millis
    }
}

/// A whole tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    /// Its settings and its stage.
    pub info: TournamentInfo,
    /// Best first.
    pub standings: Vec<Standing>,
    /// The rounds that have been paired, the first one first.
    pub rounds: Vec<Round>,
    /// See [`Plan::games`].
    pub games: u8,
    /// Onitama's board.
    pub size: Option<Size>,
    /// It starts by itself once this many have entered.
    pub starts_at: Option<u16>,
    /// See [`Plan::rounds`]. With few players it has fewer.
    pub rounds_chosen: Option<u8>,
    /// `None` unless it is between rounds, and not paused.
    pub wait: Option<Wait>,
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
    /// Change the season that it is part of.
    SetSeason,
    /// Open another with the same settings.
    Again,
}

impl Tournament {
    /// `None` for someone who has not entered.
    pub fn status_of(&self, player: &Occupant) -> Option<Status> {
        let listed = self.standings.iter().find(|row| row.player == *player);
        let removed = self.removed.contains(player).then_some(Status::Removed);
        listed.map(|row| row.status).or(removed)
    }

    /// The round that a match is of, from 1. One that it does not have yet is taken to be of the present round.
    pub fn round_of(&self, game: Id) -> usize {
        let has_game = |round: &Round| round.boards.iter().any(|board| board.id == game);
        let index = self.rounds.iter().position(has_game);
        index.map_or(self.rounds.len(), |index| index + 1)
    }

    /// Whether this person is in the standings, and so is told of every change.
    pub fn has_entered(&self, name: &Name) -> bool {
        let mut players = self.standings.iter().map(|row| &row.player);
        players.any(|player| player.person() == Some(name))
    }

    /// Those in the first three places who have scored, once there is a winner.
    pub fn podium(&self) -> impl Iterator<Item = &Standing> {
        let is_decided = !self.info.winners.is_empty();
        self.standings.iter().filter(move |row| {
            let has_scored = row.points > 0.0 && row.status != Status::Removed;
            is_decided && has_scored && row.place.is_some_and(|place| place <= 3)
        })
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
        let is_arbiter = role.moderates() || info.organiser == *who;
        let is_closed = info.stage == Stage::Running && info.format == Format::RoundRobin;
        let mine = self.status_of(&Occupant::Person(who.clone()));
        let why = match ability {
            _ if role == Role::Guest => crate::permission::ONLY_WATCHES,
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
            Pause if info.paused => "the tournament is paused already",
            Resume if !info.paused => "the tournament is not paused",
            Again if info.stage != Stage::Finished => "the tournament is not over yet",
            SetSeason if info.cancelled => "a tournament that was called off is in no season",
            Add | Start | Cancel | Rule | Remove | Readmit | Pause | Resume | Retitle
            | SetSeason | Again => {
                return Ok(());
            }
        };
        Err(Code::NotAllowed.because(why))
    }
}

fn over() -> Refusal {
    Code::Finished.because("the tournament is over")
}
