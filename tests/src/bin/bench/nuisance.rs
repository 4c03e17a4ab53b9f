//! What one person can do to keep a server busy.

use std::time::Duration;

use anyhow::{Result, bail};
use futures_util::future::try_join_all;
use parlor_protocol::{
    Command, Event, Level, MatchEvent, MatchRequest, OfferKind, Play, Request, Seat, Setup,
    TournamentCommand, TournamentEvent, TournamentRequest, Variant, Who,
    club::Terms,
    tournament::{Format, Plan, Stage},
};
use parlor_tests::bot;
use tokio::time::{sleep, timeout};

use crate::{client::Client, load::gather, peer::Peer, subject::Subject};

/// A finished match has left the server's memory after this long.
const EVICTION: Duration = Duration::from_millis(2500);

#[derive(Debug, Clone, Copy)]
pub enum Nuisance {
    Nobody,
    /// As many moves and undos as a match takes, and then ten exports of it at once.
    LongLog,
    /// A round robin of 64, played by resigning, whose first player enters again and again.
    Tournament,
    /// 100 games of `best` against itself.
    Thinkers,
    /// 20,000 offers.
    Offers,
}

pub const NUISANCES: [(Nuisance, &str); 5] = [
    (Nuisance::Nobody, "alone"),
    (Nuisance::LongLog, "beside the longest log"),
    (Nuisance::Tournament, "beside a round robin"),
    (Nuisance::Thinkers, "beside games of best"),
    (Nuisance::Offers, "beside a flood of offers"),
];

pub fn first_move() -> Command {
    let (play, rev) = (Play::text("a"), None);
    Command::Move { play, rev }
}

pub async fn connect(subject: &Subject, name: &str) -> Result<Peer> {
    match subject.connect(name, 0).await? {
        Client::Wire(peer) => Ok(peer),
        Client::Web(_) => bail!("a nuisance speaks the wire protocol"),
    }
}

impl Nuisance {
    pub async fn cause(self, subject: &Subject, time: Duration, shrink: u32) -> Result<()> {
        let mut pest = connect(subject, "pest").await?;
        let count = |full: u32| full.div_ceil(shrink);
        match self {
            Self::Nobody => sleep(time).await,
            Self::LongLog => long_log(subject, &mut pest, count(10_000)).await?,
            Self::Tournament => round_robin(subject, &mut pest, count(64).max(4)).await?,
            Self::Thinkers => {
                let setup = Setup {
                    pace_ms: Some(0),
                    ..Setup::new(Variant::Deck).seated([Who::Computer(Level::Best); 2])
                };
                for _ in 0..count(100) {
                    pest.ask(&Request::create(setup.clone())).await?;
                }
                let idled = timeout(time, pest.idle()).await;
                idled.unwrap_or(Ok(()))?;
            }
            Self::Offers => offers(subject, &mut pest, count(20_000)).await?,
        }
        Ok(())
    }
}

async fn long_log(subject: &Subject, pest: &mut Peer, most: u32) -> Result<()> {
    let setup = Setup::new(Variant::Six).seated([Who::Me; 2]);
    let id = bot::snapshot(pest.ask(&Request::create(setup)).await?).id();
    let undo = Request::command(id, Command::Propose(OfferKind::Undo));
    for _ in 0..most {
        pest.ask(&Request::command(id, first_move())).await?;
        if pest.ask(&undo).await.is_err() {
            break;
        }
    }
    pest.ask(&Request::command(id, Command::Resign)).await?;
    pest.ask(&Request::Match(id, MatchRequest::Leave)).await?;
    sleep(EVICTION).await;
    let export = async |number| {
        let mut reader = connect(subject, &format!("reader {number}")).await?;
        reader.ask(&Request::Match(id, MatchRequest::Export)).await
    };
    gather(10, export).await.map(drop)
}

async fn round_robin(subject: &Subject, organiser: &mut Peer, players: u32) -> Result<()> {
    let (variant, clock) = (Variant::Six, None);
    let plan = Plan {
        players: Some(players.try_into()?),
        ..Plan::new(Format::RoundRobin, Terms::new(variant, clock))
    };
    let open = TournamentRequest::Open(plan).into();
    let Event::Tournament(TournamentEvent::State(opened)) = organiser.ask(&open).await? else {
        bail!("no tournament was opened");
    };
    let enter = TournamentRequest::Command(opened.info.id, TournamentCommand::Enter).into();
    let mut first = connect(subject, "entrant 0").await?;
    for _ in 0..80 {
        first.ask(&enter).await?;
    }
    let mut entrants = vec![first];
    for number in 1..players {
        let mut entrant = connect(subject, &format!("entrant {number}")).await?;
        entrant.request(&enter).await?;
        entrants.push(entrant);
    }
    let playing = entrants.iter_mut().zip(0..);
    try_join_all(playing.map(|(entrant, number)| resign_every_game(entrant, number))).await?;
    Ok(())
}

async fn resign_every_game(entrant: &mut Peer, number: u32) -> Result<()> {
    let name = format!("entrant {number}").parse()?;
    loop {
        let event = entrant.event().await?.1;
        if let Event::Match(MatchEvent::Snapshot(state)) = &event
            && state.now.result.is_none()
            && state.seats_of(&name) == [Seat::One]
        {
            let resign = Request::command(state.id(), Command::Resign);
            entrant.request(&resign).await?;
        }
        if matches!(event, Event::Tournament(TournamentEvent::State(it)) if it.info.stage == Stage::Finished)
        {
            return Ok(());
        }
    }
}

async fn offers(subject: &Subject, pest: &mut Peer, count: u32) -> Result<()> {
    let create = Request::create(Setup::new(Variant::Six));
    let id = bot::snapshot(pest.ask(&create).await?).id();
    let mut victim = connect(subject, "victim").await?;
    victim.ask(&Request::command(id, Command::Join)).await?;
    let commands = [Command::Propose(OfferKind::Draw), Command::Decline];
    let flood = async {
        for command in commands.into_iter().cycle().take(count as usize) {
            // Most are refused.
            let _ = pest.ask(&Request::command(id, command)).await;
        }
    };
    tokio::select! {
        () = flood => Ok(()),
        dropped = victim.idle() => dropped,
    }
}
