//! Drives many tables at once, flat out or at a fixed rate, and measures the subject meanwhile.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, future::try_join_all, stream};
use hdrhistogram::Histogram;
use parlor_protocol::{Level, Page, Request, Setup, Variant, Who};
use tokio::{
    sync::{mpsc, oneshot},
    task::{JoinSet, LocalSet},
    time::{Instant, sleep},
};

use tokio_util::sync::CancellationToken;

use crate::{
    subject::{Kind, Subject},
    table::Table,
};

#[derive(Debug, Clone, Copy)]
pub struct Load {
    pub matches: u32,
    /// Moves a second in all. Without it, each table moves as soon as it can.
    pub rate: Option<u32>,
    /// They all watch the first match.
    pub spectators: u32,
    pub followers: u32,
    /// Games of `best` against itself that run meanwhile.
    pub thinkers: u32,
    pub time: Duration,
    /// The frame sizes for the floor.
    pub bytes: [u8; 2],
}

#[derive(Debug, Clone, Copy)]
pub struct Measured {
    pub moves_per_second: f64,
    pub cpu_us: f64,
    pub bytes: [f64; 2],
    pub memory_mib: f64,
    /// p50, p99 and p99.9, from when a move was due to its opponent's receipt.
    pub latency_us: [f64; 3],
}

struct Tally {
    latency: Histogram<u64>,
    bytes: [usize; 2],
}

/// Opens a few at a time, as a crowd would arrive.
pub async fn gather<T>(count: u32, open: impl AsyncFn(u32) -> Result<T>) -> Result<Vec<T>> {
    stream::iter(0..count).map(|number| open(number)).buffered(64).try_collect().await
}

/// Hands each move's due time to its table. tokio's timers tick in milliseconds, so the pace is kept by
/// yielding; the load generator has a core to itself.
async fn keep_pace(rate: u32, tables: Vec<mpsc::UnboundedSender<Instant>>) {
    let start = Instant::now();
    for (count, table) in (0..).zip(tables.iter().cycle()) {
        let due = start + Duration::from_secs(count) / rate;
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            match left.checked_sub(Duration::from_millis(3)) {
                Some(long) => sleep(long).await,
                None => tokio::task::yield_now().await,
            }
        }
        if table.send(due).is_err() {
            return;
        }
    }
}

/// Spectators and people in the lobby, on a thread of their own, so that their reading is not counted as
/// the players' waiting.
async fn bystanders(
    subject: &Subject,
    load: Load,
    watched: Option<parlor_protocol::Id>,
    ready: oneshot::Sender<()>,
    done: oneshot::Receiver<()>,
) -> Result<()> {
    let mut readers = JoinSet::new();
    for number in 0..load.spectators {
        readers.spawn_local(Table::spectator(subject, watched, number).await?);
    }
    for number in 0..load.followers {
        let mut connection = subject.connect(&format!("idler {number}")).await?;
        connection.ask(&Request::List { page: Page::default(), follow: true }).await?;
        readers.spawn_local(async move { while connection.next().await.is_ok() {} });
    }
    if load.thinkers > 0 {
        let mut connection = subject.connect("promoter").await?;
        let setup =
            Setup { pace_ms: Some(0), ..Setup::new(Variant::Deck).seated([Who::Computer(Level::Best); 2]) };
        for _ in 0..load.thinkers {
            connection.ask(&Request::Create(setup.clone().into())).await?;
        }
        readers.spawn_local(async move { while connection.next().await.is_ok() {} });
    }
    let _ = (ready.send(()), done.await);
    Ok(())
}

pub fn runtime() -> Result<tokio::runtime::Runtime> {
    Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?)
}

impl Load {
    pub fn measure(self, kind: Kind) -> Result<Measured> {
        let subject = &Subject::start(kind)?;
        let ((ready, is_ready), (done, is_done), (tell, told)) =
            (oneshot::channel(), oneshot::channel(), std::sync::mpsc::channel());
        std::thread::scope(|scope| {
            let crowd = scope.spawn(move || {
                // On two cores the crowd must share one, and a real crowd would be on other machines.
                let _ = rustix::process::setpriority_process(None, 19);
                LocalSet::new().block_on(&runtime()?, bystanders(subject, self, told.recv()?, ready, is_done))
            });
            let measured =
                LocalSet::new().block_on(&runtime()?, async move {
                    let start = CancellationToken::new();
                    let open = async |number| {
                        let table = Table::open(subject, number, self.spectators > 0, self.bytes).await?;
                        Ok(tokio::task::spawn_local(table.wait(start.clone())))
                    };
                    let waiting = gather(self.matches, open).await?;
                    start.cancel();
                    let tables = try_join_all(waiting).await?;
                    tell.send(tables.iter().find_map(|table| {
                        if let Table::Parlor(game) = table { Some(game.id) } else { None }
                    }))?;
                    let measured = self.drive(subject, tables, is_ready).await;
                    done.send(()).ok().and(Some(measured)).context("the bystanders stopped early")?
                });
            crowd.join().ok().context("the bystanders' thread panicked")?.and(measured)
        })
    }

    async fn drive(
        self,
        subject: &Subject,
        tables: Vec<Table>,
        crowd_is_ready: oneshot::Receiver<()>,
    ) -> Result<Measured> {
        let tally = Rc::new(RefCell::new(Tally { latency: Histogram::new(3)?, bytes: [0; 2] }));
        let (stopping, mut senders) = (Rc::new(Cell::new(false)), Vec::new());
        let play = |mut table: Table| {
            let (tally, stopping, (sender, mut dues)) =
                (tally.clone(), stopping.clone(), mpsc::unbounded_channel());
            senders.push(sender);
            tokio::task::spawn_local(async move {
                while let Some(due) =
                    if self.rate.is_some() { dues.recv().await } else { Some(Instant::now()) }
                    && !stopping.get()
                {
                    let moved = table.step().await?;
                    let mut tally = tally.borrow_mut();
                    tally.latency.record((moved.received - due).as_nanos() as u64)?;
                    tally.bytes = [0, 1].map(|way| tally.bytes[way] + moved.bytes[way]);
                }
                Ok::<_, anyhow::Error>(table)
            })
        };
        let players: Vec<_> = tables.into_iter().map(play).collect();
        let pace = self.rate.map(|rate| tokio::task::spawn_local(keep_pace(rate, senders)));
        crowd_is_ready.await?;
        sleep(self.time / 4).await;

        *tally.borrow_mut() = Tally { latency: Histogram::new(3)?, bytes: [0; 2] };
        let (started, cpu) = (Instant::now(), subject.cpu()?);
        sleep(self.time).await;
        let (cpu, moves) = (subject.cpu()? - cpu, tally.borrow().latency.len() as f64);
        let measured = Measured {
            moves_per_second: moves / started.elapsed().as_secs_f64(),
            cpu_us: cpu.as_secs_f64() * 1e6 / moves,
            bytes: tally.borrow().bytes.map(|bytes| bytes as f64 / moves),
            memory_mib: subject.memory()? / 1024.0,
            latency_us: [0.5, 0.99, 0.999]
                .map(|quantile| tally.borrow().latency.value_at_quantile(quantile) as f64 / 1e3),
        };
        stopping.set(true);
        pace.inspect(|pace| pace.abort());
        try_join_all(players).await?.into_iter().try_for_each(|played| played.map(drop)).map(|()| measured)
    }
}
