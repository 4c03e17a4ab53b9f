//! Two players who play scripted games one after another. Parlor's check every update byte for byte, and the
//! floor's send and expect frames of the same sizes. Over a WebSocket they check each state's match and `rev`.

use std::rc::Rc;

use anyhow::{Result, bail};
use futures_util::future::join_all;
use parlor_protocol::{
    Command, Id, Play, Request, Seat,
    wire::{self, Delivery},
};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::{
    browser::Browser,
    client::Client,
    peer::Peer,
    script::{Ply, Scripts},
    subject::Subject,
};

pub struct Table {
    players: [Client; 2],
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
        Self::between(players, subject, number, scripts).await
    }

    pub async fn between(
        players: [Client; 2],
        subject: &Subject,
        number: u32,
        scripts: Rc<Scripts>,
    ) -> Result<Self> {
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
            self.id = self.players[0].create(variant).await?;
            let is_for_two = variant.game().seats() == 2;
            let enter = if is_for_two {
                Request::command(self.id, Command::Join)
            } else {
                Request::watch(self.id)
            };
            self.players[1].ask(&enter).await?;
        }
        (self.game, self.ply, self.encoded_id) = (self.game + 1, 0, wire::encode(&self.id));
        Ok(())
    }

    pub async fn resign(&mut self) -> Result<()> {
        self.players[0]
            .ask(&Request::command(self.id, Command::Resign))
            .await
    }

    /// Answers pings until `start`, which may take longer than a server waits.
    pub async fn wait(mut self, start: CancellationToken) -> Self {
        start
            .run_until_cancelled(join_all(self.players.each_mut().map(Client::idle)))
            .await;
        self
    }

    /// Plays one move. When it ends the game, the next game begins, and that counts towards the move's cost.
    pub async fn step(&mut self) -> Result<Moved> {
        let game = self.scripts.game(self.game);
        let turn = Turn {
            id: self.id,
            encoded_id: &self.encoded_id,
            rev: self.ply,
            ply: &game[self.ply as usize],
        };
        let [first, second] = &mut self.players;
        let sides = match turn.ply.seat {
            Seat::One => (first, second),
            Seat::Two => (second, first),
        };
        let moved = match sides {
            (Client::Wire(mover), Client::Wire(opponent)) => {
                turn.over_wire(mover, opponent, self.on_floor).await?
            }
            (Client::Web(mover), Client::Web(opponent)) => turn.over_web(mover, opponent).await?,
            _ => bail!("a table's players came by different ways"),
        };

        self.ply += 1;
        if self.ply as usize == game.len() {
            Box::pin(self.begin()).await?;
        }
        Ok(moved)
    }
}

/// One scripted move in one match.
struct Turn<'a> {
    id: Id,
    encoded_id: &'a [u8],
    rev: u32,
    ply: &'a Ply,
}

impl Turn<'_> {
    async fn over_wire(
        &self,
        mover: &mut Peer,
        opponent: &mut Peer,
        on_floor: bool,
    ) -> Result<Moved> {
        let (ply, id) = (self.ply, self.encoded_id);
        let command = Command::Move {
            play: Play::Action(ply.action),
            rev: Some(self.rev),
        };
        let mut request = wire::frame(&Request::command(self.id, command));
        let bytes = ply.frame_len(id);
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
        mover.send(&request).await?;
        opponent.expect(is_due(Delivery::Push)).await?;
        let received = Instant::now();
        mover.expect(is_due(Delivery::Reply)).await?;
        Ok(Moved { received, bytes })
    }

    async fn over_web(&self, mover: &mut Browser, opponent: &mut Browser) -> Result<Moved> {
        let (id, rev, action) = (self.id, self.rev, self.ply.action);
        let command = format!(r#"{{"cmd":"move","match":"{id}","rev":{rev},"move":"{action}"}}"#);
        let start = format!(r#"{{"event":"state","match":"{id}","#);
        let next = format!(r#","rev":{},"#, rev + 1);
        let is_due = |line: &str| line.starts_with(&start) && line.contains(&next);
        mover.send(command).await?;
        let bytes = opponent.expect(is_due, false).await?;
        let received = Instant::now();
        mover.expect(is_due, true).await?;
        Ok(Moved { received, bytes })
    }
}
