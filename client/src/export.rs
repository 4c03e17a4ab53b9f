//! `parlor export`: a match or a tournament as text.

use anyhow::{Context, Result, bail};
use clap::Args;
use parlor_protocol::{
    Code, Event, Id, MatchEvent, MatchRequest, Refusal, Request, TournamentEvent, TournamentRequest,
};
use parlor_records::TournamentFile;

use crate::net::{Connection, NetError};

/// What is written, if not the usual.
#[derive(Args)]
pub struct Form {
    /// Write a match's moves as players do: 1. d6 f4
    #[arg(long, conflicts_with_all = ["csv", "round", "season"])]
    list: bool,
    /// A tournament's crosstable, for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// The table of the tournament's season, for a spreadsheet
    #[arg(long, conflicts_with = "round")]
    season: bool,
    /// The games of one round of a tournament
    #[arg(long, value_name = "N", conflicts_with = "csv")]
    round: Option<u32>,
}

pub async fn text(connection: &mut Connection, id: Id, form: Form) -> Result<String> {
    let games = TournamentRequest::Games(id, form.round);
    let reply = if form.season {
        let Event::Tournament(TournamentEvent::Crosstable(whole)) =
            ask(connection, TournamentRequest::Crosstable(id)).await??
        else {
            bail!("the server sent no tournament");
        };
        let season = whole
            .info
            .season
            .with_context(|| format!("tournament {id} is in no season"))?;
        ask(connection, TournamentRequest::SeasonTable(season)).await??
    } else if form.csv {
        ask(connection, TournamentRequest::Crosstable(id)).await??
    } else if form.round.is_some() {
        ask(connection, games).await??
    } else {
        match ask(connection, Request::Match(id, MatchRequest::Export)).await? {
            Err(no_match) if no_match.code == Code::NoSuchMatch && !form.list => {
                let is_no_tournament =
                    |it: &Refusal| matches!(it.code, Code::NotFound | Code::NotAllowed);
                let reply = ask(connection, games).await?;
                reply.map_err(|refusal| {
                    if is_no_tournament(&refusal) {
                        no_match
                    } else {
                        refusal
                    }
                })?
            }
            reply => reply?,
        }
    };
    if let Event::Match(MatchEvent::Record(game)) = &reply {
        return match form.list {
            true => parlor_records::write_list(game).context("Save the Tribe has no list form"),
            false => Ok(parlor_records::write(game)),
        };
    }
    let Event::Tournament(event) = &reply else {
        bail!("the server sent no game");
    };
    let file = TournamentFile::of(event).context("the server sent no tournament")?;
    Ok(file.text)
}

async fn ask(
    connection: &mut Connection,
    request: impl Into<Request>,
) -> Result<Result<Event, Refusal>> {
    match connection.ask(&request.into()).await {
        Err(NetError::Refused(refusal)) => Ok(Err(refusal)),
        reply => Ok(Ok(reply?)),
    }
}
