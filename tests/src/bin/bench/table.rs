//! Two players at one table, on Parlor or on the floor. Parlor's play legal games, and check every update
//! against their own copy of the rules.

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::join_all;
use parlor::net::Connection;
use parlor_games::{AnyGame, Dice, Start, Stream};
use parlor_protocol::{
    Command, Event, Id, Play, Request, Setup, Variant,
    wire::{self, Delivery},
};
use parlor_tests::bot;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::Instant,
};
use tokio_util::sync::CancellationToken;

use crate::subject::{Kind, Subject};

pub struct Game {
    players: [Connection; 2],
    variant: Variant,
    id: Id,
    position: AnyGame,
    pub rev: u32,
    dice: Dice,
    /// Steers clear of mills, so that the game never ends before the move limit.
    endless: bool,
}

pub enum Table {
    Parlor(Box<Game>),
    /// With the sizes of a move's frame and of an update's.
    Floor([TcpStream; 2], usize, [u8; 2]),
}

/// One move, as the opponent got it.
pub struct Moved {
    pub received: Instant,
    /// The sizes of the move's frame and of the update's.
    pub bytes: [usize; 2],
}

async fn next_update(player: &mut Connection) -> Result<Event> {
    loop {
        match player.next().await? {
            (_, update @ Event::Update(_)) => return Ok(update),
            (Delivery::Reply, other) => bail!("a move was answered with {other:?}"),
            (Delivery::Push, _) => {}
        }
    }
}

impl Game {
    pub async fn open(subject: &Subject, number: u32, variant: Variant, endless: bool) -> Result<Self> {
        let players = [
            subject.connect(&format!("first {number}")).await?,
            subject.connect(&format!("second {number}")).await?,
        ];
        let (position, dice) =
            (AnyGame::new(Start::new(variant, 0))?, Dice::new(number.into(), Stream::Rolls));
        let mut game = Self { players, variant, id: Id::from_number(0, 1), position, rev: 0, dice, endless };
        game.begin().await.map(|()| game)
    }

    async fn begin(&mut self) -> Result<()> {
        let setup = Setup { seed: Some(0), ..Setup::new(self.variant) };
        self.id = bot::snapshot(self.players[0].ask(&Request::Create(setup.into())).await?).id();
        let enter = if self.variant.game().seats() == 2 {
            Request::Match(self.id, Command::Join)
        } else {
            Request::Watch(self.id)
        };
        self.players[1].ask(&enter).await?;
        (self.position, self.rev) = (AnyGame::new(Start::new(self.variant, 0))?, 0);
        Ok(())
    }

    pub async fn resign(&mut self) -> Result<()> {
        self.players[0].ask(&Request::Match(self.id, Command::Resign)).await.map(drop).map_err(Into::into)
    }

    /// Plays one move. When it ends the game, the next game begins, and that counts towards the move's cost.
    pub async fn step(&mut self) -> Result<Moved> {
        let mut actions = self.position.actions();
        if self.endless {
            let is_calm = |game: &AnyGame| !game.is_mid_turn() && game.outcome().is_none();
            let calm: Vec<_> = actions
                .iter()
                .copied()
                .filter(|&action| self.position.play(action).is_ok_and(|next| is_calm(&next)))
                .collect();
            actions = if calm.is_empty() { actions } else { calm };
        }
        let action = self.dice.pick(&actions).context("no action")?;
        let request =
            Request::Match(self.id, Command::Move { play: Play::Action(action), rev: Some(self.rev) });
        let [first, second] = &mut self.players;
        let (mover, opponent) =
            if self.position.turn() as u8 == 0 { (first, second) } else { (second, first) };
        mover.send(&request);
        let timed = async { next_update(opponent).await.map(|update| (update, Instant::now())) };
        let (reply, (update, received)) = tokio::try_join!(biased; next_update(mover), timed)?;

        (self.position, self.rev) = (self.position.play(action)?, self.rev + 1);
        let Event::Update(sent) = &update else { bail!("not an update") };
        ensure!(reply == update && sent.rev == self.rev, "the players were sent different updates");
        ensure!(
            sent.view == self.position.view(Some(action), sent.result.is_none()),
            "the server's position is wrong"
        );
        if sent.result.is_some() {
            self.begin().await?;
        }
        let bytes = [wire::encode(&request).len(), wire::encode(&(Delivery::Push, &update)).len()];
        Ok(Moved { received, bytes: bytes.map(|len| len + wire::PREFIX) })
    }
}

impl Table {
    /// `bytes` are the sizes that the floor is to imitate.
    pub async fn open(subject: &Subject, number: u32, endless: bool, bytes: [u8; 2]) -> Result<Self> {
        Ok(match subject.kind {
            Kind::Floor => {
                Self::Floor([subject.enter(number).await?, subject.enter(number).await?], 0, bytes)
            }
            _ => Self::Parlor(Game::open(subject, number, Variant::Six, endless).await?.into()),
        })
    }

    pub fn id(&self) -> Option<Id> {
        if let Self::Parlor(game) = self { Some(game.id) } else { None }
    }

    /// Answers pings until `start`, which may take longer than a server waits.
    pub async fn wait(mut self, start: CancellationToken) -> Self {
        if let Self::Parlor(game) = &mut self {
            let idle = game.players.each_mut().map(async |player| while player.next().await.is_ok() {});
            start.run_until_cancelled(join_all(idle)).await;
        }
        self
    }

    pub async fn step(&mut self) -> Result<Moved> {
        let (sockets, turn, [up, down]) = match self {
            Self::Parlor(game) => return game.step().await,
            Self::Floor(sockets, turn, bytes) => (sockets, turn, *bytes),
        };
        *turn = 1 - *turn;
        let [first, second] = sockets;
        let (mover, opponent) = if *turn == 1 { (first, second) } else { (second, first) };
        let mut frame = [0; 256];
        (frame[3], frame[4]) = (up - 4, down);
        mover.write_all(&frame[..up.into()]).await?;
        let read = async |socket: &mut TcpStream| {
            // Asking for more than will come tells tokio that the socket is drained, which saves a system call.
            let len = socket.read(&mut [0; 512]).await?;
            ensure!(len == usize::from(down), "the floor forwarded {len} bytes");
            Ok(Instant::now())
        };
        let (_, received) = tokio::try_join!(biased; read(mover), read(opponent))?;
        Ok(Moved { received, bytes: [up.into(), down.into()] })
    }

    /// Adds a spectator to a match or, with none, to the floor's first room. It reads until the future is dropped.
    pub async fn spectator(
        subject: &Subject,
        watched: Option<Id>,
        number: u32,
    ) -> Result<impl Future<Output = ()> + use<>> {
        let mut watcher = match watched {
            None => Err(subject.enter(0).await?),
            Some(id) => {
                let mut connection = subject.connect(&format!("watcher {number}")).await?;
                connection.ask(&Request::Watch(id)).await?;
                Ok(connection)
            }
        };
        Ok(async move {
            match &mut watcher {
                Ok(connection) => while connection.next().await.is_ok() {},
                Err(socket) => while socket.read(&mut [0; 4096]).await.is_ok_and(|len| len > 0) {},
            }
        })
    }
}
