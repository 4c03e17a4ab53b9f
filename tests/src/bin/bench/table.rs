//! Two players who play scripted games one after another. Parlor's check every update byte for byte, and the
//! floor's send and expect frames of the same sizes.

use std::rc::Rc;

use anyhow::Result;
use futures_util::future::join_all;
use parlor_protocol::{
    Command, Id, Play, Request, Seat, Setup,
    wire::{self, Delivery},
};
use parlor_tests::bot;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::{
    peer::Peer,
    script::{SEED, Scripts},
    subject::Subject,
};

pub struct Table {
    players: [Peer; 2],
    on_floor: bool,
    scripts: Rc<Scripts>,
    game: usize,
    ply: u32,
    pub id: Id,
    encoded_id: Vec<u8>,
}

/// One move, as the opponent got it.
pub struct Moved {
    pub received: Instant,
    /// The size of the update's frame.
    pub bytes: usize,
}

impl Table {
    pub async fn open(subject: &Subject, number: u32, scripts: Rc<Scripts>) -> Result<Self> {
        let players = [
            subject.connect(&format!("first {number}"), number).await?,
            subject.connect(&format!("second {number}"), number).await?,
        ];
        // On the floor it stays, and is as long as a real one.
        let id = Id::from_number(0, 4);
        let on_floor = subject.kind.is_floor();
        let mut table = Self {
            players,
            on_floor,
            scripts,
            game: number as usize,
            ply: 0,
            id,
            encoded_id: Vec::new(),
        };
        table.begin().await.map(|()| table)
    }

    async fn begin(&mut self) -> Result<()> {
        if !self.on_floor {
            let variant = self.scripts.variant;
            let setup = Setup {
                seed: Some(SEED),
                ..Setup::new(variant)
            };
            self.id =
                bot::snapshot(self.players[0].ask(&Request::Create(setup.into())).await?).id();
            let is_for_two = variant.game().seats() == 2;
            let enter = if is_for_two {
                Request::Match(self.id, Command::Join)
            } else {
                Request::Watch(self.id)
            };
            self.players[1].ask(&enter).await?;
        }
        (self.game, self.ply, self.encoded_id) = (self.game + 1, 0, wire::encode(&self.id));
        Ok(())
    }

    pub async fn resign(&mut self) -> Result<()> {
        self.players[0]
            .ask(&Request::Match(self.id, Command::Resign))
            .await
            .map(drop)
    }

    /// Answers pings until `start`, which may take longer than a server waits.
    pub async fn wait(mut self, start: CancellationToken) -> Self {
        start
            .run_until_cancelled(join_all(self.players.each_mut().map(Peer::idle)))
            .await;
        self
    }

    /// Plays one move. When it ends the game, the next game begins, and that counts towards the move's cost.
    pub async fn step(&mut self) -> Result<Moved> {
        let (game, id, on_floor) = (
            self.scripts.game(self.game),
            &self.encoded_id,
            self.on_floor,
        );
        let ply = &game[self.ply as usize];
        let command = Command::Move {
            play: Play::Action(ply.action),
            rev: Some(self.ply),
        };
        let (mut request, bytes) = (
            wire::frame(&Request::Match(self.id, command)),
            ply.frame_len(id),
        );
        if on_floor {
            request[wire::PREFIX] = bytes.try_into()?;
        }
        let is_due = |delivery: Delivery| {
            move |frame: &[u8]| match frame.split_first() {
                _ if on_floor => wire::PREFIX + frame.len() == bytes,
                Some((&first, event)) => first == delivery as u8 && ply.is_followed_by(event, id),
                None => false,
            }
        };
        let [first, second] = &mut self.players;
        let (mover, opponent) = if ply.seat == Seat::One {
            (first, second)
        } else {
            (second, first)
        };
        mover.send(&request).await?;
        opponent.expect(is_due(Delivery::Push)).await?;
        let received = Instant::now();
        mover.expect(is_due(Delivery::Reply)).await?;

        self.ply += 1;
        if self.ply as usize == game.len() {
            Box::pin(self.begin()).await?;
        }
        Ok(Moved { received, bytes })
    }
}
