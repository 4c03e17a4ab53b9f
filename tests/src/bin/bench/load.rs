//! Drives many tables at once, flat out or at a fixed rate, and measures the subject meanwhile.

use std::{cell::RefCell, rc::Rc, time::Duration};

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, future::try_join_all, stream};
use hdrhistogram::Histogram;
use parlor_protocol::{Id, Level, LobbyRequest, Page, Request, Setup, Variant, Who};
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncBufReadExt, BufReader, stdin},
    sync::{mpsc, oneshot},
    task::{JoinSet, LocalSet, spawn_local},
    time::{Instant, sleep, sleep_until},
};
use tokio_util::sync::CancellationToken;

use crate::{
    kernel,
    script::Scripts,
    subject::{Kind, Subject},
    table::Table,
};

/// Latency is not taken at a turn's start, when the others' turns have left the caches cold, nor at its end,
/// when the generator is putting its tables away.
const LEAD_IN: Duration = Duration::from_millis(5);
const LEAD_OUT: Duration = Duration::from_millis(2);

/// Another release's `bench` reads this, and answers with [`Measured`], so both keep their fields.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Load {
    pub kind: Kind,
    /// Whether the `bench` in the folder that `PARLOR_EARLIER` names drives it, against the server beside it.
    pub earlier: bool,
    pub matches: u32,
    /// How long it runs at a stretch.
    pub turn: Duration,
    /// Moves a second in all. Without it, each table moves as soon as it can.
    pub rate: Option<u32>,
    /// They all watch the first match.
    pub spectators: u32,
    pub followers: u32,
    /// Games of `best` against itself that run meanwhile.
    pub thinkers: u32,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Measured {
    pub moves_per_second: f64,
    pub cpu_us: f64,
    pub memory_mib: f64,
    /// p50, p99 and p99.9, from when a move was due to its opponent's receipt.
    pub latency_us: [f64; 3],
    /// The median of each turn's own p99, which leaves out the machine's rare pauses, and the subject's too.
    pub usual_p99_us: f64,
}

struct Tally {
    /// In nanoseconds.
    this_turn: Histogram<u64>,
    latency: Histogram<u64>,
    p99s: Vec<u64>,
    moves: u32,
    played: Duration,
    /// The subject's CPU time at the start. What it does between turns counts too.
    cpu: Duration,
}

impl Tally {
    fn new(subject: &Subject) -> Result<Self> {
        let latency = Histogram::new_with_max(Duration::from_secs(60).as_nanos() as u64, 3)?;
        Ok(Self {
            this_turn: latency.clone(),
            latency,
            p99s: Vec::new(),
            moves: 0,
            played: Duration::ZERO,
            cpu: subject.cpu()?,
        })
    }

    /// Returns the figures so far.
    fn end_turn(&mut self, subject: &Subject) -> Result<Measured> {
        self.latency.add(&self.this_turn)?;
        self.p99s.push(self.this_turn.value_at_quantile(0.99));
        self.p99s.sort_unstable();
        self.this_turn.reset();
        let moves = f64::from(self.moves);
        Ok(Measured {
            moves_per_second: moves / self.played.as_secs_f64(),
            cpu_us: (subject.cpu()? - self.cpu).as_secs_f64() * 1e6 / moves,
            memory_mib: subject.memory()? / 1024.0,
            latency_us: [0.5, 0.99, 0.999]
                .map(|share| self.latency.value_at_quantile(share) as f64 / 1e3),
            usual_p99_us: self.p99s[self.p99s.len() / 2] as f64 / 1e3,
        })
    }
}

/// Opens a few at a time, as a crowd would arrive.
pub async fn gather<T>(count: u32, open: impl AsyncFn(u32) -> Result<T>) -> Result<Vec<T>> {
    stream::iter(0..count)
        .map(|number| open(number))
        .buffered(64)
        .try_collect()
        .await
}

/// Hands each of a turn's moves to its table when it is due, and says how many there were. tokio's timers
/// tick in milliseconds, so the pace is kept by yielding; the load generator has a core to itself.
async fn keep_pace(
    rate: u32,
    turn: Duration,
    tables: Vec<mpsc::UnboundedSender<Instant>>,
) -> usize {
    tokio::task::yield_now().await;
    let (start, moves) = (Instant::now(), (turn * rate).as_secs().max(1));
    for (count, table) in (0..moves).zip(tables.iter().cycle()) {
        let due = start + Duration::from_secs(count) / rate;
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            match left.checked_sub(Duration::from_millis(3)) {
                Some(long) => sleep(long).await,
                None => tokio::task::yield_now().await,
            }
        }
        // A table that has stopped reports why by itself.
        let _ = table.send(due);
    }
    sleep_until(start + turn).await;
    moves as usize
}

/// Spectators and people in the lobby, on a thread of their own, so that their reading is not counted as
/// the players' waiting.
async fn bystanders(
    subject: &Subject,
    load: Load,
    watched: Id,
    ready: oneshot::Sender<()>,
    done: oneshot::Receiver<()>,
) -> Result<()> {
    let mut readers = JoinSet::new();
    let mut arrive = async |name: String, requests: &[Request]| {
        let mut peer = subject.connect(&name, 0).await?;
        for request in requests.iter().filter(|_| !subject.kind.is_floor()) {
            peer.ask(request).await?;
        }
        Ok::<_, anyhow::Error>(readers.spawn_local(async move { peer.idle().await }))
    };
    for number in 0..load.spectators {
        arrive(format!("watcher {number}"), &[Request::watch(watched)]).await?;
    }
    if load.spectators > 0 {
        // They read in bursts, since a real crowd would not cost its server a wake-up for each write.
        spawn_local(async {
            loop {
                std::thread::sleep(Duration::from_millis(10));
                for _ in 0..100 {
                    tokio::task::yield_now().await;
                }
            }
        });
    }
    for number in 0..load.followers {
        arrive(
            format!("idler {number}"),
            &[Request::Lobby(LobbyRequest::List {
                page: Page::default(),
                follow: true,
            })],
        )
        .await?;
    }
    if load.thinkers > 0 {
        let setup = Setup {
            pace_ms: Some(0),
            ..Setup::new(Variant::Deck).seated([Who::Computer(Level::Best); 2])
        };
        arrive(
            "promoter".into(),
            &vec![Request::create(setup); load.thinkers as usize],
        )
        .await?;
    }
    let _ = (ready.send(()), done.await);
    readers.try_join_next().unwrap_or(Ok(Ok(())))?
}

pub fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    LocalSet::new().block_on(
        &tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?,
        work,
    )
}

impl Load {
    /// Plays a turn to warm up, and then one for each line of input. After each it prints its figures so far.
    pub fn drive(self) -> Result<()> {
        let subject = &Subject::start(self.kind)?;
        let ((ready, is_ready), (done, is_done), (tell, told)) = (
            oneshot::channel(),
            oneshot::channel(),
            std::sync::mpsc::channel(),
        );
        std::thread::scope(|scope| {
            let crowd = scope.spawn(move || {
                if self.spectators > 0 {
                    // They share the players' core, where a real crowd would be on other machines.
                    kernel::give_way()?;
                }
                // If the tables fail to open, theirs is the error to report.
                told.recv().map_or(Ok(()), |watched| {
                    block_on(bystanders(subject, self, watched, ready, is_done))
                })
            });
            let played = block_on(async move {
                let tables = self.open(subject).await?;
                tell.send(tables.first().context("a load needs a match")?.id)?;
                let (tables, ready) = rest(tables, is_ready).await?;
                ready?;
                let played = self.take_turns(subject, tables).await;
                let _ = done.send(());
                played
            });
            crowd
                .join()
                .ok()
                .context("the bystanders' thread panicked")?
                .and(played)
        })
    }

    async fn open(self, subject: &Subject) -> Result<Vec<Table>> {
        let scripts = Rc::new(if self.spectators > 0 {
            Scripts::endless()?
        } else {
            Scripts::random(Variant::Six)?
        });
        let all_open = CancellationToken::new();
        let open = async |number| {
            let table = Table::open(subject, number, scripts.clone()).await?;
            Ok(spawn_local(table.wait(all_open.clone())))
        };
        let waiting = gather(self.matches, open).await?;
        all_open.cancel();
        Ok(try_join_all(waiting).await?)
    }

    async fn take_turns(self, subject: &Subject, mut tables: Vec<Table>) -> Result<()> {
        let (tally, mut orders) = (
            Rc::new(RefCell::new(Tally::new(subject)?)),
            BufReader::new(stdin()).lines(),
        );
        for turn in 0.. {
            tables = self.turn(tables, &tally).await?;
            println!(
                "{}",
                serde_json::to_string(&tally.borrow_mut().end_turn(subject)?)?
            );
            let order;
            (tables, order) = rest(tables, orders.next_line()).await?;
            if order?.is_none() {
                break;
            } else if turn == 0 {
                tally.replace(Tally::new(subject)?);
            }
        }
        Ok(())
    }

    async fn turn(self, tables: Vec<Table>, tally: &Rc<RefCell<Tally>>) -> Result<Vec<Table>> {
        let (started, mut senders) = (Instant::now(), Vec::new());
        let play = |mut table: Table| {
            let (tally, (sender, mut dues)) = (tally.clone(), mpsc::unbounded_channel());
            senders.push(sender);
            let counted = LEAD_IN..self.turn - LEAD_OUT;
            spawn_local(async move {
                while let Some(due) = match self.rate {
                    Some(_) => dues.recv().await,
                    None => Some(Instant::now()).filter(|&now| now < started + self.turn),
                } {
                    let (moved, mut tally) = (table.step().await?, tally.borrow_mut());
                    tally.moves += 1;
                    if counted.contains(&(due - started)) {
                        tally
                            .this_turn
                            .record((moved.received - due).as_nanos() as u64)?;
                    }
                }
                Ok::<_, anyhow::Error>(table)
            })
        };
        let players: Vec<_> = tables.into_iter().map(play).collect();
        let paced = match self.rate {
            Some(rate) => keep_pace(rate, self.turn, senders).await,
            None => 0,
        };
        let mut tables = try_join_all(players)
            .await?
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        tally.borrow_mut().played += started.elapsed();
        tables.rotate_left(paced % self.matches as usize);
        Ok(tables)
    }
}

/// Keeps the tables' connections alive until something happens.
async fn rest<T>(tables: Vec<Table>, until: impl Future<Output = T>) -> Result<(Vec<Table>, T)> {
    let over = CancellationToken::new();
    let waiting: Vec<_> = tables
        .into_iter()
        .map(|table| spawn_local(table.wait(over.clone())))
        .collect();
    let happened = until.await;
    over.cancel();
    Ok((try_join_all(waiting).await?, happened))
}
