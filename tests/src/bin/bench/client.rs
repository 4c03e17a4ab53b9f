//! A connection to the subject, by either way in.

use anyhow::{Context, Result, bail};
use parlor_protocol::{Command, Id, MatchRequest, Request, Setup, Variant};
use parlor_tests::bot;
use serde_json::json;

use crate::{browser::Browser, peer::Peer, script::SEED};

pub enum Client {
    Wire(Peer),
    Web(Box<Browser>),
}

impl Client {
    pub async fn create(&mut self, variant: Variant) -> Result<Id> {
        match self {
            Self::Wire(peer) => {
                let setup = Setup {
                    seed: Some(SEED),
                    ..Setup::new(variant)
                };
                Ok(bot::snapshot(peer.ask(&Request::create(setup)).await?).id())
            }
            Self::Web(browser) => {
                let (game, variant) = (variant.game().as_str(), variant.as_str());
                let create =
                    json!({"cmd": "create", "game": game, "variant": variant, "seed": SEED});
                let state = browser.ask(create).await?;
                Ok(state["match"].as_str().context("no match")?.parse()?)
            }
        }
    }

    pub async fn ask(&mut self, request: &Request) -> Result<()> {
        let browser = match self {
            Self::Wire(peer) => return peer.ask(request).await.map(drop),
            Self::Web(browser) => browser,
        };
        let (cmd, id) = match request {
            Request::Match(id, MatchRequest::Watch) => ("watch", id),
            Request::Match(id, MatchRequest::Command(Command::Join)) => ("join", id),
            other => bail!("no scenario sends {other:?} over a WebSocket"),
        };
        browser
            .ask(json!({"cmd": cmd, "match": id}))
            .await
            .map(drop)
    }

    /// Reads whatever comes, and answers pings, for as long as the connection lasts.
    pub async fn idle(&mut self) -> Result<()> {
        match self {
            Self::Wire(peer) => peer.idle().await,
            Self::Web(browser) => browser.idle().await,
        }
    }
}
