//! Commands about tournaments.

use parlor_protocol::{
    Code, Id, Level, Occupant, Refusal, Seat, TournamentCommand as Command, TournamentRequest,
    onitama::Size,
    text,
    tournament::{Format, Plan},
};
use serde::Deserialize;

use super::common::{OnMatch, OnTerms, commands, id};
use crate::word::Word;

commands! {
    "tournaments" () => TournamentRequest::List,
    "tournament_open" (open: Open, on: OnTerms) => TournamentRequest::Open(open.plan(on)?),
    "tournament" (on: OnTournament) => on.command(Command::Follow)?,
    "tournament_unfollow" (on: OnTournament) => on.command(Command::Unfollow)?,
    "tournament_enter" (enter: Enter, on: OnTournament) => {
        on.command(enter.level.map(Word::value).map_or(Command::Enter, Command::Add))?
    },
    "tournament_add" (add: Add, on: OnTournament) => on.command(Command::Add(add.level.value()))?,
    "tournament_withdraw" (on: OnTournament) => on.command(Command::Withdraw)?,
    "tournament_start" (on: OnTournament) => on.command(Command::Start)?,
    "tournament_cancel" (on: OnTournament) => on.command(Command::Cancel)?,
    "tournament_result" (on: OnTournament, ruling: Ruling, game: OnMatch) => {
        on.command(Command::Result { winner: ruling.winner()?, game: game.id()? })?
    },
    "tournament_remove" (on: OnTournament, player: Player) => on.command(Command::Remove(Occupant::named(&player.name)?))?,
    "tournament_readmit" (on: OnTournament, player: Player) => on.command(Command::Readmit(Occupant::named(&player.name)?))?,
    "tournament_pause" (on: OnTournament) => on.command(Command::Pause)?,
    "tournament_resume" (on: OnTournament) => on.command(Command::Resume)?,
    "tournament_title" (on: OnTournament, new: Title) => on.command(Command::Title(new.title.map(Into::into)))?,
    "tournament_season" (on: OnTournament, new: NewSeason) => on.command(Command::Season(new.season.map(Into::into)))?,
    "tournament_again" (on: OnTournament) => TournamentRequest::Again(on.id()?),
    "season" (on: OnSeason) => TournamentRequest::Season(on.season.into()),
    "season_export" (on: OnSeason) => TournamentRequest::SeasonTable(on.season.into()),
    "tournament_export" (export: Export, on: OnTournament) => export.request(on)?,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct OnTournament {
    tournament: String,
}

impl OnTournament {
    fn id(&self) -> Result<Id, Refusal> {
        id(&self.tournament, "tournament", Code::NotFound)
    }

    fn command(&self, command: Command) -> Result<TournamentRequest, Refusal> {
        Ok(TournamentRequest::Command(self.id()?, command))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Open {
    title: Option<String>,
    season: Option<String>,
    format: Word<Format>,
    rounds: Option<u8>,
    players: Option<u16>,
    games: Option<u8>,
    size: Option<u8>,
}

impl Open {
    fn plan(self, on: OnTerms) -> Result<Plan, Refusal> {
        Ok(Plan {
            title: self.title.map(Into::into),
            season: self.season.map(Into::into),
            format: self.format.value(),
            terms: on.terms_or(Some(Plan::USUAL_CLOCK))?,
            rounds: self.rounds,
            players: self.players,
            games: self.games.unwrap_or(1),
            size: self.size.map(Size::try_from).transpose()?,
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Enter {
    level: Option<Word<Level>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Add {
    level: Word<Level>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Ruling {
    // It must be there, if only as null, so that a misspelt field does not pass for a draw.
    #[serde(deserialize_with = "Option::deserialize")]
    #[cfg_attr(test, ts(optional = false))]
    winner: Option<u8>,
}

impl Ruling {
    fn winner(&self) -> Result<Option<Seat>, Refusal> {
        match self.winner {
            Some(1) => Ok(Some(Seat::One)),
            Some(2) => Ok(Some(Seat::Two)),
            None => Ok(None),
            Some(_) => Err(Code::BadRequest.because("\"winner\" must be 1, 2, or null for a draw")),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Player {
    name: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Title {
    title: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct NewSeason {
    season: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct OnSeason {
    season: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Export {
    format: String,
    round: Option<u32>,
}

impl Export {
    fn request(self, on: OnTournament) -> Result<TournamentRequest, Refusal> {
        match (text::normalise(&self.format).as_str(), self.round) {
            ("csv", None) => Ok(TournamentRequest::Crosstable(on.id()?)),
            ("csv", Some(_)) => Err(Code::BadRequest.because("\"round\" is for the format games")),
            ("games", round) => Ok(TournamentRequest::Games(on.id()?, round)),
            _ => Err(Code::BadRequest.because("\"format\" must be csv or games")),
        }
    }
}
